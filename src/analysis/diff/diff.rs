//! Two versions of a file, from loading them to handing over their changes.

use std::path::Path;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use super::compare::pairs::{self, Pair};
use super::compare::{DiffPlan, Side, twins};
use super::report::{Change, ChangeKind, ChangeReport, Upgrades, vectors};
use crate::base::{Error, ErrorKind, Progress, Result};
use crate::files::{Input, NAMELESS};
use crate::project::meta;
use crate::scene::{Loader, Scene};

/// Two versions of a Unity YAML file, compared by [`Loader::diff`].
pub struct Diff {
    old: Side,
    new: Side,
    pairs: Vec<Pair>,
    progress: Progress,
    shows_upgrades: bool,
    left_out: AtomicU64,
}

impl Loader {
    /// Compares two versions of a scene, a prefab or any other asset, in text or binary. `None`
    /// stands for a file that does not exist.
    ///
    /// Both are expanded against one project: this loader's, or else the one above `new`, `old`
    /// or the working directory.
    ///
    /// ```
    /// use sceneskim::{Input, Loader};
    ///
    /// let file = "testdata/sample/Assets/Scenes/Main.unity";
    /// let edited = std::fs::read_to_string(file)?.replace("value: 2\n", "value: 5\n");
    /// let diff = Loader::new().diff(Input::open(file)?, Input::from_bytes("edited", edited))?;
    ///
    /// let change = &diff.changes()?[0];
    /// assert_eq!(change.path.as_deref(), Some("Street/Lamp/Arm/Bulb"));
    /// assert_eq!(change.field.as_deref(), Some("m_Intensity"));
    /// assert_eq!((change.old.as_deref(), change.new.as_deref()), (Some("2"), Some("5")));
    /// # Ok::<(), sceneskim::Error>(())
    /// ```
    pub fn diff(
        &self,
        old: impl Into<Option<Input>>,
        new: impl Into<Option<Input>>,
    ) -> Result<Diff> {
        let (old, new) = (old.into(), new.into());
        let files: Vec<_> = new.iter().chain(&old).map(Input::path).collect();
        let loader = self.clone().for_versions(&files);
        Diff::between((&loader, old), (&loader, new))
    }

    /// Settles on one project for the versions of a file, some of which may be stray copies.
    pub(crate) fn for_versions(self, files: &[&Path]) -> Self {
        // Copies that no `.meta` file lies beside are likelier to belong where the user is.
        let are_strays = !files.iter().any(|file| self.store.has_file(&meta::of(file)));
        let named = files.iter().copied().filter(|&file| file != Path::new(NAMELESS));
        let places: Vec<_> = named.chain(are_strays.then_some(Path::new(NAMELESS))).collect();
        self.settled_on(&places)
    }
}

impl Diff {
    /// Loads each version with its own loader, and so with its own project and its own prefabs.
    /// What changed in a prefab is left to the prefab's diff.
    pub(crate) fn between(
        old: (&Loader, Option<Input>),
        new: (&Loader, Option<Input>),
    ) -> Result<Self> {
        let progress = new.0.progress.clone();
        let load = |(loader, input): (&Loader, _)| Side::load(&loader.clone().expand(true), input);
        let ((mut old, old_hashes), (mut new, new_hashes)) = (load(old)?, load(new)?);
        if old.exists && new.exists && old.scene.is_built() != new.scene.is_built() {
            let level = if old.scene.is_built() { old.scene.path() } else { new.scene.path() };
            let cause =
                "a build gives its objects new IDs, so diff cannot pair them with the source's";
            let remedy =
                "run `sceneskim verify` on the build's data folder, which compares by path";
            return Err(Error::new(ErrorKind::Usage, cause).with_remedy(remedy).in_file(level));
        }
        let pairs = pairs::by_id((&old, old_hashes), (&new, new_hashes));
        let pairs = pairs::that_differ(pairs, [&mut old, &mut new], &progress)?;
        [old.twins, new.twins] = twins::find(&pairs, [&old, &new]);
        Ok(Self { old, new, pairs, progress, shows_upgrades: false, left_out: AtomicU64::new(0) })
    }

    /// Also reports what the editor did on saving, such as the fields that an upgrade adds to
    /// built-in classes or drops from them. By default these are [left out](Self::left_out).
    #[must_use]
    pub fn with_upgrades(mut self, shown: bool) -> Self {
        self.shows_upgrades = shown;
        self
    }

