//! The one way the rig builds an HTTP client.

use std::time::Duration;

use reqwest::{ClientBuilder, redirect};

/// Direct to loopback whatever the proxy variables say, following no redirect, trusting no CA.
pub fn client() -> ClientBuilder {
    reqwest::Client::builder()
        .no_proxy()
        .redirect(redirect::Policy::none())
        .tls_certs_only([])
        // Sooner than a server would, or a request could race with the close.
        .pool_idle_timeout(Duration::from_secs(2))
        .read_timeout(Duration::from_secs(120))
}
