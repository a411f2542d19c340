//! The JSON of `stats`.

use serde::{Serialize, Serializer};

use super::document::{DiagnosticRecord, Quoted};
use crate::analysis::stats::{SizeNode, SizeSubject};
use crate::hierarchy::Node;
use crate::unity::line;
use crate::unity::{Guid, ObjectId};

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct StatsDocument<'a> {
    pub(super) schema_version: u32,
    #[serde(flatten)]
    pub(super) totals: TotalsRecord<'a>,
    #[serde(flatten)]
    pub(super) sections: InOrder<Vec<SizeRecord<'a>>>,
    pub(super) diagnostics: Vec<DiagnosticRecord<'a>>,
}

#[derive(Serialize)]
pub(super) struct TotalsRecord<'a> {
    pub(super) file: &'a str,
    #[serde(flatten)]
    pub(super) counts: InOrder<u64>,
}

/// One line of ndjson.
#[derive(Serialize)]
pub(super) struct SectionRow<Row> {
    pub(super) section: &'static str,
    #[serde(flatten)]
    pub(super) row: Row,
}

/// The members of an object.
pub(super) struct InOrder<T>(pub(super) Vec<(&'static str, T)>);

impl<T: Serialize> Serialize for InOrder<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(key, value)| (key, value)))
    }
}

#[derive(Serialize)]
pub(super) struct SizeRecord<'a> {
    name: &'a str,
    bytes: u64,
    count: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    overrides: Option<u64>,
    #[serde(flatten)]
    subject: SubjectRecord<'a>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    parts: Vec<Self>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum SubjectRecord<'a> {
    Group {},
    Rest { rest: bool },
    Source { prefab: PrefabRecord<'a> },
    Object { path: String, id: Quoted<ObjectId>, line: Option<u64> },
    Block { class: &'a str, path: Option<String>, id: Quoted<ObjectId>, line: Option<u64> },
}

#[derive(Serialize)]
struct PrefabRecord<'a> {
    guid: Option<Quoted<Guid>>,
    path: Option<&'a str>,
}

impl<'a> SizeRecord<'a> {
    pub(super) fn all(sizes: &'a [SizeNode<'_>]) -> Vec<Self> {
        sizes.iter().map(Self::new).collect()
    }

    fn new(SizeNode { name, bytes, count, subject, overrides, parts }: &'a SizeNode<'_>) -> Self {
        let subject = match subject {
            SizeSubject::Group | SizeSubject::Outside => SubjectRecord::Group {},
            SizeSubject::Rest => SubjectRecord::Rest { rest: true },
            SizeSubject::Source(source) => SubjectRecord::Source {
                prefab: PrefabRecord { guid: source.guid().map(Quoted), path: source.path() },
            },
            SizeSubject::Object(node) => SubjectRecord::Object {
                path: node.path(),
                id: Quoted(node.id()),
                line: line::shown(node.line()),
            },
            SizeSubject::Block { id, class, line, owner } => SubjectRecord::Block {
                class,
                path: owner.map(Node::path),
                id: Quoted(*id),
                line: line::shown(*line),
            },
        };
        Self {
            name,
            bytes: *bytes,
            count: *count,
            overrides: *overrides,
            subject,
            parts: Self::all(parts),
        }
    }
}
