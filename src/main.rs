//! The `sceneskim` command.

// The Python module brings the same one.
#[cfg(not(feature = "python"))]
#[global_allocator]
static ALLOCATOR: sceneskim::cli::Allocator = sceneskim::cli::Allocator;

fn main() -> std::process::ExitCode {
    sceneskim::cli::run(std::env::args_os()).into()
}
