//! One listener of a UnityEvent, under the keys of every version of Unity.

use std::sync::Arc;

use super::call::CallArgument;
use crate::fields::{Field, Link};
use crate::unity::float;

/// Each has its present key, and then that of the first releases of 4.6.
pub(super) const GROUP: [&str; 2] = ["m_PersistentCalls", "m_PersistentListeners"];
pub(super) const LIST: [&str; 2] = ["m_Calls", "m_Listeners"];
pub(super) const METHOD: [&str; 2] = ["m_MethodName", "methodName"];
pub(super) const TARGET: [&str; 2] = ["m_Target", "instance"];

/// Keys are cut to this length in the path of an event, of which there may be many.
pub(super) const LONGEST_KEY: usize = 256;

#[derive(Clone)]
pub(crate) struct Listener {
    /// The path of the event's field.
    pub(crate) event: Arc<str>,
    pub(super) index: usize,
    /// Empty if none is chosen.
    pub(crate) method: String,
    pub(crate) target: Link,
    /// The full name of the class that had the method when it was chosen. Unity 2020.1 added it.
    pub(super) declared_in: Option<String>,
    pub(super) argument: Option<SavedArgument>,
    pub(crate) is_on: bool,
}

/// With the line that names its method.
pub(super) type Lined = (u64, Listener);

#[derive(Clone)]
pub(super) enum SavedArgument {
    Plain(CallArgument),
    Object(Link),
}

impl Listener {
    /// `get` gives the listener's value at a path.
    pub(super) fn new<'f>(
        event: Arc<str>,
        index: usize,
        get: impl Fn(&str) -> Option<&'f Field>,
    ) -> Self {
        let any = |keys: &[&str]| keys.iter().find_map(|key| get(key));
        let text = |keys: &[&str]| any(keys).and_then(Field::as_str);
        let link = |keys: &[&str]| any(keys).and_then(Field::as_link).unwrap_or(Link::Null);
        // What no override sets in a new listener is zero.
        let number = |keys: &[&str]| text(keys).unwrap_or("0");
        let plain = |argument: Option<CallArgument>| argument.map(SavedArgument::Plain);
        let argument = match number(&["m_Mode", "mode"]) {
            "2" => Some(SavedArgument::Object(link(&[
                "m_Arguments.m_ObjectArgument",
                "arguments.objectArgument",
            ]))),
            "3" => {
                let value = number(&["m_Arguments.m_IntArgument", "arguments.intArgument"]);
                plain(value.parse().ok().map(CallArgument::Int))
            }
            "4" => {
                let value = number(&["m_Arguments.m_FloatArgument", "arguments.floatArgument"]);
                plain(float::single(value).map(CallArgument::Float))
            }
            "5" => {
                let value = text(&["m_Arguments.m_StringArgument", "arguments.stringArgument"]);
                plain(Some(CallArgument::String(value.unwrap_or_default().into())))
            }
            "6" => plain(Some(CallArgument::Bool(number(&["m_Arguments.m_BoolArgument"]) != "0"))),
            _ => None,
        };
        let declared = text(&["m_TargetAssemblyTypeName"]).and_then(|name| name.split(',').next());
        Self {
            event,
            index,
            method: text(&METHOD).unwrap_or_default().into(),
            target: link(&TARGET),
            declared_in: declared.filter(|name| !name.is_empty()).map(String::from),
            argument,
            is_on: text(&["m_CallState", "m_Enabled", "enabled"]) != Some("0"),
        }
    }

    /// The top-level key that the event lies under.
    pub(crate) fn key(&self) -> &str {
        crate::fields::key_of_override(&self.event)
    }
}

/// The event, the index and the listener's own field that an override's path names.
pub(super) fn split_path(path: &str) -> Option<(&str, usize, &str)> {
    let (before, rest) = path.rsplit_once(".Array.data[")?;
    let ((group, list), (index, field)) = (before.rsplit_once('.')?, rest.split_once("].")?);
    let (event, group) = group.rsplit_once('.')?;
    (GROUP.contains(&group) && LIST.contains(&list)).then_some((event, index.parse().ok()?, field))
}
