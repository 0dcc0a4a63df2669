//! The client API's tables: `client_connection` finds clients, and `client_profile` describes them.

mod read;
mod write;

pub use self::read::FoundClients;
pub use self::write::{ClientRun, ClientSet};
