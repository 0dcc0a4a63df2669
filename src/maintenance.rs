//! Commands for whoever has the database and its key: recovering an administrator, and renewing the key or the instance id.

use std::fs;

use anyhow::{Context, bail, ensure};
use brokerdeck_model::audit::{AuditIntent, AuditOutcome, AuditResult};
use brokerdeck_model::cluster::BrokerEntry;
use brokerdeck_model::id::ClusterId;
use brokerdeck_model::secret::Sealed;
use brokerdeck_model::text::count;
use brokerdeck_runtime::keys::SecretKey;
use brokerdeck_store::{Change, Store};

use crate::cli::InstallationFlags;
use crate::data_dir::DataDir;
use crate::database::{check_key, migrated_store};
use crate::private_postgres::PrivatePostgres;
use crate::secrets;
use crate::serve::{KEY_FILE, PASSWORD_FILE, kept_key, random_password};

/// Holds a generated key from before the database takes it until it replaces the old one.
const NEXT_KEY_FILE: &str = "secret-key.next";

pub async fn recover_admin(flags: InstallationFlags, username: &str) -> anyhow::Result<()> {
    let given = secrets::read(secrets::ADMIN_PASSWORD)?;
    with_installation(flags, async |store, key, data_dir| {
        check_key(&store, &key).await?;
        let password = given.clone().map_or_else(random_password, Ok)?;
        brokerdeck_api::recover_admin(store, key, username, password.clone()).await?;
        if username.trim().eq_ignore_ascii_case("admin") {
            fs::remove_file(data_dir.path().join(PASSWORD_FILE)).ok();
        }
        eprintln!(
            "{username} is an administrator, with {}",
            if given.is_some() { "the password that was given." } else { "this password:" }
        );
        if given.is_none() {
            println!("{}", password.expose());
        }
        Ok(())
    })
    .await
}

pub async fn rotate_key(flags: InstallationFlags) -> anyhow::Result<()> {
    let (given, is_kept_here) = (secrets::read(secrets::NEW_SECRET_KEY)?, secrets::secret_key()?.is_none());
    with_installation(flags, async |store, old, data_dir| {
        ensure!(
            !store.installation_is_running().await?,
            "an API node or a worker is running, and would go on using the old key; stop them all first"
        );
        let next_file = data_dir.path().join(NEXT_KEY_FILE);
        let text = match given {
            _ if is_kept_here && next_file.exists() => secrets::read_file(&next_file)?,
            Some(text) => text,
            None if is_kept_here => SecretKey::generate()?,
            None => bail!("{} is not set; make one with: openssl rand -base64 32", secrets::NEW_SECRET_KEY),
        };
        let new = SecretKey::parse(&text).context(secrets::NEW_SECRET_KEY)?;
        // A run that was cut off may have got this far already.
        if check_key(&store, &new).await.is_err() {
            check_key(&store, &old).await?;
            if is_kept_here {
                data_dir.write_secret(NEXT_KEY_FILE, &text)?;
            }
            reseal_all(&store, &old, &new).await?;
        }
        if is_kept_here {
            data_dir.write_secret(KEY_FILE, &text)?;
            fs::remove_file(next_file).ok();
            eprintln!("The new key is in {}. Back it up.", data_dir.path().join(KEY_FILE).display());
        } else {
            eprintln!(
                "The database has the new key. Start every process with it as {}.",
                secrets::SECRET_KEY
            );
        }
        Ok(())
    })
    .await
}

pub async fn new_instance_id(flags: InstallationFlags) -> anyhow::Result<()> {
    with_installation(flags, async |store, _, _| {
        ensure!(
            !store.installation_is_running().await?,
            "an API node or a worker is running, and would go on using the old id; stop them all first"
        );
        let old = store.installation_instance().await?.0;
        let audit = store.audit_begin(&AuditIntent::of_system("command-line", "instance.renew", &old)).await?;
        let change = store.change(&audit).await?;
        let new = change.installation_renew_instance().await?.0;
        let summary = format!(
            "Changes the instance id from {old} to {new}. Captures and runs have ended, and traced expectations and trash entries are forgotten; nothing on a broker was touched."
        );
        change.commit(&AuditResult::new(AuditOutcome::Succeeded, &summary)).await?;
        eprintln!("{summary}");
        println!("{new}");
        Ok(())
    })
    .await
}

