//! API tokens. Each user sees and revokes their own.

use brokerdeck_model::access::{IssuedToken, NewToken, Permission, Token};
use brokerdeck_model::fault::{Fault, Result};
use brokerdeck_model::id::{TokenId, UserId};
use brokerdeck_model::page::Page;
use brokerdeck_model::text::label;
use brokerdeck_runtime::keys::{random_token, token_hash};
use chrono::Utc;

use super::gate::{Action, Command, Permit, Planned};
use super::{OpContext, Services};

/// Lets secret scanners recognise a leaked token.
const TOKEN_PREFIX: &str = "bd_";
const MAX_TOKENS_PER_USER: usize = 1000;
const MAX_GRANTS: usize = 100;

impl Services {
    pub async fn token_list(&self, context: &OpContext) -> Result<Page<Token>> {
        context.require_read()?;
        Ok(Page::whole(self.store.token_list(context.principal.user_id).await?))
    }
}

pub(crate) struct CreateToken(pub NewToken);

impl Command for CreateToken {
    type Plan = (UserId, NewToken);
    type Output = IssuedToken;

    fn action(&self) -> Action {
        Action("token.create", Permission::CreateTokens)
    }

    fn target(&self) -> String {
        self.0.name.clone()
    }

    async fn plan(self, services: &Services, context: &OpContext) -> Result<Planned<Self::Plan>> {
        let token = NewToken { name: label("name", &self.0.name)?, ..self.0 };
        if token.expires_at.is_some_and(|expiry| expiry <= Utc::now()) {
            return Err(Fault::invalid("`expiresAt` must be in the future."));
        }
        if token.grants.as_ref().is_some_and(|grants| !(1..=MAX_GRANTS).contains(&grants.len())) {
            return Err(Fault::invalid(format!("`grants` must have from 1 to {MAX_GRANTS} entries."))
                .advise("Leave it out for a token that may do all that you may."));
        }
        for cluster in token.grants.iter().flatten().filter_map(|grant| grant.cluster_id) {
            services.cluster_record(context, cluster).await?;
        }
        if services.token_list(context).await?.items.len() >= MAX_TOKENS_PER_USER {
            return Err(Fault::invalid(format!("You have {MAX_TOKENS_PER_USER} tokens."))
                .advise("Revoke some first."));
        }
        let summary = format!("Creates the API token {}.", token.name);
        Ok(Planned::new((context.principal.user_id, token), summary))
    }

    async fn apply((user, new): Self::Plan, permit: &mut Permit<'_>) -> Result<IssuedToken> {
        let token = format!("{TOKEN_PREFIX}{}", random_token()?);
        let details = permit.change().await?.token_create(user, &new, &token_hash(&token)).await?;
        Ok(IssuedToken { details, token })
    }
}

pub(crate) struct RevokeToken(pub TokenId);

impl Command for RevokeToken {
    type Plan = TokenId;
    type Output = ();

    fn action(&self) -> Action {
        Action("token.revoke", Permission::RevokeTokens)
    }

    fn target(&self) -> String {
        self.0.to_string()
    }

    async fn plan(self, services: &Services, context: &OpContext) -> Result<Planned<TokenId>> {
        let tokens = services.token_list(context).await?.items;
        let token =
            tokens.iter().find(|token| token.id == self.0).ok_or_else(|| Fault::not_found("token"))?;
        Ok(Planned::new(
            token.id,
            format!("Revokes the API token {}. Whatever uses it stops working.", token.name),
        ))
    }

    async fn apply(id: TokenId, permit: &mut Permit<'_>) -> Result<()> {
        Ok(permit.change().await?.token_delete(id).await?)
    }
}
