use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, bail, ensure};
use brokerdeck_core_client::{
    Delivery, Error, Limits, Message, Mode, Options, Received, Refusal, Session, Value,
};
use brokerdeck_tests::broker::Broker;
use brokerdeck_tests::certificates::Authority;
use brokerdeck_tests::wait::{self, PATIENCE};
use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;
use rustls::pki_types::CertificateDer;
use rustls::pki_types::pem::PemObject;
use serde_json::json;
use tokio::time::timeout;

use super::{browse_all, connect, noise, options, text, texts};
use crate::shared_brokers::{sandbox, sandbox_queue};

async fn next_message(session: &mut Session) -> Result<Delivery> {
    match timeout(PATIENCE, session.receive()).await?? {
        Received::Message(_, delivery) => Ok(*delivery),
        Received::Closed(_) => bail!("the broker closed the consumer"),
    }
}

fn trusting(authority: &Authority) -> Result<Arc<rustls::ClientConfig>> {
    let mut roots = rustls::RootCertStore::empty();
    roots.add(CertificateDer::from_pem_slice(authority.certificate().as_bytes())?)?;
    let builder =
        rustls::ClientConfig::builder_with_provider(rustls::crypto::aws_lc_rs::default_provider().into());
    Ok(builder
        .with_safe_default_protocol_versions()?
        .with_root_certificates(roots)
        .with_no_client_auth()
        .into())
}

#[tokio::test]
async fn our_sessions_are_named_and_need_the_right_password() -> Result<()> {
    let broker = sandbox().await?;
    let _session = connect(broker).await?;
    let filter = json!({"field": "clientID", "operation": "EQUALS", "value": "Brokerdeck"}).to_string();
    let listing = broker.jolokia.invoke("listConnections(java.lang.String,int,int)", json!([filter, 1, 1]));
    assert!(listing.await?.to_string().contains("Brokerdeck"));

    let credentials = Some(("stranger".into(), "wrong".to_owned().into()));
    let refused = Session::connect(&Options { credentials, ..options(broker, Mode::AutoCommit) }).await;
    assert_eq!(refused.err().and_then(|error| error.refusal()), Some(Refusal::Security));
    Ok(())
}

#[tokio::test]
async fn a_port_that_speaks_something_else_is_an_error() -> Result<()> {
    let broker = sandbox().await?;
    let console = Options { port: broker.ports().console.number, ..options(broker, Mode::AutoCommit) };
    assert!(matches!(Session::connect(&console).await, Err(Error::Protocol(_))));
    Ok(())
}

#[tokio::test]
async fn a_consumer_holds_one_window_and_removes_only_what_it_acknowledges() -> Result<()> {
    let (broker, queue) = sandbox_queue("core.consumed", 500).await?;
    let options = options(broker, Mode::AutoCommit);
    let limits = Limits { window_bytes: 2048, ..options.limits };
    let mut session = Session::connect(&Options { limits, ..options }).await?;
    let consumer = session.consume(&queue.name, None).await?;
    for number in 0..200 {
        let delivery = next_message(&mut session).await?;
        if number % 2 == 1 {
            session.acknowledge(consumer, delivery.message.id).await?;
        }
    }

    let waiting = browse_all(&mut connect(broker).await?, &queue, None).await?.len();
    assert!((260..=300).contains(&waiting), "{waiting} are still waiting");
    session.close().await?;
    broker.jolokia.await_depths(&[(&queue, 400)]).await
}

#[tokio::test]
async fn a_transaction_takes_effect_whole_or_not_at_all() -> Result<()> {
    let (broker, queue) = sandbox_queue("core.transacted", 1).await?;
    let mut session = Session::connect(&options(broker, Mode::Transacted)).await?;
    let replace = async |session: &mut Session, body| -> Result<()> {
        let consumer = session.consume(&queue.name, None).await?;
        let old = next_message(session).await?;
        session.acknowledge(consumer, old.message.id).await?;
        session.close_consumer(consumer).await?;
        session.send(&Message::new(&queue.address, &noise(300_000))).await?;
        Ok(session.send(&text(&queue, body)).await?)
    };

    replace(&mut session, "rolled back").await?;
    session.roll_back().await?;
    assert_eq!(texts(&browse_all(&mut session, &queue, None).await?), ["staged"]);
    replace(&mut session, "committed").await?;
    session.commit().await?;
    session.send(&text(&queue, "abandoned")).await?;
    session.close().await?;
    assert_eq!(
        texts(&browse_all(&mut connect(broker).await?, &queue, None).await?),
        ["not text", "committed"]
    );
    Ok(())
}

