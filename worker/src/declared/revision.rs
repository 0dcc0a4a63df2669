//! The difference between one wanted cluster and its registration, and how to write it.

use brokerdeck_model::broker::BrokerUrl;
use brokerdeck_model::cluster::{
    BrokerEntry, ClusterFacts, ClusterRecord, Connection, CoreSettings, MAX_BROKERS, check_broker_count,
    edit_core,
};
use brokerdeck_model::declared::{Declared, RosterChanges};
use brokerdeck_model::fault::{ErrorCode, Fault};
use brokerdeck_model::id::{BrokerId, ClusterId};
use brokerdeck_model::secret::Secret;
use brokerdeck_model::text::{capitalised, some_of};
use brokerdeck_runtime::keys::SecretKey;
use brokerdeck_store::{Change, Result};
use chrono::{DateTime, Utc};

use super::wanted::WantedCluster;

pub(super) struct Revision<'a> {
    pub id: ClusterId,
    pub declared: Declared,
    pub roster: RosterChanges,
    wanted: &'a WantedCluster,
    old: Option<&'a ClusterRecord>,
    /// Only if it differs.
    access: Option<(Connection, CoreSettings)>,
    /// Of the added URLs, those that a retired cluster gives up.
    inherited: Vec<BrokerUrl>,
}

