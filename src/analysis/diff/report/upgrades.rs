//! Leaving out what the editor did.

use super::objects::ChangeReport;
use crate::analysis::diff::compare::cut::is_cut_off;
use crate::analysis::diff::compare::respelt::join_properties;
use crate::analysis::diff::compare::scripts::{
    is_moved_script, is_unitys_script, is_version_note, script_of,
};
use crate::analysis::diff::compare::upgrade::{self, Owner};
use crate::analysis::diff::compare::values::Difference;
use crate::blocks::Block;
use crate::unity::{Reference, class};

impl ChangeReport<'_> {
    /// Takes the editor's differences out of those of two versions of a block.
    pub(super) fn drop_upgrades_of(
        &mut self,
        (old, new): (Block<'_>, Block<'_>),
        all: &mut Vec<Difference>,
    ) {
        if self.upgrades.are_shown {
            return;
        }
        if is_version_note(old) && is_version_note(new) {
            return all.retain(|_| !self.upgrades.leaves_out());
        }
        let (class_id, script) = (new.class_id(), script_of(new));
        let has_lost = all.iter().any(|it| it.new.is_none());
        // The last fields of a person's script are shown in any case.
        if has_lost
            && is_cut_off(old, new, self.upgrades.is_resaved)
            && (script.is_none() || self.is_unitys(class_id, script))
        {
            return;
        }
        match class_id {
            class::MATERIAL => self.upgrades.left_out += join_properties([old, new], all),
            // Only an instance that is written in full has its overrides among these, and its
            // objects have the same values.
            class::PREFAB_INSTANCE if self.upgrades.are_sound => all.retain(|it| {
                !(it.path.starts_with("m_Modification.m_Modifications")
                    && self.upgrades.leaves_out())
            }),
            _ => {}
        }
        self.drop_upgrades(class_id, script, new.is_stripped(), all);
    }

    /// Whether to leave out a block outside the hierarchy that comes, or else goes.
    pub(super) fn leaves_out_block(&mut self, block: Block<'_>, is_added: bool) -> bool {
        let is_editors = match block.class_id() {
            // It only marks an old prefab, or an instance that is written in full.
            class::PREFAB_INSTANCE => self.upgrades.are_sound,
            // A file that is cut off loses its last blocks too.
            _ => upgrade::is_editors_block(block) && (is_added || self.upgrades.is_resaved),
        };
        is_editors && self.old.exists && self.new.exists && self.upgrades.leaves_out()
    }

    /// Takes the editor's differences out of those of an object or a component.
    pub(super) fn drop_upgrades(
        &mut self,
        class_id: u32,
        script: Option<Reference>,
        is_stripped: bool,
        all: &mut Vec<Difference>,
    ) {
        if self.upgrades.are_shown {
            return;
        }
        let scenes = [&self.old.scene, &self.new.scene];
        all.retain(|it| !(is_moved_script(scenes, it) && self.upgrades.leaves_out()));
        // Looking a script up may scan the project, and only a key that comes or goes needs it.
        let is_unitys = (class_id != class::MONO_BEHAVIOUR
            || all.iter().any(Difference::is_one_sided))
            && all.iter().all(|it| it.path != "m_Script")
            && self.is_unitys(class_id, script);
        if is_unitys || is_stripped {
            self.upgrades.left_out += upgrade::join_renamed(all);
        }
        let owner = Owner { class_id, is_unitys, is_stripped };
        if !owner.is_torn(all) {
            all.retain(|it| !(owner.is_editors(it) && self.upgrades.leaves_out()));
        }
    }

    fn is_unitys(&mut self, class_id: u32, script: Option<Reference>) -> bool {
        let scene = &self.new.scene;
        class_id != class::MONO_BEHAVIOUR
            || script.is_some_and(|script| {
                *self.scripts.entry(script).or_insert_with(|| is_unitys_script(scene, script))
            })
    }
}
