//! The real binary, and the Core client, against real brokers and a real PostgreSQL.

mod deck;
mod scene;
mod shared_brokers;

mod access;
mod audit;
mod broker_faults;
mod broker_load;
mod capabilities;
mod changes;
mod client_api;
mod client_lists;
mod command_line;
mod compatibility;
mod connecting;
mod core_client;
mod credentials;
mod dead_letters;
mod declared;
mod editing;
mod events;
mod failover;
mod flow;
mod grid;
mod lifecycle;
mod mcp;
mod messages;
mod monitoring;
mod operations;
mod ownership;
mod private_database;
mod scraping;
mod startup;
mod status;
mod stream;
mod worker_link;
