//! A released database opens whole: it migrates, gives the answers that it gave, and its secrets still work.

use std::fs;

use anyhow::{Context, Result};
use brokerdeck_tests::api::Api;
use brokerdeck_tests::cluster::Cluster;
use brokerdeck_tests::json::Json;
use brokerdeck_tests::postgres::Database;
use brokerdeck_tests::server::{ADMIN_PASSWORD, Launch};
use chrono::{DateTime, NaiveDate, TimeDelta, Utc};
use serde_json::{Value, json};

use super::{read_json, record, releases, staging};
use crate::deck::USER_PASSWORD;
use crate::shared_brokers::sandbox;

#[tokio::test]
async fn every_released_database_opens_whole() -> Result<()> {
    for release in releases()? {
        let (dump, facts) =
            (fs::read_to_string(release.join("database.sql"))?, read_json(&release.join("facts.json"))?);
        open(&dump, &facts).await.with_context(|| release.display().to_string())?;
    }
    Ok(())
}

#[tokio::test]
async fn this_version_can_be_recorded() -> Result<()> {
    let (dump, facts) = staging::use_every_feature().await?;
    open(&dump, &facts).await?;
    record("database.sql", &dump)?;
    record("facts.json", &format!("{facts:#}\n"))
}

async fn open(dump: &str, facts: &Value) -> Result<()> {
    let (database, broker) = (Database::create().await?, sandbox().await?);
    // What has expired is rightly not shown, so the dump is made less than a day old. Its broker is long gone too.
    let age =
        TimeDelta::days((Utc::now() - facts["recordedAt"].text()?.parse::<DateTime<Utc>>()?).num_days());
    let renewed =
        |text: &str| anyhow::Ok(with_dates_moved(text, age).replace(facts["brokerUrl"].text()?, &broker.url));
    database.sql.batch_execute(&renewed(dump)?).await?;

    let server = Launch::on(&database, "api")?.start().await?;
    let api = Api::sign_in(&server.url, ADMIN_PASSWORD).await?;
    let answers: Value = serde_json::from_str(&renewed(&facts["answers"].to_string())?)?;
    for (path, answer) in answers.as_object().context("no answers")? {
        api.get(path).await.and_then(|given| given.fits(answer)).with_context(|| path.clone())?;
    }
    Api::sign_in_as(&server.url, staging::USER, USER_PASSWORD).await?;
    api.with_token(facts["token"].text()?).get("/auth/me").await?;

    // Only a worker opens a broker's password. It must find nothing that it would put on the broker, or send anywhere.
    for path in facts["removeFirst"].list()? {
        api.delete(path.text()?).await?;
    }
    let _worker = Launch::on(&database, "worker")?.start().await?;
    let cluster = Cluster { api, id: facts["clusterId"].text()?.to_owned() };
    cluster.await_fit("/connections?limit=1", json!({"items": [{}]})).await.map(drop)
}

fn with_dates_moved(text: &str, by: TimeDelta) -> String {
    let mut moved = text.to_owned();
    for (start, _) in text.match_indices("20") {
        let digits = text
            .get(start..start + 10)
            .filter(|date| date.as_bytes()[4] == b'-' && date.as_bytes()[7] == b'-');
        if let Some(date) = digits.and_then(|date| date.parse::<NaiveDate>().ok()) {
            moved.replace_range(start..start + 10, &(date + by).to_string());
        }
    }
    moved
}
