//! The routes that read and change what is on a cluster's brokers.

use anyhow::{Context, Result, ensure};
use reqwest::Method;
use reqwest::header::CONTENT_TYPE;
use serde_json::{Value, json};

use crate::api::Reply;
use crate::cluster::Cluster;
use crate::jolokia::Queue;
use crate::json::Json;

const MOST_PAGES: usize = 200;

impl Cluster {
    pub async fn try_browse(&self, queue: &Queue, parameters: &[(&str, &str)]) -> Result<Reply> {
        Reply::to(self.about_queue(Method::GET, "/messages", queue).query(parameters)).await
    }

    pub async fn browse(&self, queue: &Queue, parameters: &[(&str, &str)]) -> Result<Value> {
        self.try_browse(queue, parameters).await?.success()
    }

    /// Follows the cursor to its end.
    pub async fn pages(&self, queue: &Queue, parameters: &[(&str, &str)]) -> Result<Vec<Value>> {
        let mut pages = vec![self.browse(queue, parameters).await?];
        while let Some(cursor) = pages[pages.len() - 1]["nextCursor"].as_str() {
            ensure!(pages.len() < MOST_PAGES, "the pages of {} do not end", queue.name);
            let page = self.browse(queue, &[parameters, &[("cursor", cursor)]].concat()).await?;
            pages.push(page);
        }
        Ok(pages)
    }

    /// The body of a listed message.
    pub async fn download(&self, queue: &Queue, message: &Value) -> Result<Vec<u8>> {
        let place = [("node", message["node"].text()?), ("id", message["id"].text()?)];
        bytes(self.about_queue(Method::GET, "/messages/body", queue).query(&place)).await
    }

    pub async fn export(&self, queue: &Queue) -> Result<String> {
        Ok(String::from_utf8(bytes(self.about_queue(Method::GET, "/messages/export", queue)).await?)?)
    }

    pub async fn import(&self, queue: &Queue, file: impl Into<Vec<u8>>, dry_run: bool) -> Result<Reply> {
        let request = self.about_queue(Method::POST, "/messages/import", queue).query(&[("dryRun", dry_run)]);
        Reply::to(request.header(CONTENT_TYPE, "application/x-ndjson").body(file.into())).await
    }

    /// `route` is a path under the cluster, which is posted to unless it starts with `PATCH `.
    pub async fn try_change(&self, route: &str, body: &Value) -> Result<Reply> {
        let (method, rest) = route.split_once(' ').unwrap_or(("POST", route));
        self.api.send(method.parse()?, &self.path(rest), body.clone()).await
    }

    pub async fn change(&self, route: &str, body: &Value) -> Result<Value> {
        self.try_change(route, body).await?.success().with_context(|| format!("{route} of {body}"))
    }

    pub async fn preview(&self, route: &str, body: &Value) -> Result<Value> {
        self.change(&format!("{route}?dryRun=true"), body).await
    }

    /// Makes a change, which must affect `count` messages and leave nothing out.
    pub async fn succeed(&self, route: &str, body: &Value, count: usize) -> Result<()> {
        let report = self.change(route, body).await?;
        report.fits(&json!({"outcome": "succeeded", "affectedCount": count, "left": []}))
    }

    /// The problem with a change that must be refused with `code`, in its preview and for real.
    pub async fn refusal(&self, route: &str, body: &Value, code: &str) -> Result<Value> {
        let attempt = async |route: &str| {
            self.try_change(route, body).await?.problem(code).with_context(|| format!("{route} of {body}"))
        };
        attempt(&format!("{route}?dryRun=true")).await?;
        attempt(route).await
    }

    /// The cluster's audit entries for an action or a kind of them, newest first.
    pub async fn audit(&self, action: &str) -> Result<Value> {
        Ok(self.api.query("/audit", &[("clusterId", &self.id), ("action", action)]).await?["items"].take())
    }

    fn about_queue(&self, method: Method, rest: &str, queue: &Queue) -> reqwest::RequestBuilder {
        self.api.request(method, &self.path(rest)).query(&[("queue", &queue.name)])
    }
}

async fn bytes(request: reqwest::RequestBuilder) -> Result<Vec<u8>> {
    let response = request.send().await?;
    ensure!(response.status().is_success(), "{}: {}", response.status(), response.text().await?);
    Ok(response.bytes().await?.into())
}
