//! All files change, or none.

use std::fs;

use sceneskim::{ErrorKind, Loader, Query};

use super::{MAIN, harmless, snapshot};
use crate::support::Project;
#[cfg(unix)]
use {super::read, crate::support::PROGRAM};

const SET: &str = "set Assets --value Light.m_Intensity=7";

#[test]
fn one_file_that_cannot_be_edited_keeps_all_as_they_are() {
    let pointer = "version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 1\n";
    let damaged = fs::read_to_string(crate::support::SAMPLE).unwrap() + "=======\n";
    for (text, cause) in [(pointer, "git lfs pull"), (&damaged, "conflict marker")] {
        let project = Project::sample();
        project.asset("Assets/Scenes/Other.unity", text);
        fs::copy(
            project.path("Assets/Prefabs/Lamp.prefab"),
            project.asset("Assets/Twin.prefab", ""),
        )
        .unwrap();
        for line in [SET, "retarget Lamp.prefab Twin.prefab"] {
            harmless(&project, line.split(' ')).exits(2).says("Other.unity").says(cause);
        }
    }
    let project = Project::copy_of("player", |bytes| bytes);
    harmless(&project, "set Sample_Data/level0 --value GameObject.m_Name=A".split(' '))
        .exits(2)
        .says("level0")
        .says("binary");
}

#[test]
fn a_file_that_has_changed_since_it_was_read_stops_the_edit() {
    let project = Project::sample();
    let edit = Loader::new()
        .set(&[project.path("Assets")], &Query::new(), &["Light.m_Intensity=7"])
        .unwrap();
    project.edit(MAIN, "m_Name: Street", "m_Name: Long Street");
    let before = snapshot(&project);
    assert_eq!(edit.apply().unwrap_err().kind(), ErrorKind::Changed);
    assert!(snapshot(&project) == before);
}

#[test]
#[cfg(unix)]
fn a_disk_that_fills_leaves_no_trace() {
    let project = Project::sample();
    let (before, size) = (snapshot(&project), |file| read(&project, file).len());
    // The shell counts in blocks of 512 or 1,024 bytes. The prefab fits, and the scene does not.
    assert!(size("Assets/Prefabs/Bulb.prefab") < 4 * 512 && size(MAIN) > 4 * 1024);
    project.run_after("ulimit -f 4", PROGRAM, SET.split(' ')).exits(2).says("Main.unity");
    assert!(snapshot(&project) == before);
}

#[test]
#[cfg(unix)]
fn permissions_and_links_are_respected() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let project = Project::sample();
    let (scene, elsewhere) = (project.path(MAIN), project.path("Main.unity"));
    fs::rename(&scene, &elsewhere).unwrap();
    symlink(&elsewhere, &scene).unwrap();
    fs::set_permissions(&scene, fs::Permissions::from_mode(0o440)).unwrap();
    // Root may write any file.
    let mode = if fs::File::options().write(true).open(&scene).is_ok() {
        0o440
    } else {
        harmless(&project, SET.split(' ')).exits(2).says("Main.unity: the file is read-only");
        0o640
    };
    fs::set_permissions(&scene, fs::Permissions::from_mode(mode)).unwrap();
    project.line(SET).exits(0);
    assert!(scene.is_symlink() && read(&project, MAIN).contains("value: 7"));
    assert_eq!(fs::metadata(&scene).unwrap().permissions().mode() & 0o777, mode);
}
