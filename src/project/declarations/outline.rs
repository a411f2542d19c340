//! Declarations as text, for tests and fuzzing.

use super::declared::{Declarations, DeclaredField, DeclaredMethod, DeclaredType, TypeName};

impl Declarations {
    /// A line for each type: `Class A.B : Base { field: Type; Method(Type); }`.
    pub(crate) fn outline(&self) -> Vec<String> {
        self.types.iter().map(DeclaredType::outline).collect()
    }
}

impl DeclaredType {
    fn outline(&self) -> String {
        let mark = if self.is_serializable { "Serializable " } else { "" };
        let mut line = format!("{mark}{:?} {}", self.kind, self.full_name);
        line.extend(self.base.iter().map(|base| format!(" : {}", spelt(base))));
        line += " {";
        for DeclaredField { name, of_type, former_names, is_managed } in &self.fields {
            line += &format!(" {name}: {}", spelt(of_type));
            line.extend(is_managed.then_some(" managed"));
            line.extend(former_names.iter().flat_map(|name| [" was ", name]));
            line += ";";
        }
        for DeclaredMethod { name, parameters } in &self.methods {
            line += &format!(" {name}({});", listed(parameters));
        }
        line + if self.is_whole { " }" } else { " … }" }
    }
}

fn spelt(name: &TypeName) -> String {
    match name {
        TypeName::Other => "?".into(),
        TypeName::Array(item) => spelt(item) + "[]",
        TypeName::Named { path, arguments, .. } => {
            let path = path.strip_prefix("System.").unwrap_or(path);
            if arguments.is_empty() {
                path.into()
            } else {
                format!("{path}<{}>", listed(arguments))
            }
        }
    }
}

fn listed(names: &[TypeName]) -> String {
    names.iter().map(spelt).collect::<Vec<_>>().join(", ")
}
