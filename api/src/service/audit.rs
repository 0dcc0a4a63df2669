use brokerdeck_model::access::Permission;
use brokerdeck_model::audit::{AuditEntry, AuditFacets, AuditQuery};
use brokerdeck_model::fault::Result;
use brokerdeck_model::id::ClusterId;
use brokerdeck_model::page::{Page, parse_cursor, parse_limit};

use super::{OpContext, Services};

impl Services {
    pub async fn audit_list(&self, context: &OpContext, query: &AuditQuery) -> Result<Page<AuditEntry>> {
        let visible = visible_clusters(context)?;
        let (before, limit) = (parse_cursor(query.cursor.as_deref())?, parse_limit(query.limit)?);
        let entries = self.store.audit_list(query, visible.as_deref(), before, limit + 1).await?;
        Ok(Page::cut(entries, limit, |entry| entry.id))
    }

    pub async fn audit_facets(&self, context: &OpContext) -> Result<AuditFacets> {
        Ok(self.store.audit_facets(visible_clusters(context)?.as_deref()).await?)
    }
}

/// `None` is everything, with the entries that are of no cluster.
fn visible_clusters(context: &OpContext) -> Result<Option<Vec<ClusterId>>> {
    let rights = &context.principal.rights;
    if !rights.allows_somewhere(Permission::ReadAudit) {
        context.require_everywhere(Permission::ReadAudit)?;
    }
    Ok(rights.clusters_with(Permission::ReadAudit))
}
