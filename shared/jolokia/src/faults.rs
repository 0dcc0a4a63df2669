//! What each failure means to an operator. The words stay the same from poll to poll, so that a
//! lasting fault is not announced as a change.

use std::error::Error;
use std::fmt::Display;
use std::time::Duration;

use brokerdeck_model::broker::fixes;
use brokerdeck_model::fault::{ErrorCode, Fault, root_cause};
use brokerdeck_model::text::excerpt;
use reqwest::StatusCode;

const MAX_QUOTE_CHARS: usize = 300;

pub(crate) fn from_transport(error: &reqwest::Error, timeout: Duration) -> Fault {
    let cause = excerpt(&root_cause(error), MAX_QUOTE_CHARS);
    if let Some(refusal) = find_cause::<Fault>(error) {
        refusal.clone()
    } else if error.is_timeout() {
        Fault::new(
            ErrorCode::BrokerTimeout,
            format!("The broker did not answer within {} s.", timeout.as_secs()),
        )
        .advise(
            "Check its load, that no firewall drops the connection, and that this is not a messaging port.",
        )
    } else if let Some(tls) = find_cause::<rustls::Error>(error) {
        from_tls(tls)
    } else if error.is_connect() {
        Fault::new(ErrorCode::BrokerUnreachable, format!("Cannot connect: {cause}."))
            .advise("Check that the broker runs, and that its web console listens on an address that Brokerdeck can reach.")
    } else {
        Fault::new(ErrorCode::BrokerUnreachable, format!("The port does not answer in HTTP ({cause})."))
            .advise("If it uses TLS, start the URL with https://. Otherwise check that it is not a messaging port.")
    }
}

fn from_tls(error: &rustls::Error) -> Fault {
    use rustls::CertificateError::*;
    const GIVE_CA: &str =
        "Give the CA that signed it, or if it is self-signed the certificate itself, as the CA certificate.";
    let (detail, advice) = match error {
        rustls::Error::InvalidCertificate(
            Expired | ExpiredContext { .. } | NotValidYet | NotValidYetContext { .. },
        ) => {
            ("The broker's certificate has expired, or is not valid yet.", "Renew it, and check both clocks.")
        }
        rustls::Error::InvalidCertificate(NotValidForName | NotValidForNameContext { .. }) => (
            "The broker's certificate is not for this host name.",
            "Use a name that it lists as a subject alternative name.",
        ),
        rustls::Error::InvalidCertificate(_) => ("The broker's certificate is not trusted.", GIVE_CA),
        rustls::Error::InvalidMessage(_) => ("The port does not speak TLS.", "Start the URL with http://."),
        _ => {
            let detail = format!(
                "The broker ended the TLS handshake ({}).",
                excerpt(&error.to_string(), MAX_QUOTE_CHARS)
            );
            return Fault::new(ErrorCode::BrokerTls, detail)
                .advise("It may require a client certificate, or not trust the one given.");
        }
    };
    Fault::new(ErrorCode::BrokerTls, detail).advise(advice)
}

/// `io::Error` hides what it wraps from `source`, so it is opened by hand.
fn find_cause<'a, T: Error + 'static>(error: &'a (dyn Error + 'static)) -> Option<&'a T> {
    let wrapped = error.downcast_ref::<std::io::Error>().and_then(std::io::Error::get_ref);
    let inner = wrapped.map(|inner| inner as &dyn Error).or_else(|| error.source());
    error.downcast_ref().or_else(|| find_cause(inner?))
}

pub(crate) fn from_status(status: StatusCode, sent_credentials: bool) -> Fault {
    match status.as_u16() {
        401 | 403 if !sent_credentials => Fault::new(
            ErrorCode::BrokerCredentialsRefused,
            "The broker wants a user name and password, and none was given.",
        ),
        401 | 403 => Fault::new(
            ErrorCode::BrokerCredentialsRefused,
            "The broker refused the user name or password, or the user lacks the console role.",
        )
        .advise("Brokerdeck does not try again by itself, because repeated failures lock the account."),
        429 => Fault::new(
            ErrorCode::BrokerThrottled,
            "The broker has locked this user out after failed sign-ins.",
        )
        .advise("Wait for the lock to end, and look for another client that uses an old password."),
        300..=399 => Fault::new(
            ErrorCode::BrokerRedirect,
            "The URL redirects, and credentials never follow a redirect.",
        )
        .advise("Give the final URL."),
        404 | 405 => not_jolokia("There is no Jolokia endpoint at this path."),
        502..=504 => Fault::new(ErrorCode::BrokerUnreachable, format!("The server answered {status}."))
            .advise("The broker's web console is starting or stopping, or a proxy cannot reach it."),
        _ => garbled(format!("The server answered {status}.")),
    }
}

