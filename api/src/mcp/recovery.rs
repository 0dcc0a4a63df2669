//! Recovery: runs, the trash, and the restart gate.

use brokerdeck_model::access::Permission;
use brokerdeck_model::fault::{Fault, Result};
use brokerdeck_model::id::RunId;
use brokerdeck_model::readiness::CheckKind;
use brokerdeck_model::run::Wish;
use serde_json::{Value, json};

use super::Call;
use super::arguments::Arguments;
use super::changes::{placed, safeguards};
use super::lean::page;
use super::tool::Kind::*;
use super::tool::{ALL, CLUSTER, CURSOR, Effect, FILTER, IDS, LIMIT, NODE, Tool, optional, required};
use crate::service::{EmptyTrash, StartRun, SteerRun};

const MAX_LANES: usize = 20;

pub(super) const RUNS: Tool = Tool {
    name: "runs",
    title: "Runs and the trash",
    description: "Lists runs, newest first, or with `id` gives one's progress and why it halted. A run is over when it has \
        `endedAt`. With `trash`, lists parked messages instead; `browse` reads their holding queues.",
    effect: Effect::Reads,
    needs: &[Permission::Read],
    own_fields: &[
        CLUSTER,
        optional("id", Text, "A run's id."),
        optional("trash", Flag, "List the trash."),
        LIMIT,
        CURSOR,
    ],
    run: |call, arguments| Box::pin(runs(call, arguments)),
};

pub(super) const RUN_ACTION: Tool = Tool {
    name: "run_action",
    title: "Start or steer a run",
    description: "Starts a paced run, which `runs` then follows. Prefer `replay` to a retry: it sends 1, 10, 100 and the rest, \
        and halts if they fail again. Prefer `park` to a deletion: `restore` undoes it, and `empty` makes it final. \
        `pause` and `resume` are of queues; `pause_run`, `resume_run` and `stop_run` are of a run. A park or purge \
        needs no selection.",
    effect: Effect::Destroys,
    needs: &[Permission::ChangeMessages, Permission::ManageQueues],
    own_fields: &[
        CLUSTER,
        required(
            "action",
            Choice(&[
                "replay",
                "park",
                "restore",
                "empty",
                "move",
                "retry",
                "delete",
                "purge",
                "pause",
                "resume",
                "pause_run",
                "resume_run",
                "stop_run",
            ]),
            "What to do.",
        ),
        optional("queue", Text, "The queue to take from or change."),
        optional(
            "queues",
            Texts,
            "Several instead. Confirm with their names, in order, with commas between.",
        ),
        optional("id", Text, "A run's id, or for restore and empty a trash entry's."),
        IDS,
        FILTER,
        ALL,
        optional("target", Text, "For move, or to restore elsewhere."),
        optional("perSecond", Number, "500 by default."),
        optional("waitSeconds", Number, "For replay: how long a step may go unconsumed, 60 by default."),
        NODE,
    ],
    run: |call, arguments| Box::pin(act(call, arguments)),
};

pub(super) const CHECK_NODE: Tool = Tool {
    name: "check_node",
    title: "Is it safe to stop a broker?",
    description: "Asks the brokers now whether one may be restarted, or its node removed, without losing a message. Only \
        `safe: true` means yes; a condition that is unknown is not safe.",
    effect: Effect::Reads,
    needs: &[Permission::Read],
    own_fields: &[
        CLUSTER,
        required("node", Text, "A broker's or node's name."),
        optional("check", Choice(&["restart", "scale-down"]), "restart by default."),
    ],
    run: |call, arguments| Box::pin(check(call, arguments)),
};

async fn runs(call @ Call { services, context }: &Call, mut arguments: Arguments) -> Result<Value> {
    let cluster = arguments.cluster(call).await?;
    if arguments.take("trash")? == Some(true) {
        let mut trash = services.trash_list(context, cluster).await?;
        let total = trash.items.len();
        trash.items.truncate(arguments.limit()? as usize);
        return Ok(json!({"items": trash.items, "total": total}));
    }
    let Some(id) = arguments.take("id")? else {
        let runs = services.run_list(context, cluster, &arguments.into_query()?).await?;
        return Ok(page(
            runs,
            &["id", "kind", "queues", "state", "summary", "createdAt", "createdBy", "endedAt"],
        ));
    };
    let mut detail = services.run_get(context, cluster, id).await?;
    detail.lanes.truncate(MAX_LANES);
    Ok(json!(detail))
}

async fn act(call @ Call { services, context }: &Call, mut arguments: Arguments) -> Result<Value> {
    let (mode, rules) = safeguards(call, &mut arguments).await?;
    let (cluster, action) = (arguments.cluster(call).await?, arguments.text("action")?);
    let mut id = || {
        arguments
            .take::<RunId>("id")?
            .ok_or_else(|| Fault::invalid("`id` is missing.").advise("`runs` lists them."))
    };
    let wishes = [("pause_run", Wish::Pause), ("resume_run", Wish::Go), ("stop_run", Wish::Stop)];
    let outcome = if let Some((_, wish)) = wishes.into_iter().find(|(name, _)| *name == action) {
        json!(
            services
                .run_for_agent(context, SteerRun::new(services, context, cluster, id()?, wish).await, mode)
                .await?
        )
    } else if action == "empty" {
        json!(services.run(context, EmptyTrash { cluster, id: id()?, agent: Some(rules) }, mode).await?)
    } else {
        let start = if action == "restore" {
            StartRun::restore(cluster, id()?, arguments.into_request()?, mode)
        } else {
            arguments.put("kind", action);
            StartRun::new(cluster, arguments.into_request()?, mode)
        };
        json!(services.run(context, start.for_agent(rules), mode).await?)
    };
    Ok(placed(call, cluster, outcome).await)
}

async fn check(call @ Call { services, context }: &Call, mut arguments: Arguments) -> Result<Value> {
    let (cluster, check) =
        (arguments.cluster(call).await?, arguments.take("check")?.unwrap_or(CheckKind::Restart));
    Ok(json!(services.node_check(context, cluster, check, arguments.into_request()?).await?))
}
