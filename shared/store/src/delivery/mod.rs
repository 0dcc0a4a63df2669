//! The outbox: a notification is stored with the change that caused it, and sent afterwards by any worker.

mod enqueue;
