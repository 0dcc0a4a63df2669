//! Why one queue's messages are still there. The first rule that fits gives its one finding.

use chrono::{DateTime, TimeDelta, Utc};

use super::{Cause, per_second};
use crate::broker::fixes;
use crate::client::Consumer;
use crate::diagnosis::case::{Backlog, Case, finding_id};
use crate::diagnosis::evidence::QueueEvidence;
use crate::diagnosis::finding::FindingKind::{self, *};
use crate::diagnosis::finding::RemedyAction::*;
use crate::diagnosis::finding::{Finding, Severity};
use crate::diagnosis::track::{CellTrack, counted};
use crate::queue::QueueCell;
use crate::text::{count, excerpt, grouped, some_of, span};

pub(super) enum Verdict {
    Found(Box<Cause>),
    Unclear(Box<Finding>),
    Fine,
}

struct Subject<'a, 'b> {
    case: &'b Case<'a>,
    queue: &'b Backlog<'a>,
    name: &'a str,
}

pub(super) fn judge(case: &Case, queue: &Backlog) -> Verdict {
    let subject = Subject { case, queue, name: &queue.key.name };
    if counted(queue.row).all(|cell| cell.reading.backlog() == 0) {
        return Verdict::Fine;
    }
    if queue.row.stale_message_count > 0 && subject.cells().all(|(cell, _)| cell.reading.backlog() == 0) {
        return subject.unclear("its messages are on a node that is not being read");
    }
    let rules = [
        Subject::paused,
        Subject::dead_letters,
        Subject::stalled,
        Subject::no_consumer,
        Subject::stranded,
        Subject::undelivered,
    ];
    rules.iter().find_map(|rule| rule(&subject)).unwrap_or_else(|| subject.trend())
}

