//! Creating, updating and deleting queues, addresses and diverts.

mod queues;
mod routing;
