//! The effective fields of an object, through the overrides of every file around it.

#![cfg_attr(fuzzing, no_main)]

use sceneskim::internals::project::inspect;
use sceneskim_fuzz::bundle::{self, PROJECT};
use sceneskim_fuzz::{dice, invariants};

sceneskim_fuzz::target!(run, STRUCTURE);

fn run(bytes: &[u8]) {
    let (files, mut dice) = (bundle::files(bytes), dice(bytes));
    let loader = bundle::install(&files).expand(true).details(true);
    let Ok(scene) = loader.open(PROJECT.path(0)) else { return };
    let Some(node) = dice.choice(scene.walk().map(|visit| visit.node).collect::<Vec<_>>()) else {
        return;
    };
    let ([json, text], is_damaged) = inspect(&scene, node).unwrap();
    let json = invariants::json(&json);
    assert!(json.matches(r#""definedIn":"#).count() > node.components().count(), "{json}");
    let text = String::from_utf8(text).unwrap();
    assert!(!text.contains(|c: char| c.is_control() && c != '\n'), "{text:?}");

    // The fields and the hierarchy apply the same overrides, each in its own way.
    let Ok(fields) = scene.field_reader().object(node) else { return assert!(is_damaged) };
    let flag = fields.get("m_IsActive").and_then(|flag| flag.as_str()?.parse::<i64>().ok());
    if let Some(flag) =
        flag.filter(|_| scene.diagnostics().is_empty() && fields.unapplied.is_empty())
    {
        assert_eq!(node.is_active(), flag != 0);
    }
}
