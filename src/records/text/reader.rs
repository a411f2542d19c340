//! Turning the blocks of one chunk into records. The field names of Unity's eras end here.

use foldhash::HashMap;

use crate::base::{Ix, Span};
use crate::blocks::Parsed;
use crate::records::builder::RecordBuilder;
use crate::records::instances::InstanceBuilder;
use crate::records::record::{
    BlockEntry, BlockLink, ClassKey, Labels, NodeRecord, Role, RootOrder, StrippedRecord,
    TransformRecord, UNREADABLE,
};
use crate::unity::{Cause, FileId, Placement, Reference, SyntaxError, class};
use crate::yaml::simd::Marks;
use crate::yaml::{Block, Chunk, HEAD, Seeker, Splitter, Value};

/// Whether the hierarchy needs more of a long block than its `head`.
pub(crate) fn needs_whole(class_id: u32, head: &[u8], details: bool) -> bool {
    // A key near the end of the head could have its value cut off.
    let head = &head[..head.len().min(HEAD - 1024)];
    let lacks = |key: &str| memchr::memmem::find(head, format!("\n  {key}:").as_bytes()).is_none();
    let is_script = class_id == class::MONO_BEHAVIOUR;
    is_structure(class_id)
        || class::by_id(class_id).is_none_or(|known| known.is_component)
            && (lacks("m_GameObject")
                || details && lacks("m_Enabled")
                || is_script && (lacks("m_Script") || lacks("m_EditorClassIdentifier")))
}

fn is_structure(class_id: u32) -> bool {
    use class::*;
    matches!(class_id, GAME_OBJECT | TRANSFORM | RECT_TRANSFORM | PREFAB_INSTANCE | SCENE_ROOTS)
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

impl RecordBuilder {
    /// Reads a chunk, and returns how many newlines it has.
    pub(crate) fn read(&mut self, chunk: Chunk<'_>, details: bool) -> u64 {
        let mut splitter = Splitter::new(chunk);
        splitter.marks =
            Some(Marks { initials: InstanceBuilder::initials(details), found: Vec::new() });
        let mut reader = BlockReader {
            out: self,
            details,
            classes: HashMap::default(),
            recent_classes: [None; _],
            last_object: (FileId::NULL, None),
            is_last: false,
            fault: None,
        };
        while let Some((block, line)) = splitter.next() {
            let marks = splitter.marks.as_ref().map_or(&[][..], |marks| &marks.found);
            let end = block.offset() + block.bytes().len();
            reader.is_last = chunk.ends_input && end == chunk.bytes.len();
            let role = reader.block(block, marks);
            reader.out.entries.push(BlockEntry::new(block.id(), block.offset(), line, role));
            if reader.fault.is_some() || reader.is_last {
                reader.report(block, line);
            }
        }
        self.problems.append(&mut splitter.damage);
        splitter.newlines as u64
    }
}

/// A class ID, a script and a hint, as they are written.
type WrittenClass<'a> = (u32, Reference, &'a [u8]);

struct BlockReader<'s, 'a> {
    out: &'s mut RecordBuilder,
    details: bool,
    /// `None` for what is no component.
    classes: HashMap<WrittenClass<'a>, Option<Ix<ClassKey>>>,
    /// The same for classes without a script, by the low bits of their ID.
    recent_classes: [Option<(u32, Option<Ix<ClassKey>>)>; 128],
    /// The ID and the block of the last GameObject.
    last_object: (FileId, Option<Ix<BlockEntry>>),
    /// Whether the current block ends the file, and so may be cut off.
    is_last: bool,
    /// The first fault of the current block, and its offset.
    fault: Option<(Cause, usize)>,
}

