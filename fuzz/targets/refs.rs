//! What a file needs, and the places in it that use an asset.

#![cfg_attr(fuzzing, no_main)]

use sceneskim::internals::project::{needs, users};
use sceneskim_fuzz::bundle::{self, GUIDS, PROJECT};
use sceneskim_fuzz::dice;

sceneskim_fuzz::target!(run, STRUCTURE);

fn run(bytes: &[u8]) {
    let (files, mut dice) = (bundle::files(bytes), dice(bytes));
    let (loader, at) = (bundle::install(&files), dice.usize(..files.len()));
    let (file, text) = (PROJECT.path(at), files[at]);
    let lines = 1..=1 + memchr::memchr_iter(b'\n', text).count() as u64;
    let guid = GUIDS[dice.usize(..GUIDS.len())];
    if dice.bool() {
        let Ok(direct) = needs(&loader, file, false) else { return };
        assert!(direct.iter().all(|(_, line)| lines.contains(line)), "{direct:?}");
        if dice.u8(..8) == 0 {
            let all = needs(&loader, file, true).unwrap();
            assert!(direct.iter().all(|need| all.contains(need)), "{direct:?} {all:?}");
        }
    } else if let Ok(places) = users(&loader, guid, file) {
        assert!(places.iter().all(|(line, _)| lines.contains(line)), "{places:?}");
        let spelt = format!("guid: {guid},");
        let is_written = memchr::memmem::find_iter(text, &spelt).any(|at| {
            let line = text[..at].rsplit(|&byte| byte == b'\n').next().unwrap_or_default();
            !line.contains(&b'%') && !line.contains(&b'#')
        });
        // Only text that is in no block can hide a use, and that is reported as damage.
        let is_sound = || loader.open(file).is_ok_and(|scene| !scene.is_damaged());
        assert!(!is_written || !places.is_empty() || !is_sound(), "no use of {guid}");
        if let Some((path, id)) =
            places.into_iter().find_map(|(_, object)| object).filter(|_| dice.u8(..4) == 0)
            && let Ok(scene) = loader.expand(true).open(file)
        {
            assert_eq!(scene.at_path(&path).map(|node| node.id()), Some(id));
        }
    }
}
