use std::time::{SystemTime, UNIX_EPOCH};

use brokerdeck_model::message::{Content, Properties};
use bytes::Bytes;
use uuid::Uuid;

use crate::content;

const NORMAL_PRIORITY: u8 = 4;

/// What the producer says that the body is. The broker does not check it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct MessageType(pub u8);

impl MessageType {
    pub const UNTYPED: Self = Self(0);
    pub const OBJECT: Self = Self(2);
    pub const TEXT: Self = Self(3);
    pub const BYTES: Self = Self(4);
    pub const MAP: Self = Self(5);
    pub const STREAM: Self = Self(6);
}

#[derive(Debug, Clone, PartialEq)]
pub struct Message {
    /// Assigned by the broker, and local to it.
    pub id: i64,
    /// `address::queue` sends to that queue alone.
    pub address: Option<String>,
    /// The JMS message id.
    pub user_id: Option<Uuid>,
    pub kind: MessageType,
    pub durable: bool,
    /// Milliseconds since 1970; 0 is never.
    pub expiration: i64,
    pub timestamp: i64,
    pub priority: u8,
    pub properties: Properties,
    /// As on the wire; `content` reads it.
    pub body: Bytes,
}

impl Message {
    /// A durable message with a fresh user id.
    pub fn new(address: &str, content: &Content) -> Self {
        let (kind, body) = content::encode(content);
        let now = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default();
        Self {
            id: 0,
            address: Some(address.to_owned()),
            user_id: Some(Uuid::new_v4()),
            kind,
            durable: true,
            expiration: 0,
            timestamp: now.as_millis() as i64,
            priority: NORMAL_PRIORITY,
            properties: Properties::new(),
            body,
        }
    }

    pub fn content(&self) -> Content {
        content::decode(self.kind, &self.body)
    }
}
