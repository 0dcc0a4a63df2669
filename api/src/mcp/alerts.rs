//! Alerts for agents: what fires, and acknowledging or silencing it.

use brokerdeck_model::alert::{AlertScope, AlertSelection, NewSilence};
use brokerdeck_model::fault::{Fault, Result};
use serde_json::{Value, json};

use super::Call;
use super::arguments::Arguments;
use super::lean::page;
use crate::service::{AcknowledgeAlerts, CreateSilence, Mode};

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

pub(super) async fn list(call: &Call, mut arguments: Arguments) -> Result<Value> {
    let (Call { services, context }, is_history) = (call, arguments.text("kind")? == "ended");
    if arguments.has("cluster") {
        let cluster = arguments.cluster(call).await?;
        arguments.put("clusterId", cluster.to_string());
    }
    Ok(if is_history {
        page(services.alert_history(context, &arguments.into_query()?).await?, &ALERT)
    } else {
        page(services.alert_list(context, &arguments.into_query()?).await?, &ALERT)
    })
}

pub(super) async fn act(call @ Call { services, context }: &Call, mut arguments: Arguments) -> Result<Value> {
    let mode = Mode::new(arguments.take("dryRun")?.unwrap_or(true), false, None);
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
