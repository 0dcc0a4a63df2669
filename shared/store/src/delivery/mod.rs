//! The outbox: a notification is stored with the change that caused it, and sent afterwards by any worker.

mod enqueue;
mod log;
mod take;

pub use self::log::Backlog;
pub use self::take::Attempt;

/// Of a row `delivery`: nothing earlier for its channel and group is still to be sent.
const IS_NEXT: &str = "NOT EXISTS (
    SELECT FROM delivery earlier
    WHERE earlier.state = 'pending' AND earlier.channel_id = delivery.channel_id
      AND earlier.group_key = delivery.group_key AND earlier.id < delivery.id)";
