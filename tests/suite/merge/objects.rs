//! Objects that come, go and move.

use sceneskim::Choice::{Ours, Theirs};
use sceneskim::{Code, Merger};

use super::{clean, conflicts, edited, file, open, open_with, paths, preferring, text};
use crate::blocks::{component, instance, loose, object, scene_roots};
use crate::support::Project;

/// Objects by their IDs, parents' IDs and names, numbered in the order given and written by ID.
fn scene(objects: &[(i64, i64, &str)]) -> String {
    let children = |of| Vec::from_iter(objects.iter().filter(|it| it.1 == of).map(|it| it.0 + 1));
    let mut sorted = objects.to_vec();
    sorted.sort();
    let block = |(id, parent, name): (i64, i64, &str)| {
        let order = children(parent).iter().position(|&it| it == id + 1).unwrap() as i32;
        let own = object(id, name).under(if parent == 0 { 0 } else { parent + 1 });
        own.children(&children(id)).order(order).with("Light", "target: {fileID: 0}").to_string()
    };
    file(&[&String::from_iter(sorted.into_iter().map(block))])
}

/// The scene with a field of one object pointed at a block.
fn pointing(scene: &str, from: i64, to: i64) -> String {
    let link = |to| format!("{{fileID: {from}}}\n  target: {{fileID: {to}}}");
    edited(scene, &link(0), &link(to))
}

const A: (i64, i64, &str) = (10, 0, "A");
const B: (i64, i64, &str) = (50, 0, "B");
const CHILD: (i64, i64, &str) = (70, 50, "Child");

#[test]
fn new_siblings_follow_their_predecessors_and_are_numbered_anew() {
    for parent in [0, 5] {
        let of = |ids: &[i64]| {
            scene(&Vec::from_iter(
                ids.iter()
                    .map(|&id| (id, parent, "X"))
                    .chain((parent > 0).then_some((5, 0, "Top"))),
            ))
        };
        assert_eq!(
            clean([&of(&[10, 50]), &of(&[10, 40, 50]), &of(&[20, 10, 30, 50])]),
            of(&[20, 10, 40, 30, 50])
        );
        assert_eq!(
            clean([&of(&[10, 20, 30]), &of(&[30, 10, 20]), &of(&[10, 30, 40])]),
            of(&[30, 40, 10])
        );
        let versions = [&*of(&[10, 20, 30]), &of(&[20, 10, 30]), &of(&[10, 30, 20])];
        assert!(matches!(&conflicts(versions)[..], [only] if only.starts_with("reordered")));
        assert_eq!(preferring(Theirs, versions), versions[2]);
    }
}

#[test]
fn a_moved_object_has_no_number_from_the_family_that_it_left() {
    let of = |objects: &[_]| scene(&[&[A, B], objects].concat());
    let (first, moved) = ((20, 10, "First"), (70, 50, "X"));
    let base = of(&[first, (30, 10, "Second"), (70, 10, "X")]);
    let (fewer, moving) = (of(&[first, (70, 10, "X")]), of(&[first, (30, 10, "Second"), moved]));
    assert_eq!(clean([&base, &fewer, &moving]), of(&[first, moved]));
    assert_eq!(clean([&base, &moving, &fewer]), of(&[first, moved]));
}

#[test]
fn a_loop_that_one_side_has_by_itself_is_no_conflict() {
    let (base, looped) = (scene(&[A, B]), scene(&[(10, 50, "A"), (50, 10, "B")]));
    assert_eq!([clean([&base, &looped, &base]), clean([&base, &base, &looped])], [&*looped; 2]);
}

#[test]
fn numbers_that_an_editor_wrote_twice_give_no_order() {
    let of = |numbers: [i32; 3]| {
        file(&[
            &object(10, "A").order(numbers[0]),
            &object(20, "B").order(numbers[1]),
            &object(30, "C").order(numbers[2]),
        ])
    };
    assert_eq!(paths(&clean([&of([0, 1, 2]), &of([3, 1, 2]), &of([2, 1, 2])])), ["B", "C", "A"]);
}

#[test]
fn a_prefab_gets_new_blocks_where_unity_writes_them() {
    let part = |id| object(id, "Part").under(91);
    let root = |ids: &[i64]| object(90, "Root").children(ids);
    let lamp = instance(5, "Lamp.prefab").under(91).transform(6, 11);
    let ours = file(&[&part(20), &part(40), &root(&[7, 21, 41]), &lamp])
        .replace("fileID: 7}", "fileID: 6}");
    let theirs = file(&[&part(30), &root(&[6, 31]), &part(95), &lamp])
        .replace("- {fileID: 31}", "- {fileID: 31}\n  - {fileID: 96}");
    let both =
        file(&[&part(20), &part(30), &part(40), &root(&[6, 21, 41, 31, 96]), &part(95), &lamp]);
    assert_eq!(clean([&file(&[&root(&[6]), &lamp]), &ours, &theirs]), both);
}

