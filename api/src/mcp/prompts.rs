//! Runbooks. Each is a file beside this one, with its arguments in braces.

use brokerdeck_model::fault::{Fault, Result};
use rmcp::model::{GetPromptResult, JsonObject, Prompt, PromptArgument, PromptMessage, Role};

struct Runbook {
    name: &'static str,
    description: &'static str,
    arguments: &'static [&'static str],
    text: &'static str,
}

const RUNBOOKS: [Runbook; 4] = [
    Runbook {
        name: "triage_cluster",
        description: "Find what is wrong with a cluster, worst first.",
        arguments: &["cluster"],
        text: include_str!("runbooks/triage_cluster.md"),
    },
    Runbook {
        name: "investigate_queue",
        description: "Learn why a queue is backing up.",
        arguments: &["cluster", "queue"],
        text: include_str!("runbooks/investigate_queue.md"),
    },
    Runbook {
        name: "before_you_purge",
        description: "Check that a purge loses nothing that is wanted.",
        arguments: &["cluster", "queue"],
        text: include_str!("runbooks/before_you_purge.md"),
    },
    Runbook {
        name: "tune_scrape_load",
        description: "Fit Brokerdeck's polling to a cluster's size.",
        arguments: &["cluster"],
        text: include_str!("runbooks/tune_scrape_load.md"),
    },
];

pub(super) fn list() -> Vec<Prompt> {
    let argument = |name: &&str| {
        PromptArgument::new(*name).with_description(format!("The {name}'s name.")).with_required(true)
    };
    let prompt = |runbook: &Runbook| {
        Prompt::new(
            runbook.name,
            Some(runbook.description),
            Some(runbook.arguments.iter().map(argument).collect()),
        )
    };
    RUNBOOKS.iter().map(prompt).collect()
}

pub(super) fn get(name: &str, given: &JsonObject) -> Result<GetPromptResult> {
    let runbook = RUNBOOKS
        .iter()
        .find(|runbook| runbook.name == name)
        .ok_or_else(|| Fault::invalid("There is no such prompt."))?;
    // As JSON and ahead of the steps, so that a name cannot read as one of them.
    let mut text = String::new();
    for name in runbook.arguments {
        let value = given
            .get(*name)
            .filter(|value| value.is_string())
            .ok_or_else(|| Fault::invalid(format!("`{name}` is missing.")))?;
        text += &format!("The {name} is named {value}.\n");
    }
    Ok(GetPromptResult::new(vec![PromptMessage::new_text(Role::User, text + "\n" + runbook.text)])
        .with_description(runbook.description))
}