impl<'a> BlockReader<'_, 'a> {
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
        match fields.find("m_Component") {
            Some(list) => {
                let components = &mut self.out.components;
                let read =
                    list.for_each_reference(true, |to| components.push(BlockLink::new(to.file_id)));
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
            self.out.names.push_str(&name);
        }
        let active = self.defaulted(&mut fields, "m_IsActive", Value::as_bool).unwrap_or(true);
        self.last_object = (block.id(), Some(Ix::new(self.out.entries.len())));
        Role::Object(self.node(block, active))
    }

    fn labels(&mut self, mut fields: Seeker<'a>) -> Labels {
        let layer = fields.find("m_Layer").and_then(|layer| self.take(layer.as_i64()));
        let tag = fields.find("m_TagString").and_then(|tag| self.take(tag.as_str()));
        Labels {
            layer: layer.and_then(|layer| layer.try_into().ok()),
            tag: tag.map(|tag| Span::of_pushed(&mut self.out.instances.values, &tag)),
        }
    }

    #[inline(always)]
    fn node(&mut self, block: Block<'a>, active: bool) -> Ix<NodeRecord> {
        let out = &mut *self.out;
        let ends = [out.names.len(), out.components.len()];
        out.nodes.push(NodeRecord::new(block.id(), out.entries.len(), active, ends));
        Ix::new(out.nodes.len() - 1)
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
        let record = Ix::new(self.out.transforms.len());
        if !is_own
            && let mut head = block.fields().seeker()
            && let Some(instance) =
                head.find("m_PrefabInstance").or_else(|| head.find("m_PrefabInternal"))
            && let Some(instance) = self.link(instance).filter(|instance| !instance.is_null())
        {
            self.out.inlined_transforms.push((record, instance));
        }
        if self.details {
            let (placement, outcome) = placement(fields, rect);
            self.take(outcome);
            self.out.placements.push(placement);
        }
        if let Some(list) = fields.find("m_Children") {
            let children = &mut self.out.children;
            let read = list
                .for_each_reference(false, |child| children.push(BlockLink::new(child.file_id)));
            self.take(read);
        }
        // An unreadable parent must not pass for a root, so it becomes one that cannot exist.
        let father = match fields.find("m_Father") {
            Some(father) => self.link(father),
            None => {
                self.lacks("m_Father");
                None
            }
        };
        let order = fields.find("m_RootOrder").and_then(|order| self.take(order.as_i64()));
        let owner = self.last_object.1.filter(|_| game_object == self.last_object.0);
        self.out.distant_owners.extend(owner.is_none().then_some(game_object));
        self.out.transforms.push(TransformRecord {
            owner: Ix::<BlockEntry>::pack(owner),
            father: father.unwrap_or(UNREADABLE),
            children_end: self.out.children.len() as u32,
            order: order.map_or(RootOrder::UNSET, RootOrder::new),
            block: Ix::new(self.out.entries.len()),
        });
        Role::Transform { record, rect }
    }

    fn instance(&mut self, block: Block<'a>, marks: &[usize]) -> Role {
        let (record, node) =
            (Ix::new(self.out.instances.records.len()), Ix::new(self.out.nodes.len()));
        if !self.out.instances.read(block, marks, node, self.details, &mut self.fault) {
            return Role::Other;
        }
        if self.details {
            self.out.labels.push(Labels::default());
        }
        self.node(block, true);
        Role::Instance(record)
    }

    #[cold]
    fn long_component(&mut self, block: Block<'a>) -> Role {
        let head = block.head(HEAD);
        let is_needed = needs_whole(block.class_id(), head.bytes(), self.details);
        self.component(if is_needed { block } else { head })
    }

    #[inline(always)]
    fn component(&mut self, block: Block<'a>) -> Role {
        let Some(mut class) = self.plain_class(block) else { return Role::Other };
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
        if let Some(owner) =
            self.link(owner).filter(|&id| id != self.last_object.0 && !id.is_null())
        {
            self.out.distant_components.push((Ix::new(self.out.entries.len()), owner));
        }
        let enabled = self.details.then(|| { fields }.find("m_Enabled")).flatten();
        let enabled = enabled.and_then(|enabled| self.take(enabled.as_bool())).unwrap_or(true);
        if block.class_id() == class::MONO_BEHAVIOUR {
            let Some(script) = fields.find("m_Script") else {
                return self.lacks_if_last("m_Script", Role::Component { class, enabled });
            };
            let script = self.take(script.as_reference()).unwrap_or_default();
            let hint = fields.find("m_EditorClassIdentifier").map(Value::first_line_text);
            class = self.class(block, script, hint.unwrap_or_default()).unwrap_or(class);
        }
        Role::Component { class, enabled }
    }

    #[inline(always)]
    fn plain_class(&mut self, block: Block<'a>) -> Option<Ix<ClassKey>> {
        let at = block.class_id() as usize % self.recent_classes.len();
        match self.recent_classes[at] {
            Some((class_id, class)) if class_id == block.class_id() => class,
            _ => {
                let class = self.class(block, Reference::default(), b"");
                self.recent_classes[at] = Some((block.class_id(), class));
                class
            }
        }
    }

    fn class(
        &mut self,
        block: Block<'a>,
        script: Reference,
        hint: &'a [u8],
    ) -> Option<Ix<ClassKey>> {
        let class_id = block.class_id();
        match self.classes.get(&(class_id, script, hint)) {
            Some(&class) => class,
            None => self.new_class(block, script, hint),
        }
    }

    #[cold]
    fn new_class(
        &mut self,
        block: Block<'a>,
        script: Reference,
        hint: &'a [u8],
    ) -> Option<Ix<ClassKey>> {
        let (class_id, mut class) = (block.class_id(), None);
        let known = class::by_id(class_id);
        if known.is_none_or(|known| known.is_component) {
            let text =
                if known.is_some() { &String::from_utf8_lossy(hint) } else { block.type_name() };
            class = Some(Ix::new(self.out.classes.len()));
            self.out.classes.push(ClassKey {
                class_id,
                script,
                hint: (!text.is_empty()).then(|| text.into()),
            });
        }
        self.classes.insert((class_id, script, hint), class);
        class
    }

    fn scene_roots(&mut self, block: Block<'a>) -> Role {
        let mut fields = block.fields().seeker();
        let Some(list) = fields.find("m_Roots").or_else(|| fields.find("m_RootObjects")) else {
            return self.lacks("m_Roots");
        };
        let mut roots = Vec::new();
        let read = list.for_each_reference(false, |root| roots.push(root.file_id));
        self.take(read);
        self.out.roots.get_or_insert((Ix::new(self.out.entries.len()), roots));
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
        self.out.stripped.push(StrippedRecord {
            instance,
            source,
            block: Ix::new(self.out.entries.len()),
        });
        Some(Role::Stripped(Ix::new(self.out.stripped.len() - 1)))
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

    /// Reads a field that Unity always writes, but can do without.
    #[inline(always)]
    fn defaulted<T>(
        &mut self,
        fields: &mut Seeker<'a>,
        key: &'static str,
        read: impl FnOnce(Value<'a>) -> Result<T, SyntaxError>,
    ) -> Option<T> {
        let Some(value) = fields.find(key) else {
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
        let whole =
            block.bytes().len() < HEAD || is_structure(block.class_id()) && self.fault.is_some();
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
