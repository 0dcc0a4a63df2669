//! All of Brokerdeck's SQL. Methods are named noun first.
//!
//! What code may write follows from the type that it holds:
//! - a [`Reader`] writes nothing;
//! - a [`Change`] needs an open audit row, and commits together with it;
//! - a [`Fenced`] write is a cluster owner's, and fails once its claim is no longer current;
//! - [`FileNotes`] are those of the worker that reads the clusters file, and fail once it has lost that lease;
//! - a [`Store`] gives out the others, and itself keeps the books: leases, the outbox, retention, the sign-in throttle.

mod access;
mod alert;
mod audit;
mod broker;
mod capture;
mod channel;
mod claim;
mod client;
mod cluster;
mod connect;
mod declared;
mod delivery;
mod demand;
mod error;
mod event;
mod facts;
mod finding;
mod flow;
mod history;
mod loss;
mod migrate;
mod notify;
mod origin;
mod queue;
pub mod retention;
mod run;
mod setting;
mod status;
mod trace;
mod transaction;
mod trash;

pub use access::{Account, LoginAttempts};
pub use alert::AlertInputs;
pub use audit::{Change, OpenAudit};
pub use capture::CapturedWindow;
pub use claim::{Claim, ClaimSession, ClaimView, ClusterLock, Fenced, LOCK_SESSION_TIMEOUT};
pub use client::{ClientRun, ClientSet, FoundClients};
pub use connect::{DatabaseAccess, PoolUsage, Reader, Store};
pub use declared::{FileLease, FileNotes};
pub use delivery::{Attempt, Backlog};
pub use demand::{DemandAges, Demands};
pub use error::{Error, Result, within};
pub use history::{Departed, SourceRead};
pub use notify::{Channel, Heard, Listener};
pub use queue::{GridPage, StoredGrid};
