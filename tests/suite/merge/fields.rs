//! Fields, lists, dictionaries and overrides.

use sceneskim::{Choice, Discard, Merger};

use super::{clean, conflicts, edited, file, open, open_with, preferring, text};
use crate::blocks::{Instance, STANDARD_SHADER, instance, loose, material, object};

fn script(fields: &str) -> String {
    file(&[&loose(1, "MonoBehaviour", fields)])
}

fn scripts<T>(fields: [&str; 3], job: impl FnOnce([&str; 3]) -> T) -> T {
    job(fields.map(script).each_ref().map(String::as_str))
}

fn instances<T>(versions: [Instance; 3], job: impl FnOnce([&str; 3]) -> T) -> T {
    job(versions.map(|it| file(&[&it])).each_ref().map(String::as_str))
}

fn lamp() -> Instance {
    instance(100, "Lamp.prefab").set(10, "m_Name", "Lamp")
}

#[test]
fn each_field_keeps_the_bytes_of_the_side_that_changed_it() {
    for [base, ours, theirs, merged] in [
        ["a: 1\nb: 1", "a: .5\nb: 1", "a: 1\nb: 'x'\nc: 3", "a: .5\nb: 'x'\nc: 3"],
        ["a: 1\nb: 1\nc: 1", "b: 1\nc: 1", "a: 1\nb: 1\nc: 2", "b: 1\nc: 2"],
        ["a: 0\nb: x y", "a: -0\nb: x\n  y", "a: 2\nb: z", "a: 2\nb: z"],
        ["a:\n  b: 1\n  c: 1", "a:\n  b: 2\n  c: 1", "a:\n  b: 1\n  c: 2", "a:\n  b: 2\n  c: 2"],
        ["a:\n- 1\n- 2", "a:\n- 3\n- 2", "a:\n- 1\n- 4", "a:\n- 3\n- 4"],
        ["a:\n- x: 1\n- y: 1", "a:\n- y: 1", "a:\n- x: 1", "a: []"],
    ] {
        assert_eq!(scripts([base, ours, theirs], clean), script(merged));
    }
}

#[test]
fn what_means_nothing_in_parts_conflicts() {
    for (versions, field) in [
        (["a: {x: 0, y: 0}", "a: {x: 1, y: 0}", "a: {x: 0, y: 1}"], "a"),
        (["a: 1\nb: 1", "b: 1", "a: 2\nb: 1"], "a"),
        (["a: 1.1", "a: 1.10", "a: 2"], "a"),
        (["a:\n- 1", "a:\n- 1\n- 2", "a:\n- 1\n- 3"], "a"),
        (["a:\n- 1\n- 2", "a:\n- 3\n- 2", "a:\n- 4\n- 2"], "a[0]"),
        (["a:\n- 1\n- 2", "a:\n- 2\n- 1", "a:\n- 3\n- 2"], "a"),
        (
            ["keys:\n- a\nvalues:\n- 1", "keys:\n- b\nvalues:\n- 1", "keys:\n- a\nvalues:\n- 2"],
            "keys",
        ),
    ] {
        assert_eq!(scripts(versions, conflicts), [format!("changed MonoBehaviour {field}")]);
    }
}

#[test]
fn dictionary_entries_match_by_key() {
    let of = |slots: &[(&str, &str)]| file(&[&material(STANDARD_SHADER, slots)]);
    let base = of(&[("_B", "B.png"), ("_D", "D.png")]);
    let ours = of(&[("_A", "A.png"), ("_B", "B.png"), ("_D", "D.png")]);
    let theirs = of(&[("_B", "New.png"), ("_C", "C.png")]);
    assert_eq!(
        clean([&base, &ours, &theirs]),
        of(&[("_A", "A.png"), ("_B", "New.png"), ("_C", "C.png")])
    );
    let twice = of(&[("_B", "B.png"), ("_D", "D.png"), ("_A", "Other.png")]);
    assert_eq!(conflicts([&base, &ours, &twice]).len(), 1);

    for entry in [
        "- first: K\n  second: V\n",
        "- key: K\n  value: V\n",
        "  data:\n    first: K\n    second: V\n",
    ] {
        let of = |all: &[(&str, &str)]| {
            all.iter().fold("map:\n".into(), |text: String, (key, value)| {
                text + &entry.replace('K', key).replace('V', value)
            })
        };
        let versions = [of(&[("b", "1")]), of(&[("a", "0"), ("b", "1")]), of(&[("b", "2")])];
        assert_eq!(
            scripts(versions.each_ref().map(String::as_str), clean),
            script(&of(&[("a", "0"), ("b", "2")]))
        );
    }
}

