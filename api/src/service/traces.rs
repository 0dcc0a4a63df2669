//! Request-reply tracing. Figures need only `cluster.read`. A flow has its messages' ids, and so needs `messages.read`.

use brokerdeck_model::access::Permission;
use brokerdeck_model::capture::CaptureRecord;
use brokerdeck_model::cluster::ClusterFacts;
use brokerdeck_model::fault::{ErrorCode, Fault, Result};
use brokerdeck_model::history::RangeQuery;
use brokerdeck_model::id::{CaptureId, ClusterId};
use brokerdeck_model::message::MessageQuery;
use brokerdeck_model::page::{Page, parse_cursor, parse_limit};
use brokerdeck_model::text::count;
use brokerdeck_model::trace::{
    Expectation, ExpectationRecord, FlowDetail, FlowListQuery, NewExpectation, Outlook, StepFigures,
    TraceFigures, TraceProgress, TraceSample, TraceSummary, TracedFlow,
};
use chrono::Utc;

use super::gate::{Action, Command, Permit, Planned};
use super::{OpContext, Services, captures};

const MAX_EXPECTATIONS: usize = 50;
const MAX_SAMPLED_QUEUES: usize = 10;

impl Services {
    pub async fn expectation_list(
        &self,
        context: &OpContext,
        cluster: ClusterId,
    ) -> Result<Page<Expectation>> {
        let facts = self.cluster_facts(context, cluster).await?;
        let (captures, mut items) = (self.store.capture_list(cluster).await?, Vec::new());
        for expectation in self.store.expectation_list(cluster).await? {
            let recent = self.store.trace_recent(&expectation, Utc::now()).await?;
            items.push(view(expectation, &captures, &facts, recent));
        }
        Ok(Page::whole(items))
    }

    pub async fn expectation_get(
        &self,
        context: &OpContext,
        cluster: ClusterId,
        id: CaptureId,
    ) -> Result<Expectation> {
        let (facts, expectation) =
            (self.cluster_facts(context, cluster).await?, self.expectation(context, cluster, id).await?);
        let recent = self.store.trace_recent(&expectation, Utc::now()).await?;
        Ok(view(expectation, &self.store.capture_list(cluster).await?, &facts, recent))
    }

    pub async fn trace_summary(
        &self,
        context: &OpContext,
        cluster: ClusterId,
        id: CaptureId,
        range: &RangeQuery,
    ) -> Result<TraceSummary> {
        self.expectation(context, cluster, id).await?;
        Ok(self.store.trace_summary(id, range.axis(Utc::now())?).await?)
    }

    pub async fn trace_flow_list(
        &self,
        context: &OpContext,
        cluster: ClusterId,
        id: CaptureId,
        query: &FlowListQuery,
    ) -> Result<Page<TracedFlow>> {
        context.require(Permission::ReadMessages, cluster)?;
        self.expectation(context, cluster, id).await?;
        let (before, limit) = (parse_cursor(query.cursor.as_deref())?, parse_limit(query.limit)?);
        let flows = self.store.trace_flow_list(id, query, before, limit + 1).await?;
        Ok(Page::cut(flows, limit, |flow| (flow.started_at, flow.id)))
    }

    pub async fn trace_flow_get(
        &self,
        context: &OpContext,
        cluster: ClusterId,
        id: CaptureId,
        flow: i64,
    ) -> Result<FlowDetail> {
        context.require(Permission::ReadMessages, cluster)?;
        self.expectation(context, cluster, id).await?;
        self.store
            .trace_flow_find(id, flow)
            .await?
            .ok_or_else(|| Fault::not_found("flow").advise("It may have passed the retention."))
    }

    pub async fn trace_sample(
        &self,
        context: &OpContext,
        cluster: ClusterId,
        id: CaptureId,
    ) -> Result<TraceSample> {
        context.require(Permission::ReadMessages, cluster)?;
        let definition = self.expectation(context, cluster, id).await?.definition;
        let (plan, requests) = (self.workers.plan_search(cluster, "").await?, definition.requests());
        let mut sample = TraceSample::new(Utc::now());
        sample
            .faults
            .extend(plan.nodes.iter().filter_map(|node| Some(node.fault.clone()?.about(&node.node_name))));
        let mut targets =
            plan.targets.into_iter().rev().filter(|target| requests.admits(&target.key.address));
        for target in targets.by_ref().take(MAX_SAMPLED_QUEUES) {
            let (queue, node) = (target.key.name.clone(), Some(target.node));
            let query = MessageQuery {
                queue,
                node,
                max_body_bytes: Some(0),
                limit: Some(50),
                ..MessageQuery::default()
            };
            match self.workers.browse(cluster, &query.check()?).await {
                Ok(page) => {
                    (sample.waiting_count, sample.in_flight_count) = (
                        sample.waiting_count + page.tally.ready,
                        sample.in_flight_count + page.tally.in_flight,
                    );
                    page.items.iter().for_each(|message| sample.add(&target.key.name, message, &definition));
                }
                Err(fault) => sample.faults.push(fault),
            }
        }
        if let rest @ 1.. = targets.count() {
            sample.faults.push(Fault::new(
                ErrorCode::BrokerReplyTooLarge,
                format!("The sample leaves out {}.", count(rest as i64, "shallower queue")),
            ));
        }
        Ok(sample)
    }

