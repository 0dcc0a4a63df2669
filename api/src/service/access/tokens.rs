//! API tokens. Each user sees and revokes their own, and an administrator anyone's.

use brokerdeck_model::access::{Grant, IssuedToken, NewToken, Permission, Scope, Token};
use brokerdeck_model::fault::{Fault, Result};
use brokerdeck_model::id::{TokenId, UserId};
use brokerdeck_model::page::Page;
use brokerdeck_model::text::label;
use brokerdeck_runtime::keys::{random_token, token_hash};
use chrono::Utc;

use crate::service::context::Need;
use crate::service::gate::{Action, Command, Permit, Planned};
use crate::service::{OpContext, Services};

/// Lets secret scanners recognise a leaked token.
const TOKEN_PREFIX: &str = "bd_";
const MAX_TOKENS_PER_USER: usize = 1000;

impl Services {
    /// With no `user`, the caller's own.
    pub async fn token_list(&self, context: &OpContext, user: Option<UserId>) -> Result<Page<Token>> {
        context.meets(need(user), Scope::Everywhere)?;
        Ok(Page::whole(self.store.token_list(user.unwrap_or(context.principal.user_id)).await?))
    }
}

fn need(user: Option<UserId>) -> Need {
    user.map_or(Need::WholeUser, |_| Permission::ManageAccess.into())
}

pub(crate) struct CreateToken(pub NewToken);

impl Command for CreateToken {
    type Plan = (UserId, NewToken);
    type Output = IssuedToken;

    fn action(&self) -> Action {
        Action::new("token.create", Need::Session)
    }

    fn target(&self) -> String {
        self.0.name.clone()
    }

    async fn plan(self, services: &Services, context: &OpContext) -> Result<Planned<Self::Plan>> {
        let mut token = NewToken { name: label("name", &self.0.name)?, ..self.0 };
        if token.expires_at.is_some_and(|expiry| expiry <= Utc::now()) {
            return Err(Fault::invalid("`expiresAt` must be in the future."));
        }
        if let Some(grants) = token.grants.take() {
            if grants.is_empty() {
                return Err(Fault::invalid("`grants` is empty.")
                    .advise("Leave it out for a token that may do all that you may."));
            }
            token.grants = Some(
                services
                    .check_grants(grants, &[], |cluster| context.principal.rights.knows_of(cluster))
                    .await?,
            );
        }
        if services.token_list(context, None).await?.items.len() >= MAX_TOKENS_PER_USER {
            return Err(Fault::invalid(format!("You have {MAX_TOKENS_PER_USER} tokens."))
                .advise("Revoke some first."));
        }
        let clusters = services.store.cluster_names().await?;
        let narrowing = token
            .grants
            .as_deref()
            .map(|grants| format!(", narrowed to {}", Grant::describe_all(grants, &clusters)));
        let summary = format!("Creates the API token {}{}.", token.name, narrowing.unwrap_or_default());
        Ok(Planned::new((context.principal.user_id, token), summary))
    }

    async fn apply((user, new): Self::Plan, permit: &mut Permit<'_>) -> Result<IssuedToken> {
        let token = format!("{TOKEN_PREFIX}{}", random_token()?);
        let details = permit.change().await?.token_create(user, &new, &token_hash(&token)).await?;
        Ok(IssuedToken { details, token })
    }
}

pub(crate) struct RevokeToken {
    /// With none, the caller's own.
    pub user: Option<UserId>,
    pub id: TokenId,
}

impl Command for RevokeToken {
    type Plan = TokenId;
    type Output = ();

    fn action(&self) -> Action {
        Action::new("token.revoke", need(self.user))
    }

    fn target(&self) -> String {
        self.id.to_string()
    }

    async fn plan(self, services: &Services, context: &OpContext) -> Result<Planned<TokenId>> {
        let tokens = services.token_list(context, self.user).await?.items;
        let token =
            tokens.iter().find(|token| token.id == self.id).ok_or_else(|| Fault::not_found("token"))?;
        Ok(Planned::new(
            token.id,
            format!("Revokes the API token {}. Whatever uses it stops working.", token.name),
        ))
    }

    async fn apply(id: TokenId, permit: &mut Permit<'_>) -> Result<()> {
        Ok(permit.change().await?.token_delete(id).await?)
    }
}