#[test]
fn a_deleted_object_comes_back_whole_or_goes_whole() {
    let base = pointing(&scene(&[B, CHILD, A]), 10, 70);
    let ours = edited(&scene(&[A]), "m_Name: A", "m_Name: Z");
    let theirs = pointing(&scene(&[B, CHILD, (80, 70, "New"), A]), 10, 70);
    let versions = [&*base, &ours, &theirs];
    assert_eq!(conflicts(versions), ["removed B"]);
    assert_eq!(preferring(Ours, versions), ours);
    // The reference that went with it is back too.
    assert_eq!(preferring(Theirs, versions), edited(&theirs, "m_Name: A", "m_Name: Z"));
    let marked = text(&open(versions).result().unwrap());
    assert_eq!(
        (marked.matches("<<<<<<<").count(), marked.matches("m_RootOrder: 1").count()),
        (2, 1)
    );
}

#[test]
fn a_new_use_of_a_deleted_object_conflicts() {
    let (base, ours) = (scene(&[A, B]), scene(&[A]));
    let theirs = pointing(&pointing(&scene(&[A, B, (60, 0, "New")]), 10, 50), 60, 50);
    let versions = [&*base, &ours, &theirs];
    assert_eq!(conflicts(versions), ["removed B"]);
    assert_eq!(preferring(Theirs, versions), theirs);
    assert_eq!(preferring(Ours, versions), scene(&[A, (60, 0, "New")]));
    let mut merge = open(versions);
    merge.prefer(Ours);
    let cleared = &merge.result().unwrap().cleared[0];
    assert_eq!(
        [&cleared.path, &cleared.field, &cleared.old].map(|it| it.as_deref().unwrap()),
        ["New", "target", "B"]
    );
}

#[test]
fn what_was_moved_below_a_deleted_object_stays_where_it_was() {
    let versions = [&*scene(&[A, B]), &scene(&[A]), &scene(&[B, (10, 50, "A")])];
    assert_eq!(preferring(Ours, versions), versions[1]);
    assert_eq!(paths(&preferring(Theirs, versions)), ["B", "B/A"]);
}

#[test]
fn moves_that_do_not_fit_together_conflict() {
    let under = |parent| scene(&[A, B, (70, parent, "C")]);
    for versions in [
        [&*under(0), &under(10), &under(50)],
        [&scene(&[A, B]), &scene(&[B, (10, 50, "A")]), &scene(&[A, (50, 10, "B")])],
    ] {
        assert!(matches!(&conflicts(versions)[..], [only] if only.starts_with("moved")));
        assert_eq!([Ours, Theirs].map(|side| preferring(side, versions)), versions[1..]);
    }
}

#[test]
fn two_objects_with_one_id_are_never_blended() {
    let theirs = pointing(&scene(&[A, (50, 0, "Other"), CHILD]), 10, 50);
    let versions = [&*scene(&[A]), &scene(&[A, B]), &theirs];
    assert_eq!(conflicts(versions), ["replaced B GameObject"]);
    assert_eq!([Ours, Theirs].map(|side| preferring(side, versions)), versions[1..]);
    let fuller = scene(&[A, B]) + "  speed: 3\n";
    assert_eq!(clean([versions[0], versions[1], &fuller]), fuller);
}

#[test]
fn a_stripped_block_comes_back_if_the_result_refers_to_it() {
    let (lamp, user) = (instance(100, "Lamp.prefab"), scene(&[A, B]));
    let (with, without) = (lamp.clone().transform(101, 11).to_string(), lamp.to_string());
    let base = pointing(&user, 10, 101) + &with;
    let theirs = pointing(&base, 50, 101);
    assert_eq!(
        clean([&base, &(user.clone() + &without), &theirs]),
        pointing(&user, 50, 101) + &with
    );
    let renamed = |text: &str| edited(text, "m_Name: B", "m_Name: Z");
    assert_eq!(
        clean([&base, &(user.clone() + &without), &renamed(&base)]),
        renamed(&user) + &without
    );
}

#[test]
fn a_state_of_an_animator_comes_back_into_its_machine() {
    let of = |ids: &[i64], speed| {
        let states =
            ids.iter().map(|id| format!("- m_State: {{fileID: {id}}}\n  m_Position: {{x: 0}}\n"));
        let blocks = ids.iter().map(|&id| {
            loose(id, "AnimatorState", &format!("m_Speed: {}", if id == 3 { speed } else { 1 }))
        });
        file(&[
            &loose(
                1,
                "AnimatorStateMachine",
                &format!("m_ChildStates:\n{}", String::from_iter(states)),
            ),
            &String::from_iter(blocks),
        ])
    };
    assert_eq!(clean([&of(&[2], 1), &of(&[2, 4], 1), &of(&[2, 5], 1)]), of(&[2, 4, 5], 1));
    assert_eq!(
        preferring(Theirs, [&of(&[2, 3], 1), &of(&[4, 2], 1), &of(&[2, 3], 2)])
            .matches("m_State:")
            .count(),
        3
    );
}

