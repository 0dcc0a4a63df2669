//! The address and security settings of Brokerdeck's own addresses. Each is matched by its exact name, so that removing one
//! address's settings touches no other's.

use std::collections::BTreeSet;

use brokerdeck_model::fault::{ErrorCode, Fault, Result};
use serde_json::{Map, Value, json};

use crate::client::BrokerClient;
use crate::reply::Entry;
use crate::request::Request;
use crate::survey::read_settings;

/// Not every release has these. Where one is missing, so is what it would turn off.
const RECENT_KEYS: [&str; 2] = ["diskFullMessagePolicy", "noExpiry"];

pub(crate) struct OwnSettings<'a> {
    pub name: &'a str,
    pub address: Value,
    pub consumers: BTreeSet<String>,
    pub browsers: BTreeSet<String>,
    /// The roles that may create the address.
    pub creators: BTreeSet<String>,
}

/// These, over settings that turn off all that an address could inherit from a wider match.
pub(crate) fn stated(own: Value) -> Value {
    let mut settings = json!({
        "maxSizeMessages": -1, "idCacheSize": 0, "expiryAddress": "", "deadLetterAddress": "", "redeliveryDelay": 0,
        "sendToDLAOnNoRoute": false, "autoCreateExpiryResources": false, "autoCreateDeadLetterResources": false,
        "expiryDelay": -1, "minExpiryDelay": -1, "autoCreateQueues": false, "autoDeleteQueues": false,
        "autoDeleteAddresses": false, "configDeleteAddresses": "OFF", "configDeleteQueues": "OFF",
        "redistributionDelay": -1, "retroactiveMessageCount": 0, "slowConsumerThreshold": -1,
    });
    for (key, value) in own.as_object().into_iter().flatten() {
        settings[key] = value.clone();
    }
    settings
}

pub(crate) fn read_roles(broker: &str, address: &str) -> Request {
    Request::exec(broker, "getRolesAsJSON(java.lang.String)", [address.into()])
}

/// The roles that have this permission.
pub(crate) fn grants(roles: &Entry, permission: &str) -> Result<BTreeSet<String>> {
    let roles: Vec<Value> = roles.embedded()?;
    Ok(roles
        .iter()
        .filter(|role| role[permission] == true)
        .filter_map(|role| Some(role["name"].as_str()?.to_owned()))
        .collect())
}

impl BrokerClient {
    /// Writes them only if they differ, since each write makes the broker work out every address's settings again.
    pub(crate) async fn ensure_settings(&self, own: &OwnSettings<'_>) -> Result<()> {
        if self.differing_setting(own).await?.is_none() {
            return Ok(());
        }
        let broker = self.broker().await?;
        let [consumers, browsers, creators] = [&own.consumers, &own.browsers, &own.creators]
            .map(|roles| Vec::from_iter(roles.iter().map(String::as_str)).join(","));
        // A match that grants nothing is ignored, and the next wider one applies. No user has this role.
        let nobody = "brokerdeck-nobody";
        let roles = [own.name, "", &consumers, "", "", "", "", "", &browsers, &creators, nobody];
        let requests = [
            Request::exec(
                &broker,
                "addAddressSettings(java.lang.String,java.lang.String)",
                [own.name.into(), own.address.to_string().into()],
            ),
            Request::exec(
                &broker,
                "addSecuritySettings(java.lang.String,java.lang.String,java.lang.String,java.lang.String,java.lang.String,\
                 java.lang.String,java.lang.String,java.lang.String,java.lang.String,java.lang.String,java.lang.String)",
                roles.map(Value::from),
            ),
        ];
        self.change_each(&requests).await?;
        match self.differing_setting(own).await? {
            None => Ok(()),
            Some(key) => Err(Fault::new(
                ErrorCode::BrokerError,
                format!("The broker accepted the settings of {}, but does not apply {key}.", own.name),
            )),
        }
    }

    pub(crate) async fn remove_settings(&self, name: &str) -> Result<()> {
        let broker = self.broker().await?;
        let operations =
            ["removeSecuritySettings(java.lang.String)", "removeAddressSettings(java.lang.String)"];
        self.change_each(&operations.map(|operation| Request::exec(&broker, operation, [name.into()]))).await
    }

    async fn change_each(&self, requests: &[Request]) -> Result<()> {
        self.change_many(requests)
            .await?
            .iter()
            .try_for_each(|entry| entry.changed::<serde::de::IgnoredAny>().map(drop))
    }

    async fn differing_setting(&self, own: &OwnSettings<'_>) -> Result<Option<String>> {
        let broker = self.broker().await?;
        let [settings, roles] =
            self.inspect([read_settings(&broker, own.name), read_roles(&broker, own.name)]).await?;
        let settings: Map<String, Value> = settings.embedded()?;
        // The broker leaves out an address that is empty.
        let is_applied = |key: &str, wanted: &Value| {
            settings.get(key).map_or(wanted == "" || RECENT_KEYS.contains(&key), |value| value == wanted)
        };
        if let Some((key, _)) =
            own.address.as_object().into_iter().flatten().find(|(key, wanted)| !is_applied(key, wanted))
        {
            return Ok(Some(key.clone()));
        }
        let wanted = [
            ("consume", &own.consumers),
            ("browse", &own.browsers),
            ("send", &BTreeSet::new()),
            ("createAddress", &own.creators),
        ];
        for (permission, wanted) in wanted {
            if grants(&roles, permission)? != *wanted {
                return Ok(Some(format!("the permission {permission}")));
            }
        }
        Ok(None)
    }
}