#[test]
fn overrides_match_by_target_and_path_and_go_where_unity_puts_them() {
    let ours = lamp().set(11, "m_LocalPosition.x", 1).set(12, "m_Intensity", 2);
    let theirs = lamp().set(11, "m_LocalPosition.y", 3).set(12, "m_Range", 4);
    let both = lamp().set(11, "m_LocalPosition.x", 1).set(11, "m_LocalPosition.y", 3);
    let both = both.set(12, "m_Range", 4).set(12, "m_Intensity", 2);
    assert_eq!(instances([lamp(), ours, theirs], clean), file(&[&both]));
}

#[test]
fn a_rotation_comes_from_one_side() {
    let turned = |x, y| lamp().set(11, "m_LocalRotation.x", x).set(11, "m_LocalRotation.y", y);
    let versions = [turned(0, 0), turned(1, 0), turned(0, 1)];
    assert_eq!(instances(versions.clone(), conflicts), ["changed Lamp &11 m_LocalRotation"]);
    assert_eq!(instances(versions, |it| preferring(Choice::Theirs, it)), file(&[&turned(0, 1)]));
}

#[test]
fn array_overrides_conflict_where_a_side_may_have_shifted_items() {
    let list = |size: Option<u8>, items: &[(u8, &str)]| {
        let sized =
            size.into_iter().fold(lamp(), |lamp, size| lamp.set(12, "list.Array.size", size));
        items
            .iter()
            .fold(sized, |lamp, (at, value)| lamp.set(12, &format!("list.Array.data[{at}]"), value))
    };
    let base = || list(Some(3), &[(0, "a"), (1, "b"), (2, "c")]);
    let theirs = || list(Some(3), &[(0, "a"), (1, "b"), (2, "x")]);
    for ours in [
        list(Some(2), &[(0, "a"), (1, "b"), (2, "c")]),
        list(Some(4), &[(0, "n"), (1, "b"), (2, "c"), (3, "d")]),
        list(Some(3), &[(0, "b"), (1, "a"), (2, "c")]),
    ] {
        assert_eq!(instances([base(), ours, theirs()], conflicts), ["changed Lamp &12 list"]);
    }
    let appended = |last| list(Some(4), &[(0, "a"), (1, "b"), (2, last), (3, "d")]);
    assert_eq!(instances([base(), appended("c"), theirs()], clean), file(&[&appended("x")]));
    let grown = |field| list(Some(4), &[]).set(12, &format!("list.Array.data[3].{field}"), 1);
    assert_eq!(instances([list(None, &[]), grown("a"), grown("b")], conflicts).len(), 1);
}

#[test]
fn a_tilemap_that_both_sides_painted_conflicts() {
    let painted = |cells: &[u8], colour| {
        let tiles = cells
            .iter()
            .map(|x| format!("- first: {{x: {x}, y: 0, z: 0}}\n  second:\n    m_TileIndex: 0\n"));
        let (tiles, count) = (String::from_iter(tiles), cells.len());
        let fields =
            format!("m_Tiles:\n{tiles}m_TileAssetArray:\n- m_RefCount: {count}\nm_Color: {colour}");
        file(&[&object(10, "Ground").with("Tilemap", &fields)])
    };
    let (base, ours) = (painted(&[0], 0), painted(&[0, 1], 0));
    assert_eq!(conflicts([&base, &ours, &painted(&[0, 2], 1)]), ["changed Ground Tilemap m_Tiles"]);
    assert_eq!(
        preferring(Choice::Ours, [&base, &ours, &painted(&[0, 2, 3], 1)]),
        painted(&[0, 1], 1)
    );
    assert_eq!(clean([&base, &ours, &painted(&[0], 1)]), painted(&[0, 1], 1));
}

