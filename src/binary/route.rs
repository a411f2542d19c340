//! Going straight to a few of an object's fields. The way is worked out once for each type.

use super::layout::Layout;
use super::walk::Walk;
use crate::unity::Parsed;

/// The fields of a struct that are wanted or vary in size. The others are only a distance.
pub(crate) struct Route<'a, Key> {
    stops: Vec<RouteStop<'a, Key>>,
    /// The bytes after the last stop, if the route runs to the end of the object.
    rest: Option<usize>,
}

struct RouteStop<'a, Key> {
    /// The bytes between the stop before and this one.
    gap: usize,
    field: &'a Layout,
    key: Option<Key>,
}

impl<'a, Key: Copy + PartialEq> Route<'a, Key> {
    /// A route over all fields. Of several with one key, the first has it.
    pub(crate) fn new(layout: &'a Layout, key_of: impl Fn(&str) -> Option<Key>) -> Self {
        let (mut stops, mut keys, mut gap) = (Vec::new(), Vec::new(), 0);
        for field in &layout.children {
            let key = key_of(&field.name).filter(|key| !keys.contains(key));
            keys.extend(key);
            match field.size.filter(|_| key.is_none() && !field.aligns) {
                Some(size) => gap += size as usize,
                None => stops.push(RouteStop { gap: std::mem::take(&mut gap), field, key }),
            }
        }
        Self { stops, rest: Some(gap) }
    }

    /// The route up to the last field that is wanted.
    pub(crate) fn shortened(mut self) -> Self {
        while self.stops.pop_if(|stop| stop.key.is_none()).is_some() {}
        Self { rest: None, ..self }
    }

    /// Hands each wanted field to `each`, which must pass it.
    #[inline(always)]
    pub(crate) fn follow(
        &self,
        mut walk: Walk<'a>,
        mut each: impl FnMut(&mut Walk<'a>, &'a Layout, Key) -> Parsed<()>,
    ) -> Parsed<()> {
        for &RouteStop { gap, field, key } in &self.stops {
            walk.take(gap)?;
            match key {
                Some(key) => each(&mut walk, field, key)?,
                None => walk.pass(field)?,
            }
        }
        self.rest.map_or(Ok(()), |rest| walk.take(rest).and_then(|_| walk.expect_end()))
    }
}