#[test]
fn a_root_that_the_other_sides_new_list_lacks_is_a_conflict_that_either_choice_mends() {
    let ours = file(&[&object(10, "A"), &scene_roots(&[11])]);
    let versions = [
        &*file(&[&object(10, "A").order(0)]),
        &ours,
        &file(&[&object(10, "A").order(0), &object(50, "B").order(1)]),
    ];
    assert_eq!(conflicts(versions), ["changed SceneRoots"]);
    assert!(
        text(&open(versions).result().unwrap())
            .ends_with("=======\n  - {fileID: 51}\n>>>>>>> theirs\n")
    );
    assert!(preferring(Ours, versions).ends_with(&scene_roots(&[11, 51])));
}

#[test]
fn a_result_that_check_faults_is_not_clean() {
    let with = |id| {
        edited(&scene(&[A]), "  m_Layer", &format!("  - component: {{fileID: {id}}}\n  m_Layer"))
            + &component(id, 10, "Light", "")
    };
    // One side has broken the link that the other has just listed.
    let (base, ours) = (
        with(20),
        edited(
            &with(20),
            "&20\nLight:\n  m_GameObject: {fileID: 10}",
            "&20\nLight:\n  m_GameObject: {fileID: 99}",
        ),
    );
    let merged = open([&base, &ours, &edited(&base, "m_Name: A", "m_Name: Z")]).result().unwrap();
    assert!(
        merged.is_clean() && merged.inherited.iter().any(|it| it.code == Code::DanglingReference)
    );

    let second = |id| {
        edited(&scene(&[A]), "component: {fileID: 11}", &format!("component: {{fileID: {id}}}"))
            .replace("&11\n", &format!("&{id}\n"))
    };
    let merged = open([&scene(&[A]), &second(13), &second(14)]).result().unwrap();
    assert!(!merged.is_clean(), "{}", text(&merged));
}

#[test]
fn a_result_without_objects_is_refused() {
    let error = open([&scene(&[A, B]), &scene(&[A]), &scene(&[B])]).result().unwrap_err();
    assert!(error.to_string().contains("deleted all that the other has kept"), "{error}");
}

#[test]
fn a_file_that_both_sides_added_has_an_empty_base() {
    assert_eq!(clean(["", &scene(&[A]), &scene(&[A])]), scene(&[A]));
    assert_eq!(conflicts(["", &scene(&[A]), &scene(&[(10, 0, "Z")])]), ["replaced A GameObject"]);
}

#[test]
fn an_object_that_is_removed_from_an_instance_conflicts_with_what_is_added_to_it() {
    let project = Project::new();
    project
        .yaml("Lamp.prefab", &[&object(10, "Lamp").children(&[21]), &object(20, "Arm").under(11)]);
    let lamp = instance(100, "Lamp.prefab").modern();
    let ours = file(&[&lamp.clone().remove_object(20)]);
    let theirs = file(&[
        &lamp.clone().add_object(21, -1, 201).transform(101, 21),
        &object(200, "Sign").under(101),
    ]);
    let merger = Merger::new().path(project.path("Assets/Main.unity"));
    let mut merge = open_with(merger, [&file(&[&lamp]), &ours, &theirs]);
    assert_eq!(merge.result().unwrap().conflicts[0].path.as_deref(), Some("Lamp/Arm"));
    for (side, expected) in [(Ours, ours), (Theirs, theirs)] {
        merge.prefer(side);
        assert_eq!(text(&merge.result().unwrap()), expected);
    }
}

#[test]
fn the_id_of_a_stripped_block_may_pass_to_another_object() {
    let (lamp, user) = (instance(100, "Lamp.prefab"), scene(&[A, B]));
    let of =
        |user: &str, source| user.to_owned() + &lamp.clone().transform(101, source).to_string();
    let (base, theirs) = (of(&pointing(&user, 10, 101), 11), of(&pointing(&user, 10, 101), 21));
    assert_eq!(
        clean([&base, &edited(&base, "m_Name: B", "m_Name: Z"), &theirs]),
        edited(&theirs, "m_Name: B", "m_Name: Z")
    );
    let versions = [&*base, &pointing(&base, 50, 101), &theirs];
    assert_eq!(conflicts(versions).len(), 1);
    assert_eq!(preferring(Theirs, versions), theirs);
}

#[test]
fn a_stripped_block_that_both_sides_wrote_in_full_comes_with_its_own_object() {
    let lamp = instance(100, "Lamp.prefab");
    let full = |id: i64| file(&[&lamp, &object(id, "Lamp")]).replace(&format!("{}", id + 1), "101");
    let versions = [&*file(&[&lamp.clone().transform(101, 11)]), &full(7000), &full(8000)];
    assert_eq!([Ours, Theirs].map(|side| preferring(side, versions)), versions[1..]);
}

#[test]
fn an_instance_that_has_its_number_twice_is_numbered_in_both_places() {
    let lamp = |number| {
        instance(100, "Lamp.prefab").set(11, "m_RootOrder", number).set(11, "m_RootOrder", number)
    };
    let (a, b) = (object(10, "A").order(0), |number| object(50, "B").order(number));
    let merged = clean([&file(&[&b(0)]), &file(&[&a, &b(1)]), &file(&[&b(0), &lamp(1)])]);
    assert_eq!(merged, file(&[&a, &b(1), &lamp(2)]));
}
