//! One broker process: where it is, and what it last said about itself.

pub mod address_policy;
pub mod fixes;
mod state;
mod url;

pub use self::state::{
    ActiveSpell, BrokerRecord, BrokerReport, BrokerState, CallUse, Gauges, Member, Phase, Role, WriteAccess,
    is_same_start,
};
pub use self::url::{BrokerUrl, parse_origin};
