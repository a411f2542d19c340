//! Text that has been understood once, and what it meant. Equal text means the same.

use fearless_simd::Simd;

use crate::base::Ix;
use crate::records::record::ClassKey;
use crate::yaml::Quick;

const SLOTS: usize = 2048;

/// The text of each script from its `m_Script` to its `m_EditorClassIdentifier`. Comparing that
/// costs less than decoding the guid and looking it up.
#[derive(Default)]
pub(super) struct LearntScripts {
    /// By a hash of the reference; empty until the first script. A collision only costs time.
    slots: Vec<Option<Ix<LearntScript>>>,
    scripts: Vec<LearntScript>,
}

#[repr(C, align(64))]
struct LearntScript {
    /// Filled up with zeros.
    text: [u8; 192],
    len: usize,
    class: Ix<ClassKey>,
}

impl LearntScripts {
    /// The class, if the value of `m_Script` at `fields` starts a text that is known.
    #[inline(always)]
    pub(super) fn class<S: Simd>(&self, fields: Quick<'_, S>) -> Option<Ix<ClassKey>> {
        let known = &self.scripts[(*self.slots.get(slot(fields.ahead()?))?)?];
        fields.goes_on_with(&known.text, known.len).then_some(known.class)
    }

    #[cold]
    pub(super) fn learn(&mut self, text: &[u8], class: Ix<ClassKey>) {
        let mut script = LearntScript { text: [0; _], len: text.len(), class };
        let (Some(start), Some(room)) = (text.first_chunk(), script.text.get_mut(..text.len()))
        else {
            return;
        };
        if text.contains(&0) {
            return;
        }
        room.copy_from_slice(text);
        self.slots.resize(SLOTS, None);
        match &mut self.slots[slot(start)] {
            Some(taken) => self.scripts[*taken] = script,
            free => {
                *free = Some(Ix::new(self.scripts.len()));
                self.scripts.push(script);
            }
        }
    }
}

/// Scripts differ in their guid, or within an assembly in their ID.
#[inline(always)]
fn slot(reference: &[u8; 40]) -> usize {
    let [_, id, _, _, guid] = reference.as_chunks().0 else { unreachable!("40 bytes are 5 words") };
    let mixed = u64::from_le_bytes(*id).rotate_left(4) ^ u64::from_le_bytes(*guid);
    (mixed.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - SLOTS.ilog2())) as usize
}
