//! Reading, sending, exporting and importing messages.

mod bodies;
mod core_settings;
mod fallback;
mod files;
mod listing;
mod protocols;
mod sending;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use brokerdeck_tests::clients::Message;

/// The first whole number that a double cannot hold.
const BIG: &str = "9007199254740993";

fn base64(bytes: impl AsRef<[u8]>) -> String {
    STANDARD.encode(bytes)
}

/// Text with a property of each type, then a message of each other type.
fn every_type() -> Vec<Message> {
    let text = Message::text(format!(r#"{{"id": {BIG}, "name": "注文 😀"}}"#))
        .with("flag", "boolean", true)
        .with("byte", "byte", -8)
        .with("short", "short", -16)
        .with("int", "int", -32)
        .with("long", "long", BIG)
        .with("float", "float", 1.5)
        .with("double", "double", -2.25)
        .with("string", "string", "é\"");
    vec![
        text,
        Message::bytes([0, 255, 128]),
        Message::map(&[("count", "long", BIG), ("name", "string", "é")]),
        Message::stream(&[("int", "7"), ("string", "seven")]),
        Message::object(Some("opaque")),
        Message::object(None),
        Message::bodiless(),
    ]
}
