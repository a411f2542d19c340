//! Real git repositories in temporary folders.

use std::fs;
use std::process::Command;

use crate::support::{Outcome, PROGRAM, Project};

/// A repository around a [`Project`]'s folder, on the branch `main`.
pub struct Repository(pub Project);

impl Repository {
    /// With one commit of all that is in the folder.
    pub fn of(project: Project) -> Self {
        let repository = Self(project);
        repository.git("init -q -b main");
        repository.commit();
        repository
    }

    /// With the sample project in the folder `Game`.
    pub fn with_game() -> Self {
        let project = Project::sample();
        fs::create_dir(project.path("Game")).unwrap();
        for folder in ["Assets", "ProjectSettings"] {
            fs::rename(project.path(folder), project.path("Game").join(folder)).unwrap();
        }
        Self::of(project)
    }

    /// Runs git at the top, with arguments that have no spaces, and returns what it prints.
    #[track_caller]
    pub fn git(&self, line: &str) -> String {
        self.git_with(line.split(' '))
    }

    #[track_caller]
    pub fn git_with<'a>(&self, args: impl IntoIterator<Item = &'a str>) -> String {
        let mut git = self.command("git", "");
        git.args(["-c", "user.name=test", "-c", "user.email=test@example.com"]);
        Outcome::of(git.args(args), b"").exits(0).stdout
    }

    /// Runs sceneskim in `folder`, with arguments that have no spaces.
    pub fn run_in(&self, folder: &str, line: &str) -> Outcome {
        Outcome::of(self.command(PROGRAM, folder).args(line.split(' ')), b"")
    }

    /// The same at the top.
    pub fn run(&self, line: &str) -> Outcome {
        self.run_in("", line)
    }

    pub fn commit(&self) {
        self.git("add -A");
        self.git("commit -q --allow-empty -m Save");
    }

    /// Moves an asset and its `.meta` file.
    pub fn rename(&self, old: &str, new: &str) {
        for suffix in ["", ".meta"] {
            self.git_with(["mv", &*format!("{old}{suffix}"), &*format!("{new}{suffix}")]);
        }
    }

    /// Neither the user's settings nor a hook's repository may have a say.
    pub fn command(&self, program: &str, folder: &str) -> Command {
        let mut command = Command::new(program);
        let own = std::env::vars_os().filter(|(key, _)| !key.to_string_lossy().starts_with("GIT_"));
        command.env_clear().envs(own).current_dir(self.0.path(folder));
        command.env("GIT_CONFIG_GLOBAL", "/dev/null").env("GIT_CONFIG_NOSYSTEM", "1");
        command
    }
}
