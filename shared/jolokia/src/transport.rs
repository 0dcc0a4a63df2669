//! HTTP to a cluster's brokers. Credentials go to the URL given and nowhere else: there are no
//! redirects, no proxies, and no link-local addresses, even behind a host name.

use std::sync::Arc;
use std::time::Duration;

use brokerdeck_model::broker::BrokerUrl;
use brokerdeck_model::fault::{Fault, Result, root_cause};
use brokerdeck_model::secret::Secret;
use reqwest::header::{CONTENT_TYPE, ORIGIN, RETRY_AFTER};

use crate::dns::Dns;
use crate::faults;
use crate::tls::TlsMaterial;

/// Shorter than the broker's own idle timeout, so that we never reuse a connection that it is closing.
const IDLE_CONNECTION_TIMEOUT: Duration = Duration::from_secs(20);

/// One failed attribute must not fail a read, and the request need not be echoed.
const PROCESSING_OPTIONS: &str = "ignoreErrors=true&includeRequest=false&includeStackTrace=false";

#[derive(Debug, Clone)]
pub struct Transport {
    http: reqwest::Client,
    credentials: Option<Arc<(String, Secret)>>,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Bounds {
    pub timeout: Duration,
    pub max_bytes: usize,
}

impl Transport {
    /// An empty user name sends no credentials.
    pub fn new(username: &str, password: Secret, tls: &TlsMaterial, dns: &Dns) -> Result<Self> {
        let http = reqwest::Client::builder()
            .tls_backend_preconfigured(tls.client_config()?)
            .redirect(reqwest::redirect::Policy::none())
            .no_proxy()
            .dns_resolver(dns.clone())
            .pool_idle_timeout(IDLE_CONNECTION_TIMEOUT)
            .user_agent(concat!("Brokerdeck/", env!("CARGO_PKG_VERSION")))
            .build()
            .map_err(|error| Fault::internal(root_cause(&error)))?;
        Ok(Self {
            http,
            credentials: (!username.is_empty()).then(|| Arc::new((username.to_owned(), password))),
        })
    }

    pub(crate) fn credentials(&self) -> Option<(&str, &str)> {
        self.credentials.as_deref().map(|(username, password)| (username.as_str(), password.expose()))
    }

    pub fn anonymous(dns: &Dns) -> Result<Self> {
        Self::new("", Secret::default(), &TlsMaterial::default(), dns)
    }

    pub(crate) async fn post(
        &self,
        url: &BrokerUrl,
        origin: &str,
        json: Vec<u8>,
        bounds: Bounds,
    ) -> Result<Vec<u8>> {
        let mut url = url.as_url().clone();
        // A standalone agent only answers below its context path.
        url.set_path(&format!("{}/", url.path()));
        url.set_query(Some(PROCESSING_OPTIONS));
        let mut request = (self.http.post(url).timeout(bounds.timeout))
            .header(CONTENT_TYPE, "application/json; charset=utf-8")
            .header(ORIGIN, origin)
            .body(json);
        if let Some((username, password)) = self.credentials() {
            request = request.basic_auth(username, Some(password));
        }

        let classify = |error| faults::from_transport(&error, bounds.timeout);
        let mut response = request.send().await.map_err(classify)?;
        if !response.status().is_success() {
            let seconds =
                response.headers().get(RETRY_AFTER).and_then(|value| value.to_str().ok()?.parse().ok());
            return Err(Fault {
                retry_after_seconds: seconds,
                ..faults::from_status(response.status(), self.credentials.is_some())
            });
        }
        let mut body = Vec::new();
        while let Some(chunk) = response.chunk().await.map_err(classify)? {
            if body.len() + chunk.len() > bounds.max_bytes {
                return Err(faults::too_large(bounds.max_bytes));
            }
            body.extend_from_slice(&chunk);
        }
        Ok(body)
    }
}