impl<'a> Subject<'a, '_> {
    /// The fresh ones, deepest first.
    fn cells(&self) -> impl Iterator<Item = (&'a QueueCell, &'a CellTrack)> + use<'a> {
        let track = self.queue.track;
        let mut cells =
            Vec::from_iter(counted(self.queue.row).filter_map(|cell| Some((cell, track.cell(cell)?))));
        cells.sort_by_key(|(cell, _)| -cell.reading.message_count);
        cells.into_iter()
    }

    fn has_lasted(&self, cell: &QueueCell, since: DateTime<Utc>) -> bool {
        cell.as_of - since >= self.case.window
    }

    fn evidence(&self, cell: &QueueCell) -> Option<&'a QueueEvidence> {
        self.case.watch_of(cell)?.evidence.queues.get(self.name)
    }

    fn oldest(&self) -> Option<TimeDelta> {
        self.cells().filter_map(|(cell, _)| self.evidence(cell)?.oldest_age).max()
    }

    fn consumers(&self) -> i64 {
        self.cells().map(|(cell, _)| cell.reading.consumer_count).sum()
    }

    fn held(&self) -> String {
        count(self.queue.row.totals.message_count, "message")
    }

    fn finding(&self, kind: FindingKind, severity: Severity, summary: String) -> Finding {
        let totals = &self.queue.row.totals;
        let places = counted(self.queue.row).filter(|cell| cell.reading.message_count > 0).map(|cell| {
            format!(
                "{} on {}{}",
                grouped(cell.reading.message_count),
                cell.node_name,
                if cell.stale { " (stale)" } else { "" }
            )
        });
        let finding = self.case.finding(kind, &[self.name, &self.queue.key.address], severity, summary);
        Finding { message_count: Some(totals.message_count), ..finding.of_queue(self.queue.key) }
            .showing("Messages", Vec::from_iter(places).join(", "))
            .showing("In flight", (totals.delivering_count > 0).then(|| grouped(totals.delivering_count)))
            .showing("Consumers", grouped(self.consumers()))
            .showing("Oldest waiting message", self.oldest().map(span))
    }

    fn unclear(&self, why: &str) -> Verdict {
        let summary = format!("{} holds {}, with too little data to say why: {why}.", self.name, self.held());
        Verdict::Unclear(self.finding(TooLittleData, Severity::Info, summary).into())
    }

    fn paused(&self) -> Option<Verdict> {
        let (cell, _) = self.cells().find(|(cell, _)| cell.reading.paused && cell.reading.backlog() > 0)?;
        let summary = format!(
            "{} is paused on {}, so it delivers none of its {}.",
            self.name,
            cell.node_name,
            count(cell.reading.message_count, "message")
        );
        let remedy = "Resume it. If it stays paused, its address is paused too.";
        found(
            self.finding(Paused, Severity::Warning, summary).on_cell(cell).fixed_by(
                remedy,
                ResumeQueue,
                None,
            ),
            "is paused",
        )
    }

    fn dead_letters(&self) -> Option<Verdict> {
        if self.consumers() > 0 || !self.case.graveyards.contains(self.queue.key.address.as_str()) {
            return None;
        }
        let summary = format!("{} holds {} that failed or expired elsewhere.", self.name, self.held());
        let remedy = "Retry them once the cause is mended, or remove them.";
        found(
            self.finding(DeadLetters, Severity::Info, summary).fixed_by(remedy, OpenDeadLetters, None),
            "collects dead letters",
        )
    }

    fn stalled(&self) -> Option<Verdict> {
        let (cell, since, consumer) = self
            .cells()
            .filter(|(cell, _)| cell.reading.delivering_count > 0)
            .find_map(|(cell, track)| {
                let stuck_since = track.tried_since.filter(|since| self.has_lasted(cell, *since));
                let named = self.case.watch_of(cell).and_then(|watch| {
                    let taken_at = watch.evidence.setup.taken_at;
                    // A lone consumer whose queue has moved since it was listed is at work again.
                    let has_resumed = cell.reading.consumer_count == 1
                        && cell.out_rate.is_some_and(|rate| rate > 0.0)
                        && track.unmoved_since > taken_at;
                    let holders = watch
                        .evidence
                        .holders
                        .iter()
                        .filter(|consumer| consumer.queue == self.name && !has_resumed);
                    let idle = holders.map(|consumer| (watch.idle_since(consumer), consumer));
                    let seen_until = if stuck_since.is_some() { cell.as_of } else { taken_at };
                    idle.filter(|(since, _)| seen_until - *since >= self.case.window)
                        .max_by_key(|(_, consumer)| consumer.in_flight_count)
                });
                let since = named.map(|(since, _)| since).into_iter().chain(stuck_since).min()?;
                Some((cell, since, named.map(|(_, consumer)| consumer)))
            })?;
        let who = match consumer {
            Some(consumer) => format!("the consumer {}", describe(consumer)),
            None if cell.reading.consumer_count == 0 => "the open session of a closed consumer".into(),
            None => "a consumer".into(),
        };
        let holding = count(
            consumer.map_or(cell.reading.delivering_count, |consumer| consumer.in_flight_count),
            "message",
        );
        let summary = format!(
            "{} is held up on {} by {who}, which has {holding} and acknowledges none.",
            self.name, cell.node_name
        );
        let last_acknowledged = |consumer: &Consumer| {
            consumer
                .last_acknowledged_at
                .map_or("never".into(), |at| at.format("%Y-%m-%d %H:%M:%S UTC").to_string())
        };
        let action = consumer
            .map_or(OpenConsumers, |consumer| CloseSession { session_id: consumer.session_id.clone() });
        let finding = (self.finding(StalledConsumer, Severity::Warning, summary).on_cell(cell).since(since))
            .showing("Consumer's address", consumer.and_then(|consumer| consumer.remote_address.clone()))
            .showing("Consumer's user", consumer.and_then(|consumer| consumer.client.user.clone()))
            .showing("Last acknowledgement", consumer.map(last_acknowledged))
            .fixed_by(
                "Restart that application, or close its session so that its messages go to another.",
                action,
                None,
            );
        found(finding, &format!("is held up by {who}, which acknowledges none"))
    }

    fn no_consumer(&self) -> Option<Verdict> {
        if self.consumers() > 0 {
            return None;
        }
        let (cell, track) = self.cells().find(|(cell, _)| cell.reading.waiting() > 0)?;
        let is_untouched = cell.reading.messages_acknowledged == 0;
        let arrived = self.oldest().filter(|_| is_untouched).map(|age| self.case.now - age);
        let since = track.unconsumed_since.max(track.unmoved_since).min(arrived.unwrap_or(cell.as_of));
        if !self.has_lasted(cell, since) {
            return None;
        }
        if self.case.expects_evidence && self.case.watch_of(cell).is_none() {
            return Some(self.unclear("its settings have not been read yet"));
        }
        let is_bounded = self.evidence(cell).is_some_and(|queue| queue.is_bounded);
        let place = if self.queue.row.stale { " on the nodes that answer" } else { "" };
        let summary = format!("{} holds {} and has no consumer{place}.", self.name, self.held());
        let finding = (self
            .finding(NoConsumer, if is_bounded { Severity::Info } else { Severity::Warning }, summary)
            .since(since))
        .fixed_by(
            "Start the application that consumes it. If nothing should, move or purge its messages.",
            BrowseMessages,
            None,
        );
        // Its consumers went with their node.
        let orphaned = self.queue.row.nodes.iter().find(|cell| cell.stale && cell.reading.consumer_count > 0);
        let part_of = orphaned.map(|cell| finding_id(NodeDown, &[&cell.node]));
        found(Finding { part_of, ..finding }, "has no consumer")
    }

    fn stranded(&self) -> Option<Verdict> {
        let is_stuck = |(cell, track): &(&QueueCell, &CellTrack)| {
            self.has_lasted(cell, track.unconsumed_since.max(track.unmoved_since))
        };
        let (cell, track) = self.cells().find(is_stuck)?;
        let served = some_of(
            self.cells()
                .filter(|(cell, _)| cell.reading.consumer_count > 0)
                .map(|(cell, _)| cell.node_name.as_str()),
        );
        let watch = self.case.watch_of(cell);
        let delay = watch
            .and_then(|watch| watch.policy(&self.queue.key.address))
            .map(|policy| policy.redistribution_delay_ms);
        let balancing = watch.and_then(|watch| watch.evidence.setup.load_balancing.as_deref());
        let redistributes = |(kind, hops): &(String, i64)| {
            *hops > 0 && matches!(kind.as_str(), "ON_DEMAND" | "OFF_WITH_REDISTRIBUTION")
        };
        let (why, config) = match (balancing, delay) {
            _ if served.is_empty() => return None,
            (Some([]), _) => (": it has no cluster connection".into(), None),
            (Some(all @ [(kind, hops), ..]), _) if !all.iter().any(redistributes) => (
                format!(": message-load-balancing is {kind}, with max-hops {hops}"),
                Some(fixes::balance_on_demand()),
            ),
            (_, Some(None)) => (
                ": redistribution-delay is -1, which turns redistribution off".into(),
                Some(fixes::address_setting(&self.queue.key.address, &[("redistribution-delay", "1000")])),
            ),
            (_, Some(Some(delay))) => {
                (format!(", though redistribution-delay is {} ms", grouped(delay)), None)
            }
            (_, None) => (String::new(), None),
        };
        let (stranded, node) = (grouped(cell.reading.waiting()), &cell.node_name);
        let summary = format!(
            "{} has {stranded} stranded on {node} while its consumers are on {served}{why}.",
            self.name
        );
        let remedy = format!(
            "Connect a consumer to {node}, or let the cluster redistribute. It moves only what the other consumers' selectors match."
        );
        let finding =
            self.finding(Stranded, Severity::Warning, summary).on_cell(cell).since(track.unconsumed_since);
        found(finding.fixed_by(&remedy, None, config), &format!("has its consumers on {served} only"))
    }

    /// Idle consumers beside waiting messages can want none of them. So no selector needs to be run on the broker.
    fn undelivered(&self) -> Option<Verdict> {
        let (cell, track) = self.cells().find(|(cell, track)| {
            let is_old = self
                .evidence(cell)
                .and_then(|queue| queue.oldest_age)
                .is_some_and(|age| age >= self.case.window);
            self.has_lasted(cell, track.undelivered_since)
                && (is_old || self.has_lasted(cell, track.unmoved_since))
        })?;
        let consumers = self.case.watch_of(cell).and_then(|watch| watch.evidence.consumers.get(self.name));
        let selectors = consumers.and_then(|all| {
            all.iter().map(|consumer| consumer.filter.as_deref()).collect::<Option<Vec<_>>>()
        });
        let (waiting, node) = (count(cell.reading.waiting(), "message"), &cell.node_name);
        let Some(selectors) = selectors.filter(|selectors| !selectors.is_empty()) else {
            if !self.has_lasted(cell, track.unmoved_since) {
                return None;
            }
            if consumers.is_none()
                && self.case.expects_evidence
                && cell.as_of - track.undelivered_since < self.case.window * 3
            {
                return Some(self.unclear("its consumers have not been listed yet"));
            }
            let summary =
                format!("{} has {waiting} waiting on {node}, and its consumers are given none.", self.name);
            let remedy = "A consumer may have no credit, or a connection that was never started. The queue may be waiting for \
                          consumers-before-dispatch, or for the consumer of a message group.";
            let finding = self
                .finding(NotDelivering, Severity::Warning, summary)
                .on_cell(cell)
                .since(track.undelivered_since);
            return found(finding.fixed_by(remedy, OpenConsumers, None), "delivers none to its consumers");
        };
        let selectors = excerpt(&some_of(selectors), 200);
        let summary = format!(
            "{} has {waiting} waiting on {node} that no consumer's selector matches: {selectors}.",
            self.name
        );
        let finding = (self
            .finding(SelectorMismatch, Severity::Warning, summary)
            .on_cell(cell)
            .since(track.undelivered_since))
        .showing("Selectors", selectors)
        .fixed_by(
            "Compare the selectors with the messages' properties, types included.",
            BrowseMessages,
            None,
        );
        found(finding, "has no consumer whose selector matches them")
    }

    fn trend(&self) -> Verdict {
        let Some(trend) = self.queue.track.trend(self.case.window) else {
            return match self.cells().any(|(cell, _)| cell.reading.waiting() > 0) {
                true => self.unclear(&format!("it must be watched for {}", span(self.case.window))),
                false => Verdict::Fine,
            };
        };
        let (totals, rate) = (&self.queue.row.totals, per_second(trend.per_second()));
        let with_rates = |finding: Finding| {
            (finding.since(trend.since))
                .showing("In", totals.in_rate.map(|rate| per_second(rate.into())))
                .showing("Out", totals.out_rate.map(|rate| per_second(rate.into())))
        };
        let was_behind = self.case.had(FallingBehind, &[self.name, &self.queue.key.address]);
        let verdict = if trend.change > 0
            && (trend.is_clear || was_behind)
            && self.cells().any(|(cell, _)| cell.reading.messages_acknowledged > 0)
        {
            let summary = format!(
                "{} is falling behind: it holds {} and gains {rate} on average.",
                self.name,
                self.held()
            );
            let finding = with_rates(self.finding(FallingBehind, Severity::Warning, summary));
            found(
                finding.fixed_by("Add consumers, or find what has slowed them.", OpenConsumers, None),
                "is falling behind",
            )
        } else if trend.change < 0 && trend.is_clear {
            let left = TimeDelta::try_seconds(
                ((totals.message_count - totals.scheduled_count) as f64 / -trend.per_second()).ceil() as i64,
            );
            let summary = format!(
                "{} is draining at {rate}, and will be empty in about {}.",
                self.name,
                span(left.unwrap_or(TimeDelta::MAX))
            );
            found(with_rates(self.finding(Draining, Severity::Info, summary)), "is draining")
        } else if self
            .cells()
            .any(|(cell, track)| cell.reading.waiting() > 0 && track.unmoved_since < cell.as_of)
        {
            Some(self.unclear("its consumers have only just changed or stopped"))
        } else {
            None
        };
        verdict.unwrap_or(Verdict::Fine)
    }
}

fn found(finding: Finding, clause: &str) -> Option<Verdict> {
    Some(Verdict::Found(Box::new(Cause { finding, clause: clause.to_owned() })))
}

fn describe(consumer: &Consumer) -> String {
    let place = consumer.client.pod.as_ref().map(|pod| &pod.name).or(consumer.remote_address.as_ref());
    match (&consumer.client.client_id, place) {
        (Some(id), Some(place)) => format!("{} at {place}", excerpt(id, 100)),
        (Some(id), None) => excerpt(id, 100),
        (None, Some(place)) => format!("at {place}"),
        (None, None) => consumer.client.id.clone(),
    }
}
