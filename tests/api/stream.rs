//! Streams of blocks, typed getters, and serde.

use std::borrow::Cow;
use std::fmt::Debug;
use std::ops::Range;

use sceneskim::stream::{Block, BlockReader, Effect, Override, OwnedBlock, Value};
use sceneskim::{
    Diagnostic, Error, ErrorKind, Field, FileId, Guid, Input, Link, ObjectId, Reference, Result,
    Scene,
};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::Auto;

implements!(Block<'static>: Copy + Debug + Auto);
implements!(Value<'static>: Copy + Debug + Auto);
implements!(Override<'static>: Clone + Debug + Auto);
implements!(OwnedBlock: Debug + Auto);
implements!(BlockReader: Debug + Send + Sync);
implements!(FileId: Serialize + DeserializeOwned);
implements!(Guid: Serialize + DeserializeOwned);
implements!(ObjectId: Serialize + DeserializeOwned);
implements!(Reference: DeserializeOwned);
implements!(Link: DeserializeOwned);

fn readers(input: Input, scene: &Scene) -> Result<Vec<Diagnostic>> {
    let damage = input.scan(|block| Some(block.id()), |_: FileId| Err(Error::other("stop")));
    let _: Option<Block<'_>> = input.blocks()?.next_block()?;
    let _: Option<Block<'_>> = scene.block(FileId(1))?.as_ref().map(OwnedBlock::get);
    let _ = ErrorKind::Other;
    damage
}

fn block(it: Block<'_>) -> Result<(&str, &[u8], Value<'_>, Option<Value<'_>>)> {
    let _: (FileId, u32, bool) = (it.id(), it.class_id(), it.is_stripped());
    let _: (Range<u64>, Option<u64>) = (it.span(), it.line());
    it.for_each_reference(|_: String, _: Reference| {}).and(it.validate())?;
    for found in it.overrides() {
        let Override { target: Reference { .. }, effect, .. } = found?;
        match effect {
            Effect::Set { path, value, object, .. } => {
                drop::<(Cow<str>, Value, Reference)>((path, value, object))
            }
            Effect::Add { added: FileId(_), index: Some(0u32), .. } | Effect::Remove => {}
            _ => {}
        }
    }
    Ok((it.class_name(), it.bytes(), it.fields(), it.field("a.b")))
}

fn value(it: Value<'_>) -> Result<(Cow<'_, str>, &str, Option<Value<'_>>)> {
    let _: (i64, bool, f32, f64) = (it.as_i64()?, it.as_bool()?, it.as_f32()?, it.as_f64()?);
    let _: ([f32; 3], Reference) = (it.as_vector()?, it.as_reference()?);
    let _: Option<Result<(Cow<'_, str>, Value<'_>)>> = it.entries()?.next();
    let _: Option<Result<Value<'_>>> = it.items()?.next();
    Ok((it.as_str()?, it.deserialize()?, it.field("a")))
}

fn field(it: &Field) -> Option<Result<&str>> {
    let _: (i64, bool, f32, f64) = (it.as_i64()?, it.as_bool()?, it.as_f32()?, it.as_f64()?);
    let _: ([f32; 3], &[Field], &[(String, Field)]) = (it.as_vector()?, it.items()?, it.entries()?);
    Some(it.deserialize())
}
