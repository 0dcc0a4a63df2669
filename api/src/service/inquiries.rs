//! Reads that answer in one call what the console asks in several.

use brokerdeck_model::diagnosis::{FindingPage, FindingQuery};
use brokerdeck_model::fault::{Fault, Result};
use brokerdeck_model::history::RangeQuery;
use brokerdeck_model::id::ClusterId;
use brokerdeck_model::page::Page;
use brokerdeck_model::trace::{Expectation, FlowDetail, FlowListQuery, StepFigures, TraceSample, TracedFlow};

use super::{OpContext, Services};

/// Steps lie on round times, so the finest keep the totals closest to the range.
const TOTAL_POINTS: u32 = 1000;

pub(crate) struct TraceQuestion {
    /// Its name or id.
    pub expectation: Option<String>,
    pub flow: Option<i64>,
    /// What the totals cover.
    pub last_seconds: Option<u32>,
    pub flows: FlowListQuery,
}

pub(crate) enum TraceAnswer {
    Expectations(Vec<Expectation>),
    /// All that an expectation without taps has.
    Sample(TraceSample),
    Flow(Box<FlowDetail>),
    Flows {
        expectation: Box<Expectation>,
        total: StepFigures,
        flows: Page<TracedFlow>,
    },
}

impl Services {
    /// Fails for a queue that does not exist, since no findings for a mistyped name would read as a healthy queue.
    pub async fn diagnose(
        &self,
        context: &OpContext,
        cluster: ClusterId,
        query: &FindingQuery,
    ) -> Result<FindingPage> {
        if let Some(queue) = &query.queue {
            self.queue_key(context, cluster, queue).await?;
        }
        self.finding_list(context, cluster, query).await
    }

    pub async fn trace(
        &self,
        context: &OpContext,
        cluster: ClusterId,
        question: TraceQuestion,
    ) -> Result<TraceAnswer> {
        let all = self.expectation_list(context, cluster).await?.items;
        let Some(wanted) = question.expectation else { return Ok(TraceAnswer::Expectations(all)) };
        let found = all.into_iter().find(|one| one.definition.name == wanted || one.id.to_string() == wanted);
        let expectation = found
            .ok_or_else(|| Fault::not_found("expectation").advise("Leave `expectation` out to list them."))?;
        let id = expectation.id;
        if !expectation.definition.taps {
            return Ok(TraceAnswer::Sample(self.trace_sample(context, cluster, id).await?));
        }
        if let Some(flow) = question.flow {
            return Ok(TraceAnswer::Flow(Box::new(self.trace_flow_get(context, cluster, id, flow).await?)));
        }
        let range = RangeQuery {
            points: Some(TOTAL_POINTS),
            last_seconds: question.last_seconds,
            from: None,
            to: None,
        };
        Ok(TraceAnswer::Flows {
            expectation: Box::new(expectation),
            total: self.trace_summary(context, cluster, id, &range).await?.total,
            flows: self.trace_flow_list(context, cluster, id, &question.flows).await?,
        })
    }
}
