//! A client for Artemis management over Jolokia.
//!
//! Every call goes through [`BrokerClient`], which holds it to the broker's call ceiling, bounds the
//! reply in bytes and time, and stops calling at the first refused password.

mod acceptor;
mod browse;
mod client;
mod dead_letters;
mod faults;
mod ha;
mod held;
mod lifecycle;
mod limiter;
mod listing;
mod message_row;
mod object_name;
mod queue;
mod reply;
mod request;
mod routing;
mod scrape;
mod survey;
mod tls;
mod transfer;
mod transport;

pub use acceptor::CoreAcceptor;
pub use browse::{Matches, Scan};
pub use client::BrokerClient;
pub use limiter::Limiters;
pub use message_row::ListedMessage;
pub use scrape::{BrokerRun, QueueRead};
pub use survey::Survey;
pub use tls::TlsMaterial;
pub use transport::Transport;
