//! Calls, and the search of assets.

use std::fmt::Debug;
use std::path::Path;

use sceneskim::{Call, CallArgument, Code, Loader, Match, ObjectId, Query, Result};

use crate::Auto;

implements!(Call: Clone + Debug + PartialEq + Auto);
implements!(CallArgument: Clone + Debug + PartialEq + Auto);

const MISSING_METHOD: Code = Code::MissingMethod;

fn calls(
    it: &Loader,
    paths: &[impl AsRef<Path>],
    method: Option<&str>,
    each: impl FnMut(Result<Call>) -> Result<()> + Send,
) -> Result<()> {
    it.calls(paths, method, each)
}

fn fields(it: Call) {
    let _: [String; 4] = [it.file, it.path, it.event, it.method];
    let _: [Option<String>; 3] = [it.component, it.target, it.target_component];
    let _: (u64, Option<ObjectId>, bool) = (it.line, it.id, it.enabled);
    let _: Option<CallArgument> = it.argument;
}

fn arguments(flag: bool, whole: i64, real: f32, text: String, object: String) -> [CallArgument; 5] {
    [
        CallArgument::Bool(flag),
        CallArgument::Int(whole),
        CallArgument::Float(real),
        CallArgument::String(text),
        CallArgument::Object(object),
    ]
}

fn assets(it: Query, assets: bool) -> Query {
    it.assets(assets)
}

fn name_and_line(it: Match) -> (String, u64) {
    (it.name, it.line)
}
