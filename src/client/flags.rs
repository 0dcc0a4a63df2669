//! The client commands' flags. The token has none, because command lines are visible to other users.

use std::path::PathBuf;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{Args, Subcommand};

use super::recovery_flags::{CheckCommand, RunCommand, RunFlags, TrashCommand};

#[derive(Subcommand)]
pub enum ClientCommand {
    /// List clusters, worst first
    Clusters(Connection),
    /// List what is wrong in a cluster and why, worst first
    Findings(FindingFlags),
    /// List the alerts that fire or are pending, in every cluster
    Alerts(Connection),
    /// List a cluster's queues, deepest first
    Queues(QueueFlags),
    /// List a cluster's connected clients
    Clients(ClientFlags),
    /// List a queue's messages, without consuming them
    Browse(BrowseFlags),
    /// Copy a queue's ready messages as JSON Lines
    Export(ExportFlags),
    /// Show a cluster's latest broker events, and with --follow, new ones as they come
    Events(EventFlags),
    /// Send one message to a queue
    Send(SendFlags),
    /// Send the messages of a JSON Lines file to a queue, all or none
    Import {
        #[command(flatten)]
        change: ChangeFlags,
        /// An export, or lines such as {"body": "hello"}; - is standard input
        #[arg(help_heading = None)]
        file: PathBuf,
    },
    /// Move messages to another queue on the same node
    Move {
        #[command(flatten)]
        selection: Selection,
        /// The queue to move them to
        #[arg(long, value_name = "QUEUE", help_heading = None)]
        to: String,
    },
    /// Return dead letters to the queues that failed them
    Retry(Selection),
    /// Delete a queue's messages for good: all of them, unless some are selected
    Purge(Selection),
    /// Retry dead letters in steps of 1, 10, 100 and the rest, and halt if they fail again
    Replay(RunFlags),
    /// Move a queue's messages to the trash, from where they can be restored
    Park(RunFlags),
    /// Start, follow, pause or stop a paced run
    #[command(subcommand)]
    Run(RunCommand),
    /// List, restore or empty parked messages
    #[command(subcommand)]
    Trash(TrashCommand),
    /// Check whether a broker can be stopped safely
    #[command(subcommand)]
    Check(CheckCommand),
}

