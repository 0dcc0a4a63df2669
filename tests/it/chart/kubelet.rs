//! Runs an installed Deployment's container as a local process, as a kubelet would but for the image.
//!
//! It gets the template's arguments and variables and no others. Only its mounts are moved, into a
//! scratch directory, and its address is on loopback.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, bail, ensure};
use brokerdeck_tests::guardian::scratch_dir;
use brokerdeck_tests::http;
use brokerdeck_tests::json::Json;
use brokerdeck_tests::process::Process;
use brokerdeck_tests::server::binary;
use nix::sys::signal::Signal;
use serde_json::Value;

use super::{Release, decoded, elements, named};

pub struct Pod {
    pub process: Process,
    spec: Spec,
}

struct Spec {
    pod: Value,
    container: Value,
    ip: &'static str,
    root: PathBuf,
}

impl Pod {
    pub async fn start(release: &Release, role: &str, ip: &'static str) -> Result<Self> {
        let pod = release.template(&format!("deployment/brokerdeck-{role}")).await?["spec"].take();
        let spec = Spec { container: pod["containers"][0].clone(), pod, ip, root: scratch_dir("pod")? };
        ensure!(spec.container["command"].is_null() && spec.container["envFrom"].is_null());
        spec.mount(release).await?;
        let variables = spec.variables(release).await?;
        let mut command = Command::new(binary()?);
        for argument in spec.container["args"].list()? {
            let argument = spec.expand(argument.text()?, &variables);
            let listens_on = argument.split_once("listen=").map(|(_, address)| address);
            ensure!(listens_on.is_none_or(|address| address.starts_with(ip)), "{argument} is not on {ip}");
            command.arg(argument);
        }
        command.env_clear().envs(variables).current_dir(&spec.root);
        Ok(Self { process: Process::spawn(role, &mut command, Signal::SIGTERM)?, spec })
    }

    /// The `host:port` of a named port.
    pub fn address(&self, port: &str) -> Result<String> {
        self.spec.address(port)
    }

    /// Waits for each of the container's own probes to pass.
    pub async fn await_probes(&mut self) -> Result<()> {
        let http = http::client().build()?;
        for probe in ["startupProbe", "livenessProbe", "readinessProbe"] {
            let get = &self.spec.container[probe]["httpGet"];
            let url = format!("http://{}{}", self.address(get["port"].text()?)?, get["path"].text()?);
            self.process.ready(async |_| Ok(http.get(&url).send().await?.error_for_status()?)).await?;
        }
        Ok(())
    }

    /// Brings the mounted files up to date under the running process.
    pub async fn sync(&self, release: &Release) -> Result<()> {
        self.spec.mount(release).await
    }
}

impl Drop for Pod {
    fn drop(&mut self) {
        println!("--- the log of {}\n{}", self.spec.container["name"], self.process.tail());
    }
}

impl Spec {
    fn address(&self, port: &str) -> Result<String> {
        Ok(format!("{}:{}", self.ip, named(&self.container["ports"], port)?["containerPort"]))
    }

    async fn variables(&self, release: &Release) -> Result<BTreeMap<String, String>> {
        let mut variables = BTreeMap::new();
        for variable in self.container["env"].list()? {
            let (secret, field) =
                (&variable["valueFrom"]["secretKeyRef"], &variable["valueFrom"]["fieldRef"]);
            let value = match field["fieldPath"].as_str() {
                Some("status.podIP") => self.ip.to_owned(),
                Some("status.hostIP") => "127.0.0.1".to_owned(),
                Some("metadata.name") => self.container["name"].text()?.to_owned(),
                Some(other) => bail!("{other} is not supported"),
                None if secret.is_null() => self.expand(variable["value"].text()?, &variables),
                None => release.secret(secret["name"].text()?, secret["key"].text()?).await?,
            };
            variables.insert(variable["name"].text()?.to_owned(), value);
        }
        Ok(variables)
    }

    fn expand(&self, text: &str, variables: &BTreeMap<String, String>) -> String {
        variables
            .iter()
            .fold(self.relocate(text), |text, (name, value)| text.replace(&format!("$({name})"), value))
    }

    fn relocate(&self, text: &str) -> String {
        let paths =
            elements(&self.container["volumeMounts"]).iter().filter_map(|mount| mount["mountPath"].as_str());
        paths
            .fold(text.to_owned(), |text, path| text.replace(path, &format!("{}{path}", self.root.display())))
    }

    async fn mount(&self, release: &Release) -> Result<()> {
        for mount in elements(&self.container["volumeMounts"]) {
            let directory = PathBuf::from(self.relocate(mount["mountPath"].text()?));
            let volume = named(&self.pod["volumes"], mount["name"].text()?)?;
            for source in volume["projected"]["sources"].list()? {
                self.project(release, source, &directory).await?;
            }
        }
        Ok(())
    }

    async fn project(&self, release: &Release, source: &Value, directory: &Path) -> Result<()> {
        let (kind, source) = source.as_object().and_then(|kinds| kinds.iter().next()).context("no source")?;
        let object = release.namespace.get(&format!("{kind}/{}", source["name"].text()?)).await?;
        for (key, content) in object["data"].as_object().context("no data")? {
            let path = match elements(&source["items"]).iter().find(|item| item["key"] == *key) {
                Some(item) => directory.join(item["path"].text()?),
                None if source["items"].is_null() => directory.join(key),
                None => continue,
            };
            fs::create_dir_all(path.parent().context("no directory")?)?;
            let draft = self.root.join("draft");
            fs::write(
                &draft,
                if kind == "secret" { decoded(content)? } else { self.relocate(content.text()?) },
            )?;
            fs::rename(draft, path)?;
        }
        Ok(())
    }
}
