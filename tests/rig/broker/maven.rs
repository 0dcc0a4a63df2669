//! Brokers from Maven, by their coordinates, kept in the user's cache directory.

use std::env;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use super::Release;
use crate::process::Process;

const DEPENDENCY_PLUGIN: &str = "org.apache.maven.plugins:maven-dependency-plugin:3.8.1";
const JOLOKIA_AGENT: &str = "org.jolokia:jolokia-agent-jvm:2.6.0:jar:javaagent";

/// The home directory of the unpacked stock distribution.
pub async fn distribution() -> Result<PathBuf> {
    let version = Release::chosen()?.distribution();
    cached(&format!("apache-artemis-{version}"), async |dir| {
        copy_artifact(&format!("org.apache.activemq:apache-artemis:{version}:tar.gz:bin"), dir).await?;
        let archive = dir.join("apache-artemis-bin.tar.gz");
        let mut tar = Command::new("tar");
        Process::run("tar", tar.current_dir(dir).args(["--strip-components=1", "-xzf"]).arg(&archive))
            .await?;
        Ok(fs::remove_file(archive)?)
    })
    .await
}

/// A directory with the server's jars in `lib`, and `jolokia-agent-jvm-javaagent.jar`.
pub(super) async fn embedded_jars(release: Release) -> Result<PathBuf> {
    cached(&format!("embedded-artemis-{release}"), async |dir| {
        copy_artifact(JOLOKIA_AGENT, dir).await?;
        fs::write(dir.join("pom.xml"), include_str!("embedded-pom.xml"))?;
        let group = format!("-Dartemis.group={}", release.maven_group());
        let version = format!("-Dartemis.version={release}");
        run_goal(dir, "copy-dependencies", &[&group, &version, "-DoutputDirectory=lib"]).await
    })
    .await
}

/// The jar of Prometheus's JMX exporter, as a Java agent.
pub async fn jmx_exporter() -> Result<PathBuf> {
    let fetch =
        async |dir: &Path| copy_artifact("io.prometheus.jmx:jmx_prometheus_javaagent:1.0.1", dir).await;
    Ok(cached("jmx-exporter-1.0.1", fetch).await?.join("jmx_prometheus_javaagent.jar"))
}

async fn copy_artifact(coordinates: &str, dir: &Path) -> Result<()> {
    let artifact = format!("-Dartifact={coordinates}");
    let output = format!("-DoutputDirectory={}", dir.display());
    run_goal(dir, "copy", &[&artifact, &output, "-Dmdep.stripVersion=true"]).await
}

async fn run_goal(dir: &Path, goal: &str, properties: &[&str]) -> Result<()> {
    let mut mvn = Command::new("mvn");
    mvn.current_dir(dir).args(["--batch-mode", "--quiet", &format!("{DEPENDENCY_PLUGIN}:{goal}")]);
    Process::run("mvn", mvn.args(properties)).await.context("fetching a broker from Maven")
}

/// An entry appears by a rename, so an interrupted download is never taken for a whole one.
async fn cached(name: &str, fill: impl AsyncFnOnce(&Path) -> Result<()>) -> Result<PathBuf> {
    let cache = cache_dir()?;
    let entry = cache.join(name);
    if entry.exists() {
        return Ok(entry);
    }
    fs::create_dir_all(&cache)?;
    let lock = File::create(cache.join("lock"))?;
    let _held = tokio::task::spawn_blocking(move || lock.lock().map(|()| lock)).await??;
    if !entry.exists() {
        let partial = tempfile::tempdir_in(&cache)?;
        fill(partial.path()).await?;
        fs::rename(partial.keep(), &entry)?;
    }
    Ok(entry)
}

pub(crate) fn cache_dir() -> Result<PathBuf> {
    let base = match env::var_os("XDG_CACHE_HOME").filter(|dir| !dir.is_empty()) {
        Some(dir) => PathBuf::from(dir),
        None => env::home_dir().context("set HOME or XDG_CACHE_HOME")?.join(".cache"),
    };
    Ok(base.join("brokerdeck"))
}
