//! The text of an instance: its overrides, its stand-ins and the component that it adds.

use super::super::bodies::number;
use super::super::helpers::put;
use super::super::types::{Instance, Node};
use super::file::Text;

/// What Unity overrides on the root of every instance.
#[rustfmt::skip]
const PLACEMENT: [&str; 10] = [
    "m_LocalPosition.x", "m_LocalPosition.y", "m_LocalPosition.z",
    "m_LocalRotation.w", "m_LocalRotation.x", "m_LocalRotation.y", "m_LocalRotation.z",
    "m_LocalEulerAnglesHint.x", "m_LocalEulerAnglesHint.y", "m_LocalEulerAnglesHint.z",
];

#[rustfmt::skip]
const ON_TRANSFORMS: [&str; 9] = [
    "m_AnchorMax.y", "m_AnchorMin.y", "m_AnchoredPosition.x", "m_AnchoredPosition.y",
    "m_SizeDelta.x", "m_SizeDelta.y", "m_LocalPosition.z", "m_LocalScale.x", "m_Pivot.x",
];

#[rustfmt::skip]
const ON_OTHERS: [&str; 6] = [
    "m_text", "m_Size.x", "m_Color.a", "m_LightProbeUsage", "<Mode>k__BackingField",
    "onClick.m_PersistentCalls.m_Calls.Array.data[0].m_Mode",
];

impl Text<'_> {
    pub(super) fn instance(&mut self, node: &Node, instance: &Instance) {
        let (project, modern) = (self.project, self.plan.mix.modern);
        let (guid, father) = (&instance.source(project).guid, self.father_id(node));
        let fold = if self.plan.mix.folded { "\n        " } else { " " };
        let source = format!("guid: {guid},{fold}type: 3");

        self.header(node.id, (1001, "PrefabInstance"), "");
        put!(self.out, "  m_ObjectHideFlags: 0\n  serializedVersion: 2\n  m_Modification:\n");
        put!(self.out, "{}", if modern { "    serializedVersion: 3\n" } else { "" });
        put!(self.out, "    m_TransformParent: {{fileID: {father}}}\n    m_Modifications:\n");
        for (target, path, value) in self.overrides(node, instance) {
            put!(self.out, "    - target: {{fileID: {target}, {source}}}\n");
            put!(self.out, "      propertyPath: {path}\n      value: {value}\n");
            self.out.push_str("      objectReference: {fileID: 0}\n");
        }
        let removed = instance.removed.map(|id| format!("{{fileID: {id}, guid: {guid}, type: 3}}"));
        self.list("m_RemovedComponents", removed.as_slice());
        if modern {
            self.additions(node, instance, &source);
        }
        put!(self.out, "  m_SourcePrefab: {{fileID: 100100000, guid: {guid}, type: 3}}\n");

        if let Some((part, class)) = instance.added {
            let owner = self.stand_in_id(node, instance.part(project, part).id);
            self.component(node.id + 1, class, owner);
        }
        for (id, class) in instance.stand_ins(project) {
            let header = class.map_or((1, "GameObject"), |class| class.header());
            self.header(self.stand_in_id(node, id), header, " stripped");
            put!(self.out, "  m_CorrespondingSourceObject: {{fileID: {id}, guid: {guid},\n");
            put!(self.out, "    type: 3}}\n  m_PrefabInstance: {{fileID: {}}}\n", node.id);
            self.out.push_str("  m_PrefabAsset: {fileID: 0}\n");
        }
    }

    /// Each override's target, path and value, sorted by target as Unity has them.
    fn overrides(&mut self, node: &Node, instance: &Instance) -> Vec<(i64, &'static str, String)> {
        let (parts, rng) = (&instance.source(self.project).parts, &mut self.rng);
        let (id, transform) = (|part: u32| parts[part as usize].id, parts[0].components[0].0);
        let mut all = vec![(id(0), "m_Name", node.name.written())];
        if !self.plan.mix.modern {
            all.push((transform, "m_RootOrder", node.position.to_string()));
        }
        all.extend(PLACEMENT.map(|path| (transform, path, number(rng).to_string())));
        all.extend(instance.renamed.map(|(part, name)| (id(part), "m_Name", name.written())));
        for &(part, active) in &instance.toggles {
            all.push((id(part), "m_IsActive", u8::from(active).to_string()));
        }
        // A few to a target. Once a small source has run out of targets they are stale, as many
        // real ones are.
        let components = parts.iter().flat_map(|part| part.components.iter().enumerate()).skip(1);
        let known = components.map(|(at, component)| (component.0, at == 0));
        let stale = (1..).map(|at| (transform ^ (at << 20), true));
        let mut left = instance.other_overrides as usize;
        for (target, is_transform) in known.chain(stale) {
            let paths = if is_transform { &ON_TRANSFORMS[..] } else { &ON_OTHERS };
            let count = left.min(rng.u32(1..=6) as usize);
            if count == 0 {
                break;
            }
            let paths = &paths[rng.u32(..=(paths.len() - count) as u32) as usize..][..count];
            all.extend(paths.iter().map(|&path| (target, path, number(rng).to_string())));
            left -= count;
        }
        all.sort_by_key(|entry| entry.0);
        all
    }

    /// The lists that Unity 2022.2 brought.
    fn additions(&mut self, node: &Node, instance: &Instance, source: &str) {
        let entry = |target: i64, index: i64, added: i64| {
            let target = format!("targetCorrespondingSourceObject: {{fileID: {target}, {source}}}");
            format!("{target}\n      insertIndex: {index}\n      addedObject: {{fileID: {added}}}")
        };
        let objects = node.children.iter().map(|&child| {
            let child = self.plan.node(child);
            let host = instance.part(self.project, child.parent_part);
            let is_last = child.position as usize >= host.children.len();
            let index = if is_last { -1 } else { child.position.into() };
            entry(host.components[0].0, index, self.transform_id(child, 0))
        });
        let objects: Vec<_> = objects.collect();
        let owner = instance.added.map(|(part, _)| instance.part(self.project, part).id);
        self.list("m_RemovedGameObjects", &[]);
        self.list("m_AddedGameObjects", &objects);
        self.list("m_AddedComponents", owner.map(|id| entry(id, -1, node.id + 1)).as_slice());
    }

    fn list(&mut self, key: &str, items: &[String]) {
        put!(self.out, "    {key}:{}\n", if items.is_empty() { " []" } else { "" });
        items.iter().for_each(|item| put!(self.out, "    - {item}\n"));
    }
}
