//! A client for Artemis management over Jolokia.
//!
//! Every call goes through [`BrokerClient`], which holds it to the broker's call ceiling, bounds the
//! reply in bytes and time, and stops calling at the first refused password.

mod acceptor;
mod browse;
mod client;
mod client_rows;
mod clients;
mod dead_letters;
mod dns;
mod evidence;
mod faults;
mod fuzzing;
mod ha;
mod held;
mod holdings;
mod java_date;
mod lifecycle;
mod limiter;
mod listing;
mod message_row;
mod object_name;
mod queue;
mod reply;
mod request;
mod reserved;
mod routing;
mod sampling;
mod scrape;
mod survey;
mod taps;
mod telemetry;
mod tls;
mod transfer;
mod transport;
mod trash;

pub use acceptor::CoreAcceptor;
pub use browse::{Matches, Scan};
pub use client::BrokerClient;
pub use dns::Dns;
pub use fuzzing::read_every_way;
pub use limiter::Limiters;
pub use message_row::ListedMessage;
pub use sampling::{Gaps, Sampled};
pub use scrape::{BrokerRun, QueueRead};
pub use survey::Survey;
pub use tls::TlsMaterial;
pub use transport::Transport;
