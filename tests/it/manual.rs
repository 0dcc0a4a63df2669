//! The manual's tables and links, against the product.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use brokerdeck_tests::json::Json;
use serde_json::{Value, json};

use crate::deck::Deck;

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..")
}

/// By path from the root.
fn pages() -> Result<BTreeMap<String, String>> {
    let mut names = vec!["README.md".to_owned()];
    for entry in fs::read_dir(root().join("docs"))? {
        names.push(format!("docs/{}", entry?.file_name().display()));
    }
    names.retain(|name| name.ends_with(".md"));
    names.into_iter().map(|name| Ok((name.clone(), fs::read_to_string(root().join(name))?))).collect()
}

fn anchor(heading: &str) -> String {
    let words = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
    words.chars().filter(|sign| sign.is_alphanumeric() || matches!(sign, '-' | '_')).collect()
}

#[test]
fn every_link_leads_somewhere_and_every_page_is_in_the_readme() -> Result<()> {
    let (pages, mut broken) = (pages()?, Vec::new());
    for (name, text) in &pages {
        assert!(name == "README.md" || pages["README.md"].contains(&format!("]({name})")), "{name}");
        for link in text
            .split("](")
            .skip(1)
            .filter_map(|rest| rest.split(')').next())
            .filter(|link| !link.contains("://"))
        {
            let (file, section) = link.split_once('#').unwrap_or((link, ""));
            let path =
                if file.is_empty() { root().join(name) } else { root().join(name).with_file_name(file) };
            let has_section =
                |text: String| text.lines().any(|line| line.starts_with('#') && anchor(line) == section);
            if !(path.exists() && (section.is_empty() || fs::read_to_string(path).is_ok_and(has_section))) {
                broken.push(format!("{name}: {link}"));
            }
        }
    }
    assert_eq!(broken, [""; 0]);
    Ok(())
}

#[tokio::test]
async fn every_error_code_permission_and_tool_is_on_its_page() -> Result<()> {
    let (deck, pages) = (Deck::start().await?, pages()?);
    let codes = deck.api.get("/openapi.json").await?["components"]["schemas"]["ErrorCode"]["enum"].take();
    let permissions = deck.api.get("/permissions").await?["items"].column("name")?;
    let tools =
        deck.api.with_token(&deck.token(Value::Null).await?).mcp("tools/list", json!({})).await?["tools"]
            .column("name")?;
    let mut missing = Vec::new();
    for (names, places) in [(codes, &["api", "brokers"][..]), (permissions, &["access"]), (tools, &["mcp"])] {
        names.list()?.first().context("there is nothing to look for")?;
        let is_listed = |name: &&str| {
            places.iter().any(|page| pages[&format!("docs/{page}.md")].contains(&format!("`{name}`")))
        };
        missing.extend(
            names.list()?.iter().filter_map(Value::as_str).filter(|name| !is_listed(name)).map(str::to_owned),
        );
    }
    assert_eq!(missing, [""; 0]);
    Ok(())
}
