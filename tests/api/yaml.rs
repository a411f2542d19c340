//! The released items of `sceneskim::yaml`.

use std::borrow::Cow;
use std::fmt::{Debug, Display};
use std::{error, result};

use sceneskim::yaml::{Block, Document, Entries, Items, Shape, SyntaxError, Value};
use sceneskim::{Error, FileId, Reference, Result};

use crate::Auto;

mod block {
    use super::*;
    implements!(Block<'static>: Clone + Copy + Debug + Auto);
    fn id<'a>(it: &Block<'a>) -> FileId {
        it.id()
    }
    fn class_id<'a>(it: &Block<'a>) -> u32 {
        it.class_id()
    }
    fn class_name<'a>(it: &Block<'a>) -> &'a str {
        it.class_name()
    }
    fn type_name<'a>(it: &Block<'a>) -> &'a str {
        it.type_name()
    }
    fn is_stripped<'a>(it: &Block<'a>) -> bool {
        it.is_stripped()
    }
    fn fields<'a>(it: &Block<'a>) -> Value<'a> {
        it.fields()
    }
    fn field<'a>(it: &Block<'a>, path: &str) -> Option<Value<'a>> {
        it.field(path)
    }
    fn offset<'a>(it: &Block<'a>) -> usize {
        it.offset()
    }
    fn bytes<'a>(it: &Block<'a>) -> &'a [u8] {
        it.bytes()
    }
}

mod entries {
    use super::*;
    implements!(Entries<'static>: Clone + Iterator<Item = result::Result<(Cow<'static, str>, Value<'static>), SyntaxError>> + Debug + Auto);
}

mod items {
    use super::*;
    implements!(Items<'static>: Clone + Iterator<Item = result::Result<Value<'static>, SyntaxError>> + Debug + Auto);
}

mod document {
    use super::*;
    implements!(Document<'static>: Debug + Auto);
    fn new<'a>(bytes: &'a [u8]) -> Result<Document<'a>> {
        Document::new(bytes)
    }
    fn blocks<'a>(it: &Document<'a>) -> impl Iterator<Item = Result<Block<'a>, SyntaxError>> {
        it.blocks()
    }
    fn par_blocks<'a>(
        it: &Document<'a>,
    ) -> impl rayon::iter::ParallelIterator<Item = Result<Block<'a>, SyntaxError>> {
        it.par_blocks()
    }
    fn block<'a>(it: &Document<'a>, id: FileId) -> Option<Block<'a>> {
        it.block(id)
    }
    fn explain<'a>(it: &Document<'a>, error: SyntaxError) -> Error {
        it.explain(error)
    }
}

mod syntax_error {
    use super::*;
    implements!(SyntaxError: Clone + Copy + Debug + PartialEq + Eq + Display + error::Error + Auto);
    fn offset(it: &SyntaxError) -> usize {
        it.offset()
    }
    implements!(Error: From<SyntaxError>);
}

mod shape {
    use super::*;
    implements!(Shape<'static>: Clone + Debug + Auto);
    fn variants<'a>(it: Shape<'a>) {
        match it {
            Shape::Scalar(a) => {
                let _: Cow<'a, str> = a;
            }
            Shape::Mapping(a) => {
                let _: Entries<'a> = a;
            }
            Shape::Sequence(a) => {
                let _: Items<'a> = a;
            }
        }
    }
}

mod value {
    use super::*;
    implements!(Value<'static>: Clone + Copy + Debug + Auto);
    fn as_str<'a>(it: Value<'a>) -> result::Result<Cow<'a, str>, SyntaxError> {
        it.as_str()
    }
    fn as_i64<'a>(it: Value<'a>) -> result::Result<i64, SyntaxError> {
        it.as_i64()
    }
    fn as_bool<'a>(it: Value<'a>) -> result::Result<bool, SyntaxError> {
        it.as_bool()
    }
    fn as_f32<'a>(it: Value<'a>) -> result::Result<f32, SyntaxError> {
        it.as_f32()
    }
    fn as_f64<'a>(it: Value<'a>) -> result::Result<f64, SyntaxError> {
        it.as_f64()
    }
    fn as_vector<'a, const N: usize>(it: Value<'a>) -> result::Result<[f32; N], SyntaxError> {
        it.as_vector()
    }
    fn as_reference<'a>(it: Value<'a>) -> result::Result<Reference, SyntaxError> {
        it.as_reference()
    }
    fn shape<'a>(it: Value<'a>) -> result::Result<Shape<'a>, SyntaxError> {
        it.shape()
    }
    fn entries<'a>(it: Value<'a>) -> result::Result<Entries<'a>, SyntaxError> {
        it.entries()
    }
    fn items<'a>(it: Value<'a>) -> result::Result<Items<'a>, SyntaxError> {
        it.items()
    }
    fn get<'a>(it: Value<'a>, key: &str) -> Option<Value<'a>> {
        it.get(key)
    }
    fn field<'a>(it: Value<'a>, path: &str) -> Option<Value<'a>> {
        it.field(path)
    }
    fn validate<'a>(it: Value<'a>) -> result::Result<(), SyntaxError> {
        it.validate()
    }
    fn raw<'a>(it: Value<'a>) -> &'a [u8] {
        it.raw()
    }
    fn offset<'a>(it: Value<'a>) -> usize {
        it.offset()
    }
}
