//! Choosing what to show of a tree that has more objects than there are lines.
//!
//! The levels are served from the top. Within a level the parents take turns, the largest first.
//! Every object is on a line or counted on one.

use std::cmp::Reverse;
use std::ops::Range;

use rayon::prelude::*;

use crate::base::text::stem;
use crate::hierarchy::{Children, Node, Prefab};

/// The shortest run of like siblings that is folded.
const SHORTEST_RUN: usize = 3;
/// How many lines a parent gets at its first turn, since one child and "more" say little.
const FIRST_TURN: usize = 4;

/// One line of an outline.
#[derive(Clone, Copy)]
pub(crate) struct OutlineLine<'s> {
    /// The first sibling that the line stands for, or `None` if it only counts them.
    pub(crate) node: Option<Node<'s>>,
    pub(crate) depth: usize,
    pub(crate) is_last: bool,
    /// How many siblings it stands for.
    pub(crate) count: u64,
    /// How many objects below those are left out.
    pub(crate) hidden: u64,
}

/// Siblings that can be indexed. The orphans follow the roots.
#[derive(Clone)]
pub(crate) struct Siblings<'s>(pub(crate) Children<'s>, pub(crate) Option<Children<'s>>);

impl<'s> Siblings<'s> {
    fn len(&self) -> usize {
        self.0.len() + self.1.as_ref().map_or(0, Children::len)
    }

    fn get(&self, at: usize) -> Node<'s> {
        let later = || self.1.clone()?.nth(at - self.0.len());
        self.0.clone().nth(at).or_else(later).expect("the index is below the length")
    }

    /// The exact number of objects below a range of them.
    fn below(&self, range: Range<usize>) -> u64 {
        range.into_par_iter().with_min_len(64).map(|at| descendants(self.get(at))).sum()
    }

    /// The like siblings from `start` on, or that one alone.
    fn run(&self, start: usize) -> Range<usize> {
        let first = self.get(start);
        let like = (start + 1..self.len()).take_while(|&at| are_alike(first, self.get(at)));
        let len = 1 + like.count();
        start..start + if len < SHORTEST_RUN { 1 } else { len }
    }
}

pub(crate) fn descendants(node: Node<'_>) -> u64 {
    if node.children().len() == 0 { 0 } else { node.walk().count() as u64 - 1 }
}

/// Whether one line can stand for both.
fn are_alike(a: Node<'_>, b: Node<'_>) -> bool {
    let outline = |node: Node<'_>| {
        let source = node.prefab().map(Prefab::guid);
        (node.weight(), node.is_active(), node.orphan(), source, node.removed_components().count())
    };
    stem(a.name()) == stem(b.name())
        && outline(a) == outline(b)
        && a.components().map(|found| found.name()).eq(b.components().map(|found| found.name()))
}

/// The children of one line, and the rows made of them so far.
struct Family<'s> {
    siblings: Siblings<'s>,
    depth: usize,
    rows: Vec<OutlineRow>,
}

struct OutlineRow {
    siblings: Range<usize>,
    /// The family of a row of one, once it is opened.
    family: Option<usize>,
}

impl Family<'_> {
    fn shown(&self) -> usize {
        self.rows.last().map_or(0, |row| row.siblings.end)
    }

    /// Adds a row if there is room. A family that is begun and not finished needs one more line.
    fn grow(&mut self, room: &mut usize) -> bool {
        let (start, len) = (self.shown(), self.siblings.len());
        let has_rest_line = start > 0 || self.depth == 0;
        if start == len {
            return false;
        }
        let run = self.siblings.run(start);
        let cost = 1 + usize::from(run.end < len) - usize::from(has_rest_line);
        let Some(left) = room.checked_sub(cost) else { return false };
        *room = left;
        self.rows.push(OutlineRow { siblings: run, family: None });
        true
    }
}

struct Planner<'s> {
    families: Vec<Family<'s>>,
    room: usize,
    max_depth: usize,
}

