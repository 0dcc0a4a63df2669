//! The conditions. One that does not apply to a broker is left out.

use std::collections::BTreeMap;

use super::ConditionName::{self, *};
use super::ConditionState::{self, Failed, Passed, Unknown};
use super::{CheckCondition, CheckKind, HeldQueue, Holdings, HoldingsByNode};
use crate::diagnosis::{MIRROR_QUEUE, is_housekeeping};
use crate::flow::STORE_AND_FORWARD;
use crate::text::{count, grouped, some_of};
use crate::topology::{
    BrokerCondition, BrokerStatus, Node, NodeState, PRIMARIES_FOR_A_VOTE, Replication, Topology,
};
use crate::trash::is_trash;

pub(super) const NO_BACKUP: &str = "It has no backup, so its queues cannot be used until it is back.";

/// How many queues a sentence names.
const NAMED: usize = 3;

type Verdict = (ConditionState, String);
type Rule<S> = fn(&S, &Holdings) -> Verdict;

pub(super) struct Subject<'a> {
    pub check: CheckKind,
    pub topology: &'a Topology,
    pub node: &'a Node,
    /// `None` for a node that has none left.
    pub broker: Option<&'a BrokerStatus>,
    pub holdings: &'a HoldingsByNode,
}

impl Subject<'_> {
    pub fn conditions(&self) -> Vec<CheckCondition> {
        let is_restart = self.check == CheckKind::Restart;
        let mut verdicts = vec![(Broker, self.answers())];
        verdicts.extend(is_restart.then(|| (Replica, self.replica())));
        verdicts.push((Peers, self.peers()));
        verdicts.extend(self.quorum().map(|verdict| (Quorum, verdict)));

        let is_standby = self.broker.is_some_and(|broker| broker.state == BrokerCondition::Standby);
        let of_holdings: &[(ConditionName, Rule<Self>)] = match (is_restart, is_standby) {
            (true, true) => &[],
            (true, false) => &[
                (Forwarding, Self::forwarding),
                (Mirrors, Self::mirrors),
                (NonDurable, Self::non_durable),
                (Transactions, Self::transactions),
                (Persistence, Self::persistence),
            ],
            (false, _) => &[
                (Forwarding, Self::forwarding),
                (Mirrors, Self::mirrors),
                (Transactions, Self::transactions),
                (Messages, Self::messages),
            ],
        };
        let holdings = self.holdings_of(self.node);
        for (name, judge) in of_holdings {
            verdicts.push((*name, holdings.clone().map_or_else(|unread| unread, |held| judge(self, held))));
        }
        verdicts.into_iter().map(|(name, (state, summary))| CheckCondition { name, state, summary }).collect()
    }

    fn holdings_of(&self, node: &Node) -> Result<&Holdings, Verdict> {
        let read = self
            .holdings
            .get(&node.id)
            .map_or_else(|| Err(node.silence()), |read| read.as_ref().map_err(Clone::clone));
        read.map_err(|fault| (Unknown, format!("What {} holds cannot be read. {}", node.name, fault.detail)))
    }

    fn distinct_brokers(&self) -> impl Iterator<Item = &BrokerStatus> {
        self.node.brokers.iter().filter(|broker| broker.duplicate_of.is_none())
    }

    fn others(&self) -> impl Iterator<Item = &Node> {
        self.topology.queue_nodes().filter(|node| node.id != self.node.id)
    }

    fn answers(&self) -> Verdict {
        let active =
            Vec::from_iter(self.distinct_brokers().filter(|one| one.state == BrokerCondition::Active));
        let Some(broker) = self.broker else {
            return (Unknown, format!("{} has no broker to ask.", self.node.name));
        };
        let name = &broker.name;
        match (broker.state, &active[..]) {
            (_, [_, _, ..]) => {
                let sides = some_of(active.iter().map(|side| side.name.as_str()));
                (
                    Failed,
                    format!(
                        "{} has a split brain between {sides}, and each side has messages of its own.",
                        self.node.name
                    ),
                )
            }
            (BrokerCondition::Active, _) => (Passed, format!("{name} is active.")),
            (BrokerCondition::Standby, [serving]) => {
                (Passed, format!("{name} stands by for {}.", serving.name))
            }
            (BrokerCondition::Standby, _) => {
                (Failed, format!("{name} stands by, and no broker of its node is active."))
            }
            (BrokerCondition::Starting, _) => (Failed, format!("{name} is still starting.")),
            _ => (Unknown, silence(broker)),
        }
    }

    fn replica(&self) -> Verdict {
        let partners =
            || self.distinct_brokers().filter(|other| self.broker.is_none_or(|own| own.id != other.id));
        let is_up = |broker: &&BrokerStatus| {
            matches!(broker.state, BrokerCondition::Active | BrokerCondition::Standby)
        };
        if let Some(absent) = partners().find(|partner| !is_up(partner)) {
            return match absent.state {
                BrokerCondition::Starting => (Failed, format!("{} is still starting.", absent.name)),
                BrokerCondition::Unreachable => (Failed, format!("Its partner is down: {}", silence(absent))),
                _ => (Unknown, silence(absent)),
            };
        }
        match self.node.replication {
            Replication::InSync => (Passed, "The backup is in sync.".into()),
            Replication::NotInSync => (
                Failed,
                "No backup is in sync: it is down, or still copying the journal. Wait until it is.".into(),
            ),
            Replication::SharedStore if partners().next().is_some() => {
                (Passed, "Both brokers of the shared store are up.".into())
            }
            Replication::SharedStore => {
                (Unknown, "It has a shared store, and no backup of it is registered.".into())
            }
            Replication::None => (Passed, NO_BACKUP.into()),
            Replication::Unknown => (Unknown, "Whether it has a backup in sync is not known.".into()),
        }
    }

    fn peers(&self) -> Verdict {
        let in_state = |is: fn(NodeState) -> bool| {
            some_of(self.others().filter(|node| is(node.state)).map(|node| node.name.as_str()))
        };
        let down = in_state(|state| matches!(state, NodeState::Down | NodeState::Starting | NodeState::Gone));
        let unseen = in_state(|state| state == NodeState::Unknown);
        let others = self.others().count();
        if !down.is_empty() {
            (Failed, format!("Not every other node is live: {down}. Take one node down at a time."))
        } else if !unseen.is_empty() {
            (Unknown, format!("Whether {unseen} is live cannot be seen."))
        } else if self.topology.nodes_total() > self.topology.queue_nodes().count() {
            (Unknown, "The cluster has a live node that is not registered, and so cannot be checked.".into())
        } else if others > 0 {
            (
                Passed,
                if others == 1 {
                    "The other node is live.".into()
                } else {
                    format!("All {others} other nodes are live.")
                },
            )
        } else if self.check == CheckKind::Restart {
            (Passed, "It is the only node.".into())
        } else {
            (Failed, "It is the only node, so its clients would have nowhere to go.".into())
        }
    }

    fn quorum(&self) -> Option<Verdict> {
        let total = self.topology.nodes_total();
        if self.check == CheckKind::ScaleDown {
            let left = total.saturating_sub(1);
            let breaks = total >= PRIMARIES_FOR_A_VOTE && left < PRIMARIES_FOR_A_VOTE;
            return self.others().any(Node::fails_over_by_vote).then(|| match breaks {
                true => (
                    Failed,
                    format!(
                        "It would leave {}, too few for a vote that rules out a split brain.",
                        count(left as i64, "primary node")
                    ),
                ),
                false => (Passed, format!("It leaves {} to vote in a failover.", count(left as i64, "node"))),
            });
        }
        // Only a broker that replicates by vote answers one.
        let live = self.others().filter(|node| node.state == NodeState::Live);
        let (voters, mute): (Vec<_>, Vec<_>) = live.partition(|node| node.fails_over_by_vote());
        let voters = voters.len();
        let needed = if total > 2 { total / 2 + 1 } else { total.saturating_sub(1) };
        self.node.fails_over_by_vote().then(|| match voters >= needed {
            true if needed == 0 => {
                (Passed, "It is a lone pair, whose backup takes over without a vote.".into())
            }
            true => (Passed, format!("Its backup needs {}, and has {voters}.", count(needed as i64, "vote"))),
            false if voters + mute.len() >= needed => (
                Unknown,
                format!(
                    "It needs the vote of {}, and a node with no backup gives none. Unless quorum-size allows for that, \
                     its backup cannot take over, and its primary stops itself when the backup goes.",
                    some_of(mute.iter().map(|node| node.name.as_str()))
                ),
            ),
            false => (
                Failed,
                format!("Its backup needs {} to take over, and has {voters}.", count(needed as i64, "vote")),
            ),
        })
    }

    fn forwarding(&self, held: &Holdings) -> Verdict {
        let outgoing = self.unsent(held, STORE_AND_FORWARD);
        if outgoing > 0 {
            return (
                Failed,
                format!("It has {} still to forward to other nodes.", count(outgoing, "message")),
            );
        }
        for other in self.others().filter(|_| self.check == CheckKind::ScaleDown) {
            let theirs = match self.holdings_of(other) {
                Ok(theirs) => theirs,
                Err(unread) => return unread,
            };
            let for_it = theirs.queues.iter().filter(|queue| queue.name.ends_with(&self.node.id));
            if let incoming @ 1.. = for_it.map(|queue| queue.message_count).sum() {
                let incoming = count(incoming, "message");
                return (
                    Failed,
                    format!("{} has {incoming} to forward to it, which would be orphaned.", other.name),
                );
            }
        }
        (Passed, "No message waits to be forwarded between nodes.".into())
    }

    fn mirrors(&self, held: &Holdings) -> Verdict {
        match self.unsent(held, MIRROR_QUEUE) {
            0 if held.queues.iter().any(|queue| queue.name.starts_with(MIRROR_QUEUE)) => {
                (Passed, "Its mirrors have caught up.".into())
            }
            0 => (Passed, "It has no mirror.".into()),
            behind => (Failed, format!("Its mirrors are {} behind.", count(behind, "message"))),
        }
    }

    /// A busy link always has some in flight. Those survive a restart, but not a removal.
    fn unsent(&self, held: &Holdings, prefix: &str) -> i64 {
        let in_flight =
            |queue: &HeldQueue| if self.check == CheckKind::Restart { queue.delivering_count } else { 0 };
        let links = held.queues.iter().filter(|queue| queue.name.starts_with(prefix));
        links.map(|queue| (queue.message_count - in_flight(queue)).max(0)).sum()
    }

    fn non_durable(&self, held: &Holdings) -> Verdict {
        let paged = share(held, |queue| if queue.is_paging { queue.message_count } else { 0 });
        match (share(held, |queue| queue.message_count - queue.durable_count), paged) {
            (Some((total, places)), _) => {
                (Failed, format!("A restart would lose {}: {places}.", count(total, "non-durable message")))
            }
            (None, Some((_, places))) => (
                Unknown,
                format!(
                    "The broker counts every paged message as durable, and a large one that is not would lose its body. \
                     These may be paged: {places}."
                ),
            ),
            (None, None) => (Passed, "Every message on it is durable.".into()),
        }
    }

    fn transactions(&self, held: &Holdings) -> Verdict {
        match held.prepared_transactions {
            0 => (Passed, "It has no prepared transaction.".into()),
            open => (
                Failed,
                format!(
                    "It has {}. Let the transaction manager finish first.",
                    count(open as i64, "prepared XA transaction")
                ),
            ),
        }
    }

    fn persistence(&self, held: &Holdings) -> Verdict {
        match (held.is_persistent, share(held, |queue| queue.message_count)) {
            (true, _) => (Passed, "Persistence is on.".into()),
            (false, None) => (Passed, "Persistence is off, and it holds no message now.".into()),
            (false, Some((total, places))) => (
                Failed,
                format!("Persistence is off, so a restart would lose {}: {places}.", count(total, "message")),
            ),
        }
    }

    fn messages(&self, held: &Holdings) -> Verdict {
        match share(held, |queue| queue.message_count) {
            None => (Passed, "No message is left on it.".into()),
            Some((total, places)) => {
                (Failed, format!("It still holds {}: {places}.", count(total, "message")))
            }
        }
    }
}

