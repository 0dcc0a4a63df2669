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

/// What a change to messages or brokers must meet when an agent asks for it.
pub(crate) struct AgentRules {
    pub is_read_only: bool,
    /// `None` in a dry run, which needs none.
    pub confirm: Option<String>,
}

impl AgentRules {
    /// `name` is that of the `subject`, if the change takes something away.
    pub(super) fn check(&self, name: Option<&str>, subject: &str) -> Result<()> {
        match (name, &self.confirm) {
            _ if self.is_read_only => Err(read_only()),
            (Some(name), Some(confirm)) if name != confirm => {
                let detail = format!("A real run needs `confirm` to be the exact name of the {subject}.");
                Err(Fault::new(ErrorCode::ConfirmationRequired, detail)
                    .advise("Show the dry run to the user, and confirm only if they agree. `override` does not replace it."))
            }
            _ => Ok(()),
        }
    }
}

fn read_only() -> Fault {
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
