//! Records to and from JSON.

use proptest::prelude::*;
use sceneskim::geometry::*;

use super::{bytes_of, fixture};
use crate::support::seeded;

fn to_array(json: impl AsRef<[u8]>) -> sceneskim::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    json_to_array(json.as_ref(), &mut bytes).map(|()| bytes)
}

#[test]
fn records_stored_by_version_0_1_still_open() {
    let tower = [-4., -1., -3., 4., 20., 3., 8., 20., 6., 0., 4.25, 0., 1., 10., 1., 3.5, 2.5];
    let odd = [1 << 31, 1, 0x7f80_0000, 0xff80_0000, 0x7fc0_0000, 0xff80_1234, 0x7f7f_ffff];
    let rest = [0x3dcc_cccd, 0x15ae_43fd, 0, 0, 0, 0, 0, 0, 0, 0, 0xffc0_0000];
    let words = [&tower.map(f32::to_bits)[..], &[0x40_00a0], &odd, &rest].concat();
    assert_eq!(to_array(fixture("records-0.1.ndjson")).unwrap(), bytes_of(&words));
}

#[test]
fn numbers_are_rounded_once() {
    // The first is just above halfway between two floats, and its nearest f64 is exactly there.
    let json = br#"{"name":"a\n\"}","size":[1.00000005960464477539063,-0,100000000000000000000]}"#;
    let size = read_json(json).unwrap()[0].geometry.size;
    assert_eq!(size.map(f32::to_bits), [0x3f80_0001, 1 << 31, 1e20f32.to_bits()]);
}

#[test]
fn takes_records_as_people_type_them() {
    let mut lamp = ObjectGeometryData::default();
    (lamp.size, lamp.flags) = ([1.0, 6.0, 1.0], GeometryFlags::Standing | GeometryFlags::Marker);
    let wanted = [lamp.to_bytes(), [0; 72]].concat();
    for text in [
        "{\"size\":[1,6,1],\"flags\":132}\n{}",
        "\u{feff}[\r\n  {\r\n \"flags\": \"Standing | Marker\", \"size\": [1.0, 6e0, 1 ]\r\n},\r\n{}]\r\n",
        r#"{"size":[1,6,1],"flags":["standing",4.0]} {"flags":"None","bounds":{}}"#,
        r#"[] [{"unknown":[{"a":[]},{}],"size":[1,6,1],"flagNames":["Marker","Standing"]}]
           {"id":7,"guid":"?","complete":false}"#,
    ] {
        assert_eq!(to_array(text).unwrap(), wanted, "{text}");
        let units = "\u{feff}".encode_utf16().chain(text.trim_matches('\u{feff}').encode_utf16());
        assert_eq!(to_array(units.flat_map(u16::to_le_bytes).collect::<Vec<_>>()).unwrap(), wanted);
    }
}

#[test]
fn keys_say_what_a_record_belongs_to() {
    let guid = "61c90d40290000000000000000000001";
    let json = format!("{{\"id\":-9223372036854775807,\"name\":null}}\n\n{{\"guid\":\"{guid}\"}}");
    let records = read_json(json.as_bytes()).unwrap();
    let keys: Vec<_> = records.iter().map(|r| (r.id.as_deref(), r.guid, &r.name, r.line)).collect();
    let wanted =
        [(Some("-9223372036854775807"), None, &None, 1), (None, guid.parse().ok(), &None, 3)];
    assert_eq!(keys, wanted);
    assert_eq!(read_json(b"{\n\"guid\":\"?\"}").unwrap_err().line(), Some(2));
}

#[test]
fn mistakes_name_their_line() {
    for (text, line, words) in [
        ("[{},\n{\"size\":[1,1,1],\n\"pivott\":[]}]", 3, "unknown key `pivott`"),
        ("{\"bounds\":{\n\"mn\":[0,0,0]}}", 2, "the keys are min, max"),
        ("{\"size\":[1,1,1],\n\"size\":[2,2,2]}", 2, "given twice"),
        ("{\"minLod\":3}", 1, "does not store"),
        ("\n{\"legOffset\":[1,2,3]}", 2, "[x, z]"),
        ("{\"size\":[1,\n1e39,1]}", 2, "too large"),
        ("{\"size\":[1,\"NaN:0x1\",1]}", 1, "not a number"),
        ("{\"size\":[1,null,1]}", 1, "not a number"),
        ("{\"flags\":[\"Standing\",\n\"Standin\"]}", 2, "unknown flag `Standin`"),
        ("{\"flags\":4294967296}", 1, "not flags"),
        ("{\"flags\":1,\"flagNames\":[]}", 1, "disagree"),
        ("{}\n{\"flags\":1\n\"size\":[]}", 3, "not valid JSON"),
        ("{}\n{\"flags\":1\n{}", 2, "closing"),
        ("{\"size\":[NaN,1,1]}", 1, "in quotes"),
        ("[{},\n]", 2, "a comma ends"),
        ("[{}\n{}]", 2, "expected `,`"),
        ("[{},\n", 2, "ends inside the array"),
        ("{}\n5", 2, "expected the `{`"),
    ] {
        let error = to_array(text).unwrap_err();
        assert!(error.line() == Some(line) && error.to_string().contains(words), "{text}: {error}");
    }
    let late = format!("{}{{\"x\":1}}\n{}?", "{}\n".repeat(5000), "{}\n".repeat(5000));
    assert_eq!(to_array(late).unwrap_err().line(), Some(5001));
    let deep = format!("{{\"unknown\":{}{}}}", "[".repeat(100_000), "]".repeat(100_000));
    assert_eq!(to_array(deep).unwrap_err().line(), Some(1));
}

#[test]
fn every_cut_within_a_record_is_an_error() {
    let text = fixture("records-0.1.ndjson");
    for cut in 1..text.len() {
        let at_a_line_end = text[cut - 1..=cut].contains(&b'\n');
        assert_eq!(to_array(&text[..cut]).is_ok(), at_a_line_end, "cut at {cut}");
    }
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn any_record_comes_back_bit_for_bit(
        words in prop::array::uniform18(prop_oneof![
            4 => any::<u32>(),
            1 => any::<u32>().prop_map(|bits| bits | 0x7f80_0000),
            1 => any::<u32>().prop_map(|bits| bits & 0x8000_0003),
        ])
    ) {
        let bytes = bytes_of(&words);
        let json = ObjectGeometryData::from_bytes(&bytes, Layout::WithLegOffset).unwrap().to_json();
        prop_assert!(serde_json::from_str::<serde_json::Value>(&json).is_ok());
        prop_assert_eq!(to_array(json).unwrap(), bytes);
    }

    #[test]
    fn what_is_accepted_is_json(at: prop::sample::Index, byte: u8) {
        let mut text = fixture("records-0.1.ndjson");
        *at.get_mut(&mut text) = byte;
        match read_json(&text) {
            Ok(records) => {
                let values = serde_json::Deserializer::from_slice(&text).into_iter();
                let values: Vec<serde_json::Value> = values.map(Result::unwrap).collect();
                prop_assert_eq!(values.len(), records.len());
            }
            Err(error) => prop_assert!(error.line().is_some()),
        }
    }
}
