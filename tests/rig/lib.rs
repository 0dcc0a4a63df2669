//! Real parts for the tests, the demo and the benchmarks: Artemis brokers, PostgreSQL and the
//! `brokerdeck` binary, each a separate process on loopback.
//!
//! The rig knows the product only from outside, through its flags, HTTP and SQL. Whatever it
//! starts is gone when its own process ends, however that happens (see [`guardian`]).

pub mod alertmanager;
pub mod api;
pub mod broker;
pub mod certificates;
pub mod clients;
pub mod cluster;
pub mod dns;
pub mod grpcurl;
pub mod guardian;
pub mod http;
pub mod inbox;
pub mod java;
pub mod jolokia;
pub mod json;
pub mod kubernetes;
pub mod mcp;
pub mod messages;
pub mod otlp;
pub mod pgbouncer;
pub mod ports;
pub mod postgres;
pub mod process;
pub mod prometheus;
pub mod proxy;
pub mod relay;
pub mod server;
pub mod simulator;
pub mod smtp;
pub mod stream;
pub mod wait;
