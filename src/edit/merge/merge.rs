//! A merge that waits for choices, and its result.

use std::fmt;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::conflict::{Choice, Conflict, ConflictKind, Discard};
use super::docket::{Docket, Judge};
use super::draft::Draft;
use super::family::Bystanders;
use super::groups::Groups;
use super::markers::{self, Markers};
use super::naming::Namer;
use super::trio::Trio;
use super::verify;
use crate::analysis::check::Finding;
use crate::analysis::diff::Change;
use crate::base::text::counted;
use crate::base::{Error, ErrorKind, Progress, Result};
use crate::files::{Input, write_whole};
use crate::scene::Loader;

/// Three versions that a [`Merger`](super::Merger) has read, and the choices made so far.
pub struct Merge {
    trio: Trio,
    groups: Groups,
    docket: Docket,
    bystanders: Bystanders,
    namer: Option<Namer>,
    loader: Loader,
    path: PathBuf,
    markers: Markers,
}

/// The result of a [`Merge`]. Its text is read from the inputs as it is written.
#[derive(Debug)]
#[non_exhaustive]
pub struct Merged {
    /// Those that are open, and those that were settled. The open ones have markers.
    pub conflicts: Vec<Conflict>,
    /// The references that became null because a choice did away with their objects.
    pub cleared: Vec<Change>,
    /// What `check` finds wrong with the structure of the result, and of neither side. The result
    /// is checked once no conflict is open.
    pub faults: Vec<Finding>,
    /// The faults that a side had too. They are no conflict.
    pub inherited: Vec<Finding>,
    text: Arc<Input>,
    progress: Progress,
}

impl Merge {
    pub(super) fn new(
        trio: Trio,
        loader: Loader,
        path: PathBuf,
        rules: Vec<Discard>,
        markers: Markers,
    ) -> Result<Self> {
        let (mut namer, mut docket, bystanders) = (None, Docket::default(), Bystanders::default());
        let groups = Groups::of(&trio, &mut |side, stripped| {
            Ok(Namer::cached(&mut namer, &loader, &trio)?.source_lineage(side.at(), stripped))
        })?;
        docket.rules = rules;
        Ok(Self { trio, groups, docket, bystanders, namer, loader, path, markers })
    }

    /// Takes one side in the conflict of this [number](Conflict::number). Fails unless an earlier
    /// [result](Self::result) has had it.
    pub fn settle(&mut self, number: usize, choice: Choice) -> Result<()> {
        let count = self.docket.disputes.len() as u64;
        let dispute = self.docket.disputes.get_mut(number.wrapping_sub(1)).ok_or_else(|| {
            let cause = format!("there is no conflict {number}, of {}", counted(count, "conflict"));
            Error::new(ErrorKind::NotFound, cause)
                .with_remedy("merge without choices to list them")
                .in_file(&self.path)
        })?;
        dispute.choice = Some(choice);
        Ok(())
    }

    /// Takes one side in every conflict that nothing else settles. All other changes of both stay.
    pub fn prefer(&mut self, choice: Choice) {
        self.docket.preference = Some(choice);
    }

    /// [`Self::result`], after `ask` has had its say on each conflict, open or not, in order.
    /// Two choices can make a further conflict between them, which it gets too.
    ///
    /// ```no_run
    /// use sceneskim::{Choice, Input, Merger};
    ///
    /// let [base, ours, theirs] = ["Base.unity", "Ours.unity", "Theirs.unity"].map(Input::open);
    /// let merged = Merger::new().open(base?, ours?, theirs?)?.resolve(|conflict| {
    ///     let is_light = conflict.component.as_deref() == Some("Light");
    ///     Ok(is_light.then_some(Choice::Theirs))
    /// })?;
    /// merged.save("Ours.unity")?;
    /// # Ok::<(), sceneskim::Error>(())
    /// ```
    pub fn resolve(
        &mut self,
        mut ask: impl FnMut(&Conflict) -> Result<Option<Choice>>,
    ) -> Result<Merged> {
        let mut asked = 0;
        loop {
            let (merged, mut has_choices) = (self.unchecked()?, false);
            let new = merged.conflicts.partition_point(|it| it.number <= asked);
            for conflict in &merged.conflicts[new..] {
                asked = conflict.number;
                if let Some(choice) = ask(conflict)? {
                    self.settle(conflict.number, choice)?;
                    has_choices = true;
                }
            }
            if !has_choices {
                return self.checked(merged);
            }
        }
    }

