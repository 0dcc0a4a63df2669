//! The commands that act as a client of a running server, through its REST API.

mod changes;
mod checks;
mod events;
mod failure;
mod flags;
mod lists;
mod output;
mod recovery_flags;
mod runs;
mod server;

use std::process::ExitCode;

use self::failure::{Failure, Outcome};
pub use self::flags::ClientCommand;
use self::output::printable;

pub async fn run(command: ClientCommand) -> ExitCode {
    let wants_json = command.connection().json;
    match dispatch(command).await {
        Ok(()) | Err(Failure::ReaderLeft) => ExitCode::SUCCESS,
        Err(Failure::Stopped { exit, mut problem }) => {
            if problem["code"].is_null() {
                problem["code"] = exit.code().into();
            }
            let words = ["detail", "advice"].iter().filter_map(|field| problem[field].as_str());
            let message = Vec::from_iter(words.map(printable)).join("\n");
            eprintln!("{}", if wants_json { problem.to_string() } else { format!("error: {message}") });
            ExitCode::from(exit as u8)
        }
    }
}

async fn dispatch(command: ClientCommand) -> Outcome {
    let server = server::Server::new(command.connection())?;
    match command {
        ClientCommand::Clusters(_) => lists::clusters(&server).await,
        ClientCommand::Findings(flags) => lists::findings(&server, flags).await,
        ClientCommand::Alerts(_) => lists::alerts(&server).await,
        ClientCommand::Queues(flags) => lists::queues(&server, flags).await,
        ClientCommand::Clients(flags) => lists::clients(&server, flags).await,
        ClientCommand::Browse(flags) => lists::messages(&server, flags).await,
        ClientCommand::Export(flags) => lists::export(&server, flags).await,
        ClientCommand::Events(flags) => events::tail(&server, flags).await,
        ClientCommand::Send(flags) => changes::send(&server, flags).await,
        ClientCommand::Import { change, file } => changes::import(&server, &file, change).await,
        ClientCommand::Move { selection, to } => {
            changes::messages(&server, "move", selection, Some(to)).await
        }
        ClientCommand::Retry(selection) => changes::messages(&server, "retry", selection, None).await,
        ClientCommand::Purge(selection) => changes::messages(&server, "purge", selection, None).await,
        ClientCommand::Replay(flags) => runs::start(&server, "replay", &flags).await,
        ClientCommand::Park(flags) => runs::start(&server, "park", &flags).await,
        ClientCommand::Run(command) => runs::run(&server, command).await,
        ClientCommand::Trash(command) => runs::trash(&server, command).await,
        ClientCommand::Check(command) => checks::check(&server, command).await,
    }
}
