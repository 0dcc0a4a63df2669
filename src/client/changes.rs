//! Changes: a preview, a confirmation, the change, and what it really did.

use std::io::{self, Read};
use std::path::Path;

use anyhow::Context;
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use reqwest::{Method, RequestBuilder};
use serde_json::{Map, Value, json};

use super::failure::{Exit, Failure, Outcome};
use super::flags::{ChangeFlags, Consent, Picking, Selection, SendFlags};
use super::output::{Progress, cell, printable, rows, say, text};
use super::server::{Cluster, Query, Server};

pub struct Change<'a> {
    pub method: Method,
    /// Under the cluster.
    pub route: String,
    pub query: Query<'a>,
    pub body: Vec<u8>,
    pub consent: &'a Consent,
    pub lifts_cap: bool,
    /// What must be typed to confirm it, if it is final or over the cap.
    pub name: &'a str,
    pub is_final: bool,
}

impl Picking {
    /// With `takes_all`, no selection means every message.
    pub fn fields(&self, takes_all: bool) -> Outcome<Value> {
        let Self { all, filter, ids, .. } = self;
        if filter.as_ref().is_some_and(|filter| filter.trim().is_empty()) {
            return Err(Failure::new(Exit::Invalid, "--filter is empty. For every message, give --all."));
        }
        if !takes_all && !all && filter.is_none() && ids.is_none() {
            return Err(Failure::new(Exit::Invalid, "Say which messages, with --all, --filter or --ids."));
        }
        Ok(json!({"all": all.then_some(true), "filter": filter, "ids": ids}))
    }
}

pub async fn messages(server: &Server, route: &str, selection: Selection, target: Option<String>) -> Outcome {
    let (Selection { picking, change: flags }, is_final) = (&selection, route == "purge");
    let mut body = picking.fields(is_final)?;
    (body["queue"], body["node"], body["target"]) = (json!(flags.queue), json!(flags.node), json!(target));
    Change {
        lifts_cap: picking.lifts_cap,
        is_final,
        ..Change::of_messages(route, flags, body.to_string().into())
    }
    .run(server)
    .await
}

pub async fn send(
    server: &Server,
    SendFlags { properties, file, change: flags, body }: SendFlags,
) -> Outcome {
    let bytes = file.map_or(Ok(body.unwrap_or_default().into_bytes()), |path| read(&path))?;
    let mut message = match String::from_utf8(bytes) {
        Ok(text) => json!({"body": text}),
        Err(binary) => json!({"body": STANDARD.encode(binary.as_bytes()), "bodyEncoding": "base64"}),
    };
    message["properties"] =
        properties.iter().map(|typed| property(typed)).collect::<Outcome<Map<_, _>>>()?.into();
    let body = json!({"queue": flags.queue, "node": flags.node, "message": message}).to_string().into();
    Change::of_messages("send", &flags, body).run(server).await
}

pub async fn import(server: &Server, file: &Path, flags: ChangeFlags) -> Outcome {
    let query = [("queue", Some(&*flags.queue)), ("node", flags.node.as_deref())];
    Change { query: &query, ..Change::of_messages("import", &flags, read(file)?) }.run(server).await
}

impl<'a> Change<'a> {
    pub fn new(route: String, name: &'a str, consent: &'a Consent, lifts_cap: bool) -> Self {
        Self {
            method: Method::POST,
            route,
            query: &[],
            body: Vec::new(),
            consent,
            lifts_cap,
            name,
            is_final: false,
        }
    }

    fn of_messages(route: &str, flags: &'a ChangeFlags, body: Vec<u8>) -> Self {
        Self { body, ..Self::new(format!("messages/{route}"), &flags.queue, &flags.consent, false) }
    }

    async fn run(self, server: &Server) -> Outcome {
        let Some((_, report)) = self.submit(server).await? else { return Ok(()) };
        // A reader that has left must not hide the outcome from the exit code.
        say(if server.wants_json { report.to_string() } else { describe(&report) }).ok();
        match report["outcome"].as_str() {
            Some("succeeded") => Ok(()),
            Some("partial") => Err(Failure::new(Exit::Partial, "Some nodes or messages were left out.")),
            _ => Err(Failure::new(Exit::Unknown, "A broker did not answer.").after_sending()),
        }
    }

