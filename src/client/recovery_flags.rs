//! The flags of the commands for runs, the trash and the restart gate.

use std::time::Duration;

use clap::{Args, Subcommand};

use super::flags::{Consent, Picking, Target};

#[derive(Subcommand)]
pub enum RunCommand {
    /// Start a paced run on one queue or many, and follow it
    Start {
        /// pause and resume are of queues
        #[arg(ignore_case = true, value_parser = ["move", "retry", "replay", "delete", "purge", "park", "pause", "resume"])]
        kind: String,
        #[command(flatten)]
        run: RunFlags,
    },
    /// List runs, newest first
    List {
        /// How many to list; 0 is all
        #[arg(short = 'n', long, default_value_t = 20)]
        limit: usize,
        #[command(flatten)]
        target: Target,
    },
    /// Show a run's progress
    Show {
        /// Wait for it to end, and exit as it did
        #[arg(short, long)]
        follow: bool,
        #[command(flatten)]
        run: Named,
    },
    /// Pause a run after its current batch
    Pause(Named),
    /// Resume a paused run
    Resume(Named),
    /// Stop a run for good; what it has done stays done
    Stop(Named),
}

#[derive(Subcommand)]
pub enum TrashCommand {
    /// List what is parked, newest first
    List(Target),
    /// Put parked messages back: all of them, unless some are selected
    Restore {
        /// The trash entry's id
        id: String,
        #[command(flatten)]
        moving: MovingFlags,
    },
    /// Delete an entry's messages for good
    Empty {
        /// The trash entry's id
        id: String,
        /// Go ahead even if the count is over the server's cap; --yes does not imply it
        #[arg(long = "override")]
        lifts_cap: bool,
        #[command(flatten)]
        consent: Consent,
    },
}

#[derive(Subcommand)]
pub enum CheckCommand {
    /// Exit with 0 only if this broker can be restarted without losing a message
    Restart(CheckFlags),
    /// Exit with 0 only if this node can be removed for good
    ScaleDown(CheckFlags),
}

#[derive(Args)]
pub struct Named {
    /// The run's id
    pub id: String,
    #[command(flatten)]
    pub target: Target,
}

#[derive(Args)]
pub struct RunFlags {
    /// Exact names
    #[arg(required = true, value_name = "QUEUE")]
    pub queues: Vec<String>,
    /// For a replay: halt when none of a step is consumed for this long [default: 60]
    #[arg(long, value_name = "SECONDS")]
    pub wait_seconds: Option<u32>,
    /// For a replay: halt when more messages than this wait on a target [default: 1000]
    #[arg(long, value_name = "COUNT")]
    pub max_backlog: Option<u32>,
    /// For a park: how long they can be restored [default: the server's setting]
    #[arg(long, value_name = "HOURS")]
    pub keep_hours: Option<u32>,
    #[command(flatten)]
    pub moving: MovingFlags,
}

#[derive(Args)]
pub struct MovingFlags {
    /// A node's name or id [default: every node]
    #[arg(long)]
    pub node: Option<String>,
    /// For a move, or to restore elsewhere: the queue to put them on
    #[arg(long, value_name = "QUEUE")]
    pub to: Option<String>,
    /// The most messages to take in a second [default: 500]
    #[arg(long, value_name = "COUNT")]
    pub per_second: Option<u32>,
    /// Print the run's id, and do not wait for it
    #[arg(short, long)]
    pub detach: bool,
    #[command(flatten)]
    pub picking: Picking,
    #[command(flatten)]
    pub consent: Consent,
}

#[derive(Args)]
pub struct CheckFlags {
    /// A broker's name, host or pod, or a node's name, which stands for its active broker
    #[arg(long)]
    pub node: String,
    /// Keep checking until it is safe, for at most this long, such as 90s or 5m
    #[arg(long, value_name = "TIME", num_args = 0..=1, default_missing_value = "10m", value_parser = duration)]
    pub wait: Option<Duration>,
    /// Conditions to pass over, separated by commas, such as nonDurable
    #[arg(long, value_name = "LIST")]
    pub accept: Option<String>,
    #[command(flatten)]
    pub target: Target,
}

impl RunCommand {
    pub fn target(&self) -> &Target {
        match self {
            Self::Start { run, .. } => &run.moving.consent.target,
            Self::List { target, .. } => target,
            Self::Show { run, .. } | Self::Pause(run) | Self::Resume(run) | Self::Stop(run) => &run.target,
        }
    }
}

impl TrashCommand {
    pub fn target(&self) -> &Target {
        match self {
            Self::List(target) => target,
            Self::Restore { moving, .. } => &moving.consent.target,
            Self::Empty { consent, .. } => &consent.target,
        }
    }
}

/// A bare number is seconds.
fn duration(typed: &str) -> Result<Duration, humantime::DurationError> {
    typed.trim().parse().map(Duration::from_secs).or_else(|_| humantime::parse_duration(typed))
}
