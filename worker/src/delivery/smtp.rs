//! SMTP over a connection of our own, so that the address is checked and the replies are bounded.

use std::fmt::Debug;
use std::io;
use std::net::SocketAddr;
use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll};
use std::time::Duration;

use brokerdeck_jolokia::Dns;
use brokerdeck_model::channel::format::email;
use brokerdeck_model::channel::{DeliveryFailure, Destination, Dispatch, MailSecurity, MailSettings};
use brokerdeck_model::fault::root_cause;
use brokerdeck_model::secret::Secret;
use lettre::message::header::{ContentType, HeaderName, HeaderValue};
use lettre::message::{Mailbox, Message};
use lettre::transport::smtp::Error;
use lettre::transport::smtp::authentication::{Credentials, DEFAULT_MECHANISMS};
use lettre::transport::smtp::client::{AsyncSmtpConnection, AsyncTokioStream, Certificate, TlsParameters};
use lettre::transport::smtp::extension::ClientId;
use rustls::pki_types::ServerName;
use tokio::io::{AsyncRead, AsyncReadExt, AsyncWrite, ReadBuf, Take};
use tokio::net::TcpStream;
use tokio::time::timeout;
use tokio_rustls::TlsConnector;

use super::http::trust;
use super::send::{Sent, unreachable};

/// For the whole conversation, with the server's certificates.
const MAX_REPLY_BYTES: u64 = 256 << 10;
const FAREWELL_TIMEOUT: Duration = Duration::from_millis(500);

pub(super) async fn send(
    dns: &Dns,
    destination: &Destination,
    password: &Secret,
    dispatch: &Dispatch,
) -> Sent {
    let settings = destination.mail.as_ref().ok_or_else(|| unusable("it has no mail server"))?;
    let message = compose(settings, dispatch)?;
    let mut connection = connect(dns, destination, settings).await?;
    if let Some(username) = &destination.username {
        let credentials = Credentials::new(username.clone(), password.expose().to_owned());
        connection.auth(DEFAULT_MECHANISMS, &credentials).await.map_err(failure)?;
    }
    connection.send(message.envelope(), &message.formatted()).await.map_err(failure)?;
    // The server has taken it, whatever happens now.
    timeout(FAREWELL_TIMEOUT, connection.quit()).await.ok();
    Ok(())
}

fn compose(settings: &MailSettings, dispatch: &Dispatch) -> Sent<Message> {
    let mail = email::mail(dispatch, &settings.from);
    let mut message = Message::builder()
        .from(Mailbox::new(Some("Brokerdeck".into()), settings.from.parse().map_err(unusable)?))
        .subject(mail.subject)
        .date(dispatch.created_at.into())
        .message_id(Some(mail.message_id))
        .references(mail.references)
        .raw_header(HeaderValue::new(
            HeaderName::new_from_ascii_str("Auto-Submitted"),
            "auto-generated".into(),
        ))
        .header(lettre::message::header::MIME_VERSION_1_0)
        .header(ContentType::TEXT_PLAIN);
    for to in &settings.to {
        message = message.to(Mailbox::new(None, to.parse().map_err(unusable)?));
    }
    message.body(mail.text).map_err(unusable)
}

async fn connect(dns: &Dns, destination: &Destination, settings: &MailSettings) -> Sent<AsyncSmtpConnection> {
    let host = settings.host.trim_matches(['[', ']']);
    let addresses = dns.addresses(host, settings.port).await.map_err(|error| unreachable(&*error))?;
    let tcp = TcpStream::connect(addresses.as_slice()).await.map_err(|error| unreachable(&error))?;
    let ends = tcp.local_addr().and_then(|local| Ok((local, tcp.peer_addr()?)));
    let (local, peer) = ends.map_err(|error| unreachable(&error))?;
    let hello = match local {
        SocketAddr::V4(local) => ClientId::Ipv4(*local.ip()),
        SocketAddr::V6(local) => ClientId::Ipv6(*local.ip()),
    };
    let stream: Box<dyn AsyncTokioStream> = if settings.security == MailSecurity::Tls {
        let name = ServerName::try_from(host.to_owned()).map_err(unusable)?;
        let tls = TlsConnector::from(Arc::new(trust(destination)?)).connect(name, tcp).await;
        Box::new(Bounded(tls.map_err(|error| unreachable(&error))?.take(MAX_REPLY_BYTES), peer))
    } else {
        Box::new(Bounded(tcp.take(MAX_REPLY_BYTES), peer))
    };
    let mut connection =
        AsyncSmtpConnection::connect_with_transport(stream, &hello).await.map_err(failure)?;
    if settings.security == MailSecurity::StartTls {
        let given = destination.ca_certificate.as_ref().map(|pem| Certificate::from_pem(pem.as_bytes()));
        let parameters = (given.transpose().map_err(unusable)?.into_iter())
            .fold(TlsParameters::builder(host.to_owned()), |builder, given| {
                builder.add_root_certificate(given)
            });
        connection.starttls(parameters.build_rustls().map_err(unusable)?, &hello).await.map_err(failure)?;
    }
    Ok(connection)
}

fn failure(error: Error) -> DeliveryFailure {
    let cause = root_cause(&error);
    match error.status() {
        Some(code) => DeliveryFailure {
            is_permanent: error.is_permanent(),
            ..DeliveryFailure::passing(format!("The mail server answered {code}: {cause}"))
        },
        // It lacks what the channel needs, such as STARTTLS.
        None if error.is_client() => unusable(cause),
        None => unreachable(&error),
    }
}

fn unusable(cause: impl std::fmt::Display) -> DeliveryFailure {
    DeliveryFailure::permanent(format!("The mail cannot be sent: {cause}."))
}

/// A connection that seems closed once the server has said too much.
#[derive(Debug)]
struct Bounded<S>(Take<S>, SocketAddr);

impl<S: AsyncRead + AsyncWrite + Send + Sync + Unpin + Debug> AsyncTokioStream for Bounded<S> {
    fn peer_addr(&self) -> io::Result<SocketAddr> {
        Ok(self.1)
    }
}

impl<S: AsyncRead + Unpin> AsyncRead for Bounded<S> {
    fn poll_read(mut self: Pin<&mut Self>, task: &mut Context, buffer: &mut ReadBuf) -> Poll<io::Result<()>> {
        Pin::new(&mut self.0).poll_read(task, buffer)
    }
}

impl<S: AsyncRead + AsyncWrite + Unpin> AsyncWrite for Bounded<S> {
    fn poll_write(mut self: Pin<&mut Self>, task: &mut Context, bytes: &[u8]) -> Poll<io::Result<usize>> {
        Pin::new(self.0.get_mut()).poll_write(task, bytes)
    }

    fn poll_flush(mut self: Pin<&mut Self>, task: &mut Context) -> Poll<io::Result<()>> {
        Pin::new(self.0.get_mut()).poll_flush(task)
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, task: &mut Context) -> Poll<io::Result<()>> {
        Pin::new(self.0.get_mut()).poll_shutdown(task)
    }
}