#[test]
fn markers_enclose_only_the_values_at_issue() {
    let merged = scripts(["a: 1\nb: 1\nc: 1", "a: 2\nb: 2\nc: 1", "a: 1\nb: 3\nc: 3"], |it| {
        open(it).result().unwrap()
    });
    let marked = "<<<<<<< ours\n  b: 2\n=======\n  b: 3\n>>>>>>> theirs\n";
    assert_eq!(text(&merged), edited(&script("a: 2\nb: 0\nc: 3"), "  b: 0\n", marked));
    let values =
        [&merged.conflicts[0].base, &merged.conflicts[0].ours, &merged.conflicts[0].theirs];
    assert_eq!(values.map(|it| it.as_deref().unwrap()), ["1", "2", "3"]);

    let of = |range: Option<u8>| {
        range.into_iter().fold(lamp(), |it, range| it.set(12, "a", range)).set(12, "b", 0)
    };
    let merged =
        instances([of(Some(1)), of(None), of(Some(2))], |it| text(&open(it).result().unwrap()));
    assert!(
        merged.contains("=======\n    - target:")
            && merged.contains("value: 2\n      objectReference: {fileID: 0}\n>>>")
    );
}

#[test]
fn the_result_ends_its_lines_as_ours_does() {
    let [base, ours, theirs, both] =
        ["a: 1\nb: 1", "a: 2\nb: 1", "a: 1\nb: 2", "a: 2\nb: 2"].map(script);
    let (crlf, added) =
        (|text: &str| text.replace('\n', "\r\n"), loose(2, "Material", "m_Name: New"));
    assert_eq!(
        clean([&base, &crlf(&ours), &(theirs.clone() + &added)]),
        crlf(&(both.clone() + &added))
    );
    assert_eq!(clean([&base, &ours, &crlf(&theirs)]), both);
    assert_eq!(clean([&base, ours.trim_end(), &(base.clone() + &added)]), ours + &added);
}

#[test]
fn values_are_dropped_only_on_request_and_that_is_told() {
    let of = |x: &str, colour: u8, seed: u8, auto: u8| {
        let settings = loose(
            1,
            "RenderSettings",
            &format!("m_FogDensity: {x}\nm_IndirectSpecularColor: {{r: {colour}}}"),
        );
        file(&[
            &settings,
            &loose(2, "ParticleSystem", &format!("autoRandomSeed: {auto}\nrandomSeed: {seed}")),
        ])
    };
    for (auto, rules) in [
        (1, &[Discard::Drift, Discard::Regenerated, Discard::Regenerated][..]),
        (0, &[Discard::Drift, Discard::Regenerated]),
    ] {
        let versions =
            [&*of("-28.2", 0, 0, auto), &of("-28.200012", 1, 1, auto), &of("5", 2, 2, auto)];
        assert_eq!(conflicts(versions).len(), 3);
        let merged = open_with(
            Merger::new().discard(Discard::Drift).discard(Discard::Regenerated),
            versions,
        )
        .result()
        .unwrap();
        assert_eq!(Vec::from_iter(merged.conflicts.iter().filter_map(|it| it.discard)), rules);
        assert_eq!(text(&merged) == of("5", 1, 1, auto), auto == 1);
    }
    let masks = ["a: 4294967295", "a: 4294967294", "a: 0"];
    assert!(
        !scripts(masks, |it| open_with(Merger::new().discard(Discard::Drift), it))
            .result()
            .unwrap()
            .is_clean()
    );
}

#[test]
fn a_listener_that_an_editor_wrote_in_braces_is_one_value() {
    let of =
        |a, b| format!("calls:\n- {{m_Type: Game.Menu, Assembly-CSharp, m_Mode: {a}}}\nb: {b}");
    assert_eq!(scripts([&of(1, 1), &of(2, 1), &of(1, 2)], clean), script(&of(2, 2)));
}
