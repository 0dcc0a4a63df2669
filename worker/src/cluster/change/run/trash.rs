//! Counts the trash's holding queues, and removes those that are empty, emptied or past their time.

use std::time::Duration;

use brokerdeck_model::audit::{AuditIntent, AuditOutcome, AuditResult};
use brokerdeck_model::fault::{self, ErrorCode, Fault};
use brokerdeck_model::text::{count, some_of};
use brokerdeck_model::trash::{TrashHolder, TrashRecord};
use brokerdeck_store::Result;
use chrono::{TimeDelta, Utc};
use tokio::sync::Notify;
use tokio::time::timeout;

use super::batch::survey_node;
use super::{IDLE_INTERVAL, announce};
use crate::cluster::OwnedCluster;

/// While a removal waits for its node.
const RETRY_AFTER: Duration = Duration::from_secs(3);
/// Only we can add to a holding queue, and its count is noted with each batch.
const RECOUNT_AFTER: TimeDelta = TimeDelta::minutes(5);

pub(super) async fn keep(cluster: &OwnedCluster, run_ended: &Notify) -> Result<()> {
    let (store, mut wakes) = (&cluster.context.store, cluster.context.wakes.subscribe());
    loop {
        let mut pause = IDLE_INTERVAL;
        for mut entry in
            store.trash_list(cluster.id()).await?.into_iter().filter(|entry| entry.open_run.is_none())
        {
            if !entry.is_emptying && entry.expires_at <= Utc::now() {
                entry.is_emptying = expire(cluster, &entry).await?;
            }
            for holder in entry.holders.iter().map(|record| &record.holder) {
                let is_due = entry.is_emptying
                    || holder.message_count == 0
                    || holder.fault.is_some()
                    || Utc::now() - holder.counted_at >= RECOUNT_AFTER;
                if is_due && !tend(cluster, &entry, holder).await? && entry.is_emptying {
                    pause = RETRY_AFTER;
                }
            }
        }
        tokio::select! {
            () = run_ended.notified() => {}
            _ = timeout(pause, wakes.changed()) => {}
        }
    }
}

async fn expire(cluster: &OwnedCluster, entry: &TrashRecord) -> Result<bool> {
    let write = cluster.fenced().await?;
    let has_expired = write.trash_expire(entry.id).await?;
    if has_expired {
        let (messages, queues) = (entry.message_count(), some_of(entry.queues.iter().map(String::as_str)));
        let summary =
            format!("Deletes {} from {queues}, whose time in the trash is up.", count(messages, "message"));
        let result = AuditResult {
            affected_count: Some(messages),
            ..AuditResult::new(AuditOutcome::Succeeded, &summary)
        };
        write
            .audit_record(AuditIntent::of_system(&entry.id.to_string(), "trash.expire", &queues), &result)
            .await?;
    }
    write.commit().await.map(|()| has_expired)
}

/// Gives whether the holder is gone.
async fn tend(cluster: &OwnedCluster, entry: &TrashRecord, holder: &TrashHolder) -> Result<bool> {
    let held = count_or_remove(cluster, holder, entry.is_emptying).await;
    if held.as_ref().is_err_and(|fault| holder.fault.as_ref() == Some(fault)) {
        return Ok(false);
    }
    let write = cluster.fenced().await?;
    match held.as_ref().copied().transpose() {
        Some(count) => write.trash_holder_put(entry.id, &holder.queue, count).await?,
        None => write.trash_holder_delete(entry.id, &holder.queue).await?,
    }
    write.commit().await?;
    announce(cluster).await.map(|()| held == Ok(None))
}

/// `None` once it is gone.
async fn count_or_remove(
    cluster: &OwnedCluster,
    holder: &TrashHolder,
    is_emptying: bool,
) -> fault::Result<Option<i64>> {
    let sites = match cluster.sites(Some(&holder.node)).await {
        // Its node has been dismissed, so nothing can ever be removed there.
        Err(fault) if fault.code == ErrorCode::NotFound && is_emptying => return Ok(None),
        sites => sites?,
    };
    let client = &cluster.changeable(sites.first().ok_or_else(|| Fault::not_found("node"))?)?.client;
    let survey = survey_node(client, &holder.node, &[&holder.queue]).await?;
    let address = survey.address(&holder.queue);
    if let Some(queue) = address.queues.first().filter(|_| !is_emptying) {
        // After a restart, the count of a paging queue takes a while to be right.
        let count = queue.properties.reading.message_count;
        if count > 0 || !client.matches(queue, &address.settings, None).range(0..1).await?.is_empty() {
            return Ok(Some(count));
        }
    }
    client.remove_holder(&holder.queue).await.map(|()| None)
}
