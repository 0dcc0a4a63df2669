//! What API nodes ask about taps: whether new ones would be safe, and which are left over.

use brokerdeck_model::capture::{
    Budget, CapturePlan, CaptureRecord, Instance, MAX_TAPS, NodeSurvey, NodeTaps, RingWishes, TapLeftover,
    TapLeftovers,
};
use brokerdeck_model::cluster::ClusterFacts;
use brokerdeck_model::fault::Result;
use brokerdeck_model::live::NodeRead;
use brokerdeck_model::message::Selector;
use brokerdeck_model::settings::Settings;
use brokerdeck_model::topology::Site;
use chrono::Utc;
use futures_util::future::join_all;

use crate::cluster::{OwnedBroker, OwnedCluster};

const MIRROR_QUEUES: &str = "$ACTIVEMQ_ARTEMIS_MIRROR";

impl OwnedCluster {
    pub async fn plan_capture(&self, wishes: RingWishes) -> Result<CapturePlan> {
        let (facts, instance) = self.tap_facts().await?;
        let (sites, captures) =
            (facts.node_sites(Utc::now()), self.context.store.capture_list(self.id()).await?);
        let answers = join_all(
            sites.iter().map(|site| self.plan_taps(site, &wishes, &instance, &captures, &facts.settings)),
        )
        .await;
        CapturePlan::new(wishes, sites.into_iter().zip(answers).collect(), &facts.settings)
    }

    /// Removes those of them that are named, and then lists the rest.
    pub async fn tap_leftovers(&self, to_remove: &[TapLeftover]) -> Result<TapLeftovers> {
        let (facts, instance) = self.tap_facts().await?;
        let sites = facts.node_sites(Utc::now());
        let answers = join_all(sites.iter().map(|site| self.leftovers_on(site, &instance, to_remove))).await;
        let nodes =
            Vec::from_iter(sites.iter().zip(&answers).map(|(site, answer)| NodeRead::of(site, answer)));
        let items = answers.into_iter().flatten().flatten().collect();
        Ok(TapLeftovers { items, next_cursor: None, complete: nodes.iter().all(NodeRead::is_whole), nodes })
    }

    async fn tap_facts(&self) -> Result<(ClusterFacts, Instance)> {
        Ok((self.stored_facts().await?, self.context.store.installation_instance().await?))
    }

    async fn plan_taps(
        &self,
        site: &Site,
        wishes: &RingWishes,
        instance: &Instance,
        captures: &[CaptureRecord],
        settings: &Settings,
    ) -> Result<NodeTaps> {
        let (OwnedBroker { client, core, .. }, definition) = (self.broker_at(site)?, &wishes.definition);
        core.check(client).await?;
        let running = captures
            .iter()
            .filter(|capture| capture.is_running(Utc::now()))
            .map(|capture| &capture.definition);
        let patterns =
            Vec::from_iter([definition].into_iter().chain(running).map(|definition| definition.patterns()));
        let (_, survey) = client.survey_taps(instance, &patterns, &[]).await?;
        survey.check_isolation(instance)?;
        let addresses = Vec::from_iter(survey.matching(&patterns[0]));
        client.check_sources(&addresses[..addresses.len().min(MAX_TAPS)]).await?;
        if let Some(filter) = Selector::parse(definition.filter.as_deref().unwrap_or_default())? {
            client.check_filter(&filter).await?;
        }
        let mut warnings = Vec::from_iter(addresses.iter().filter_map(|address| survey.blind_spot(address)));
        if !client.queues_under(MIRROR_QUEUES).await?.is_empty() {
            warnings.push(format!(
                "{} is mirrored. Unless the mirror's address-filter has !brokerdeck.capture, the copies cross it too, and have no limit on the other side.",
                site.node_name
            ));
        }
        let budget =
            Budget::of(&survey, captures, settings).with_pending(&site.node, &survey, captures, Utc::now());
        Ok(NodeTaps { addresses: addresses.into_iter().map(str::to_owned).collect(), budget, warnings })
    }

    async fn leftovers_on(
        &self,
        site: &Site,
        instance: &Instance,
        to_remove: &[TapLeftover],
    ) -> Result<Vec<TapLeftover>> {
        let mut strays = self.strays(site, instance).await?;
        let is_named =
            |name: &str| to_remove.iter().any(|named| named.node == site.node && named.name == name);
        if strays.taps.keys().any(|name| is_named(name.as_str())) {
            for (name, reading) in strays.taps.iter().filter(|(name, _)| is_named(name.as_str())) {
                self.broker_at(site)?.client.remove_tap(name, reading).await?;
            }
            strays = self.strays(site, instance).await?;
        }
        let leftovers = strays.taps.into_iter().map(|(name, reading)| TapLeftover {
            node: site.node.clone(),
            node_name: site.node_name.clone(),
            name: name.as_str().to_owned(),
            source: reading.source,
            held_count: reading.ring.map_or(0, |ring| ring.held),
        });
        Ok(leftovers.collect())
    }

    async fn strays(&self, site: &Site, instance: &Instance) -> Result<NodeSurvey> {
        let (_, mut survey) = self.broker_at(site)?.client.survey_taps(instance, &[], &[]).await?;
        // Read second, so that a capture which has just begun owns its taps.
        let captures = self.context.store.capture_list(self.id()).await?;
        survey.taps.retain(|name, _| {
            !captures
                .iter()
                .any(|capture| name.is_of(capture.id) && capture.has_taps_on(&site.node, Utc::now()))
        });
        Ok(survey)
    }
}
