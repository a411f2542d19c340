//! The references in files that have no blocks: `.meta` files and shader graphs.

use memchr::{memmem, memrchr};

use super::assets::Assets;
use super::context::CheckContext;
use super::file::{EachFinding, Surroundings};
use super::finding::{Finding, Weight};
use super::rules::fed_slots;
use crate::base::Result;
use crate::base::text::LineCounter;
use crate::blocks::excerpt;
use crate::files::{FileKind, Input, decode};
use crate::project::{AssetGroup, PackageAsset};
use crate::unity::{Code, Fault, FileId, Guid, Severity};

/// How far before a guid its key is looked for.
const REACH: usize = 200;

impl CheckContext<'_> {
    pub(super) fn shader_graph(&self, input: Input, each: EachFinding<'_>) -> Result<Surroundings> {
        let (project, input) = (self.loader.project_of(input.path())?, input.spooled()?);
        let (levels, bytes) = (self.levels(&project, input.path())?, input.bytes()?);
        FileKind::of(&bytes).expect_content().map_err(|error| error.in_file(input.path()))?;
        project.prepare_assets();
        let text = decode(&bytes).0;
        let findings = self.assets(&project, &levels).text(&text);
        let fed = if findings.is_empty() { Vec::new() } else { fed_slots(&text) };
        let weighed = |finding: Finding| {
            let slot = fed.get(fed.partition_point(|lines| lines.end <= finding.line));
            let is_fed = slot.is_some_and(|lines| lines.contains(&finding.line));
            levels.placed(if is_fed { finding.idle() } else { finding })
        };
        findings.into_iter().filter_map(weighed).try_for_each(each)?;
        Ok(Surroundings { project, damaged_sources: Vec::new() })
    }
}

impl Assets<'_> {
    /// The first conflict marker, or else the findings on the guids that keys mark as those of
    /// assets. Others are the IDs of nodes and sprites.
    pub(super) fn text(self, text: &[u8]) -> Vec<Finding> {
        let mut lines = LineCounter::new(text);
        let mut place = |at: usize, finding: Finding| {
            let start = memrchr(b'\n', &text[..at]).map_or(0, |end| end + 1);
            Finding {
                excerpt: excerpt(&text[start..]),
                ..finding.at(lines.line_of(at), FileId::NULL)
            }
        };
        if let Some(at) =
            memmem::find_iter(text, "<<<<<<<").find(|&at| at == 0 || text[at - 1] == b'\n')
        {
            return vec![place(at, Finding::of_fault(Fault::ConflictMarker))];
        }
        let judge = |(at, guid): (usize, Guid)| {
            let finding = self.guid_after(&text[at.saturating_sub(REACH)..at], guid)?;
            // What cannot be listed is reported instead of each guid.
            self.project.expect_visible(&AssetGroup::ALL).ok().map(|()| place(at, finding))
        };
        Guid::all_in(text).filter_map(judge).collect()
    }

    fn guid_after(self, before: &[u8], guid: Guid) -> Option<Finding> {
        // There an asset's guid is given, not used.
        if before.ends_with(b"\nguid: ") || before == b"guid: " {
            return None;
        }
        let before = String::from_utf8_lossy(before).replace("\\n", " ");
        // JSON has been put into strings of JSON, so quotes may be escaped more than once.
        let is_gap = |c: char| !c.is_alphanumeric() && c != '_';
        let last_key =
            |text: &str| text.trim_end_matches(is_gap).rsplit(is_gap).next().map(String::from);
        let field = match last_key(&before)?.as_str() {
            "guid" => before.rsplit_once('{').and_then(|(start, _)| last_key(start)),
            key @ "m_FunctionSource" => Some(key.into()),
            _ => return None,
        };
        let field = match field.as_deref() {
            // The script of an importer comes with its package. The editor writes it anew.
            Some("script") => return None,
            Some("second") => "an entry of externalObjects",
            // The later items of a list.
            Some(key) if key.parse::<u64>().is_err() => key,
            _ => "a reference",
        };
        let mut finding = self.asset(guid, FileId::NULL, || field.into())?;
        if field == "icon" {
            return Some(finding.idle());
        }
        // Without its sub graph a graph does not compile. For the rest Unity has a default.
        if field != "subGraph" && self.loss(Code::MissingAsset, guid, String::new).is_none() {
            finding.severity = Severity::Warning;
        }
        let is_unsure =
            self.project.packages().missing.is_some() && PackageAsset::of(guid).is_none();
        if finding.severity == Severity::Warning
            && is_unsure
            && matches!(field, "subGraph" | "m_FunctionSource")
        {
            finding.weight = Weight::MayBePackaged;
        }
        Some(finding)
    }
}
