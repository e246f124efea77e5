//! A server inside the app.

use std::{
    io,
    net::{IpAddr, Ipv4Addr, SocketAddr},
    path::{Path, PathBuf},
    sync::mpsc::{self, Receiver, Sender},
    thread,
    time::{Duration, Instant},
};

use tokio::sync::oneshot;

use super::{Database, DatabaseError, ServeError, Server};
use crate::protocol::{CloseReason, DEFAULT_PORT};

/// Neighbouring ports are tried before a random one, so that a host who restarts usually gets the
/// same again.
const FALLBACK_PORTS: u16 = 9;
const STOPPING_TIME: Duration = Duration::from_millis(500);
const HANDOVER_TIME: Duration = Duration::from_secs(2);
const NO_NETWORK: &str =
    "This computer seems to be on no network, so the invitation works only here.";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exposure {
    ThisMachine,
    LocalNetwork,
}

/// How to host.
#[derive(Clone, Debug)]
pub struct Hosting {
    exposure: Exposure,
    port: u16,
    data: Option<PathBuf>,
}

impl Hosting {
    pub fn new(exposure: Exposure) -> Self {
        Self {
            exposure,
            port: DEFAULT_PORT,
            data: None,
        }
    }

    /// The port to try first; 0 takes any. To carry on after a restart, give the last one.
    pub fn port(self, port: u16) -> Self {
        Self { port, ..self }
    }

    /// Keeps rooms in this folder, so that they outlive the app.
    pub fn data(self, folder: impl Into<PathBuf>) -> Self {
        Self {
            data: Some(folder.into()),
            ..self
        }
    }

    fn bind(&self) -> Result<Server, ServeError> {
        let ip = match self.exposure {
            Exposure::ThisMachine => Ipv4Addr::LOCALHOST,
            Exposure::LocalNetwork => Ipv4Addr::UNSPECIFIED,
        };
        for port in self.port..=self.port.saturating_add(FALLBACK_PORTS) {
            if let Ok(server) = Server::bind((ip, port).into()) {
                return Ok(server);
            }
        }
        Server::bind((ip, 0).into())
    }
}

/// Serves until dropped, when guests are told to wait for its return. That waits for the last save,
/// but never for more than half a second.
pub struct LocalServer {
    /// What to give to others.
    pub address: SocketAddr,
    notices: Receiver<String>,
    stop: Option<oneshot::Sender<CloseReason>>,
}

impl LocalServer {
    /// Returns as soon as the port is open. Trouble with the data folder is a
    /// [`notice`](Self::notice), not a failure.
    pub fn start(hosting: Hosting) -> Result<Self, ServeError> {
        let (notify, notices) = mpsc::channel();
        let mut ip = IpAddr::from(Ipv4Addr::LOCALHOST);
        if hosting.exposure == Exposure::LocalNetwork {
            match lan_address() {
                Some(address) => ip = address,
                None => _ = notify.send(NO_NETWORK.to_owned()),
            }
        }
        let (report_port, port) = mpsc::channel();
        let (stop, stopped) = oneshot::channel();
        let serve = move || match hosting.bind() {
            Ok(server) => {
                _ = report_port.send(Ok(server.address().port()));
                serve(server, hosting.data, stopped, &notify);
            }
            Err(error) => _ = report_port.send(Err(error)),
        };
        thread::Builder::new()
            .name("server".to_owned())
            .spawn(serve)
            .map_err(ServeError::Start)?;
        let port = match port.recv() {
            Ok(bound) => bound?,
            Err(gone) => return Err(ServeError::Start(io::Error::other(gone))),
        };
        Ok(Self {
            address: (ip, port).into(),
            notices,
            stop: Some(stop),
        })
    }

    /// The next thing that the host should be told, such as that rooms are no longer being saved.
    pub fn notice(&self) -> Option<String> {
        self.notices.try_recv().ok()
    }

    /// Stops, and tells the guests not to wait.
    pub fn close(mut self) {
        if let Some(stop) = self.stop.take() {
            _ = stop.send(CloseReason::HostLeft);
        }
    }
}

impl Drop for LocalServer {
    fn drop(&mut self) {
        self.stop = None;
        // The channel closes when the thread has let go of the port and the database.
        let deadline = Instant::now() + STOPPING_TIME;
        loop {
            let time_left = deadline.saturating_duration_since(Instant::now());
            if self.notices.recv_timeout(time_left).is_err() {
                break;
            }
        }
    }
}

fn serve(
    server: Server,
    data: Option<PathBuf>,
    stopped: oneshot::Receiver<CloseReason>,
    notify: &Sender<String>,
) {
    let unsaved = notify.clone();
    let report = move |error| {
        _ = unsaved.send(format!(
            "Play goes on, but the room will not survive a restart: {error}"
        ))
    };
    let mut database = None;
    if let Some(folder) = data {
        match open_database(&folder) {
            Ok(opened) => database = Some(opened),
            Err(error) => report(error),
        }
    }
    if let Some(damage) = database.as_ref().and_then(Database::damage) {
        _ = notify.send(damage.to_owned());
    }
    let stop = async { stopped.await.unwrap_or(CloseReason::HostAway) };
    if let Err(error) = server
        .database(database)
        .survive_disk_failure(report)
        .run(stop)
    {
        _ = notify.send(format!("The server has stopped: {error}"));
    }
}

/// A host who restarts at once may find the last server still closing its file.
fn open_database(folder: &Path) -> Result<Database, DatabaseError> {
    let deadline = Instant::now() + HANDOVER_TIME;
    loop {
        match Database::open(folder) {
            Err(DatabaseError::InUse(_)) if Instant::now() < deadline => {
                thread::sleep(HANDOVER_TIME / 20)
            }
            opened => return opened,
        }
    }
}

/// The address at which other computers are most likely to reach this one.
///
/// The default route is not asked: under a VPN it leads away from the local network.
fn lan_address() -> Option<IpAddr> {
    let mut candidates = Vec::new();
    for interface in netdev::get_interfaces() {
        if interface.is_loopback() {
            continue;
        }
        for address in interface.ipv4_addrs() {
            // In order of importance. Bridges to containers and virtual machines have private
            // addresses too, which no other computer can reach.
            let drawbacks = [
                !interface.is_running(),
                !interface.is_physical(),
                address.is_link_local(),
                !address.is_private(),
            ];
            candidates.push((address, drawbacks));
        }
    }
    let (best, _) = candidates
        .into_iter()
        .min_by_key(|&(_, drawbacks)| drawbacks)?;
    Some(best.into())
}
