//! The public gRPC edge: the client API, with health and reflection, which need no caller.

mod convert;
mod status;

use std::sync::Arc;
use std::time::Duration;

use brokerdeck_model::fault::Result;
use brokerdeck_model::id::ClusterId;
use brokerdeck_proto::GrpcPort;
use brokerdeck_proto::clients::client_service_server::{ClientService, ClientServiceServer};
use brokerdeck_proto::clients::{
    DESCRIPTORS, DescribeClientRequest, DescribeClientResponse, ListClientsRequest, ListClientsResponse,
};
use brokerdeck_runtime::telemetry::grpc::{Observed, REQUEST_ID};
use brokerdeck_runtime::telemetry::spans::identify_request;
use tokio_util::sync::CancellationToken;
use tonic::server::NamedService;
use tonic::service::Routes;
use tonic::{Request, Response, Status};
use tonic_health::ServingStatus;
use tonic_health::server::{HealthReporter, health_reporter};
use tonic_reflection::server::Builder;

use self::status::status;
use crate::service::{Credential, OpContext, RequestInfo, Services};

const MAX_REQUEST_BYTES: usize = 1 << 20;
/// Its calls are short reads, and a watch of its health never ends by itself.
const DRAIN_TIMEOUT: Duration = Duration::from_secs(2);
const HEALTH_INTERVAL: Duration = Duration::from_secs(2);

pub(crate) async fn serve(
    port: GrpcPort,
    services: Arc<Services>,
    shutdown: &CancellationToken,
) -> anyhow::Result<()> {
    let reflection = || {
        let sets = [DESCRIPTORS, tonic_health::pb::FILE_DESCRIPTOR_SET];
        sets.into_iter().fold(Builder::configure(), Builder::register_encoded_file_descriptor_set)
    };
    let (reporter, health) = health_reporter();
    let clients =
        ClientServiceServer::new(Clients(services.clone())).max_decoding_message_size(MAX_REQUEST_BYTES);
    // Many tools still speak only the older reflection.
    let routes = (Routes::new(Observed::server(clients)).add_service(health))
        .add_service(reflection().build_v1()?)
        .add_service(reflection().build_v1alpha()?);
    tokio::select! {
        served = port.serve(routes, shutdown, DRAIN_TIMEOUT) => Ok(served?),
        () = report_health(&reporter, &services) => Ok(()),
    }
}

/// The server as a whole follows the database, and the service also follows its switch.
async fn report_health(reporter: &HealthReporter, services: &Services) {
    let mut last = None;
    loop {
        let is_on = services.is_client_api_on().await.ok();
        let serving = [is_on.is_some(), is_on == Some(true)];
        if last.replace(serving) != Some(serving) {
            for (name, is_serving) in ["", ClientServiceServer::<Clients>::NAME].into_iter().zip(serving) {
                let status = if is_serving { ServingStatus::Serving } else { ServingStatus::NotServing };
                reporter.set_service_status(name, status).await;
            }
        }
        tokio::time::sleep(HEALTH_INTERVAL).await;
    }
}

struct Clients(Arc<Services>);

impl Clients {
    async fn admit<M: Sync>(&self, request: &Request<M>, cluster: &str) -> Result<(OpContext, ClusterId)> {
        let header = |name| request.metadata().get(name).and_then(|value| value.to_str().ok());
        let info = RequestInfo::new(header(REQUEST_ID), request.remote_addr().map(|peer| peer.ip()));
        identify_request(&info.id);
        let context = self.0.admit(info, header("authorization").and_then(Credential::bearer)).await?;
        let cluster = self.0.cluster_resolve(&context, cluster).await?;
        Ok((context, cluster))
    }
}

#[tonic::async_trait]
impl ClientService for Clients {
    async fn list_clients(
        &self,
        request: Request<ListClientsRequest>,
    ) -> Result<Response<ListClientsResponse>, Status> {
        let (context, cluster) = self.admit(&request, &request.get_ref().cluster).await.map_err(status)?;
        let query = convert::query(request.into_inner()).map_err(status)?;
        Ok(Response::new(convert::page(self.0.client_list(&context, cluster, &query).await.map_err(status)?)))
    }

    async fn describe_client(
        &self,
        request: Request<DescribeClientRequest>,
    ) -> Result<Response<DescribeClientResponse>, Status> {
        let (context, cluster) = self.admit(&request, &request.get_ref().cluster).await.map_err(status)?;
        let found = self.0.client_describe(&context, cluster, &convert::lookup(request.into_inner())).await;
        Ok(Response::new(convert::descriptions(found.map_err(status)?)))
    }
}
