//! The hierarchy as JSON: rendered in pieces by all threads, and written in order.

use std::io::Write;

use super::document::{DiagnosticRecord, SCHEMA_VERSION};
use super::node::{ClassNames, NodeWriter};
use crate::base::parallel::{BufferPool, in_order};
use crate::base::{Json, Result};
use crate::hierarchy::{Node, Trail, Walk, World};
use crate::scene::Scene;

/// Appends further members to the object of a node.
pub(crate) type Extra<'a> = &'a (dyn Fn(&mut Json, Node<'_>, &World) + Sync);

/// What to write of a scene.
#[derive(Clone, Copy, Default)]
pub(crate) struct HierarchyOptions<'a> {
    /// One node a line, in place of one document.
    pub(crate) flat: bool,
    /// The only root to write.
    pub(crate) root: Option<Node<'a>>,
    /// How many levels to write below the roots.
    pub(crate) depth: Option<usize>,
    /// Leaves out the details, which the scene has only for the sake of `extra`.
    pub(crate) brief: bool,
    pub(crate) extra: Option<Extra<'a>>,
}

impl Scene {
    /// Writes the document that `sceneskim hierarchy` prints.
    pub fn write_json(&self, mut out: impl Write + Send) -> Result<()> {
        write(self, HierarchyOptions::default(), &mut out)
    }
}

pub(crate) fn write(
    scene: &Scene,
    options: HierarchyOptions<'_>,
    out: &mut (dyn Write + Send),
) -> Result<()> {
    let [roots, orphans] = scene.walks();
    let (roots, orphans) = options.root.map_or((roots, Some(orphans)), |root| (root.walk(), None));
    let (details, classes) = (scene.has_details() && !options.brief, &ClassNames::of(scene));
    let renderer = Renderer { options, details, classes };
    if options.flat {
        return [roots].into_iter().chain(orphans).try_for_each(|walk| renderer.write(walk, out));
    }
    write!(out, r#"{{"schemaVersion":{SCHEMA_VERSION},"roots":["#)?;
    renderer.write(roots, out)?;
    out.write_all(br#"],"orphans":["#)?;
    orphans.map_or(Ok(()), |orphans| renderer.write(orphans, out))?;
    let mut end = Json::default();
    end.raw(r#"],"diagnostics":"#).value(&DiagnosticRecord::all(scene.diagnostics())).raw("}\n");
    Ok(out.write_all(end.as_bytes())?)
}

#[derive(Clone, Copy)]
struct Renderer<'a> {
    options: HierarchyOptions<'a>,
    details: bool,
    classes: &'a ClassNames,
}

impl Renderer<'_> {
    fn write(self, walk: Walk<'_>, out: &mut (dyn Write + Send)) -> Result<()> {
        let pieces = walk.max_depth(self.options.depth.unwrap_or(usize::MAX)).pieces();
        let pool = BufferPool::<Json>::default();
        let render = |nodes: &mut NodeWriter, piece| {
            let mut json = pool.take();
            self.render(piece, nodes, &mut json)?;
            Ok(json)
        };
        in_order(pieces, 4, render, |mut json| {
            out.write_all(json.as_bytes())?;
            json.truncate(0);
            pool.give(json);
            Ok(())
        })
    }

    fn render(self, piece: Walk<'_>, nodes: &mut NodeWriter, json: &mut Json) -> Result<()> {
        let HierarchyOptions { flat, depth, extra, .. } = self.options;
        let (placed, mut trail) = (self.details || extra.is_some(), Trail::default());
        piece.prefetched(
            #[inline(always)]
            |visit, own| {
                json.padded(b",", usize::from(visit.index > 0 && !flat));
                match visit.node.is_plain() {
                    true => self.classes.open_plain(json, own),
                    false => nodes.open(json, visit.node),
                }
                if placed || flat {
                    trail.enter(visit);
                }
                if placed {
                    let world = trail.world();
                    if self.details {
                        self.classes.details(json, visit.node, world);
                    }
                    extra.inspect(|extra| extra(json, visit.node, world));
                }
                if depth == Some(visit.depth)
                    && let omitted @ 1.. = visit.node.children().len()
                {
                    json.key("omittedChildren").integer(omitted);
                }
                if flat {
                    let parent = trail.parent().filter(|_| visit.depth > 0);
                    json.key("parent").nullable(parent.map(Node::id), Json::id);
                    json.key("depth").integer(visit.depth);
                    json.key("siblingIndex").integer(visit.index).raw("}\n");
                } else {
                    const TAIL: &[u8; 32] = br#","children":[]}]}]}]}]}]}]}]}]} "#;
                    let few = visit.closes.min(9);
                    json.padded(TAIL, br#","children":["#.len() + 2 * few);
                    (few..visit.closes).for_each(|_| _ = json.raw("]}"));
                }
                Ok(())
            },
        )
    }
}
