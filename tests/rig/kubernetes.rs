//! One real etcd and kube-apiserver for the whole process, and a namespace of its own for each test.
//!
//! There are no nodes and no controllers: objects are validated, authorized and stored, but no pod runs.
//! `kubectl` and `helm` inherit no variables and always get a kubeconfig, so they can reach no other server.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use base64::prelude::{BASE64_STANDARD, Engine};
use nix::sys::signal::Signal;
use serde_json::{Value, json};
use tokio::io::AsyncWriteExt;
use tokio::sync::OnceCell;
use tokio::time::timeout;
use uuid::Uuid;

use crate::broker::maven::cache_dir;
use crate::certificates::Authority;
use crate::guardian::scratch_dir;
use crate::http;
use crate::ports::Port;
use crate::process::Process;
use crate::server::Finished;
use crate::wait::{self, PATIENCE};

static CONTROL_PLANE: OnceCell<ControlPlane> = OnceCell::const_new();

/// Its commands run as the cluster's administrator, with this as their default namespace.
pub struct Namespace {
    pub name: String,
    /// The administrator's.
    pub kubeconfig: PathBuf,
    endpoint: &'static Endpoint,
}

impl Namespace {
    pub async fn create() -> Result<Self> {
        let endpoint = &CONTROL_PLANE.get_or_try_init(ControlPlane::start).await?.endpoint;
        let name = format!("test-{:08x}", Uuid::new_v4().as_fields().0);
        let namespace =
            Self { kubeconfig: endpoint.kubeconfig(&endpoint.admin_token, &name)?, name, endpoint };
        // No pod is admitted without the account, which a controller would have made.
        let items = json!([
            {"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": namespace.name}},
            {"apiVersion": "v1", "kind": "ServiceAccount", "metadata": {"name": "default"}},
        ]);
        namespace.apply(json!({"apiVersion": "v1", "kind": "List", "items": items})).await?;
        Ok(namespace)
    }

    /// What it printed. A failure is an error that holds its complaint.
    pub async fn kubectl(&self, arguments: &[&str]) -> Result<String> {
        stdout(self.run("kubectl", arguments, "").await?)
    }

    pub async fn helm(&self, arguments: &[&str]) -> Result<String> {
        stdout(self.run("helm", arguments, "").await?)
    }

    /// Runs `kubectl` or `helm` with this on its standard input, whether or not it succeeds.
    pub async fn run(&self, program: &str, arguments: &[&str], input: &str) -> Result<Finished> {
        self.endpoint.run(program, &self.kubeconfig, arguments, input).await
    }

    /// Creates or updates an object, or a `List` of them.
    pub async fn apply(&self, object: Value) -> Result<()> {
        let arguments = ["apply", "--server-side", "--force-conflicts", "--filename=-"];
        stdout(self.run("kubectl", &arguments, &object.to_string()).await?).map(drop)
    }

    /// One object, as in `secret/NAME`, or a `List` of all of a kind.
    pub async fn get(&self, what: &str) -> Result<Value> {
        Ok(serde_json::from_str(&self.kubectl(&["get", what, "--output=json"]).await?)?)
    }

    /// Defines a namespaced custom resource that takes any fields, for the whole cluster.
    pub async fn define(&self, api_version: &str, kind: &str, plural: &str) -> Result<()> {
        let (group, version) = api_version.split_once('/').context("expected GROUP/VERSION")?;
        let name = format!("{plural}.{group}");
        let schema =
            json!({"openAPIV3Schema": {"type": "object", "x-kubernetes-preserve-unknown-fields": true}});
        self.apply(json!({
            "apiVersion": "apiextensions.k8s.io/v1",
            "kind": "CustomResourceDefinition",
            "metadata": {"name": name},
            "spec": {
                "group": group,
                "scope": "Namespaced",
                "names": {"kind": kind, "plural": plural},
                "versions": [{"name": version, "served": true, "storage": true, "schema": schema}],
            },
        }))
        .await?;
        wait::until(&format!("{name} to be served"), async || self.get(&name).await.map(drop)).await
    }

    /// A kubeconfig with only the rights of a service account, which must exist in this namespace.
    pub async fn kubeconfig_of(&self, service_account: &str) -> Result<PathBuf> {
        let token = self.kubectl(&["create", "token", service_account]).await?;
        self.endpoint.kubeconfig(token.trim(), &self.name)
    }
}

fn stdout(finished: Finished) -> Result<String> {
    ensure!(finished.code == Some(0), "{}{}", finished.stdout, finished.stderr);
    Ok(finished.stdout)
}

struct Endpoint {
    url: String,
    authority: String,
    admin_token: String,
    /// Where the clients keep their caches.
    home: PathBuf,
}

