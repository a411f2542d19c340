//! The names of the resources that are built into Unity.

use std::sync::LazyLock;

use foldhash::HashMap;

use super::id::{FileId, Guid};

static NAMES: LazyLock<HashMap<(Guid, FileId), &str>> = LazyLock::new(|| {
    let row = |line: &'static str| {
        let (letter, rest) = line.split_once('\t')?;
        let (id, name) = rest.split_once('\t')?;
        let guid = Guid::from_hex(format!("{letter:0>17}{:015}", 0).as_bytes())?;
        Some(((guid, FileId(id.parse().ok()?)), name))
    };
    include_str!("built-in.tsv").lines().filter_map(row).collect()
});

/// Such as `Cube` or `Skybox/Procedural`. Those that the editor hides from users have none.
pub(crate) fn name(guid: Guid, file_id: FileId) -> Option<&'static str> {
    guid.is_builtin().then(|| NAMES.get(&(guid, file_id)).copied())?
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_row_is_read() {
        assert_eq!(super::NAMES.len() + 1, include_str!("built-in.tsv").lines().count());
    }
}
