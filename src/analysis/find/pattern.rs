//! Wildcards in names.

use crate::base::text::composed;
use crate::hierarchy::{Component, ComponentClass};
use crate::project::last_name;
use crate::unity::class;

/// Text that matches itself, and whatever its wildcards do. Names such as `[CameraRig]` are
/// common, and so need no escaping.
#[derive(Clone, Debug)]
pub(crate) struct Pattern {
    pub(crate) text: String,
    glob: Option<glob::Pattern>,
}

impl Pattern {
    pub(crate) fn new(text: &str) -> Self {
        let text = &*composed(text);
        let (mut spelled, mut chars) = (String::new(), text.chars());
        while let Some(c) = chars.next() {
            match c {
                '\\' => spelled += &glob::Pattern::escape(&chars.next().unwrap_or(c).to_string()),
                // Two stars have a meaning only in paths.
                '*' if spelled.ends_with('*') => {}
                _ => spelled.push(c),
            }
        }
        let unbracketed = |_| glob::Pattern::new(&spelled.replace('[', "[[]"));
        let compile = || glob::Pattern::new(&spelled).or_else(unbracketed).ok();
        Self {
            text: text.into(),
            glob: text.contains(['*', '?', '[', '\\']).then(compile).flatten(),
        }
    }

    #[inline]
    pub(crate) fn matches(&self, name: &str) -> bool {
        let name = &*composed(name);
        self.text == name || self.glob.as_ref().is_some_and(|glob| glob.matches(name))
    }

    #[inline]
    pub(crate) fn matches_component(&self, component: Component<'_>) -> bool {
        component.names().any(|name| self.matches(name))
            || self.text == "MonoBehaviour" && component.class_id() == class::MONO_BEHAVIOUR
    }

    /// Whether it names a type with its namespace or without.
    pub(crate) fn matches_type(&self, full_name: &str) -> bool {
        self.matches(full_name) || self.matches(last_name(full_name))
    }

    pub(super) fn matches_class(&self, class: &ComponentClass) -> bool {
        self.matches(&class.name) || class.file_stem.as_ref().is_some_and(|stem| self.matches(stem))
    }

    /// The script of an asset is a ScriptableObject, and its block is headed `MonoBehaviour`.
    pub(crate) fn matches_asset(&self, class: &ComponentClass) -> bool {
        self.matches_class(class)
            || class.class_id == class::MONO_BEHAVIOUR
                && matches!(&*self.text, "ScriptableObject" | "MonoBehaviour")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn matches_characters_and_its_own_text() {
        let matching = [
            ("?", "扉"),
            ("Caf\u{e9}", "Cafe\u{301}"),
            ("Cafe\u{301}*", "Caf\u{e9}s"),
            ("[Rig]", "[Rig]"),
            ("a**", "a/b"),
            ("[*", "[a"),
            ("[0-9]", "7"),
            (r"\[Rig]*", "[Rig] a"),
            (r"a\/b", "a/b"),
        ];
        for (pattern, name) in matching {
            assert!(Pattern::new(pattern).matches(name), "{pattern}");
        }
        for (pattern, name) in [
            ("Lamp", "Red Lamp"),
            ("lamp*", "Lamp"),
            ("??", "é"),
            (r"\[Rig\]*", "Rock"),
            (r"a\*", "ab"),
        ] {
            assert!(!Pattern::new(pattern).matches(name), "{pattern}");
        }
    }
}
