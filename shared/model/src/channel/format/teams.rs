//! An Adaptive Card for a Workflows webhook. Names go in `TextRun`s, which unlike `TextBlock`s take no Markdown.

use serde_json::{Value, json};

use super::{Dispatch, LINK_TEXT};
use crate::diagnosis::Severity;

pub fn message(dispatch: &Dispatch) -> Value {
    let color = match dispatch.notification.severity {
        _ if dispatch.firing_count == 0 => "Good",
        Severity::Critical => "Attention",
        Severity::Warning => "Warning",
        Severity::Info => "Default",
    };
    let mut title = run(&dispatch.title(), "Bolder");
    (title["size"], title["color"]) = (json!("Medium"), json!(color));
    let mut body = vec![paragraph("Default", &[title])];
    for section in dispatch.sections() {
        body.push(paragraph("Medium", &[run(&section.heading, "Bolder")]));
        body.extend(
            section
                .lines
                .iter()
                .map(|line| paragraph("Small", &[run(&line.subject, "Bolder"), run(&line.rest, "Default")])),
        );
        body.extend(section.rest.map(|rest| paragraph("Small", &[run(&rest, "Default")])));
    }
    let link =
        dispatch.evidence().map(|url| json!({"type": "Action.OpenUrl", "title": LINK_TEXT, "url": url}));
    json!({
        "type": "message",
        "attachments": [{
            "contentType": "application/vnd.microsoft.card.adaptive",
            "contentUrl": null,
            "content": {
                "$schema": "http://adaptivecards.io/schemas/adaptive-card.json",
                "type": "AdaptiveCard",
                "version": "1.2",
                "body": body,
                "actions": Vec::from_iter(link),
                "msteams": {"width": "full"},
            },
        }],
    })
}

fn paragraph(spacing: &str, runs: &[Value]) -> Value {
    json!({"type": "RichTextBlock", "spacing": spacing, "inlines": runs})
}

/// Even a run expands `{{DATE(…)}}`, unless a zero-width space parts the braces.
fn run(text: &str, weight: &str) -> Value {
    json!({"type": "TextRun", "text": text.replace('{', "{\u{200b}"), "weight": weight})
}
