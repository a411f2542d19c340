//! Leaving out what the editor did, and keeping count of it.

use super::objects::ChangeReport;
use crate::analysis::diff::compare::upgrade::{self, Owner};
use crate::analysis::diff::compare::values::Difference;
use crate::blocks::Block;
use crate::unity::{Reference, class};

/// What becomes of the editor's changes in one report.
#[derive(Default)]
pub(crate) struct Upgrades {
    pub(crate) are_shown: bool,
    /// Whether some block shows that another version of the editor has saved the file.
    pub(crate) is_resaved: bool,
    pub(crate) left_out: u64,
}

impl Upgrades {
    /// Whether to leave out a change that is the editor's, which is then counted.
    pub(super) fn leaves_out(&mut self) -> bool {
        self.left_out += u64::from(!self.are_shown);
        !self.are_shown
    }

    /// The same for a block outside the hierarchy that comes, or else goes.
    pub(super) fn leaves_out_block(&mut self, block: Block<'_>, is_added: bool) -> bool {
        // A file that is cut off loses its last blocks too.
        upgrade::is_editors_block(block)
            && (is_added || self.is_resaved || block.class_id() == class::PREFAB_INSTANCE)
            && self.leaves_out()
    }
}

impl ChangeReport<'_> {
    /// Takes the editor's differences out of those of two versions of a block.
    pub(super) fn drop_upgrades_of(
        &mut self,
        (old, new): (Block<'_>, Block<'_>),
        all: &mut Vec<Difference>,
    ) {
        if upgrade::is_version_note(old) && upgrade::is_version_note(new) {
            return all.retain(|_| !self.upgrades.leaves_out());
        }
        let has_lost = all.iter().any(|it| it.new.is_none());
        if has_lost && upgrade::is_cut_off(old.fields(), new.fields(), self.upgrades.is_resaved) {
            // A person may have dropped the last fields of a script, which says nothing of the rest.
            if self.is_unitys(new.class_id(), upgrade::script_of(new))
                || upgrade::script_of(new).is_none()
            {
                return;
            }
        }
        self.drop_upgrades(new.class_id(), upgrade::script_of(new), new.is_stripped(), all);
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
        all.retain(|it| !(upgrade::is_moved_script(scenes, it) && self.upgrades.leaves_out()));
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
                *self
                    .scripts
                    .entry(script)
                    .or_insert_with(|| upgrade::is_unitys_script(scene, script))
            })
    }
}