impl<'a> Revision<'a> {
    pub fn work_out(
        wanted: &'a WantedCluster,
        old: Option<(&'a ClusterRecord, &ClusterFacts)>,
        all: &[ClusterRecord],
        key: &SecretKey,
        now: DateTime<Utc>,
    ) -> Self {
        let (old, facts) = old.unzip();
        let fault = wanted.found.iter().find_map(|found| found.fault.clone());
        let declared =
            Declared { sources: wanted.sources.clone(), watched: wanted.is_watched, fault, retired_at: None };
        let id = old.map_or_else(ClusterId::random, |old| old.id);
        let mut revision = Self {
            id,
            declared,
            roster: RosterChanges::default(),
            wanted,
            old,
            access: None,
            inherited: Vec::new(),
        };
        match access(wanted, id, old, key) {
            // No broker is added, since it would be sent credentials that were stored for others.
            Err(fault) => revision.declared.fault = Some(fault),
            Ok(access) => {
                revision.access = Some(access).filter(|(connection, core)| {
                    old.is_none_or(|old| (&old.connection, &old.core) != (connection, core))
                });
                revision.roster = RosterChanges::work_out(facts, &wanted.sources.urls, &wanted.found, now);
                revision.leave_out_what_is_taken(all);
            }
        }
        revision
    }

    fn leave_out_what_is_taken(&mut self, all: &[ClusterRecord]) {
        let room = MAX_BROKERS
            .saturating_sub(self.old.map_or(0, |old| old.brokers.len()) - self.roster.removed.len());
        for url in std::mem::take(&mut self.roster.added) {
            let holder = all.iter().find(|other| other.brokers.iter().any(|broker| broker.url == url));
            let is_retired = |holder: &ClusterRecord| {
                holder.declared.as_ref().is_some_and(|declared| declared.retired_at.is_some())
            };
            if holder.is_some_and(|holder| !is_retired(holder)) {
                self.declared.fault = Some(
                    Fault::new(
                        ErrorCode::Conflict,
                        format!("{url} is already registered, in another cluster."),
                    )
                    .advise("Remove it there, or give this cluster that one's name to take it over."),
                );
            } else if self.roster.added.len() == room {
                self.declared.fault = check_broker_count(MAX_BROKERS + 1).err();
            } else {
                self.inherited.extend(holder.map(|_| url.clone()));
                self.roster.added.push(url);
            }
        }
    }

    /// The audit trail's action and summary. `None` if the registration stays as it is.
    pub fn account(&self) -> Option<(&'static str, String)> {
        let name = &self.wanted.name;
        let list = |urls: Vec<&BrokerUrl>| {
            let addresses = Vec::from_iter(urls.into_iter().map(BrokerUrl::authority));
            Some(some_of(addresses.iter().map(String::as_str))).filter(|list| !list.is_empty())
        };
        let added = list(self.roster.added.iter().collect());
        let Some(old) = self.old else {
            let brokers = added.unwrap_or_else(|| "no broker yet".into());
            return Some((
                "cluster.register",
                format!("Registers {name} from the clusters file, with {brokers}."),
            ));
        };
        let removed = old.brokers.iter().filter(|broker| self.roster.removed.contains(&broker.id));
        let changes = [
            match &old.declared {
                None => Some("hands it over to the clusters file".into()),
                Some(Declared { retired_at: Some(_), .. }) => Some("polls it again".into()),
                Some(Declared { sources, watched, .. }) => ((sources, *watched)
                    != (&self.declared.sources, self.declared.watched))
                    .then(|| "changes where its brokers are found".into()),
            },
            (old.name != *name).then(|| format!("renames it from {}", old.name)),
            (old.environment != self.wanted.environment).then(|| "changes its environment".into()),
            self.access.as_ref().map(|_| "changes how Brokerdeck connects to it".into()),
            added.map(|list| format!("adds {list}")),
            list(removed.map(|broker| &broker.url).collect()).map(|list| format!("drops {list}")),
        ];
        let changes = Vec::from_iter(changes.into_iter().flatten()).join("; ");
        (!changes.is_empty()).then(|| ("cluster.edit", format!("{}.", capitalised(&changes))))
    }

    pub async fn write(&self, change: &Change) -> Result<()> {
        let (id, RosterChanges { added, removed, dismissed, .. }) = (self.id, &self.roster);
        match self.old {
            None => change.cluster_create(id, &self.wanted.name, &Connection::default()).await?,
            Some(_) => drop(change.cluster_revise(id).await?),
        }
        change.cluster_rename(id, &self.wanted.name).await?;
        change.cluster_set_environment(id, self.wanted.environment.as_deref()).await?;
        change.cluster_set_declared(id, &self.declared).await?;
        if let Some((connection, core)) = &self.access {
            change.cluster_set_connection(id, connection).await?;
            change.cluster_set_core(id, core).await?;
            for broker in self.old.iter().flat_map(|old| &old.brokers) {
                change.broker_forget_refusals(broker.id).await?;
            }
        }
        for node in dismissed {
            change.node_dismiss(id, node).await?;
        }
        for broker in removed {
            change.broker_delete(*broker).await?;
        }
        for url in &self.inherited {
            change.broker_delete_at(url).await?;
        }
        for url in added.iter().cloned() {
            let broker =
                BrokerEntry { id: BrokerId::random(), url, origin: None, core: CoreSettings::default() };
            change.broker_create(id, &broker).await?;
        }
        Ok(())
    }
}

/// A secret that has not changed keeps its sealed bytes, so that the result can be compared with what is stored.
fn access(
    wanted: &WantedCluster,
    id: ClusterId,
    old: Option<&ClusterRecord>,
    key: &SecretKey,
) -> std::result::Result<(Connection, CoreSettings), Fault> {
    let sealing = |stored: CoreSettings| {
        move |secret: &Secret| {
            let mut known = stored.client_key.iter().chain([&stored.password]);
            let same = known
                .find(|sealed| key.open(id, sealed).is_ok_and(|known| known.expose() == secret.expose()));
            same.map_or_else(|| key.seal(id, secret), |sealed| Ok(sealed.clone()))
        }
    };
    let (connection, core) =
        old.map(|old| (old.connection.clone().into(), old.core.clone())).unwrap_or_default();
    Ok((
        wanted.connection.clone()?.apply_to(Connection::default(), &sealing(connection))?,
        edit_core(CoreSettings::default(), wanted.core.clone(), &sealing(core))?,
    ))
}