#[derive(Args)]
#[command(next_help_heading = "Server (the token is BROKERDECK_TOKEN or BROKERDECK_TOKEN_FILE)")]
pub struct Connection {
    /// The console's address
    #[arg(long, env = "BROKERDECK_URL", default_value = "http://127.0.0.1:8080")]
    pub url: String,
    /// Trust the certificates in this PEM file for it
    #[arg(long, env = "BROKERDECK_CA", value_name = "FILE")]
    pub ca: Option<PathBuf>,
    /// Print the API's JSON instead of a table
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub struct Target {
    /// A cluster's name or id; not needed if you can see only one
    #[arg(short, long, env = "BROKERDECK_CLUSTER")]
    pub cluster: Option<String>,
    #[command(flatten)]
    pub connection: Connection,
}

#[derive(Args)]
pub struct FindingFlags {
    /// Only those of this queue
    pub queue: Option<String>,
    /// Also set-up risks, accepted findings and mere information
    #[arg(long)]
    pub all: bool,
    /// How many to list; 0 is all
    #[arg(short = 'n', long, default_value_t = 50)]
    pub limit: usize,
    #[command(flatten)]
    pub target: Target,
}

#[derive(Args)]
pub struct QueueFlags {
    /// Part of a name or address, in any case
    pub search: Option<String>,
    /// A field such as name or inRate, after - for the largest first
    #[arg(long, allow_hyphen_values = true, value_name = "FIELD")]
    pub sort: Option<String>,
    /// Leave out the others
    #[arg(long, ignore_case = true, value_parser = choice([("withMessages", "with-messages"), ("noConsumer", "no-consumer"), ("paused", "pause")]))]
    pub only: Option<String>,
    /// How many to list; 0 is all
    #[arg(short = 'n', long, default_value_t = 50)]
    pub limit: usize,
    #[command(flatten)]
    pub target: Target,
}

#[derive(Args)]
pub struct ClientFlags {
    /// The start of a client id
    pub prefix: Option<String>,
    /// Those that consume from this queue
    #[arg(long)]
    pub queue: Option<String>,
    /// Those that send to, or consume from, this address
    #[arg(long)]
    pub address: Option<String>,
    /// Those in this role
    #[arg(long, ignore_case = true, value_parser = choice([("producer", "producers"), ("consumer", "consumers")]))]
    pub role: Option<String>,
    /// Such as core, amqp or mqtt
    #[arg(long)]
    pub protocol: Option<String>,
    /// Those authenticated as this user
    #[arg(long)]
    pub user: Option<String>,
    /// A node's name or id
    #[arg(long)]
    pub node: Option<String>,
    /// How many to list; 0 is all
    #[arg(short = 'n', long, default_value_t = 50)]
    pub limit: usize,
    #[command(flatten)]
    pub target: Target,
}

#[derive(Args)]
pub struct Source {
    /// The queue's exact name
    pub queue: String,
    /// A message selector, such as "region = 'eu'"
    #[arg(long, value_name = "SELECTOR")]
    pub filter: Option<String>,
    /// A node's name or id [default: every node]
    #[arg(long)]
    pub node: Option<String>,
    #[command(flatten)]
    pub target: Target,
}

#[derive(Args)]
pub struct BrowseFlags {
    /// Only ready messages have bodies
    #[arg(long, ignore_case = true, value_parser = choice([("ready", "waiting"), ("inFlight", "in-flight"), ("scheduled", "delayed")]))]
    pub state: Option<String>,
    /// How many to list; 0 is all
    #[arg(short = 'n', long, default_value_t = 20)]
    pub limit: usize,
    #[command(flatten)]
    pub source: Source,
}

#[derive(Args)]
pub struct ExportFlags {
    /// A file, which is written only if the export is whole [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
    #[command(flatten)]
    pub source: Source,
}

#[derive(Args)]
pub struct EventFlags {
    /// Keep printing new events
    #[arg(short, long)]
    pub follow: bool,
    /// Types such as CONSUMER_CLOSED, or kinds such as consumer, separated by commas
    #[arg(long = "type", value_name = "LIST")]
    pub kind: Option<String>,
    /// Only this queue's
    #[arg(long)]
    pub queue: Option<String>,
    /// How many past events to print; 0 is all, or with --follow none
    #[arg(short = 'n', long, default_value_t = 20)]
    pub limit: usize,
    #[command(flatten)]
    pub target: Target,
}

#[derive(Args)]
pub struct ChangeFlags {
    /// The queue's exact name
    pub queue: String,
    /// A node's name or id
    #[arg(long)]
    pub node: Option<String>,
    #[command(flatten)]
    pub consent: Consent,
}

#[derive(Args)]
pub struct Consent {
    /// Show the preview, and change nothing
    #[arg(long)]
    pub dry_run: bool,
    /// Do not ask for confirmation
    #[arg(short, long)]
    pub yes: bool,
    #[command(flatten)]
    pub target: Target,
}

#[derive(Args)]
pub struct SendFlags {
    /// A string property; with :=, a JSON number or boolean. It can be repeated
    #[arg(short, long = "property", value_name = "NAME=VALUE")]
    pub properties: Vec<String>,
    /// Take the body from this file, as bytes unless it is UTF-8; - is standard input
    #[arg(long, conflicts_with = "body")]
    pub file: Option<PathBuf>,
    #[command(flatten)]
    pub change: ChangeFlags,
    /// The body, as text
    #[arg(required_unless_present = "file", help_heading = None)]
    pub body: Option<String>,
}

#[derive(Args)]
pub struct Selection {
    #[command(flatten)]
    pub picking: Picking,
    #[command(flatten)]
    pub change: ChangeFlags,
}

#[derive(Args)]
pub struct Picking {
    /// Every message
    #[arg(long, conflicts_with_all = ["filter", "ids"])]
    pub all: bool,
    /// Those that match a selector, such as "region = 'eu'"
    #[arg(long, value_name = "SELECTOR", conflicts_with = "ids")]
    pub filter: Option<String>,
    /// Those with these ids, separated by commas
    #[arg(long, value_delimiter = ',', requires = "node")]
    pub ids: Option<Vec<String>>,
    /// Go ahead even if the count is over the server's cap; --yes does not imply it
    #[arg(long = "override")]
    pub lifts_cap: bool,
}

impl ClientCommand {
    pub fn connection(&self) -> &Connection {
        let target = match self {
            Self::Clusters(connection) | Self::Alerts(connection) => return connection,
            Self::Queues(QueueFlags { target, .. })
            | Self::Findings(FindingFlags { target, .. })
            | Self::Clients(ClientFlags { target, .. })
            | Self::Events(EventFlags { target, .. }) => target,
            Self::Browse(BrowseFlags { source, .. }) | Self::Export(ExportFlags { source, .. }) => {
                &source.target
            }
            Self::Send(SendFlags { change, .. }) | Self::Import { change, .. } => &change.consent.target,
            Self::Move { selection, .. } | Self::Retry(selection) | Self::Purge(selection) => {
                &selection.change.consent.target
            }
            Self::Replay(run) | Self::Park(run) => &run.moving.consent.target,
            Self::Run(command) => command.target(),
            Self::Trash(command) => command.target(),
            Self::Check(CheckCommand::Restart(flags) | CheckCommand::ScaleDown(flags)) => &flags.target,
        };
        &target.connection
    }
}

/// Each choice is the API's name for it and another that people type. It gives the former.
fn choice<const N: usize>(names: [(&'static str, &'static str); N]) -> impl TypedValueParser<Value = String> {
    let choices = names.map(|(name, alias)| PossibleValue::new(name).alias(alias));
    PossibleValuesParser::new(choices.clone()).map(move |typed| {
        let chosen = choices.iter().find(|choice| choice.matches(&typed, true));
        chosen.map_or(typed, |choice| choice.get_name().to_owned())
    })
}
