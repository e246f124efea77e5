//! A report on disk when the program panics. The game needs no rescue: it is saved after every
//! change.

use std::{
    backtrace::Backtrace,
    env::consts,
    io::{self, Write},
    panic,
    path::PathBuf,
};

use super::files::write_own;

pub fn report_crashes_in(folder: PathBuf) {
    let print = panic::take_hook();
    panic::set_hook(Box::new(move |info| {
        print(info);
        if crate::panics::is_expected() {
            return;
        }
        let now = jiff::Timestamp::now();
        let path = folder.join(format!("crash-{}.txt", now.strftime("%Y%m%d-%H%M%S")));
        let version = env!("CARGO_PKG_VERSION");
        let trace = Backtrace::force_capture();
        match write_own(
            &path,
            &format!(
                "Hypertac {version} on {} {}, {now}\n\n{info}\n\n{trace}",
                consts::OS,
                consts::ARCH
            ),
        ) {
            Ok(()) => {
                _ = writeln!(
                    io::stderr(),
                    "Hypertac has crashed. Your game is saved, and there is a report in {}",
                    path.display()
                )
            }
            Err(error) => {
                _ = writeln!(
                    io::stderr(),
                    "Hypertac has crashed, and no report could be left: {error:#}"
                )
            }
        }
    }));
}
