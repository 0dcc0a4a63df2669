//! An instance directory, made by the stock distribution's own `artemis create`, and edits to its files.

use std::fs;
use std::process::Command;

use anyhow::{Context, Result, ensure};

use super::{Broker, PASSWORD, Release, SMALL_JVM, USERNAME, embedded, maven, messaging_url};
use crate::certificates::{Authority, Identity};
use crate::guardian::scratch_dir;
use crate::jolokia::Jolokia;
use crate::ports::BrokerPorts;
use crate::process::Process;

const CREATE_FLAGS: &str = "--silent --require-login --host 127.0.0.1 --http-host 127.0.0.1 --nio --no-autotune \
    --no-fsync --no-amqp-acceptor --no-mqtt-acceptor --no-stomp-acceptor --no-hornetq-acceptor";
const CLUSTER_FLAGS: &str =
    "--clustered --cluster-user cluster --cluster-password rig-cluster-password --max-hops 1";

/// Without a group, the backup may pick an unreplicated member and wait on it for ever.
const PRIMARY_POLICY: &str = "<primary><group-name>pair</group-name>";
/// Unreplicated members never grant a vote, so a backup that needed one could not take over.
const BACKUP_POLICY: &str = "<backup><group-name>pair</group-name><quorum-size>1</quorum-size></backup>";

/// The heap and collector in the generated profile, which [`SMALL_JVM`] stands in for.
const STOCK_JVM: &str = "-XX:+UseG1GC -XX:+UseStringDeduplication -Xms512M -Xmx2G";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Unreplicated,
    /// With [`Role::Backup`], a replicated pair. A cluster has at most one.
    Primary,
    Backup,
}

impl Role {
    fn flags(self) -> &'static [&'static str] {
        match self {
            Self::Unreplicated => &[],
            Self::Primary => &["--replicated"],
            Self::Backup => &["--replicated", "--backup"],
        }
    }
}

impl Broker {
    pub(super) async fn create(
        name: &str,
        release: Release,
        role: Role,
        ports: BrokerPorts,
        peers: &[u16],
    ) -> Result<Self> {
        let dir = scratch_dir(name)?;
        let mut create = Command::new(maven::distribution().await?.join("bin/artemis"));
        create
            .env("JAVA_ARGS", SMALL_JVM)
            .args(["create", "--name", name, "--user", USERNAME, "--password", PASSWORD])
            .args(["--default-port", &ports.messaging.number.to_string()])
            .args(["--http-port", &ports.console.number.to_string()])
            .args(CREATE_FLAGS.split_whitespace())
            .args(role.flags());
        if !peers.is_empty() {
            // Without static connectors, a clustered broker announces itself by UDP multicast.
            let connectors: Vec<_> = peers.iter().copied().map(messaging_url).collect();
            create.args(CLUSTER_FLAGS.split_whitespace()).args(["--static-cluster", &connectors.join(",")]);
        }
        Process::run("artemis-create", create.arg(&dir)).await?;

        let port = ports.console.number;
        let (command, url) = if release.is_embedded() {
            (embedded::command(release, &dir, port).await?, format!("http://127.0.0.1:{port}/jolokia/"))
        } else {
            let mut command = Command::new(dir.join("bin/artemis"));
            command.arg("run").current_dir(&dir).env_remove("JAVA_ARGS");
            (command, format!("http://127.0.0.1:{port}/console/jolokia"))
        };
        let jolokia = Jolokia::new(&url, name)?;
        let broker = Self { name: name.to_owned(), url, jolokia, role, dir, command, process: None, ports };
        broker.edit("artemis.profile", STOCK_JVM, SMALL_JVM)?;
        // A developer's disk is often over the stock limit, which would block every producer.
        broker.edit("broker.xml", "<max-disk-usage>90<", "<max-disk-usage>100<")?;
        match role {
            Role::Unreplicated => {}
            Role::Primary => broker.edit("broker.xml", "<primary>", PRIMARY_POLICY)?,
            Role::Backup => broker.edit("broker.xml", "<backup/>", BACKUP_POLICY)?,
        }
        Ok(broker)
    }

