//! Reads a file of messages in JSON Lines, as editors, shells and `jq` save it.

use serde_json::{Map, Value};

use super::NewMessage;
use crate::fault::{Fault, Result};
use crate::text::{excerpt, utf16};

const MAX_MESSAGES: usize = 100_000;

/// What an export says about the stored message. A copy gets its own.
const LISTED_ONLY: [&str; 14] = [
    "id",
    "node",
    "nodeName",
    "state",
    "protocol",
    "address",
    "userId",
    "sentAt",
    "expiresAt",
    "redelivered",
    "sizeBytes",
    "origin",
    "recordedOrigin",
    "heldBy",
];

/// Every message, checked, or the first fault with its line.
pub fn parse_lines(file: &[u8]) -> Result<Vec<NewMessage>> {
    let text = decode(file)?;
    let mut documents = serde_json::Deserializer::from_str(&text).into_iter::<Value>();
    let mut messages = Vec::new();
    loop {
        let start = text.len() - text[documents.byte_offset()..].trim_start().len();
        let line = || format!("Line {}", text[..start].matches('\n').count() + 1);
        let Some(document) = documents.next() else { break };
        let document = document.map_err(|error| Fault::invalid(format!("It is not JSON: {error}.")));
        let message = document.and_then(message).map_err(|fault| fault.about(line()))?;
        if messages.len() == MAX_MESSAGES {
            return Err(Fault::invalid("The file holds more than 100,000 messages.").advise("Split it."));
        }
        messages.push(message);
    }
    if messages.is_empty() { Err(Fault::invalid("The file holds no messages.")) } else { Ok(messages) }
}

fn message(document: Value) -> Result<NewMessage> {
    let Value::Object(mut fields) = document else {
        return Err(Fault::invalid("It is not a JSON object.")
            .advise("Write one object for each message. `jq -c '.[]'` turns an array into that."));
    };
    refuse_previews(&mut fields)?;
    if let Some(due) = fields.remove("scheduledAt") {
        fields.entry("deliverAt").or_insert(due);
    }
    fields.retain(|name, _| !LISTED_ONLY.contains(&name.as_str()));
    let message: NewMessage = serde_path_to_error::deserialize(Value::Object(fields)).map_err(|error| {
        let (path, cause) =
            (excerpt(&error.path().to_string(), 100), excerpt(&error.inner().to_string(), 300));
        Fault::invalid(if path == "." {
            format!("It has a {cause}.")
        } else {
            format!("At `{path}`: {cause}.")
        })
    })?;
    message.check().map(|_| message)
}

fn refuse_previews(fields: &mut Map<String, Value>) -> Result<()> {
    fields.remove("bodyNote");
    let is_cut = fields.remove("bodyTruncated").is_some_and(|flag| flag != false);
    let is_preview = fields.remove("channel").is_some_and(|channel| channel != "core");
    if is_cut || is_preview {
        let what = if is_cut { "Its body was cut" } else { "It is the broker's preview of a message" };
        return Err(Fault::invalid(format!("{what}, so it cannot be sent as if it were whole."))
            .advise("Export it again over Core, or remove the line."));
    }
    Ok(())
}

/// UTF-8, or the UTF-16 that Windows tools write, with every line ending in a line feed.
fn decode(file: &[u8]) -> Result<String> {
    let broken = || Fault::invalid("The file starts as UTF-16, but is not valid in it.");
    let text = match file {
        [0xff, 0xfe, rest @ ..] => utf16(rest, u16::from_le_bytes).ok_or_else(broken)?,
        [0xfe, 0xff, rest @ ..] => utf16(rest, u16::from_be_bytes).ok_or_else(broken)?,
        _ => String::from_utf8(file.to_vec()).map_err(|error| {
            let good = &file[..error.utf8_error().valid_up_to()];
            let line = good.iter().filter(|byte| **byte == b'\n').count() + 1;
            Fault::invalid(format!("Line {line}: It is not UTF-8.")).advise("Save the file as UTF-8.")
        })?,
    };
    // A JSON string cannot hold a raw line break, so none of this touches a message.
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    // Files that were joined have a byte order mark at the start of each.
    Ok(text.split_inclusive('\n').map(|line| line.trim_start_matches('\u{feff}')).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    const FILE: &str = "{\"body\":\"注\u{feff}\",\"id\":\"7\",\"channel\":\"core\",\"bodyTruncated\":false}\n{\"body\":null}\n";

    #[test]
    fn a_file_is_read_however_it_was_saved() {
        let utf16 =
            |unit: fn(u16) -> [u8; 2]| format!("\u{feff}{FILE}").encode_utf16().flat_map(unit).collect();
        for saved in [
            FILE.trim_end().into(),
            format!("\u{feff}{}", FILE.replace('\n', "\r\n")).into_bytes(),
            FILE.replace('\n', "\r").into_bytes(),
            FILE.replace('\n', " \n\n\t\n\u{feff}").into_bytes(),
            FILE.replace(',', ",\n  ").into_bytes(),
            utf16(u16::to_le_bytes),
            utf16(u16::to_be_bytes),
        ] {
            let bodies = Vec::from_iter(parse_lines(&saved).unwrap().into_iter().map(|message| message.body));
            assert_eq!(bodies, [Some("注\u{feff}".into()), None]);
        }
    }

    #[test]
    fn a_fault_anywhere_names_its_line() {
        for (last, cause) in [
            (&br#"{"body":"x""#[..], "not JSON"),
            (br#"[{"body":"x"}]"#, "not a JSON object"),
            (br#"{"bdy":"x"}"#, "unknown field `bdy`"),
            (br#"{}"#, "missing field `body`"),
            (br#"{"body":{"a":1}}"#, "expected a string"),
            (br#"{"body":"x","bodyTruncated":true}"#, "cut"),
            (br#"{"body":"x","channel":"jolokia"}"#, "preview"),
            (br#"{"body":"x","priority":11}"#, "`priority`"),
            (b"{\"body\":\"caf\xe9\"}", "not UTF-8"),
        ] {
            let detail = parse_lines(&[FILE.as_bytes(), b"\r\n", last].concat()).unwrap_err().detail;
            assert!(detail.starts_with("Line 4: ") && detail.contains(cause), "{detail}");
        }
        assert!(parse_lines(b" \n").unwrap_err().detail.contains("no messages"));
    }

    #[test]
    fn every_field_of_an_exported_message_is_taken_or_left_out() {
        use crate::message::{Channel, Message, MessageState, Properties};

        let message =
            Message { channel: Channel::Core, ..Message::bare(1, MessageState::Ready, &Properties::new()) };
        assert_eq!(parse_lines(&serde_json::to_vec(&message).unwrap()).map(|messages| messages.len()), Ok(1));
    }
}
