//! Runs and the trash. A command stores what is to be done, and the cluster's owner then does it.

use brokerdeck_model::access::Permission;
use brokerdeck_model::audit::{AuditOutcome, AuditResult};
use brokerdeck_model::change::Impact;
use brokerdeck_model::fault::{ErrorCode, Fault, Result};
use brokerdeck_model::id::{ClusterId, RunId};
use brokerdeck_model::page::{Page, parse_cursor, parse_limit};
use brokerdeck_model::run::{
    NewRun, Preparation, RestoreTrash, Run, RunDetail, RunKind, RunPlan, RunQuery, RunRecord, RunRequest,
    Wish,
};
use brokerdeck_model::text::{count, some_of};
use brokerdeck_model::trash::{TrashEntry, TrashRecord};
use chrono::Utc;

use super::agent::AgentRules;
use super::gate::{Action, Command, Mode, Permit, Planned};
use super::{OpContext, Services};

/// For one cluster.
const MAX_OPEN_RUNS: usize = 10;
const MAX_TRASH_ENTRIES: usize = 200;

impl Services {
    pub async fn run_list(
        &self,
        context: &OpContext,
        cluster: ClusterId,
        query: &RunQuery,
    ) -> Result<Page<Run>> {
        self.cluster_record(context, cluster).await?;
        let (limit, before) = (parse_limit(query.limit)?, parse_cursor(query.cursor.as_deref())?);
        let mut runs = match query.open {
            true => self.store.run_list_open(cluster).await?,
            false => self.store.run_list(cluster, before, limit + 1).await?,
        };
        runs.retain(|run| before.is_none_or(|before| (run.created_at, run.id) < before));
        Ok(Page::cut(runs.into_iter().map(RunRecord::view).collect(), limit, |run| (run.created_at, run.id)))
    }

    pub async fn run_get(&self, context: &OpContext, cluster: ClusterId, id: RunId) -> Result<RunDetail> {
        self.cluster_record(context, cluster).await?;
        let (run, lanes) = self.store.run_find(cluster, id).await?.ok_or_else(|| Fault::not_found("run"))?;
        Ok(RunDetail { run: run.view(), lanes: lanes.into_iter().map(|lane| lane.report).collect() })
    }

    pub async fn trash_list(&self, context: &OpContext, cluster: ClusterId) -> Result<Page<TrashEntry>> {
        self.cluster_record(context, cluster).await?;
        Ok(Page::whole(self.store.trash_list(cluster).await?.into_iter().map(TrashRecord::view).collect()))
    }

    pub async fn trash_get(&self, context: &OpContext, cluster: ClusterId, id: RunId) -> Result<TrashEntry> {
        Ok(self.trash(context, cluster, id).await?.view())
    }

    async fn trash(&self, context: &OpContext, cluster: ClusterId, id: RunId) -> Result<TrashRecord> {
        self.cluster_record(context, cluster).await?;
        let found = self.store.trash_list(cluster).await?.into_iter().find(|entry| entry.id == id);
        found.ok_or_else(|| {
            Fault::not_found("trash entry").advise("It may have been restored, or its time may be up.")
        })
    }

    /// One that no run is using and that is not being emptied.
    async fn idle_trash(&self, context: &OpContext, cluster: ClusterId, id: RunId) -> Result<TrashRecord> {
        match self.trash(context, cluster, id).await? {
            TrashRecord { is_emptying: true, .. } => Err(being_emptied()),
            TrashRecord { open_run: Some(_), .. } => {
                Err(conflict("A run is still working on this trash entry.")
                    .advise("Wait for it, or stop it."))
            }
            entry => Ok(entry),
        }
    }

