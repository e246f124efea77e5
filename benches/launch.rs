//! The real window's start-up time, idle CPU and memory, on Linux.
//!
//! `xvfb-run -s '-screen 0 1280x800x24' cargo bench --bench launch`

use std::{
    fs,
    io::{BufRead, BufReader},
    process::{Command, Stdio},
    thread::sleep,
    time::{Duration, Instant},
};

const LAUNCHES: usize = 9;
/// Each launch is a first one, so the board opens from the closed view before it rests.
const INTRODUCTION: Duration = Duration::from_secs(4);
const IDLE: Duration = Duration::from_secs(2);

/// User and system time together, in clock ticks.
fn cpu_ticks(pid: u32) -> u64 {
    let stat = fs::read_to_string(format!("/proc/{pid}/stat")).unwrap();
    let fields: Vec<&str> = stat.split(' ').collect();
    let user: u64 = fields[13].parse().unwrap();
    let system: u64 = fields[14].parse().unwrap();
    user + system
}

fn peak_resident_mib(pid: u32) -> u64 {
    let status = fs::read_to_string(format!("/proc/{pid}/status")).unwrap();
    let kib = status
        .lines()
        .find_map(|line| line.strip_prefix("VmHWM:"))
        .unwrap();
    kib.trim_end_matches("kB").trim().parse::<u64>().unwrap() / 1024
}

fn main() {
    let mut times: Vec<Duration> = Vec::new();
    for _ in 0..LAUNCHES {
        let home = tempfile::tempdir().unwrap();
        let mut command = Command::new(env!("CARGO_BIN_EXE_hypertac"));
        command
            .env("HYPERTAC_HOME", home.path())
            .env("RUST_LOG", "hypertac=debug")
            .stderr(Stdio::piped());
        let started = Instant::now();
        let mut app = command.spawn().unwrap();
        let mut log = BufReader::new(app.stderr.take().unwrap()).lines();
        assert!(
            log.any(|line| line.unwrap().ends_with("first frame")),
            "no frame was drawn; is there a display?"
        );
        let time = started.elapsed();
        times.push(time);

        sleep(INTRODUCTION);
        let before = cpu_ticks(app.id());
        sleep(IDLE);
        let ticks = cpu_ticks(app.id()) - before;
        let memory = peak_resident_mib(app.id());
        app.kill().unwrap();
        app.wait().unwrap();
        assert!(home.path().join("current.htac").exists());
        println!(
            "first frame after {time:.0?}, {ticks} CPU ticks in {IDLE:?} idle, {memory} MiB at most"
        );
    }
    times.sort_unstable();
    println!("median: {} ms", times[LAUNCHES / 2].as_millis());
}
