//! The restart gate, for pipelines. It exits with 0 only on a clear yes.

use std::time::{Duration, Instant};

use serde_json::{Value, json};

use super::failure::{Failure, Outcome};
use super::output::{Column, print_table, rows, say, text};
use super::recovery_flags::{CheckCommand, CheckFlags};
use super::server::Server;

const POLL_INTERVAL: Duration = Duration::from_secs(2);
const CONDITIONS: &[Column] = &[("CONDITION", "/name"), ("STATE", "/state"), ("WHY", "/summary")];

pub async fn check(server: &Server, command: CheckCommand) -> Outcome {
    let (route, flags) = match &command {
        CheckCommand::Restart(flags) => ("restart", flags),
        CheckCommand::ScaleDown(flags) => ("scale-down", flags),
    };
    let (began_at, mut last_said) = (Instant::now(), String::new());
    let readiness = loop {
        let has_time = flags.wait.is_some_and(|wait| began_at.elapsed() < wait);
        let why = match ask(server, route, flags).await {
            Ok(readiness) if readiness["safe"] == true || !has_time => break readiness,
            Ok(readiness) => text(&readiness["summary"]),
            Err(failure) if failure.may_pass() && has_time => "Brokerdeck does not answer.".into(),
            Err(failure) => return Err(failure),
        };
        if !server.wants_json && why != last_said {
            eprintln!("Waiting. {why}");
        }
        last_said = why;
        tokio::time::sleep(POLL_INTERVAL).await;
    };
    // A reader that has left must not turn a no into a yes.
    if server.wants_json { say(&readiness) } else { print_table(rows(&readiness["conditions"]), CONDITIONS) }
        .ok();
    if readiness["safe"] != true {
        let unmet = rows(&readiness["conditions"]).iter().filter(|one| one["state"] != "passed");
        let names = Vec::from_iter(unmet.map(|condition| text(&condition["name"]))).join(",");
        let advice = format!("To take that risk, give --accept {names}.");
        return Err(Failure::of_problem(
            json!({"code": "unsafe-change", "detail": readiness["summary"], "advice": advice}),
        ));
    }
    if !server.wants_json {
        say(text(&readiness["summary"])).ok();
    }
    Ok(())
}

async fn ask(server: &Server, route: &str, flags: &CheckFlags) -> Outcome<Value> {
    let path = format!("/clusters/{}/checks/{route}", server.cluster(&flags.target).await?.id);
    server.get(&path, &[("node", Some(&flags.node)), ("accept", flags.accept.as_deref())]).await
}
