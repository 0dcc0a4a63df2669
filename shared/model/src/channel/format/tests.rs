use serde_json::{Value, json};
use uuid::Uuid;

use super::*;
use crate::secret::Secret;

const HOSTILE: &str =
    "<!channel> *b* [x](http://evil.test) <img src=x>\r\nBcc: a@b =?utf-8?q?x?= {{DATE(1)}}";

fn now() -> DateTime<Utc> {
    "2026-03-02T10:00:00Z".parse().unwrap()
}

fn firing(count: i32, name: &str) -> Dispatch {
    let mut dispatch = Dispatch::test(Uuid::nil(), Some("https://deck.test".into()), now());
    let notification = &mut dispatch.notification;
    let sample = notification.firing[0].clone();
    notification.firing = Vec::from_iter((0..count).map(|index| NotifiedAlert {
        id: index.to_string(),
        subject: format!("{name}{index}"),
        queue: Some(format!("{name}{index}")),
        summary: format!("{name} is stuck."),
        ..sample.clone()
    }));
    (notification.cluster_name, notification.rule_name) = (name.into(), "Stuck".into());
    (notification.path, notification.severity) = (format!("/alerts?q={name}|)&a=b"), Severity::Critical);
    Dispatch { firing_count: count, is_test: false, ..dispatch }
}

fn resolved(mut dispatch: Dispatch) -> Dispatch {
    dispatch.notification.resolved = std::mem::take(&mut dispatch.notification.firing);
    Dispatch { firing_count: 0, resolved_count: dispatch.firing_count, ..dispatch }
}

fn pages(dispatch: &Dispatch) -> Vec<Value> {
    pagerduty::events(dispatch, &Secret::default())
}

fn for_people(dispatch: &Dispatch) -> [String; 4] {
    let [slack, teams, page] = [slack::message(dispatch), teams::message(dispatch), json!(pages(dispatch))];
    [slack.to_string(), teams.to_string(), page.to_string(), email::mail(dispatch, "a@b").text]
}

fn chars(value: &Value) -> usize {
    value.as_str().unwrap().chars().count()
}

#[test]
fn a_name_that_begins_its_summary_is_said_once() {
    let mut dispatch = firing(2, "shop");
    dispatch.notification.firing[0].summary = "shop0 is stuck.".into();
    let text = email::mail(&dispatch, "a@b").text;
    assert!(text.contains("• shop0 is stuck.") && text.contains("• shop1: shop is stuck."), "{text}");
}

#[test]
fn fifty_queues_are_one_message_with_the_worst_five_and_a_link() {
    for text in for_people(&firing(50, "shop")) {
        for part in
            ["[CRITICAL] Stuck on shop: 50 firing", "shop4", "and 45 more", "https://deck.test/alerts?q="]
        {
            assert!(text.contains(part), "{part} in {text}");
        }
        assert!(!text.contains("shop5"));
    }
}

#[test]
fn without_a_public_url_there_is_no_link() {
    let dispatch = Dispatch { public_url: None, ..firing(1, "shop") };
    let machines = [webhook::payload(&dispatch), alertmanager::alerts(&dispatch, now())];
    for text in for_people(&dispatch).into_iter().chain(machines.map(|body| body.to_string())) {
        assert!(!text.contains("/alerts") && !text.contains(LINK_TEXT), "{text}");
    }
}

#[test]
fn names_stay_text() {
    let dispatch = firing(1, HOSTILE);
    let link = dispatch.evidence().unwrap();
    assert!(link.starts_with("https://deck.test/") && !link.contains(['<', '>', '|', ')', ' ', '\n', '{']));

    let slack = slack::message(&dispatch);
    assert!(!slack["text"].as_str().unwrap().contains(['<', '>']) && slack["mrkdwn"] == false);
    let [header, list, markup] = slack["blocks"].as_array().unwrap().as_slice() else { panic!("{slack}") };
    assert!(header["text"]["type"] == "plain_text" && list["text"]["type"] == "plain_text");
    assert_eq!(markup["text"]["text"], format!("<{}|{LINK_TEXT}>", link.replace('&', "&amp;")));

    let card = teams::message(&dispatch)["attachments"][0]["content"].take();
    for block in card["body"].as_array().unwrap() {
        assert_eq!(block["type"], "RichTextBlock");
        let is_inert =
            |run: &Value| run["type"] == "TextRun" && !run["text"].as_str().unwrap().contains("{{");
        assert!(block["inlines"].as_array().unwrap().iter().all(is_inert));
    }

    let mail = email::mail(&dispatch, "a@b");
    assert!(
        !mail.subject.contains(['\r', '\n']) && !mail.subject.contains("=?") && !mail.text.contains("\nBcc")
    );

    let labels = alertmanager::alerts(&dispatch, now())[0]["labels"].take();
    let names = Vec::from_iter(labels.as_object().unwrap().keys());
    assert_eq!(names, ["alert_id", "alertname", "cluster", "queue", "severity", "source"]);
    assert_eq!(labels["queue"], format!("{HOSTILE}0"));
}

#[test]
fn the_largest_message_is_within_each_receivers_limits() {
    for sign in ["𝒳", "{", "&"] {
        let mut dispatch = firing(1000, &sign.repeat(1000));
        dispatch.notification.rule_name = sign.repeat(1000);
        (dispatch.notification.resolved, dispatch.resolved_count) =
            (dispatch.notification.firing.clone(), 1000);
        let slack = slack::message(&dispatch);
        let blocks = slack["blocks"].as_array().unwrap();
        assert!(blocks.len() <= 50 && chars(&blocks[0]["text"]["text"]) <= 150);
        assert!(blocks.iter().all(|block| (1..=3000).contains(&chars(&block["text"]["text"]))));
        assert!(teams::message(&dispatch).to_string().len() <= 28_000);
        let page = &pages(&dispatch)[0];
        assert!(chars(&page["payload"]["summary"]) <= 1024 && chars(&page["dedup_key"]) <= 255);
        assert!(page.to_string().len() <= 512_000);
    }
}

#[test]
fn pagerduty_resolves_what_it_triggered() {
    let (trigger, resolve) = (pages(&firing(2, "a")), pages(&resolved(firing(1, "renamed"))));
    assert_eq!(trigger[0]["event_action"], "trigger");
    let key = &trigger[0]["dedup_key"];
    assert_eq!(resolve, [json!({"routing_key": "", "event_action": "resolve", "dedup_key": key})]);
    let test = pages(&Dispatch::test(Uuid::nil(), None, now()));
    assert_eq!(Vec::from_iter(test.iter().map(|event| &event["event_action"])), ["trigger", "resolve"]);
}

#[test]
fn alertmanager_is_told_to_end_what_is_no_longer_sent() {
    let ends = |dispatch: Dispatch| {
        let dispatch = Dispatch { previous: Some(firing(2, "a").notification), ..dispatch };
        let alerts = alertmanager::alerts(&dispatch, now());
        let alerts = alerts.as_array().unwrap().iter();
        Vec::from_iter(alerts.map(|alert| {
            format!(
                "{} {}",
                alert["labels"]["queue"].as_str().unwrap(),
                &alert["endsAt"].as_str().unwrap()[11..16]
            )
        }))
    };
    assert_eq!(ends(firing(1, "a")), ["a0 11:00", "a1 10:00"]);
    assert_eq!(ends(firing(1, "b")), ["b0 11:00", "a0 10:00", "a1 10:00"]);
    assert_eq!(ends(resolved(firing(2, "a"))), ["a0 10:00", "a1 10:00"]);
}
