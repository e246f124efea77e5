//! A server under measurement, in a process of its own.

use std::{
    fs,
    net::{SocketAddr, TcpListener, TcpStream},
    process::{Child, Command, Stdio},
    thread,
    time::Duration,
};

use anyhow::{Context, Result, bail};
use tempfile::TempDir;

/// The unit of /proc's times, which is fixed whatever the kernel's own tick.
const TICKS_PER_SECOND: f64 = 100.0;

pub enum Kind {
    Peer(String),
    Memory,
    Database,
}

impl Kind {
    pub fn name(&self) -> &'static str {
        match self {
            Self::Peer(_) => "peer",
            Self::Memory => "memory",
            Self::Database => "database",
        }
    }
}

/// Over all threads.
pub struct CpuSeconds {
    pub user: f64,
    pub kernel: f64,
}

pub struct Subject {
    pub address: SocketAddr,
    child: Child,
    _data: TempDir,
}

impl Subject {
    pub fn start(kind: &Kind) -> Result<Self> {
        let address = TcpListener::bind("127.0.0.1:0")?.local_addr()?;
        // Not the system's temporary folder, which may be in memory.
        let data = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR"))?;
        let mut shell = Command::new("sh");
        let mut ours = Command::new(env!("CARGO_BIN_EXE_hypertac"));
        ours.args(["serve", "--no-limits", "--listen", &address.to_string()])
            .env("RUST_LOG", "warn");
        let command = match kind {
            Kind::Peer(command) => shell
                .args(["-c", &format!("exec {command}")])
                .env("PORT", address.port().to_string()),
            Kind::Memory => ours.arg("--memory"),
            Kind::Database => ours.arg("--data").arg(data.path()),
        };
        let subject = Self {
            address,
            child: command.stdout(Stdio::null()).spawn()?,
            _data: data,
        };
        for _ in 0..500 {
            if TcpStream::connect(address).is_ok() {
                return Ok(subject);
            }
            thread::sleep(Duration::from_millis(20));
        }
        bail!("the {} server is not listening on {address}", kind.name())
    }

    pub fn cpu_seconds(&self) -> Result<CpuSeconds> {
        let stat = self.read_proc("stat")?;
        // The process's name is in brackets, and may hold spaces.
        let (_, after_name) = stat.rsplit_once(')').context("no name in stat")?;
        let fields: Vec<&str> = after_name.split_whitespace().collect();
        Ok(CpuSeconds {
            user: fields[11].parse::<f64>()? / TICKS_PER_SECOND,
            kernel: fields[12].parse::<f64>()? / TICKS_PER_SECOND,
        })
    }

    pub fn resident_mib(&self) -> Result<f64> {
        let status = self.read_proc("status")?;
        let kib = status
            .split_once("VmRSS:")
            .and_then(|(_, rest)| rest.split_whitespace().next());
        Ok(kib.context("no VmRSS in status")?.parse::<f64>()? / 1024.0)
    }

    fn read_proc(&self, name: &str) -> Result<String> {
        fs::read_to_string(format!("/proc/{}/{name}", self.child.id()))
            .context("this benchmark needs Linux's /proc")
    }
}

impl Drop for Subject {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}
