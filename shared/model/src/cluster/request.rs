//! Requests that register or edit a cluster and its brokers.

use serde::{Deserialize, Deserializer};
use utoipa::ToSchema;

use super::CoreInput;
use crate::secret::Secret;

pub const MAX_BROKERS: usize = 64;

#[derive(Debug, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct NewCluster {
    pub name: String,
    /// A label such as `prod`, in which roles can be granted.
    pub environment: Option<String>,
    /// Console or Jolokia URLs. An entry may hold several, separated by commas or white space.
    /// Credentials are sent to these and to no others.
    #[serde(deserialize_with = "one_or_many")]
    pub urls: Vec<String>,
    /// Leave out for an endpoint without authentication.
    #[serde(default)]
    pub username: String,
    #[serde(default)]
    pub password: Secret,
    /// The `Origin` header to send. Left out, Brokerdeck finds one that each broker accepts.
    pub origin: Option<String>,
    pub tls: Option<TlsInput>,
    /// Defaults for how its brokers are reached over Core.
    pub core: Option<CoreInput>,
    /// Save even though some URLs fail the test. At least one must pass.
    #[serde(default)]
    pub allow_unreachable: bool,
}

/// PEM text. In an edit, a field that is left out is kept, and an empty one is cleared.
#[derive(Debug, Clone, Default, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct TlsInput {
    /// Trusted instead of the system's certificate authorities.
    pub ca_certificate: Option<String>,
    pub client_certificate: Option<String>,
    pub client_key: Option<Secret>,
    /// Not PEM: the name that brokers' certificates must hold, if it is not the host that is dialled.
    pub server_name: Option<String>,
}

/// A field that is left out is kept. A change to the connection is tested before it is saved.
#[derive(Debug, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct ClusterPatch {
    pub name: Option<String>,
    /// Empty is none.
    pub environment: Option<String>,
    pub username: Option<String>,
    pub password: Option<Secret>,
    /// Empty returns to finding an Origin automatically.
    pub origin: Option<String>,
    pub tls: Option<TlsInput>,
    /// Defaults for how its brokers are reached over Core.
    pub core: Option<CoreInput>,
    /// Save even though some or all brokers fail the test.
    #[serde(default)]
    pub allow_unreachable: bool,
}

/// Adding a broker confirms that the cluster's credentials may be sent to it.
#[derive(Debug, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct NewBroker {
    pub url: String,
    pub origin: Option<String>,
    /// Overrides the cluster's Core settings.
    pub core: Option<CoreInput>,
    /// Save even though the broker fails the test.
    #[serde(default)]
    pub allow_unreachable: bool,
}

#[derive(Debug, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct BrokerPatch {
    pub url: Option<String>,
    /// Empty returns to the cluster's Origin.
    pub origin: Option<String>,
    /// Overrides the cluster's Core settings.
    pub core: Option<CoreInput>,
    /// Save even though the broker fails the test.
    #[serde(default)]
    pub allow_unreachable: bool,
}

fn one_or_many<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<String>, D::Error> {
    #[derive(Deserialize)]
    #[serde(untagged, expecting = "expected a list of URLs")]
    enum Urls {
        One(String),
        Many(Vec<String>),
    }
    Ok(match Urls::deserialize(deserializer)? {
        Urls::One(url) => vec![url],
        Urls::Many(urls) => urls,
    })
}
