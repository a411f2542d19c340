//! Writes small saves, sound or not.

use std::io::{Cursor, Write};

use sceneskim::geometry::{Layout, ObjectGeometryData};

pub const V1_3_3: u64 = 301_797_254_804_627_269;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Packing {
    /// Raw, with a header that ends after the version.
    Oldest,
    Raw,
    Lz4Block,
    Lz4Frame,
    Zstd,
}

impl Packing {
    pub const ALL: [Self; 5] =
        [Self::Oldest, Self::Raw, Self::Lz4Block, Self::Lz4Frame, Self::Zstd];

    pub fn buffer(self, content: &[u8]) -> Vec<u8> {
        let packed = match self {
            Self::Oldest | Self::Raw => return block(content),
            _ if content.is_empty() => Vec::new(),
            Self::Lz4Block => lz4_flex::compress(content),
            Self::Lz4Frame => {
                let mut encoder = lz4_flex::frame::FrameEncoder::new(Vec::new());
                encoder.write_all(content).unwrap();
                encoder.finish().unwrap()
            }
            Self::Zstd => zstd::encode_all(content, 3).unwrap(),
        };
        [int(content.len()), block(&packed)].concat()
    }
}

pub fn int(number: usize) -> Vec<u8> {
    (number as i32).to_le_bytes().into()
}

pub fn block(content: &[u8]) -> Vec<u8> {
    [&int(content.len()), content].concat()
}

/// For text within the Basic Multilingual Plane.
pub fn string(text: &str) -> Vec<u8> {
    [int(text.chars().count()), text.into()].concat()
}

fn table(entries: &[Vec<u8>]) -> Vec<u8> {
    int(entries.len()).into_iter().chain(entries.iter().flat_map(|entry| block(entry))).collect()
}

fn filtered(values: &[i32]) -> Vec<u8> {
    let planes = (0..4).flat_map(|byte| values.iter().map(move |value| value.to_le_bytes()[byte]));
    planes.scan(0u8, |last, byte| Some(byte.wrapping_sub(std::mem::replace(last, byte)))).collect()
}

/// A save in pieces, each a whole buffer, so that a test can replace one.
#[derive(Clone)]
pub struct City {
    pub header: Vec<u8>,
    pub types: Vec<u8>,
    pub systems: Vec<u8>,
    pub archetypes: Vec<u8>,
    pub prefabs: Vec<u8>,
    pub objects: Vec<u8>,
    pub other_system: Vec<u8>,
    pub names: Vec<u8>,
}

impl City {
    /// Prefab `i` is entity `i`, named `Prefab i`. Object `i` stands at x = `i`, and refers to
    /// entity `objects[i]`.
    pub fn new(
        packing: Packing,
        layout: Layout,
        records: &[ObjectGeometryData],
        objects: &[i32],
    ) -> Self {
        let mut header = [&[1][..], &V1_3_3.to_le_bytes(), &[0; 4]].concat();
        header.extend(match packing {
            Packing::Oldest => None,
            Packing::Raw => Some(0),
            Packing::Lz4Block | Packing::Lz4Frame => Some(1),
            Packing::Zstd => Some(2),
        });
        if layout == Layout::WithLegOffset {
            header
                .extend([vec![2, 0], string("NotYetKnown"), string("StandingLegOffset")].concat());
        }
        let types = [
            (1, "Game.Objects.Static"),
            (2, "Game.Prefabs.PrefabData"),
            (2, "Game.Prefabs.ObjectGeometryData"),
            (34, "Game.Prefabs.PrefabRef"),
            (2, "Game.Objects.Transform"),
        ];
        let types =
            types.map(|(kind, name)| [vec![kind], string(&format!("{name}, Game"))].concat());
        let systems = ["Game.Other, Game", "Game.Prefabs.PrefabSystem, Game"].map(string);
        let archetypes = [[records.len(), 3, 0, 1, 2], [objects.len(), 3, 3, 0, 4]];

        let stored = |record: &ObjectGeometryData| {
            let bytes = record.to_bytes();
            [&bytes[..layout.size() - 4], &bytes[68..]].concat()
        };
        let indices: Vec<u8> = (0..records.len()).flat_map(int).collect();
        let stored: Vec<u8> = records.iter().flat_map(stored).collect();
        let transforms = (0..objects.len()).flat_map(|x| [x as f32, 0.0, 0.0, 0.0, 0.0, 0.0, 1.0]);
        let transforms: Vec<u8> = transforms.flat_map(f32::to_le_bytes).collect();
        let id = |number| [string("Kind"), string(&format!("Prefab {number}"))].concat();
        let ids = (0..records.len()).flat_map(id).collect();
        let (other, names) = (block(b"other"), block(&[int(records.len()), int(0), ids].concat()));
        let (other_system, names) = match packing {
            Packing::Oldest => (Vec::new(), packing.buffer(&[other, names].concat())),
            _ => (packing.buffer(&other), packing.buffer(&names)),
        };
        Self {
            header: block(&header),
            types: packing.buffer(&table(&types)),
            systems: packing.buffer(&table(&systems)),
            archetypes: packing.buffer(&table(&archetypes.map(|entry| entry.map(int).concat()))),
            prefabs: packing.buffer(&[block(&indices), block(&stored)].concat()),
            objects: packing.buffer(&[block(&filtered(objects)), block(&transforms)].concat()),
            other_system,
            names,
        }
    }

    pub fn small(packing: Packing) -> Self {
        Self::new(packing, Layout::WithLegOffset, &[ObjectGeometryData::default(); 2], &[1, 0, -1])
    }

    pub fn bytes(&self) -> Vec<u8> {
        let Self { header, types, systems, archetypes, prefabs, objects, other_system, names } =
            self;
        [header, types, systems, archetypes, prefabs, objects, other_system, names]
            .map(Vec::as_slice)
            .concat()
    }

    pub fn prefabs_offset(&self) -> u64 {
        (self.header.len() + self.types.len() + self.systems.len() + self.archetypes.len()) as u64
    }
}

pub fn zipped(entries: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in entries {
        archive.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        archive.write_all(content).unwrap();
    }
    archive.finish().unwrap().into_inner()
}
