fn main() -> std::process::ExitCode {
    report::cli::main()
}
