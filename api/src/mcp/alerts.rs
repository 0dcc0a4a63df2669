//! Alerts for agents: what fires, and acknowledging or silencing it.

use brokerdeck_model::access::Permission;
use brokerdeck_model::alert::{AlertScope, AlertSelection, NewSilence};
use brokerdeck_model::fault::{Fault, Result};
use serde_json::{Value, json};

use super::Call;
use super::arguments::Arguments;
use super::lean::page;
use super::tool::Kind::*;
use super::tool::{CLUSTER, CURSOR, Effect, LIMIT, Tool, optional, required};
use crate::service::{AcknowledgeAlerts, CreateSilence};

const ALERT: [&str; 12] = [
    "id",
    "clusterName",
    "ruleName",
    "state",
    "severity",
    "summary",
    "since",
    "missingData",
    "resolvedAt",
    "ending",
    "acknowledgement",
    "silence",
];

pub(super) const ALERTS: Tool = Tool {
    name: "alerts",
    title: "Alerts",
    description: "Lists the alerts that are firing or pending, worst first, or those that have ended, with why. One \
        with `missingData` shows what was last seen.",
    effect: Effect::Reads,
    needs: &[Permission::Read],
    own_fields: &[
        optional("kind", Choice(&["open", "ended"]), "open by default."),
        optional("cluster", Text, "A cluster's name or id."),
        LIMIT,
        CURSOR,
    ],
    run: |call, arguments| Box::pin(list(call, arguments)),
};

pub(super) const ALERT_ACTION: Tool = Tool {
    name: "alert_action",
    title: "Acknowledge or silence alerts",
    description: "Acknowledging stops reminders. A silence holds back one alert's notifications for a time. Neither \
        fixes anything, and both keep people from being told, so do it only when asked.",
    effect: Effect::Adds,
    needs: &[Permission::ManageAlerts],
    own_fields: &[
        CLUSTER,
        required("action", Choice(&["acknowledge", "unacknowledge", "silence"]), "What to do."),
        required("ids", Texts, "From `alerts`. A silence takes one."),
        optional("note", Text, "For acknowledge."),
        optional("reason", Text, "For silence."),
        optional("durationSeconds", Number, "For silence."),
    ],
    run: |call, arguments| Box::pin(act(call, arguments)),
};

async fn list(call: &Call, mut arguments: Arguments) -> Result<Value> {
    let (Call { services, context }, is_history) = (call, arguments.text("kind")? == "ended");
    if let Some(cluster) = arguments.cluster_if_given(call).await? {
        arguments.put("clusterId", cluster.to_string());
    }
    Ok(if is_history {
        page(services.alert_history(context, &arguments.into_query()?).await?, &ALERT)
    } else {
        page(services.alert_list(context, &arguments.into_query()?).await?, &ALERT)
    })
}

async fn act(call @ Call { services, context }: &Call, mut arguments: Arguments) -> Result<Value> {
    let mode = arguments.mode()?;
    let (cluster, action) = (arguments.cluster(call).await?, arguments.text("action")?);
    if action != "silence" {
        let selection: AlertSelection = arguments.into_request()?;
        let command = AcknowledgeAlerts { cluster, selection, is_undo: action == "unacknowledge" };
        return Ok(page(services.run_for_agent(context, command, mode).await?, &ALERT));
    }
    // An agent may mute one alert at a time. Wider silences are for people to set.
    let Ok([id]) = <[Value; 1]>::try_from(arguments.take::<Vec<Value>>("ids")?.unwrap_or_default()) else {
        return Err(Fault::invalid("A silence takes exactly one of `ids`."));
    };
    arguments.put("alertId", id);
    let scope = AlertScope { cluster_id: Some(cluster), environment: None };
    let command = CreateSilence(NewSilence { scope, ..arguments.into_request()? });
    Ok(json!(services.run_for_agent(context, command, mode).await?))
}
