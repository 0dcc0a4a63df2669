//! Agents may be barred from every change. The gate does the refusing, so that it is audited.

use brokerdeck_model::access::Scope;
use brokerdeck_model::change::Outcome;
use brokerdeck_model::fault::{ErrorCode, Fault, Result};
use brokerdeck_model::id::ClusterId;

use super::gate::{Action, Command, Mode, Permit, Planned};
use super::{OpContext, Services};

impl Services {
    /// For a change to our own tables.
    pub async fn run_for_agent<C: Command>(
        &self,
        context: &OpContext,
        command: C,
        mode: Mode,
    ) -> Result<Outcome<C::Output>> {
        self.run(context, ByAgent(command), mode).await
    }
}

pub(super) fn read_only() -> Fault {
    Fault::new(ErrorCode::FeatureOff, "MCP is read-only here.")
        .advise("Ask a person to make this change, or an administrator to turn off `mcp.read-only`.")
}

struct ByAgent<C>(C);

impl<C: Command> Command for ByAgent<C> {
    type Plan = C::Plan;
    type Output = C::Output;

    fn action(&self) -> Action {
        self.0.action()
    }

    fn cluster(&self) -> Option<ClusterId> {
        self.0.cluster()
    }

    fn scope(&self) -> Scope<'_> {
        self.0.scope()
    }

    fn target(&self) -> String {
        self.0.target()
    }

    async fn plan(self, services: &Services, context: &OpContext) -> Result<Planned<Self::Plan>> {
        if services.is_mcp_read_only().await? {
            Err(read_only())
        } else {
            self.0.plan(services, context).await
        }
    }

    async fn apply(plan: Self::Plan, permit: &mut Permit<'_>) -> Result<Self::Output> {
        C::apply(plan, permit).await
    }
}