    async fn expectation(
        &self,
        context: &OpContext,
        cluster: ClusterId,
        id: CaptureId,
    ) -> Result<ExpectationRecord> {
        context.require(Permission::Read, cluster)?;
        let found =
            self.store.expectation_list(cluster).await?.into_iter().find(|expectation| expectation.id == id);
        found.ok_or_else(|| Fault::not_found("expectation"))
    }
}

fn view(
    expectation: ExpectationRecord,
    all: &[CaptureRecord],
    facts: &ClusterFacts,
    recent: TraceFigures,
) -> Expectation {
    let capture = all.iter().find(|capture| capture.id == expectation.id);
    let outlook = capture.map(|capture| Outlook::new(&expectation, capture, facts, Utc::now()));
    expectation.view(capture.map(|capture| captures::view(capture, facts)), outlook.as_ref(), recent)
}

pub(crate) struct CreateExpectation(pub ClusterId, pub NewExpectation);

impl Command for CreateExpectation {
    type Plan = (ClusterFacts, ExpectationRecord, Option<CaptureRecord>);
    type Output = Expectation;

    fn action(&self) -> Action {
        Action::new("expectation.create", Permission::ManageCaptures)
    }

    fn cluster(&self) -> Option<ClusterId> {
        Some(self.0)
    }

    fn target(&self) -> String {
        self.1.request_address.clone()
    }

    async fn plan(self, services: &Services, context: &OpContext) -> Result<Planned<Self::Plan>> {
        let facts = services.cluster_facts(context, self.0).await?;
        let (definition, wishes) = self.1.check(&facts.settings)?;
        let others = services.store.expectation_list(self.0).await?;
        if others.iter().any(|other| other.definition.name == definition.name) {
            return Err(Fault::new(
                ErrorCode::Conflict,
                format!("Another expectation is called {}.", definition.name),
            )
            .advise("Give this one a `name`."));
        }
        if others.len() >= MAX_EXPECTATIONS {
            return Err(Fault::new(
                ErrorCode::Conflict,
                format!("A cluster may have {MAX_EXPECTATIONS} expectations."),
            ));
        }
        let plan = match wishes {
            Some(wishes) => Some(services.plan_taps(&facts, &wishes).await?),
            None => None,
        };
        let summary = match &plan {
            Some(plan) => {
                format!("Traces calls to {} by tapping {}.", definition.request_address, plan.in_words())
            }
            None => format!(
                "Samples the requests that wait on {}, by browsing. Nothing is put on the brokers.",
                definition.request_address
            ),
        };
        let (created_by, created_at) = (context.principal.username.clone(), Utc::now());
        let capture = plan
            .as_ref()
            .map(|plan| CaptureRecord::new(plan.definition.clone(), &created_by, created_at, None));
        let progress = TraceProgress {
            last_event: services.store.event_log(self.0).await?.0.last_id,
            ..TraceProgress::default()
        };
        let id = capture.as_ref().map_or_else(CaptureId::random, |capture| capture.id);
        let expectation = ExpectationRecord { id, definition, created_at, created_by, progress };
        Ok(Planned::new((facts, expectation, capture), summary).tapping(plan))
    }

    async fn apply(
        (facts, expectation, capture): Self::Plan,
        permit: &mut Permit<'_>,
    ) -> Result<Expectation> {
        let change = permit.change().await?;
        change.expectation_insert(facts.id, &expectation).await?;
        if let Some(capture) = &capture {
            change.capture_insert(facts.id, capture).await?;
        }
        let ExpectationRecord { id, definition, created_at: since, .. } = expectation.clone();
        Ok(view(
            expectation,
            capture.as_slice(),
            &facts,
            TraceFigures { id, definition, since, figures: StepFigures::default() },
        ))
    }
}

pub(crate) struct DeleteExpectation(pub ClusterId, pub CaptureId);

impl Command for DeleteExpectation {
    type Plan = CaptureId;
    type Output = ();

    fn action(&self) -> Action {
        Action::new("expectation.delete", Permission::ManageCaptures)
    }

    fn cluster(&self) -> Option<ClusterId> {
        Some(self.0)
    }

    fn target(&self) -> String {
        self.1.to_string()
    }

    async fn plan(self, services: &Services, context: &OpContext) -> Result<Planned<CaptureId>> {
        let definition = services.expectation(context, self.0, self.1).await?.definition;
        let rest = if definition.taps { ", with its taps and its flows" } else { "" };
        Ok(Planned::new(self.1, format!("Deletes the expectation {}{rest}.", definition.name)))
    }

    async fn apply(id: CaptureId, permit: &mut Permit<'_>) -> Result<()> {
        Ok(permit.change().await?.expectation_delete(id, Utc::now()).await?)
    }
}
