//! The tables around the objects, in any format from 9 to 22.

use super::types::{Bytes, Type};

#[derive(Default)]
pub struct Container {
    pub format: u32,
    /// With their class IDs, and whether they are stripped. Those of a build have no tree.
    pub types: Vec<(u32, bool, Option<Type>)>,
    pub objects: Vec<Object>,
    /// The guid in hex, the type and the path.
    pub externals: Vec<(String, i32, String)>,
    /// The classes of managed references.
    pub managed: Vec<([&'static str; 3], Type)>,
}

pub struct Object {
    pub id: i64,
    pub type_number: usize,
    pub bytes: Vec<u8>,
}

impl Container {
    /// A version of Unity that wrote this format.
    pub fn version(&self) -> &'static str {
        match self.format {
            ..14 => "4.7.2f1",
            14 | 15 => "5.2.4f1",
            16..19 => "2017.4.40f1",
            19..22 => "2019.4.40f1",
            _ => "2021.3.45f1",
        }
    }

    /// Before format 16, a class with several trees gives the others negative numbers.
    fn old_number(&self, at: usize) -> i32 {
        let class_id = self.types[at].0;
        let is_first = self.types[..at].iter().all(|other| other.0 != class_id);
        if is_first && class_id != 114 { class_id as i32 } else { -1 - at as i32 }
    }

    pub fn bytes(&self) -> Vec<u8> {
        let (format, mut out) = (self.format, Bytes::default());
        let header = if format >= 22 { 48 } else { 20 };
        out.raw(vec![0; header]);
        self.write_types(&mut out);
        self.write_table(&mut out);
        self.write_externals(&mut out);
        let (metadata, data) = (out.0.len() - header, out.align(16).0.len());
        self.objects.iter().for_each(|object| _ = out.align(8).raw(&object.bytes));

        let (mut start, len) = (Bytes::default(), out.0.len());
        let old = |size: usize| if format >= 22 { 0 } else { size as u32 };
        for word in [old(metadata), old(len), format, old(data), 0, metadata as u32] {
            start.raw(word.to_be_bytes());
        }
        start.raw((len as u64).to_be_bytes()).raw((data as u64).to_be_bytes()).raw([0; 8]);
        out.0[..header].copy_from_slice(&start.0[..header]);
        out.0
    }

    fn write_types(&self, out: &mut Bytes) {
        let (format, has_trees) = (self.format, self.types.iter().all(|own| own.2.is_some()));
        out.terminated(self.version()).int(if has_trees { -2 } else { 19 });
        out.raw(&[has_trees.into()][..(format >= 13).into()]);
        let types = if has_trees || format >= 13 { &self.types[..] } else { &[] };
        out.count(types.len());
        for (at, (class_id, is_stripped, tree)) in types.iter().enumerate() {
            let number = if format >= 16 { *class_id as i32 } else { self.old_number(at) };
            out.int(number).raw(&[(*is_stripped).into()][..(format >= 16).into()]);
            out.raw(&[0xff; 2][..if format >= 17 { 2 } else { 0 }]);
            let hashes = if number < 0 || number == 114 { 32 } else { 16 };
            out.raw(&[0; 32][..if format >= 13 { hashes } else { 0 }]);
            if let Some(tree) = tree {
                tree.write(format, out);
                out.raw(&[0; 4][..if format >= 21 { 4 } else { 0 }]);
            }
        }
        out.raw(&[0; 4][..if format < 14 { 4 } else { 0 }]);
    }

    fn write_table(&self, out: &mut Bytes) {
        let (format, mut start) = (self.format, 0);
        out.count(self.objects.len());
        for Object { id, type_number, bytes } in &self.objects {
            out.align(if format >= 14 { 4 } else { 1 }).id(*id, format);
            out.raw(&(start as u64).to_le_bytes()[..if format >= 22 { 8 } else { 4 }]);
            let (class_id, is_stripped, _) = self.types[*type_number];
            match format {
                16.. => out.count(bytes.len()).count(*type_number),
                _ => out
                    .count(bytes.len())
                    .int(self.old_number(*type_number))
                    .raw((class_id as u16).to_le_bytes()),
            };
            out.raw(&[0; 2][..if format <= 16 { 2 } else { 0 }]);
            out.raw(&[is_stripped.into()][..matches!(format, 15 | 16).into()]);
            start = (start + bytes.len()).next_multiple_of(8);
        }
    }

    fn write_externals(&self, out: &mut Bytes) {
        out.raw(&[0; 4][..if self.format >= 11 { 4 } else { 0 }]).count(self.externals.len());
        for (guid, kind, path) in &self.externals {
            let stored = u128::from_str_radix(guid, 16).unwrap().to_be_bytes();
            out.terminated("")
                .raw(stored.map(|byte| byte.rotate_left(4)))
                .int(*kind)
                .terminated(path);
        }
        if self.format >= 20 {
            out.count(self.managed.len());
        }
        for (names, tree) in &self.managed {
            tree.write(self.format, out.int(-1).raw([0, 0xff, 0xff]).raw([0; 16]));
            names.iter().for_each(|name| _ = out.terminated(name));
        }
        out.terminated("");
    }
}
