//! Saves, arrays of records, and records as JSON.

#![cfg_attr(fuzzing, no_main)]

use sceneskim::geometry::{Layout, ObjectGeometryData, Records, Source, json_to_array, read_json};
use sceneskim_fuzz::{dice, invariants, on_three_threads};

sceneskim_fuzz::target!(run, BYTES);

fn run(bytes: &[u8]) {
    for layout in [None, Layout::from_size(64), Layout::from_size(72)] {
        match Source::detect(bytes, layout) {
            Ok(Source::Array(records)) => {
                assert_eq!(records.len() * records.layout().size(), bytes.len());
                records.iter().take(4).for_each(assert_survives_json);
            }
            Ok(Source::Save(save)) if layout.is_none() => {
                let prefabs = save.prefabs().into_iter().flatten();
                prefabs.take(4).for_each(|prefab| assert_survives_json(prefab.geometry));
                let answer = || {
                    let placed = save.placed().map_err(|error| error.to_string())?;
                    assert_eq!(placed.iter().count(), placed.len());
                    let boxes = placed.iter().map(|object| (object.entity, object.world_bounds()));
                    Ok::<_, String>(format!("{:?}", boxes.take(64).collect::<Vec<_>>()))
                };
                let alone = answer();
                if dice(bytes).u8(..16) == 0 {
                    assert_eq!(alone, on_three_threads(answer));
                }
            }
            _ => {}
        }
    }

    let mut array = Vec::new();
    let written = json_to_array(bytes, &mut array);
    if let Ok(records) = read_json(bytes) {
        written.unwrap();
        let stored = Records::new(&array, Layout::WithLegOffset).unwrap();
        let read = records.iter().map(|record| record.geometry.to_bytes());
        assert!(stored.iter().map(|record| record.to_bytes()).eq(read));
    }
}

/// A record comes back from its JSON with the same bits.
fn assert_survives_json(record: ObjectGeometryData) {
    let json = record.to_json();
    let read = read_json(invariants::json(json.as_bytes()).as_bytes()).unwrap();
    assert!(read.iter().map(|read| read.geometry.to_bytes()).eq([record.to_bytes()]), "{json}");
}
