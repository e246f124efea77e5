//! `hypertac serve`: the room server.

use std::{
    net::{IpAddr, SocketAddr, ToSocketAddrs},
    path::PathBuf,
    time::Duration,
};

use anyhow::{Context, Result};

use crate::{
    protocol::{CloseReason, DEFAULT_PORT, Quotas},
    system::disk::Folders,
    system::net::{Database, Server, has_page},
};

#[derive(Debug, clap::Subcommand)]
pub(super) enum ServeCommand {
    /// Run the room server for online play, which serves the game as a web page too
    Serve(ServeArgs),
}

#[derive(Debug, clap::Args)]
pub(super) struct ServeArgs {
    /// Where to listen; 0.0.0.0:8869 lets other computers in, and port 0 takes any free port
    #[arg(long, value_name = "ADDRESS:PORT", default_value = "127.0.0.1:8869")]
    #[arg(value_parser = parse_listen)]
    listen: SocketAddr,
    /// The folder to keep rooms in [default: "server" in Hypertac's data folder]
    #[arg(long, value_name = "DIR", value_hint = clap::ValueHint::DirPath)]
    data: Option<PathBuf>,
    /// Keep rooms in memory only, and lose them on stopping
    #[arg(long, conflicts_with = "data")]
    memory: bool,
    /// Take each client's address from the X-Forwarded-For header that this proxy sends; may be
    /// repeated
    #[arg(long, value_name = "ADDRESS")]
    trust_proxy: Vec<IpAddr>,
    /// How long a player may be away before the opponent can claim the game
    #[arg(long, value_name = "SECONDS", default_value_t = Quotas::default().absence.as_secs())]
    #[arg(value_parser = clap::value_parser!(u64).range(1..=7 * 24 * 3600))]
    claim_after: u64,
    /// How long an empty room is kept
    #[arg(long, value_name = "HOURS", default_value_t = Quotas::default().idle.as_secs() / 3600)]
    #[arg(value_parser = clap::value_parser!(u64).range(1..=1_000_000))]
    expire_after: u64,
    /// Lift the rate and per-address limits, for load tests
    #[arg(long)]
    no_limits: bool,
}

pub(super) fn run(ServeCommand::Serve(args): ServeCommand) -> Result<()> {
    let mut quotas = if args.no_limits {
        Quotas::default().lifted()
    } else {
        Quotas::default()
    };
    quotas.absence = Duration::from_secs(args.claim_after);
    quotas.idle = Duration::from_hours(args.expire_after);
    // Each connection is an open file, and the usual soft limit is only 1,024.
    if let Err(error) = rlimit::increase_nofile_limit(1 << 20) {
        log::warn!("cannot raise the limit on open files: {error}");
    }

    let server = Server::bind(args.listen)?;
    let mut database = None;
    let mut kept_in = "memory".to_owned();
    if !args.memory {
        let folder = match args.data {
            Some(folder) => folder,
            None => default_folder()?,
        };
        let opened = Database::open(&folder)?;
        if let Some(damage) = opened.damage() {
            log::warn!("{damage}");
        }
        database = Some(opened);
        kept_in = folder.display().to_string();
    }
    let address = server.address();
    server
        .quotas(quotas)
        .trust_proxies(args.trust_proxy)
        .database(database)
        .run(async {
            // Announced only once a signal would be heard, so that a script may stop the server as
            // soon as it reads this.
            let stop = stop_signal();
            log::info!("listening on ws://{address}/ with rooms in {kept_in}");
            if has_page() {
                log::info!("the game's page is at http://{address}/");
            } else {
                log::info!(
                    "this build has no web page; to add it, run scripts/web and build again"
                );
            }
            stop.await;
            CloseReason::Stopping
        })?;
    log::info!("stopped");
    Ok(())
}

/// Takes an address alone, a port alone, or a name or address with a port.
fn parse_listen(text: &str) -> Result<SocketAddr, &'static str> {
    const ADVICE: &str = "write an address and a port, like 127.0.0.1:8869";
    if let Ok(ip) = text.parse() {
        return Ok(SocketAddr::new(ip, DEFAULT_PORT));
    }
    if let Ok(port) = text.trim_start_matches(':').parse() {
        return Ok(SocketAddr::from(([127, 0, 0, 1], port)));
    }
    let addresses = text.to_socket_addrs().map_err(|_| ADVICE)?;
    // IPv4 if the name has both.
    addresses.min_by_key(SocketAddr::is_ipv6).ok_or(ADVICE)
}

fn default_folder() -> Result<PathBuf> {
    let folders = Folders::find().context("give --data or --memory")?;
    Ok(folders.data.join("server"))
}

/// A signal that cannot be listened for keeps its usual effect, which loses no move either.
#[cfg(unix)]
fn stop_signal() -> impl Future<Output = ()> {
    use tokio::signal::unix::{SignalKind, signal};

    let terminate = signal(SignalKind::terminate());
    let interrupt = signal(SignalKind::interrupt());
    async {
        let (Ok(mut terminate), Ok(mut interrupt)) = (terminate, interrupt) else {
            return std::future::pending().await;
        };
        tokio::select! {
            _ = terminate.recv() => {}
            _ = interrupt.recv() => {}
        }
    }
}

#[cfg(not(unix))]
async fn stop_signal() {
    if tokio::signal::ctrl_c().await.is_err() {
        std::future::pending().await
    }
}
