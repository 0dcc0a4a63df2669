//! Commands and flags. Secrets have no flags, because command lines are visible to other users.

use std::net::SocketAddr;
use std::num::NonZeroU32;
use std::path::PathBuf;

use anyhow::Context;
use brokerdeck_model::proxies::TrustedProxies;
use brokerdeck_model::secret::Secret;
use brokerdeck_store::DatabaseAccess;
use clap::builder::FalseyValueParser;
use clap::{Args, Parser, Subcommand};

use crate::client::ClientCommand;
use crate::telemetry_flags::{LogFlags, QueueMetricFlags};
use crate::{ports, secrets};

const SECRETS_HELP: &str = "\
Secrets (each also as NAME_FILE, naming a file that holds it):
  BROKERDECK_SECRET_KEY      Encrypts broker credentials: 32 bytes in base64, the same for every process
  BROKERDECK_ADMIN_PASSWORD  The password of the first user, `admin`
  BROKERDECK_DATABASE_URL    As --database-url
  BROKERDECK_DATABASE_DIRECT_URL  As --database-direct-url
  BROKERDECK_DATABASE_PASSWORD    The password for both, if they hold none
  BROKERDECK_OIDC_CLIENT_SECRET  The secret for --oidc-client-id, if it has one
  BROKERDECK_TOKEN           The API token of the client commands

`serve` generates the first two on its first start if they are not set.";

/// One console and API for every Apache ActiveMQ Artemis cluster that a team runs
#[derive(Parser)]
#[command(version, after_help = SECRETS_HELP)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// Run the console, the API and a worker, on a private PostgreSQL unless one is given
    #[command(after_help = SECRETS_HELP)]
    Serve(Box<ServeFlags>),
    /// Run an API node, which serves the console and the API
    #[command(after_help = SECRETS_HELP)]
    Api {
        #[command(flatten)]
        process: ProcessFlags,
        #[command(flatten)]
        api: ApiFlags,
    },
    /// Run a worker, which polls brokers
    #[command(after_help = SECRETS_HELP)]
    Worker {
        #[command(flatten)]
        process: ProcessFlags,
        #[command(flatten)]
        worker: WorkerFlags,
    },
    /// Bring the database schema up to date and exit; the other commands also do this when they start
    Migrate(DatabaseFlags),
    /// Make a user an administrator with a new password, which is BROKERDECK_ADMIN_PASSWORD or is generated
    RecoverAdmin {
        #[command(flatten)]
        installation: InstallationFlags,
        /// The user, who is created if they do not exist
        #[arg(long, env = "BROKERDECK_USERNAME", default_value = "admin")]
        username: String,
    },
    /// Encrypt stored credentials under BROKERDECK_NEW_SECRET_KEY; stop every other process first
    RotateKey(InstallationFlags),
    /// Give a copy of the database an id of its own, so that it leaves the original's taps alone; stop every other process first
    NewInstanceId(InstallationFlags),
    /// Write the private database to a file, whether or not `serve` is running
    Backup(BackupFlags),
    /// Make the private database of a new data directory from such a file
    Restore(BackupFlags),
    #[command(flatten)]
    Client(ClientCommand),
    /// Print a script that makes a shell complete these commands
    Completions {
        #[arg(ignore_case = true)]
        shell: clap_complete::Shell,
    },
}

#[derive(Args)]
pub struct InstallationFlags {
    #[command(flatten)]
    pub database: DatabaseFlags,
    #[command(flatten)]
    pub local: LocalFlags,
}

#[derive(Args)]
pub struct BackupFlags {
    /// A dump in PostgreSQL's custom format
    pub file: PathBuf,
    #[command(flatten)]
    pub local: LocalFlags,
}

#[derive(Args)]
pub struct LocalFlags {
    /// Where the private PostgreSQL and generated secrets are kept
    /// [default: ~/.local/share/brokerdeck, or /var/lib/brokerdeck for root]
    #[arg(long, env = "BROKERDECK_DATA_DIR", value_name = "DIR")]
    pub data_dir: Option<PathBuf>,
    /// The directory of `initdb` and `postgres`, if they are not found by themselves
    #[arg(long, env = "BROKERDECK_POSTGRES_BIN", value_name = "DIR")]
    pub postgres_bin: Option<PathBuf>,
}

#[derive(Args)]
pub struct ServeFlags {
    #[command(flatten)]
    pub local: LocalFlags,
    #[command(flatten)]
    pub process: ProcessFlags,
    #[command(flatten)]
    pub api: ApiFlags,
    #[command(flatten)]
    pub worker: WorkerFlags,
}