impl Endpoint {
    fn kubeconfig(&self, token: &str, namespace: &str) -> Result<PathBuf> {
        let authority = BASE64_STANDARD.encode(&self.authority);
        let config = json!({
            "apiVersion": "v1",
            "kind": "Config",
            "clusters": [{"name": "rig", "cluster": {"server": self.url, "certificate-authority-data": authority}}],
            "users": [{"name": "rig", "user": {"token": token}}],
            "contexts": [{"name": "rig", "context": {"cluster": "rig", "user": "rig", "namespace": namespace}}],
            "current-context": "rig",
        });
        let file = scratch_dir("kubeconfig")?.join("config");
        fs::write(&file, config.to_string())?;
        Ok(file)
    }

    async fn run(&self, name: &str, kubeconfig: &Path, arguments: &[&str], input: &str) -> Result<Finished> {
        let mut command = tokio::process::Command::from(program(name)?);
        command.env("HOME", &self.home).arg("--kubeconfig").arg(kubeconfig).args(arguments);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.kill_on_drop(true).spawn()?;
        // It may have ended without reading.
        child.stdin.take().context("no standard input")?.write_all(input.as_bytes()).await.ok();
        let output = timeout(PATIENCE, child.wait_with_output()).await.context(format!("{name} hangs"))??;
        Ok(Finished {
            code: output.status.code(),
            stdout: String::from_utf8(output.stdout)?,
            stderr: String::from_utf8(output.stderr)?,
        })
    }
}

struct ControlPlane {
    endpoint: Endpoint,
    _processes: [Process; 2],
    _ports: [Port; 3],
}

impl ControlPlane {
    async fn start() -> Result<Self> {
        let dir = scratch_dir("kubernetes")?;
        let ports = [Port::reserve()?, Port::reserve()?, Port::reserve()?];
        let [clients, peers] = [0, 1].map(|index| format!("http://127.0.0.1:{}", ports[index].number));
        let mut etcd = program("etcd")?;
        etcd.current_dir(&dir).args(["--data-dir=etcd", "--unsafe-no-fsync"]);
        etcd.args(["--listen-client-urls", &clients, "--advertise-client-urls", &clients]);
        etcd.args(["--listen-peer-urls", &peers, "--initial-advertise-peer-urls", &peers]);
        etcd.arg(format!("--initial-cluster=default={peers}"));
        let etcd = Process::spawn("etcd", &mut etcd, Signal::SIGKILL)?;

        let authority = Authority::new()?;
        let identity = authority.issue()?;
        let endpoint = Endpoint {
            url: format!("https://127.0.0.1:{}", ports[2].number),
            authority: authority.certificate(),
            admin_token: Uuid::new_v4().simple().to_string(),
            home: scratch_dir("kubernetes-home")?,
        };
        fs::write(dir.join("tls.crt"), identity.certificate)?;
        fs::write(dir.join("tls.key"), identity.key)?;
        fs::write(dir.join("tokens.csv"), format!("{},admin,1,system:masters\n", endpoint.admin_token))?;
        let mut server = program("kube-apiserver")?;
        server.current_dir(&dir).args([
            &format!("--etcd-servers={clients}"),
            &format!("--secure-port={}", ports[2].number),
            &format!("--service-account-issuer={}", endpoint.url),
            "--bind-address=127.0.0.1",
            "--advertise-address=127.0.0.1",
            "--endpoint-reconciler-type=none",
            "--tls-cert-file=tls.crt",
            "--tls-private-key-file=tls.key",
            "--service-account-key-file=tls.key",
            "--service-account-signing-key-file=tls.key",
            "--token-auth-file=tokens.csv",
            "--authorization-mode=RBAC",
            "--service-cluster-ip-range=10.96.0.0/16",
        ]);
        let mut server = Process::spawn("kube-apiserver", &mut server, Signal::SIGKILL)?;

        let certificate = reqwest::Certificate::from_pem(endpoint.authority.as_bytes())?;
        let http = http::client().tls_certs_only([certificate]).build()?;
        let readiness = format!("{}/readyz", endpoint.url);
        let ask = || http.get(&readiness).bearer_auth(&endpoint.admin_token).timeout(PATIENCE).send();
        server.ready(async |_| Ok(ask().await?.error_for_status()?)).await.with_context(|| etcd.tail())?;
        Ok(Self { endpoint, _processes: [server, etcd], _ports: ports })
    }
}

fn program(name: &str) -> Result<Command> {
    let path = cache_dir()?.join("kubernetes/bin").join(name);
    ensure!(path.is_file(), "{} is missing; run scripts/setup", path.display());
    let mut command = Command::new(path);
    command.env_clear();
    Ok(command)
}
