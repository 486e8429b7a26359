fn main() -> std::process::ExitCode {
    hunsu::shell::main()
}
