use brokerdeck_model::audit::{AuditEntry, AuditFacets, AuditQuery};
use brokerdeck_model::fault::Result;
use brokerdeck_model::page::{Page, parse_cursor, parse_limit};

use super::{OpContext, Services};

impl Services {
    pub async fn audit_list(&self, context: &OpContext, query: &AuditQuery) -> Result<Page<AuditEntry>> {
        context.require_read()?;
        let (before, limit) = (parse_cursor(query.cursor.as_deref())?, parse_limit(query.limit)?);
        let entries = self.store.audit_list(query, before, limit + 1).await?;
        Ok(Page::cut(entries, limit, |entry| entry.id))
    }

    pub async fn audit_facets(&self, context: &OpContext) -> Result<AuditFacets> {
        context.require_read()?;
        Ok(self.store.audit_facets().await?)
    }
}
