//! A recent release, run from its jars with Jolokia's JVM agent in place of the web console.

use std::fs;
use std::process::Command;

use anyhow::Result;
use tempfile::NamedTempFile;

use super::{Broker, PASSWORD, Role, SMALL_JVM, USERNAME, maven};
use crate::guardian::scratch_dir;
use crate::jolokia::Jolokia;
use crate::ports::BrokerPorts;

impl Broker {
    /// A running broker of [`maven::EMBEDDED_VERSION`].
    pub async fn embedded(name: &str) -> Result<Self> {
        let jars = maven::embedded_jars().await?;
        let ports = BrokerPorts::reserve()?;
        let dir = scratch_dir(name)?;
        fs::write(dir.join("EmbeddedBroker.java"), include_str!("EmbeddedBroker.java"))?;

        let port = ports.console.number;
        // Discovery would listen for multicast, and the default is a single request thread.
        let agent = format!(
            "-javaagent:{}=host=127.0.0.1,port={port},user={USERNAME},password={PASSWORD},\
             discoveryEnabled=false,executor=fixed,threadNr=8",
            jars.join("jolokia-agent-jvm-javaagent.jar").display(),
        );
        let mut command = Command::new("java");
        command
            .current_dir(&dir)
            .args(SMALL_JVM.split_whitespace())
            .args([&agent, "--class-path"])
            .arg(jars.join("lib/*"))
            .args(["EmbeddedBroker.java", name, &ports.messaging.number.to_string()]);

        let url = format!("http://127.0.0.1:{port}/jolokia/");
        let jolokia = Jolokia::new(&url, name)?;
        let role = Role::Unreplicated;
        let mut broker =
            Self { name: name.to_owned(), url, jolokia, role, dir, command, process: None, ports };
        broker.start().await?;
        Ok(broker)
    }

    /// Until the result is dropped, an embedded broker that starts stalls in loading its journal,
    /// as one with a large journal does.
    pub fn hold_activation(&self) -> Result<NamedTempFile> {
        Ok(tempfile::Builder::new().prefix("hold").rand_bytes(0).tempfile_in(&self.dir)?)
    }
}
