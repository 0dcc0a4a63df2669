//! Who may do what, on every edge.

mod maintenance;
mod roles;
mod sessions;
mod walk;
