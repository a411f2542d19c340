//! Changes to a component's own block that only its script can explain.

use super::objects::ChangeReport;
use crate::analysis::diff::compare::values::{Difference, differences};
use crate::fields::Field;
use crate::hierarchy::Found;

impl<'s> ChangeReport<'s> {
    /// Tells a packed list by its items, and a renamed field by its present name. Where that
    /// leaves no difference at all, the `stored` ones are what there is to tell.
    pub(super) fn as_declared(
        &mut self,
        versions: Option<(Found<'s>, Found<'s>)>,
        mut stored: Vec<Difference>,
    ) -> Vec<Difference> {
        let Some((old, new)) = versions.and_then(|(old, new)| old.component.zip(new.component))
        else {
            return stored;
        };
        let mut keys = Vec::new();
        for Difference { path, old, new: value, .. } in &stored {
            let field = self.readers[1].declared(Some(new), path);
            let is_text =
                [old, value].iter().all(|it| it.as_ref().and_then(Field::as_str).is_some());
            if field.is_renamed || field.is_list == Some(true) && is_text {
                keys.extend(field.keys);
            }
        }
        if keys.is_empty() {
            return stored;
        }
        keys.sort_unstable();
        keys.dedup();
        let keys: Vec<_> = keys.iter().map(String::as_str).collect();
        let old = self.readers[0].of_component(old, Some(&keys));
        let (Ok(old), Ok(new)) = (old, self.readers[1].of_component(new, Some(&keys))) else {
            return stored;
        };
        let mut declared = differences(&old.root, &new.root);
        let is_other = |difference: &Difference| keys.binary_search(&difference.key()).is_err();
        if !declared.is_empty() || stored.iter().any(is_other) {
            stored.retain(is_other);
            stored.append(&mut declared);
        }
        stored
    }
}
