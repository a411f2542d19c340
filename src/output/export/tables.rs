//! A shard as Parquet tables.

use std::path::Path;

use foldhash::HashMap;

use super::entry::FileEntry;
use super::job::ExportJob;
use super::objects;
use super::parquet::{RowBatch, Table};
use super::plan::Shard;
use super::references;
use super::schema::{COMPONENTS, DIAGNOSTICS, FIELDS, FILES, OBJECTS, REFERENCES, SCHEMA_VERSION};
use super::stage::Attempt;
use super::summary::Fault;
use crate::base::Result;
use crate::scene::Scene;
use crate::unity::Diagnostic;
use crate::unity::line;

/// Loading, the objects and the references count as 1, 1 and 2 of these in a file's progress.
const SHARES: u64 = 4;

pub(super) fn write(job: &ExportJob, shard: &Shard, stage: &Path) -> Result<Vec<Fault>> {
    // A file may fail after some of its rows are out, among those of others: it may change, say.
    // The shard then starts over without it.
    let mut given_up = HashMap::<usize, Fault>::default();
    let mut tries = HashMap::<usize, usize>::default();
    // An instance's fields and meshes are those of its objects.
    let needs_objects = job.extras.reads_fields();
    let loader = &if needs_objects { job.loader.clone().expand(true) } else { job.loader.clone() };
    let mut progress = loader.progress.clone();
    'shard: loop {
        let attempt = Attempt::start(stage, shard)?;
        let (mut tables, mut faults) = (Tables::new(job, &attempt), Vec::new());
        for (number, item) in shard.items.iter().enumerate() {
            let (entry, before) = (FileEntry::new(shard, item, loader, &progress), tables.counts());
            let loaded = match given_up.get(&number) {
                Some(fault) => Err(fault.clone()),
                None => entry.load(loader, SHARES)?,
            };
            let fault = match loaded.map(|scene| tables.scene(&scene, &entry)) {
                Ok(Ok(damage)) => damage,
                // The error is that of the file or of a source, and not of the output.
                Ok(Err(error)) if error.file().is_some() => {
                    if !entry.is_worth_retrying(&error, tries.entry(number).or_default(), loader) {
                        given_up.insert(number, entry.failure(error)?);
                    }
                    // Nothing is counted twice.
                    progress = progress.share(u64::MAX);
                    continue 'shard;
                }
                Ok(Err(error)) => return Err(error),
                Err(failure) => Some(failure),
            };
            tables.file(&entry, fault.as_ref(), before)?;
            faults.extend(fault);
        }
        // A reader's pattern must match some file, so the first shard has one of each table.
        tables.close(shard.number == 0)?;
        return attempt.finish().map(|()| faults);
    }
}

struct Tables<'a> {
    job: &'a ExportJob,
    fields: Table<'a>,
    files: Table<'a>,
    objects: Table<'a>,
    components: Table<'a>,
    references: Table<'a>,
    diagnostics: Table<'a>,
}

impl<'a> Tables<'a> {
    fn new(job: &'a ExportJob, attempt: &'a Attempt) -> Self {
        Self {
            job,
            fields: Table::new(&FIELDS, attempt),
            files: Table::new(&FILES, attempt),
            objects: Table::new(&OBJECTS, attempt),
            components: Table::new(&COMPONENTS, attempt),
            references: Table::new(&REFERENCES, attempt),
            diagnostics: Table::new(&DIAGNOSTICS, attempt),
        }
    }

    fn counts(&self) -> [u64; 3] {
        [self.objects.len(), self.components.len(), self.references.len()]
    }

    /// Writes all the rows of a file but that in `files`, and returns its damage.
    fn scene(&mut self, scene: &Scene, entry: &FileEntry<'_>) -> Result<Option<Fault>> {
        let tables = [&mut self.objects, &mut self.components, &mut self.fields];
        let unread = objects::write(self.job, scene, entry, entry.item.size / SHARES, tables)?;
        let progress = entry.progress.share(SHARES / 2);
        let mut further = references::write(scene, entry, &progress, &mut self.references)?;

        // That pass reads fields that loading skips, and so may find more.
        let mut diagnostics = scene.diagnostics().to_vec();
        let same = |a: &Diagnostic, b: &Diagnostic| a.file == b.file && a.message == b.message;
        further.retain(|new| !diagnostics.iter().any(|known| same(known, new)));
        diagnostics.append(&mut further);
        let mut batch = RowBatch::new(&DIAGNOSTICS);
        for found in &diagnostics {
            let source = found.file.as_ref().map(|file| entry.item.project.join(file));
            let mut row = batch.push();
            row.text(&*entry.file).text(found.severity.as_str()).text(found.code.as_str());
            row.text(source.map(|source| entry.shard.label(&source)).as_deref());
            row.integer(line::shown(found.line)).integer(found.count).text(&*found.message);
        }
        self.diagnostics.append(batch)?;
        Ok(entry.damage(&diagnostics).or(unread.map(|error| entry.damaged_field(&error))))
    }

    fn file(
        &mut self,
        entry: &FileEntry<'_>,
        fault: Option<&Fault>,
        before: [u64; 3],
    ) -> Result<()> {
        let mut batch = RowBatch::new(&FILES);
        let mut row = batch.push();
        row.text(&*entry.file).text(&*entry.project()).guid(entry.guid).integer(entry.item.size);
        row.text(FileEntry::status(fault)).text(fault.map(|fault| fault.reason.as_str()));
        for (now, before) in self.counts().into_iter().zip(before) {
            row.integer(now - before);
        }
        row.integer(u64::from(SCHEMA_VERSION));
        drop(row);
        self.files.append(batch)
    }

    fn close(self, required: bool) -> Result<()> {
        let Self { job, fields, files, objects, components, references, diagnostics } = self;
        fields.close(required && !job.extras.fields.is_empty())?;
        let tables = [files, objects, components, references, diagnostics];
        tables.into_iter().try_for_each(|table| table.close(required))
    }
}
