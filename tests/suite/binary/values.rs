//! Each kind of field, as the text spells it.

use serde_json::{Value, json};

use crate::generated::generator::binary::{Bytes, Container, Object, Type};
use crate::support::{Outcome, Project};

fn int(name: &str) -> Type {
    Type::leaf("int", name, 4)
}

pub(super) fn one_object(
    format: u32,
    class_id: u32,
    fields: Vec<Type>,
    bytes: &mut Bytes,
) -> Container {
    let object = Object { id: 1, type_number: 0, bytes: std::mem::take(&mut bytes.0) };
    let types = vec![(class_id, false, Some(Type::of("Thing", "Base", fields)))];
    Container { format, types, objects: vec![object], ..Container::default() }
}

pub(super) fn dump(file: &Container) -> Outcome {
    let project = Project::new();
    project.write("Assets/Thing.asset", file.bytes());
    project.line("dump Assets/Thing.asset")
}

fn fields(file: &Container) -> Value {
    dump(file).exits(0).json()["fields"].take()
}

#[test]
fn scalars_and_runs_of_bytes() {
    let bytes = |name, len| Type::of(name, name, vec![Type::leaf("UInt8", "byte", 1); len]);
    let types = vec![
        Type::leaf("SInt8", "small", 1),
        Type { aligns: true, ..Type::leaf("UInt8", "byte", 1) },
        Type::leaf("UInt64", "long", 8),
        Type::leaf("double", "double", 8),
        Type::list("vector", "shorts", Type::leaf("UInt16", "data", 2)),
        Type::list("vector", "floats", Type::leaf("float", "data", 4)),
        bytes("GUID", 16),
        bytes("Hash128", 16),
        Type {
            aligns: true,
            ..Type::of("TypelessData", "size", vec![int("size"), Type::leaf("UInt8", "data", 1)])
        },
        Type {
            version: 2,
            ..Type::of("BitField", "mask", vec![Type::leaf("unsigned int", "m_Bits", 4)])
        },
    ];
    let mut out = Bytes::default();
    out.raw([0xff, 0xff]).align(4).raw([0xff; 8]).raw(0.1f64.to_le_bytes());
    out.count(3).raw([1, 0, 2, 0, 0, 1]).align(4).count(2).floats(&[0.5, f32::INFINITY]);
    out.raw([0x7f, 0x05].repeat(8)).raw([0x7f, 0x05].repeat(8)).string([0xab]).int(-1);
    let expected = json!({
        "small": "-1", "byte": "255", "long": "18446744073709551615", "double": "0.1",
        "shorts": "010002000001", "floats": ["0.5", "Infinity"], "GUID": "f750".repeat(8),
        "Hash128": {"serializedVersion": "2", "Hash": "7f05".repeat(8)},
        "size": "1", "_typelessdata": "ab", "mask": {"serializedVersion": "2", "m_Bits": "4294967295"},
    });
    assert_eq!(fields(&one_object(22, 1113, types, &mut out)), expected);
}

#[test]
fn a_map_takes_the_form_of_its_key_class_and_version() {
    let named = || Type::of("FastPropertyName", "first", vec![Type::string("name")]);
    let pairs =
        json!([{"first": {"name": "a"}, "second": "1"}, {"first": {"name": "b"}, "second": "2"}]);
    for (format, class_id, key, count, expected) in [
        (22, 47, Type::string("first"), 2, json!({"a": "1", "b": "2"})),
        (22, 21, Type::string("first"), 2, json!([{"a": "1"}, {"b": "2"}])),
        (17, 21, named(), 2, pairs.clone()),
        (15, 21, named(), 2, json!({"data": pairs})),
        (22, 47, named(), 0, json!({})),
    ] {
        let map = Type::list("map", "map", Type::of("pair", "data", vec![key, int("second")]));
        let (map, mut out) = (Type::of("Sheet", "saved", vec![map]), Bytes::default());
        out.count(count);
        ["a", "b"]
            .iter()
            .zip(1..)
            .take(count)
            .for_each(|(key, value)| _ = out.string(key).int(value));
        assert_eq!(
            fields(&one_object(format, class_id, vec![map], &mut out))["saved"]["map"],
            expected
        );
    }
}

#[test]
fn managed_references_of_both_versions() {
    const GATE: [&str; 3] = ["Gate", "Town", "Game"];
    let class =
        Type::of("ReferencedManagedType", "type", ["class", "ns", "asm"].map(Type::string).into());
    let data = Type::leaf("ReferencedObjectData", "data", 0);
    let entry = |name, first: &[Type]| {
        Type::of("ReferencedObject", name, [first, &[class.clone(), data.clone()]].concat())
    };
    let registry = |entries| {
        Type::of("ManagedReferencesRegistry", "references", vec![int("version"), entries])
    };
    let read = |registry: Type, out: &mut Bytes| {
        let mut file = one_object(22, 114, vec![registry.clone()], out);
        file.managed.push((GATE, Type::of("Gate", "Base", vec![int("width"), registry])));
        fields(&file)["references"].take()
    };
    fn named<'b>(out: &'b mut Bytes, names: [&str; 3]) -> &'b mut Bytes {
        names.iter().fold(out, |out, name| out.string(name))
    }
    let (gate, none) = (
        json!({"class": "Gate", "ns": "Town", "asm": "Game"}),
        json!({"class": "", "ns": "", "asm": ""}),
    );

    let mut out = Bytes::default();
    named(named(out.int(1), GATE).int(3), GATE).int(4);
    named(&mut out, ["Terminus", "UnityEngine.DMAT", "FAKE_ASM"]);
    let [first, second] = ["3", "4"].map(|width| json!({"type": gate, "data": {"width": width}}));
    let expected = json!({"version": "1", "00000000": first, "00000001": second});
    assert_eq!(read(registry(entry("00000000", &[])), &mut out), expected);

    named(named(out.int(2).count(2).id(-2, 22), [""; 3]).id(7, 22), GATE).int(5);
    let list = Type::list("vector", "RefIds", entry("data", &[Type::leaf("SInt64", "rid", 8)]));
    let entries =
        json!([{"rid": "-2", "type": none}, {"rid": "7", "type": gate, "data": {"width": "5"}}]);
    assert_eq!(read(registry(list), &mut out), json!({"version": "2", "RefIds": entries}));
}

#[test]
fn refs_finds_a_guid_in_a_reference_a_field_and_a_string() {
    let project = Project::new();
    project.yaml("Birch.prefab", &[&crate::blocks::object(10, "Birch")]);
    let guid = crate::support::guid("Birch.prefab");
    let stored = u128::from_str_radix(&guid, 16).unwrap().to_be_bytes().map(|it| it.rotate_left(4));
    let words = Type::of("GUID", "field", vec![int("data"); 4]);
    let mut out = Bytes::default();
    let mut terrain =
        one_object(22, 156, vec![Type::pointer("prefab", 22)], out.pointer(1, 10, 22));
    terrain.externals.push((guid.clone(), 3, String::new()));
    project.asset("Assets/A.asset", terrain.bytes());
    project.asset("Assets/B.asset", one_object(22, 1113, vec![words], out.raw(stored)).bytes());
    project.asset(
        "Assets/C.asset",
        one_object(22, 1113, vec![Type::string("text")], out.string(&guid)).bytes(),
    );
    terrain.objects[0].bytes.fill(0);
    project.asset("Assets/Unused.asset", terrain.bytes());
    let uses = project.line("refs Assets/Birch.prefab --format ndjson").exits(0).lines();
    assert_eq!(uses.iter().map(|it| &it["field"]).collect::<Vec<_>>(), ["prefab", "field", "text"]);
}
