//! Listing and exporting.

use std::io::{self, Write};
use std::path::Path;

use anyhow::Context;
use brokerdeck_model::text::{count, grouped, some_of};
use reqwest::Method;
use serde_json::Value;
use tempfile::NamedTempFile;

use super::failure::{Exit, Failure, Outcome};
use super::flags::{BrowseFlags, ClientFlags, ExportFlags, FindingFlags, QueueFlags, Source, Target};
use super::output::{Column, Progress, cell, print_table, rows, say};
use super::server::{Query, Server};

const TABLE_BODY_BYTES: &str = "80";

pub async fn clusters(server: &Server) -> Outcome {
    let columns = [
        ("CLUSTER", "/name"),
        ("ENVIRONMENT", "/environment"),
        ("NODE HEALTH", "/health"),
        ("LIVE", "/nodesLive"),
        ("NODES", "/nodesTotal"),
        ("QUEUES", "/queueCount"),
        ("MESSAGES", "/messageCount"),
        ("INCIDENTS", "/incidentCount"),
        ("WORST", "/incidents/0/summary"),
    ];
    show(server, &server.get("/clusters", &[]).await?, &columns)
}

pub async fn findings(server: &Server, flags: FindingFlags) -> Outcome {
    let query = [("queue", flags.queue.as_deref()), ("incidentsOnly", (!flags.all).then_some("true"))];
    let columns = [
        ("SEVERITY", "/severity"),
        ("SINCE", "/since"),
        ("STALE", "/stale"),
        ("FINDING", "/summary"),
        ("WHAT TO DO", "/remedy/text"),
    ];
    let page = fetch(server, &flags.target, "findings", &query, flags.limit).await?;
    show(server, &page, &columns)?;
    if page["diagnosis"].is_null() {
        return Err(Failure::new(Exit::Partial, "The cluster has not been diagnosed yet."));
    }
    Ok(())
}

pub async fn alerts(server: &Server) -> Outcome {
    let columns = [
        ("STATE", "/state"),
        ("SEVERITY", "/severity"),
        ("CLUSTER", "/clusterName"),
        ("RULE", "/ruleName"),
        ("SINCE", "/since"),
        ("SILENCED UNTIL", "/silence/endsAt"),
        ("SUMMARY", "/summary"),
    ];
    let page = server.list("/alerts", &[], 0, &Progress::start("Reading")).await?;
    show(server, &page, &columns)?;
    let unwatched = some_of(rows(&page["unwatchedClusters"]).iter().filter_map(Value::as_str));
    if !unwatched.is_empty() {
        return Err(Failure::new(Exit::Partial, format!("No worker is watching {unwatched}.")));
    }
    Ok(())
}

pub async fn queues(server: &Server, flags: QueueFlags) -> Outcome {
    let query =
        [("q", flags.search.as_deref()), ("sort", flags.sort.as_deref()), ("only", flags.only.as_deref())];
    let columns = [
        ("QUEUE", "/name"),
        ("MESSAGES", "/messageCount"),
        ("IN FLIGHT", "/deliveringCount"),
        ("CONSUMERS", "/consumerCount"),
        ("IN/S", "/inRate"),
        ("OUT/S", "/outRate"),
        ("PAUSED", "/paused"),
        ("STALE", "/stale"),
    ];
    show(server, &fetch(server, &flags.target, "queues", &query, flags.limit).await?, &columns)
}

pub async fn clients(server: &Server, flags: ClientFlags) -> Outcome {
    let ClientFlags { prefix, queue, address, role, protocol, user, node, limit, target } = &flags;
    let query = [
        ("clientIdPrefix", prefix),
        ("queue", queue),
        ("address", address),
        ("role", role),
        ("protocol", protocol),
        ("user", user),
        ("node", node),
    ];
    let columns = [
        ("CLIENT", "/clientId"),
        ("KIND", "/origin"),
        ("PROTOCOL", "/protocol"),
        ("USER", "/user"),
        ("FROM", "/remoteAddress"),
        ("NODE", "/nodeName"),
        ("ROLES", "/roles"),
        ("ADDRESSES", "/addresses"),
    ];
    show(
        server,
        &fetch(server, target, "clients", &query.map(|(name, value)| (name, value.as_deref())), *limit)
            .await?,
        &columns,
    )
}

