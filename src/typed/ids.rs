//! IDs and references for serde. An ID is text, as in the command's JSON, since most pass 2^53.

use std::fmt::Display;
use std::str::FromStr;

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::fields::Link;
use crate::unity::{FileId, Guid, ObjectId, Reference};

fn parse<'de, D: Deserializer<'de>, T: FromStr<Err: Display>>(from: D) -> Result<T, D::Error> {
    String::deserialize(from)?.parse().map_err(D::Error::custom)
}

macro_rules! as_text {
    ($($id:ty: $of:expr,)*) => {$(
        impl Serialize for $id {
            fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
                to.collect_str(self)
            }
        }

        impl<'de> Deserialize<'de> for $id {
            fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
                parse(from).map($of)
            }
        }
    )*};
}

as_text! {
    FileId: FileId,
    Guid: std::convert::identity,
    ObjectId: std::convert::identity,
}

/// `{fileID: 4, guid: …}`
#[derive(Deserialize)]
#[serde(expecting = "a reference")]
struct WrittenReference<Id> {
    #[serde(rename = "fileID")]
    id: Id,
    #[serde(default, deserialize_with = "some_guid")]
    guid: Option<Guid>,
}

fn some_guid<'de, D: Deserializer<'de>>(from: D) -> Result<Option<Guid>, D::Error> {
    parse(from).map(Some)
}

impl<'de> Deserialize<'de> for Reference {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let WrittenReference { id, guid } = Deserialize::deserialize(from)?;
        Ok(Self { file_id: id, guid })
    }
}

impl<'de> Deserialize<'de> for Link {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let WrittenReference::<ObjectId> { id, guid } = Deserialize::deserialize(from)?;
        Ok(Self::new(Reference { file_id: id.file_id, guid }, |_| id))
    }
}
