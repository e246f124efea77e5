//! The same program without a console. Windows shells do not wait for such a one, so the commands
//! need the other.

#![windows_subsystem = "windows"]

fn main() -> std::process::ExitCode {
    hypertac::cli::main_without_console()
}
