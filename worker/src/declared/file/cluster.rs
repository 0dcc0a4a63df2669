//! One entry of `clusters`, checked by the same rules as a registration.

use brokerdeck_jolokia::TlsMaterial;
use brokerdeck_model::broker::{BrokerUrl, parse_origin};
use brokerdeck_model::cluster::{
    Connection, ConnectionEdit, CoreInput, CoreSettings, TlsInput, check_broker_count, edit_core,
};
use brokerdeck_model::declared::{BrokerSources, ResourceName, Service};
use brokerdeck_model::fault::Fault;
use brokerdeck_model::secret::{Sealed, Secret};
use brokerdeck_model::text::{label, pem};
use serde_saphyr::Spanned;

use super::inputs::Inputs;
use super::yaml::{self, Text, each};
use super::{Mistake, checked, environment};

#[derive(Debug)]
pub(in crate::declared) struct DeclaredCluster {
    pub name: String,
    pub environment: Option<String>,
    pub urls: Vec<BrokerUrl>,
    pub services: Vec<Service>,
    pub resources: Vec<ResourceName>,
    pub connection: ConnectionEdit,
    pub core: Option<CoreInput>,
}

impl DeclaredCluster {
    pub(super) fn read(
        entry: Spanned<yaml::Cluster>,
        cluster_domain: &str,
        inputs: &mut Inputs,
    ) -> Result<Self, Mistake> {
        let entry = entry.value;
        let name = checked(&entry.name, |name| label("name", name))?;
        let mut urls = Vec::new();
        for typed in each(entry.urls) {
            urls.extend(checked(&typed, |typed| BrokerUrl::parse_list(&[typed.to_owned()]))?);
            checked(&typed, |_| check_broker_count(urls.len()))?;
        }
        let service = |typed: &Text| checked(typed, |typed| Service::parse(typed, cluster_domain));
        let services = each(entry.services).iter().map(service).collect::<Result<Vec<_>, _>>()?;
        let resource = |typed: &Text| checked(typed, ResourceName::parse);
        let resources = each(entry.resources).iter().map(resource).collect::<Result<Vec<_>, _>>()?;
        if urls.is_empty() && services.is_empty() && resources.is_empty() {
            return Err(Mistake::on(&entry.name, format!("{name} needs `urls`, `services` or `resources`.")));
        }

        let (username, password) = login(
            inputs.one_of("username", [entry.username, entry.username_file, entry.username_env])?,
            inputs.one_of("password", [entry.password, entry.password_file, entry.password_env])?,
        )?;
        let connection = ConnectionEdit {
            username,
            password: Some(password.unwrap_or_default()),
            origin: entry.origin.map(|typed| checked(&typed, parse_origin)).transpose()?.flatten(),
            tls: entry.tls.map(|entry| tls(entry, inputs)).transpose()?,
        };
        checked(&entry.name, |_| connection.clone().apply_to(Connection::default(), &trial_seal))?;
        let core = entry.core.map(|entry| core(entry, inputs)).transpose()?;
        Ok(Self {
            name,
            environment: environment(entry.environment)?,
            urls,
            services,
            resources,
            connection,
            core,
        })
    }

    pub fn sources(&self) -> BrokerSources {
        BrokerSources {
            urls: self.urls.clone(),
            services: self.services.iter().map(|service| service.domain.clone()).collect(),
            resources: self.resources.iter().map(ResourceName::to_string).collect(),
        }
    }

    /// The URLs and DNS names that no other cluster may have.
    pub fn exclusive(&self, cluster_domain: &str) -> Vec<String> {
        let resources = self.resources.iter().map(|resource| resource.domain(cluster_domain));
        (self.urls.iter().map(BrokerUrl::to_string)).chain(self.sources().services).chain(resources).collect()
    }
}

/// Secrets are sealed to a cluster's id, which is not known while checking.
fn trial_seal(_: &Secret) -> Result<Sealed, Fault> {
    Ok(Sealed::default())
}

/// Half a login is refused, since trying it could lock the account.
fn login(
    username: Option<Text>,
    password: Option<Text>,
) -> Result<(Option<String>, Option<Secret>), Mistake> {
    match (username, password) {
        (Some(username), None) if !username.value.trim().is_empty() => Err(Mistake::on(
            &username,
            "The user has no password. If it starts with `#`, or is `null` or `~`, put it in quotes.",
        )),
        (None, Some(password)) if !password.value.is_empty() => {
            Err(Mistake::on(&password, "The password has no `username`."))
        }
        (username, password) => Ok((username.map(|text| text.value), password.map(|text| text.value.into()))),
    }
}

fn core(
    Spanned { value: entry, referenced, .. }: Spanned<yaml::Core>,
    inputs: &mut Inputs,
) -> Result<CoreInput, Mistake> {
    let (username, password) = login(
        inputs.one_of("username", [entry.username, entry.username_file, entry.username_env])?,
        inputs.one_of("password", [entry.password, entry.password_file, entry.password_env])?,
    )?;
    let transport = entry.transport.map(|typed| {
        // Tools that read YAML 1.1, such as Helm, turn `off` into `false`.
        let word = typed.value.trim().to_lowercase().replace("false", "off");
        serde_json::from_value(word.into())
            .map_err(|_| Mistake::on(&typed, "`transport` is auto, plain, tls or off."))
    });
    let tls = entry.tls.map(|entry| tls(entry, inputs)).transpose()?;
    let core =
        CoreInput { address: entry.address, transport: transport.transpose()?, username, password, tls };
    edit_core(CoreSettings::default(), Some(core.clone()), &trial_seal)
        .map_err(|fault| Mistake::at(Some(referenced.line()), fault))?;
    Ok(core)
}

fn tls(
    Spanned { value: entry, referenced, .. }: Spanned<yaml::Tls>,
    inputs: &mut Inputs,
) -> Result<TlsInput, Mistake> {
    let mut read = |key, forms| Ok(inputs.one_of(key, forms)?.map(|text| text.value));
    let tls = TlsInput {
        ca_certificate: read(
            "caCertificate",
            [entry.ca_certificate, entry.ca_certificate_file, entry.ca_certificate_env],
        )?,
        client_certificate: read(
            "clientCertificate",
            [entry.client_certificate, entry.client_certificate_file, entry.client_certificate_env],
        )?,
        client_key: read("clientKey", [entry.client_key, entry.client_key_file, entry.client_key_env])?
            .map(Secret::from),
        server_name: entry.server_name,
    };
    check_tls(&tls).map_err(|fault| Mistake::at(Some(referenced.line()), fault))?;
    Ok(tls)
}

pub(super) fn check_tls(tls: &TlsInput) -> Result<(), Fault> {
    let edit = ConnectionEdit { tls: Some(tls.clone()), ..ConnectionEdit::default() };
    let Connection { ca_certificate, client_certificate, server_name, .. } =
        edit.apply_to(Connection::default(), &trial_seal)?;
    let key = tls.client_key.as_ref().and_then(|key| pem(key.expose())).map(Secret::from);
    TlsMaterial { ca_certificate, client_identity: client_certificate.zip(key), server_name }
        .client_config()
        .map(drop)
}
