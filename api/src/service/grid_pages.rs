//! Pages of the grid that were read a moment ago. Every viewer of a cluster asks for the same one after each signal.
//!
//! A worker stamps a source in the transaction that changes its rows. So a page is still right while the sources are
//! the same, and those are read for every request.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use brokerdeck_model::cluster::ClusterFacts;
use brokerdeck_model::id::ClusterId;
use brokerdeck_model::queue::QueueSearch;
use brokerdeck_store::{GridPage, Reader, Result};
use tokio::time::Instant;

const MAX_PAGES: usize = 128;
const MAX_ROWS: usize = 200;
/// Removing a dismissed node changes the order of rows, and stamps nothing.
const LIFETIME: Duration = Duration::from_secs(5);

#[derive(Default)]
pub(super) struct GridPages(Mutex<VecDeque<(Instant, QueueSearch, Arc<GridPage>)>>);

impl GridPages {
    /// With the cluster's facts as they are now.
    pub async fn read(
        &self,
        store: &Reader,
        cluster: ClusterId,
        search: &QueueSearch,
    ) -> Result<Option<(ClusterFacts, Arc<GridPage>)>> {
        if let Some(page) = self.find(cluster, search)
            && let Some(facts) = store.facts_find(cluster).await?
            && (&facts.sources, facts.queue_count) == (&page.facts.sources, page.facts.queue_count)
        {
            return Ok(Some((facts, page)));
        }
        let Some(page) = store.queue_page(cluster, search).await?.map(Arc::new) else { return Ok(None) };
        if search.limit <= MAX_ROWS {
            self.pages().push_back((Instant::now(), search.clone(), page.clone()));
        }
        Ok(Some((page.facts.clone(), page)))
    }

    fn find(&self, cluster: ClusterId, search: &QueueSearch) -> Option<Arc<GridPage>> {
        let pages = self.pages();
        let newest = pages.iter().rfind(|(_, asked, page)| page.facts.id == cluster && asked == search);
        newest.map(|(.., page)| page.clone())
    }

    fn pages(&self) -> MutexGuard<'_, VecDeque<(Instant, QueueSearch, Arc<GridPage>)>> {
        let mut pages = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        while pages.len() > MAX_PAGES
            || pages.front().is_some_and(|(read_at, ..)| read_at.elapsed() > LIFETIME)
        {
            pages.pop_front();
        }
        pages
    }
}
