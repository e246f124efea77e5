//! Real servers on loopback, which stop when dropped.

use std::{
    fs,
    net::SocketAddr,
    process::{Child, Command, ExitStatus},
    sync::mpsc,
    thread,
};

use hypertac::{
    protocol::{CloseReason, Quotas},
    system::net::Server,
};
use tempfile::NamedTempFile;
use tokio::sync::oneshot;

use super::eventually;

pub fn hypertac_serve() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_hypertac"));
    command.arg("serve").env_remove("RUST_LOG");
    command
}

/// `hypertac serve` itself.
pub struct Process {
    pub address: SocketAddr,
    child: Child,
    log: NamedTempFile,
}

impl Process {
    pub fn start(arguments: &[&str]) -> Self {
        Self::spawn(
            hypertac_serve()
                .args(["--listen", "127.0.0.1:0"])
                .args(arguments),
        )
    }

    pub fn spawn(command: &mut Command) -> Self {
        let log = NamedTempFile::new().unwrap();
        let child = command.stderr(log.reopen().unwrap()).spawn().unwrap();
        let mut process = Self {
            address: ([127, 0, 0, 1], 0).into(),
            child,
            log,
        };
        process.address = eventually(|| {
            assert_eq!(process.child.try_wait().unwrap(), None, "{}", process.log());
            let log = process.log();
            let (_, url) = log.split_once("listening on ws://")?;
            let (address, _) = url.split_once('/')?;
            address.parse().ok()
        });
        process
    }

    pub fn log(&self) -> String {
        String::from_utf8_lossy(&fs::read(self.log.path()).unwrap()).into_owned()
    }

    #[cfg(unix)]
    pub fn terminate(&mut self) -> ExitStatus {
        self.signal("TERM");
        self.exit_status()
    }

    #[cfg(unix)]
    pub fn signal(&self, name: &str) {
        let kill = format!("kill -{name} {}", self.child.id());
        assert!(
            Command::new("sh")
                .args(["-c", &kill])
                .status()
                .unwrap()
                .success()
        );
    }

    pub fn exit_status(&mut self) -> ExitStatus {
        eventually(|| self.child.try_wait().unwrap())
    }
}

impl Drop for Process {
    /// With SIGKILL, as in a crash.
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

/// A server on a thread, for limits that the command line does not set.
pub struct Running {
    pub address: SocketAddr,
    _stop: oneshot::Sender<CloseReason>,
}

impl Running {
    pub fn new() -> Self {
        Self::with(|_| {})
    }

    pub fn with(adjust: impl FnOnce(&mut Quotas)) -> Self {
        let mut limits = Quotas::default();
        adjust(&mut limits);
        let (stop, stopped) = oneshot::channel();
        let (report, address) = mpsc::channel();
        thread::spawn(move || {
            let server = Server::bind(([127, 0, 0, 1], 0).into()).unwrap();
            report.send(server.address()).unwrap();
            server
                .quotas(limits)
                .run(async { stopped.await.unwrap_or(CloseReason::Stopping) })
                .unwrap();
        });
        Self {
            address: address.recv().unwrap(),
            _stop: stop,
        }
    }
}
