//! What each kind of receiver is sent. Names come from brokers, so they only ever go where the receiver
//! takes them as text: never into markup, a header, a label's name or a link's text.

pub mod alertmanager;
pub mod email;
pub mod pagerduty;
pub mod slack;
pub mod teams;
#[cfg(test)]
mod tests;
pub mod webhook;

use chrono::{DateTime, SecondsFormat, Utc};
use url::Url;

use super::Dispatch;
use crate::diagnosis::Severity;
use crate::notification::NotifiedAlert;
use crate::text::{excerpt, grouped};

/// Of the firing alerts, and again of the resolved, a message for people lists this many.
const LISTED: usize = 5;
const MAX_NAME_CHARS: usize = 120;
const MAX_SUMMARY_CHARS: usize = 300;
const MAX_LINK_BYTES: usize = 2000;
const LINK_TEXT: &str = "Open in Brokerdeck";

/// The firing alerts or the resolved, for people.
struct Section {
    heading: String,
    lines: Vec<Line>,
    /// Such as "and 45 more".
    rest: Option<String>,
}

struct Line {
    subject: String,
    /// What follows it.
    rest: String,
}

impl Dispatch {
    /// Such as "[CRITICAL] No consumer on shop: 50 firing".
    fn title(&self) -> String {
        let notification = &self.notification;
        let (rule, cluster) = (&notification.rule_name, &notification.cluster_name);
        let about = format!("{} on {}", one_line(rule, MAX_NAME_CHARS), one_line(cluster, MAX_NAME_CHARS));
        match (self.firing_count, self.resolved_count) {
            _ if self.is_test => "[TEST] A notification from Brokerdeck".into(),
            (0, _) => format!("[RESOLVED] {about}"),
            (firing, _) => {
                let severity = severity_name(notification.severity).to_uppercase();
                format!("[{severity}] {about}: {} firing", grouped(firing.into()))
            }
        }
    }

    fn sections(&self) -> Vec<Section> {
        let lists = [
            ("Firing", &self.notification.firing, self.firing_count),
            ("Resolved", &self.notification.resolved, self.resolved_count),
        ];
        let sections = lists.into_iter().filter(|(.., count)| *count > 0).map(|(word, alerts, count)| {
            let lines = Vec::from_iter(alerts.iter().take(LISTED).map(Line::of));
            let rest = i64::from(count) - lines.len() as i64;
            Section {
                heading: format!("{word} ({})", grouped(count.into())),
                lines,
                rest: (rest > 0).then(|| format!("and {} more", grouped(rest))),
            }
        });
        sections.collect()
    }

    /// `None` without a public URL. It holds nothing that could end a link in any markup.
    fn link(&self, path: &str) -> Option<String> {
        let base = self.public_url.as_ref()?;
        let url = Url::parse(&format!("{base}/{}", path.trim_start_matches('/'))).ok()?;
        let escaped = ['|', '(', ')', '{', '}', '`', '\\']
            .iter()
            .fold(url.to_string(), |url, sign| url.replace(*sign, &format!("%{:02X}", *sign as u32)));
        // Markup writes each & as &amp;.
        let length = escaped.len() + 4 * escaped.matches('&').count();
        Some(if length > MAX_LINK_BYTES { format!("{base}/alerts") } else { escaped })
    }

    fn evidence(&self) -> Option<String> {
        self.link(&self.notification.path)
    }
}

impl Line {
    fn of(alert: &NotifiedAlert) -> Self {
        let subject = one_line(&alert.subject, MAX_NAME_CHARS);
        let summary = one_line(&alert.summary, MAX_SUMMARY_CHARS);
        let rest = summary.strip_prefix(&subject).filter(|rest| rest.starts_with(' '));
        Self { rest: rest.map_or_else(|| format!(": {summary}"), str::to_owned), subject }
    }
}

impl Section {
    fn plain_lines(&self) -> Vec<String> {
        let lines = self.lines.iter().map(|line| format!("• {}{}", line.subject, line.rest));
        lines.chain(self.rest.clone()).collect()
    }
}

/// At most `max_chars` long, with nothing that starts a new line or turns the text around.
pub fn one_line(text: &str, max_chars: usize) -> String {
    let is_layout =
        |sign: char| sign.is_control() || matches!(sign, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let text = text.replace(is_layout, " ");
    if text.chars().count() > max_chars { excerpt(&text, max_chars - 1) } else { text }
}

fn severity_name(severity: Severity) -> &'static str {
    match severity {
        Severity::Info => "info",
        Severity::Warning => "warning",
        Severity::Critical => "critical",
    }
}

fn timestamp(time: DateTime<Utc>) -> String {
    time.to_rfc3339_opts(SecondsFormat::Millis, true)
}