    async fn check_room_for(&self, cluster: ClusterId, request: &RunRequest) -> Result<()> {
        let (open, run) = (self.store.run_list_open(cluster).await?, &request.definition);
        if open.len() >= MAX_OPEN_RUNS {
            return Err(
                conflict(&format!("A cluster may have {MAX_OPEN_RUNS} runs open.")).advise("Stop one first.")
            );
        }
        if run.kind == RunKind::Park && self.store.trash_list(cluster).await?.len() >= MAX_TRASH_ENTRIES {
            return Err(conflict(&format!("A cluster's trash may hold {MAX_TRASH_ENTRIES} entries."))
                .advise("Empty some first."));
        }
        let takes_from_queues = |kind: RunKind| !kind.is_of_queues() && kind != RunKind::Restore;
        let mut busy = open
            .iter()
            .filter(|other| takes_from_queues(other.definition.kind) && takes_from_queues(run.kind));
        match busy.find_map(|other| {
            Some((other.id, run.queues.iter().find(|name| other.definition.queues.contains(name))?))
        }) {
            Some((id, queue)) => {
                Err(conflict(&format!("The run {id} is still taking messages from {queue}."))
                    .advise("Wait for it or stop it. A purge without a run does not have to wait."))
            }
            None => Ok(()),
        }
    }
}

fn conflict(detail: &str) -> Fault {
    Fault::new(ErrorCode::Conflict, detail)
}

fn being_emptied() -> Fault {
    conflict("This trash entry is being emptied.")
}

pub(crate) struct StartRun {
    cluster: ClusterId,
    order: Order,
    is_preview: bool,
    agent: Option<AgentRules>,
}

enum Order {
    New(NewRun),
    Restore(RunId, RestoreTrash),
}

impl StartRun {
    pub fn new(cluster: ClusterId, run: NewRun, mode: Mode) -> Self {
        Self { cluster, order: Order::New(run), is_preview: mode == Mode::DryRun, agent: None }
    }

    pub fn restore(cluster: ClusterId, trash: RunId, restore: RestoreTrash, mode: Mode) -> Self {
        Self { cluster, order: Order::Restore(trash, restore), is_preview: mode == Mode::DryRun, agent: None }
    }

    pub fn for_agent(self, rules: AgentRules) -> Self {
        Self { agent: Some(rules), ..self }
    }
}

impl Command for StartRun {
    type Plan = (ClusterId, RunRecord, RunPlan, Option<TrashRecord>, String);
    type Output = StartedRun;

    fn action(&self) -> Action {
        let kind = match &self.order {
            Order::New(run) => run.kind,
            Order::Restore(..) => RunKind::Restore,
        };
        Action::new(kind.action(), kind.permission())
    }

    fn cluster(&self) -> Option<ClusterId> {
        Some(self.cluster)
    }

    fn target(&self) -> String {
        match &self.order {
            Order::New(run) => run.describe(),
            Order::Restore(trash, _) => format!("trash entry {trash}"),
        }
    }

    async fn plan(self, services: &Services, context: &OpContext) -> Result<Planned<Self::Plan>> {
        let (cluster, settings) =
            (self.cluster, services.cluster_facts(context, self.cluster).await?.settings);
        let request = match self.order {
            Order::New(run) => run.check(self.is_preview)?,
            Order::Restore(trash, restore) => {
                restore.check(services.idle_trash(context, cluster, trash).await?, self.is_preview)?
            }
        };
        if let Some(rules) = &self.agent {
            rules.check(
                request.name_to_confirm().as_deref(),
                "queue, or the queues in order with commas between",
            )?;
        }
        services.check_room_for(cluster, &request).await?;
        let plan = services.workers.plan_run(cluster, &request).await?;
        if plan.lanes().any(|frozen| matches!(frozen.lane.preparation, Some(Preparation::Queue(_)))) {
            let advice = "The queue is gone, and creating it again needs that. Or give another `target`.";
            context.require(Permission::ManageQueues, cluster).map_err(|fault| fault.advise(advice))?;
        }
        let keep = settings.trash_keep(request.keep_hours);
        let (impact, summary) = plan.outlook(&request, keep)?;
        let run = plan.record(&request, &impact, &context.principal.username, Utc::now());
        let (trash, is_capped) = (plan.trash(&run, keep), !run.definition.kind.is_of_queues());
        Ok(Planned::new((cluster, run, plan, trash, summary.clone()), summary).affecting(impact, is_capped))
    }

    async fn apply(
        (cluster, run, plan, trash, intention): Self::Plan,
        permit: &mut Permit<'_>,
    ) -> Result<StartedRun> {
        let change = permit.change().await?;
        match (&trash, run.definition.trash_id) {
            (Some(trash), _) => change.trash_insert(cluster, trash).await?,
            (None, Some(id)) if !change.trash_reprieve(id).await? => return Err(being_emptied()),
            _ => {}
        }
        for notes in plan.nodes.iter().flat_map(|node| &node.origins) {
            change.origin_put(cluster, notes).await?;
        }
        change.run_insert(cluster, &run, plan.lanes()).await?;
        Ok(StartedRun { run: run.view(), intention })
    }

