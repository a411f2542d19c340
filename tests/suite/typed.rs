//! Reading fields into the user's own types.

#![cfg(feature = "serde")]

use std::borrow::Cow;
use std::collections::BTreeMap;

use sceneskim::{FileId, Input, Link, Loader, Reference};
use serde::Deserialize;
use serde::de::DeserializeOwned;

use crate::blocks::{instance, object, script};
use crate::generated::generator::binary::transcode;
use crate::support::{PREAMBLE, Project};

#[derive(Debug, Deserialize, PartialEq)]
enum Mode {
    Idle,
    Hunt,
}

#[derive(Debug, Deserialize, PartialEq)]
struct Wave {
    hp: u8,
    boss: bool,
}

#[derive(Debug, Deserialize, PartialEq)]
struct Spawner<'a> {
    title: &'a str,
    #[serde(borrow)]
    motto: Cow<'a, str>,
    mode: Mode,
    rate: f64,
    offset: [f32; 3],
    waves: Vec<Wave>,
    counts: Vec<i32>,
    none: Vec<String>,
    owner: Link,
    enemy: Option<Reference>,
    absent: Option<f32>,
}

const FIELDS: &str = "title: North gate\n  motto: \"Caf\\xE9\"\n  mode: 1\n  rate: 0.5\n  \
    offset: {x: 1, y: -2.5, z: 0}\n  waves:\n  - hp: 3\n    boss: 0\n  - hp: 200\n    boss: 1\n  \
    counts: 07000000ffffffff\n  none: []\n  owner: {fileID: 10}\n  enemy: {fileID: 0}";

fn spawner() -> Spawner<'static> {
    Spawner {
        title: "North gate",
        motto: "Café".into(),
        mode: Mode::Hunt,
        rate: 0.5,
        offset: [1.0, -2.5, 0.0],
        waves: vec![Wave { hp: 3, boss: false }, Wave { hp: 200, boss: true }],
        counts: vec![7, -1],
        none: Vec::new(),
        owner: Link::Object(FileId(10).into()),
        enemy: None,
        absent: None,
    }
}

fn text_of(fields: &str) -> String {
    format!("{PREAMBLE}--- !u!114 &1\nMonoBehaviour:\n  {fields}\n")
}

fn read<T: DeserializeOwned>(value: &str) -> Result<T, String> {
    let input = Input::from_bytes("A.asset", text_of(&format!("a: 1\n  b: {value}")));
    let mut blocks = input.blocks().unwrap();
    let value = blocks.next_block().unwrap().unwrap().field("b").unwrap();
    value.deserialize().map_err(|error| error.to_string())
}

#[test]
fn a_block_in_either_encoding_lends_its_strings() {
    let text = text_of(FIELDS);
    for bytes in [transcode(text.as_bytes(), 22).bytes(), text.into()] {
        let mut blocks = Input::from_bytes("A.asset", bytes).blocks().unwrap();
        let block = blocks.next_block().unwrap().unwrap();
        let read: Spawner<'_> = block.fields().deserialize().unwrap();
        assert!(block.bytes().as_ptr_range().contains(&read.title.as_ptr()));
        assert_eq!(read, spawner());
    }
}

#[test]
fn effective_fields_have_the_overrides_and_the_scenes_ids() {
    let project = Project::new();
    let fields = format!(
        "{}\n  {}",
        script("Spawner.cs").trim_end(),
        FIELDS.replace("fileID: 10", "fileID: 12")
    );
    project
        .yaml("A.prefab", &[&object(10, "A").with("MonoBehaviour", &fields.replace("\n  ", "\n"))]);
    let changed = instance(7, "A.prefab").set(12, "counts.Array.data[1]", 4).set(12, "mode", 0);
    let scene = Loader::new().expand(true).open(project.yaml("B.unity", &[&changed])).unwrap();
    let component = scene.roots().next().unwrap().components().last().unwrap();
    let fields = scene.field_reader().component(component).unwrap();
    let owner = Link::Object("7/12".parse().unwrap());
    let expected = Spawner { counts: vec![7, 4], mode: Mode::Idle, owner, ..spawner() };
    assert_eq!(fields.root.deserialize::<Spawner<'_>>().unwrap(), expected);
    let getters =
        |path| fields.get(path).map(|it| (it.as_i64(), it.as_bool(), it.as_f64())).unwrap();
    assert_eq!(getters("waves[1].hp"), (Some(200), Some(true), Some(200.0)));
    assert_eq!(getters("title"), (None, None, None));
    assert_eq!(fields.get("waves").unwrap().items().unwrap().len(), 2);
}

#[test]
fn the_type_decides_how_packed_items_are_read() {
    assert_eq!(read("0100000000000000"), Ok(vec![Mode::Hunt, Mode::Idle]));
    assert_eq!(read("000100"), Ok(vec![false, true, false]));
    assert_eq!(read("ffffffffffffffff"), Ok(vec![-1i64]));
    assert_eq!(read(""), Ok(Vec::<u16>::new()));
    assert_eq!(read(""), Ok(BTreeMap::<String, u8>::new()));
    assert!(read::<Vec<i32>>("000100").unwrap_err().contains("no items of 4 bytes"));
    assert!(read::<Vec<f32>>("00000000").unwrap_err().contains("a packed integer"));
}

#[test]
fn an_error_has_the_line_and_the_path() {
    let error =
        read::<Vec<Wave>>("\n  - hp: 3\n    boss: 0\n  - boss: 1\n    hp: 300").unwrap_err();
    assert!(
        error.starts_with("A.asset:10: `[1].hp`: invalid value: integer `300`, expected u8; "),
        "{error}"
    );
    assert!(read::<Wave>("{hp: 1}").unwrap_err().starts_with("A.asset:6: missing field `boss`"));
    assert!(read::<[f32; 3]>("{r: 1, g: 1, b: 1, a: 1}").unwrap_err().contains("more items"));
    assert!(read::<Mode>("2").is_err() && read::<Reference>("5").is_err());
    assert!(read::<serde_json::Value>(&"[".repeat(100_000)).is_err());
    let deep = "[".repeat(300) + &"]".repeat(300);
    assert!(read::<serde_json::Value>(&deep).unwrap_err().contains("256 levels"));
}
