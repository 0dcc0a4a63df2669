//! Every route, tool and RPC that the server describes is tried without a caller, without the one permission
//! that it needs, and with it. A new one fails here until it has a case.

use std::collections::BTreeMap;

use anyhow::{Context, Result, ensure};
use brokerdeck_tests::api::{Api, Reply};
use brokerdeck_tests::cluster::{Cluster, registration};
use brokerdeck_tests::grpcurl::Grpcurl;
use brokerdeck_tests::json::Json;
use reqwest::{Method, StatusCode};
use serde_json::{Value, json};
use uuid::Uuid;

use crate::deck::{Deck, watch};
use crate::shared_brokers::frozen;

const PUBLIC: [&str; 5] = [
    "POST /auth/login",
    "GET /auth/methods",
    "GET /auth/oidc/start",
    "GET /auth/oidc/callback",
    "GET /openapi.json",
];
/// They are about the caller, so any caller may use them. The list of clusters is empty for one with no rights.
const ANY_CALLER: [&str; 3] = ["GET /auth/me", "POST /auth/logout", "GET /clusters"];
/// In place of a permission: anyone but a narrowed token.
const OWN: &str = "own";

/// A route with `C` for the cluster, its query, its body, and the permission that it needs.
fn routes(url: &str) -> Vec<(&'static str, &'static str, Value, &'static str)> {
    let (queue, key, one) =
        ("queue=absent", "name=absent&address=absent&routingType=ANYCAST", "queue=absent&node=frozen&id=1");
    let (named, target, all) =
        (json!({"name": "absent"}), json!({"queue": "absent"}), json!({"queue": "absent", "all": true}));
    let (client, none) = (json!({"node": "frozen", "id": "absent"}), Value::Null);
    let rule = json!({"name": "new", "condition": {"type": "finding", "kinds": ["paused"]}});
    let (silence, no_ids) = (json!({"durationSeconds": 1, "reason": "none"}), json!({"ids": []}));
    let groups = [
        (
            "alerts.manage",
            vec![
                ("POST C/alerts/acknowledge", "", &no_ids),
                ("POST C/alerts/unacknowledge", "", &no_ids),
                ("POST /alerts/rules", "", &rule),
                ("PUT /alerts/rules/{id}", "", &rule),
                ("DELETE /alerts/rules/{id}", "", &none),
                ("POST /alerts/silences", "", &silence),
                ("DELETE /alerts/silences/{id}", "", &none),
            ],
        ),
        (
            "cluster.read",
            vec![
                ("GET C", "", &none),
                ("GET C/topology", "", &none),
                ("GET C/capabilities", "", &none),
                ("GET C/queues", "", &none),
                ("GET C/queues/detail", key, &none),
                ("GET C/queues/live", key, &none),
                ("POST C/queues/refresh", "", &none),
                ("GET C/history/queue", queue, &none),
                ("GET C/history/nodes", "", &none),
                ("GET C/history/sparklines", queue, &none),
                ("GET C/dlq", "", &none),
                ("GET C/addresses", "", &none),
                ("GET C/diverts", "", &none),
                ("GET C/connections", "", &none),
                ("GET C/sessions", "", &none),
                ("GET C/consumers", "", &none),
                ("GET C/producers", "", &none),
                ("GET C/events", "", &none),
                ("GET C/flow", "", &none),
                ("GET C/findings", "", &none),
                ("GET C/losses", "", &none),
                ("GET /alerts", "", &none),
                ("GET /alerts/history", "", &none),
                ("GET /alerts/rules", "", &none),
                ("GET /alerts/preview", "", &none),
                ("GET /alerts/silences", "", &none),
                ("GET /settings", "", &none),
                ("GET C/captures", "", &none),
                ("GET C/captures/{captureId}", "", &none),
                ("GET C/leftover-taps", "", &none),
                ("GET C/runs", "", &none),
                ("GET C/runs/{runId}", "", &none),
                ("GET C/trash", "", &none),
                ("GET C/trash/{trashId}", "", &none),
                ("GET C/checks/restart", "node=frozen", &none),
                ("GET C/checks/scale-down", "node=frozen", &none),
                ("GET C/expectations", "", &none),
                ("GET C/expectations/{expectationId}", "", &none),
                ("GET C/expectations/{expectationId}/summary", "", &none),
                ("GET /channels/names", "", &none),
                ("GET /deliveries", "", &none),
                ("GET /status", "", &none),
                ("GET /queue-depth", "cluster=walked&queue=absent", &none),
                ("GET /stream", "", &none),
            ],
        ),
        (
            "messages.read",
            vec![
                ("GET C/messages", queue, &none),
                ("GET C/messages/export", queue, &none),
                ("GET C/messages/detail", one, &none),
                ("GET C/messages/body", one, &none),
                ("GET C/search", "text=absent", &none),
                ("GET C/search/stream", "text=absent&source=captures", &none),
                ("GET C/captures/{captureId}/messages", "", &none),
                ("GET C/captures/{captureId}/messages/{messageId}", "", &none),
                ("GET C/expectations/{expectationId}/flows", "", &none),
                ("GET C/expectations/{expectationId}/flows/{flowId}", "", &none),
                ("GET C/expectations/{expectationId}/sample", "", &none),
            ],
        ),
        (
            "messages.change",
            [
                "POST C/messages/move",
                "POST C/messages/retry",
                "POST C/messages/delete",
                "POST C/messages/expire",
                "POST C/messages/purge",
            ]
            .map(|route| (route, "", &all))
            .into(),
        ),
        (
            "messages.change",
            [
                "POST C/runs/{runId}/pause",
                "POST C/runs/{runId}/resume",
                "POST C/runs/{runId}/stop",
                "DELETE C/trash/{trashId}",
            ]
            .map(|route| (route, "", &none))
            .into(),
        ),
        (
            "queues.manage",
            vec![
                ("POST C/queues", "", &named),
                ("POST C/queues/pause", "", &target),
                ("POST C/queues/resume", "", &target),
                ("POST C/queues/delete", "", &target),
                ("POST C/addresses", "", &named),
                ("POST C/addresses/delete", "", &named),
                ("POST C/diverts/delete", "", &named),
            ],
        ),
        (
            "clients.close",
            ["POST C/connections/close", "POST C/sessions/close", "POST C/consumers/close"]
                .map(|route| (route, "", &client))
                .into(),
        ),
        (
            "settings.manage",
            [
                "GET /channels",
                "POST /channels",
                "PATCH /channels/{id}",
                "DELETE /channels/{id}",
                "POST /channels/{id}/test",
            ]
            .map(|route| (route, "", &none))
            .into(),
        ),
        (
            "captures.manage",
            [
                "POST C/captures/{captureId}/stop",
                "DELETE C/captures/{captureId}",
                "DELETE C/leftover-taps",
                "DELETE C/expectations/{expectationId}",
            ]
            .map(|route| (route, "", &none))
            .into(),
        ),
        ("clients.list", vec![("GET C/clients", "", &none)]),
        ("clients.get", vec![("GET C/clients/detail", "clientId=absent", &none)]),
        ("audit.read", vec![("GET /audit", "", &none), ("GET /audit/facets", "", &none)]),
        (
            "clusters.manage",
            [
                "PATCH C",
                "DELETE C",
                "POST C/retry",
                "PATCH C/brokers/{brokerId}",
                "DELETE C/brokers/{brokerId}",
                "DELETE C/nodes/{nodeId}",
            ]
            .map(|route| (route, "", &none))
            .into(),
        ),
        (
            "access.manage",
            [
                "GET /users",
                "GET /users/{id}",
                "PATCH /users/{id}",
                "DELETE /users/{id}",
                "GET /users/{id}/tokens",
                "DELETE /users/{id}/tokens/{tokenId}",
                "PATCH /roles/{name}",
                "DELETE /roles/{name}",
                "GET /groups",
                "DELETE /groups/{id}",
            ]
            .map(|route| (route, "", &none))
            .into(),
        ),
        (
            OWN,
            ["GET /tokens", "DELETE /tokens/{id}", "GET /roles", "GET /permissions"]
                .map(|route| (route, "", &none))
                .into(),
        ),
    ];
    let singles = [
        ("POST C/runs", "", json!({"kind": "park", "queue": "absent"}), "messages.change"),
        ("POST C/trash/{trashId}/restore", "", json!({}), "messages.change"),
        ("POST C/messages/send", "", json!({"queue": "absent", "message": {"body": ""}}), "messages.send"),
        ("POST C/messages/import", queue, json!({"body": ""}), "messages.send"),
        ("POST C/captures/{captureId}/resend", "", json!({"ids": [], "queue": "absent"}), "messages.send"),
        ("POST C/captures", "", json!({"pattern": "absent"}), "captures.manage"),
        ("POST C/expectations", "", json!({"requestAddress": "absent"}), "captures.manage"),
        ("PATCH C/queues", "", json!({"queue": "absent", "options": {"enabled": true}}), "queues.manage"),
        (
            "POST C/diverts",
            "",
            json!({"name": "absent", "address": "a", "forwardingAddress": "b"}),
            "queues.manage",
        ),
        ("PUT C/findings/{findingId}/acceptance", "", json!({"reason": "known"}), "alerts.manage"),
        ("DELETE C/findings/{findingId}/acceptance", "", json!({}), "alerts.manage"),
        ("POST /clusters", "", registration("again", &[url]), "clusters.manage"),
        ("POST C/brokers", "", json!({"url": url}), "clusters.manage"),
        ("PUT /settings/{key}", "", json!({"value": 1}), "settings.manage"),
        ("POST /users", "", json!({"username": "new", "password": "long enough"}), "access.manage"),
        ("POST /roles", "", json!({"name": "new", "permissions": ["cluster.read"]}), "access.manage"),
        ("POST /groups", "", json!({"name": "new", "grants": []}), "access.manage"),
        ("POST /tokens", "", named.clone(), OWN),
        ("POST /auth/password", "", json!({"currentPassword": "wrong", "newPassword": "short"}), OWN),
    ];
    let grouped = groups.iter().flat_map(|(permission, routes)| {
        routes.iter().map(|(route, query, body)| (*route, *query, (*body).clone(), *permission))
    });
    grouped.chain(singles).collect()
}

