//! Telling a move or a change of colour in one line, for people.

use super::change::{Change, ChangeKind};

/// Joins the changes to several parts of one vector: `m_Size.(x, z): (1, 1) → (2, 3)`.
pub(crate) fn joined(changes: &[Change]) -> impl Iterator<Item = Change> {
    let belong = |a: &Change, b: &Change| {
        (a.kind, a.id, a.component_id, &a.note) == (b.kind, b.id, b.component_id, &b.note)
            && (a.old.is_some(), a.new.is_some()) == (b.old.is_some(), b.new.is_some())
            && axis(a).zip(axis(b)).is_some_and(|((one, _), (other, _))| one == other)
    };
    changes.chunk_by(belong).map(|run| {
        let Some((vector, _)) = axis(&run[0]).filter(|_| run.len() > 1) else {
            return run[0].clone();
        };
        // Unity lists overrides by the alphabet, in which a colour would read as b, g, r.
        let mut run: Vec<_> = run.iter().collect();
        run.sort_by_key(|change| axis(change).and_then(|(_, part)| "xyzwrgba".find(part)));
        let tuple = |part: fn(&Change) -> Option<&str>| {
            Some(format!(
                "({})",
                run.iter().copied().map(part).collect::<Option<Vec<_>>>()?.join(", ")
            ))
        };
        let field = tuple(|change| Some(axis(change)?.1)).map(|axes| format!("{vector}.{axes}"));
        let (old, new) = (tuple(|it| it.old.as_deref()), tuple(|it| it.new.as_deref()));
        Change { field, old, new, ..run[0].clone() }
    })
}

/// The path of the vector and the letter of the part, if the change is to such a number.
fn axis(change: &Change) -> Option<(&str, &str)> {
    let mut values = change.old.iter().chain(&change.new);
    let is_number = matches!(change.kind, ChangeKind::Changed | ChangeKind::Override)
        && values.all(|value| value.parse::<f64>().is_ok());
    change.field.as_deref()?.rsplit_once('.').filter(|(_, part)| is_number && part.len() == 1)
}
