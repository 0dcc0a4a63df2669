//! The alert rules, the dashboard and the manual, against what is really exported.

use std::collections::BTreeSet;
use std::process::Command;

use anyhow::{Result, ensure};
use brokerdeck_tests::json::Json;
use brokerdeck_tests::process::Process;
use brokerdeck_tests::prometheus::{Prometheus, Scrape};
use brokerdeck_tests::wait;
use serde_json::Value;

const RULES: &str = include_str!("../../../helm/files/rules.yaml");
const RULE_CASES: &str = include_str!("rule_cases.yaml");
const DASHBOARD: &str = include_str!("../../../helm/files/dashboard.json");
const MANUAL: &str = include_str!("../../../docs/monitoring.md");

#[tokio::test]
async fn every_alert_fires_when_it_should_and_is_in_the_manual() -> Result<()> {
    for arguments in ["check rules ../helm/files/rules.yaml", "test rules it/monitoring/rule_cases.yaml"] {
        let mut promtool = Command::new("promtool");
        Process::run("promtool", promtool.current_dir(env!("CARGO_MANIFEST_DIR")).args(arguments.split(' ')))
            .await?;
    }
    for rule in rules()? {
        let name = rule["alert"].text()?;
        ensure!(
            RULE_CASES.contains(name) && MANUAL.contains(name),
            "{name} lacks a case or a row in the manual"
        );
    }
    Ok(())
}

/// `scrapes` are from each role, after some traffic.
pub async fn check_against(prometheus: &Prometheus, scrapes: &[&Scrape]) -> Result<()> {
    let exported = BTreeSet::from_iter(scrapes.iter().flat_map(|scrape| scrape.families()));
    assert_eq!(names(MANUAL), exported);
    let unknown = &(&names(RULES) | &names(DASHBOARD)) - &exported;
    ensure!(unknown.is_empty(), "{unknown:?} are not exported");

    for rule in rules()? {
        prometheus.query(rule["expr"].text()?).await?;
    }
    let dashboard: Value = serde_json::from_str(DASHBOARD)?;
    for target in dashboard["panels"].list()?.iter().filter_map(|panel| panel["targets"].as_array()).flatten()
    {
        let query = target["expr"].text()?.replace("$cluster", "shop").replace("$queue", ".*");
        // Without the comparisons that hide idle series, each must find something, which proves its labels.
        prometheus.query(&query.replace("$__rate_interval", "1m")).await?;
        let query = query.replace("$__rate_interval", "1m").replace(" > 0", "");
        wait::until(&query, async || {
            ensure!(!prometheus.query(&query).await?.list()?.is_empty(), "it finds nothing");
            Ok(())
        })
        .await?;
    }
    Ok(())
}

fn rules() -> Result<Vec<Value>> {
    let file: Value = serde_saphyr::from_str(RULES)?;
    Ok(file["groups"]
        .list()?
        .iter()
        .filter_map(|group| group["rules"].as_array())
        .flatten()
        .cloned()
        .collect())
}

fn names(text: &str) -> BTreeSet<&str> {
    let words = text.split(|letter: char| !letter.is_ascii_alphanumeric() && !"_:".contains(letter));
    let names = words.filter(|word| word.starts_with("brokerdeck_") && !word.contains("::"));
    names.map(|name| name.trim_end_matches("_bucket").trim_end_matches("_count")).collect()
}
