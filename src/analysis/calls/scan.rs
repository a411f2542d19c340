//! One pass over a file, which parses only the blocks that have calls.

use super::animation::events_of_clip;
use super::listener::Lined;
use super::written::{OverriddenListener, overridden_listeners, saved_listeners};
use crate::base::Result;
use crate::blocks::{BlockScan, Parsed, ScannedBlock, Skimmer};
use crate::files::Input;
use crate::scene::Loader;
use crate::unity::{FileId, Problem, class};

/// What a file itself says of calls, in its order. Each call comes with its line.
#[derive(Default)]
pub(super) struct WrittenCalls {
    pub(super) scripts: Vec<(FileId, Vec<Lined>)>,
    pub(super) instances: Vec<(FileId, Vec<OverriddenListener>)>,
    /// With their names.
    pub(super) clips: Vec<(FileId, String, Vec<Lined>)>,
    /// Whether it has any instance, whose source may have calls.
    pub(super) has_instances: bool,
    pub(super) problems: Vec<Problem>,
}

impl WrittenCalls {
    pub(super) fn read(loader: &Loader, input: &Input) -> Result<Self> {
        let whole = |of| {
            matches!(of, class::MONO_BEHAVIOUR | class::PREFAB_INSTANCE | class::ANIMATION_CLIP)
        };
        let scan = BlockScan { whole, chunk_size: loader.chunk_size, progress: &loader.progress };
        let visit = |skimmer: &mut _, found: &mut Self, scanned: ScannedBlock<'_>| {
            found.add(skimmer, scanned)
        };
        let mut all = Self::default();
        scan.run(input, visit, |batch| {
            all.append(batch.output, batch.first_line);
            all.problems.extend(batch.problems);
            Ok(())
        })?;
        Ok(all)
    }

    fn add(&mut self, skimmer: &mut Skimmer, scanned: ScannedBlock<'_>) -> Parsed<()> {
        let ScannedBlock { block, line, .. } = scanned;
        match block.class_id() {
            _ if block.is_stripped() => {}
            class::MONO_BEHAVIOUR => {
                let found = saved_listeners(block, line)?;
                if !found.is_empty() {
                    self.scripts.push((block.id(), found));
                    skimmer.validate(block)?;
                }
            }
            class::PREFAB_INSTANCE => {
                self.has_instances = true;
                let found = overridden_listeners(block, line)?;
                self.instances.extend((!found.is_empty()).then(|| (block.id(), found)));
            }
            class::ANIMATION_CLIP => {
                let found = events_of_clip(block, line)?;
                if !found.is_empty() {
                    self.clips.push((block.id(), block.name().unwrap_or_default().into(), found));
                    skimmer.validate(block)?;
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn append(&mut self, mut next: Self, first_line: u64) {
        let scripts = next.scripts.iter_mut().flat_map(|(_, found)| found);
        let saved = scripts.chain(next.clips.iter_mut().flat_map(|(.., found)| found));
        let overridden = next.instances.iter_mut().flat_map(|(_, found)| found);
        let overridden = overridden.flat_map(|it| it.method_line.iter_mut());
        saved.map(|(line, _)| line).chain(overridden).for_each(|line| *line += first_line);
        self.scripts.append(&mut next.scripts);
        self.instances.append(&mut next.instances);
        self.clips.append(&mut next.clips);
        self.has_instances |= next.has_instances;
    }
}