    fn conclusion(StartedRun { run, intention }: &StartedRun) -> Option<AuditResult> {
        Some(AuditResult::new(AuditOutcome::Succeeded, &format!("{intention} It is the run {}.", run.id)))
    }
}

/// Callers get only the run.
#[derive(serde::Serialize)]
pub(crate) struct StartedRun {
    #[serde(flatten)]
    run: Run,
    #[serde(skip)]
    intention: String,
}

pub(crate) struct SteerRun {
    cluster: ClusterId,
    id: RunId,
    wish: Wish,
    /// Of a run that the caller may see.
    kind: Option<RunKind>,
}

impl SteerRun {
    /// It reads the run first, since its kind decides the permission.
    pub async fn new(
        services: &Services,
        context: &OpContext,
        cluster: ClusterId,
        id: RunId,
        wish: Wish,
    ) -> Self {
        let kind = services.run_get(context, cluster, id).await.ok().map(|detail| detail.run.definition.kind);
        Self { cluster, id, wish, kind }
    }
}

impl Command for SteerRun {
    type Plan = Self;
    type Output = Run;

    fn action(&self) -> Action {
        let name = match self.wish {
            Wish::Go => "run.resume",
            Wish::Pause => "run.pause",
            Wish::Stop => "run.stop",
        };
        Action::new(name, self.kind.map_or(Permission::ChangeMessages, RunKind::permission))
    }

    fn cluster(&self) -> Option<ClusterId> {
        Some(self.cluster)
    }

    fn target(&self) -> String {
        self.id.to_string()
    }

    async fn plan(self, services: &Services, context: &OpContext) -> Result<Planned<Self>> {
        let run = services.run_get(context, self.cluster, self.id).await?.run;
        context.require(run.definition.kind.permission(), self.cluster)?;
        if run.ended_at.is_some() {
            return Err(has_ended());
        }
        let verb = match self.wish {
            Wish::Go => "Resumes",
            Wish::Pause => "Pauses",
            Wish::Stop => "Stops",
        };
        let queues = some_of(run.definition.queues.iter().map(String::as_str));
        Ok(Planned::new(self, format!("{verb} the run on {queues}, which stands at {}", run.summary)))
    }

    async fn apply(Self { id, wish, .. }: Self, permit: &mut Permit<'_>) -> Result<Run> {
        Ok(permit.change().await?.run_steer(id, wish).await?.ok_or_else(has_ended)?.view())
    }
}

fn has_ended() -> Fault {
    conflict("The run has ended, or is being stopped.").advise("Start a new one for what is left.")
}

pub(crate) struct EmptyTrash {
    pub cluster: ClusterId,
    pub id: RunId,
    pub agent: Option<AgentRules>,
}

impl Command for EmptyTrash {
    type Plan = TrashRecord;
    type Output = TrashEntry;

    fn action(&self) -> Action {
        Action::new("trash.empty", Permission::ChangeMessages)
    }

    fn cluster(&self) -> Option<ClusterId> {
        Some(self.cluster)
    }

    fn target(&self) -> String {
        self.id.to_string()
    }

    async fn plan(self, services: &Services, context: &OpContext) -> Result<Planned<TrashRecord>> {
        let entry = services.idle_trash(context, self.cluster, self.id).await?;
        if let Some(rules) = &self.agent {
            rules.check(Some(&self.id.to_string()), "trash entry, which is its id")?;
        }
        let impact = Impact { affected_count: entry.message_count(), ..Impact::default() };
        let (messages, queues) =
            (count(impact.affected_count, "message"), some_of(entry.queues.iter().map(String::as_str)));
        Ok(Planned::new(entry, format!("Deletes for good {messages} that were parked from {queues}."))
            .affecting(impact, true))
    }

    async fn apply(entry: TrashRecord, permit: &mut Permit<'_>) -> Result<TrashEntry> {
        permit.change().await?.trash_empty(entry.id).await?;
        Ok(TrashRecord { is_emptying: true, ..entry }.view())
    }
}