fn tools() -> [(&'static str, Value, &'static str); 21] {
    [
        ("overview", json!({}), "cluster.read"),
        ("list_resources", json!({"kind": "queues"}), "cluster.read"),
        ("diagnose", json!({}), "cluster.read"),
        ("flow", json!({}), "cluster.read"),
        ("clients", json!({}), "clients.list"),
        ("browse", json!({"queue": "absent"}), "messages.read"),
        ("search", json!({"text": "absent"}), "messages.read"),
        ("captures", json!({}), "cluster.read"),
        ("trace", json!({}), "cluster.read"),
        ("runs", json!({}), "cluster.read"),
        ("check_node", json!({"node": "frozen"}), "cluster.read"),
        ("activity", json!({"kind": "audit"}), "audit.read"),
        ("metric_series", json!({}), "cluster.read"),
        ("alerts", json!({}), "cluster.read"),
        ("alert_action", json!({"action": "acknowledge", "ids": [Uuid::nil()]}), "alerts.manage"),
        ("capture_action", json!({"action": "start", "pattern": "absent*"}), "captures.manage"),
        ("run_action", json!({"action": "pause", "queue": "absent"}), "queues.manage"),
        ("message_action", json!({"action": "purge", "queue": "absent"}), "messages.change"),
        ("send", json!({"queue": "absent", "body": ""}), "messages.send"),
        ("queue_lifecycle", json!({"action": "pause", "name": "absent"}), "queues.manage"),
        ("connection_action", json!({"kind": "session", "node": "frozen", "id": "absent"}), "clients.close"),
    ]
}

