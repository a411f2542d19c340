//! `sceneskim::stream`.

use std::error::Error as _;
use std::io::{self, Cursor, Read};

use sceneskim::stream::{Block, Effect};
use sceneskim::{Code, Error, ErrorKind, FileId, Input, Scene};

use crate::blocks::{instance, object};
use crate::generated::generator::binary::transcode;
use crate::support::{PREAMBLE, Project, SAMPLE};

/// Several chunks, with a block in the middle that is longer than one.
fn long_text() -> String {
    let rocks = |ids: std::ops::Range<i64>| {
        ids.map(|n| object(10 * n, "Rock").at([n as f32, 0.0, 0.0]).to_string())
    };
    let mesh = format!("--- !u!43 &5\nMesh:\n  data: {}\n  m_Name: Hill\n", "ab".repeat(1_200_000));
    [PREAMBLE.into()]
        .into_iter()
        .chain(rocks(1..4000))
        .chain([mesh])
        .chain(rocks(4000..8000))
        .collect()
}

fn summary(block: Block<'_>) -> (FileId, u32, Option<String>, Option<f32>) {
    let name = block.field("m_Name").map(|name| name.as_str().unwrap().into());
    (
        block.id(),
        block.class_id(),
        name,
        block.field("m_LocalPosition.x").map(|x| x.as_f32().unwrap()),
    )
}

#[test]
fn every_input_and_encoding_gives_the_same_blocks_both_ways() {
    let (project, text) = (Project::new(), long_text());
    let read = |open: &dyn Fn() -> Input| {
        let (mut blocks, mut in_turn, mut scanned) =
            (open().blocks().unwrap(), Vec::new(), Vec::new());
        while let Some(block) = blocks.next_block().unwrap() {
            in_turn.push(summary(block));
        }
        let keep = |found| {
            scanned.push(found);
            Ok(())
        };
        assert_eq!(open().scan(|block| Some(summary(block)), keep).unwrap(), []);
        assert!(in_turn == scanned);
        in_turn.sort_by_key(|block| block.0);
        in_turn
    };
    let expected = read(&|| Input::from_bytes("A.unity", &*text));
    assert_eq!(
        (expected.len(), &expected[0]),
        (15_999, &(FileId(5), 43, Some("Hill".into()), None))
    );
    for bytes in [text.replace('\n', "\r\n").into(), transcode(text.as_bytes(), 22).bytes()] {
        let file = project.write("A.unity", &bytes);
        assert!(read(&|| Input::open(&file).unwrap()) == expected);
        assert!(read(&|| Input::from_reader("A.unity", Cursor::new(bytes.clone()))) == expected);
    }
}

#[test]
fn a_block_knows_its_line_and_its_bytes() {
    let text = long_text();
    let mut blocks = Input::from_reader("A.unity", Cursor::new(text.clone())).blocks().unwrap();
    let mut headers = (1..).zip(text.lines()).filter(|(_, line)| line.starts_with("--- "));
    while let Some(block) = blocks.next_block().unwrap() {
        assert_eq!(block.line(), Some(headers.next().unwrap().0));
        assert!(
            block.bytes()
                == &text.as_bytes()[block.span().start as usize..block.span().end as usize]
        );
    }
    assert_eq!(headers.next(), None);
}

#[test]
fn an_endless_pipe_is_read_only_as_far_as_it_is_asked() {
    struct Endless(Cursor<String>);
    impl Read for Endless {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            self.0.set_position(self.0.position() % self.0.get_ref().len() as u64);
            self.0.read(buffer)
        }
    }
    let open = || Input::from_reader("A.unity", Endless(Cursor::new(object(10, "A").to_string())));
    assert_eq!(open().blocks().unwrap().next_block().unwrap().unwrap().id(), FileId(10));
    let stopped = open().scan(|_| Some(()), |()| Err(Error::other(std::fmt::Error))).unwrap_err();
    assert!(stopped.source().unwrap().is::<std::fmt::Error>() && stopped.io_error().is_none());
}

