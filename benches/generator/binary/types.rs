//! Type trees, and the bytes of values.

/// A field and all below it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Type {
    pub type_name: String,
    pub name: String,
    pub size: i32,
    pub version: u16,
    pub aligns: bool,
    pub children: Vec<Type>,
}

impl Type {
    pub fn leaf(type_name: &str, name: &str, size: i32) -> Self {
        let (type_name, name) = (type_name.into(), name.into());
        Self { type_name, name, size, version: 1, aligns: false, children: Vec::new() }
    }

    pub fn of(type_name: &str, name: &str, children: Vec<Self>) -> Self {
        Self { children, ..Self::leaf(type_name, name, -1) }
    }

    pub fn list(type_name: &str, name: &str, item: Self) -> Self {
        let array = Self::of("Array", "Array", vec![Self::leaf("int", "size", 4), item]);
        Self::of(type_name, name, vec![Self { aligns: true, ..array }])
    }

    pub fn string(name: &str) -> Self {
        Self::list("string", name, Self::leaf("char", "data", 1))
    }

    pub fn pointer(name: &str, format: u32) -> Self {
        let (type_name, size) = if format >= 14 { ("SInt64", 8) } else { ("int", 4) };
        let parts = vec![Self::leaf("int", "m_FileID", 4), Self::leaf(type_name, "m_PathID", size)];
        Self::of("PPtr<Object>", name, parts)
    }

    fn is_array(&self) -> bool {
        matches!(&*self.type_name, "Array" | "TypelessData")
    }

    fn flags(&self) -> i32 {
        if self.aligns { 0x4000 } else { 0 }
    }

    pub(super) fn write(&self, format: u32, out: &mut Bytes) {
        if format < 12 && format != 10 {
            out.terminated(&self.type_name).terminated(&self.name).int(self.size).int(0);
            out.int(self.is_array().into()).int(self.version.into()).int(self.flags());
            out.count(self.children.len());
            return self.children.iter().for_each(|child| child.write(format, out));
        }
        let (mut nodes, mut names) = (Bytes::default(), Bytes::default());
        let (mut stack, mut count) = (vec![(self, 0)], 0);
        while let Some((node, depth)) = stack.pop() {
            nodes.raw(node.version.to_le_bytes()).raw([depth, node.is_array().into()]);
            for name in [&node.type_name, &node.name] {
                nodes.count(names.0.len());
                names.terminated(name);
            }
            nodes.int(node.size).count(count).int(node.flags());
            nodes.raw(&[0; 8][..if format >= 19 { 8 } else { 0 }]);
            stack.extend(node.children.iter().rev().map(|child| (child, depth + 1)));
            count += 1;
        }
        out.count(count).count(names.0.len()).raw(nodes.0).raw(names.0);
    }
}

#[derive(Default)]
pub struct Bytes(pub Vec<u8>);

impl Bytes {
    pub fn raw(&mut self, bytes: impl AsRef<[u8]>) -> &mut Self {
        self.0.extend_from_slice(bytes.as_ref());
        self
    }

    pub fn int(&mut self, number: i32) -> &mut Self {
        self.raw(number.to_le_bytes())
    }

    pub fn count(&mut self, count: usize) -> &mut Self {
        self.int(count.try_into().unwrap())
    }

    pub fn floats(&mut self, numbers: &[f32]) -> &mut Self {
        numbers.iter().fold(self, |out, number| out.raw(number.to_le_bytes()))
    }

    pub fn align(&mut self, unit: usize) -> &mut Self {
        self.0.resize(self.0.len().next_multiple_of(unit), 0);
        self
    }

    pub fn terminated(&mut self, text: &str) -> &mut Self {
        self.raw(text).raw([0])
    }

    pub fn string(&mut self, text: impl AsRef<[u8]>) -> &mut Self {
        self.count(text.as_ref().len()).raw(text).align(4)
    }

    pub fn id(&mut self, id: i64, format: u32) -> &mut Self {
        if format >= 14 { self.raw(id.to_le_bytes()) } else { self.int(id.try_into().unwrap()) }
    }

    pub fn pointer(&mut self, file: usize, id: i64, format: u32) -> &mut Self {
        self.count(file).id(id, format)
    }
}
