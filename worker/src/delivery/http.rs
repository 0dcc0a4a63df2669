//! HTTP to a channel: no redirects, no proxies, and no link-local addresses, even behind a name.

use brokerdeck_jolokia::{Dns, TlsMaterial};
use brokerdeck_model::channel::{DeliveryFailure, Destination};
use chrono::Utc;
use reqwest::header::{CONTENT_TYPE, RETRY_AFTER};
use reqwest::{Client, RequestBuilder};

use super::send::{Sent, unreachable, unusable};

/// Only a refusal is read, for its reason.
const MAX_REPLY_BYTES: usize = 8192;

pub(super) struct Receiver<'a> {
    client: Client,
    url: &'a str,
}

impl<'a> Receiver<'a> {
    pub fn new(dns: &Dns, destination: &Destination, url: &'a str) -> Sent<Self> {
        let client = Client::builder()
            .tls_backend_preconfigured(trust(destination)?)
            .redirect(reqwest::redirect::Policy::none())
            .no_proxy()
            .dns_resolver(dns.clone())
            .user_agent(concat!("Brokerdeck/", env!("CARGO_PKG_VERSION")))
            .build();
        Ok(Self { client: client.map_err(|error| unreachable(&error))?, url })
    }

    pub fn post(&self) -> RequestBuilder {
        self.client.post(self.url).header(CONTENT_TYPE, "application/json")
    }
}

pub(super) fn trust(destination: &Destination) -> Sent<rustls::ClientConfig> {
    let material =
        TlsMaterial { ca_certificate: destination.ca_certificate.clone(), ..TlsMaterial::default() };
    material.client_config().map_err(unusable)
}

pub(super) async fn exchange(request: RequestBuilder) -> Sent {
    let mut response = request.send().await.map_err(|error| unreachable(&error.without_url()))?;
    if response.status().is_success() {
        return Ok(());
    }
    let mut reply = Vec::new();
    while reply.len() < MAX_REPLY_BYTES
        && let Ok(Some(chunk)) = response.chunk().await
    {
        reply.extend(chunk.iter().take(MAX_REPLY_BYTES - reply.len()));
    }
    let retry_after = response.headers().get(RETRY_AFTER).and_then(|value| value.to_str().ok());
    let reply = String::from_utf8_lossy(&reply);
    Err(DeliveryFailure::of_http(response.status().as_u16(), retry_after, &reply, Utc::now()))
}
