//! Starting and stopping: configuration, probes and migrations.

use std::fs;

use anyhow::{Result, ensure};
use brokerdeck_tests::api::Api;
use brokerdeck_tests::guardian::scratch_dir;
use brokerdeck_tests::ports::Port;
use brokerdeck_tests::postgres::Database;
use brokerdeck_tests::server::{ADMIN_PASSWORD, Launch, SECRET_KEY, binary};
use brokerdeck_tests::{http, wait};
use nix::sys::signal::Signal;

#[tokio::test]
async fn roles_that_start_together_migrate_once() -> Result<()> {
    let database = Database::create().await?;
    let mut migrations: Vec<_> =
        (0..3).map(|_| Launch::on(&database, "migrate")?.spawn()).collect::<Result<_>>()?;
    let api = Launch::on(&database, "api")?.start().await?;
    for migration in &mut migrations {
        assert!(migration.exit_within(wait::PATIENCE).await?.success(), "{}", migration.tail());
    }
    Api::sign_in(&api.url, ADMIN_PASSWORD).await.map(drop)
}

#[tokio::test]
async fn secrets_can_come_from_files_and_probes_have_their_own_port() -> Result<()> {
    let (database, dir, metrics) = (Database::create().await?, scratch_dir("secrets")?, Port::reserve()?);
    let metrics_address = format!("127.0.0.1:{}", metrics.number);
    let mut launch =
        Launch::new(&binary()?, "serve").flag("--data-dir", &dir).flag("--metrics-listen", &metrics_address);
    for (name, value) in
        [("DATABASE_URL", &*database.url), ("SECRET_KEY", SECRET_KEY), ("ADMIN_PASSWORD", ADMIN_PASSWORD)]
    {
        fs::write(dir.join(name), format!("{value}\n"))?;
        launch = launch.env(&format!("BROKERDECK_{name}_FILE"), dir.join(name));
    }
    let mut server = launch.start().await?;
    Api::sign_in(&server.url, ADMIN_PASSWORD).await?;

    let client = http::client().build()?;
    let fetch = async |url: String| -> Result<String> {
        Ok(client.get(url).send().await?.error_for_status()?.text().await?)
    };
    fetch(format!("http://{metrics_address}/livez")).await?;
    wait::until("readiness", async || fetch(format!("http://{metrics_address}/readyz")).await).await?;
    assert!(fetch(format!("http://{metrics_address}/metrics")).await?.contains("brokerdeck_"));

    assert!(server.process.end(Signal::SIGTERM).await?.success());
    assert_eq!(server.process.stdout(), format!("Brokerdeck is ready at {}\n", server.url));
    Ok(())
}

#[tokio::test]
async fn the_console_is_served_from_any_of_its_addresses_under_a_strict_policy() -> Result<()> {
    let database = Database::create().await?;
    let server = Launch::on(&database, "api")?.start().await?;
    for page in ["/", "/clusters/any/queues"] {
        let response =
            http::client().build()?.get(format!("{}{page}", server.url)).send().await?.error_for_status()?;
        assert!(response.headers()["content-security-policy"].to_str()?.contains("default-src"));
        assert!(response.text().await?.contains("<script"), "{page}");
    }
    Ok(())
}

#[tokio::test]
async fn bad_configuration_stops_the_start_and_is_named() -> Result<()> {
    let database = Database::create().await?;
    for (variable, value) in
        [("BROKERDECK_SECRET_KEY", "dG9vIHNob3J0"), ("BROKERDECK_ADMIN_PASSWORD", "tiny")]
    {
        let mut process = Launch::on(&database, "api")?.env(variable, value).spawn()?;
        let status = process.exit_within(wait::PATIENCE).await?;
        let log = process.stderr();
        ensure!(!status.success() && log.contains(variable) && !log.contains(value), "{status}: {log}");
    }
    Ok(())
}
