mod judging;
mod stepping;

use serde_json::{Value, from_value, json};

use super::RuleDefinition;

fn rule(condition: Value) -> RuleDefinition {
    from_value(json!({"name": "Test", "condition": condition})).unwrap()
}

fn threshold(metric: &str, comparison: &str, value: f64) -> RuleDefinition {
    rule(json!({"type": "threshold", "metric": metric, "comparison": comparison, "value": value}))
}

#[test]
fn a_rule_that_could_never_match_is_refused() {
    let deep = threshold("depth", "above", 5.0);
    let with_queues =
        |rule: &RuleDefinition, queues: &str| RuleDefinition { queues: queues.into(), ..rule.clone() };
    let scoped = |scope| RuleDefinition { scope: from_value(scope).unwrap(), ..deep.clone() };
    for (bad, words) in [
        (threshold("consumers", "below", 0.0), "below 1"),
        (threshold("depth", "above", -1.0), "from 0"),
        (threshold("diskPercent", "above", 101.0), "percentage"),
        (with_queues(&threshold("diskPercent", "above", 80.0), "a"), "figure of nodes"),
        (with_queues(&deep, "a, !"), "needs a pattern"),
        (rule(json!({"type": "finding", "kinds": []})), "is empty"),
        (
            rule(json!({"type": "incident", "atLeast": "warning", "categories": ["risk"]})),
            "never an incident",
        ),
        (scoped(json!({"environment": " "})), "is empty"),
        (scoped(json!({"environment": "a", "clusterId": uuid::Uuid::nil()})), "not both"),
        (RuleDefinition { duration_seconds: u32::MAX, ..deep.clone() }, "a week"),
    ] {
        let detail = bad.check().unwrap_err().detail;
        assert!(detail.contains(words), "{detail}");
    }
    assert_eq!(scoped(json!({"environment": " Prod"})).check().unwrap().scope.environment.unwrap(), "prod");
}
