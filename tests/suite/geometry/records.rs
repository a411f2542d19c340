//! The record, arrays of it, and what follows from its fields.

use proptest::collection::vec;
use proptest::prelude::*;
use rayon::prelude::*;
use sceneskim::ErrorKind;
use sceneskim::geometry::*;

use super::bytes_of;
use crate::support::seeded;

/// A quarter turn about y, which takes x to −z and z to x.
const TURNED: Placement = Placement {
    position: [100.0, 50.0, -200.0],
    rotation: [0.0, std::f32::consts::FRAC_1_SQRT_2, 0.0, std::f32::consts::FRAC_1_SQRT_2],
};

#[track_caller]
fn assert_close(found: &[[f32; 3]], wanted: &[[f32; 3]]) {
    let mut pairs = found.as_flattened().iter().zip(wanted.as_flattened());
    assert!(found.len() == wanted.len() && pairs.all(|(a, b)| (a - b).abs() < 1e-4), "{found:?}");
}

#[test]
fn legs_double_with_each_offset() {
    let mut record = ObjectGeometryData::default();
    record.leg_offset = [3.0, 2.0];
    assert_eq!(record.leg_count(), 0);
    record.flags = GeometryFlags::Standing;
    let wanted = [[98., 50., -197.], [98., 50., -203.], [102., 50., -197.], [102., 50., -203.]];
    assert_close(&record.legs(TURNED).collect::<Vec<_>>(), &wanted);

    record.leg_offset = [3.0, 0.0];
    assert!(record.legs(Placement::default()).eq([[-3.0, 0.0, 0.0], [3.0, 0.0, 0.0]]));
    record.leg_offset = [-0.0, 0.0];
    assert!(record.legs(TURNED).eq([TURNED.position]));
}

#[test]
fn world_bounds_turn_unless_the_object_is_circular() {
    let meshes = Bounds { min: [-1.0, -2.0, -3.0], max: [4.0, 5.0, 6.0] };
    let mut record = ObjectGeometryData::from_mesh_bounds(meshes);
    let Bounds { min, max } = record.world_bounds(TURNED);
    assert_close(&[min, max], &[[97.0, 48.0, -204.0], [106.0, 55.0, -199.0]]);

    record.flags = GeometryFlags::Circular;
    let circular = Bounds { min: [96.0, 48.0, -204.0], max: [104.0, 55.0, -196.0] };
    assert_eq!(record.world_bounds(TURNED), circular);
}

#[test]
fn a_streetlight_is_measured_from_its_origin() {
    let pole = Bounds { min: [-0.154487, 0.0, -0.138656], max: [0.154488, 6.0, 0.1] };
    let arm = Bounds { min: [-0.1, 5.5, 0.0], max: [0.1, 6.352981, 0.890291] };
    let record = ObjectGeometryData::from_mesh_bounds(pole.union(arm));
    assert_close(
        &[record.size, record.pivot],
        &[[0.308975, 6.352981, 1.780581], [0., 1.588245, 0.]],
    );
}

#[test]
fn the_length_decides_the_layout_unless_both_fit() {
    let layout = |len| Records::infer(&vec![0; len]).map(|r| r.layout()).map_err(|e| e.kind());
    assert_eq!(layout(128), Ok(Layout::WithoutLegOffset));
    assert_eq!(layout(144), Ok(Layout::WithLegOffset));
    assert_eq!(layout(576), Err(ErrorKind::Usage));
    assert_eq!(layout(100), Err(ErrorKind::Malformed));
    assert_eq!(layout(0), Err(ErrorKind::Foreign));
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn both_layouts_keep_every_bit_at_any_alignment_and_report_every_cut(
        mut words in vec(any::<[u32; 18]>(), 0..12),
        short: bool,
        shift in 0..8usize,
    ) {
        let layout = if short { Layout::WithoutLegOffset } else { Layout::WithLegOffset };
        let mut storage = vec![0; shift];
        for record in &mut words {
            storage.extend(bytes_of(&record[..layout.size() / 4 - 1]));
            storage.extend(record[17].to_le_bytes());
            if short {
                record[15..17].fill(0);
            }
        }
        let (bytes, wanted) = (&storage[shift..], bytes_of(words.as_flattened()));
        let records = Records::new(bytes, layout).unwrap();
        let encode = |record: ObjectGeometryData| record.to_bytes();
        prop_assert_eq!(&records.iter().flat_map(encode).collect::<Vec<_>>(), &wanted);
        prop_assert_eq!(&records.par_iter().flat_map_iter(encode).collect::<Vec<_>>(), &wanted);
        let by_index = (0..).map_while(|index| records.get(index));
        prop_assert_eq!(&by_index.flat_map(encode).collect::<Vec<_>>(), &wanted);
        prop_assert!(records.get(usize::MAX).is_none());

        for cut in 0..bytes.len() {
            let (whole, rest) = (cut / layout.size(), cut % layout.size());
            let found = Records::new(&bytes[..cut], layout).map(|r| r.len()).map_err(|e| e.offset());
            prop_assert_eq!(found, if rest == 0 { Ok(whole) } else { Err(Some((cut - rest) as u64)) });
            let one = ObjectGeometryData::from_bytes(&bytes[..cut], layout);
            prop_assert_eq!(one.is_ok(), cut == layout.size());
        }
    }
}
