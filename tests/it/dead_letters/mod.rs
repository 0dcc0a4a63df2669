//! Finding dead letters, and sending them back.

mod discovery;
mod retry;
