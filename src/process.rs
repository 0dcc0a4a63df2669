//! Describes this process for the status screen.

use brokerdeck_model::process::{Flag, FlagSource, Process};
use clap::parser::ValueSource;
use clap::{Arg, ArgMatches, CommandFactory};

use crate::cli::Cli;

pub fn describe() -> Process {
    Process {
        host: nix::unistd::gethostname().unwrap_or_default().to_string_lossy().into_owned(),
        version: env!("CARGO_PKG_VERSION").into(),
        started_at: std::time::SystemTime::now().into(),
        flags: effective_flags().unwrap_or_default(),
    }
}

fn effective_flags() -> Option<Vec<Flag>> {
    let cli = Cli::command();
    let matches = cli.clone().try_get_matches().ok()?;
    let (command, given) = matches.subcommand()?;
    Some(cli.find_subcommand(command)?.get_arguments().filter_map(|flag| effective(flag, given)).collect())
}

fn effective(flag: &Arg, given: &ArgMatches) -> Option<Flag> {
    let id = flag.get_id().as_str();
    let values = Vec::from_iter(given.get_raw(id)?.map(|value| value.to_string_lossy()));
    Some(Flag {
        name: format!("--{}", flag.get_long()?),
        value: (!flag.is_hide_env_values_set()).then(|| values.join(",")),
        source: match given.value_source(id)? {
            ValueSource::DefaultValue => FlagSource::Default,
            ValueSource::EnvVariable => FlagSource::Variable,
            _ => FlagSource::CommandLine,
        },
    })
}
