//! Runs and the trash. A run belongs to the server, so it goes on if this command is interrupted.

use std::time::{Duration, Instant};

use reqwest::Method;
use serde_json::{Value, json};

use super::changes::{Change, left_out};
use super::failure::{Exit, Failure, Outcome};
use super::lists::{fetch, show};
use super::output::{Column, Progress, printable, rows, say, text};
use super::recovery_flags::{MovingFlags, Named, RunCommand, RunFlags, TrashCommand};
use super::server::Server;

const POLL_INTERVAL: Duration = Duration::from_millis(500);
/// For a server that is being restarted.
const PATIENCE: Duration = Duration::from_secs(60);
const RUNS: &[Column] = &[
    ("ID", "/id"),
    ("KIND", "/kind"),
    ("QUEUES", "/queues"),
    ("STATE", "/state"),
    ("BY", "/createdBy"),
    ("PROGRESS", "/summary"),
];
const TRASH: &[Column] = &[
    ("ID", "/id"),
    ("FROM", "/queues"),
    ("MESSAGES", "/messageCount"),
    ("STATE", "/state"),
    ("BY", "/createdBy"),
    ("KEPT UNTIL", "/expiresAt"),
];

pub async fn run(server: &Server, command: RunCommand) -> Outcome {
    let path = async |run: &Named| {
        server
            .cluster(&run.target)
            .await
            .map(|cluster| format!("/clusters/{}/runs/{}", cluster.id, id(&run.id)))
    };
    let steer = async |run: &Named, verb: &str| {
        report(
            server,
            &server.call(server.request(Method::POST, &format!("{}/{verb}", path(run).await?), &[])).await?,
        )
    };
    match &command {
        RunCommand::Start { kind, run } => start(server, &kind.to_lowercase(), run).await,
        RunCommand::List { limit, target } => {
            show(server, &fetch(server, target, "runs", &[], *limit).await?, RUNS)
        }
        RunCommand::Show { follow: true, run } => follow(server, &path(run).await?).await,
        RunCommand::Show { run, .. } => report(server, &server.get(&path(run).await?, &[]).await?),
        RunCommand::Pause(run) => steer(run, "pause").await,
        RunCommand::Resume(run) => steer(run, "resume").await,
        RunCommand::Stop(run) => steer(run, "stop").await,
    }
}

pub async fn trash(server: &Server, command: TrashCommand) -> Outcome {
    match &command {
        TrashCommand::List(target) => {
            let trash =
                server.get(&format!("/clusters/{}/trash", server.cluster(target).await?.id), &[]).await?;
            show(server, &trash, TRASH)
        }
        TrashCommand::Restore { id: entry, moving } => {
            let mut body = selection(moving, true)?;
            body.as_object_mut().map(|fields| fields.remove("all"));
            submit(server, &format!("trash/{}/restore", id(entry)), body, moving, "restore", false).await
        }
        TrashCommand::Empty { id: entry, lifts_cap, consent } => {
            let change = Change {
                method: Method::DELETE,
                is_final: true,
                ..Change::new(format!("trash/{}", id(entry)), "empty", consent, *lifts_cap)
            };
            let Some((_, entry)) = change.submit(server).await? else { return Ok(()) };
            say(if server.wants_json { entry.to_string() } else { "It is being emptied.".into() })
        }
    }
}

pub async fn start(server: &Server, kind: &str, flags: &RunFlags) -> Outcome {
    let mut body = selection(&flags.moving, ["purge", "park", "pause", "resume"].contains(&kind))?;
    (body["kind"], body["queues"], body["keepHours"]) =
        (json!(kind), json!(flags.queues), json!(flags.keep_hours));
    (body["waitSeconds"], body["maxBacklog"]) = (json!(flags.wait_seconds), json!(flags.max_backlog));
    submit(server, "runs", body, &flags.moving, &flags.queues.join(","), ["purge", "delete"].contains(&kind))
        .await
}

fn selection(flags: &MovingFlags, takes_all: bool) -> Outcome<Value> {
    let mut body = flags.picking.fields(takes_all)?;
    (body["node"], body["target"], body["perSecond"]) =
        (json!(flags.node), json!(flags.to), json!(flags.per_second));
    Ok(body)
}

async fn submit(
    server: &Server,
    route: &str,
    body: Value,
    flags: &MovingFlags,
    name: &str,
    is_final: bool,
) -> Outcome {
    let change = Change::new(route.into(), name, &flags.consent, flags.picking.lifts_cap);
    let Some((cluster, run)) =
        Change { body: body.to_string().into(), is_final, ..change }.submit(server).await?
    else {
        return Ok(());
    };
    let id = text(&run["id"]);
    if flags.detach {
        return say(if server.wants_json { run.to_string() } else { id });
    }
    if !server.wants_json {
        eprintln!("It goes on if you leave. To stop it: brokerdeck run stop {id}");
    }
    follow(server, &format!("/clusters/{}/runs/{id}", cluster.id)).await
}

async fn follow(server: &Server, path: &str) -> Outcome {
    let (progress, mut answered_at) = (Progress::start("Running"), Instant::now());
    let run = loop {
        match server.get(path, &[]).await {
            Ok(run) if !run["endedAt"].is_null() => break run,
            Ok(run) => {
                progress.tell(format!("{}: {}", text(&run["state"]), text(&run["summary"])));
                answered_at = Instant::now();
            }
            Err(failure) if failure.may_pass() && answered_at.elapsed() < PATIENCE => {}
            Err(failure) => return Err(failure),
        }
        tokio::time::sleep(POLL_INTERVAL).await;
    };
    drop(progress);
    // A reader that has left must not hide the outcome from the exit code.
    report(server, &run).ok();
    match run["state"].as_str() {
        Some("completed")
            if run["counts"]["done"] == run["counts"]["selected"] && rows(&run["omissions"]).is_empty() =>
        {
            Ok(())
        }
        Some("completed") => Err(Failure::new(Exit::Partial, "Some nodes or messages were left out.")),
        _ => Err(Failure::new(
            Exit::Partial,
            format!(
                "The run {} before its end.",
                if run["state"] == "halted" { "halted" } else { "was stopped" }
            ),
        )),
    }
}

fn report(server: &Server, run: &Value) -> Outcome {
    if server.wants_json {
        return say(run);
    }
    let mut lines = vec![format!("{}: {}", text(&run["state"]), text(&run["summary"]))];
    lines.extend(left_out(run));
    let reasons = rows(&run["halts"])
        .iter()
        .chain([&run["fault"]])
        .map(|cause| &cause["detail"])
        .chain(rows(&run["omissions"]));
    lines.extend(reasons.filter(|reason| reason.is_string()).map(|reason| format!("  {}", text(reason))));
    if run["kind"] == "park" && run["counts"]["done"] != 0 {
        lines.push(format!("To undo it: brokerdeck trash restore {}", text(&run["id"])));
    }
    say(lines.join("\n"))
}

/// As one segment of a path, whatever was typed.
fn id(typed: &str) -> String {
    printable(typed.trim()).replace(|sign: char| !sign.is_ascii_alphanumeric(), "-")
}
