//! Why a command stopped, and the exit code that tells a script so.

use std::io;

use serde_json::{Value, json};

pub type Outcome<T = ()> = Result<T, Failure>;

/// These are a public contract. Clap also exits with 2.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Exit {
    Failed = 1,
    Invalid = 2,
    Denied = 3,
    NotFound = 4,
    /// Nothing was changed: the cap, a safety check or the user said no.
    Refused = 5,
    Partial = 6,
    Unknown = 7,
    Unreachable = 8,
}

impl Exit {
    /// For a problem that the server did not give.
    pub fn code(self) -> &'static str {
        match self {
            Self::Failed => "failed",
            Self::Invalid => "invalid-request",
            Self::Denied => "unauthenticated",
            Self::NotFound => "not-found",
            Self::Refused => "confirmation-required",
            Self::Partial => "partial",
            Self::Unknown => "outcome-unknown",
            Self::Unreachable => "server-unreachable",
        }
    }
}

#[derive(Debug)]
pub enum Failure {
    /// `problem` is the server's document, or one of our own in the same shape.
    Stopped { exit: Exit, problem: Value },
    /// Standard output was closed, as `head` does.
    ReaderLeft,
}

impl Failure {
    pub fn new(exit: Exit, detail: impl Into<String>) -> Self {
        Self::Stopped { exit, problem: json!({"detail": detail.into()}) }
    }

    pub fn of_problem(mut problem: Value) -> Self {
        if problem["code"] == "unauthenticated" {
            problem["advice"] =
                "Check BROKERDECK_TOKEN. Tokens are made in the console, under Settings.".into();
        }
        let exit = match problem["code"].as_str().unwrap_or_default() {
            "invalid-request" | "invalid-filter" | "request-too-large" => Exit::Invalid,
            "unauthenticated" | "forbidden" | "feature-off" => Exit::Denied,
            "not-found" => Exit::NotFound,
            "bulk-cap-exceeded" | "unsafe-change" | "conflict" | "reserved-name" => Exit::Refused,
            "outcome-unknown" => Exit::Unknown,
            "worker-unavailable" | "database-unavailable" | "broker-unreachable" | "broker-timeout" => {
                Exit::Unreachable
            }
            _ => Exit::Failed,
        };
        Self::Stopped { exit, problem }
    }

    /// The server, or what it needs, is away.
    pub fn may_pass(&self) -> bool {
        matches!(self, Self::Stopped { exit: Exit::Unreachable, .. })
    }

    /// For a change that was sent. Without a code, the answer was lost or was a proxy's.
    pub fn after_sending(self) -> Self {
        match self {
            Self::Stopped { mut problem, .. }
                if problem["code"].is_null() || problem["code"] == "internal" =>
            {
                problem["advice"] = "The change may have been made. Look at the queue and the audit trail before you repeat it.".into();
                Self::Stopped { exit: Exit::Unknown, problem }
            }
            known => known,
        }
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        if error.kind() == io::ErrorKind::BrokenPipe {
            Self::ReaderLeft
        } else {
            Self::new(Exit::Failed, format!("{error}."))
        }
    }
}

impl From<anyhow::Error> for Failure {
    fn from(error: anyhow::Error) -> Self {
        Self::new(Exit::Invalid, format!("{error:#}."))
    }
}
