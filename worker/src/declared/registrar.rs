//! Brings the stored registrations in line with the wanted ones. Every change is audited, as `system`.

use std::collections::HashMap;

use brokerdeck_model::audit::{AuditIntent, AuditOutcome, AuditResult};
use brokerdeck_model::cluster::{ClusterFacts, ClusterRecord};
use brokerdeck_model::declared::{Absence, Declared};
use brokerdeck_model::fault::{ErrorCode, Fault};
use brokerdeck_model::id::ClusterId;
use brokerdeck_model::signal::Signal;
use brokerdeck_store::{Change, Error, FileLease, Result};
use chrono::Utc;

use super::revision::Revision;
use super::wanted::{Wanted, WantedCluster};
use crate::context::Context;

/// Stands in for a request id in the audit trail.
const CAUSE: &str = "clusters-file";

pub(super) struct Registrar<'a> {
    pub context: &'a Context,
    pub lease: FileLease,
}

impl Registrar<'_> {
    /// Gives why some wanted clusters have no registration.
    pub async fn apply(&self, wanted: &Wanted) -> Result<Vec<Fault>> {
        let store = &self.context.store;
        let (stored, facts) = (store.cluster_list().await?, store.facts_list().await?);
        let facts = HashMap::<_, _>::from_iter(facts.iter().map(|facts| (facts.id, facts)));
        let (mut left, mut pairs, mut faults) = (Vec::from_iter(&stored), Vec::new(), Vec::new());
        for (index, cluster) in wanted.clusters.iter().enumerate() {
            let is_named_alike = |name: &String| name.to_lowercase() == cluster.name.to_lowercase();
            let namesake = stored.iter().find(|old| is_named_alike(&old.name));
            // The file may take over a cluster that was added by hand. Whoever can create a resource may not.
            let is_taken = namesake.is_some_and(|old| old.declared.is_none())
                || wanted.clusters[..index].iter().any(|other| is_named_alike(&other.name));
            if cluster.is_watched && is_taken {
                let detail = format!(
                    "The resource {} is left out, since another cluster has that name.",
                    cluster.name
                );
                faults.push(Fault::new(ErrorCode::Conflict, detail));
                continue;
            }
            left.retain(|old| !is_named_alike(&old.name));
            pairs.push((cluster, namesake));
        }
        for (cluster, old) in pairs.iter_mut().filter(|(_, old)| old.is_none()) {
            let is_renamed = |old: &&ClusterRecord| {
                old.declared.as_ref().is_some_and(|old| old.sources == cluster.sources)
            };
            *old = left.iter().position(is_renamed).map(|index| left.remove(index));
        }

        for old in left {
            tolerate(&old.name, self.let_go(old, wanted).await, &mut faults)?;
        }
        for (cluster, old) in pairs {
            let old = old.and_then(|old| Some((old, *facts.get(&old.id)?)));
            tolerate(&cluster.name, self.keep_up(cluster, old, &stored).await, &mut faults)?;
        }
        Ok(faults)
    }

    /// For a worker that has never read a good file: it cannot look for brokers, so it must not seem to.
    pub async fn mark_undiscovered(&self, file_fault: &Fault) -> Result<()> {
        let detail =
            format!("No broker is looked for while the clusters file is invalid: {}", file_fault.detail);
        let fault = Some(Fault::new(file_fault.code, detail).advise("Mend the clusters file."));
        let is_discovered = |Declared { sources, retired_at, .. }: &Declared| {
            retired_at.is_none() && !(sources.services.is_empty() && sources.resources.is_empty())
        };
        for cluster in self.context.store.cluster_list().await? {
            if cluster.declared.as_ref().is_some_and(is_discovered) {
                self.note(cluster.id, &cluster.name, Some(&cluster), &fault, &[]).await?;
            }
        }
        Ok(())
    }

    async fn keep_up(
        &self,
        cluster: &WantedCluster,
        old: Option<(&ClusterRecord, &ClusterFacts)>,
        all: &[ClusterRecord],
    ) -> Result<()> {
        let revision = Revision::work_out(cluster, old, all, &self.context.key, Utc::now());
        if let Some((action, summary)) = revision.account() {
            let change = self.open(revision.id, action, &cluster.name).await?;
            revision.write(&change).await?;
            self.close(revision.id, change, &summary).await?;
        }
        self.note(
            revision.id,
            &cluster.name,
            old.map(|(old, _)| old),
            &revision.declared.fault,
            &revision.roster.absences,
        )
        .await
    }

    async fn let_go(&self, old: &ClusterRecord, wanted: &Wanted) -> Result<()> {
        let Some(declared) = &old.declared else { return Ok(()) };
        let blindness = old.name.split_once('/').and_then(|(namespace, _)| wanted.blind.get(namespace));
        let grace_period = self.context.settings.borrow().grace_period();
        match declared.retired_at {
            None if declared.watched && blindness.is_some() => {
                self.note(old.id, &old.name, Some(old), &blindness.cloned(), &[]).await
            }
            None => {
                let change = self.open(old.id, "cluster.retire", &old.name).await?;
                change.cluster_revise(old.id).await?;
                let retired = Declared { retired_at: Some(Utc::now()), fault: None, ..declared.clone() };
                change.cluster_set_declared(old.id, &retired).await?;
                self.close(
                    old.id,
                    change,
                    &format!("Stops polling {}, which is no longer declared.", old.name),
                )
                .await
            }
            Some(retired_at) if retired_at + grace_period <= Utc::now() => {
                let change = self.open(old.id, "cluster.remove", &old.name).await?;
                change.cluster_revise(old.id).await?;
                change.cluster_delete(old.id).await?;
                self.close(old.id, change, &format!("Forgets {}, whose grace period has ended.", old.name))
                    .await
            }
            Some(_) => Ok(()),
        }
    }

    async fn note(
        &self,
        id: ClusterId,
        name: &str,
        old: Option<&ClusterRecord>,
        fault: &Option<Fault>,
        absences: &[Absence],
    ) -> Result<()> {
        let known = old.and_then(|old| old.declared.as_ref()?.fault.as_ref());
        if known == fault.as_ref() && absences.is_empty() {
            return Ok(());
        }
        if let Some(fault) = fault.as_ref().filter(|fault| known != Some(fault)) {
            tracing::warn!(cluster = %id, name, "{fault}");
        }
        let notes = self.context.store.file_notes(self.lease).await?;
        notes.cluster_fault_put(id, fault.as_ref()).await?;
        for (broker, since) in absences {
            notes.broker_absence_put(*broker, *since).await?;
        }
        notes.commit().await?;
        self.context.store.signal_send(&Signal::every_topic(id, Utc::now())).await
    }

    async fn open(&self, id: ClusterId, action: &str, name: &str) -> Result<Change> {
        let intent = AuditIntent { cluster_id: Some(id), ..AuditIntent::of_system(CAUSE, action, name) };
        let audit = self.context.store.audit_begin(&intent).await?;
        self.context.store.file_change(self.lease, &audit).await
    }

    async fn close(&self, id: ClusterId, change: Change, summary: &str) -> Result<()> {
        change.commit(&AuditResult::new(AuditOutcome::Succeeded, summary)).await?;
        tracing::info!(cluster = %id, "{summary}");
        let store = &self.context.store;
        store.workers_wake().await?;
        store.streams_wake().await?;
        store.signal_send(&Signal::every_topic(id, Utc::now())).await
    }
}

/// One cluster's trouble must not hold up the others.
fn tolerate(name: &str, result: Result<()>, faults: &mut Vec<Fault>) -> Result<()> {
    match result {
        Err(error @ (Error::Duplicate(_) | Error::Other(_))) => faults.push(Fault::from(error).about(name)),
        other => other?,
    }
    Ok(())
}
