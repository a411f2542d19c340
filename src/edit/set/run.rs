//! Planning an edit over many files.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use foldhash::HashSet;
use rayon::prelude::*;

use super::assignment::{Assignment, refusal};
use super::plan::{FieldOwner, Setter, WriteList};
use super::write::{FieldIdentity, PlannedWrite};
use super::{habits, text};
use crate::analysis::find::{Query, SearchScope, Selected, UNREAD_SOURCES};
use crate::base::parallel::in_order_on_own_threads;
use crate::base::text::counted;
use crate::base::{Error, Result};
use crate::edit::edit::{Edit, EditedFile, expect_sound, expect_text};
use crate::fields::FieldReader;
use crate::files::driver::{Emit, Event};
use crate::files::{AssetType, Input, Selection, Splice};
use crate::hierarchy::Found;
use crate::scene::{Loader, Scene};
use crate::unity::class;
use crate::yaml::Habits;

/// How many objects a thread plans at a time.
const BATCH: usize = 4096;

/// A file that has been read, and is closed again.
struct FilePlan {
    file: EditedFile,
    list: WriteList,
    habits: Habits,
    selected: usize,
    /// For each assignment, whether an object has its component.
    are_used: Vec<bool>,
    has_unread_sources: bool,
}

impl Loader {
    /// Plans to set fields of the objects that pass `query`, in the files that
    /// [`Self::find`] would search. Each of `values` has the form `Light.m_Range=5`.
    ///
    /// An object inside an instance gets an override, unless it inherits the value from a prefab
    /// that is edited too. Fails for a field that does not exist or ties the hierarchy together,
    /// for a value that does not suit its field, and for a file that is binary or damaged.
    ///
    /// ```
    /// use sceneskim::{Loader, Query};
    ///
    /// let query = Query::new().object("Street/Lamp/Arm/Bulb");
    /// let edit = Loader::new().set(&["testdata/sample/Assets/Scenes"], &query, &["Light.m_Range=5"])?;
    /// assert_eq!(edit.files[0].changes[0].new.as_deref(), Some("5"));
    /// // edit.apply()?;
    /// # Ok::<(), sceneskim::Error>(())
    /// ```
    pub fn set(
        &self,
        paths: &[impl AsRef<Path>],
        query: &Query,
        values: &[impl AsRef<str>],
    ) -> Result<Edit> {
        let paths: Vec<PathBuf> = paths.iter().map(|path| path.as_ref().into()).collect();
        self.set_in(
            &SearchScope::new(self.select(&paths, Some(AssetType::has_hierarchy))?, &paths),
            query,
            values,
        )
    }

    pub(crate) fn set_in(
        &self,
        scope: &SearchScope<'_>,
        query: &Query,
        values: &[impl AsRef<str>],
    ) -> Result<Edit> {
        let mut edit = Edit::new(self)?;
        let assignments =
            values.iter().map(|it| it.as_ref().parse()).collect::<Result<Vec<Assignment>>>()?;
        let loader = self.over(&scope.selection).expand(true).details(query.needs_details());
        let mut plans = loader.plan_files(&scope.selection, query, &assignments)?;
        // As for `find`, a class that no component has is that of assets.
        let is_used = |plans: &[FilePlan], at: usize| plans.iter().any(|plan| plan.are_used[at]);
        let may_be_asset = |(at, it): (_, &Assignment)| {
            it.component.is_some() && !class::is_component(it.class()) && !is_used(&plans, at)
        };
        if query.suits_assets()
            && (query.with_assets || assignments.iter().enumerate().any(may_be_asset))
        {
            plans.extend(loader.plan_files(&scope.assets(self)?, query, &assignments)?);
        }
        edit.matched = plans.iter().map(|plan| plan.selected as u64).sum();
        if let Some(at) =
            (0..assignments.len()).find(|&at| edit.matched > 0 && !is_used(&plans, at))
        {
            let cause = format!(
                "none of the selected objects has a component `{}`",
                assignments[at].class()
            );
            return Err(refusal(cause, "`sceneskim tree --expand` shows what they have"));
        }

        let given: HashSet<_> =
            plans.iter_mut().flat_map(|plan| std::mem::take(&mut plan.list.given)).collect();
        let unread: Vec<_> = plans.iter().filter(|plan| plan.has_unread_sources).collect();
        edit.warnings.extend(unread.first().map(|first| {
            let cause = format!("{UNREAD_SOURCES}, in {}", counted(unread.len() as u64, "file"));
            refusal(cause, "see `sceneskim check`").in_file(&first.file.location)
        }));
        let files: Vec<_> = plans.into_par_iter().map(|plan| plan.finish(&given)).collect();
        edit.files = files.into_iter().filter_map(Result::transpose).collect::<Result<_>>()?;
        Ok(edit)
    }

