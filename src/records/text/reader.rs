//! Turning a block into records, however it is laid out. This is the twin of `quick`, and the one
//! reader that reports faults. The field names of Unity's eras end here.

use crate::base::Ix;
use crate::blocks::Parsed;
use crate::files::HEAD;
use crate::records::builder::RecordBuilder;
use crate::records::record::{Labels, Role, RootOrder, UNREADABLE};
use crate::unity::{Cause, FileId, Placement, SyntaxError, class};
use crate::yaml::{Block, Seeker, Value};

/// Whether the hierarchy needs more of a long block than its `head`.
pub(crate) fn needs_whole(class_id: u32, head: &[u8], details: bool) -> bool {
    // A key near the end of the head could have its value cut off.
    let head = &head[..head.len().min(HEAD - 1024)];
    let lacks = |key: &str| memchr::memmem::find(head, format!("\n  {key}:").as_bytes()).is_none();
    let is_script = class_id == class::MONO_BEHAVIOUR;
    class::is_structure(class_id)
        || class::by_id(class_id).is_none_or(|known| known.is_component)
            && (lacks("m_GameObject")
                || details && lacks("m_Enabled")
                || is_script && (lacks("m_Script") || lacks("m_EditorClassIdentifier")))
}

/// Reads what it can of a transform's values, and returns the first fault beside them.
fn placement(mut fields: Seeker<'_>, rect: bool) -> (Placement, Parsed<()>) {
    let mut placement = Placement::unknown(rect);
    let outcomes = placement.keys().map(|(vector, key)| {
        let Some(numbers) = fields.find(key) else { return Ok(()) };
        numbers.entries()?.try_for_each(|entry| {
            let (letter, number) = entry?;
            if let Some(axis) = Placement::axis_in(vector, letter.as_bytes()) {
                placement.set(axis, number.as_f32()?);
            }
            Ok(())
        })
    });
    let outcome = outcomes.fold(Ok(()), Result::and);
    (placement, outcome)
}

/// Reads one block.
pub(super) struct BlockReader<'s> {
    out: &'s mut RecordBuilder,
    details: bool,
    /// Whether the block ends the file, and so may be cut off.
    is_last: bool,
    /// Its first fault, and the offset of that.
    fault: Option<(Cause, usize)>,
}

