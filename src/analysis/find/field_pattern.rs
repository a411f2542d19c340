//! Wildcards for the fields of components, such as `Light.m_Shadows.*`.

use std::str::FromStr;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::pattern::Pattern;
use crate::base::{Error, ErrorKind};
use crate::hierarchy::Component;

#[derive(Clone, Debug)]
pub(crate) struct FieldPattern {
    component: Pattern,
    path: Pattern,
    /// The first key of the path, unless that has a wildcard.
    top_key: Option<String>,
    /// As it was written, and whether any clone has matched.
    text: String,
    has_matched: Arc<AtomicBool>,
}

impl FromStr for FieldPattern {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let parts = text.trim().split_once('.').filter(|(a, b)| !a.is_empty() && !b.is_empty());
        let (component, path) = parts.ok_or_else(|| {
            Error::new(
                ErrorKind::Usage,
                format!("the pattern `{text}` needs a component and a field"),
            )
            .with_remedy("write it as Light.m_Shadows.m_Type, \"Light.*\" or \"*.m_Enabled\"")
        })?;
        let path = path.replace(".Array.data[", "[");
        let first = path.split(['.', '[']).next().filter(|key| !key.contains(['*', '?']));
        Ok(Self {
            component: Pattern::new(component),
            path: Pattern::new(&path.replace('[', r"\[").replace(']', r"\]")),
            top_key: first.map(String::from),
            text: text.into(),
            has_matched: Arc::default(),
        })
    }
}

impl FieldPattern {
    /// `None` is the GameObject.
    pub(crate) fn applies_to(&self, component: Option<Component<'_>>) -> bool {
        component.map_or_else(
            || self.component.matches("GameObject"),
            |it| self.component.matches_component(it),
        )
    }

    pub(crate) fn top_key(&self) -> Option<&str> {
        self.top_key.as_deref()
    }

    /// Whether it names the value at `path`, or anything that holds it. As in a condition, a list
    /// without an index stands for each of its items.
    pub(crate) fn matches(&self, path: &str) -> bool {
        let names = |path: &str| {
            let ends = path.match_indices(['.', '[']).map(|(end, _)| end).chain([path.len()]);
            ends.map(|end| &path[..end]).any(|start| self.path.matches(start))
        };
        let unindexed = || -> String {
            path.split('[').map(|part| part.split_once(']').map_or(part, |it| it.1)).collect()
        };
        let is_match = names(path) || path.contains('[') && names(&unindexed());
        if is_match && self.unmatched().is_some() {
            self.has_matched.store(true, Relaxed);
        }
        is_match
    }

    /// Its text, for as long as it has matched nothing.
    pub(crate) fn unmatched(&self) -> Option<&str> {
        (!self.has_matched.load(Relaxed)).then_some(&self.text)
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_pattern_covers_what_is_below_it_and_each_item() {
        let paths = ["waves[0].hp", "waves[1].hp", "waves[1].speed", "wavesLeft"];
        for (pattern, expected) in [
            ("A.waves", [true, true, true, false]),
            ("A.waves.hp", [true, true, false, false]),
            ("A.waves.Array.data[1]", [false, true, true, false]),
            ("A.waves[*].s*", [false, false, true, false]),
            ("A.*Left", [false, false, false, true]),
        ] {
            let parsed: super::FieldPattern = pattern.parse().unwrap();
            assert_eq!(paths.map(|path| parsed.matches(path)), expected, "{pattern}");
        }
    }
}