fn silence(broker: &BrokerStatus) -> String {
    let cause = broker.fault.as_ref().map_or("", |fault| &fault.detail);
    format!("{} does not answer. {cause}", broker.name).trim_end().to_owned()
}

/// How many of the applications' messages this counts, and where most of them are. `None` for none.
fn share(held: &Holdings, figure: fn(&HeldQueue) -> i64) -> Option<(i64, String)> {
    let is_theirs =
        |name: &str| !is_housekeeping(name) || is_trash(name) || name.starts_with("$sys.mqtt.retain.");
    let mut counts = BTreeMap::<String, i64>::new();
    for queue in held.queues.iter().filter(|queue| figure(queue) > 0 && is_theirs(&queue.name)) {
        let place = if is_trash(&queue.name) { "in the trash".into() } else { format!("on {}", queue.name) };
        *counts.entry(place).or_default() += figure(queue);
    }
    let mut queues = Vec::from_iter(counts);
    queues.sort_by_key(|(_, count)| -count);
    let place = |(place, count): &(String, i64)| format!("{} {place}", grouped(*count));
    let mut places = Vec::from_iter(queues.iter().take(NAMED).map(place)).join(", ");
    if let more @ 1.. = queues.len().saturating_sub(NAMED) {
        places += &format!(", and some on {}", count(more as i64, "other queue"));
    }
    (!queues.is_empty()).then(|| (queues.iter().map(|(_, count)| count).sum(), places))
}