/// For each permission, a token with all but that, and one with little else.
struct Walk {
    deck: Deck,
    cluster: Cluster,
    tokens: BTreeMap<String, (String, String)>,
}

impl Walk {
    async fn start() -> Result<Self> {
        let deck = Deck::start().await?;
        let (cluster, mut tokens) =
            (watch(&deck.api, registration("walked", &[&frozen().await?.url])).await?, BTreeMap::new());
        let all = deck.api.get("/permissions").await?["items"].column("name")?;
        for (index, permission) in all.list()?.iter().enumerate() {
            let others = match permission.text()? {
                "cluster.read" => json!(["clients.list", "clients.get", "access.manage"]),
                _ => all.list()?.iter().filter(|other| *other != permission).cloned().collect(),
            };
            let token = async |name: String, permissions: Value| {
                deck.api.post("/roles", json!({"name": name, "permissions": permissions})).await?;
                deck.token(json!([{"role": name}])).await
            };
            let pair = (
                token(format!("without-{index}"), others).await?,
                token(format!("with-{index}"), json!([permission, "cluster.read"])).await?,
            );
            tokens.insert(permission.text()?.to_owned(), pair);
        }
        Ok(Self { deck, cluster, tokens })
    }

    /// The callers that must be refused, and admitted.
    async fn callers(&self, permission: &str) -> Result<(Api, Api)> {
        let api = &self.deck.api;
        if permission == OWN {
            return Ok((api.with_token(&self.deck.token(json!([{"role": "admin"}])).await?), api.clone()));
        }
        let (without, with) = self.tokens.get(permission).context("no such permission")?;
        Ok((api.with_token(without), api.with_token(with)))
    }

