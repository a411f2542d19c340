//! What users of Windows bring: checkouts with CRLF on any system, and that system's own paths
//! and locks.

use std::fs;

use crate::repository::Repository;
use crate::support::Project;

const MAIN: &str = "Assets/Scenes/Main.unity";

/// Git has LF, and the working tree CRLF.
fn checked_out_with_crlf() -> Repository {
    let repository = Repository::of(Project::sample());
    repository.git("config core.autocrlf true");
    fs::remove_dir_all(repository.0.path("Assets")).unwrap();
    repository.git("checkout -q -- .");
    assert!(has_only_crlf(&repository));
    repository
}

fn has_only_crlf(repository: &Repository) -> bool {
    let text = fs::read_to_string(repository.0.path(MAIN)).unwrap();
    text.matches('\n').count() == text.matches("\r\n").count()
}

#[test]
fn a_checkout_with_crlf_differs_only_by_its_edits() {
    let repository = checked_out_with_crlf();
    assert_eq!(repository.run("diff --rev HEAD --format ndjson").exits(0).stdout, "");
    repository.0.edit(MAIN, "m_Mass: 40", "m_Mass: 4");
    let told = repository.run("diff --rev HEAD").exits(1).stdout;
    assert_eq!(told.matches('→').count(), 1, "{told}");
    repository.run("check --since HEAD").exits(0).says("0 errors, 0 warnings");
}

#[test]
fn a_merge_in_a_checkout_with_crlf_keeps_that() {
    let repository = checked_out_with_crlf();
    repository.git("checkout -q -b topic");
    repository.0.edit(MAIN, "m_Mass: 40", "m_Mass: 4");
    repository.commit();
    repository.git("checkout -q main");
    repository.0.edit(MAIN, "m_Mass: 40", "m_Mass: 5");
    repository.commit();
    let mut merge = repository.command("git", "");
    merge.args(["-c", "user.name=test", "-c", "user.email=test@example.com", "merge", "topic"]);
    assert!(!merge.output().unwrap().status.success());
    repository.run(&format!("merge {MAIN} --prefer theirs")).exits(0);
    assert!(has_only_crlf(&repository));
    repository.run("diff --rev topic").exits(0);
}

#[test]
fn git_for_windows_has_its_own_name_for_no_file() {
    let line =
        "diff --git Assets/Prefabs/Bulb.prefab nul . . Assets/Prefabs/Bulb.prefab 0000 100644";
    Project::sample().line(line).exits(0).prints("new file");
}

#[cfg(any(windows, target_os = "macos"))]
#[test]
fn a_path_may_be_typed_in_any_case() {
    let repository = Repository::of(Project::sample());
    repository.0.asset("Assets/Materials/Spare.mat", "");
    fs::copy(
        repository.0.path("Assets/Materials/Iron.mat"),
        repository.0.path("Assets/Materials/Spare.mat"),
    )
    .unwrap();
    repository.run("unused assets/MATERIALS").prints("Assets/Materials/Spare.mat");
    repository.run("refs iron.mat assets/prefabs").exits(0).prints("Assets/Prefabs/Lamp.prefab");
    repository.run_in("ASSETS", "unused materials").prints("Assets/Materials/Spare.mat");
    for line in ["ASSETS/scenes/main.unity", "assets/scenes/*.UNITY", "assets/scenes --rev HEAD"] {
        let found = repository.run(&format!("find {line} --name Street --format ndjson")).exits(0);
        assert_eq!(found.lines()[0]["file"], MAIN, "{line}");
    }
}

#[cfg(windows)]
mod only {
    use std::os::windows::fs::OpenOptionsExt;

    use super::*;

    #[test]
    fn every_spelling_of_a_path_gives_the_same() {
        let repository = Repository::of(Project::sample());
        let top = repository.0.path("Assets").display().to_string();
        let lower_drive = top[..1].to_lowercase() + &top[1..];
        let paths = [
            r".\Assets\Scenes\*.unity",
            r"Assets\**\Main.*",
            r"Assets\Prefabs\..\Scenes\",
            &top[2..],
            &lower_drive,
        ]
        .map(String::from)
        .into_iter()
        .chain([
            format!(r"\\?\{top}\Scenes"),
            format!(r"{top}\*\*.unity"),
            format!("{}Assets", &top[..2]),
        ]);
        for path in paths {
            for rev in [&[][..], &["--rev", "HEAD"]] {
                let args = ["find", &path, "--name", "Street", "--format", "ndjson"];
                let found = repository.0.run(args.iter().chain(rev)).exits(0).lines();
                assert_eq!((found.len(), &found[0]["file"]), (1, &MAIN.into()), "{path} {rev:?}");
            }
        }
    }

    #[test]
    fn a_path_may_be_longer_than_260_characters() {
        let (project, deep) = (Project::sample(), format!("Assets/{}", "A long name/".repeat(25)));
        let file = deep.clone() + "Far.unity";
        project.asset(&file, fs::read(project.path(MAIN)).unwrap());
        project.run(["set", &file, "--name", "Street", "--value", "GameObject.m_Layer=5"]).exits(0);
        project.run(["tree", &file, "-o", &(deep + "tree.txt")]).exits(0);
        project.line("export Assets -o out --format json").exits(0);
        project.line("find Assets --layer 5").exits(0).prints("Far.unity");
    }

    #[test]
    fn nul_is_no_file() {
        let project = Project::sample();
        project.line(&format!("tree {MAIN} -o NUL")).exits(0);
        project.line(&format!("diff NUL {MAIN}")).exits(1).prints("Street");
    }

    #[test]
    fn a_file_that_is_open_is_replaced_if_its_reader_allows() {
        const SHARE_READ: u32 = 1;
        let (project, merge) =
            (Project::sample(), format!("merge Base.unity {MAIN} Theirs.unity -o {MAIN}"));
        let before = fs::read_to_string(project.path(MAIN)).unwrap();
        project.write("Base.unity", &before);
        project.write("Theirs.unity", before.replace("m_Mass: 40", "m_Mass: 4"));
        let editor =
            fs::File::options().read(true).share_mode(SHARE_READ).open(project.path(MAIN)).unwrap();
        for line in [&*merge, "set Assets --component Light --value Light.m_Intensity=3"] {
            project.line(line).exits(2).says("Main.unity").says("the program that has it open");
        }
        project.line("find Assets --where Light.m_Intensity=3").exits(1);
        drop(editor);
        let reader = fs::File::open(project.path(MAIN)).unwrap();
        project.line(&merge).exits(0);
        drop(reader);
        assert_eq!(
            fs::read(project.path(MAIN)).unwrap(),
            fs::read(project.path("Theirs.unity")).unwrap()
        );
        assert_eq!(fs::read_dir(project.path("Assets/Scenes")).unwrap().count(), 2);
    }
}
