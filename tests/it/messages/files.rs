//! Export and import.

use anyhow::{Context, Result};
use brokerdeck_tests::clients::{Message, Protocol, noise};
use brokerdeck_tests::json::Json;
use serde_json::{Value, json};

use super::every_type;
use crate::scene::Scene;

/// What a copy shares with its original. Properties that start with `_` are the broker's own.
fn essence(line: &str) -> Result<Value> {
    let mut message: Value = line.parse()?;
    for field in ["properties", "propertyTypes"] {
        message[field].as_object_mut().context(field)?.retain(|name, _| !name.starts_with('_'));
    }
    let fields = ["type", "body", "bodyEncoding", "properties", "propertyTypes", "durable", "priority"];
    Ok(fields.map(|field| message[field].take()).into())
}

#[tokio::test]
async fn an_export_imports_as_the_same_messages() -> Result<()> {
    let scene = Scene::start("round-trip").await?;
    let (source, copy) =
        (scene.queue_of("source", Protocol::Core, &every_type()).await?, scene.queue("copy", 0).await?);
    for protocol in Protocol::ALL.into_iter().chain([Protocol::CompressedCore]) {
        let messages = [Message::text("a\r\nb\u{2028}").with("n", "int", 1), Message::bytes(noise(150_000))];
        scene.broker.produce(protocol, &source, &messages).await?;
    }

    let export = scene.cluster.export(&source).await?;
    let report = scene.cluster.import(&copy, export.clone(), false).await?.success()?;
    report.fits(&json!({"outcome": "succeeded", "affectedCount": 19}))?;
    scene.holds(&[(&source, 19), (&copy, 19)]).await?;
    let again = scene.cluster.export(&copy).await?;
    assert_eq!(again.lines().count(), 19);
    for (original, copy) in export.lines().zip(again.lines()) {
        let (original, copy) = (essence(original)?, essence(copy)?);
        assert!(original == copy, "{:.600}\nbecame\n{:.600}", original.to_string(), copy.to_string());
    }
    Ok(())
}

#[tokio::test]
async fn a_message_that_is_consumed_during_an_export_is_not_left_as_a_preview() -> Result<()> {
    let scene = Scene::start("racing").await?;
    let queue = scene.queue_of("orders", Protocol::Core, &Message::numbered(0..2000)).await?;
    let consume = async {
        for _ in 0..15 {
            scene.broker.receive(Protocol::Core, &queue, 2).await?;
        }
        anyhow::Ok(())
    };
    let (file, ()) = tokio::try_join!(scene.cluster.export(&queue), consume)?;
    let lines = file.lines().map(str::parse).collect::<Result<Vec<serde_json::Value>, _>>()?;
    assert!(lines.iter().all(|line| line["channel"] == "core"));
    let numbers = Vec::from_iter(lines.iter().filter_map(|line| line["properties"]["n"].as_i64()));
    assert!((30..2000).all(|number| numbers.contains(&number)), "{} of 2000", numbers.len());
    Ok(())
}

#[tokio::test]
async fn more_than_a_page_is_exported_and_imported_in_order() -> Result<()> {
    let scene = Scene::start("long-file").await?;
    let (source, copy) = (scene.queue("source", 1200).await?, scene.queue("copy", 0).await?);
    let export = scene.cluster.export(&source).await?;
    assert_eq!(scene.cluster.import(&copy, export, false).await?.success()?["affectedCount"], 1200);
    assert_eq!(scene.numbers(&copy).await?, Vec::from_iter(0..1200));
    Ok(())
}

#[tokio::test]
async fn files_are_taken_as_editors_save_them() -> Result<()> {
    let scene = Scene::start("editors").await?;
    let text = "\u{feff}{\"body\": \"注文\"}\r\n\r\n  \r\n{\"body\": \"a\\r\\nb\"}\r\n\n{\"body\": \"last\"}";
    let utf16 = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for (name, file) in [("utf-8", text.as_bytes().to_vec()), ("utf-16", utf16)] {
        let queue = scene.queue(name, 0).await?;
        assert_eq!(scene.cluster.import(&queue, file, false).await?.success()?["affectedCount"], 3);
        assert_eq!(
            scene.broker.jolokia.browse(&queue).await?.column("text")?,
            json!(["注文", "a\r\nb", "last"])
        );
    }
    Ok(())
}

#[tokio::test]
async fn a_bad_last_line_sends_nothing() -> Result<()> {
    let scene = Scene::start("bad-line").await?;
    let queue = scene.queue("orders", 0).await?;
    for last in [
        r#"{"body": "cut sho"#,
        r#"{"body": "?", "bodyEncoding": "base64"}"#,
        r#"{"body": "", "properties": {"n": 300}, "propertyTypes": {"n": "byte"}}"#,
        r#"{"body": "", "priorty": 1}"#,
    ] {
        let file = "{\"body\": \"good\"}\n".repeat(1500) + last;
        scene.cluster.import(&queue, file, false).await?.problem("invalid-request")?.mentions("Line 1501")?;
    }
    scene.broker.jolokia.describe(&queue).await?.fits(&json!({"MessagesAdded": 0}))
}
