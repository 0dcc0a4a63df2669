//! Runs a gRPC port, for either role.

use std::time::Duration;

use brokerdeck_model::secret::Secret;
use tokio::net::TcpListener;
use tokio_util::sync::CancellationToken;
use tonic::service::Routes;
use tonic::transport::server::TcpIncoming;
use tonic::transport::{Error, Identity, Server, ServerTlsConfig};

/// PEM text.
pub struct TlsIdentity {
    pub certificate: String,
    pub key: Secret,
}

pub struct GrpcPort {
    listener: TcpListener,
    server: Server,
}

impl GrpcPort {
    /// Fails if the certificate and key cannot be used.
    pub fn new(listener: TcpListener, tls: Option<TlsIdentity>) -> Result<Self, Error> {
        let mut server = Server::builder();
        if let Some(TlsIdentity { certificate, key }) = tls {
            server = server
                .tls_config(ServerTlsConfig::new().identity(Identity::from_pem(certificate, key.expose())))?;
        }
        Ok(Self { listener, server })
    }

    /// Calls in progress may hold up a shutdown for `drain`.
    pub async fn serve(
        mut self,
        routes: Routes,
        shutdown: &CancellationToken,
        drain: Duration,
    ) -> Result<(), Error> {
        let incoming = TcpIncoming::from(self.listener).with_nodelay(Some(true));
        let drained = async {
            shutdown.cancelled().await;
            tokio::time::sleep(drain).await;
        };
        tokio::select! {
            result = self.server.add_routes(routes).serve_with_incoming_shutdown(incoming, shutdown.cancelled()) => result,
            () = drained => Ok(()),
        }
    }
}