/// Classified by text, because the broker wraps most errors in the same exception.
pub(crate) fn from_broker(message: &str) -> Fault {
    let quoted = excerpt(message, MAX_QUOTE_CHARS);
    if message.contains("Broker is not started") || message.contains("InstanceNotFoundException") {
        starting()
    } else if message.contains("not authorized") || message.contains("SecurityException") {
        Fault::new(
            ErrorCode::BrokerAccessDenied,
            format!("The broker user's role may not do this ({quoted})."),
        )
        .advise("Let the role read the broker's management objects.")
        .with_fix(fixes::allow_management_read())
    } else if let Some((_, filter)) = quoted.split_once("Invalid filter: ") {
        Fault::new(ErrorCode::InvalidFilter, format!("The broker cannot read the filter: {filter}"))
            .advise("Write it like SQL, with text in single quotes: region = 'eu' AND attempts > 3")
    } else if message.contains("AMQ229245") {
        Fault::new(ErrorCode::BrokerBusy, "The broker is busy with another management operation.")
            .advise("Try again when that has ended.")
    } else {
        Fault::new(ErrorCode::BrokerError, format!("The broker reported: {quoted}"))
    }
}

/// The same fault, met while changing something.
pub(crate) fn while_changing(fault: Fault) -> Fault {
    if fault.code != ErrorCode::BrokerAccessDenied {
        return fault;
    }
    fault
        .advise("Let the role change the broker's management objects.")
        .with_fix(fixes::allow_management_write())
}

pub(crate) fn unless_refused_unknown(fault: Fault) -> Fault {
    use ErrorCode::*;
    match fault.code {
        AddressRefused
        | BrokerAccessDenied
        | BrokerBusy
        | BrokerCredentialsRefused
        | BrokerOriginRefused
        | BrokerThrottled => while_changing(fault),
        _ => Fault::new(
            OutcomeUnknown,
            "The broker was asked and gave no answer, so it may have done all, some or none of it.",
        )
        .advise(format!("Look at the queue before you repeat it. {}", fault.detail)),
    }
}

pub(crate) fn starting() -> Fault {
    Fault::new(ErrorCode::BrokerStarting, "Jolokia answers, but the broker is starting or stopping.")
        .advise("If this lasts, check the broker's log, and that jmx-management-enabled is not false.")
}

pub(crate) fn not_active() -> Fault {
    Fault::new(
        ErrorCode::BrokerNotActive,
        "The broker stopped serving, or restarted, while it was being read.",
    )
}

pub(crate) fn not_jolokia(detail: &str) -> Fault {
    Fault::new(ErrorCode::BrokerNotJolokia, detail).advise(
        "Give the address of the broker's web console, such as http://broker:8161, not a messaging port.",
    )
}

pub(crate) fn malformed(why: impl Display) -> Fault {
    let why = excerpt(&why.to_string(), MAX_QUOTE_CHARS);
    garbled(format!("The broker's reply cannot be understood: {why}."))
}

pub(crate) fn incomplete() -> Fault {
    malformed("it does not answer every request")
}

fn garbled(detail: String) -> Fault {
    Fault { is_garbled: true, ..Fault::new(ErrorCode::BrokerError, detail) }
}

pub(crate) fn origin_refused(tried: &[String]) -> Fault {
    let first = tried.first().map_or("http://localhost", String::as_str);
    Fault::new(
        ErrorCode::BrokerOriginRefused,
        format!("Origin refused: the broker does not allow {}.", tried.join(", ")),
    )
    .advise("Set the Origin to one that its jolokia-access.xml allows, or allow ours there.")
    .with_fix(fixes::allow_origin(first))
}

pub(crate) fn too_large(limit_bytes: usize) -> Fault {
    Fault::new(
        ErrorCode::BrokerReplyTooLarge,
        format!("The broker's reply is over {} MiB.", limit_bytes >> 20),
    )
    .advise("Lower scrape.sweep-page-size, or raise broker.max-reply-megabytes.")
}

pub(crate) fn ceiling_reached() -> Fault {
    Fault::new(ErrorCode::BrokerBusy, "Too many calls are waiting for this broker.")
        .advise("Try again, or raise broker.calls-per-second.")
}

#[cfg(test)]
mod tests {
    use rustls::{CertificateError, InvalidMessage, OtherError};

    use super::*;

    #[test]
    fn tls_failures_are_told_in_plain_words() {
        let self_signed = CertificateError::Other(OtherError(std::sync::Arc::new(std::fmt::Error)));
        for (error, expected) in [
            (self_signed.into(), "The broker's certificate is not trusted."),
            (CertificateError::NotValidForName.into(), "The broker's certificate is not for this host name."),
            (InvalidMessage::InvalidContentType.into(), "The port does not speak TLS."),
        ] {
            assert_eq!(from_tls(&error).detail, expected);
        }
    }

    #[test]
    fn missing_credentials_are_not_called_wrong() {
        assert!(from_status(StatusCode::FORBIDDEN, false).detail.contains("none was given"));
    }

    #[test]
    fn only_a_reply_that_makes_no_sense_is_garbled() {
        assert!(malformed("it is cut").about("east").is_garbled);
        assert!(from_status(StatusCode::INTERNAL_SERVER_ERROR, true).is_garbled);
        assert!(!from_broker("No queue is named The server answered").is_garbled);
    }
}
