//! MCP as plain JSON-RPC. The official client has a test of its own, beside the browser's.

use anyhow::{Result, ensure};
use reqwest::Method;
use serde_json::{Value, json};

use crate::api::{Api, Reply};

impl Api {
    pub async fn try_mcp(&self, method: &str, params: Value) -> Result<Reply> {
        let request = self
            .request_at_root(Method::POST, "/mcp")
            .header("accept", "application/json, text/event-stream");
        let message = json!({"jsonrpc": "2.0", "id": 1, "method": method, "params": params});
        Reply::to(request.header("mcp-protocol-version", "2025-11-25").json(&message)).await
    }

    pub async fn mcp(&self, method: &str, params: Value) -> Result<Value> {
        let mut reply = self.try_mcp(method, params).await?.success()?;
        ensure!(reply["error"].is_null(), "{method} failed: {reply}");
        Ok(reply["result"].take())
    }

    /// The tool's structured reply. That of an error is `{error}`.
    pub async fn tool(&self, name: &str, arguments: &Value) -> Result<Value> {
        let mut result = self.mcp("tools/call", json!({"name": name, "arguments": arguments})).await?;
        ensure!((result["isError"] == true) == result["structuredContent"]["error"].is_object(), "{result}");
        Ok(result["structuredContent"].take())
    }
}
