//! What an instance owes to its source, where each version of the file has its own version of that.

use super::side::Side;
use crate::hierarchy::{Node, Prefab};
use crate::scene::Scene;
use crate::unity::ObjectId;

/// Whether two versions of an object lie in two versions of one source.
pub(crate) fn is_revised(one: Node<'_>, other: Node<'_>) -> bool {
    let sources = one.source().zip(other.source());
    sources.is_some_and(|(one, other)| one.guid() == other.guid() && !std::ptr::eq(one, other))
}

/// Whether it has the name that its source gives it.
pub(crate) fn has_source_name(node: Node<'_>) -> bool {
    node.source().is_some_and(|Prefab { template, .. }| {
        let part = match node.id().in_source {
            Some(id) => template.targets.get(&id).map(|target| template.part(target.part)),
            None => template.parts.first(),
        };
        part.is_some_and(|part| template.text(part.name) == node.name())
    })
}

impl Side {
    /// The name of one of its objects, unless that is from a source whose version is in doubt.
    pub(crate) fn certain_name<'s>(&self, node: Node<'s>) -> Option<&'s str> {
        let differs =
            |rival: &Scene| rival.node(node.id()).is_none_or(|it| it.name() != node.name());
        let is_doubted = self.doubt.is_total || self.doubt.rivals.iter().any(differs);
        (!(is_doubted && has_source_name(node))).then(|| node.name())
    }

    /// Whether it lacks an object or a component of the other version only because its source
    /// does. `holder` is that object, or the component's.
    pub(crate) fn source_lacks(&self, id: ObjectId, holder: Node<'_>) -> bool {
        id.in_source.is_some_and(|inner| {
            let instance = self.node(id.file_id).filter(|&own| is_revised(own, holder));
            instance.and_then(Node::source).is_some_and(|source| !source.template.has(inner))
        })
    }
}

#[cfg(test)]
mod tests {
    use std::fs;
    use std::path::Path;

    use crate::analysis::diff::{Change, Diff};
    use crate::files::Input;
    use crate::scene::Loader;

    const SAMPLE: &str = "testdata/sample";

    type Edit = (&'static str, &'static str, &'static str);

    /// The changes to the sample's scene, from the sample to a copy with edits to the named files.
    fn told(edits: &[Edit]) -> Vec<String> {
        let copy = tempfile::tempdir().unwrap();
        for folder in ["Assets/Prefabs", "Assets/Scenes"] {
            fs::create_dir_all(copy.path().join(folder)).unwrap();
            for file in fs::read_dir(Path::new(SAMPLE).join(folder)).unwrap().flatten() {
                let mut text = fs::read_to_string(file.path()).unwrap();
                for (_, old, new) in edits.iter().filter(|edit| file.file_name() == edit.0) {
                    assert!(text.contains(old), "no `{old}`");
                    text = text.replace(old, new);
                }
                fs::write(copy.path().join(folder).join(file.file_name()), text).unwrap();
            }
        }
        let [old, new] = [Path::new(SAMPLE), copy.path()].map(|root| {
            (Loader::new().project(root), Input::open(root.join("Assets/Scenes/Main.unity")).ok())
        });
        let diff = Diff::between((&old.0, old.1), (&new.0, new.1)).unwrap();
        let line = |Change { path, component, field, old, new, .. }| {
            [path, component, field, old, new].into_iter().flatten().collect::<Vec<_>>().join(" ")
        };
        diff.changes().unwrap().into_iter().map(line).collect()
    }

    #[test]
    fn only_the_overridden_part_of_a_field_is_compared() {
        let edits = [
            ("Lamp.prefab", "m_LocalScale: {x: 1, y: 1,", "m_LocalScale: {x: 5, y: 5,"),
            ("Lamp.prefab", "m_Name: Arm", "m_Name: Boom"),
            (
                "Main.unity",
                "m_LocalPosition.x\n      value: 4\n",
                "m_LocalScale.x\n      value: 4\n",
            ),
        ];
        assert_eq!(
            told(&edits),
            [
                "Street/Lamp Transform m_LocalPosition.x 4 0",
                "Street/Lamp Transform m_LocalScale.x 1 4"
            ]
        );
    }

    #[test]
    fn what_changed_in_a_source_is_no_change_to_its_instances() {
        let sources = [
            ("Bulb.prefab", "m_Range: 10", "m_Range: 7"),
            ("Lamp.prefab", "m_Name: Pole", "m_Name: Post"),
            ("Bulb.prefab", "m_Type: 2", "m_Type: 1"),
            (
                "Lamp.prefab",
                "m_LocalPosition: {x: 0, y: 0, z: 0}",
                "m_LocalPosition: {x: 0, y: 9, z: 0}",
            ),
            // The collider and the pole give way to others.
            ("Lamp.prefab", "&202\n", "&212\n"),
            ("Lamp.prefab", " 202}", " 212}"),
            ("Lamp.prefab", "&300\n", "&310\n"),
            ("Lamp.prefab", " 300}", " 310}"),
        ];
        assert_eq!(told(&sources), [""; 0]);
        let edited =
            [&sources[..], &[("Main.unity", "propertyPath: m_Intensity", "propertyPath: m_Range")]];
        assert_eq!(
            told(&edited.concat()),
            [
                "Street/Lamp/Arm/Bulb Light m_Intensity 2 1",
                "Street/Lamp/Arm/Bulb Light m_Range 10 2"
            ]
        );
    }
}
