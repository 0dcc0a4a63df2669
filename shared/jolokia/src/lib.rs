//! A client for Artemis management over Jolokia.
//!
//! Every call goes through [`BrokerClient`], which holds it to the broker's call ceiling, bounds the
//! reply in bytes and time, and stops calling at the first refused password.

mod client;
mod faults;
mod ha;
mod limiter;
mod listing;
mod object_name;
mod queue;
mod reply;
mod request;
mod scrape;
mod tls;
mod transport;

pub use client::BrokerClient;
pub use limiter::Limiters;
pub use scrape::{BrokerRun, QueueRead};
pub use tls::TlsMaterial;
pub use transport::Transport;