    async fn latest_audit(&self) -> Result<Value> {
        Ok(self.deck.api.get("/audit?limit=1").await?["items"][0].take())
    }

    /// Checks that `attempt` adds one row to the audit trail if it is a change, and otherwise none.
    async fn audited<T>(
        &self,
        is_change: bool,
        attempt: impl Future<Output = Result<T>>,
    ) -> Result<(T, Value)> {
        let before = self.latest_audit().await?["id"].as_i64().unwrap_or_default();
        let (result, row) = (attempt.await?, self.latest_audit().await?);
        ensure!(
            row["id"] == before + i64::from(is_change)
                && row["actor"] == "admin"
                && row["outcome"] != "unknown",
            "{row}"
        );
        Ok((result, row))
    }
}

fn is_denial(problem: &Value) -> bool {
    problem["code"] == "forbidden" || problem["detail"] == "There is no such cluster."
}

#[tokio::test]
async fn every_route_refuses_the_anonymous_and_the_under_privileged_and_audits_its_changes() -> Result<()> {
    let walk = Walk::start().await?;
    let (anonymous, cases) = (Api::anonymous(&walk.deck.server.url)?, routes(&frozen().await?.url));
    let description = anonymous.get("/openapi.json").await?;
    let mut walked = 0;
    for (template, methods) in description["paths"].as_object().context("no paths")? {
        for method in methods.as_object().context("no methods")?.keys().map(|method| method.to_uppercase()) {
            let template = template.replace("/api/v1", "").replace("/clusters/{id}", "C");
            let (route, method) = (format!("{method} {template}"), method.parse::<Method>()?);
            let parts = template.split('/').map(|part| match part {
                "C" => walk.cluster.path(""),
                _ if part.starts_with('{') => Uuid::nil().to_string(),
                _ => part.to_owned(),
            });
            let path = Vec::from_iter(parts).join("/");
            if PUBLIC.contains(&route.as_str()) {
                continue;
            }
            for caller in [&anonymous, &anonymous.with_token("bd_made-up")] {
                caller
                    .send(method.clone(), &path, json!({}))
                    .await?
                    .problem("unauthenticated")
                    .context(route.clone())?;
            }
            if ANY_CALLER.contains(&route.as_str()) {
                continue;
            }

            let (_, query, body, permission) =
                cases.iter().find(|case| case.0 == route).with_context(|| format!("{route} has no case"))?;
            let (is_change, (refused, admitted)) = (method != Method::GET, walk.callers(permission).await?);
            let (reply, row) = walk
                .audited(is_change, refused.send(method.clone(), &format!("{path}?{query}"), body.clone()))
                .await
                .context(route.clone())?;
            assert!(
                is_denial(&reply.body) && (!is_change || row["outcome"] == "refused"),
                "{route}: {reply:?}, {row}"
            );

            let request = admitted
                .request(method, &format!("{path}?{query}{}", if is_change { "&dryRun=true" } else { "" }));
            let admission = async {
                // A stream never ends, so only a failure is read.
                let response = if is_change {
                    request.json(&body.as_object().cloned().unwrap_or_default())
                } else {
                    request
                }
                .send()
                .await?;
                Ok(if response.status().is_success() { Value::Null } else { response.json().await? })
            };
            let (problem, _) = walk.audited(is_change, admission).await.context(route.clone())?;
            // It needs `messages.read` as well, which a test of its own shows.
            let is_admitted = !is_denial(&problem) || route.ends_with("/resend");
            assert!(is_admitted && problem["status"].as_u64() < Some(500), "{route}: {problem}");
            walked += 1;
        }
    }
    assert_eq!(walked, cases.len(), "a case is for no route");
    Ok(())
}

