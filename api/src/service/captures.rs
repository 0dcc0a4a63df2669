//! Captures. A command changes only what is wanted; the cluster's owner then makes the brokers match it.

use brokerdeck_model::access::Permission;
use brokerdeck_model::audit::{AuditOutcome, AuditResult};
use brokerdeck_model::capture::{
    Capture, CaptureList, CapturePlan, CaptureRecord, CapturedMessage, CapturedPage, CapturedQuery,
    NewCapture, Resend, RingWishes, TapLeftover, TapLeftovers, require_role,
};
use brokerdeck_model::cluster::ClusterFacts;
use brokerdeck_model::fault::{ErrorCode, Fault, Result};
use brokerdeck_model::id::{CaptureId, ClusterId};
use brokerdeck_model::message::NewMessage;
use brokerdeck_model::page::{cursor, parse_cursor, parse_limit};
use brokerdeck_model::text::{count, given};
use chrono::Utc;

use super::gate::{Action, Command, Permit, Planned};
use super::{OpContext, Services};

/// For one cluster, with those of its expectations.
const MAX_RUNNING: usize = 40;
const MAX_KEPT: usize = 200;

impl Services {
    pub async fn capture_list(&self, context: &OpContext, cluster: ClusterId) -> Result<CaptureList> {
        let facts = self.cluster_facts(context, cluster).await?;
        let items =
            self.listed_captures(cluster).await?.iter().rev().map(|capture| view(capture, &facts)).collect();
        Ok(CaptureList::new(items, &self.store.installation_instance().await?, &facts.settings))
    }

    pub async fn capture_get(
        &self,
        context: &OpContext,
        cluster: ClusterId,
        id: CaptureId,
    ) -> Result<Capture> {
        let facts = self.cluster_facts(context, cluster).await?;
        Ok(view(&self.capture(cluster, id).await?, &facts))
    }

    pub async fn captured_list(
        &self,
        context: &OpContext,
        cluster: ClusterId,
        id: CaptureId,
        query: &CapturedQuery,
    ) -> Result<CapturedPage> {
        context.require(Permission::ReadMessages, cluster)?;
        let (before, limit) =
            (parse_cursor(query.cursor.as_deref())?.unwrap_or(i64::MAX), parse_limit(query.limit)?);
        let capture = self.capture(cluster, id).await?;
        let (specimens, has_more) =
            self.store.captured_page(capture.id, given(&query.address), before, limit).await?;
        let max_body_bytes = query.max_body_bytes.map_or(usize::MAX, |bytes| bytes as usize);
        Ok(CapturedPage {
            next_cursor: specimens.last().filter(|_| has_more).and_then(|last| cursor(&last.id)),
            items: specimens.into_iter().map(|specimen| specimen.view(max_body_bytes)).collect(),
        })
    }

    pub async fn captured_get(
        &self,
        context: &OpContext,
        cluster: ClusterId,
        id: CaptureId,
        message: i64,
    ) -> Result<CapturedMessage> {
        context.require(Permission::ReadMessages, cluster)?;
        let found = self.store.captured_by_ids(self.capture(cluster, id).await?.id, &[message]).await?.pop();
        let gone =
            || Fault::not_found("captured message").advise("It may have passed the retention or the quota.");
        Ok(found.ok_or_else(gone)?.view(usize::MAX))
    }

    pub async fn tap_leftover_list(&self, context: &OpContext, cluster: ClusterId) -> Result<TapLeftovers> {
        self.cluster_record(context, cluster).await?;
        self.workers.tap_leftovers(cluster).await
    }

    pub(super) async fn captured_drafts(
        &self,
        context: &OpContext,
        cluster: ClusterId,
        id: CaptureId,
        resend: &Resend,
    ) -> Result<Vec<NewMessage>> {
        context.require(Permission::ReadMessages, cluster)?;
        let (capture, ids) = (self.capture(cluster, id).await?, resend.ids()?);
        let (mut found, mut bytes) = (Vec::new(), 0);
        for ids in ids.chunks(20) {
            let specimens = self.store.captured_by_ids(capture.id, ids).await?;
            bytes +=
                specimens.iter().filter_map(|specimen| specimen.body.as_ref()).map(Vec::len).sum::<usize>();
            if bytes > 32 << 20 {
                return Err(Fault::new(ErrorCode::RequestTooLarge, "Their bodies come to more than 32 MiB.")
                    .advise("Resend fewer at once."));
            }
            found.extend(specimens);
        }
        Resend::messages(ids.len(), found)
    }

    /// Oldest first.
    pub(super) async fn listed_captures(&self, cluster: ClusterId) -> Result<Vec<CaptureRecord>> {
        let mut captures = self.store.capture_list(cluster).await?;
        captures.retain(|capture| !capture.is_deleted && !capture.is_traced);
        Ok(captures)
    }

    pub(super) async fn plan_taps(&self, facts: &ClusterFacts, wishes: &RingWishes) -> Result<CapturePlan> {
        require_role(&facts.settings)?;
        let captures = self.store.capture_list(facts.id).await?;
        let running = captures.iter().filter(|capture| capture.is_running(Utc::now())).count();
        if running >= MAX_RUNNING || captures.iter().filter(|capture| !capture.is_deleted).count() >= MAX_KEPT
        {
            let detail = format!(
                "A cluster may have {MAX_KEPT} captures and expectations, of which {MAX_RUNNING} may be running."
            );
            return Err(Fault::new(ErrorCode::Conflict, detail).advise("Delete one first."));
        }
        self.workers.plan_capture(facts.id, wishes).await
    }

