//! One attempt on one channel. Its secrets are opened here, and are not in what comes back.

use std::error::Error;
use std::time::Duration;

use brokerdeck_model::channel::format::{alertmanager, one_line, pagerduty, slack, teams, webhook};
use brokerdeck_model::channel::{ChannelKind, ChannelRecord, DeliveryFailure, Dispatch, without_secrets};
use brokerdeck_model::fault::{Fault, root_cause};
use brokerdeck_model::secret::Secret;
use brokerdeck_runtime::signing::signature;
use chrono::Utc;
use tokio::time::{Instant, timeout_at};

use super::http::{self, Receiver};
use super::smtp;
use crate::context::Context;

pub(super) const SEND_TIMEOUT: Duration = Duration::from_secs(10);
const MAX_REASON_CHARS: usize = 300;

pub(super) type Sent<T = ()> = Result<T, DeliveryFailure>;

pub(super) async fn send(
    context: &Context,
    channel: &ChannelRecord,
    dispatch: &Dispatch,
    began_at: Instant,
) -> Sent {
    let [url, secret] = [&channel.url, &channel.secret].map(|sealed| {
        let opened = sealed.as_ref().map(|sealed| context.key.open_for_channel(channel.id, sealed));
        opened.transpose().map_err(|fault| DeliveryFailure::permanent(fault.to_string()))
    });
    let (url, secret) = (url?, secret?);
    let url = url.as_ref().map(Secret::expose);
    let sending = Box::pin(transmit(context, channel, dispatch, url, secret.clone().unwrap_or_default()));
    let sent = timeout_at(began_at + SEND_TIMEOUT, sending).await.unwrap_or_else(|_| {
        Err(DeliveryFailure::passing(format!(
            "The receiver did not answer within {} seconds.",
            SEND_TIMEOUT.as_secs()
        )))
    });
    sent.map_err(|failure| {
        let username = channel.destination.username.as_deref();
        let reason = without_secrets(&failure.reason, url, username, secret.as_ref().map(Secret::expose));
        DeliveryFailure { reason: one_line(&reason, MAX_REASON_CHARS), ..failure }
    })
}

async fn transmit(
    context: &Context,
    channel: &ChannelRecord,
    dispatch: &Dispatch,
    url: Option<&str>,
    secret: Secret,
) -> Sent {
    let (destination, now) = (&channel.destination, Utc::now());
    let bodies = match destination.kind {
        ChannelKind::Email => return smtp::send(&context.dns, destination, &secret, dispatch).await,
        ChannelKind::Webhook => vec![webhook::payload(dispatch)],
        ChannelKind::Slack => vec![slack::message(dispatch)],
        ChannelKind::Teams => vec![teams::message(dispatch)],
        ChannelKind::PagerDuty => pagerduty::events(dispatch, &secret),
        ChannelKind::Alertmanager => vec![alertmanager::alerts(dispatch, now)],
    };
    let receiver = Receiver::new(&context.dns, destination, url.unwrap_or(&destination.address))?;
    for body in bodies.iter().map(ToString::to_string) {
        let mut request = receiver.post();
        if destination.kind == ChannelKind::Webhook {
            let (id, at) = (dispatch.id.to_string(), now.timestamp());
            let signature = signature(&secret, &id, at, &body).map_err(unusable)?;
            request = request
                .header("webhook-id", id)
                .header("webhook-timestamp", at)
                .header("webhook-signature", signature);
        }
        if let Some(username) = &destination.username {
            request = request.basic_auth(username, Some(secret.expose()));
        }
        http::exchange(request.body(body)).await?;
    }
    Ok(())
}

pub(super) fn unusable(fault: Fault) -> DeliveryFailure {
    DeliveryFailure::permanent(fault.detail.replace("tls.caCertificate", "caCertificate"))
}

/// Only the address policy's refusal is final.
pub(super) fn unreachable(error: &(dyn Error + 'static)) -> DeliveryFailure {
    let mut causes = std::iter::successors(Some(error), |error| (*error).source());
    match causes.find_map(|cause| cause.downcast_ref::<Fault>()) {
        Some(refusal) => unusable(refusal.clone()),
        None => DeliveryFailure::passing(format!("The receiver cannot be reached: {}.", root_cause(error))),
    }
}

#[cfg(test)]
mod tests {
    use brokerdeck_model::broker::address_policy;

    use super::*;

    #[test]
    fn a_name_with_only_link_local_addresses_is_refused_for_good() {
        let refusal = address_policy::dialable(vec!["[fe80::1]:25".parse().unwrap()]).unwrap_err();
        let failure = unreachable(&refusal);
        assert!(failure.is_permanent && failure.reason.contains("link-local"));
        assert!(!unreachable(&std::io::Error::other("connection refused")).is_permanent);
    }
}
