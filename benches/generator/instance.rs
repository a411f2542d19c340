//! What an instance changes in its source.

use fastrand::Rng;

use super::helpers::{chance, skewed};
use super::names::Name;
use super::shape::{Class, Mix};
use super::types::{Host, Instance, Part, Prefab, Project};

impl Instance {
    pub fn random(project: &Project, mix: &Mix, rng: &mut Rng) -> Self {
        let source = rng.u32(..project.prefabs.len() as u32) as usize;
        let parts = &project.prefabs[source].parts;
        let part = |rng: &mut Rng| rng.u32(..parts.len() as u32);
        let mut toggles: Vec<_> =
            (0..rng.u32(..=mix.toggles as u32)).map(|_| (part(rng), rng.bool())).collect();
        toggles.sort_by_key(|toggle| toggle.0);
        toggles.dedup_by_key(|toggle| toggle.0);
        let renamed = Some((part(rng), Name::random(rng))).filter(|new| new.0 > 0);
        let removable = parts[part(rng) as usize].components[1..].last();
        Self {
            source,
            toggles,
            renamed: renamed.filter(|_| chance(rng, 0.1)),
            removed: removable.map(|component| component.0).filter(|_| chance(rng, 0.1)),
            added: chance(rng, 0.1).then(|| (part(rng), project.random_script(rng))),
            other_overrides: if chance(rng, mix.heavy_instances) {
                skewed(rng, 40, 1000)
            } else {
                rng.u32(mix.overrides.clone())
            },
            hosts: Vec::new(),
        }
    }

    pub fn source<'p>(&self, project: &'p Project) -> &'p Prefab {
        &project.prefabs[self.source]
    }

    pub fn part<'p>(&self, project: &'p Project, part: u32) -> &'p Part {
        &self.source(project).parts[part as usize]
    }

    /// Chooses the part and the position for one more child. The first child of a part goes
    /// anywhere among those from the source, and later ones go last.
    pub fn make_room(&mut self, project: &Project, rng: &mut Rng) -> (u32, u32) {
        let part = if rng.bool() { 0 } else { rng.u32(..self.source(project).parts.len() as u32) };
        if let Some(host) = self.hosts.iter_mut().find(|host| host.part == part) {
            host.children += 1;
            return (part, host.children - 1);
        }
        let own = self.part(project, part).children.len() as u32;
        self.hosts.push(Host { part, children: own + 1 });
        (part, rng.u32(..=own))
    }

    /// The ID in the source and the class of each stripped block; `None` is a GameObject.
    pub fn stand_ins(&self, project: &Project) -> Vec<(i64, Option<Class>)> {
        let hosts = self.hosts.iter().map(|host| host.part).filter(|&part| part > 0);
        let transforms =
            [0].into_iter().chain(hosts).map(|at| self.part(project, at).components[0]);
        let owner = self.added.map(|(part, _)| (self.part(project, part).id, None));
        transforms.map(|(id, class)| (id, Some(class))).chain(owner).collect()
    }

    /// About how long its text is.
    pub fn bytes(&self) -> usize {
        700 + 180 * (11 + self.toggles.len() + self.other_overrides as usize)
    }
}
