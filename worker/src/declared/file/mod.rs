//! Reads the clusters file into what it declares. It is used whole or not at all.

mod cluster;
mod inputs;
#[cfg(test)]
mod tests;
mod yaml;

use std::collections::HashMap;
use std::path::Path;

use brokerdeck_model::access;
use brokerdeck_model::cluster::TlsInput;
use brokerdeck_model::declared::parse_namespace;
use brokerdeck_model::fault::Fault;
use serde_saphyr::Spanned;

pub(super) use self::cluster::DeclaredCluster;
use self::inputs::Inputs;
use self::yaml::{Text, each};

/// In `clientNamespaces`.
pub(super) const EVERY_NAMESPACE: &str = "*";

#[derive(Debug, Default)]
pub(super) struct Declarations {
    pub clusters: Vec<DeclaredCluster>,
    pub watches: Vec<Watch>,
    pub client_namespaces: Vec<String>,
}

#[derive(Debug)]
pub(super) struct Watch {
    pub namespace: String,
    pub selector: String,
    pub environment: Option<String>,
    pub tls: TlsInput,
}

struct Mistake {
    line: Option<u64>,
    fault: Fault,
}

/// Also gives a digest of all that was read.
pub(super) fn load(path: &Path, cluster_domain: &str) -> (Result<Declarations, Fault>, u64) {
    let mut inputs = Inputs::beside(path);
    let loaded = read(path, cluster_domain, &mut inputs).map_err(|Mistake { line, fault }| {
        let name = path.file_name().unwrap_or(path.as_os_str()).display();
        fault.about(line.map_or_else(|| path.display().to_string(), |line| format!("{name}, line {line}")))
    });
    (loaded, inputs.digest())
}

fn read(path: &Path, cluster_domain: &str, inputs: &mut Inputs) -> Result<Declarations, Mistake> {
    let file = yaml::parse(&inputs.text(path)?)?;
    // Such is a file that was cut short, and it would retire every cluster.
    if file.clusters.is_none() && file.watch.is_none() {
        return Err(Mistake::at(None, "It lists nothing. To declare no cluster, write `clusters: []`."));
    }
    let (mut declarations, mut first_lines) = (Declarations::default(), HashMap::new());
    for entry in file.clusters.into_iter().flatten() {
        let line = entry.value.name.referenced.line();
        let cluster = DeclaredCluster::read(entry, cluster_domain, inputs)?;
        for claimed in cluster.exclusive(cluster_domain) {
            if let Some(first) = first_lines.insert(claimed.clone(), line).filter(|first| *first != line) {
                return Err(Mistake::at(
                    Some(line),
                    format!("The cluster on line {first} has {claimed} too."),
                ));
            }
        }
        if declarations.clusters.iter().any(|other| other.name.to_lowercase() == cluster.name.to_lowercase())
        {
            return Err(Mistake::at(Some(line), format!("Another cluster is named {} too.", cluster.name)));
        }
        declarations.clusters.push(cluster);
    }
    for watch in file.watch.into_iter().flatten() {
        let forms = [watch.ca_certificate, watch.ca_certificate_file, watch.ca_certificate_env];
        let mut tls = TlsInput::default();
        if let Some(authority) = inputs.one_of("caCertificate", forms)? {
            tls.ca_certificate = Some(authority.value.clone());
            cluster::check_tls(&tls).map_err(|fault| Mistake::on(&authority, fault))?;
        }
        declarations.watches.push(Watch {
            namespace: checked(&watch.namespace, parse_namespace)?,
            selector: watch.selector.unwrap_or_default().trim().to_owned(),
            environment: environment(watch.environment)?,
            tls,
        });
    }
    for namespace in each(file.client_namespaces) {
        declarations.client_namespaces.push(match namespace.value.trim() {
            EVERY_NAMESPACE => EVERY_NAMESPACE.into(),
            _ => checked(&namespace, parse_namespace)?,
        });
    }
    Ok(declarations)
}

fn checked<T>(text: &Text, check: impl FnOnce(&str) -> Result<T, Fault>) -> Result<T, Mistake> {
    check(&text.value).map_err(|fault| Mistake::on(text, fault))
}

fn environment(typed: Option<Text>) -> Result<Option<String>, Mistake> {
    typed.map_or(Ok(None), |typed| checked(&typed, access::environment))
}

impl Mistake {
    fn at(line: Option<u64>, cause: impl ToString) -> Self {
        Self { line, fault: Fault::invalid(cause.to_string()) }
    }

    fn on<T>(value: &Spanned<T>, cause: impl ToString) -> Self {
        Self::at(Some(value.referenced.line()), cause)
    }
}
