//! The released items for revisions, settings and the graph of references.

use std::fmt::Debug;
use std::path::Path;
use std::str::FromStr;

use sceneskim::check::{Checker, Level};
use sceneskim::{Chain, Code, Config, Error, Guid, Loader, Result, Unused, UnusedAsset};

use crate::Auto;

implements!(Config: Clone + Debug + Default + Auto);
implements!(Unused: Clone + Debug + PartialEq + Eq + Auto);
implements!(UnusedAsset: Clone + Debug + PartialEq + Eq + Auto);
implements!(Chain: Clone + Debug + PartialEq + Eq + Auto);
implements!(Level: FromStr<Err = Error>);

const _: [Code; 5] = [
    Code::MissingMeta,
    Code::OrphanMeta,
    Code::MissingSubasset,
    Code::ZeroGuid,
    Code::MissingScene,
];

fn configs(file: impl AsRef<Path>) -> Result<[Config; 3]> {
    Ok([Config::new(), Config::isolated(), Config::open(file)?])
}

fn config(it: Config, glob: &str, code: Code, level: Level) -> Result<Config> {
    it.exclude(glob)?.root(glob)?.level_in(glob, code, level)
}

fn checker(it: Checker, config: Config, revision: &str, force: bool) -> Checker {
    it.config(config).since(revision).force_exclude(force)
}

fn revision(it: Loader, repository: impl AsRef<Path>, name: &str) -> Result<Loader> {
    it.revision(repository, name)
}

fn unused(it: &Loader, paths: &[impl AsRef<Path>], config: &Config) -> Result<Unused> {
    it.unused(paths, config)
}

fn why(it: &Loader, asset: impl AsRef<Path>, config: &Config) -> Result<Option<Chain>> {
    it.why(asset, config)
}

fn unused_fields(it: Unused) -> (Vec<UnusedAsset>, Vec<String>) {
    (it.assets, it.notes)
}

fn asset_fields(it: UnusedAsset) -> (String, Option<Guid>, u64) {
    (it.file, it.guid, it.bytes)
}

fn chain_fields(it: Chain) -> (String, Vec<String>) {
    (it.root, it.files)
}