#[derive(Args)]
pub struct DatabaseFlags {
    /// PostgreSQL 14 or later, as postgres://user:password@host/database
    #[arg(long, env = secrets::DATABASE_URL, hide_env_values = true, value_name = "URL")]
    database_url: Option<String>,
    /// The same database with no pooler in between, for locks and LISTEN
    #[arg(long, env = secrets::DATABASE_DIRECT_URL, hide_env_values = true, value_name = "URL")]
    database_direct_url: Option<String>,
    /// If the database cannot be reached at the start, wait for it instead of exiting
    #[arg(long, env = "BROKERDECK_WAIT_FOR_DATABASE", value_parser = FalseyValueParser::new())]
    pub wait_for_database: bool,
}

#[derive(Args)]
pub struct ProcessFlags {
    #[command(flatten)]
    pub database: DatabaseFlags,
    /// Serve /livez, /readyz and /metrics here
    #[arg(long, env = "BROKERDECK_METRICS_LISTEN", value_name = "HOST:PORT")]
    pub metrics_listen: Option<String>,
    #[command(flatten)]
    pub log: LogFlags,
}

#[derive(Args)]
pub struct ApiFlags {
    /// Serve the console and the API here
    #[arg(long, env = "BROKERDECK_LISTEN", default_value = "127.0.0.1:8080", value_name = "HOST:PORT")]
    pub listen: String,
    /// Serve the client API over gRPC here
    #[arg(long, env = "BROKERDECK_GRPC_LISTEN", value_name = "HOST:PORT")]
    pub grpc_listen: Option<String>,
    /// Serve it over TLS, with the certificate in this PEM file
    #[arg(long, env = "BROKERDECK_GRPC_TLS_CERT", value_name = "FILE", requires_all = ["grpc_tls_key", "grpc_listen"])]
    pub grpc_tls_cert: Option<PathBuf>,
    /// The key of that certificate
    #[arg(long, env = "BROKERDECK_GRPC_TLS_KEY", value_name = "FILE", requires = "grpc_tls_cert")]
    pub grpc_tls_key: Option<PathBuf>,
    /// Believe X-Forwarded-For from these addresses or ranges, such as 10.0.0.0/8,::1
    #[arg(long, env = "BROKERDECK_TRUSTED_PROXIES", value_name = "LIST")]
    pub trusted_proxies: Option<TrustedProxies>,
    /// The most requests that one token or session may make of this node
    #[arg(long, env = "BROKERDECK_REQUESTS_PER_SECOND", value_name = "COUNT", default_value = "1000")]
    pub requests_per_second: NonZeroU32,
    /// Call workers over TLS only, trusting the certificates in this PEM file
    #[arg(long, env = "BROKERDECK_WORKER_TLS_CA", value_name = "FILE")]
    pub worker_tls_ca: Option<PathBuf>,
    /// The name in workers' certificates, if it is not the address that they advertise
    #[arg(long, env = "BROKERDECK_WORKER_TLS_NAME", value_name = "NAME", requires = "worker_tls_ca")]
    pub worker_tls_name: Option<String>,
    #[command(flatten)]
    pub oidc: OidcFlags,
}

#[derive(Args)]
#[command(next_help_heading = "Single sign-on")]
pub struct OidcFlags {
    /// Offer sign-in through this OpenID Connect provider
    #[arg(long, env = "BROKERDECK_OIDC_ISSUER", value_name = "URL", requires_all = ["oidc_client_id", "public_url"])]
    pub oidc_issuer: Option<String>,
    /// Brokerdeck's client id there
    #[arg(long, env = "BROKERDECK_OIDC_CLIENT_ID", value_name = "ID", requires = "oidc_issuer")]
    pub oidc_client_id: Option<String>,
    /// Where users open the console; notifications link there, and the provider sends users back there
    #[arg(long, env = "BROKERDECK_PUBLIC_URL", value_name = "URL")]
    pub public_url: Option<String>,
    /// The provider's name on the sign-in button
    #[arg(long, env = "BROKERDECK_OIDC_NAME", default_value = "single sign-on", value_name = "TEXT")]
    pub oidc_name: String,
    /// The scopes to ask for, separated by spaces or commas
    #[arg(long, env = "BROKERDECK_OIDC_SCOPES", default_value = "openid profile email", value_name = "LIST")]
    pub oidc_scopes: String,
    /// The claim that lists a user's groups; it may be a path such as realm_access.roles
    #[arg(long, env = "BROKERDECK_OIDC_GROUPS_CLAIM", default_value = "groups", value_name = "NAME")]
    pub oidc_groups_claim: String,
    /// Trust the certificates in this PEM file for the provider
    #[arg(long, env = "BROKERDECK_OIDC_CA", value_name = "FILE")]
    pub oidc_ca: Option<PathBuf>,
}

