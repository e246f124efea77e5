//! What is said on standard error. It may quote a file's name, and nobody may be listening.

use std::io::{self, Write};

pub(super) fn start_log() {
    env_logger::Builder::from_env(env_logger::Env::default().default_filter_or("hypertac=info"))
        // At finer levels it prints whole frames, seat tokens included.
        .filter_module("tungstenite", log::LevelFilter::Info)
        .format(|out, record| {
            let text = printable(&record.args().to_string());
            writeln!(
                out,
                "[{} {:5} {}] {text}",
                out.timestamp(),
                record.level(),
                record.target()
            )
        })
        .init();
}

pub(super) fn complain(text: &str) {
    writeln!(io::stderr(), "{}", printable(text.trim_end())).ok();
}

fn printable(text: &str) -> String {
    text.replace(|c: char| c.is_control() && c != '\n', "\u{fffd}")
}
