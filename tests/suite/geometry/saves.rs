//! Saves: the synthetic files, every packing, and damage.

use proptest::collection::vec;
use proptest::prelude::*;
use sceneskim::geometry::*;
use sceneskim::{Error, ErrorKind, Result};
use serde_json::{Value, json};

use super::builder::{City, Packing, block, int, string, zipped};
use super::{SYNTHETIC, bytes_of, fixture};
use crate::support::seeded;

fn placed(bytes: &[u8]) -> Result<PlacedObjects> {
    Save::from_bytes(bytes)?.placed()
}

#[track_caller]
fn refusal(city: &City, kind: ErrorKind, words: &str) -> Error {
    let error = placed(&city.bytes()).unwrap_err();
    let placed = error.kind() == kind && error.offset().is_some();
    assert!(placed && error.to_string().contains(words), "{error}");
    error
}

#[test]
fn synthetic_saves_hold_what_their_expectations_say() {
    for name in SYNTHETIC {
        let wanted: Value =
            serde_json::from_slice(&fixture(&format!("{name}.expected.json"))).unwrap();
        let bytes = fixture(&format!("{name}.cok"));
        let save = Save::from_bytes(&bytes).unwrap();
        assert_eq!(save.version().to_string(), wanted["version"]);
        assert_eq!(json!(save.tags().iter().collect::<Vec<_>>()), wanted["tags"]);

        let (prefabs, records) = (save.prefabs().unwrap(), wanted["records"].as_array().unwrap());
        assert_eq!(prefabs.len(), records.len());
        for (prefab, record) in prefabs.iter().zip(records) {
            let hash = prefab.hash.map(|hash| format!("{:032x}", u128::from_be_bytes(hash)));
            let identity = json!([prefab.entity, *prefab.type_name, *prefab.name, hash]);
            assert_eq!(identity, json!(["entity", "type", "name", "hash"].map(|key| &record[key])));
            assert_eq!(prefab.obsolete, record["prefabIndex"].as_i64().unwrap() < 0);

            let floats = ["min", "max", "size", "pivot", "legSize", "legOffset"];
            let floats = floats.iter().filter_map(|&key| record[key].as_array()).flatten();
            let mut words: Vec<_> =
                floats.map(|x| (x.as_f64().unwrap() as f32).to_bits()).collect();
            words.resize(17, 0);
            words.push(record["flags"].as_u64().unwrap() as u32);
            assert_eq!(prefab.geometry.to_bytes()[..], bytes_of(&words));
        }

        let instance = |object: PlacedObject<'_>| {
            let transform = [&object.placement.position[..], &object.placement.rotation].concat();
            let prefab = object.prefab.unwrap().entity;
            json!({"entity": object.entity, "prefabEntity": prefab, "transform": transform})
        };
        assert_eq!(
            save.placed().unwrap().iter().map(instance).collect::<Value>(),
            wanted["instances"]
        );
    }
}

#[test]
fn every_cut_is_an_error_with_an_offset() {
    let built = Packing::ALL[1..].iter().map(|&packing| City::small(packing).bytes());
    for bytes in built.chain(SYNTHETIC.map(|name| fixture(&format!("{name}.cok")))) {
        assert!(placed(&bytes).is_ok());
        for cut in 0..bytes.len() {
            let error = Save::from_bytes(&bytes[..cut]).unwrap_err();
            assert!(error.offset().is_some_and(|offset| offset <= cut as u64), "{cut}: {error}");
        }
    }
}

#[test]
fn only_the_buffers_that_are_needed_are_decompressed() {
    let garbage = [int(1 << 30), block(b"not zstd")].concat();
    let city = City { other_system: garbage.clone(), ..City::small(Packing::Zstd) };
    assert_eq!(placed(&city.bytes()).unwrap().len(), 3);
    let city = City { objects: garbage, ..city };
    assert_eq!(Save::from_bytes(&city.bytes()).unwrap().prefabs().unwrap().len(), 2);
    refusal(&city, ErrorKind::Limit, "claims 1073741824 bytes");
}

