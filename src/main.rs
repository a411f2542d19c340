//! The `sceneskim` command.

fn main() -> std::process::ExitCode {
    sceneskim::cli::run(std::env::args_os()).into()
}