    fn plan_files(
        &self,
        selection: &Selection,
        query: &Query,
        assignments: &[Assignment],
    ) -> Result<Vec<FilePlan>> {
        let named = selection.jobs.iter().filter(|job| job.named);
        let named: HashSet<_> = named.map(|job| &*job.path).collect();
        let work = |(): &mut (), input: Input, _: Emit<'_, ()>| {
            let scene = self.load(input)?;
            expect_sound(&scene)?;
            let plan = self.plan_file(&scene, query, assignments)?;
            if named.contains(scene.path()) || !plan.list.writes.is_empty() {
                expect_text(&scene.input)?;
            }
            scene.input.check_unchanged().map(|()| plan)
        };
        let mut plans = Vec::new();
        selection.run(work, |event| {
            match event {
                Event::Done(job, Err(_)) if !job.named && self.is_other_text(&job.path) => {}
                Event::Done(_, plan) => plans.push(plan?),
                Event::Item(()) => {}
            }
            Ok(())
        })?;
        Ok(plans)
    }

    fn plan_file<'s>(
        &self,
        scene: &'s Scene,
        query: &Query,
        assignments: &[Assignment],
    ) -> Result<FilePlan> {
        let Selected { nodes, assets } = scene.select(query)?;
        let setter = |(number, assignment)| Setter {
            loader: self,
            scene,
            assignment,
            number,
            link: OnceLock::new(),
        };
        let setters: Vec<_> = assignments.iter().enumerate().map(setter).collect();
        let objects = nodes.iter().map(|&node| FieldOwner::Found(Found { node, component: None }));
        let objects: Vec<_> = objects.chain(assets.iter().map(FieldOwner::Loose)).collect();
        let work = |reader: &mut Option<FieldReader<'s>>, batch: &[FieldOwner<'_, 's>]| {
            let reader = reader.get_or_insert_with(|| scene.field_reader());
            let (mut list, mut are_used) = (WriteList::default(), vec![false; setters.len()]);
            for (&object, setter) in
                batch.iter().flat_map(|object| setters.iter().map(move |it| (object, it)))
            {
                for owner in setter.owners(reader, object, query)? {
                    are_used[setter.number] = true;
                    setter.plan(reader, owner, &mut list)?;
                }
            }
            self.progress.check().map(|()| (list, are_used))
        };
        let (mut list, mut are_used) = (WriteList::default(), vec![false; setters.len()]);
        in_order_on_own_threads(objects.chunks(BATCH), 4, work, |(mut more, used)| {
            list.writes.append(&mut more.writes);
            list.given.append(&mut more.given);
            are_used.iter_mut().zip(used).for_each(|(known, now)| *known |= now);
            Ok(())
        })?;
        let habits = if list.writes.is_empty() {
            Habits::USUAL
        } else {
            habits::of(&scene.project, &scene.input)?
        };
        let (location, stamp, (changes, splices)) =
            (scene.path().into(), scene.input.stamp(), Default::default());
        let file = EditedFile { file: scene.relative_path(), location, changes, splices, stamp };
        let has_unread_sources = scene.sources().iter().any(|(source, _)| source.is_unreadable());
        Ok(FilePlan { file, list, habits, selected: objects.len(), are_used, has_unread_sources })
    }
}

impl FilePlan {
    /// Makes the splices, for all but what the file inherits from the `given` fields.
    fn finish(self, given: &HashSet<FieldIdentity>) -> Result<Option<EditedFile>> {
        let Self { mut file, list: WriteList { mut writes, .. }, habits, .. } = self;
        writes.retain(|write| !write.upstream.iter().any(|field| given.contains(field)));
        file.changes = writes.iter_mut().filter_map(|write| write.change.take()).collect();
        if file.changes.is_empty() {
            return Ok(None);
        }
        let input = file.reopen()?;
        writes.sort_by_key(|write| write.block.start);
        let splice = |writes: &[PlannedWrite]| {
            let (block, old) = (&writes[0].block, input.copy(writes[0].block.clone())?);
            let new = text::written(old.clone(), writes, habits)
                .map_err(|it: Error| it.at_offset(block.start))?;
            Ok(Splice::between(block.start, &old, &new))
        };
        let splices: Vec<Result<_>> =
            writes.par_chunk_by(|a, b| a.block == b.block).map(splice).collect();
        file.splices =
            splices.into_iter().collect::<Result<_>>().map_err(|it| it.in_file(&file.location))?;
        input.check_unchanged().map(|()| Some(file))
    }
}
