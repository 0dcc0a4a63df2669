//! What both roles need in order to run.

pub mod backoff;
pub mod keys;
pub mod probes;
pub mod shutdown;
pub mod signing;
pub mod telemetry;
