//! A recent release, run from its jars with Jolokia's JVM agent in place of the web console.
//!
//! It reads a stock instance's files, so its addresses, users and clustering are a stock broker's.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::Result;
use tempfile::NamedTempFile;

use super::{Broker, PASSWORD, Release, Role, SMALL_JVM, USERNAME, maven};
use crate::ports::BrokerPorts;

impl Broker {
    /// A running broker of [`Release::NEWEST`], whichever release the others are.
    pub async fn embedded(name: &str) -> Result<Self> {
        let ports = BrokerPorts::reserve()?;
        let mut broker = Self::create(name, Release::NEWEST, Role::Unreplicated, ports, &[]).await?;
        broker.start().await?;
        Ok(broker)
    }

    /// Until the result is dropped, an embedded broker that starts stalls in loading its journal,
    /// as one with a large journal does.
    pub fn hold_activation(&self) -> Result<NamedTempFile> {
        Ok(tempfile::Builder::new().prefix("hold").rand_bytes(0).tempfile_in(&self.dir)?)
    }
}

pub(super) async fn command(release: Release, instance: &Path, jolokia_port: u16) -> Result<Command> {
    let jars = maven::embedded_jars(release).await?;
    fs::write(instance.join("EmbeddedBroker.java"), include_str!("EmbeddedBroker.java"))?;
    // Discovery would listen for multicast, and the default is a single request thread.
    let agent = format!(
        "-javaagent:{}=host=127.0.0.1,port={jolokia_port},user={USERNAME},password={PASSWORD},\
         discoveryEnabled=false,executor=fixed,threadNr=8",
        jars.join("jolokia-agent-jvm-javaagent.jar").display(),
    );
    let mut command = Command::new("java");
    command
        .current_dir(instance)
        .args(SMALL_JVM.split_whitespace())
        .arg("-Djava.security.auth.login.config=etc/login.config")
        .arg("-Dorg.slf4j.simpleLogger.defaultLogLevel=warn")
        .args([&agent, "--class-path"])
        .arg(jars.join("lib/*"))
        .arg("EmbeddedBroker.java");
    Ok(command)
}
