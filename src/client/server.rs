//! Calls to the REST API.

use std::time::Duration;

use anyhow::Context;
use brokerdeck_model::fault::root_cause;
use brokerdeck_model::id::ClusterId;
use brokerdeck_model::secret::Secret;
use brokerdeck_model::text::some_of;
use reqwest::{Certificate, Method, RequestBuilder, Response, Url};
use serde_json::Value;

use super::failure::{Exit, Failure, Outcome};
use super::flags::{Connection, Target};
use super::output::{Progress, rows};
use crate::roles::read_pem;
use crate::secrets;

const CONNECT_TIMEOUT: Duration = Duration::from_secs(10);
/// Longer than the server lets a change take.
const SILENCE_TIMEOUT: Duration = Duration::from_secs(660);
const MAX_PAGE: usize = 1000;

pub type Query<'a> = &'a [(&'a str, Option<&'a str>)];

pub struct Server {
    http: reqwest::Client,
    origin: String,
    token: Secret,
    pub wants_json: bool,
}

pub struct Cluster {
    pub id: String,
    /// With its environment, if it has one.
    pub title: String,
}

impl Server {
    pub fn new(Connection { url, ca, json }: &Connection) -> Outcome<Self> {
        let missing = || {
            Failure::new(
                Exit::Denied,
                format!("{} is not set. Create a token in the console, under Settings.", secrets::TOKEN),
            )
        };
        let token = secrets::read(secrets::TOKEN)?.ok_or_else(missing)?;
        let mut http = reqwest::Client::builder()
            .redirect(reqwest::redirect::Policy::none())
            .connect_timeout(CONNECT_TIMEOUT)
            .read_timeout(SILENCE_TIMEOUT);
        if let Some(path) = ca {
            http = http.tls_certs_only(
                Certificate::from_pem_bundle(read_pem("--ca", path)?.as_bytes()).context("--ca")?,
            );
        }
        Ok(Self {
            http: http.build().context("cannot make an HTTP client")?,
            origin: origin(url)?,
            token,
            wants_json: *json,
        })
    }

    pub fn request(&self, method: Method, path: &str, query: Query) -> RequestBuilder {
        let given = Vec::from_iter(query.iter().filter(|(_, value)| value.is_some()));
        self.http
            .request(method, format!("{}/api/v1{path}", self.origin))
            .query(&given)
            .bearer_auth(self.token.expose().trim())
    }

    /// Fails with the server's problem, if it answers with one.
    pub async fn send(&self, request: RequestBuilder) -> Outcome<Response> {
        let response = request.send().await.map_err(|error| self.unreachable(&error))?;
        let status = response.status();
        if status.is_success() {
            return Ok(response);
        }
        Err(match response.json::<Value>().await {
            Ok(problem) if problem["code"].is_string() => Failure::of_problem(problem),
            _ => Failure::new(
                Exit::Unreachable,
                format!("{} answered {status}, and not as Brokerdeck does. Check --url.", self.origin),
            ),
        })
    }

    pub async fn call(&self, request: RequestBuilder) -> Outcome<Value> {
        self.send(request).await?.json().await.map_err(|error| self.unreachable(&error))
    }

    pub async fn get(&self, path: &str, query: Query<'_>) -> Outcome<Value> {
        self.call(self.request(Method::GET, path, query)).await
    }

