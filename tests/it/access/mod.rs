//! Who may do what, on every edge.

pub mod maintenance;
mod roles;
mod sessions;
mod walk;
