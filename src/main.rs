//! The `brokerdeck` binary: it reads flags and secrets, and starts one role or both.

mod cli;
mod console;
mod data_dir;
mod private_postgres;
mod roles;
mod secrets;
mod serve;

use std::process::ExitCode;

use anyhow::Context;
use brokerdeck_runtime::{shutdown, telemetry};
use clap::Parser;

use self::cli::{Cli, Command};
use self::roles::Roles;

#[tokio::main]
async fn main() -> ExitCode {
    let cli = Cli::parse();
    telemetry::init_logging();
    match run(cli.command).await {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

async fn run(command: Command) -> anyhow::Result<()> {
    let shutdown = shutdown::on_signal()?;
    let (process, roles) = match command {
        Command::Serve(flags) => return serve::run(flags, shutdown).await,
        Command::Migrate(database) => {
            return roles::migrated_store(&database.required_url()?).await.map(drop);
        }
        Command::Api { process, api } => {
            let roles = Roles::bind(&process, Some(api), None)?;
            (process, roles)
        }
        Command::Worker { process, worker } => {
            let roles = Roles::bind(&process, None, Some(worker))?;
            (process, roles)
        }
    };
    let url = process.database.required_url()?;
    let key = secrets::secret_key()?.with_context(|| format!("{} is not set", secrets::SECRET_KEY))?;
    let admin_password = secrets::read(secrets::ADMIN_PASSWORD)?;
    roles.run(roles::migrated_store(&url).await?, key, admin_password, shutdown).await
}