#[tokio::test]
async fn every_tool_and_rpc_refuses_the_anonymous_and_the_under_privileged_and_audits_its_changes()
-> Result<()> {
    let walk = Walk::start().await?;
    let (deck, cases) = (&walk.deck, tools());
    let offered =
        deck.api.with_token(&deck.token(Value::Null).await?).mcp("tools/list", json!({})).await?["tools"]
            .take();
    offered.column("name")?.fits(&json!(cases.each_ref().map(|case| case.0)))?;
    for ((name, mut arguments, permission), tool) in cases.into_iter().zip(offered.list()?) {
        arguments["cluster"] = json!(walk.cluster.id);
        // Not even a session will do.
        for caller in [&Api::anonymous(&deck.server.url)?, &deck.api] {
            let Reply { status, .. } =
                caller.try_mcp("tools/call", json!({"name": name, "arguments": arguments})).await?;
            assert_eq!(status, StatusCode::UNAUTHORIZED);
        }
        let (is_change, (refused, admitted)) =
            (tool["annotations"]["readOnlyHint"] == false, walk.callers(permission).await?);
        let is_offered = async |caller: &Api| {
            let names = caller.mcp("tools/list", json!({})).await?["tools"].column("name")?;
            anyhow::Ok(names.list()?.contains(&json!(name)))
        };
        // Another permission is enough for some of what these do.
        let has_other_use = ["clients", "activity", "run_action"].contains(&name);
        assert_eq!(
            (is_offered(&refused).await?, is_offered(&admitted).await?),
            (has_other_use, true),
            "{name}"
        );
        let (reply, row) = walk.audited(is_change, refused.tool(name, &arguments)).await.context(name)?;
        assert!(is_denial(&reply["error"]) && (!is_change || row["outcome"] == "refused"), "{name}: {reply}");
        let (reply, _) = walk.audited(is_change, admitted.tool(name, &arguments)).await.context(name)?;
        assert!(
            reply["error"].is_null()
                || reply["error"]["detail"] == "There is no such open alert."
                || reply["error"]["detail"].mentions("absent").is_ok(),
            "{name}: {reply}"
        );
    }

    let (grpc, mut rpcs) = (Grpcurl::plaintext(deck.server.grpc_address()?), Vec::new());
    for service in grpc.list(None).await?.iter().filter(|service| !service.starts_with("grpc.")) {
        rpcs.extend(grpc.list(Some(service)).await?);
    }
    let cases = [("DescribeClient", "clients.get", "InvalidArgument"), ("ListClients", "clients.list", "")];
    assert_eq!(rpcs, cases.map(|(rpc, ..)| format!("brokerdeck.clients.v1.ClientService.{rpc}")));
    for (rpc, (_, permission, admitted)) in rpcs.iter().zip(cases) {
        let (without, with) = &walk.tokens[permission];
        for (caller, code) in [
            (grpc.clone(), "Unauthenticated"),
            (grpc.with_token(without), "PermissionDenied"),
            (grpc.with_token(with), admitted),
        ] {
            let refusal = caller
                .call(rpc, &json!({"cluster": walk.cluster.id}))
                .await
                .err()
                .map(|error| error.to_string())
                .unwrap_or_default();
            assert!(refusal.contains(code) && refusal.is_empty() == code.is_empty(), "{rpc}: {refusal}");
        }
    }
    Ok(())
}
