//! Metrics on a real Prometheus, the shipped rules and dashboard, OTLP, and JSON logs.

mod figures;
mod otlp;
mod shipped;
mod takeover;