pub async fn messages(server: &Server, BrowseFlags { state, limit, source }: BrowseFlags) -> Outcome {
    let more =
        [("state", state.as_deref()), ("maxBodyBytes", (!server.wants_json).then_some(TABLE_BODY_BYTES))];
    let page =
        fetch(server, &source.target, "messages", &[&source.query()[..], &more].concat(), limit).await?;
    let columns = [
        ("ID", "/id"),
        ("NODE", "/nodeName"),
        ("SENT", "/sentAt"),
        ("ORIGIN", "/origin/queue"),
        ("CUT", "/bodyTruncated"),
        ("ENCODING", "/bodyEncoding"),
        ("BODY", "/body"),
    ];
    if !server.wants_json {
        let [ready, in_flight, scheduled] =
            ["ready", "inFlight", "scheduled"].map(|state| cell(page["tally"].get(state)));
        eprintln!("{ready} ready, {in_flight} in flight, {scheduled} scheduled.");
    }
    show(server, &page, &columns)
}

pub async fn export(server: &Server, ExportFlags { output, source }: ExportFlags) -> Outcome {
    let path = format!("/clusters/{}/messages/export", server.cluster(&source.target).await?.id);
    let output = output.filter(|path| path != Path::new("-"));
    let beside = |path: &Path| {
        let directory =
            path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."));
        NamedTempFile::new_in(directory).with_context(|| format!("cannot write to {}", directory.display()))
    };
    let (mut draft, progress) = (output.as_deref().map(beside).transpose()?, Progress::start("Exporting"));
    let mut response = server.send(server.request(Method::GET, &path, &source.query())).await?;
    let (mut pending, mut messages, mut previews) = (Vec::new(), 0, 0);
    while let Some(chunk) = response.chunk().await.map_err(|error| server.unreachable(&error))? {
        draft.as_mut().map_or_else(|| io::stdout().write_all(&chunk), |file| file.write_all(&chunk))?;
        for piece in chunk.split_inclusive(|byte| *byte == b'\n') {
            pending.extend_from_slice(piece);
            if piece.ends_with(b"\n") {
                let message: Value =
                    serde_json::from_slice(&std::mem::take(&mut pending)).unwrap_or_default();
                (messages, previews) = (
                    messages + 1,
                    previews + i64::from(message["channel"] != "core" || message["bodyTruncated"] == true),
                );
            }
        }
        progress.count(messages);
    }
    drop(progress);
    if let Some((file, path)) = draft.zip(output) {
        file.as_file().sync_all()?;
        file.persist(path).map_err(|error| error.error)?;
    }
    eprintln!("Exported {}.", count(messages as i64, "message"));
    if previews > 0 {
        return Err(Failure::new(
            Exit::Partial,
            format!(
                "{} of them could not be read whole. Each says why, and cannot be imported.",
                grouped(previews)
            ),
        ));
    }
    Ok(())
}

impl Source {
    fn query(&self) -> [(&str, Option<&str>); 3] {
        [("queue", Some(&self.queue)), ("filter", self.filter.as_deref()), ("node", self.node.as_deref())]
    }
}

pub async fn fetch(
    server: &Server,
    target: &Target,
    list: &str,
    query: Query<'_>,
    limit: usize,
) -> Outcome<Value> {
    let progress = Progress::start("Reading");
    server
        .list(&format!("/clusters/{}/{list}", server.cluster(target).await?.id), query, limit, &progress)
        .await
}

/// A list that lacks a node is printed, and is then a failure, so that no script takes it for the whole.
pub fn show(server: &Server, page: &Value, columns: &[Column]) -> Outcome {
    if server.wants_json {
        say(page)?;
    } else {
        print_table(rows(&page["items"]), columns)?;
        if page["nextCursor"].is_string() {
            eprintln!("There are more. --limit 0 lists them all.");
        }
    }
    let coverage = page.get("coverage").unwrap_or(page);
    if coverage["complete"] != false {
        return Ok(());
    }
    let is_lacking = |node: &&Value| {
        node["stale"] == true || !node["fault"].is_null() || !rows(&node["truncated"]).is_empty()
    };
    let lacking = rows(&coverage["nodes"]).iter().filter(is_lacking).map(|node| {
        let why = node["fault"]["detail"].as_str().unwrap_or("It has not been read lately, or not in full.");
        format!(" {}: {why}", cell(node.get("nodeName").or(node.get("name"))))
    });
    Err(Failure::new(Exit::Partial, format!("This is not from every node.{}", String::from_iter(lacking))))
}