#[test]
fn bombs_are_refused_whatever_size_they_claim() {
    for packing in [Packing::Lz4Frame, Packing::Lz4Block, Packing::Zstd] {
        let mut city = City { prefabs: packing.buffer(&vec![0; 17 << 20]), ..City::small(packing) };
        let error = refusal(&city, ErrorKind::Limit, "limit of 16777216");
        assert_eq!(error.offset(), Some(city.prefabs_offset() + 8));
        city.prefabs[..4].copy_from_slice(&int(100));
        refusal(&city, ErrorKind::Malformed, "does not decompress to 100 bytes");

        let mut city = City::small(packing);
        city.prefabs[..4].copy_from_slice(&int(15 << 20));
        refusal(&city, ErrorKind::Malformed, "it holds 160");
    }
}

#[test]
fn the_limit_covers_all_buffers_together() {
    let mut city = City::small(Packing::Zstd);
    city.types = Packing::Zstd.buffer(&vec![0; 9 << 20]);
    city.systems = city.types.clone();
    refusal(&city, ErrorKind::Limit, "claims 9437184 bytes");
}

#[test]
fn counts_and_lengths_must_be_backed_by_the_file() {
    let sound = || City::small(Packing::Raw);
    let huge = || int(i32::MAX as usize);
    let names = |list: &[Vec<u8>]| City { names: block(&block(&list.concat())), ..sound() };
    let archetype = |entry: &[usize]| {
        let entry: Vec<u8> = entry.iter().copied().flat_map(int).collect();
        City { archetypes: block(&[int(1), block(&entry)].concat()), objects: vec![], ..sound() }
    };
    for (city, words) in [
        (City { types: block(&huge()), ..sound() }, "types is 2147483647"),
        (City { types: block(&[0xff; 4]), ..sound() }, "negative"),
        (City { prefabs: huge(), ..sound() }, "needs 2147483647 bytes"),
        (archetype(&[2, 1, 5]), "no component type 5"),
        (archetype(&[2, 2, 1, 2, 0]).with_records(2 * 64), "has 128 bytes, not 2 × 72"),
        (archetype(&[i32::MAX as usize, 2, 1, 2]), "not 2147483647 × 72"),
        (names(&[huge(), int(0)]), "prefabs is 2147483647"),
        (names(&[int(1), int(0), string("Kind"), string("One")]), "prefab 1, which has no name"),
        (names(&[int(1), int(0), int(1), vec![0xf0]]), "is not text"),
    ] {
        refusal(&city, ErrorKind::Malformed, words);
    }
    refusal(&names(&[int(1), int(0), huge()]), ErrorKind::Limit, "limit of 4096");

    let mut city = sound();
    city.header[17] = 3;
    assert_eq!(refusal(&city, ErrorKind::Malformed, "unknown buffer format 3").offset(), Some(17));
}

impl City {
    fn with_records(self, bytes: usize) -> Self {
        Self { prefabs: block(&[block(&[0; 8]), block(&vec![0; bytes])].concat()), ..self }
    }
}

#[test]
fn saves_from_before_release_name_their_prefabs_differently() {
    let alpha = |minor: u64, patch: u64| minor << 52 | patch << 44 | 1 << 40 | 1 << 32;
    for (version, id) in [
        (alpha(11, 5), [string("Kind"), string("A:B")].concat()),
        (alpha(8, 9), string("Kind:A:B")),
    ] {
        let mut city = City::small(Packing::Raw);
        city.header[5..13].copy_from_slice(&version.to_le_bytes());
        city.names = block(&block(&[int(2), id.repeat(2)].concat()));
        let prefabs = Save::from_bytes(&city.bytes()).unwrap().prefabs().unwrap();
        assert_eq!((&*prefabs[1].type_name, &*prefabs[1].name), ("Kind", "A:B"));
    }
}

