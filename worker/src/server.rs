//! The gRPC edge that API nodes call. A failed read is an answer; a gRPC error means "ask again".

use std::sync::Arc;

use brokerdeck_model::fault::{ErrorCode, Fault, Result};
use brokerdeck_model::id::{ChannelId, ClusterId};
use brokerdeck_proto::MAX_MESSAGE_BYTES;
use brokerdeck_proto::worker::worker_server::{Worker, WorkerServer};
use brokerdeck_proto::worker::{
    Answer, ProbeRequest, Question, ReadQueueRequest, RefreshQueuesRequest, TestChannelRequest,
};
use brokerdeck_runtime::telemetry::grpc::{Observed, REQUEST_ID};
use brokerdeck_runtime::telemetry::spans::{FutureExt, identify_request};
use serde::Serialize;
use serde::de::DeserializeOwned;
use tonic::service::Routes;
use tonic::service::interceptor::InterceptedService;
use tonic::{Request, Response, Status};

use crate::cluster::OwnedCluster;
use crate::context::Context;
use crate::delivery;
use crate::probe::probe;

pub(crate) fn routes(context: Arc<Context>) -> Routes {
    let key = context.key.clone();
    let authenticate = move |request: Request<()>| {
        let header = request.metadata().get("authorization");
        match header.and_then(|value| value.as_bytes().strip_prefix(b"Bearer ")) {
            Some(token) if key.is_worker_token(token) => {
                if let Some(id) = request.metadata().get(REQUEST_ID).and_then(|id| id.to_str().ok()) {
                    identify_request(id);
                }
                Ok(request)
            }
            _ => Err(Status::unauthenticated("the caller does not have this installation's secret key")),
        }
    };
    let service = WorkerServer::new(Service(context)).max_decoding_message_size(MAX_MESSAGE_BYTES);
    Routes::new(Observed::server(InterceptedService::new(service, authenticate)))
}

struct Service(Arc<Context>);

type Reply = Result<Response<Answer>, Status>;

impl Service {
    async fn owned(&self, id: &str) -> Result<Arc<OwnedCluster>, Status> {
        match self.0.owned(cluster_id(id)?) {
            // Whoever has just edited the cluster must be answered with that edit.
            Some(cluster) if cluster.is_current().await => Ok(cluster),
            _ => Err(Status::failed_precondition("this worker does not own the cluster")),
        }
    }

    async fn answer<Q: DeserializeOwned, A: Serialize, F: Future<Output = Result<A>>>(
        &self,
        request: Request<Question>,
        answer: impl FnOnce(Arc<OwnedCluster>, Q) -> F,
    ) -> Reply {
        let question = request.into_inner();
        let cluster = self.owned(&question.cluster_id).await?;
        let result = async { answer(cluster, question.into_request()?).await };
        Ok(Response::new(Answer::new(&result.await)))
    }
}

fn cluster_id(text: &str) -> Result<ClusterId, Status> {
    text.parse().map(ClusterId).map_err(|_| Status::invalid_argument("cluster_id is not a UUID"))
}

#[tonic::async_trait]
impl Worker for Service {
    async fn probe(&self, request: Request<ProbeRequest>) -> Reply {
        let request = request.into_inner();
        let cluster = cluster_id(&request.cluster_id)?;
        let report = async {
            let targets = request.targets.into_iter().map(TryInto::try_into).collect::<Result<Vec<_>>>()?;
            probe(&self.0, cluster, &request.connection.unwrap_or_default().into(), &targets).await
        };
        Ok(Response::new(Answer::new(&report.await)))
    }

    async fn test_channel(&self, request: Request<TestChannelRequest>) -> Reply {
        let id = request.into_inner().channel_id.parse().map(ChannelId);
        let id = id.map_err(|_| Status::invalid_argument("channel_id is not a UUID"))?;
        Ok(Response::new(Answer::new(&delivery::test(&self.0, id).await)))
    }

    async fn read_queue(&self, request: Request<ReadQueueRequest>) -> Reply {
        let request = request.into_inner();
        let live =
            self.owned(&request.cluster_id).await?.read_queue(request.queue.unwrap_or_default().into()).await;
        Ok(Response::new(Answer::new(&live)))
    }

    async fn refresh_queues(&self, request: Request<RefreshQueuesRequest>) -> Reply {
        let request = request.into_inner();
        let queues: Vec<_> = request.queues.into_iter().map(Into::into).collect();
        self.owned(&request.cluster_id).await?.refresh_queues(&queues);
        Ok(Response::new(Answer::new(&Ok(()))))
    }

    async fn browse(&self, request: Request<Question>) -> Reply {
        self.answer(request, async |cluster, browse| cluster.browse(&browse).await).await
    }

    async fn list_dead_letters(&self, request: Request<Question>) -> Reply {
        self.answer(request, async |cluster, query| cluster.dead_letters(query).await).await
    }

    async fn list_addresses(&self, request: Request<Question>) -> Reply {
        self.answer(request, async |cluster, query| cluster.addresses(&query).await).await
    }

    async fn list_diverts(&self, request: Request<Question>) -> Reply {
        self.answer(request, async |cluster, query| cluster.diverts(&query).await).await
    }

    async fn list_connections(&self, request: Request<Question>) -> Reply {
        self.answer(request, async |cluster, query| cluster.connections(&query).await).await
    }

    async fn list_sessions(&self, request: Request<Question>) -> Reply {
        self.answer(request, async |cluster, query| cluster.sessions(&query).await).await
    }

    async fn list_consumers(&self, request: Request<Question>) -> Reply {
        self.answer(request, async |cluster, query| cluster.consumers(&query).await).await
    }

    async fn list_producers(&self, request: Request<Question>) -> Reply {
        self.answer(request, async |cluster, query| cluster.producers(&query).await).await
    }

    async fn plan_capture(&self, request: Request<Question>) -> Reply {
        self.answer(request, async |cluster, wishes| cluster.plan_capture(wishes).await).await
    }

    async fn sweep_taps(&self, request: Request<Question>) -> Reply {
        self.answer(request, async |cluster, to_remove: Vec<_>| cluster.tap_leftovers(&to_remove).await).await
    }

    async fn plan_search(&self, request: Request<Question>) -> Reply {
        self.answer(request, async |cluster, queues| cluster.plan_search(queues).await).await
    }

    async fn scan_queue(&self, request: Request<Question>) -> Reply {
        self.answer(request, async |cluster, scan| cluster.scan_queue(&scan).await).await
    }

    async fn plan_change(&self, request: Request<Question>) -> Reply {
        self.answer(request, async |cluster, request| cluster.plan_change(&request).await).await
    }

    async fn plan_run(&self, request: Request<Question>) -> Reply {
        self.answer(request, async |cluster, request| cluster.plan_run(&request).await).await
    }

    async fn check_node(&self, request: Request<Question>) -> Reply {
        self.answer(request, async |cluster, question| cluster.check_node(question).await).await
    }

    async fn apply_change(&self, request: Request<Question>) -> Reply {
        // A task of its own, since this call is dropped if the API node goes away.
        self.answer(request, async |cluster, (change, plan)| {
            let applying =
                tokio::spawn(async move { cluster.apply_change(&change, plan).await }.with_current_context());
            applying
                .await
                .map_err(|panic| Fault { code: ErrorCode::OutcomeUnknown, ..Fault::internal(panic) })
        })
        .await
    }
}