    /// Gives the server's answer, or `None` after a dry run.
    pub async fn submit(self, server: &Server) -> Outcome<Option<(Cluster, Value)>> {
        let cluster = server.cluster(&self.consent.target).await?;
        let request = |more: Query| -> RequestBuilder {
            let path = format!("/clusters/{}/{}", cluster.id, self.route);
            server.request(self.method.clone(), &path, &[self.query, more].concat()).body(self.body.clone())
        };
        let progress = Progress::start("Checking what this would do");
        let preview = server.call(request(&[("dryRun", Some("true"))])).await?;
        drop(progress);
        let mut shown = format!("On {}: {}", printable(&cluster.title), describe(&preview));
        if self.is_final && self.route == "messages/purge" {
            shown += "\nThis cannot be undone. `brokerdeck park` can.";
        }
        let is_over_cap = preview["capExceeded"] == true;
        let over_cap = format!("That is over the cap of {} messages.", cell(preview.get("cap")));
        if is_over_cap && self.consent.dry_run {
            shown += &format!("\n{over_cap} It needs --override.");
        }
        if self.consent.dry_run {
            return say(if server.wants_json { preview.to_string() } else { shown }).map(|()| None);
        }
        if !(server.wants_json && self.consent.yes) {
            eprintln!("{shown}");
        }

        if is_over_cap && !self.lifts_cap {
            return Err(Failure::of_problem(json!({
                "code": "bulk-cap-exceeded", "detail": over_cap, "advice": "Select fewer, or add --override.",
                "affectedCount": preview["affectedCount"], "cap": preview["cap"],
            })));
        }
        if !self.consent.yes {
            confirm((self.is_final || is_over_cap).then_some(self.name))?;
        }
        // An override is for the count that was shown, with room for a busy queue to grow meanwhile.
        let most = preview["affectedCount"]
            .as_u64()
            .filter(|_| preview["precision"] != "moreThan")
            .map(|count| (count + count / 4).to_string());
        let lifted = [("override", Some("true")), ("upTo", most.as_deref())];
        let progress = Progress::start("Working, which cannot be stopped");
        let report = server
            .call(request(if self.lifts_cap { &lifted } else { &[] }))
            .await
            .map_err(Failure::after_sending)?;
        drop(progress);
        Ok(Some((cluster, report)))
    }
}

/// A preview or a report, with each node's part and all that was left out.
fn describe(answer: &Value) -> String {
    let nodes = rows(&answer["nodes"]).iter().map(|node| {
        let cause = text(node["fault"].get("detail").unwrap_or(&node["note"]));
        format!(
            "  {}: {}, {}. {cause}",
            text(&node["nodeName"]),
            text(&node["status"]),
            cell(node.get("affectedCount"))
        )
    });
    let warnings = rows(&answer["warnings"]).iter().map(|warning| format!("warning: {}", text(warning)));
    let lines = [text(&answer["summary"])].into_iter().chain(nodes).chain(left_out(answer)).chain(warnings);
    Vec::from_iter(lines.map(|line| line.trim_end().to_owned())).join("\n")
}

pub fn left_out(answer: &Value) -> impl Iterator<Item = String> {
    rows(&answer["left"])
        .iter()
        .map(|left| format!("  {} left out: {}", cell(left.get("count")), text(&left["detail"])))
}

fn confirm(name: Option<&str>) -> Outcome {
    eprint!(
        "{}",
        name.map_or("Go ahead? [y/N] ".into(), |name| format!("Type {} to confirm: ", printable(name)))
    );
    let mut answer = String::new();
    if io::stdin().read_line(&mut answer)? == 0 {
        eprintln!();
        return Err(Failure::new(
            Exit::Refused,
            "Nothing was changed, since there is nobody to ask. Add --yes.",
        ));
    }
    let is_agreed = name
        .map_or(["y", "yes"].contains(&&*answer.trim().to_lowercase()), |name| answer.trim() == name.trim());
    is_agreed.then_some(()).ok_or_else(|| Failure::new(Exit::Refused, "Nothing was changed."))
}

fn property(typed: &str) -> Outcome<(String, Value)> {
    let unusable = || {
        Failure::new(
            Exit::Invalid,
            format!("--property {typed} is not NAME=TEXT, or NAME:= and a number or boolean."),
        )
    };
    let (name, value) = typed.split_once('=').ok_or_else(unusable)?;
    Ok(match name.strip_suffix(':') {
        Some(name) => (name.into(), serde_json::from_str(value).map_err(|_| unusable())?),
        None => (name.into(), value.into()),
    })
}

fn read(path: &Path) -> Outcome<Vec<u8>> {
    if path != Path::new("-") {
        return Ok(std::fs::read(path).with_context(|| format!("cannot read {}", path.display()))?);
    }
    let mut bytes = Vec::new();
    io::stdin().read_to_end(&mut bytes)?;
    Ok(bytes)
}