#[test]
fn an_archive_needs_one_intact_data_entry() {
    let data = City::small(Packing::Raw).bytes();
    let count = |bytes: &[u8]| placed(bytes).map(|all| all.len()).map_err(|error| error.kind());
    assert_eq!(count(&zipped(&[("A.Prefab", &data)])), Err(ErrorKind::Foreign));
    assert_eq!(
        count(&zipped(&[("A.MapData", &data), ("B.MapData", &data)])),
        Err(ErrorKind::Usage)
    );
    let mut archive = zipped(&[("A.MapData.cid", b"0"), ("A.MapData", &data)]);
    assert_eq!(count(&archive), Ok(3));
    let name = archive.windows(8).position(|bytes| bytes == b"Prefab 0").unwrap();
    archive[name] = b'p';
    assert!(placed(&archive).unwrap_err().to_string().contains("checksum"));
}

#[test]
fn a_layout_settles_what_content_cannot() {
    let is_save = |bytes: &[u8], layout| {
        Source::detect(bytes, layout).map(|s| matches!(s, Source::Save(_))).map_err(|e| e.kind())
    };
    let (save, long) = (fixture("synthetic-72.cok"), Some(Layout::WithLegOffset));
    assert_eq!(is_save(&save, long), Ok(true));
    assert_eq!(is_save(&save, Some(Layout::WithoutLegOffset)), Err(ErrorKind::Usage));
    assert_eq!(is_save(&save[..720], None), Err(ErrorKind::Malformed));
    assert_eq!(is_save(&save[..720], long), Ok(false));
    assert_eq!(is_save(&b"{}\n".repeat(24), None), Err(ErrorKind::Foreign));
    assert_eq!(
        is_save(b"version https://git-lfs.github.com/spec/v1\n", None),
        Err(ErrorKind::LfsPointer)
    );
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn objects_find_their_records_in_every_packing_and_layout(
        packing in prop::sample::select(&Packing::ALL[..]),
        short: bool,
        words in vec(any::<[u32; 18]>(), 0..20),
        objects in vec(prop_oneof![-2..24, any::<i32>()], 0..40),
    ) {
        let short = short || packing == Packing::Oldest;
        let layout = if short { Layout::WithoutLegOffset } else { Layout::WithLegOffset };
        let decode = |words: &[u32; 18]| bytes_of(words)[..layout.size()].to_vec();
        let bytes: Vec<u8> = words.iter().flat_map(decode).collect();
        let records: Vec<_> = Records::new(&bytes, layout).unwrap().iter().collect();

        let found = placed(&City::new(packing, layout, &records, &objects).bytes()).unwrap();
        prop_assert_eq!(found.len(), objects.len());
        for (number, (object, &target)) in found.iter().zip(&objects).enumerate() {
            prop_assert_eq!(object.entity as usize, records.len() + number);
            prop_assert_eq!(object.placement.position[0], number as f32);
            prop_assert_eq!(object.prefab_entity, u32::try_from(target).ok());
            prop_assert_eq!(
                object.prefab.map(|prefab| (prefab.name.to_string(), prefab.geometry.to_bytes())),
                records.get(target as usize).map(|r| (format!("Prefab {target}"), r.to_bytes()))
            );
        }
    }
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn damage_is_read_or_refused_with_an_offset(
        packing in prop::sample::select(&Packing::ALL[1..]),
        edits in vec(any::<(prop::sample::Index, u8)>(), 1..4),
    ) {
        let mut bytes = City::small(packing).bytes();
        for (at, byte) in edits {
            *at.get_mut(&mut bytes) = byte;
        }
        match placed(&bytes) {
            Ok(objects) => prop_assert!(objects.len() <= 3),
            Err(error) => prop_assert!(error.offset().is_some_and(|at| at <= bytes.len() as u64)),
        }
    }
}
