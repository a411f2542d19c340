//! Summarises the output of the commands, to be compared with an [`Answer`](super::answer::Answer).

use std::borrow::Cow;
use std::io::{self, BufRead};

use serde::Deserialize;
use serde::de::IgnoredAny;

use super::answer::{Blocks, Row, Tally, Tree};

#[derive(Deserialize)]
struct Hierarchy<'a> {
    #[serde(borrow)]
    roots: Vec<Node<'a>>,
    orphans: Vec<IgnoredAny>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Node<'a> {
    kind: &'a str,
    id: &'a str,
    #[serde(borrow)]
    name: Cow<'a, str>,
    active: bool,
    deep_sibling_index: Option<&'a str>,
    components: Vec<&'a str>,
    children: Vec<Self>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Block<'a> {
    id: &'a str,
    class_id: u32,
}

impl Tree {
    /// Summarises what `sceneskim hierarchy` printed. Orphans are an error.
    pub fn of_json(json: &[u8]) -> io::Result<Self> {
        let Hierarchy { roots, orphans } = serde_json::from_slice(json)?;
        if !orphans.is_empty() {
            return Err(io::Error::other(format!("the output has {} orphans", orphans.len())));
        }
        let mut tally = Tally::default();
        add(&roots, 0, &mut tally);
        Ok(tally.finish())
    }
}

fn add(nodes: &[Node<'_>], depth: usize, tally: &mut Tally) {
    for &Node {
        kind,
        ref id,
        ref name,
        active,
        deep_sibling_index,
        ref components,
        ref children,
    } in nodes
    {
        let is_instance = kind == "prefabInstance";
        let row = Row { depth, id, name, active, is_instance, deep_sibling_index };
        tally.add(row, components.iter().copied());
        add(children, depth + 1, tally);
    }
}

impl Blocks {
    /// Summarises what `sceneskim dump` printed.
    pub fn of_dump(lines: impl BufRead) -> io::Result<Self> {
        let (mut blocks, key) = (Self::default(), memchr::memmem::Finder::new("\"fileID\":"));
        for line in lines.split(b'\n') {
            let line = line?;
            let Block { id, class_id } = serde_json::from_slice(&line)?;
            blocks.add(id.parse().map_err(io::Error::other)?, class_id);
            blocks.references += key.find_iter(&line).count() as u64;
        }
        Ok(blocks)
    }
}
