//! Wildcards in names.

use crate::hierarchy::Component;
use crate::yaml::class;

/// Text that matches itself, and whatever its wildcards do. Names such as `[CameraRig]` are
/// common, and so need no escaping.
#[derive(Clone, Debug)]
pub(super) struct Pattern {
    pub(super) text: String,
    glob: Option<glob::Pattern>,
}

impl Pattern {
    pub(super) fn new(text: &str) -> Self {
        // Two stars have a meaning only in paths.
        let mut chars: Vec<_> = text.chars().collect();
        chars.dedup_by(|a, b| (*a, *b) == ('*', '*'));
        let single = String::from_iter(chars);
        let unbracketed = |_| glob::Pattern::new(&single.replace('[', "[[]"));
        let compile = || glob::Pattern::new(&single).or_else(unbracketed).ok();
        Self { text: text.into(), glob: text.contains(['*', '?', '[']).then(compile).flatten() }
    }

    #[inline]
    pub(super) fn matches(&self, name: &str) -> bool {
        self.text == name || self.glob.as_ref().is_some_and(|glob| glob.matches(name))
    }

    #[inline]
    pub(super) fn matches_component(&self, component: Component<'_>) -> bool {
        self.matches(component.name())
            || self.text == "MonoBehaviour" && component.class_id() == class::MONO_BEHAVIOUR
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn matches_characters_and_its_own_text() {
        let matching =
            [("?", "扉"), ("[Rig]", "[Rig]"), ("a**", "a/b"), ("[*", "[a"), ("[0-9]", "7")];
        for (pattern, name) in matching {
            assert!(Pattern::new(pattern).matches(name), "{pattern}");
        }
        for (pattern, name) in [("Lamp", "Red Lamp"), ("lamp*", "Lamp"), ("??", "é")] {
            assert!(!Pattern::new(pattern).matches(name), "{pattern}");
        }
    }
}
