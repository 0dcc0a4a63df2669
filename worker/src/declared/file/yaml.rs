//! The clusters file as it is written. Values are read as text, so `007` and `1e5` stay what they are.

use std::fmt;

use serde::de::{SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_saphyr::{Error, Location, Options, Spanned};

use super::Mistake;

pub(super) type Text = Spanned<String>;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub(super) struct File {
    pub clusters: Option<Vec<Spanned<Cluster>>>,
    pub watch: Option<Vec<Watch>>,
    pub client_namespaces: Option<Spanned<Texts>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub(super) struct Cluster {
    pub name: Text,
    pub environment: Option<Text>,
    pub urls: Option<Spanned<Texts>>,
    pub services: Option<Spanned<Texts>>,
    pub resources: Option<Spanned<Texts>>,
    pub username: Option<Text>,
    pub username_file: Option<Text>,
    pub username_env: Option<Text>,
    pub password: Option<Text>,
    pub password_file: Option<Text>,
    pub password_env: Option<Text>,
    pub origin: Option<Text>,
    pub tls: Option<Spanned<Tls>>,
    pub core: Option<Spanned<Core>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub(super) struct Core {
    pub address: Option<String>,
    pub transport: Option<Text>,
    pub username: Option<Text>,
    pub username_file: Option<Text>,
    pub username_env: Option<Text>,
    pub password: Option<Text>,
    pub password_file: Option<Text>,
    pub password_env: Option<Text>,
    pub tls: Option<Spanned<Tls>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub(super) struct Tls {
    pub ca_certificate: Option<Text>,
    pub ca_certificate_file: Option<Text>,
    pub ca_certificate_env: Option<Text>,
    pub client_certificate: Option<Text>,
    pub client_certificate_file: Option<Text>,
    pub client_certificate_env: Option<Text>,
    pub client_key: Option<Text>,
    pub client_key_file: Option<Text>,
    pub client_key_env: Option<Text>,
    pub server_name: Option<String>,
}

/// It has no place for a credential: anyone who can create a resource there would be sent it.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub(super) struct Watch {
    pub namespace: Text,
    pub selector: Option<String>,
    pub environment: Option<Text>,
    pub ca_certificate: Option<Text>,
    pub ca_certificate_file: Option<Text>,
    pub ca_certificate_env: Option<Text>,
}

/// One value, or a list.
pub(super) enum Texts {
    One(String),
    Many(Vec<Text>),
}

pub(super) fn each(texts: Option<Spanned<Texts>>) -> Vec<Text> {
    match texts {
        None => Vec::new(),
        Some(Spanned { value: Texts::One(text), referenced, defined }) => {
            vec![Text::new(text, referenced, defined)]
        }
        Some(Spanned { value: Texts::Many(texts), .. }) => texts,
    }
}

pub(super) fn parse(text: &str) -> Result<File, Mistake> {
    let mut options = Options::default();
    // A snippet would quote passwords, and a password that starts with `!` would be dropped as a tag.
    (options.with_snippet, options.reject_unsupported_tags) = (false, true);
    serde_saphyr::from_str_with_options::<Option<File>>(text, options)
        .map_err(|error| locate(&error, text))?
        .ok_or_else(|| Mistake::at(None, "It is empty. To declare no cluster, write `clusters: []`."))
}

fn locate(error: &Error, text: &str) -> Mistake {
    let (line, cause) = (error.location().as_ref().map(Location::line), describe(error));
    // The parser blames a neighbour of the line that is indented with something other than spaces.
    let indent = |text: &str| text.trim_start_matches(' ').chars().next();
    let mut lines = (1..).zip(text.lines());
    let tabbed = lines.clone().find(|(number, text)| Some(*number) >= line && indent(text) == Some('\t'));
    match (tabbed, lines.find(|(_, text)| indent(text) == Some('\u{a0}'))) {
        (Some((number, _)), _) if cause.contains("tab") => {
            Mistake::at(Some(number), "It is indented with a tab. Use spaces.")
        }
        (_, Some((number, _))) => Mistake::at(
            Some(number),
            "It is indented with a no-break space, as pasted text often is. Use spaces.",
        ),
        _ => Mistake::at(line, cause),
    }
}

fn describe(error: &Error) -> String {
    let text = error.to_string();
    let text = text.rsplit_once(" at line ").map_or(&*text, |(cause, _)| cause);
    match error.original_error() {
        Error::UnknownAnchor { .. } | Error::UnsupportedTag { .. } => {
            "A value starts with `*` or `!`, which YAML reads as syntax. Put it in quotes.".into()
        }
        Error::DuplicateMappingKey { .. } => "This key is given twice. Keep one.".into(),
        Error::MultipleDocuments { .. } => {
            "It holds a second YAML document. Put every cluster in one list.".into()
        }
        Error::Unexpected { expected, .. } => {
            let kind = [("sequence", "A list"), ("mapping", "A set of keys"), ("scalar", "One value")];
            let kind = kind.iter().find(|(word, _)| expected.contains(word));
            kind.map_or_else(|| format!("{text}."), |(_, kind)| format!("{kind} belongs here."))
        }
        _ => format!("{}.", brokerdeck_model::text::capitalised(text)),
    }
}

impl<'de> Deserialize<'de> for Texts {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(TextsVisitor)
    }
}

struct TextsVisitor;

impl<'de> Visitor<'de> for TextsVisitor {
    type Value = Texts;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a name or a list of them")
    }

    fn visit_str<E>(self, text: &str) -> Result<Texts, E> {
        Ok(Texts::One(text.to_owned()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Texts, A::Error> {
        std::iter::from_fn(|| items.next_element().transpose()).collect::<Result<_, _>>().map(Texts::Many)
    }
}
