//! Names the pods behind clients' addresses.

use brokerdeck_model::client::Remote;
use brokerdeck_model::fault::Result;
use brokerdeck_model::live::Listed;

use super::OwnedCluster;

impl OwnedCluster {
    pub(super) async fn name_pods(&self, rows: &mut [impl Remote]) -> Result<()> {
        let mut ips = Vec::from_iter(rows.iter_mut().filter_map(Remote::ip));
        ips.sort_unstable();
        ips.dedup();
        let pods = self.context.store.pod_list(self.id(), &ips).await?;
        rows.iter_mut().for_each(|row| row.name_pod(&pods));
        Ok(())
    }

    pub(super) async fn with_pods<T: Remote>(
        &self,
        read: impl Future<Output = Result<Listed<T>>>,
    ) -> Result<Listed<T>> {
        let mut listed = read.await?;
        self.name_pods(&mut listed.rows).await?;
        Ok(listed)
    }
}
