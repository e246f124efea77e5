//! A report on disk when the program panics. The game needs no rescue: it is saved after every
//! change.

use std::{
    backtrace::Backtrace,
    env::consts,
    io::{self, Write},
    panic::{self, PanicHookInfo},
    path::{Path, PathBuf},
};

use anyhow::Result;

use super::files::write_own;

pub fn report_crashes_in(folder: PathBuf) {
    let print = panic::take_hook();
    panic::set_hook(Box::new(move |info| {
        print(info);
        if crate::panics::is_expected() {
            return;
        }
        let message = match write_report(&folder, info) {
            Ok(path) => format!(
                "Hypertac has crashed. Your game is saved, and there is a report in {}",
                path.display()
            ),
            Err(error) => format!("Hypertac has crashed, and no report could be left: {error:#}"),
        };
        // `eprintln!` would panic again if nobody is listening.
        writeln!(io::stderr(), "{message}").ok();
    }));
}

fn write_report(folder: &Path, info: &PanicHookInfo<'_>) -> Result<PathBuf> {
    let now = jiff::Timestamp::now();
    let path = folder.join(format!("crash-{}.txt", now.strftime("%Y%m%d-%H%M%S")));
    let report = format!(
        "Hypertac {version} on {os} {arch}, {now}\n\n{info}\n\n{trace}",
        version = env!("CARGO_PKG_VERSION"),
        os = consts::OS,
        arch = consts::ARCH,
        trace = Backtrace::force_capture(),
    );
    write_own(&path, &report)?;
    Ok(path)
}
