//! Moving, deleting, expiring and purging messages, and the gate that every change passes.

mod auditing;
mod cap;
mod crashes;
mod dry_runs;
mod hazards;
pub mod paging;
mod selections;