    /// How many fields and blocks were left out as [the editor's](Self::with_upgrades) when the
    /// changes were last listed in full. Before that it is 0.
    pub fn left_out(&self) -> u64 {
        self.left_out.load(Relaxed)
    }

    /// Whether an instance differs, so that a change may show a value of its source.
    #[cfg(feature = "cli")]
    pub(crate) fn involves_instances(&self) -> bool {
        let is_instance = |side: &Side, block: Option<_>| {
            block.is_some_and(|it| side.scene.role_of(it) == crate::scene::BlockRole::Instance)
        };
        self.pairs.iter().any(|it| is_instance(&self.old, it.old) || is_instance(&self.new, it.new))
    }

    /// Keeps the old version (0) or the new (1) from showing values that it may not have had.
    #[cfg(feature = "cli")]
    pub(crate) fn doubt(&mut self, version: usize, doubt: super::compare::doubt::SourceDoubt) {
        [&mut self.old, &mut self.new][version].doubt = doubt;
    }

    /// The comparison the other way round, without loading the versions again.
    #[cfg(feature = "internals")]
    pub(crate) fn swapped(self) -> Self {
        let Self { old, new, pairs, .. } = self;
        let pairs = pairs.into_iter().map(|pair| Pair { old: pair.new, new: pair.old, ..pair });
        Self { old: new, new: old, pairs: pairs.collect(), ..self }
    }

    /// The old version, expanded, with its diagnostics: those of any scene, and the faults in the
    /// blocks that differ. `None` if there is none.
    pub fn old_scene(&self) -> Option<&Scene> {
        self.old.exists.then_some(&self.old.scene)
    }

    /// The same for the new version.
    pub fn new_scene(&self) -> Option<&Scene> {
        self.new.exists.then_some(&self.new.scene)
    }

    /// Every change: the removed objects, the others in the order of the new hierarchy, and then
    /// what lies outside the hierarchy.
    pub fn changes(&self) -> Result<Vec<Change>> {
        let mut changes = Vec::new();
        self.for_each(|change| {
            changes.push(change);
            Ok(())
        })?;
        Ok(changes)
    }

    /// Hands over [the changes](Self::changes) without holding them all.
    pub fn for_each(&self, each: impl FnMut(Change) -> Result<()>) -> Result<()> {
        self.report(false, each)
    }

    /// With `folds`, a subtree that is added or removed whole is one change, and so is a vector.
    pub(crate) fn report(
        &self,
        folds: bool,
        mut each: impl FnMut(Change) -> Result<()>,
    ) -> Result<()> {
        let Self { old, new, .. } = self;
        let is_resaved = self.pairs.iter().any(|pair| pair.is_resaved);
        let are_sound = !old.scene.is_damaged() && !new.scene.is_damaged();
        let upgrades =
            Upgrades { are_shown: self.shows_upgrades, is_resaved, are_sound, left_out: 0 };
        let (plan, mut report) =
            (DiffPlan::new(&self.pairs, old, new)?, ChangeReport::new(old, new, folds, upgrades));
        let mut flush = |report: &mut ChangeReport<'_>| {
            self.progress.check()?;
            let changes = std::mem::take(&mut report.changes);
            match folds {
                true => vectors::joined(&changes).try_for_each(&mut each),
                false => changes.into_iter().try_for_each(&mut each),
            }
        };
        for node in plan.removed(old, new) {
            report.lone(ChangeKind::Removed, node)?;
            flush(&mut report)?;
        }
        if plan.may_reorder(None) {
            report.order(old.scene.roots(), new.scene.roots());
        }
        for node in plan.remaining(new) {
            let id = node.id().file_id;
            let pairs = plan.pairs_of(id);
            report.object(node, plan.may_reorder(Some(id)), !pairs.is_empty())?;
            pairs.iter().try_for_each(|&pair| report.block(pair))?;
            flush(&mut report)?;
        }
        for &pair in &plan.loose {
            report.block(pair)?;
            flush(&mut report)?;
        }
        report.stray_text()?;
        old.scene.input.check_unchanged().and(new.scene.input.check_unchanged())?;
        self.left_out.store(report.upgrades.left_out, Relaxed);
        flush(&mut report)
    }
}

impl std::fmt::Debug for Diff {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let (old, new) = (self.old_scene(), self.new_scene());
        f.debug_struct("Diff").field("old", &old).field("new", &new).finish_non_exhaustive()
    }
}
