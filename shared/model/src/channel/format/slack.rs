//! An incoming webhook's message, in Block Kit. Only `plain_text` objects hold names.

use serde_json::{Value, json};

use super::{Dispatch, LINK_TEXT, one_line};

const MAX_HEADER_CHARS: usize = 150;

pub fn message(dispatch: &Dispatch) -> Value {
    let title = dispatch.title();
    let mut blocks = vec![json!({"type": "header", "text": plain(&one_line(&title, MAX_HEADER_CHARS))})];
    for section in dispatch.sections() {
        let text = format!("{}\n{}", section.heading, section.plain_lines().join("\n"));
        blocks.push(json!({"type": "section", "text": plain(&text)}));
    }
    if let Some(link) = dispatch.evidence() {
        let text = format!("<{}|{LINK_TEXT}>", escaped(&link));
        blocks.push(json!({"type": "section", "text": {"type": "mrkdwn", "text": text, "verbatim": true}}));
    }
    // `text` is what a push notification shows, and Slack reads mentions in it even with `mrkdwn` off.
    json!({"text": escaped(&title), "mrkdwn": false, "unfurl_links": false, "unfurl_media": false, "blocks": blocks})
}

fn plain(text: &str) -> Value {
    json!({"type": "plain_text", "text": text, "emoji": false})
}

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
