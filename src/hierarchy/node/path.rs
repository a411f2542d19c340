//! Object paths: names joined by `/`, with `\`, `/` and `[` escaped by `\`, and later siblings
//! of one name told apart as `Name[1]`, `Name[2]`.

use std::sync::atomic::Ordering::Relaxed;

use super::node::{Children, Node};
use crate::base::text::is_same_name;
use crate::hierarchy::prefab::order::ordinals;
use crate::hierarchy::prefab::{PartIx, Prefab};
use crate::hierarchy::tree::Tree;

/// Up to this many earlier siblings are compared anew each time. Beyond, the answer is cached.
const FEW_SIBLINGS: usize = 16;

impl Tree {
    /// The node at a path, as [`Node::path`] writes it.
    pub(crate) fn at_path(&self, path: &str) -> Option<Node<'_>> {
        self.follow_path(path).ok()
    }

    /// The node at a path; or the last that the path reaches, and the name that it lacks.
    pub(crate) fn follow_path(&self, path: &str) -> Result<Node<'_>, (Option<Node<'_>>, String)> {
        let mut found: Option<Node<'_>> = None;
        for (name, ordinal) in segments(path) {
            let nth = |is_same: fn(&str, &str) -> bool| {
                self.children_of(found).filter(|node| is_same(node.name(), &name)).nth(ordinal)
            };
            // Siblings may be spelt in both ways, and each has a path of its own.
            let Some(next) = nth(str::eq).or_else(|| nth(is_same_name)) else {
                let mut segment = String::new();
                push_segment(false, &name, ordinal.try_into().unwrap_or(u32::MAX), &mut segment);
                return Err((found, segment));
            };
            found = Some(next);
        }
        found.ok_or((None, String::new()))
    }

    /// The children of `parent`, or without one the roots and then the orphans.
    fn children_of<'s>(&'s self, parent: Option<Node<'s>>) -> impl Iterator<Item = Node<'s>> {
        match parent {
            Some(parent) => parent.children().chain(Children::none(self)),
            None => self.roots().chain(self.orphans()),
        }
    }
}

fn segments(path: &str) -> Vec<(String, usize)> {
    let (mut segments, mut name, mut ordinal) = (Vec::new(), String::new(), 0);
    let mut chars = path.chars();
    while let Some(c) = chars.next() {
        let rest = chars.as_str();
        let index =
            rest.split_once(']').filter(|(_, after)| after.is_empty() || after.starts_with('/'));
        match (c, index.and_then(|(digits, after)| Some((digits.parse().ok()?, after)))) {
            ('\\', _) => name.extend(chars.next()),
            ('/', _) => segments.push((std::mem::take(&mut name), std::mem::take(&mut ordinal))),
            ('[', Some((index, after))) => (ordinal, chars) = (index, after.chars()),
            _ => name.push(c),
        }
    }
    segments.push((name, ordinal));
    segments
}

impl<'s> Node<'s> {
    /// The names from the root down, joined by `/`. Within a name, `\`, `/` and `[` are escaped
    /// by `\`. Later siblings of the same name are `Name[1]`, `Name[2]`.
    pub fn path(self) -> String {
        let lineage: Vec<_> = std::iter::successors(Some(self), |node| node.parent()).collect();
        let mut path = String::new();
        for (depth, node) in lineage.into_iter().rev().enumerate() {
            node.push_segment(depth > 0, &mut path);
        }
        path
    }

    /// The path that it would have under another name, if no earlier sibling has that.
    pub(crate) fn path_if_named(self, name: &str) -> String {
        let mut path = self.parent().map(Self::path).unwrap_or_default();
        push_segment(self.parent().is_some(), name, 0, &mut path);
        path
    }

    /// The path of an object inside an instance, from below the instance's root.
    pub(crate) fn path_in_instance(self) -> String {
        let mut path = String::new();
        self.push_path_in_instance(&mut path, &mut Vec::new());
        path
    }

    /// The source and the part, if the instance leaves the part's path as it is there.
    #[inline]
    pub(crate) fn place_in_source(self) -> Option<(&'s Prefab, PartIx)> {
        let (instance, part) = self.in_instance()?;
        (instance.keeps_paths() || instance.lineage(part).all(|part| instance.keeps_siblings(part)))
            .then_some((instance.source, part))
    }

    /// [`Self::path_in_instance`] without allocating.
    pub(crate) fn push_path_in_instance(self, path: &mut String, lineage: &mut Vec<PartIx>) {
        let Some((instance, part)) = self.in_instance() else { return };
        lineage.clear();
        lineage.extend(instance.lineage(part));
        for (depth, &part) in lineage.iter().rev().enumerate() {
            let known = instance.template().part(part).ordinal;
            let ordinal =
                if instance.keeps_siblings(part) { known } else { self.at_part(part).ordinal() };
            push_segment(depth > 0, instance.name(part), ordinal, path);
        }
    }

    pub(super) fn push_segment(self, after_slash: bool, path: &mut String) {
        push_segment(after_slash, self.name(), self.ordinal(), path);
    }

    /// How many earlier siblings have the same name. Orphans count after the roots.
    pub(super) fn ordinal(self) -> u32 {
        let Some(known) = self.tree.lookups.known_ordinals.get().filter(|_| !self.is_inner())
        else {
            return self.count_namesakes();
        };
        let known = &known[self.slot.at()];
        known.load(Relaxed).checked_sub(1).unwrap_or_else(|| {
            let ordinal = self.count_namesakes();
            known.store(ordinal + 1, Relaxed);
            ordinal
        })
    }

    fn count_namesakes(self) -> u32 {
        if let Some((instance, part)) = self.in_instance()
            && self.is_inner()
            && instance.keeps_siblings(part)
        {
            return instance.template().part(part).ordinal;
        }
        let (tree, parent) = (self.tree, self.parent());
        let roots = if self.orphan().is_some() { tree.roots().len() } else { 0 };
        let index = roots + self.sibling_index();
        let siblings = || tree.children_of(parent);
        if index <= FEW_SIBLINGS {
            let name = self.name();
            return siblings().take(index).filter(|sibling| sibling.name() == name).count() as u32;
        }
        let make = || ordinals(siblings().map(Node::name));
        tree.lookups.ordinals.with(parent.map(Node::key), make, |ordinals| ordinals[index])
    }
}

#[inline]
pub(crate) fn push_segment(after_slash: bool, name: &str, ordinal: u32, path: &mut String) {
    if after_slash {
        path.push('/');
    }
    let mut rest = name;
    while let Some(at) = rest.bytes().position(|byte| matches!(byte, b'\\' | b'/' | b'[')) {
        path.extend([&rest[..at], "\\", &rest[at..=at]]);
        rest = &rest[at + 1..];
    }
    path.push_str(rest);
    if ordinal > 0 {
        path.extend(["[", itoa::Buffer::new().format(ordinal), "]"]);
    }
}
