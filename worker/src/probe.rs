//! The connection test.

use brokerdeck_jolokia::Transport;
use brokerdeck_model::broker::{BrokerReport, BrokerUrl};
use brokerdeck_model::cluster::{Connection, ProbeReport, ProbeTarget};
use brokerdeck_model::fault::{ErrorCode, Result};
use brokerdeck_model::id::ClusterId;
use futures_util::future::join_all;

use crate::context::Context;

pub(crate) async fn probe(
    context: &Context,
    cluster: ClusterId,
    connection: &Connection,
    targets: &[ProbeTarget],
) -> Result<ProbeReport> {
    let transport = context.transport(cluster, connection)?;
    let probes = targets.iter().map(|target| {
        probe_url(context, &transport, &target.url, target.origin.as_ref().or(connection.origin.as_ref()))
    });
    Ok(ProbeReport::new(&join_all(probes).await))
}

/// Gives the URL that answered, which is the agent's path on a host that has no web console.
async fn probe_url(
    context: &Context,
    transport: &Transport,
    url: &BrokerUrl,
    origin: Option<&String>,
) -> (BrokerUrl, Result<BrokerReport>) {
    let is_wrong_path =
        |result: &Result<_>| result.as_ref().is_err_and(|fault| fault.code == ErrorCode::BrokerNotJolokia);
    let result = context.client(transport, url, origin).probe().await;
    if is_wrong_path(&result)
        && let Some(agent) = url.agent_alternative()
    {
        let result = context.client(transport, &agent, origin).probe().await;
        if !is_wrong_path(&result) {
            return (agent, result);
        }
    }
    (url.clone(), result)
}
