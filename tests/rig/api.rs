//! A client for the REST API. Bodies are plain JSON values, so tests see what any script would.

use anyhow::{Context, Result, ensure};
use reqwest::header::{AUTHORIZATION, AsHeaderName, CONTENT_TYPE, COOKIE, HeaderMap, HeaderName, SET_COOKIE};
use reqwest::{Method, RequestBuilder, StatusCode};
use serde_json::{Value, json};

use crate::http;
use crate::json::Json;
use crate::server::ADMIN_USERNAME;

#[derive(Clone)]
pub struct Api {
    http: reqwest::Client,
    origin: String,
    credential: Option<(HeaderName, String)>,
}

impl Api {
    pub fn anonymous(origin: &str) -> Result<Self> {
        Ok(Self { http: http::client().build()?, origin: origin.to_owned(), credential: None })
    }

    /// Signs in as the first admin, and keeps the cookie.
    pub async fn sign_in(origin: &str, password: &str) -> Result<Self> {
        Self::sign_in_as(origin, ADMIN_USERNAME, password).await
    }

    pub async fn sign_in_as(origin: &str, username: &str, password: &str) -> Result<Self> {
        let api = Self::anonymous(origin)?;
        let reply = api.login(username, password).await?;
        let header = reply.header(SET_COOKIE).with_context(|| format!("no login cookie: {}", reply.body))?;
        let cookie = header.split(';').next().unwrap_or_default().to_owned();
        Ok(Self { credential: Some((COOKIE, cookie)), ..api })
    }

    pub async fn login(&self, username: &str, password: &str) -> Result<Reply> {
        self.send(Method::POST, "/auth/login", json!({"username": username, "password": password})).await
    }

    /// Creates a token called `test`. Null grants do not narrow it.
    pub async fn new_token(&self, grants: Value) -> Result<String> {
        Ok(self.post("/tokens", json!({"name": "test", "grants": grants})).await?["token"].text()?.to_owned())
    }

    pub fn with_token(&self, token: &str) -> Self {
        Self { credential: Some((AUTHORIZATION, format!("Bearer {token}"))), ..self.clone() }
    }

    /// The same caller, at another API node.
    pub fn at(&self, origin: &str) -> Self {
        Self { origin: origin.to_owned(), ..self.clone() }
    }

    /// A request for `path` under `/api/v1`, carrying this caller's credential.
    pub fn request(&self, method: Method, path: &str) -> RequestBuilder {
        self.request_at_root(method, &format!("/api/v1{path}"))
    }

    pub fn request_at_root(&self, method: Method, path: &str) -> RequestBuilder {
        let request = self.http.request(method, format!("{}{path}", self.origin));
        match &self.credential {
            Some((name, value)) => request.header(name, value),
            None => request,
        }
    }

    /// Any reply, successful or not. A null `body` sends none.
    pub async fn send(&self, method: Method, path: &str, body: Value) -> Result<Reply> {
        let request = self.request(method, path);
        Reply::to(if body.is_null() { request } else { request.json(&body) }).await
    }

    pub async fn get(&self, path: &str) -> Result<Value> {
        self.query(path, &[]).await
    }

    pub async fn query(&self, path: &str, parameters: &[(&str, &str)]) -> Result<Value> {
        Reply::to(self.request(Method::GET, path).query(parameters)).await?.success()
    }

    pub async fn post(&self, path: &str, body: Value) -> Result<Value> {
        self.send(Method::POST, path, body).await?.success()
    }

    pub async fn patch(&self, path: &str, body: Value) -> Result<Value> {
        self.send(Method::PATCH, path, body).await?.success()
    }

    pub async fn delete(&self, path: &str) -> Result<Value> {
        self.send(Method::DELETE, path, Value::Null).await?.success()
    }

    pub async fn set(&self, key: &str, value: u64) -> Result<()> {
        self.send(Method::PUT, &format!("/settings/{key}"), json!({"value": value}))
            .await?
            .success()
            .map(drop)
    }
}

#[derive(Debug)]
pub struct Reply {
    pub status: StatusCode,
    pub headers: HeaderMap,
    /// The JSON document, or a string with the text if it is not one.
    pub body: Value,
}

impl Reply {
    pub async fn to(request: RequestBuilder) -> Result<Self> {
        let response = request.send().await?;
        let (status, headers) = (response.status(), response.headers().clone());
        let text = response.text().await?;
        Ok(Self { status, headers, body: serde_json::from_str(&text).unwrap_or(Value::String(text)) })
    }

    pub fn success(self) -> Result<Value> {
        ensure!(self.status.is_success(), "{}: {}", self.status, self.body);
        Ok(self.body)
    }

    /// The problem document of a request that should have failed with `code`.
    pub fn problem(self, code: &str) -> Result<Value> {
        ensure!(
            !self.status.is_success() && self.body["code"] == code,
            "expected `{code}`, but got {}: {}",
            self.status,
            self.body
        );
        let content_type = self.header(CONTENT_TYPE);
        ensure!(content_type == Some("application/problem+json"), "a problem came as {content_type:?}");
        Ok(self.body)
    }

    pub fn header(&self, name: impl AsHeaderName) -> Option<&str> {
        self.headers.get(name)?.to_str().ok()
    }
}