#[derive(Args)]
#[command(next_help_heading = "Worker")]
pub struct WorkerFlags {
    /// Answer API nodes here; port 0 takes any free one
    #[arg(long, env = "BROKERDECK_WORKER_LISTEN", default_value = "127.0.0.1:0", value_name = "HOST:PORT")]
    pub worker_listen: String,
    /// The address at which API nodes reach this worker, if it is not the one that it listens on
    #[arg(long, env = "BROKERDECK_WORKER_ADVERTISE", value_name = "HOST[:PORT]")]
    pub worker_advertise: Option<String>,
    /// Answer API nodes over TLS, with the certificate in this PEM file
    #[arg(long, env = "BROKERDECK_WORKER_TLS_CERT", value_name = "FILE", requires = "worker_tls_key")]
    pub worker_tls_cert: Option<PathBuf>,
    /// The key of that certificate
    #[arg(long, env = "BROKERDECK_WORKER_TLS_KEY", value_name = "FILE", requires = "worker_tls_cert")]
    pub worker_tls_key: Option<PathBuf>,
    /// Keep the clusters in this YAML file registered; it is read again when it changes
    #[arg(long, env = "BROKERDECK_CLUSTERS_FILE", value_name = "FILE")]
    pub clusters_file: Option<PathBuf>,
    /// Look brokers and services up at this DNS server [default: the system's]
    #[arg(long, env = "BROKERDECK_DNS_SERVER", value_name = "IP[:PORT]", value_parser = ports::dns_server)]
    pub dns_server: Option<SocketAddr>,
    /// The DNS domain of the Kubernetes cluster
    #[arg(long, env = "BROKERDECK_CLUSTER_DOMAIN", default_value = "cluster.local", value_name = "NAME")]
    pub cluster_domain: String,
    #[command(flatten)]
    pub queue_metrics: QueueMetricFlags,
}

impl DatabaseFlags {
    pub fn given(&self) -> anyhow::Result<Option<DatabaseAccess>> {
        let read = |flag: &Option<String>, variable| match flag.clone().filter(|url| !url.trim().is_empty()) {
            Some(url) => Ok(Some(Secret::from(url))),
            None => secrets::read(variable),
        };
        let direct_url = read(&self.database_direct_url, secrets::DATABASE_DIRECT_URL)?;
        let url = read(&self.database_url, secrets::DATABASE_URL)?.or_else(|| direct_url.clone());
        let password = secrets::read(secrets::DATABASE_PASSWORD)?;
        Ok(url.map(|url| DatabaseAccess { url, direct_url, password }))
    }

    pub fn required(&self) -> anyhow::Result<DatabaseAccess> {
        self.given()?.context("no database was given: set --database-url or BROKERDECK_DATABASE_URL")
    }
}

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    use super::*;

    #[test]
    fn every_flag_has_a_variable_and_is_in_the_manual() {
        let manual = include_str!("../docs/configuration.md");
        let is_client = |name| name == "completions" || ClientCommand::has_subcommand(name);
        let cli = Cli::command();
        for command in cli.get_subcommands().filter(|command| !is_client(command.get_name())) {
            for flag in command.get_arguments().filter(|argument| !argument.is_positional()) {
                let name = flag.get_long().unwrap();
                let variable = format!("BROKERDECK_{}", name.to_uppercase().replace('-', "_"));
                assert_eq!(flag.get_env().unwrap(), variable.as_str());
                assert!(manual.contains(&format!("`--{name}`")), "--{name} is not documented");
            }
        }
    }

    #[test]
    fn every_client_command_is_in_the_manual() {
        let manual = include_str!("../docs/cli.md");
        let cli = Cli::command();
        let names = cli.get_subcommands().map(clap::Command::get_name);
        for name in names.filter(|name| ClientCommand::has_subcommand(name)) {
            assert!(manual.contains(&format!("`{name}")), "{name} is not documented");
        }
    }

    #[test]
    fn every_setting_is_in_the_manual_with_its_default_and_range() {
        let manual = include_str!("../docs/configuration.md");
        for spec in brokerdeck_model::settings::SPECS {
            let row = match spec.unit {
                "text" => format!("| `{}` | none | a name |", spec.key),
                _ => format!("| `{}` | {} | {}–{} |", spec.key, spec.default, spec.min, spec.max),
            };
            assert!(manual.contains(&row), "the manual lacks {row}");
        }
    }
}
