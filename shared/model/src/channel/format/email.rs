//! A mail in plain text, so that there is no HTML for a name to be part of.

use super::{Dispatch, LINK_TEXT};

pub struct Mail {
    pub subject: String,
    pub text: String,
    pub message_id: String,
    /// The same for a rule and cluster, so that mail programs can thread them.
    pub references: String,
}

pub fn mail(dispatch: &Dispatch, from: &str) -> Mail {
    let (title, notification) = (dispatch.title(), &dispatch.notification);
    let sections = dispatch.sections().into_iter();
    let sections =
        sections.map(|section| format!("{}\n{}", section.heading, section.plain_lines().join("\n")));
    let link = dispatch.evidence().map(|link| format!("{LINK_TEXT}: {link}"));
    let domain = from.rsplit('@').next().filter(|domain| domain.is_ascii()).unwrap_or("brokerdeck.invalid");
    Mail {
        // A reader would decode `=?…?=` as an encoded word.
        subject: title.replace("=?", "= ?"),
        text: Vec::from_iter([title].into_iter().chain(sections).chain(link)).join("\n\n") + "\n",
        message_id: format!("<{}@{domain}>", dispatch.id),
        references: format!("<{}.{}@{domain}>", notification.rule_id, notification.cluster_id),
    }
}
