//! Who may do what. Only hashes of secrets are stored.

mod credentials;
mod roles;
mod throttle;
mod users;

pub use self::throttle::LoginAttempts;
pub use self::users::Account;
