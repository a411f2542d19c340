//! Conflicts from the history of real projects.

use std::process::Command;

use fastrand::Rng;
use sceneskim::{Choice, Input, Merger};

use crate::support::files_below;

/// `SCENESKIM_MERGES` names a folder with a `base.xz`, `ours.xz` and `theirs.xz` for each case.
#[test]
#[ignore = "needs a folder of real conflicts, and xz"]
fn any_choices_leave_no_fault_that_the_sides_lacked() {
    let files = files_below(std::env::var("SCENESKIM_MERGES").unwrap().as_ref());
    let (mut rng, mut count) = (Rng::with_seed(1), 0);
    for base in files.iter().filter(|file| file.ends_with("base.xz")) {
        let texts = ["base.xz", "ours.xz", "theirs.xz"].map(|name| {
            Command::new("xz").arg("-dc").arg(base.with_file_name(name)).output().unwrap().stdout
        });
        for sides in [&[Choice::Ours][..], &[Choice::Theirs], &[Choice::Ours, Choice::Theirs]] {
            let [old, ours, theirs] = texts.clone().map(|text| Input::from_bytes("<stdin>", text));
            let mut merge = Merger::new().open(old, ours, theirs).unwrap();
            let merged = merge.resolve(|_| Ok(rng.choice(sides).copied())).unwrap();
            assert!(merged.is_clean(), "{base:?}: {:#?}", merged.faults);
        }
        count += 1;
    }
    assert!(count > 0);
}