    /// Replaces text in a file under `etc`. It is an error if the text is not there.
    pub fn edit(&self, file: &str, old: &str, new: &str) -> Result<()> {
        let path = self.dir.join("etc").join(file);
        let text = fs::read_to_string(&path).with_context(|| format!("reading {}", path.display()))?;
        ensure!(text.contains(old), "{file} of {} does not contain {old:?}", self.name);
        Ok(fs::write(path, text.replace(old, new))?)
    }

    /// Adds elements to the `<core>` of `broker.xml`.
    pub fn add_core_xml(&self, xml: &str) -> Result<()> {
        self.edit("broker.xml", "</core>", &format!("{xml}</core>"))
    }

    /// Goes back to the JVM options that the distribution ships with, for fair measurements.
    pub fn use_stock_jvm(&self) -> Result<()> {
        self.edit("artemis.profile", SMALL_JVM, STOCK_JVM)
    }

    pub fn limit_heap(&mut self, mebibytes: u32) {
        // Unlike the other such variables, this one overrides the command line.
        self.command.env("_JAVA_OPTIONS", format!("-Xmx{mebibytes}M"));
    }

    /// Makes the console refuse every `Origin` but those on `host`.
    pub fn allow_only_origin(&mut self, host: &str) -> Result<()> {
        self.jolokia.origin = format!("http://{host}");
        self.edit("jolokia-access.xml", "*://127.0.0.1*", &format!("*://{host}*"))
    }

    /// Adds an account with every right. A running broker notices the change.
    pub fn add_user(&self, username: &str, password: &str) -> Result<()> {
        self.edit("artemis-roles.properties", "amq = ", &format!("amq = {username},"))?;
        self.append("artemis-users.properties", &format!("{username} = {password}"))
    }

    /// Adds an account that may sign in to the console and look, but change nothing.
    pub fn add_read_only_user(&self, username: &str, password: &str) -> Result<()> {
        self.append("artemis-users.properties", &format!("{username} = {password}"))?;
        self.append("artemis-roles.properties", &format!("view = {username}"))?;
        self.edit("artemis.profile", "='amq'", "='amq,view'")?;
        ["list*", "get*", "is*", "browse*", "count*"].iter().try_for_each(|method| {
            let rule = format!(r#"method="{method}" roles="amq"#);
            self.edit("management.xml", &rule, &format!("{rule},view"))
        })
    }

    /// Adds an HTTPS binding and returns its Jolokia URL. With `clients`, it demands a certificate
    /// from that authority.
    pub fn add_tls(&self, identity: Identity, clients: Option<&Authority>) -> Result<String> {
        let port = self.ports.spare.number;
        let store = |kind: &str, pem: String| -> Result<String> {
            let path = self.dir.join(format!("etc/{kind}.pem"));
            fs::write(&path, pem)?;
            Ok(format!(r#" {kind}Type="PEM" {kind}Path="{}""#, path.display()))
        };
        let mut attributes = store("keyStore", identity.key + &identity.certificate)?;
        if let Some(authority) = clients {
            attributes += &(store("trustStore", authority.certificate())? + r#" clientAuth="true""#);
        }
        let binding = format!(
            r#"<binding name="tls" uri="https://127.0.0.1:{port}" sniHostCheck="false"{attributes}>
                 <app name="console-tls" url="console" war="console.war"/>
               </binding>
             </web>"#
        );
        self.edit("bootstrap.xml", "</web>", &binding)?;
        Ok(format!("https://127.0.0.1:{port}/console/jolokia"))
    }

    /// Adds a messaging acceptor with TLS, and returns its port.
    pub fn add_core_tls(&self, identity: Identity) -> Result<u16> {
        let (port, store) = (self.ports.spare.number, self.dir.join("etc/acceptor.pem"));
        fs::write(&store, identity.key + &identity.certificate)?;
        let options = format!("sslEnabled=true;keyStoreType=PEM;keyStorePath={}", store.display());
        let acceptor = format!(r#"<acceptor name="tls">{}?{options}</acceptor>"#, messaging_url(port));
        self.edit("broker.xml", "</acceptors>", &format!("{acceptor}</acceptors>"))?;
        Ok(port)
    }

    fn append(&self, file: &str, line: &str) -> Result<()> {
        let path = self.dir.join("etc").join(file);
        Ok(fs::write(&path, format!("{}\n{line}\n", fs::read_to_string(&path)?))?)
    }
}
