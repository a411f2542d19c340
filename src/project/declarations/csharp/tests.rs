use super::*;

const AWKWARD: &str = include_str!("../../../../testdata/scripts/Awkward.cs");

fn outline(bytes: &[u8]) -> Vec<String> {
    with_text(bytes, |text| declarations(text).outline())
}

fn bound(text: &str) -> Option<String> {
    class_of_file(text, "Door").map(|class| class.full_name())
}

#[test]
fn reads_declarations_and_nothing_else() {
    let jib = "Class Harbour.Cranes.Jib : Hoist`1<Int32> { reach: Single was range; \
        slew: Single was range; tilt: Single was range; class: Sizes; \
        loads: List`1<ILoad> managed; pair: ?; grid: ?; \
        <Height>k__BackingField: Int64 was Höhe; set_Height(Int64); Lift(Single, String); }";
    let expected = [
        jib,
        "Serializable Struct Harbour.Cranes.Jib.Stop { points: UnityEngine.Vector3[]; }",
        "Enum Harbour.Cranes.Jib.Gear : Byte { }",
        "Interface Harbour.Cranes.ILoad { Drop(); }",
        "Class Harbour.Cranes.Receipt : Paper { }",
    ];
    assert_eq!(outline(AWKWARD.as_bytes()), expected);
    let (found, possible) = (declarations(AWKWARD), possible_names(AWKWARD));
    assert!(found.names().all(|name| possible.iter().any(|it| it == name)));
}

#[test]
fn any_editor_may_have_saved_it() {
    let expected = outline(AWKWARD.as_bytes());
    for newline in ["\n", "\r\n", "\r"] {
        let text = format!("\u{feff}{}", AWKWARD.replace('\n', newline));
        let wide: Vec<_> = text.encode_utf16().flat_map(u16::to_be_bytes).collect();
        assert_eq!([outline(text.as_bytes()), outline(&wide)], [&expected[..]; 2]);
    }
    // In Shift JIS, the second byte of this character is a backslash.
    let legacy = b"class A { [Tooltip(\"\x95\x5c\")] public int a; } // \xe9\nclass B {}";
    assert_eq!(outline(legacy), ["Class A { a: Int32; }", "Class B { }"]);
    assert_eq!(with_text(b"class T\xfcr {}", bound), None);
}

#[test]
fn every_branch_counts_unless_it_repeats_half_a_declaration() {
    let text = "namespace N;\nclass A {\n#if X\n public int a;\n#elif Y // why\n public int b;\n\
        #else\n#if Z\n public int c;\n#endif\n#endif\n bool F() =>\n#if X\n true;\n#else\n false;\n\
        #endif\n void G() {\n#if X\n if (a) {\n#else\n if (b) {\n#endif\n } }\n#region It's {\n\
        #if false\n public int no;\n#else\n public int d;\n#endif\n}";
    let expected = "Class N.A { a: Int32; b: Int32; c: Int32; d: Int32; F(); G(); }";
    assert_eq!(outline(text.as_bytes()), [expected]);
}

#[test]
fn binds_the_class_that_unity_does() {
    for (text, class) in [
        ("class Hinge : MonoBehaviour {} namespace A.B { class Door {} }", Some("A.B.Door")),
        ("class door : MonoBehaviour {}", Some("door")),
        ("class Gate { class Door {} } struct S {} static class Tools {}", Some("Gate")),
        ("class Door<T> {} class Gate : Door<int> {}", Some("Gate")),
        ("class Data {} class Gate : UnityEngine.MonoBehaviour {}", Some("Gate")),
        (
            "abstract class Base : MonoBehaviour {} class Gate : Base {} class C : X {}",
            Some("Gate"),
        ),
        ("class Gate : Openable {} class Look : Editor {} class Key : IUsable {}", Some("Gate")),
        ("static class Door {} class Gate : MonoBehaviour {}", Some("Gate")),
        ("class Style : ScriptableObject {} class Gate : Openable {}", Some("Gate")),
        ("class Style : ScriptableObject {} class Look : Editor {}", Some("Style")),
        ("#if A\nclass Gate {}\n#else\nclass Gate {}\n#endif", Some("Gate")),
        ("class A : MonoBehaviour {} class B : MonoBehaviour {}", None),
        ("class A : B {} class B : A {}", None),
        ("// class Gate {}", None),
    ] {
        assert_eq!(bound(text).as_deref(), class, "{text}");
    }
}

#[test]
fn a_member_that_is_not_understood_costs_only_itself() {
    let text =
        b"class A { public int a; 1 + 2; public int b; } class B { void F() { ( } } class C {";
    assert_eq!(
        outline(text),
        ["Class A { a: Int32; b: Int32; … }", "Class B { F(); }", "Class C { … }"]
    );
}

#[test]
fn nothing_nests_without_end() {
    for piece in
        ["class A{", "namespace A{", "A<", "[]", "(", "$\"{", "#if A\n", "a.", "'", "$", "/*"]
    {
        let text = format!("class First {{}} class B {{ public A{}", piece.repeat(100_000));
        assert_eq!(outline(text.as_bytes())[0], "Class First { }");
    }
}
