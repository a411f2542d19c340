//! The ends of paths, for output that would grow with the square of a deep chain's length.

use foldhash::HashMap;

use super::node::Node;
use super::path::push_segment;
use crate::hierarchy::prefab::NodeKey;

/// A path that takes no more steps than this is not worth keeping.
const FEW_STEPS: usize = 16;
const MOST_KEPT: usize = 2048;

/// Gives the paths of one scene's nodes, with `…` in place of what precedes their last bytes.
#[derive(Clone)]
pub(crate) struct PathTails {
    len: usize,
    /// Those of deep nodes, from which their descendants go on, and whether each is cut.
    kept: HashMap<NodeKey, (String, bool)>,
}

impl PathTails {
    pub(crate) fn new(len: usize) -> Self {
        Self { len, kept: HashMap::default() }
    }

    pub(crate) fn of(&mut self, node: Node<'_>) -> String {
        let (mut lineage, mut total, mut above) = (Vec::with_capacity(FEW_STEPS), 0, Some(node));
        while total <= self.len
            && let Some(next) = above.filter(|next| !self.kept.contains_key(&next.key()))
        {
            let name = tail(next.name(), self.len + size_of::<char>());
            total += name.len() + 1;
            lineage.push((name, next.ordinal()));
            above = next.parent();
        }
        let start = above.and_then(|above| self.kept.get(&above.key()));
        let (mut path, was_cut) = start.cloned().unwrap_or_default();
        path.reserve(total);
        for (step, &(name, ordinal)) in lineage.iter().rev().enumerate() {
            push_segment(step > 0 || above.is_some(), name, ordinal, &mut path);
        }
        let is_cut = was_cut || path.len() > self.len;
        path.drain(..path.len() - tail(&path, self.len).len());
        if lineage.len() > FEW_STEPS {
            if self.kept.len() == MOST_KEPT {
                self.kept.clear();
            }
            self.kept.insert(node.key(), (path.clone(), is_cut));
        }
        if is_cut { format!("…{path}") } else { path }
    }

    /// The path that `child`, which may be of another scene, would have under `parent`.
    pub(crate) fn of_child(&mut self, parent: Node<'_>, child: Node<'_>) -> String {
        let mut path = self.of(parent);
        push_segment(true, child.name(), child.ordinal(), &mut path);
        path
    }
}

/// No more than the last `len` bytes.
fn tail(text: &str, len: usize) -> &str {
    (text.len().saturating_sub(len)..).find_map(|start| text.get(start..)).unwrap_or_default()
}
