//! The listeners that one block spells out, and where.

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

use memchr::memmem::Finder;

use super::listener::{GROUP, LIST, LONGEST_KEY, Listener, METHOD, TARGET, split_path};
use crate::base::text::clipped;
use crate::blocks::{Block, Parsed, Setting, Shape, Value};
use crate::fields::{Field, FieldValue, Link};
use crate::unity::Reference;

/// What both keys of the method end in.
pub(super) static METHOD_MARK: LazyLock<Finder<'static>> =
    LazyLock::new(|| Finder::new("ethodName"));
/// What both keys of an event's group start with.
static GROUP_MARK: LazyLock<Finder<'static>> = LazyLock::new(|| Finder::new(".m_Persistent"));

/// The overrides of an instance on one listener.
pub(crate) struct OverriddenListener {
    /// The component in the source.
    pub(super) owner: Reference,
    /// With no more than the overrides say.
    pub(super) listener: Listener,
    /// The lines that give the method and the target.
    pub(super) method_line: Option<u64>,
    pub(super) target_line: Option<u64>,
}

/// The listeners of a script's block that name a method, each with the line of that name. The
/// block starts on `line`.
pub(crate) fn saved_listeners(block: Block<'_>, line: u64) -> Parsed<Vec<(u64, Listener)>> {
    let mut found = Vec::new();
    if block.stored_text().is_none_or(|text| METHOD_MARK.find(text).is_some()) {
        gather(block.fields(), 0, &mut String::new(), &mut found)?;
    }
    if found.is_empty() {
        return Ok(Vec::new());
    }
    let mut lines = block.lines(line);
    Ok(found.into_iter().map(|(at, listener)| (lines.line_of(at), listener)).collect())
}

fn gather(
    value: Value<'_>,
    depth: usize,
    path: &mut String,
    found: &mut Vec<(usize, Listener)>,
) -> Parsed<()> {
    let len = path.len();
    match value.shape_at(depth)? {
        Shape::Scalar(_) => {}
        Shape::Mapping(entries) => {
            for entry in entries {
                let (key, inner) = entry?;
                if GROUP.contains(&&*key) {
                    group(inner, depth, path, found)?;
                } else if inner.has_lines() {
                    path.extend([if len == 0 { "" } else { "." }, &clipped(&key, LONGEST_KEY)]);
                    gather(inner, depth + 1, path, found)?;
                    path.truncate(len);
                }
            }
        }
        Shape::Sequence(items) => {
            // The items of a list are of one kind.
            let items = items.take_while(|item| item.as_ref().map_or(true, |it| it.has_lines()));
            for (at, item) in items.enumerate() {
                path.extend(["[", itoa::Buffer::new().format(at), "]"]);
                gather(item?, depth + 1, path, found)?;
                path.truncate(len);
            }
        }
    }
    Ok(())
}

fn group(
    group: Value<'_>,
    depth: usize,
    event: &str,
    found: &mut Vec<(usize, Listener)>,
) -> Parsed<()> {
    // Other libraries use these keys for other shapes.
    let Shape::Mapping(entries) = group.shape_at(depth)? else { return Ok(()) };
    for entry in entries {
        let (key, list) = entry?;
        let Shape::Sequence(items) = list.shape_at(depth)? else { continue };
        let mut shared = None::<Arc<str>>;
        for (index, item) in items.enumerate().filter(|_| LIST.contains(&&*key)) {
            let item = item?;
            let Shape::Mapping(members) = item.shape_at(depth)? else { continue };
            let fields = Field::parse(item, depth, &|to| Link::new(to, Into::into))?;
            let event = shared.get_or_insert_with(|| event.into()).clone();
            let mut listener = Some(Listener::new(event, index, |path| fields.get(path)));
            for member in members {
                let (key, name) = member?;
                // A merge may have left the key twice, which is reported as such.
                if let Some(listener) = listener.take_if(|_| METHOD.contains(&&*key)) {
                    let named = Listener { method: name.as_str()?.into(), ..listener };
                    found.extend((!named.method.is_empty()).then_some((name.offset(), named)));
                }
            }
        }
    }
    Ok(())
}

/// The listeners whose method or target an instance's block overrides. It starts on `line`.
pub(crate) fn overridden_listeners(block: Block<'_>, line: u64) -> Parsed<Vec<OverriddenListener>> {
    if GROUP_MARK.find(block.bytes()).is_none() {
        return Ok(Vec::new());
    }
    let (mut all, mut lines) = (BTreeMap::<_, BTreeMap<_, _>>::new(), block.lines(line));
    for setting in block.settings() {
        let (owner, Setting { path, value, object }) = setting?;
        let path = path.as_str()?;
        let Some((event, index, field)) = split_path(&path) else { continue };
        let to = object.map_or(Ok(Reference::default()), Value::as_reference)?;
        let (set, place) = match object.filter(|_| !to.file_id.is_null()) {
            Some(object) => (FieldValue::Link(Link::new(to, Into::into)), object),
            None => (FieldValue::Scalar(value.as_str()?.into()), value),
        };
        let key = (owner.guid, owner.file_id, event.replace(".Array.data[", "["), index);
        let set = (lines.line_of(place.offset()), Field::from(set));
        all.entry(key).or_default().insert(field.to_owned(), set);
    }
    let listeners = all.into_iter().filter_map(|((guid, file_id, event, index), fields)| {
        let line = |keys: [&str; 2]| keys.iter().find_map(|&key| Some(fields.get(key)?.0));
        let (method_line, target_line) = (line(METHOD), line(TARGET));
        method_line.or(target_line)?;
        let listener = Listener::new(event.into(), index, |path| Some(&fields.get(path)?.1));
        let owner = Reference { file_id, guid };
        Some(OverriddenListener { owner, listener, method_line, target_line })
    });
    Ok(listeners.collect())
}
