//! Listeners of UnityEvents whose method is gone.

use super::block::LONGEST;
use crate::analysis::calls::{
    Listener, OwnOverrides, class_of_target, listeners_of, overridden_listeners, saved_listeners,
};
use crate::analysis::check::context::CheckContext;
use crate::analysis::check::finding::{Finding, Subject};
use crate::base::text::clipped;
use crate::blocks::ScannedBlock;
use crate::fields::{FieldReader, Link, REGISTRY};
use crate::scene::Scene;
use crate::unity::{Code, ObjectId, class};

const REMEDY: &str = "choose the method again in the Inspector, or give it back its name";

/// The Input System's components keep their events in every mode, and raise them in one. Unity's
/// own Starter Assets have dead listeners there.
const INPUT_MODE: &str = "m_NotificationBehavior";
const INVOKE_UNITY_EVENTS: &str = "2";

impl CheckContext<'_> {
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
        if !is_script && block.class_id() != class::PREFAB_INSTANCE {
            return;
        }
        let mut judge = |holder, line, listener: &Listener| {
            let finding = self.missing_method(scene, holder, listener);
            findings.extend(finding.map(|finding| finding.at(line, block.id())));
        };
        let is_idle = |mode: &str| mode != INVOKE_UNITY_EVENTS;
        if is_script {
            let saved = saved_listeners(block, line).unwrap_or_default();
            let mode = || block.field(INPUT_MODE)?.as_str().ok();
            if !saved.is_empty() && !mode().is_some_and(|mode| is_idle(&mode)) {
                saved.iter().for_each(|(line, listener)| judge(block.id().into(), *line, listener));
            }
            return;
        }
        let Some(all) = overridden_listeners(block, line).ok().filter(|all| !all.is_empty()) else {
            return;
        };
        let reader = reader.get_or_insert_with(|| scene.field_reader());
        for (holder, (component, own)) in OwnOverrides::new(scene, block.id(), all).known {
            let Ok(fields) = reader.of_component(component, Some(&[INPUT_MODE])) else { continue };
            if fields.get(INPUT_MODE).and_then(|mode| mode.as_str()).is_some_and(is_idle) {
                continue;
            }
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
        let project = &scene.project;
        let class = class_of_target(&self.loader, scene, listener.target)?;
        project.lacks_method(&class, &listener.method).then_some(())?;
        let holder = class_of_target(&self.loader, scene, Link::Object(holder))?;
        // An event that its script no longer has is never raised, and goes with the next save.
        if listener.key() != REGISTRY && project.lacks_field(&holder, listener.key()) {
            return None;
        }
        let doubt =
            match holder.script.guid.and_then(|it| project.script(it, holder.script.file_id)) {
                _ if !listener.is_on => "; it is switched off",
                None => "; the script that has the event is not at hand",
                Some(_) => "",
            };
        let [event, method, name] =
            [&*listener.event, &listener.method, &class.name.name].map(|it| clipped(it, LONGEST));
        let message =
            format!("a listener of {event} calls {method}, which {name} does not have{doubt}");
        let subject = class.script.guid.map_or(Subject::None, Subject::Asset);
        let finding = Finding::error(Code::MissingMethod, subject, message, REMEDY);
        Some(if doubt.is_empty() { finding } else { finding.softened() })
    }
}
