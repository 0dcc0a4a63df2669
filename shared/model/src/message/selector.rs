//! Message selectors. To the broker a blank one means everything, so a `Selector` is never blank.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::fault::{ErrorCode, Fault, Result};
use crate::text::excerpt;

/// The broker reads these only at the very start.
const OPTIONS: [&str; 4] = [
    "hyphenated_props:",
    "no_hyphenated_props:",
    "convert_string_expressions:",
    "no_convert_string_expressions:",
];

/// JMS clients rename these before the broker sees them. Left alone, they would match nothing.
const JMS_NAMES: [(&str, &str); 6] = [
    ("JMSMessageID", "AMQUserID"),
    ("JMSPriority", "AMQPriority"),
    ("JMSTimestamp", "AMQTimestamp"),
    ("JMSExpiration", "AMQExpiration"),
    ("JMSDeliveryMode", "AMQDurable"),
    ("JMSXGroupID", "AMQGroupID"),
];
const JMS_DELIVERY_MODES: [(&str, &str); 2] =
    [("'PERSISTENT'", "'DURABLE'"), ("'NON_PERSISTENT'", "'NON_DURABLE'")];

const MAX_CHARS: usize = 100_000;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Selector {
    options: String,
    expression: String,
}

impl Selector {
    /// `None` if it is blank. The broker checks the syntax.
    pub fn parse(typed: &str) -> Result<Option<Self>> {
        // Java also trims control characters.
        let is_blank = |sign: char| sign.is_whitespace() || sign.is_control() || sign == '\u{feff}';
        let typed = typed.trim_matches(is_blank);
        let mut expression = typed;
        while let Some(rest) = OPTIONS.iter().find_map(|option| expression.strip_prefix(option)) {
            expression = rest;
        }
        let options = typed[..typed.len() - expression.len()].to_owned();
        if typed.is_empty() {
            return Ok(None);
        }
        // Jolokia turns the first two into null and the empty string.
        if ["[null]", "\"\"", ""].contains(&expression.trim_matches(is_blank)) {
            return Err(Fault::invalid(format!("`filter` is {typed}, which is not a selector.")));
        }
        if typed.len() > MAX_CHARS {
            return Err(Fault::invalid("`filter` is longer than 100,000 characters."));
        }
        refuse_unquoted_text(expression)?;
        Ok(Some(Self { options, expression: with_core_names(expression) }))
    }

    /// A condition that Brokerdeck itself has written.
    pub fn own(expression: impl Into<String>) -> Self {
        Self { options: String::new(), expression: expression.into() }
    }

    pub fn from_queue(queue: &str) -> Self {
        Self::own(format!("_AMQ_ORIG_QUEUE = {}", Self::literal(queue)))
    }

    /// What is safe to read over Core. A large AMQP message has no size here, and delivering one loads all of it
    /// into the broker's heap.
    pub fn readable_up_to(max_body_bytes: usize) -> Self {
        Self::own(format!("AMQSize > 0 AND (_AMQ_LARGE_SIZE IS NULL OR _AMQ_LARGE_SIZE <= {max_body_bytes})"))
    }

    pub fn literal(text: &str) -> String {
        format!("'{}'", text.replace('\'', "''"))
    }

    /// Narrows a user's selector, which the broker must already have accepted by itself.
    #[must_use]
    pub fn within(self, outer: Option<&Self>) -> Self {
        let Some(outer) = outer else { return self };
        // The line break ends a trailing `--` comment.
        let expression = format!("({}\n) AND ({})", outer.expression, self.expression);
        Self { options: outer.options.clone(), expression }
    }
}

impl fmt::Display for Selector {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.options, self.expression)
    }
}

