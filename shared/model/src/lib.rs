//! Brokerdeck's types and pure rules.
//!
//! Nothing here does I/O or reads a clock, so every decision can be tested with plain values.
//! A *broker* is one process at one URL. A *node* is what clients see: a primary and its backups,
//! which share a node id.

pub mod access;
pub mod alert;
pub mod audit;
pub mod broker;
pub mod capture;
pub mod change;
pub mod channel;
pub mod client;
pub mod cluster;
pub mod declared;
pub mod depth;
pub mod diagnosis;
pub mod event;
pub mod fault;
pub mod flow;
pub mod history;
pub mod id;
pub mod live;
pub mod message;
pub mod notification;
pub mod page;
pub mod process;
pub mod proxies;
pub mod queue;
pub mod readiness;
pub mod routing;
pub mod run;
pub mod sampling;
pub mod search;
pub mod secret;
pub mod settings;
pub mod share;
pub mod signal;
pub mod status;
pub mod text;
mod time;
pub mod topology;
pub mod trace;
pub mod trash;

#[cfg(test)]
mod fixtures;
