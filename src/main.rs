//! The `brokerdeck` binary: it reads flags and secrets, and starts one role or both, or acts as a client.

mod backup;
mod cli;
mod client;
mod console;
mod data_dir;
mod database;
#[cfg(all(target_os = "linux", target_env = "gnu"))]
mod heap;
mod maintenance;
mod pool_metrics;
mod ports;
mod private_postgres;
mod process;
mod roles;
mod secrets;
mod serve;
mod telemetry_flags;

use std::io::Write;
use std::process::ExitCode;

use anyhow::Context;
use brokerdeck_runtime::shutdown;
use brokerdeck_runtime::telemetry::{LogFormat, Telemetry, init_logging};
use clap::{CommandFactory, Parser};

use self::cli::{ApiFlags, Cli, Command, ProcessFlags, WorkerFlags};
use self::roles::{Installation, Roles};

#[tokio::main]
async fn main() -> ExitCode {
    let command = Cli::parse().command;
    let (role, log_format) = match &command {
        Command::Serve(flags) => (Some("serve"), flags.process.log.format()),
        Command::Api { process, .. } => (Some("api"), process.log.format()),
        Command::Worker { process, .. } => (Some("worker"), process.log.format()),
        _ => (None, LogFormat::Text),
    };
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    if role.is_some() {
        heap::keep_lean();
    }
    init_logging(log_format);
    run_observed(role, command).await.unwrap_or_else(|error| {
        if log_format == LogFormat::Json && tracing::enabled!(tracing::Level::ERROR) {
            tracing::error!("{error:#}");
        } else {
            eprintln!("error: {error:#}");
        }
        ExitCode::FAILURE
    })
}

async fn run_observed(role: Option<&'static str>, command: Command) -> anyhow::Result<ExitCode> {
    let telemetry = role.map(Telemetry::start).transpose()?;
    let result = run(command).await;
    if let Some(telemetry) = telemetry {
        telemetry.flush().await;
    }
    result
}

async fn run(command: Command) -> anyhow::Result<ExitCode> {
    match command {
        Command::Serve(flags) => serve::run(*flags, shutdown::on_signal()?).await?,
        Command::Api { process, api } => run_roles(process, Some(api), None).await?,
        Command::Worker { process, worker } => run_roles(process, None, Some(worker)).await?,
        Command::Migrate(flags) => {
            drop(database::migrated_store(&flags.required()?, flags.wait_for_database).await?)
        }
        Command::RecoverAdmin { installation, username } => {
            maintenance::recover_admin(installation, &username).await?
        }
        Command::RotateKey(installation) => maintenance::rotate_key(installation).await?,
        Command::NewInstanceId(installation) => maintenance::new_instance_id(installation).await?,
        Command::Backup(flags) => backup::backup(flags).await?,
        Command::Restore(flags) => backup::restore(flags).await?,
        Command::Client(command) => return Ok(client::run(command).await),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "brokerdeck", &mut script);
            std::io::stdout().write_all(&script)?;
        }
    }
    Ok(ExitCode::SUCCESS)
}

async fn run_roles(
    process: ProcessFlags,
    api: Option<ApiFlags>,
    worker: Option<WorkerFlags>,
) -> anyhow::Result<()> {
    let (shutdown, roles) = (shutdown::on_signal()?, Roles::bind(&process, api, worker)?);
    let access = process.database.required()?;
    let key = secrets::secret_key()?.with_context(|| format!("{} is not set", secrets::SECRET_KEY))?;
    let admin_password = secrets::read(secrets::ADMIN_PASSWORD)?;
    let opening = async {
        let store = database::migrated_store(&access, process.database.wait_for_database).await?;
        Ok(Installation { store, key, admin_password })
    };
    roles.run(opening, shutdown).await
}