    /// [`Self::resolve`], where `ask` hears only of the open conflicts that have no choice `given`.
    /// Fails for a number that no conflict has.
    #[cfg(feature = "cli")]
    pub(crate) fn resolve_given(
        &mut self,
        given: &[(usize, Choice)],
        mut ask: impl FnMut(&Conflict) -> Result<Option<Choice>>,
    ) -> Result<Merged> {
        let merged =
            self.resolve(|conflict| match given.iter().find(|it| it.0 == conflict.number) {
                None if conflict.choice.is_none() => ask(conflict),
                found => Ok(found.map(|it| it.1)),
            })?;
        given.iter().try_for_each(|&(number, choice)| self.settle(number, choice)).map(|()| merged)
    }

    /// The result for the choices so far.
    pub fn result(&mut self) -> Result<Merged> {
        self.resolve(|_| Ok(None))
    }

    fn unchecked(&mut self) -> Result<Merged> {
        let Self { trio, groups, docket, bystanders, loader, .. } = self;
        let mut draft = |docket: &mut Docket, lean| {
            let judge = Judge { docket, lean, met: Default::default() };
            Draft::new(trio, groups, judge, bystanders, &loader.progress)
        };
        if docket.disputes.is_empty() && docket.preference.is_some() {
            // Conflicts are numbered as they are met, which must not depend on a preference.
            let preference = docket.preference.take();
            if !draft(docket, Choice::Ours)?.met.is_empty() {
                draft(docket, Choice::Theirs)?;
            }
            docket.preference = preference;
        }
        let mut ours = draft(docket, Choice::Ours)?;
        let is_open = ours.met.iter().any(|&at| docket.verdict(at).is_none());
        let mut theirs = is_open.then(|| draft(docket, Choice::Theirs)).transpose()?;
        if let Some(theirs) = &mut theirs {
            ours.met.append(&mut theirs.met);
            ours.cleared.clear();
            let is_order = |&at: &usize| docket.disputes[at].site.kind == ConflictKind::Reordered;
            if !ours.met.iter().any(|at| is_order(at) && docket.verdict(*at).is_none()) {
                ours.level_numbers(theirs)?;
            }
        } else {
            ours.blocks.expect_any().map_err(|error| error.in_file(&self.path))?;
        }
        let splices = markers::splices(
            [&ours, theirs.as_ref().unwrap_or(&ours)].map(|it| &it.blocks),
            &self.markers,
        )?;
        let text = Arc::new(trio.frame.input.edited(splices).named(&self.path));

        let (mut conflicts, mut cleared) = (Vec::new(), Vec::new());
        if !ours.met.is_empty() {
            let namer = Namer::cached(&mut self.namer, loader, trio)?;
            for &at in &ours.met {
                let (choice, discard) = docket.verdict(at).unzip();
                conflicts.push(Conflict {
                    choice,
                    discard: discard.flatten(),
                    ..namer.conflict(trio, at, &docket.disputes[at])?
                });
            }
            cleared = ours.cleared.iter().map(|link| namer.cleared(link)).collect::<Result<_>>()?;
        }
        let (faults, inherited, progress) = (Vec::new(), Vec::new(), loader.progress.clone());
        Ok(Merged { conflicts, cleared, faults, inherited, text, progress })
    }

    fn checked(&mut self, mut merged: Merged) -> Result<Merged> {
        if merged.is_clean() {
            // The check has a hierarchy of its own to hold.
            self.namer = None;
            let text = merged.text.edited(Vec::new());
            [merged.faults, merged.inherited] =
                verify::faults_of(&self.trio, text, &self.loader.progress)?;
        }
        self.trio.check_unchanged().map(|()| merged)
    }
}

impl Merged {
    /// Whether no conflict is open, and the result has no fault of its own.
    pub fn is_clean(&self) -> bool {
        self.faults.is_empty() && self.conflicts.iter().all(|it| it.choice.is_some())
    }

    /// Writes the text. Fails if an input has changed since it was read.
    pub fn write(&self, mut out: impl Write) -> Result<()> {
        self.text.write_to(&mut out, &self.progress)
    }

    /// Writes the text to a file, whole or not at all. That may be one of the inputs.
    pub fn save(&self, file: impl AsRef<Path>) -> Result<()> {
        write_whole(file.as_ref(), |out| self.write(out)).map_err(|error| error.in_file(file))
    }
}

impl fmt::Debug for Merge {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Merge").field("path", &self.path).finish_non_exhaustive()
    }
}
