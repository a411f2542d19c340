//! Two versions that are each up to three edits away from a scene.

#![cfg_attr(fuzzing, no_main)]

use sceneskim::check::Checker;
use sceneskim::{Change, ChangeKind, Choice, Input, Loader, Merge, Merged, Merger, Result};
use sceneskim_fuzz::bundle::{self, PROJECT};
use sceneskim_fuzz::dice;
use sceneskim_fuzz::mutate::STRUCTURE;

sceneskim_fuzz::target!(run, STRUCTURE);

fn run(bytes: &[u8]) {
    let (files, mut dice) = (bundle::files(bytes), dice(bytes));
    let (loader, base) = (bundle::install(&files), files[0]);
    let [ours, theirs] = [(); 2].map(|()| {
        (0..dice.u8(1..4)).fold(base.to_vec(), |text, _| {
            STRUCTURE.edit(&[&[&text[..]], &files[1..]].concat(), 0, dice.u64(..)).unwrap_or(text)
        })
    });
    let open = |versions: [&[u8]; 3]| -> Result<Merge> {
        let [base, ours, theirs] = versions.map(|text| Input::from_bytes(PROJECT.path(0), text));
        Merger::new().loader(loader.clone()).open(base, ours, theirs)
    };
    let story = || [base, &ours, &theirs].map(String::from_utf8_lossy).join("\n* * *\n");
    let Ok(mut merge) = open([base, &ours, &theirs]) else { return };

    let alone = if dice.bool() { [base, base, &ours] } else { [base, &ours, base] };
    // A base that is empty cannot be a side.
    if let Ok(mut alone) = open(alone) {
        let merged = alone.result().unwrap();
        assert!(merged.is_clean() && text(&merged) == ours, "{merged:?}\n{}", story());
    }

    let back = open([base, &theirs, &ours]).unwrap().result();
    let (Some(forth), Some(back)) = (unless_empty(merge.result()), unless_empty(back)) else {
        return;
    };
    let are_sound = || [base, &ours, &theirs].into_iter().all(|text| is_sound(&loader, text));
    // Which block of a damaged side is to blame can depend on their order.
    assert!(
        forth.is_clean() == back.is_clean() || !are_sound(),
        "{forth:?}\n{back:?}\n{}",
        story()
    );
    if forth.is_clean() && are_sound() {
        let [forth, back] = [&forth, &back].map(|it| Input::from_bytes(PROJECT.path(0), text(it)));
        // What both sides have added to one list comes in another order.
        let changes = loader.diff(forth, back).unwrap().changes().unwrap();
        let is_value = |it: &Change| {
            it.kind == ChangeKind::Changed
                && it.field.as_ref().is_some_and(|it| !it.contains('[') && it != "m_RootOrder")
        };
        assert!(!changes.iter().any(is_value), "{changes:?}\n{}", story());
    }

    let settled = merge.resolve(|_| Ok(dice.choice([Choice::Ours, Choice::Theirs])));
    let Some(settled) = unless_empty(settled) else { return };
    assert!(settled.conflicts.iter().all(|it| it.choice.is_some()));
    assert!(settled.is_clean() || !are_sound(), "{settled:?}\n{}", story());
}

/// Once the versions are read, a merge fails only if no block is left.
fn unless_empty(merged: Result<Merged>) -> Option<Merged> {
    merged.inspect_err(|error| assert!(error.to_string().contains("deleted all"), "{error}")).ok()
}

fn text(merged: &Merged) -> Vec<u8> {
    let mut text = Vec::new();
    merged.write(&mut text).unwrap();
    text
}

fn is_sound(loader: &Loader, text: &[u8]) -> bool {
    let (checker, mut is_sound) = (Checker::new().loader(loader.clone()), true);
    let outcome = checker.run_input(Input::from_bytes(PROJECT.path(0), text), |finding| {
        is_sound &= finding.code.as_str().starts_with("missing-");
        Ok(())
    });
    outcome.is_ok() && is_sound
}
