//! A build's files, packed as `data.unity3d`.

use super::types::Bytes;

const LZ4: u32 = 2;

/// Blocks have `block_size` bytes before they are packed. `flags` says where the directory is, and
/// whether the data is aligned.
pub fn archive(files: &[(&str, Vec<u8>)], version: u32, flags: u32, block_size: usize) -> Vec<u8> {
    let word = |size: usize| (size as u32).to_be_bytes();
    let joined: Vec<u8> = files.iter().flat_map(|(_, bytes)| bytes.iter().copied()).collect();
    let (mut directory, mut data, mut at) = (Bytes::default(), Bytes::default(), 0);
    directory.raw([0; 16]).raw(word(joined.len().div_ceil(block_size)));
    for (block, is_stored) in
        joined.chunks(block_size).zip([false, false, true].into_iter().cycle())
    {
        let packed = if is_stored { block.into() } else { lz4_flex::block::compress(block) };
        directory
            .raw(word(block.len()))
            .raw(word(packed.len()))
            .raw([0, if is_stored { 0 } else { 3 }]);
        data.raw(packed);
    }
    directory.raw(word(files.len()));
    for (name, bytes) in files {
        directory.raw(u64::to_be_bytes(at)).raw((bytes.len() as u64).to_be_bytes());
        directory.raw(word(4)).terminated(name);
        at += bytes.len() as u64;
    }
    let (packed, mut out) = (lz4_flex::block::compress(&directory.0), Bytes::default());
    out.terminated("UnityFS")
        .raw(version.to_be_bytes())
        .terminated("5.x.x")
        .terminated("2021.3.45f1");
    out.raw([0; 8])
        .raw(word(packed.len()))
        .raw(word(directory.0.len()))
        .raw((flags | LZ4).to_be_bytes());
    let (before, after) =
        if flags & 0x80 == 0 { (&packed[..], &[][..]) } else { (&[][..], &packed[..]) };
    out.align(if version >= 7 { 16 } else { 1 }).raw(before).align(if flags & 0x200 == 0 {
        1
    } else {
        16
    });
    out.raw(data.0).raw(after);
    out.0
}