async fn reseal_all(store: &Store, old: &SecretKey, new: &SecretKey) -> anyhow::Result<()> {
    let audit =
        store.audit_begin(&AuditIntent::of_system("command-line", "key.rotate", "the secret key")).await?;
    let change = store.change(&audit).await?;
    let clusters = store.cluster_names().await?;
    for id in clusters.keys() {
        reseal(&change, *id, old, new).await?;
    }
    let channels = store.channel_list().await?;
    for mut channel in channels.iter().cloned() {
        for sealed in channel.url.iter_mut().chain(&mut channel.secret) {
            let secret = old.open_for_channel(channel.id, sealed);
            *sealed = new.seal_for_channel(
                channel.id,
                &secret.with_context(|| format!("the channel {}", channel.name))?,
            )?;
        }
        change.channel_update(&channel).await?;
    }
    change.installation_set_key(&new.fingerprint()).await?;
    let summary = format!(
        "Encrypts the credentials of {} and {} under a new key.",
        count(clusters.len() as i64, "cluster"),
        count(channels.len() as i64, "channel")
    );
    Ok(change.commit(&AuditResult::new(AuditOutcome::Succeeded, &summary)).await?)
}

async fn reseal(change: &Change, id: ClusterId, old: &SecretKey, new: &SecretKey) -> anyhow::Result<()> {
    let Some(mut cluster) = change.cluster_find(id).await? else { return Ok(()) };
    let cores = cluster.brokers.iter_mut().map(|broker| &mut broker.core).chain([&mut cluster.core]);
    let pairs = cores.map(|core| (&mut core.password, &mut core.client_key));
    let pairs = pairs.chain([(&mut cluster.connection.password, &mut cluster.connection.client_key)]);
    for sealed in pairs.flat_map(|(password, key)| key.as_mut().into_iter().chain([password])) {
        if *sealed != Sealed::default() {
            *sealed = new
                .seal(id, &old.open(id, sealed).with_context(|| format!("the cluster {}", cluster.name))?)?;
        }
    }
    change.cluster_set_connection(id, &cluster.connection).await?;
    change.cluster_set_core(id, &cluster.core).await?;
    for broker in cluster.brokers {
        change
            .broker_update(&BrokerEntry {
                id: broker.id,
                url: broker.url,
                origin: broker.origin,
                core: broker.core,
            })
            .await?;
    }
    Ok(())
}

/// Uses the database that is given, or else the private one, which it starts if `serve` is not running.
async fn with_installation(
    InstallationFlags { database, local }: InstallationFlags,
    work: impl AsyncFnOnce(Store, SecretKey, &DataDir) -> anyhow::Result<()>,
) -> anyhow::Result<()> {
    let (data_dir, bin) = (DataDir::new(local.data_dir)?, local.postgres_bin.as_deref());
    let run = async |access| {
        let store = migrated_store(&access, database.wait_for_database).await?;
        ensure!(store.installation_exists().await?, "Brokerdeck has never run on this database");
        let key = match secrets::secret_key()? {
            Some(key) => key,
            None => kept_key(&store, &data_dir).await?,
        };
        work(store, key, &data_dir).await
    };
    if let Some(access) = database.given()? {
        return run(access).await;
    }
    ensure!(
        PrivatePostgres::exists(&data_dir),
        "{} holds no database; set --data-dir or --database-url",
        data_dir.path().display()
    );
    PrivatePostgres::using(&data_dir, bin, async |url| run(url.into()).await).await
}
