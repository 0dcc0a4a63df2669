use std::time::Duration;

use tokio::signal::unix::{SignalKind, signal};
use tokio_util::sync::CancellationToken;

/// How long requests and changes in progress may hold up a shutdown. Kubernetes allows 30 seconds by default.
pub const DRAIN_TIMEOUT: Duration = Duration::from_secs(25);

/// A token that SIGINT or SIGTERM cancels. It is passed to whatever must stop.
pub fn on_signal() -> std::io::Result<CancellationToken> {
    let (mut interrupt, mut terminate) = (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?);
    let token = CancellationToken::new();
    let trigger = token.clone();
    tokio::spawn(async move {
        let name = tokio::select! {
            _ = interrupt.recv() => "SIGINT",
            _ = terminate.recv() => "SIGTERM",
            () = trigger.cancelled() => return,
        };
        tracing::info!("stopping on {name}");
        trigger.cancel();
    });
    Ok(token)
}
