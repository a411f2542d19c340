//! Where a node is, and whether it is active, once its ancestors are counted in.

use super::node::Node;
use crate::records::Role;
use crate::unity::Placement;

/// What a node hands down to its children. `None` is what the files cannot tell.
#[derive(Clone, Copy, Debug)]
pub(crate) struct World {
    pub(crate) active: Option<bool>,
    /// The local position, which for a RectTransform depends on the parent.
    pub(crate) local_position: Option<[f32; 3]>,
    pub(crate) local_rotation: Option<[f32; 4]>,
    pub(crate) local_scale: Option<[f32; 3]>,
    origin: Option<[f64; 3]>,
    /// The images of the three unit axes.
    axes: Option<[[f64; 3]; 3]>,
    /// Whether the object has, or may have, a RectTransform.
    rect: bool,
}

impl World {
    const SCENE: Self = Self {
        active: Some(true),
        local_position: None,
        local_rotation: None,
        local_scale: None,
        origin: Some([0.0; 3]),
        axes: Some([[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]]),
        rect: false,
    };
    const UNKNOWN: Self =
        Self { active: None, origin: None, axes: None, rect: true, ..Self::SCENE };

    /// The world of an active root that is turned and scaled by `placement`, but not moved.
    pub(crate) fn at_origin(placement: &Placement) -> Self {
        Self { origin: Some([0.0; 3]), ..Self::SCENE.child(true, placement) }
    }

    /// The world of `node`, given that of its [parent](Node::parent).
    #[inline]
    pub(crate) fn of(node: Node<'_>, parent: Option<&Self>) -> Self {
        match parent.filter(|_| node.is_plain()) {
            Some(parent) => parent.child(node.is_active(), &node.placement()),
            None => Self::of_any(node, parent),
        }
    }

    fn of_any(node: Node<'_>, parent: Option<&Self>) -> Self {
        let mut above = match parent {
            Some(parent) => *parent,
            None if node.orphan().is_some() => Self::UNKNOWN,
            None => Self::SCENE,
        };
        if node.is_parent_unknown() {
            above = Self { active: above.active.filter(|&active| !active), ..Self::UNKNOWN };
        } else if let Some((instance, attached)) =
            node.attachment().filter(|_| !node.tree.options.expand)
        {
            // A collapsed instance hides the objects between its root and what hangs inside it.
            let hidden = attached.part.into_iter().flat_map(|part| instance.lineage(part));
            let hidden: Vec<_> =
                hidden.filter_map(|part| Some(node.parent()?.at_part(part))).collect();
            above =
                hidden.into_iter().rev().fold(above, |above, node| Self::of(node, Some(&above)));
        }
        above.child(node.is_active(), &node.placement())
    }

    pub(crate) fn child(&self, active: bool, placement: &Placement) -> Self {
        let local_position = placement.position(self.rect);
        let axes = self.axes.zip(placement.rotation()).zip(placement.scale());
        Self {
            active: if active { self.active } else { Some(false) },
            local_position,
            local_rotation: placement.rotation(),
            local_scale: placement.scale(),
            origin: local_position.and_then(|position| self.point(position.map(f64::from))),
            axes: axes.map(|((outer, rotation), scale)| {
                let turned = rotated_axes(rotation);
                [0, 1, 2].map(|i| combine(outer, turned[i].map(|part| part * f64::from(scale[i]))))
            }),
            rect: placement.rect,
        }
    }

    /// Takes a point from the node's own space to the world.
    pub(crate) fn point(&self, local: [f64; 3]) -> Option<[f64; 3]> {
        // An object at its parent's origin is there however the parent is turned.
        let moved = if local == [0.0; 3] { local } else { combine(self.axes?, local) };
        self.origin.map(|origin| [0, 1, 2].map(|i| origin[i] + moved[i]))
    }

    /// The inverse of [`Self::point`] for a world [at the origin](Self::at_origin), whose axes are
    /// at right angles. Along an axis of no length, every point is at zero.
    #[cfg(feature = "cli")]
    pub(crate) fn local_point(&self, point: [f64; 3]) -> Option<[f64; 3]> {
        let dot = |a: [f64; 3], b: [f64; 3]| a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
        let along = |axis| if axis == [0.0; 3] { 0.0 } else { dot(point, axis) / dot(axis, axis) };
        Some(self.axes?.map(along))
    }

    pub(crate) fn position(&self) -> Option<[f32; 3]> {
        self.origin.map(|origin| origin.map(|part| part as f32))
    }
}

fn combine(axes: [[f64; 3]; 3], by: [f64; 3]) -> [f64; 3] {
    [0, 1, 2].map(|i| axes[0][i] * by[0] + axes[1][i] * by[1] + axes[2][i] * by[2])
}

/// Unity normalises a rotation when it loads it, and takes a zero one for none.
fn rotated_axes(rotation: [f32; 4]) -> [[f64; 3]; 3] {
    let [x, y, z, w] = rotation.map(f64::from);
    let norm = x * x + y * y + z * z + w * w;
    let s = if norm == 0.0 { 0.0 } else { 2.0 / norm };
    [
        [1.0 - s * (y * y + z * z), s * (x * y + z * w), s * (x * z - y * w)],
        [s * (x * y - z * w), 1.0 - s * (x * x + z * z), s * (y * z + x * w)],
        [s * (x * z + y * w), s * (y * z - x * w), 1.0 - s * (x * x + y * y)],
    ]
}

/// These need [details](crate::Loader::details), and are `None` where the files cannot tell.
impl Node<'_> {
    /// The local position. A RectTransform inside another has none: Unity works it out from the
    /// layout, and does not save it.
    pub fn position(self) -> Option<[f32; 3]> {
        let placement = self.placement();
        if placement.rect { self.world().local_position } else { placement.position(false) }
    }

    /// The local rotation, as a quaternion `[x, y, z, w]`.
    pub fn rotation(self) -> Option<[f32; 4]> {
        self.placement().rotation()
    }

    /// The local scale.
    pub fn scale(self) -> Option<[f32; 3]> {
        self.placement().scale()
    }

    /// The position in the scene, through the whole chain of parents.
    pub fn world_position(self) -> Option<[f32; 3]> {
        self.world().position()
    }

    /// Whether the object and all its ancestors are active. This one needs no details.
    pub fn is_active_in_hierarchy(self) -> Option<bool> {
        self.world().active
    }

    pub(crate) fn world(self) -> World {
        let above: Vec<_> = std::iter::successors(self.parent(), |node| node.parent()).collect();
        let parent = above
            .into_iter()
            .rev()
            .fold(None, |parent, node| Some(World::of(node, parent.as_ref())));
        World::of(self, parent.as_ref())
    }

    pub(crate) fn placement(self) -> Placement {
        if !self.tree.options.details {
            return Placement::default();
        }
        if let Some((instance, part)) = self.in_instance() {
            return instance.placement(part);
        }
        let own = self.components().find_map(|component| {
            let (chunk, entry) = self.tree.blocks.get(component.block()?);
            let Role::Transform { record, .. } = entry.role() else { return None };
            Some(self.tree.records[chunk].placements[record.at()])
        });
        own.unwrap_or_default()
    }

    /// Whether the object that this one really hangs on is unknown.
    pub(super) fn is_parent_unknown(self) -> bool {
        match self.attachment() {
            Some((_, attached)) => attached.parent_unknown || attached.part.is_none(),
            None => self.template_part().is_some_and(|part| part.parent_unknown),
        }
    }
}
