//! The shape of the source tree, as `docs/architecture.md` describes it.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use petgraph::prelude::DiGraphMap;

use crate::support::files_below;

/// Each folder of `src`, and what it may import besides `base`.
#[rustfmt::skip]
const LAYERS: &[(&str, &str)] = &[
    ("base", ""),
    ("unity", ""),
    ("files", ""),
    ("yaml", "unity files"),
    ("binary", "unity files"),
    ("blocks", "unity files yaml binary"),
    ("mutate", "unity files yaml blocks"),
    ("records", "unity files yaml binary blocks"),
    ("hierarchy", "unity records"),
    ("geometry", "unity files"),
    ("project", "unity files yaml blocks geometry"),
    ("scene", "unity files blocks records hierarchy project"),
    ("fields", "unity files blocks hierarchy project scene"),
    ("typed", "unity blocks fields"),
    ("stream", "unity files blocks scene typed"),
    ("analysis", "unity files blocks hierarchy geometry project scene fields"),
    ("edit", "unity files yaml blocks hierarchy project scene fields analysis"),
    ("output", "unity files blocks hierarchy geometry project scene fields analysis edit mutate"),
    ("cli", "unity files blocks hierarchy geometry project scene fields analysis edit output mutate"),
    ("python", "unity files blocks hierarchy geometry project scene fields analysis edit output cli"),
    ("internals", "unity files yaml blocks records hierarchy project scene analysis output cli mutate"),
];

/// A type and its iterator, which name each other.
const PAIRS: [[&str; 2]; 2] = [["yaml/collection", "yaml/value"], ["python/node", "python/walk"]];

/// A module's code, without its comments and its inline tests.
struct Module {
    path: Vec<String>,
    code: String,
}

fn modules(top: &str) -> Vec<Module> {
    let files = files_below(Path::new(top)).into_iter();
    let files = files.filter(|file| file.extension().is_some_and(|is| is == "rs"));
    let module = |file: std::path::PathBuf| {
        let name = file.strip_prefix(top).unwrap().with_extension("");
        let mut path: Vec<_> = name.iter().map(|part| part.to_str().unwrap().to_owned()).collect();
        path.pop_if(|last| last == "mod");
        let text = fs::read_to_string(&file).unwrap();
        let lines = text.lines().take_while(|line| !line.starts_with("mod tests {"));
        let code = lines.filter(|line| !line.trim_start().starts_with("//"));
        Module { path, code: code.collect::<Vec<_>>().join("\n") }
    };
    let is_root = |module: &Module| module.path == ["lib"] || module.path == ["main"];
    let is_test = |module: &Module| module.path.last().is_some_and(|name| name == "tests");
    files.map(module).filter(|module| !is_root(module) && !is_test(module)).collect()
}

fn word(text: &str) -> &str {
    &text[..text.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(text.len())]
}

/// Adds the paths of the `use` tree that `text` starts with, and returns the text after it.
fn paths<'t>(mut text: &'t str, mut path: Vec<String>, found: &mut Vec<Vec<String>>) -> &'t str {
    loop {
        if text.starts_with('{') {
            while !text.starts_with('}') {
                text = text[1..].trim_start();
                if !text.starts_with('}') {
                    text = paths(text, path.clone(), found);
                    text = &text[text.find([',', '}']).unwrap()..];
                }
            }
            return &text[1..];
        }
        match word(text) {
            "crate" => path.clear(),
            "super" => _ = path.pop(),
            "self" => {}
            name => path.push(name.into()),
        }
        text = &text[word(text).len()..];
        let Some(rest) = text.strip_prefix("::") else {
            found.push(path);
            return text;
        };
        text = rest;
    }
}

/// Every path into the crate that the module spells out, from the top.
fn imports(Module { path, code }: &Module) -> Vec<Vec<String>> {
    let mut found = Vec::new();
    for (at, _) in ["crate::", "super::"].iter().flat_map(|start| code.match_indices(start)) {
        if !code[..at].ends_with("::") && !code[..at].ends_with("pub(in ") {
            let item = code[..at].rsplit("\n}").next().unwrap();
            let inline = item.lines().filter(|line| line.ends_with('{'));
            let inline = inline.filter_map(|line| Some(word(line.strip_prefix("mod ")?).into()));
            paths(&code[at..], path.iter().cloned().chain(inline).collect(), &mut found);
        }
    }
    found
}

