fn main() -> std::process::ExitCode {
    hypertac::cli::main()
}
