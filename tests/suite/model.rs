//! Random scenes of objects and instances, and random edits to them.

use std::fmt::Write;

use fastrand::Rng;

use crate::blocks::{component, instance, loose, object, scene_roots};
use crate::support::{PREAMBLE, Project};

/// The range of the light in the prefab.
pub const SOURCE_RANGE: u32 = 1;

/// A GameObject, or an instance of a prefab that has a light.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Thing {
    pub id: i64,
    pub name: String,
    pub is_instance: bool,
    pub parent: Option<i64>,
    pub x: u8,
    /// For an instance, the override.
    pub range: Option<u32>,
    pub has_collider: bool,
}

/// Siblings are in the order of the list.
#[derive(Clone)]
pub struct Model {
    pub things: Vec<Thing>,
    /// Whether the order is written as since Unity 2022.2, or with `m_RootOrder`.
    pub is_modern: bool,
    /// The ID that was given last.
    pub last_id: i64,
}

impl Model {
    pub fn random(rng: &mut Rng) -> Self {
        let mut model = Self { things: Vec::new(), is_modern: rng.bool(), last_id: 0 };
        (0..rng.usize(2..16)).for_each(|_| _ = model.insert(rng));
        model
    }

    pub fn insert(&mut self, rng: &mut Rng) -> i64 {
        self.last_id += 100;
        let id = self.last_id;
        let parent = rng.choice(&self.things).map(|thing| thing.id).filter(|_| rng.u8(..4) > 0);
        let (is_instance, name) = (rng.bool(), format!("A long name {}", rng.u8(..3)));
        let range = (!is_instance || rng.bool()).then_some(5);
        let thing = Thing { id, name, is_instance, parent, range, has_collider: rng.bool(), x: 0 };
        self.things.insert(rng.usize(..=self.things.len()), thing);
        id
    }

    pub fn children(&self, parent: Option<i64>) -> Vec<i64> {
        self.things.iter().filter(|thing| thing.parent == parent).map(|thing| thing.id).collect()
    }

    pub fn is_within(&self, id: i64, top: i64) -> bool {
        let parent = |id: &i64| self.things.iter().find(|thing| thing.id == *id)?.parent;
        std::iter::successors(Some(id), parent).any(|id| id == top)
    }

    pub fn blocks(&self) -> Vec<String> {
        let transforms = |parent| self.children(parent).iter().map(|id| id + 1).collect::<Vec<_>>();
        let mut text = if self.is_modern { scene_roots(&transforms(None)) } else { String::new() };
        text += &loose(1, "RenderSettings", "m_Fog: 0");
        for Thing { id, name, is_instance, parent, x, range, has_collider } in self.things.clone() {
            let father = parent.map_or(0, |parent| parent + 1);
            let order = self.children(parent).iter().position(|&own| own == id).unwrap() as i32;
            if !is_instance {
                let mut own = object(id, &name).under(father).children(&transforms(Some(id)));
                own = own
                    .at([x.into(), 0.0, 0.0])
                    .with("Light", &format!("m_Range: {}", range.unwrap()));
                own = if has_collider { own.with("BoxCollider", "") } else { own };
                write!(text, "{}", if self.is_modern { own } else { own.order(order) }).unwrap();
                continue;
            }
            let mut lamp = instance(id, "Lamp.prefab").under(father).transform(id + 1, 11);
            lamp = lamp.set(10, "m_Name", name).set(11, "m_LocalPosition.x", x);
            lamp = range.into_iter().fold(lamp, |lamp, range| lamp.set(12, "m_Range", range));
            if has_collider {
                lamp = lamp.game_object(id + 2, 10);
                text += &component(id + 3, id + 2, "BoxCollider", "");
            }
            if self.is_modern {
                lamp = transforms(Some(id))
                    .into_iter()
                    .fold(lamp.modern(), |lamp, it| lamp.add_object(11, -1, it));
                lamp = if has_collider { lamp.add_component(10, -1, id + 3) } else { lamp };
            } else {
                lamp = lamp.set(11, "m_RootOrder", order);
            }
            write!(text, "{lamp}").unwrap();
        }
        text.split("--- ").skip(1).map(|block| format!("--- {block}")).collect()
    }

    /// The file, with its blocks in any order and its lines wrapped and ended in any way.
    pub fn saved(&self, rng: &mut Rng) -> String {
        let mut blocks = self.blocks();
        rng.shuffle(&mut blocks);
        let mut text = PREAMBLE.to_owned() + &blocks.concat();
        for (plain, other) in
            [(", type: 3}", ",\n        type: 3}"), ("A long ", "A long\n        "), ("\n", "\r\n")]
        {
            text = if rng.bool() { text.replace(plain, other) } else { text };
        }
        text
    }

    /// Makes one edit, and returns each way in which it may be told. An empty one is no change.
    pub fn edit(&mut self, rng: &mut Rng) -> Vec<String> {
        let at = rng.usize(..self.things.len());
        let Thing { id, name, parent, range, is_instance, has_collider, .. } =
            self.things[at].clone();
        vec![match rng.u8(..9) {
            0 => format!("added {}", self.insert(rng)),
            1 if self.children(Some(id)).is_empty() => {
                format!("removed {}", self.things.remove(at).id)
            }
            2 => {
                self.things[at].name = "Other".into();
                format!("renamed {id} {name} Other")
            }
            3 => {
                self.things[at].x = 7;
                format!("changed {id} Transform m_LocalPosition.x 0 7")
            }
            4 => {
                let new = (!is_instance || range.is_none() || rng.bool()).then_some(9);
                self.things[at].range = new;
                let [old, new] = [range, new].map(|range| range.unwrap_or(SOURCE_RANGE));
                format!("changed {id} Light m_Range {old} {new}")
            }
            5 => {
                self.things[at].has_collider ^= true;
                format!("{} {id} BoxCollider", if has_collider { "removed" } else { "added" })
            }
            6 => {
                let outside =
                    self.things.iter().map(|it| it.id).filter(|&it| !self.is_within(it, id));
                let homes: Vec<_> =
                    outside.map(Some).chain([None]).filter(|&it| it != parent).collect();
                let Some(home) = rng.choice(homes) else { return vec![String::new()] };
                self.things[at].parent = home;
                format!("moved {id}")
            }
            7 => {
                let (before, thing) = (self.children(parent), self.things.remove(at));
                self.things.insert(rng.usize(..=self.things.len()), thing);
                let place = |all: &[i64]| all.iter().position(|&own| own == id).unwrap();
                let (from, to) = (place(&before), place(&self.children(parent)));
                let own = format!("reordered {id} {from} {to}");
                return match from.abs_diff(to) {
                    0 => vec![String::new()],
                    // Of two neighbours that swap, either may have been dragged.
                    1 => vec![own, format!("reordered {} {to} {from}", before[to])],
                    _ => vec![own],
                };
            }
            _ => String::new(),
        }]
    }
}

/// A project with the prefab that the instances are of.
pub fn project() -> Project {
    let project = Project::new();
    project.yaml(
        "Lamp.prefab",
        &[&object(10, "Lamp").with("Light", &format!("m_Range: {SOURCE_RANGE}"))],
    );
    project
}