#[test]
fn a_folder_imports_only_the_layers_below_it() {
    let mut used = BTreeSet::new();
    for module in modules("src") {
        let own = &*module.path[0];
        let (_, allowed) = LAYERS.iter().find(|(name, _)| *name == own).expect(own);
        for import in imports(&module).into_iter().filter(|import| import[0] != own) {
            let is_allowed = allowed.split(' ').chain(["base"]).any(|name| name == import[0]);
            assert!(is_allowed, "{:?} imports {import:?}", module.path);
            assert!(
                own != "python"
                    || import[0] != "cli"
                    || ["run", "Allocator"].contains(&&*import[1]),
                "{import:?}"
            );
            used.insert(import[0].clone());
        }
    }
    assert!(used.contains("base") && used.contains("output"));
}

#[test]
fn no_files_of_a_folder_import_each_other() {
    for top in ["src", "benches/generator"] {
        let modules = modules(top);
        let known: BTreeSet<_> = modules.iter().map(|module| module.path.join("/")).collect();
        let mut edges = Vec::new();
        for module @ Module { path, .. } in &modules {
            if let Some((_, folder)) = path.split_last() {
                edges.push([folder.join("/"), path.join("/")]);
            }
            for import in imports(module) {
                // Seen from the folder that holds both, each is one of its entries or its `mod.rs`.
                let shared = path.iter().zip(&import).take_while(|(a, b)| a == b).count();
                let entry = |path: &[String]| {
                    let entry = path.get(..=shared).map(|entry| entry.join("/"));
                    entry.filter(|it| known.contains(it)).unwrap_or(path[..shared].join("/"))
                };
                edges.push([entry(path), entry(&import)]);
            }
        }
        edges.retain(|edge| !PAIRS.iter().any(|pair| pair == edge));
        let graph = DiGraphMap::<_, (), foldhash::fast::RandomState>::from_edges(
            edges.iter().map(|[a, b]| (&**a, &**b)),
        );
        let mut circles = petgraph::algo::tarjan_scc(&graph);
        circles.retain(|circle| circle.len() > 1);
        assert!(graph.edge_count() > modules.len() && circles.is_empty(), "{circles:#?}");
    }
}

#[test]
fn a_project_is_read_only_through_its_store() {
    const DISK: [&str; 8] = [
        "fs::",
        "File::",
        "Input::open",
        ".exists()",
        ".is_dir()",
        ".is_file()",
        ".metadata()",
        ".canonicalize()",
    ];
    let layers = ["blocks", "records", "hierarchy", "project", "scene", "fields", "analysis"];
    let modules = modules("src").into_iter().filter(|module| layers.contains(&&*module.path[0]));
    // A baseline is the user's own file, and no part of a project.
    let is_exempt = |path: &[String]| path.ends_with(&["baseline".into()]);
    for Module { path, code } in modules.filter(|module| !is_exempt(&module.path)) {
        let is_used = |call: &&&str| {
            let mut places = code.match_indices(**call);
            places.any(|(at, _)| {
                call.starts_with('.') || !code[..at].ends_with(char::is_alphanumeric)
            })
        };
        assert_eq!(DISK.iter().find(is_used), None, "{path:?}");
    }
}

#[test]
fn no_two_private_types_share_a_name() {
    let mut homes = BTreeMap::<_, Vec<_>>::new();
    for Module { path, code } in modules("src") {
        for line in code.lines() {
            let item = ["pub(crate) ", "pub(super) "].iter().find_map(|vis| line.strip_prefix(vis));
            let kinds = ["struct ", "enum ", "trait ", "type "].iter();
            if let Some(name) = { kinds }.find_map(|kind| item.unwrap_or(line).strip_prefix(kind)) {
                homes.entry(word(name).to_owned()).or_default().push(path.join("/"));
            }
        }
    }
    assert!(homes.contains_key("Problem"));
    homes.retain(|_, homes| homes.len() > 1);
    assert!(homes.is_empty(), "{homes:#?}");
}