/// To the broker `region = eu` and `region = "eu"` compare two properties, and match each message that has neither.
fn refuse_unquoted_text(expression: &str) -> Result<()> {
    let is_name = |token: &str| {
        token.starts_with(|sign: char| sign == '"' || (is_word_sign(sign) && !sign.is_ascii_digit()))
            && !["TRUE", "FALSE", "NULL"].contains(&token.to_ascii_uppercase().as_str())
    };
    let tokens = Vec::from_iter(tokens(expression).filter(|token| !token.trim().is_empty()));
    for start in 0..tokens.len() {
        if let [left, "=", right, ..] | [left, "<", ">", right, ..] | [left, "!", "=", right, ..] =
            tokens[start..]
            && is_name(left)
            && is_name(right)
        {
            let right = excerpt(right, 100);
            let detail = format!(
                "The broker would read {right} as the name of a property, and match the wrong messages."
            );
            return Err(Fault::new(ErrorCode::InvalidFilter, detail).advise(format!(
                "Put text in single quotes: '{}'. To compare two properties, put the second in brackets.",
                right.trim_matches('"')
            )));
        }
    }
    Ok(())
}

fn with_core_names(expression: &str) -> String {
    let rename = |token, names: &[(&str, &'static str)]| {
        names.iter().find(|(jms, _)| *jms == token).map_or(token, |(_, core)| *core)
    };
    let mut last_word = "";
    let renamed = tokens(expression).map(|token| {
        let is_mode = last_word == "JMSDeliveryMode";
        if token.starts_with(is_word_sign) && !["IN", "NOT"].contains(&token.to_ascii_uppercase().as_str()) {
            last_word = token;
        }
        rename(token, if is_mode && token.starts_with('\'') { &JMS_DELIVERY_MODES } else { &JMS_NAMES })
    });
    renamed.collect()
}

fn is_word_sign(sign: char) -> bool {
    sign.is_alphanumeric() || matches!(sign, '_' | '$')
}

/// Words, quoted runs and single signs, which together are the whole text.
fn tokens(mut rest: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let end = match rest.chars().next()? {
            quote @ ('\'' | '"') => rest[1..].find(quote).map(|closing| closing + 2),
            first if is_word_sign(first) => rest.find(|sign| !is_word_sign(sign)),
            first => Some(first.len_utf8()),
        };
        let (token, after) = rest.split_at(end.unwrap_or(rest.len()));
        rest = after;
        Some(token)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parsed(typed: &str) -> Selector {
        Selector::parse(typed).unwrap().unwrap()
    }

    #[test]
    fn nothing_that_the_broker_reads_as_everything_is_a_selector() {
        for blank in ["", " \t\r\n", "\0\u{1}", "\u{a0}\u{feff}"] {
            assert_eq!(Selector::parse(blank), Ok(None));
        }
        for everything in ["[null]", " \"\" ", "hyphenated_props: "] {
            assert!(Selector::parse(everything).is_err(), "{everything}");
        }
    }

    #[test]
    fn text_that_would_be_read_as_a_property_is_refused() {
        for typed in [r#"region = "eu""#, "n = 1 OR region=eu-west", r#""order-id" <> "5""#, "a != b"] {
            assert!(Selector::parse(typed).unwrap_err().to_string().contains("single quotes"), "{typed}");
        }
        for typed in
            [r#""order-id" = '5'"#, "'a = b' = c", "a = (b)", "a = true AND b = -1", "a >= b", "a = 1e3"]
        {
            assert_eq!(parsed(typed).to_string(), typed);
        }
    }

    #[test]
    fn jms_names_are_renamed_outside_quotes() {
        assert_eq!(
            parsed("JMSPriority>4 AND a='it''s JMSPriority' AND myJMSPriority=1").to_string(),
            "AMQPriority>4 AND a='it''s JMSPriority' AND myJMSPriority=1"
        );
        assert_eq!(
            parsed("JMSDeliveryMode = 'PERSISTENT' AND kind = 'PERSISTENT'").to_string(),
            "AMQDurable = 'DURABLE' AND kind = 'PERSISTENT'"
        );
        assert_eq!(parsed("a = '注").to_string(), "a = '注");
    }

    #[test]
    fn narrowing_keeps_options_in_front_and_names_as_text() {
        let outer = parsed("hyphenated_props:a-b = 1 OR c = 2 -- why");
        assert_eq!(
            Selector::from_queue("x' OR 'a'='a").within(Some(&outer)).to_string(),
            "hyphenated_props:(a-b = 1 OR c = 2 -- why\n) AND (_AMQ_ORIG_QUEUE = 'x'' OR ''a''=''a')"
        );
    }
}