    async fn capture(&self, cluster: ClusterId, id: CaptureId) -> Result<CaptureRecord> {
        self.listed_captures(cluster)
            .await?
            .into_iter()
            .find(|capture| capture.id == id)
            .ok_or_else(|| Fault::not_found("capture"))
    }
}

pub(super) fn view(capture: &CaptureRecord, facts: &ClusterFacts) -> Capture {
    capture.view(&facts.node_sites(Utc::now()), &facts.settings, Utc::now())
}

pub(crate) struct StartCapture(pub ClusterId, pub NewCapture);

impl Command for StartCapture {
    type Plan = (ClusterFacts, CaptureRecord);
    type Output = Capture;

    fn action(&self) -> Action {
        Action::new("capture.start", Permission::ManageCaptures)
    }

    fn cluster(&self) -> Option<ClusterId> {
        Some(self.0)
    }

    fn target(&self) -> String {
        given(&self.1.filter)
            .map_or(self.1.pattern.clone(), |filter| format!("{}, where {filter}", self.1.pattern))
    }

    async fn plan(self, services: &Services, context: &OpContext) -> Result<Planned<Self::Plan>> {
        let facts = services.cluster_facts(context, self.0).await?;
        let (wishes, _) = (self.1.check(&facts.settings)?, self.1.end(Utc::now())?);
        let (plan, now) = (services.plan_taps(&facts, &wishes).await?, Utc::now());
        let end = self.1.end(now)?;
        let summary = format!("Captures {}, until {}.", plan.in_words(), end.format("%Y-%m-%d %H:%M UTC"));
        let capture =
            CaptureRecord::new(plan.definition.clone(), &context.principal.username, now, Some(end));
        Ok(Planned::new((facts, capture), summary).tapping(Some(plan)))
    }

    async fn apply((facts, capture): Self::Plan, permit: &mut Permit<'_>) -> Result<Capture> {
        permit.change().await?.capture_insert(facts.id, &capture).await?;
        Ok(view(&capture, &facts))
    }
}

pub(crate) struct EndCapture {
    pub cluster: ClusterId,
    pub id: CaptureId,
    /// With its messages.
    pub deletes: bool,
}

impl Command for EndCapture {
    type Plan = (ClusterFacts, CaptureRecord);
    type Output = Capture;

    fn action(&self) -> Action {
        Action::new(if self.deletes { "capture.delete" } else { "capture.stop" }, Permission::ManageCaptures)
    }

    fn cluster(&self) -> Option<ClusterId> {
        Some(self.cluster)
    }

    fn target(&self) -> String {
        self.id.to_string()
    }

    async fn plan(self, services: &Services, context: &OpContext) -> Result<Planned<Self::Plan>> {
        let facts = services.cluster_facts(context, self.cluster).await?;
        let (capture, now) = (services.capture(self.cluster, self.id).await?, Utc::now());
        let (pattern, stored) =
            (&capture.definition.pattern, count(capture.stock.stored_count, "stored message"));
        let summary = match (self.deletes, capture.is_running(now)) {
            (true, true) => {
                format!("Removes the taps of the capture of {pattern}, and deletes it with its {stored}.")
            }
            (true, false) => format!("Deletes the capture of {pattern}, with its {stored}."),
            (false, true) => {
                format!("Stops the capture of {pattern} and removes its taps. It keeps its {stored}.")
            }
            (false, false) => return Err(Fault::new(ErrorCode::Conflict, "The capture has already ended.")),
        };
        let ended =
            CaptureRecord { ends_at: capture.ends_at.min(Some(now)), is_deleted: self.deletes, ..capture };
        Ok(Planned::new((facts, ended), summary))
    }

    async fn apply((facts, capture): Self::Plan, permit: &mut Permit<'_>) -> Result<Capture> {
        permit
            .change()
            .await?
            .capture_end(capture.id, capture.ends_at.unwrap_or_else(Utc::now), capture.is_deleted)
            .await?;
        Ok(view(&capture, &facts))
    }
}

pub(crate) struct RemoveLeftovers(pub ClusterId);

impl Command for RemoveLeftovers {
    type Plan = (ClusterId, Vec<TapLeftover>);
    /// Those that are still there.
    type Output = TapLeftovers;

    fn action(&self) -> Action {
        Action::new("capture.clean", Permission::ManageCaptures)
    }

    fn cluster(&self) -> Option<ClusterId> {
        Some(self.0)
    }

    fn target(&self) -> String {
        "leftover taps".into()
    }

    async fn plan(self, services: &Services, context: &OpContext) -> Result<Planned<Self::Plan>> {
        let taps = services.tap_leftover_list(context, self.0).await?.items;
        let contents = match taps.iter().map(|tap| tap.held_count).sum() {
            0 => String::new(),
            held => format!(", with {}", count(held, "copied message")),
        };
        let summary = format!("Removes {}{contents}.", count(taps.len() as i64, "leftover tap"));
        Ok(Planned::new((self.0, taps), summary))
    }

    async fn apply((cluster, taps): Self::Plan, permit: &mut Permit<'_>) -> Result<TapLeftovers> {
        permit.workers().remove_taps(cluster, &taps).await
    }

    fn conclusion(left: &TapLeftovers) -> Option<AuditResult> {
        (!left.complete || !left.items.is_empty())
            .then(|| AuditResult::new(AuditOutcome::Partial, "Some nodes may still have leftover taps."))
    }
}
