//! Listeners of UnityEvents whose method is gone.

use crate::analysis::calls::{
    Listener, OwnOverrides, class_of_target, listeners_of, overridden_listeners, saved_listeners,
};
use crate::analysis::check::checker::Checker;
use crate::analysis::check::finding::{Finding, Subject};
use crate::base::text::clipped;
use crate::blocks::ScannedBlock;
use crate::fields::{FieldReader, Link, REGISTRY};
use crate::scene::Scene;
use crate::unity::{Code, ObjectId, class};

use super::block::LONGEST;

const REMEDY: &str = "choose the method again in the Inspector, or give it back its name";

impl Checker {
    /// Adds a finding for each such listener whose method or target the block writes. Damage is
    /// left to the other rules. The project must have been prepared, since rayon cannot run here.
    pub(crate) fn listeners<'s>(
        &self,
        scene: &'s Scene,
        reader: &mut Option<FieldReader<'s>>,
        findings: &mut Vec<Finding>,
        ScannedBlock { block, line, .. }: ScannedBlock<'_>,
    ) {
        let is_script = block.class_id() == class::MONO_BEHAVIOUR;
        if !is_script && block.class_id() != class::PREFAB_INSTANCE
            || !self.wants(Code::MissingMethod)
        {
            return;
        }
        let mut judge = |holder, line, listener: &Listener| {
            let finding = self.missing_method(scene, holder, listener);
            findings.extend(finding.map(|finding| finding.at(line, block.id())));
        };
        if is_script {
            for (line, listener) in saved_listeners(block, line).unwrap_or_default() {
                judge(block.id().into(), line, &listener);
            }
            return;
        }
        let Some(all) = overridden_listeners(block, line).ok().filter(|all| !all.is_empty()) else {
            return;
        };
        let reader = reader.get_or_insert_with(|| scene.field_reader());
        for (holder, (component, own)) in OwnOverrides::new(scene, block.id(), all).known {
            for found in listeners_of(reader, component, &[], &own).unwrap_or_default() {
                if let Some(line) = found.method_line.or(found.target_line) {
                    judge(holder, line, &found.listener);
                }
            }
        }
    }

    /// `holder` is the component or the asset that has the event.
    fn missing_method(
        &self,
        scene: &Scene,
        holder: ObjectId,
        listener: &Listener,
    ) -> Option<Finding> {
        let class = class_of_target(&self.loader, scene, listener.target)?;
        scene.project.lacks_method(&class, &listener.method).then_some(())?;
        // An event that its script no longer has is never raised, and goes with the next save.
        let (holder, key) =
            (class_of_target(&self.loader, scene, Link::Object(holder)), listener.key());
        if key != REGISTRY && holder.is_some_and(|it| scene.project.lacks_field(&it, key)) {
            return None;
        }
        let [event, method, name] =
            [&*listener.event, &listener.method, &class.name.name].map(|it| clipped(it, LONGEST));
        let state = if listener.is_on { "" } else { "; it is switched off" };
        let message =
            format!("a listener of {event} calls {method}, which {name} does not have{state}");
        let subject = class.script.guid.map_or(Subject::None, Subject::Asset);
        let finding = Finding::error(Code::MissingMethod, subject, message, REMEDY);
        Some(if listener.is_on { finding } else { finding.softened() })
    }
}