    /// The last page, with the items of all of them. A `limit` of 0 is none.
    pub async fn list(
        &self,
        path: &str,
        query: Query<'_>,
        limit: usize,
        progress: &Progress,
    ) -> Outcome<Value> {
        let (mut items, mut cursor, mut is_complete) = (Vec::new(), None::<String>, true);
        let mut last_id = None;
        loop {
            let wanted = if limit == 0 { MAX_PAGE } else { (limit - items.len()).min(MAX_PAGE) }.to_string();
            let mut page = self
                .get(path, &[query, &[("limit", Some(&wanted)), ("cursor", cursor.as_deref())]].concat())
                .await?;
            items.extend(rows(&page["items"]).iter().cloned());
            progress.count(items.len());
            // Following must go on from the first page, or what arrived since would be skipped.
            if let Some(id) = page.get_mut("lastId") {
                *id = last_id.get_or_insert(id.clone()).clone();
            }
            is_complete &= page["complete"] != false;
            cursor = page["nextCursor"].as_str().map(str::to_owned);
            if cursor.is_none() || (limit > 0 && items.len() >= limit) {
                page["items"] = items.into();
                if !is_complete {
                    page["complete"] = false.into();
                }
                return Ok(page);
            }
        }
    }

    pub async fn cluster(&self, Target { cluster: wanted, .. }: &Target) -> Outcome<Cluster> {
        let (all, wanted) = (
            self.get("/clusters", &[]).await?,
            wanted.as_deref().map(str::trim).filter(|name| !name.is_empty()),
        );
        let (all, text) =
            (rows(&all["items"]), |value: &Value| value.as_str().unwrap_or_default().to_owned());
        let is_wanted = |cluster: &&Value| match wanted {
            Some(wanted) => ["id", "name"]
                .iter()
                .any(|field| text(&cluster[field]).to_lowercase() == wanted.to_lowercase()),
            None => all.len() == 1,
        };
        if let Some(cluster) = all.iter().find(is_wanted) {
            let environment =
                cluster["environment"].as_str().map(|name| format!(" ({})", name.to_uppercase()));
            return Ok(Cluster {
                id: text(&cluster["id"]),
                title: text(&cluster["name"]) + &environment.unwrap_or_default(),
            });
        }
        // A token for the client API alone is not shown its cluster.
        if let Some(id) = wanted.and_then(|wanted| wanted.parse().ok().map(ClusterId)) {
            return Ok(Cluster { id: id.to_string(), title: id.to_string() });
        }
        let names = some_of(all.iter().filter_map(|cluster| cluster["name"].as_str()));
        Err(match wanted {
            _ if all.is_empty() => Failure::new(
                Exit::NotFound,
                "There is no cluster that this token may read. For the client API alone, give --cluster an id.",
            ),
            Some(wanted) => {
                Failure::new(Exit::NotFound, format!("There is no cluster {wanted}. There are {names}."))
            }
            None => Failure::new(
                Exit::Invalid,
                format!("Give --cluster or BROKERDECK_CLUSTER. There are {names}."),
            ),
        })
    }

    pub fn unreachable(&self, error: &reqwest::Error) -> Failure {
        if error.is_builder() {
            return Failure::new(Exit::Invalid, "A name or filter is too long: a URL holds at most 64 KiB.");
        }
        let what = if error.is_connect() { "Cannot connect to" } else { "There was no whole answer from" };
        Failure::new(Exit::Unreachable, format!("{what} {}: {}.", self.origin, root_cause(error)))
    }
}

/// People paste any page of the console, or leave the scheme out.
fn origin(typed: &str) -> Outcome<String> {
    let typed = typed.trim();
    let url =
        Url::parse(&if typed.contains("://") { typed.to_owned() } else { format!("http://{typed}") }).ok();
    let url = url.filter(|url| ["http", "https"].contains(&url.scheme()));
    url.map(|url| url.origin().ascii_serialization()).ok_or_else(|| {
        Failure::new(Exit::Invalid, format!("--url is {typed}, which is not an HTTP address."))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_address_is_found_in_whatever_is_pasted() {
        for typed in [
            " deck:8080",
            "HTTP://Deck:8080/",
            "http://deck:8080/api/v1",
            "http://deck:8080/clusters/1/queues?q=a",
        ] {
            assert_eq!(origin(typed).unwrap(), "http://deck:8080");
        }
        assert!(origin("tcp://deck:61616").is_err());
    }
}
