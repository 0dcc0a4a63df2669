//! Changes: a preview, a confirmation, the change, and what it really did.

use std::io::{self, Read};
use std::path::Path;

use anyhow::Context;
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use reqwest::{Method, RequestBuilder};
use serde_json::{Map, Value, json};

use super::failure::{Exit, Failure, Outcome};
use super::flags::{ChangeFlags, Selection, SendFlags};
use super::output::{Progress, cell, printable, rows, say};
use super::server::{Query, Server};

struct Change<'a> {
    route: &'a str,
    flags: &'a ChangeFlags,
    lifts_cap: bool,
    query: Query<'a>,
    body: Vec<u8>,
}

pub async fn messages(server: &Server, route: &str, selection: Selection, target: Option<String>) -> Outcome {
    let Selection { all, filter, ids, lifts_cap, change: flags } = &selection;
    if filter.as_ref().is_some_and(|filter| filter.trim().is_empty()) {
        return Err(Failure::new(Exit::Invalid, "--filter is empty. For every message, give --all."));
    }
    if route != "purge" && !all && filter.is_none() && ids.is_none() {
        return Err(Failure::new(Exit::Invalid, "Say which messages, with --all, --filter or --ids."));
    }
    let body = json!({"queue": flags.queue, "node": flags.node, "all": all.then_some(true), "filter": filter, "ids": ids, "target": target});
    Change { route, flags, lifts_cap: *lifts_cap, query: &[], body: body.to_string().into() }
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
    Change { route: "send", flags: &flags, lifts_cap: false, query: &[], body }.run(server).await
}

pub async fn import(server: &Server, file: &Path, flags: ChangeFlags) -> Outcome {
    let query = [("queue", Some(&*flags.queue)), ("node", flags.node.as_deref())];
    Change { route: "import", flags: &flags, lifts_cap: false, query: &query, body: read(file)? }
        .run(server)
        .await
}

impl Change<'_> {
    async fn run(self, server: &Server) -> Outcome {
        let cluster = server.cluster(&self.flags.target).await?;
        let request = |more: Query| -> RequestBuilder {
            let path = format!("/clusters/{}/messages/{}", cluster.id, self.route);
            server.request(Method::POST, &path, &[self.query, more].concat()).body(self.body.clone())
        };
        let progress = Progress::start("Checking what this would do");
        let preview = server.call(request(&[("dryRun", Some("true"))])).await?;
        drop(progress);
        let mut shown = format!("On {}: {}", printable(&cluster.title), describe(&preview));
        let is_over_cap = preview["capExceeded"] == true;
        let over_cap = format!("That is over the cap of {} messages.", cell(preview.get("cap")));
        if is_over_cap && self.flags.dry_run {
            shown += &format!("\n{over_cap} It needs --override.");
        }
        if self.flags.dry_run {
            return say(if server.wants_json { preview.to_string() } else { shown });
        }
        if !(server.wants_json && self.flags.yes) {
            eprintln!("{shown}");
        }

        if is_over_cap && !self.lifts_cap {
            return Err(Failure::of_problem(json!({
                "code": "bulk-cap-exceeded", "detail": over_cap, "advice": "Select fewer, or add --override.",
                "affectedCount": preview["affectedCount"], "cap": preview["cap"],
            })));
        }
        if !self.flags.yes {
            confirm((self.route == "purge" || is_over_cap).then_some(&self.flags.queue))?;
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
        // A reader that has left must not hide the outcome from the exit code.
        say(if server.wants_json { report.to_string() } else { describe(&report) }).ok();
        match report["outcome"].as_str() {
            Some("succeeded") => Ok(()),
            Some("partial") => Err(Failure::new(Exit::Partial, "Some nodes or messages were left out.")),
            _ => Err(Failure::new(Exit::Unknown, "A broker did not answer.").after_sending()),
        }
    }
}

/// A preview or a report, with each node's part and all that was left out.
fn describe(answer: &Value) -> String {
    let text = |value: &Value| printable(value.as_str().unwrap_or_default());
    let nodes = rows(&answer["nodes"]).iter().map(|node| {
        let cause = text(node["fault"].get("detail").unwrap_or(&node["note"]));
        format!(
            "  {}: {}, {}. {cause}",
            text(&node["nodeName"]),
            text(&node["status"]),
            cell(node.get("affectedCount"))
        )
    });
    let left = rows(&answer["left"])
        .iter()
        .map(|left| format!("  {} left out: {}", cell(left.get("count")), text(&left["detail"])));
    let warnings = rows(&answer["warnings"]).iter().map(|warning| format!("warning: {}", text(warning)));
    let lines = [text(&answer["summary"])].into_iter().chain(nodes).chain(left).chain(warnings);
    Vec::from_iter(lines.map(|line| line.trim_end().to_owned())).join("\n")
}

fn confirm(name: Option<&String>) -> Outcome {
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