impl<'s, 'a> BlockReader<'s> {
    pub(super) fn new(out: &'s mut RecordBuilder, details: bool, is_last: bool) -> Self {
        Self { out, details, is_last, fault: None }
    }

    /// `line` is that of the header, and `marks` has the overrides of an instance that may matter.
    #[inline(never)]
    pub(super) fn read(mut self, block: Block<'a>, line: usize, marks: &[usize]) -> Role {
        let role = self.block(block, marks);
        if self.fault.is_some() || self.is_last {
            self.report(block, line);
        }
        role
    }

    #[inline(always)]
    fn block(&mut self, block: Block<'a>, marks: &[usize]) -> Role {
        if block.is_stripped() {
            return self.stripped(block).unwrap_or_else(|| self.lacks("m_PrefabInstance"));
        }
        match block.class_id() {
            class::GAME_OBJECT => self.game_object(block),
            class::TRANSFORM | class::RECT_TRANSFORM => self.transform(block),
            class::PREFAB_INSTANCE => self.instance(block, marks),
            class::SCENE_ROOTS => self.scene_roots(block),
            _ if block.bytes().len() <= HEAD => self.component(block),
            _ => self.long_component(block),
        }
    }

    #[inline(always)]
    fn game_object(&mut self, block: Block<'a>) -> Role {
        let mut fields = block.fields().seeker();
        fields.skip_preamble();
        match self.sole(&mut fields, "m_Component") {
            Some(list) => {
                let read = list.for_each_reference(true, |to| self.out.list_component(to.file_id));
                self.take(read);
            }
            None => match self.unmarked_stripped(block, "m_Name") {
                Some(role) => return role,
                None => _ = self.lacks("m_Component"),
            },
        }
        if self.details {
            let labels = self.labels(fields);
            self.out.labels.push(labels);
        }
        if let Some(name) = self.defaulted(&mut fields, "m_Name", Value::as_str) {
            self.out.names.extend_from_slice(name.as_bytes());
        }
        let active = self.defaulted(&mut fields, "m_IsActive", Value::as_bool).unwrap_or(true);
        self.out.add_object(block.id(), active)
    }

    fn labels(&mut self, mut fields: Seeker<'a>) -> Labels {
        let layer = fields.find("m_Layer").and_then(|layer| self.take(layer.as_i64()));
        let tag = fields.find("m_TagString").and_then(|tag| self.take(tag.as_str()));
        Labels {
            layer: layer.and_then(|layer| layer.try_into().ok()),
            tag: tag.map(|tag| self.out.add_tag(tag.as_bytes())),
        }
    }

    fn transform(&mut self, block: Block<'a>) -> Role {
        let (mut fields, rect) =
            (block.fields().seeker(), block.class_id() == class::RECT_TRANSFORM);
        let is_own = fields.skip_preamble();
        let Some(owner) = fields.find("m_GameObject") else {
            return self
                .unmarked_stripped(block, "m_Father")
                .unwrap_or_else(|| self.lacks("m_GameObject"));
        };
        let Some(game_object) = self.link(owner) else { return Role::Other };
        if !is_own
            && let mut head = block.fields().seeker()
            && let Some(instance) =
                head.find("m_PrefabInstance").or_else(|| head.find("m_PrefabInternal"))
            && let Some(instance) = self.link(instance)
        {
            self.out.add_inlined(instance);
        }
        if self.details {
            let (placement, outcome) = placement(fields, rect);
            self.take(outcome);
            self.out.placements.push(placement);
        }
        if let Some(list) = self.sole(&mut fields, "m_Children") {
            let read = list.for_each_reference(false, |child| self.out.list_child(child.file_id));
            self.take(read);
        }
        // An unreadable parent must not pass for a root, so it becomes one that cannot exist.
        let father = match self.sole(&mut fields, "m_Father") {
            Some(father) => self.link(father),
            None => {
                self.lacks("m_Father");
                None
            }
        };
        let order =
            self.sole(&mut fields, "m_RootOrder").and_then(|order| self.take(order.as_i64()));
        let ids = [block.id(), game_object, father.unwrap_or(UNREADABLE)];
        self.out.add_transform(ids, order.map_or(RootOrder::UNSET, RootOrder::new), rect)
    }

    fn instance(&mut self, block: Block<'a>, marks: &[usize]) -> Role {
        let (record, node) =
            (Ix::new(self.out.instances.records.len()), Ix::new(self.out.nodes.len()));
        if !self.out.instances.read(block, marks, node, self.details, &mut self.fault) {
            return Role::Other;
        }
        self.out.add_instance(block.id(), record, self.details)
    }

    #[cold]
    fn long_component(&mut self, block: Block<'a>) -> Role {
        let head = block.head(HEAD);
        let is_needed = needs_whole(block.class_id(), head.bytes(), self.details);
        self.component(if is_needed { block } else { head })
    }

    #[inline(always)]
    fn component(&mut self, block: Block<'a>) -> Role {
        let class = self.out.classes.plain(block.class_id(), || block.type_name());
        let Some(mut class) = class else { return Role::Other };
        let mut fields = block.fields().seeker();
        fields.skip_preamble();
        let Some(owner) = fields.find("m_GameObject") else {
            return self.unmarked_stripped(block, "m_GameObject").unwrap_or_else(|| {
                match class::by_id(block.class_id()) {
                    Some(_) => {
                        self.lacks_if_last("m_GameObject", Role::Component { class, enabled: true })
                    }
                    None => Role::Other,
                }
            });
        };
        if let Some(owner) = self.link(owner) {
            self.out.add_owner(owner);
        }
        let enabled = self.details.then(|| { fields }.find("m_Enabled")).flatten();
        let enabled = enabled.and_then(|enabled| self.take(enabled.as_bool())).unwrap_or(true);
        if block.class_id() == class::MONO_BEHAVIOUR {
            let Some(script) = fields.find("m_Script") else {
                return self.lacks_if_last("m_Script", Role::Component { class, enabled });
            };
            let script = self.take(script.as_reference()).unwrap_or_default();
            let hint = fields.find("m_EditorClassIdentifier").map(Value::first_line_text);
            class = self
                .out
                .classes
                .of(block.class_id(), script, hint.unwrap_or_default())
                .unwrap_or(class);
        }
        Role::Component { class, enabled }
    }

    fn scene_roots(&mut self, block: Block<'a>) -> Role {
        let mut fields = block.fields().seeker();
        let Some(list) = fields.find("m_Roots").or_else(|| fields.find("m_RootObjects")) else {
            return self.lacks("m_Roots");
        };
        let mut roots = Vec::new();
        let read = list.for_each_reference(false, |root| roots.push(root.file_id));
        self.take(read);
        let block = self.out.block();
        self.out.roots.get_or_insert((block, roots));
        Role::Other
    }

    fn stripped(&mut self, block: Block<'a>) -> Option<Role> {
        let mut fields = block.head(HEAD).fields().seeker();
        let source = fields
            .find("m_CorrespondingSourceObject")
            .or_else(|| fields.find("m_PrefabParentObject"));
        let instance =
            fields.find("m_PrefabInstance").or_else(|| fields.find("m_PrefabInternal"))?;
        let source = source.and_then(|source| self.link(source)).unwrap_or_default();
        let instance = self.link(instance)?;
        Some(self.out.add_stripped(instance, source))
    }

    /// Very old scenes omit the word `stripped`. Such a block names an instance and lacks `own`.
    #[cold]
    fn unmarked_stripped(&mut self, block: Block<'a>, own: &'static str) -> Option<Role> {
        let mut fields = block.fields().seeker();
        let instance =
            fields.find("m_PrefabInternal").or_else(|| fields.find("m_PrefabInstance"))?;
        let linked = instance.as_reference().is_ok_and(|instance| !instance.file_id.is_null());
        (linked && fields.find(own).is_none()).then(|| self.stripped(block))?
    }

    #[inline(always)]
    fn link(&mut self, value: Value<'a>) -> Option<FileId> {
        self.take(value.as_reference()).map(|reference| reference.file_id)
    }

    /// Finds a field that shapes the hierarchy. A merge that kept both sides has left two.
    #[inline(always)]
    fn sole(&mut self, fields: &mut Seeker<'a>, key: &'static str) -> Option<Value<'a>> {
        let first = fields.find(key)?;
        self.take(fields.expect_no_second(first, key));
        Some(first)
    }

    /// Reads a field that Unity always writes, but can do without.
    #[inline(always)]
    fn defaulted<T>(
        &mut self,
        fields: &mut Seeker<'a>,
        key: &'static str,
        read: impl FnOnce(Value<'a>) -> Result<T, SyntaxError>,
    ) -> Option<T> {
        let Some(value) = self.sole(fields, key) else {
            let cause =
                if self.is_last { Cause::MissingField(key) } else { Cause::DefaultedField(key) };
            self.fault.get_or_insert((cause, 0));
            return None;
        };
        self.take(read(value))
    }

    #[inline(always)]
    fn take<T>(&mut self, outcome: Result<T, SyntaxError>) -> Option<T> {
        outcome.map_err(|error| _ = self.fault.get_or_insert(Cause::of_text(error))).ok()
    }

    #[cold]
    fn lacks(&mut self, key: &'static str) -> Role {
        self.fault.get_or_insert((Cause::MissingField(key), 0));
        Role::Other
    }

    #[cold]
    fn lacks_if_last(&mut self, key: &'static str, role: Role) -> Role {
        if self.is_last {
            self.lacks(key);
        }
        role
    }

    /// Records the fault of a block. A missing field, or the end of the file, is reason enough to
    /// parse all of it, which often finds a better explanation.
    #[cold]
    fn report(&mut self, block: Block<'a>, line: usize) {
        // Only a short block is sure to be here whole, wherever the chunks are cut.
        let whole = block.bytes().len() < HEAD
            || class::is_structure(block.class_id()) && self.fault.is_some();
        let fault = match self.fault.take() {
            known @ Some((Cause::Text(_), _)) => known,
            lack => whole
                .then(|| block.fields().validate().err())
                .flatten()
                .map(Cause::of_text)
                .or(lack),
        };
        self.out.problems.extend(fault.map(|(cause, at)| block.problem(line as u64, cause, at)));
    }
}