#[tokio::test]
async fn a_full_address_refuses_or_blocks_instead_of_overfilling() -> Result<()> {
    for policy in ["FAIL", "BLOCK"] {
        let (broker, name) = (sandbox().await?, format!("core.full.{policy}"));
        let settings =
            json!({"addressFullMessagePolicy": policy, "maxSizeBytes": 50_000, "pageSizeBytes": 1000});
        broker.jolokia.configure(&name, settings).await?;
        let (_, queue) = sandbox_queue(&name, 0).await?;
        let options = options(broker, Mode::AutoCommit);
        let limits = Limits { timeout: Duration::from_secs(8), ..options.limits };
        let mut session = Session::connect(&Options { limits, ..options }).await?;

        let (mut sent, mut refusal) = (0, None);
        while refusal.is_none() && sent < 20 {
            match session.send(&Message::new(&name, &noise(10_000))).await {
                Ok(()) => sent += 1,
                Err(error) => refusal = Some(error),
            }
        }
        match (policy, refusal) {
            ("FAIL", Some(Error::Refused { reason: Refusal::AddressFull, .. }))
            | ("BLOCK", Some(Error::Blocked)) => {}
            other => bail!("{other:?}"),
        }
        assert_eq!(broker.jolokia.depth(&queue).await?, sent);
    }
    Ok(())
}

#[tokio::test]
async fn notifications_arrive_on_a_temporary_queue_that_ends_with_its_session() -> Result<()> {
    let broker = sandbox().await?;
    let mut session = Session::connect(&options(broker, Mode::PreAcknowledge)).await?;
    let filter = Some("_AMQ_RoutingName = 'core.announced'");
    session.create_temporary_queue("activemq.notifications", "core.listener", filter, 100).await?;
    session.consume("core.listener", None).await?;
    sandbox_queue("core.announced", 0).await?;

    let notification = next_message(&mut session).await?.message;
    assert_eq!(notification.properties["_AMQ_NotifType"], Value::String("BINDING_ADDED".into()));
    session.close().await?;
    let mut observer = connect(broker).await?;
    wait::until("the queue to go", async || {
        ensure!(observer.queue_info("core.listener").await?.is_none());
        Ok(())
    })
    .await
}

#[tokio::test]
async fn a_consumer_is_told_when_its_queue_is_deleted() -> Result<()> {
    let (broker, queue) = sandbox_queue("core.deleted", 0).await?;
    let mut session = connect(broker).await?;
    let consumer = session.consume(&queue.name, None).await?;
    let destroy = broker.jolokia.invoke("destroyQueue(java.lang.String,boolean)", json!([queue.name, true]));
    destroy.await?;
    assert!(matches!(timeout(PATIENCE, session.receive()).await??, Received::Closed(id) if id == consumer));
    Ok(())
}

#[tokio::test]
async fn a_tls_link_is_verified_kept_alive_and_given_up_when_the_broker_freezes() -> Result<()> {
    let (mut broker, authority) = (Broker::create_solo("core-tls").await?, Authority::new()?);
    let port = broker.add_core_tls(authority.issue()?)?;
    broker.start().await?;

    let plain = options(&broker, Mode::AutoCommit);
    let limits = Limits { silence: Duration::from_secs(5), ..plain.limits };
    let secure =
        |authority| anyhow::Ok(Options { port, tls: Some(trusting(authority)?), limits, ..plain.clone() });
    let stranger = Authority::new()?;
    assert!(matches!(Session::connect(&secure(&stranger)?).await, Err(Error::Io(_))));

    let mut session = Session::connect(&secure(&authority)?).await?;
    assert!(timeout(limits.silence * 2, session.receive()).await.is_err(), "an idle session ended");
    assert!(session.queue_info("DLQ").await?.is_some());

    kill(Pid::from_raw(broker.pid().unwrap()), Signal::SIGSTOP)?;
    assert!(matches!(session.queue_info("DLQ").await, Err(Error::Timeout)));
    assert!(matches!(session.queue_info("DLQ").await, Err(Error::OutOfStep)));
    Ok(())
}
