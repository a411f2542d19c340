//! The input slots of a shader graph that an edge feeds. Unity keeps their own values, unused.

use std::ops::Range;

use foldhash::{HashMap, HashSet};
use memchr::memmem;
use simd_json::prelude::*;
use simd_json::tape::Value;

use crate::base::text::LineCounter;

/// The lines of each such slot, in order. A graph is a series of JSON objects, which name each
/// other by ID. One that cannot be read feeds nothing.
pub(crate) fn fed_slots(graph: &[u8]) -> Vec<Range<u64>> {
    let (mut inputs, mut owners, mut slots) = (HashSet::default(), HashMap::default(), Vec::new());
    let (mut lines, mut start) = (LineCounter::new(graph), 0);
    for end in memmem::find_iter(graph, "\n}").map(|at| at + 2) {
        let (mut text, place) = (graph[start..end].to_vec(), lines.line_of(start));
        start = end;
        let Ok(tape) = simd_json::to_tape(&mut text) else { continue };
        let part = tape.as_value();
        let Some(own) = part.get_str("m_ObjectId").map(String::from) else { continue };
        for edge in part.get_array("m_Edges").iter().flatten() {
            let input = |it: Value<'_, '_>| id_of(it.get("m_Node")?).zip(it.get_i64("m_SlotId"));
            inputs.extend(edge.get("m_InputSlot").and_then(input));
        }
        for slot in part.get_array("m_Slots").iter().flatten() {
            owners.extend(id_of(slot).map(|slot| (slot, own.clone())));
        }
        slots.extend(part.get_i64("m_Id").map(|number| (own, number, place..lines.line_of(end))));
    }
    let is_fed = |own: &String, number| {
        owners.get(own).is_some_and(|node: &String| inputs.contains(&(node.clone(), number)))
    };
    slots.into_iter().filter(|(own, number, _)| is_fed(own, *number)).map(|slot| slot.2).collect()
}

fn id_of(link: Value<'_, '_>) -> Option<String> {
    link.get_str("m_Id").map(String::from)
}
