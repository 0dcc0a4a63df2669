//! What is wrong and why. One rule set gives the findings that every screen, the API, MCP and alerts show.

mod finding;

pub use self::finding::{
    Acceptance, Category, Evidence, Finding, FindingKind, Remedy, RemedyAction, Severity,
};
