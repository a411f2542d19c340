//! Telling painted or baked data in a line for each list, for people.

use super::change::Change;
use super::objects::ChangeReport;
use crate::analysis::diff::compare::values::Difference;
use crate::base::text::grouped;

/// TerrainData, NavMeshData, LightProbes, OcclusionCullingData and LightingDataAsset.
const BULK_CLASSES: [u32; 5] = [156, 238, 258, 363, 1120];

/// So many changes to one list are still told one by one.
const MOST_TOLD: usize = 3;

impl ChangeReport<'_> {
    /// Reports the differences of a block of the class `class_id`.
    pub(super) fn fields(&mut self, place: &Change, class_id: u32, all: &[Difference]) {
        let is_bulk = self.folds && BULK_CLASSES.contains(&class_id);
        for run in all.chunk_by(|a, b| is_bulk && list_of(a) == list_of(b)) {
            if run.len() > MOST_TOLD {
                let field = format!("{}: {} changes", list_of(&run[0]), grouped(run.len() as u64));
                self.changes.push(Change { field: Some(field), ..place.clone() });
            } else {
                run.iter().for_each(|difference| self.field(place, difference));
            }
        }
    }
}

/// The path of the outermost list that it is in, or else its own.
fn list_of(difference: &Difference) -> &str {
    difference.path.split('[').next().unwrap_or("")
}