#[test]
fn a_wrong_value_names_the_file_and_the_line() {
    let text = long_text() + "--- !u!54 &3\nRigidbody:\n  m_Drag: 0\n  m_Mass: heavy\n";
    let (open, lines) =
        (|| Input::from_reader("A.unity", Cursor::new(text.clone())), text.lines().count() as u64);
    let mass = |block: Block<'_>| Some(block.field("m_Mass")?.as_f32());
    let scanned = open().scan(mass, |mass| mass.map(drop)).unwrap_err().to_string();
    assert!(
        scanned.starts_with(&format!("A.unity:{}: in &3: expected a number;", lines - 3)),
        "{scanned}"
    );
    let mut blocks = open().blocks().unwrap();
    let in_turn =
        std::iter::repeat_with(|| mass(blocks.next_block().unwrap().unwrap())).flatten().next();
    assert_eq!(in_turn.unwrap().unwrap_err().line(), Some(lines));
}

#[test]
fn damage_comes_in_its_place_and_the_blocks_go_on() {
    let text = format!("{}=======\n{}", object(10, "A"), object(20, "B"));
    let open = || Input::from_bytes("A.unity", &*text);
    let mut blocks = open().blocks().unwrap();
    let next =
        || blocks.next_block().map(|it| it.map(|it| it.id().0)).map_err(|it| it.line()).transpose();
    let line = 1 + object(10, "A").to_string().lines().count() as u64;
    assert_eq!(
        Vec::from_iter(std::iter::from_fn(next)),
        [Ok(10), Ok(11), Err(Some(line)), Ok(20), Ok(21)]
    );
    let damage = open().scan(|_| None, Ok).unwrap();
    assert_eq!((damage.len(), damage[0].code, damage[0].line), (1, Code::MergeConflict, line));
}

#[test]
fn another_format_and_a_file_that_changes_are_errors() {
    for text in ["", "{}"] {
        assert_eq!(
            Input::from_bytes("A.unity", text).blocks().unwrap_err().kind(),
            ErrorKind::Foreign
        );
    }
    let project = Project::new();
    let mut blocks = Input::open(project.write("A.unity", long_text())).unwrap().blocks().unwrap();
    project.write("A.unity", "");
    let failure = std::iter::repeat_with(|| blocks.next_block().map(|it| _ = it.unwrap()))
        .find_map(Result::err);
    assert_eq!(failure.unwrap().kind(), ErrorKind::Changed);
    assert!(blocks.next_block().unwrap().is_none());
}

#[test]
fn an_instance_gives_what_it_sets_removes_and_adds() {
    let text = instance(1, "A.prefab")
        .modern()
        .set(5, "m_Name", "B")
        .remove_component(6)
        .add_object(7, -1, 9);
    let mut blocks = Input::from_bytes("A.unity", text.to_string()).blocks().unwrap();
    let told = blocks.next_block().unwrap().unwrap().overrides().map(|found| {
        let found = found.unwrap();
        let effect = match found.effect {
            Effect::Set { path, value, .. } => format!("{path}={}", value.as_str().unwrap()),
            other => format!("{other:?}"),
        };
        format!("{} {effect}", found.target.file_id)
    });
    assert_eq!(
        Vec::from_iter(told),
        ["5 m_Name=B", "6 Remove", "7 Add { added: FileId(9), index: None }"]
    );
}

#[test]
fn a_scene_gives_each_block_as_the_stream_does() {
    let (scene, mut blocks) =
        (Scene::open(SAMPLE).unwrap(), Input::open(SAMPLE).unwrap().blocks().unwrap());
    while let Some(block) = blocks.next_block().unwrap() {
        let owned = scene.block(block.id()).unwrap().unwrap();
        let again = owned.get();
        assert_eq!(
            (again.line(), again.span(), again.bytes()),
            (block.line(), block.span(), block.bytes())
        );
    }
    assert!(scene.block(FileId(-1)).unwrap().is_none());
}