/// At most `max_lines` lines, which must be one or more, for `tops` and what is below them.
pub(crate) fn plan(tops: Siblings<'_>, max_depth: usize, max_lines: usize) -> Vec<OutlineLine<'_>> {
    let families = vec![Family { siblings: tops, depth: 0, rows: Vec::new() }];
    let mut planner = Planner { families, room: max_lines - 1, max_depth };
    planner.fill(vec![0]);
    planner.descend(0);
    // Lines that are left over go to the folded runs, again from the top.
    let mut next = 0;
    while next < planner.families.len() && planner.room > 0 {
        if planner.unfold(next) {
            planner.descend(next);
        }
        next += 1;
    }
    planner.lines()
}

impl<'s> Planner<'s> {
    /// Gives rows to the families of one level, in turns.
    fn fill(&mut self, mut level: Vec<usize>) {
        let mut turn = FIRST_TURN;
        while !level.is_empty() {
            level.retain(|&at| (0..turn).all(|_| self.families[at].grow(&mut self.room)));
            turn = 1;
        }
    }

    /// Opens the rows of a family that are still closed, and then theirs, a level at a time.
    fn descend(&mut self, family: usize) {
        let mut level = family..family + 1;
        while !level.is_empty() && self.room > 0 {
            let (first, mut weights) = (self.families.len(), Vec::new());
            for at in level {
                let (Family { siblings, depth, rows }, mut opened) =
                    (&mut self.families[at], Vec::new());
                let closed =
                    |row: &&mut OutlineRow| row.siblings.len() == 1 && row.family.is_none();
                for row in rows.iter_mut().filter(closed).filter(|_| *depth < self.max_depth) {
                    let node = siblings.get(row.siblings.start);
                    let siblings = Siblings(node.children(), None);
                    row.family = Some(first + weights.len());
                    weights.push(node.weight());
                    opened.push(Family { siblings, depth: *depth + 1, rows: Vec::new() });
                }
                self.families.append(&mut opened);
            }
            level = first..self.families.len();
            let mut largest_first: Vec<_> = level.clone().collect();
            largest_first.sort_by_key(|&at| Reverse(weights[at - first]));
            self.fill(largest_first);
        }
    }

    /// Unfolds the runs that fit. Of the others, it sets the first apart to show what is inside.
    fn unfold(&mut self, family: usize) -> bool {
        let Family { siblings, depth, rows } = &mut self.families[family];
        let (before, mut promised) = (rows.len(), 0);
        for row in std::mem::take(rows) {
            let Range { start, end } = row.siblings;
            let inside = match *depth < self.max_depth {
                true => siblings.get(start).weight().saturating_sub(1) as usize,
                false => 0,
            };
            let room = self.room.saturating_sub(promised);
            let apart = match end - start {
                1 => 0,
                len if len.saturating_mul(inside + 1) - 1 <= room => len - 1,
                _ => usize::from(inside > 0 && room > FIRST_TURN),
            };
            promised += inside * (apart + usize::from(apart > 1));
            self.room -= apart;
            rows.extend(
                (start..start + apart).map(|at| OutlineRow { siblings: at..at + 1, family: None }),
            );
            rows.push(OutlineRow { siblings: start + apart..end, ..row });
        }
        rows.len() > before
    }

    fn lines(&self) -> Vec<OutlineLine<'s>> {
        let (mut lines, mut stack) = (Vec::new(), vec![(0, 0)]);
        while let Some((at, row)) = stack.pop() {
            let family @ Family { siblings, depth, rows } = &self.families[at];
            let (range, node, below) = match rows.get(row) {
                Some(OutlineRow { siblings: range, family: below }) => {
                    stack.push((at, row + 1));
                    let below = below.filter(|&below| !self.families[below].rows.is_empty());
                    (range.clone(), Some(siblings.get(range.start)), below)
                }
                None if family.shown() == siblings.len() => continue,
                None => (family.shown()..siblings.len(), None, None),
            };
            stack.extend(below.map(|below| (below, 0)));
            let (is_last, count) = (range.end == siblings.len(), range.len() as u64);
            let hidden = if below.is_some() { 0 } else { siblings.below(range) };
            lines.push(OutlineLine { node, depth: *depth, is_last, count, hidden });
        }
        lines
    }
}
