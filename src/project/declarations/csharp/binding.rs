//! Which class of a file Unity takes for the script.

use foldhash::HashMap;

use super::file::declarations_until;
use crate::base::text::is_same_name;
use crate::project::declarations::declared::{ClassName, DeclaredType, last_name};

/// What the helpers that share a script's file derive from.
const HELPER_BASES: &str = "Attribute Editor EditorWindow EventArgs Exception PropertyAttribute \
    PropertyDrawer UnityEvent";

/// How many classes of one file may derive from each other in a row.
const LONGEST_LINE: usize = 16;

/// The class named as the file, else the only class, else the only one that can be a component.
/// Nearly always it is the first, and the text after its heading is not read.
pub(crate) fn class_of_file(text: &str, stem: &str) -> Option<ClassName> {
    let is_named = |class: &DeclaredType| {
        let is_static = class.is_abstract && class.base.is_none();
        is_same_name(last_name(&class.full_name), stem) && class.is_plain_class() && !is_static
    };
    let types = declarations_until(text, is_named).types;
    let classes = || types.iter().filter(|class| class.is_plain_class() && !class.is_abstract);
    let class = types.last().filter(|last| is_named(last)).or_else(|| only(classes()));
    let class = class.or_else(|| {
        let by_name = types.iter().map(|class| (last_name(&class.full_name), class)).collect();
        let with_root = |accepts: fn(&str) -> bool| {
            only(classes().filter(|class| outside_base(class, &by_name).is_some_and(accepts)))
        };
        with_root(|base| base == "MonoBehaviour")
            .or_else(|| with_root(|base| !is_helper(base) && base != "ScriptableObject"))
            .or_else(|| with_root(|base| !is_helper(base)))
    });
    // A name in a legacy code page is better told by its file.
    let class = class.filter(|class| !class.full_name.contains('\u{fffd}'))?;
    Some(ClassName::new(&class.namespace, last_name(&class.full_name)))
}

fn is_helper(base: &str) -> bool {
    HELPER_BASES.split(' ').any(|helper| helper == base)
}

/// The one class among these, which may be declared more than once.
fn only<'t>(mut classes: impl Iterator<Item = &'t DeclaredType>) -> Option<&'t DeclaredType> {
    classes.next().filter(|first| classes.all(|other| other.full_name == first.full_name))
}

/// The name of the nearest base class that the file does not declare.
fn outside_base<'t>(
    mut class: &'t DeclaredType,
    by_name: &HashMap<&str, &'t DeclaredType>,
) -> Option<&'t str> {
    for _ in 0..LONGEST_LINE {
        let base = class.base.as_ref().filter(|base| !base.looks_like_interface())?;
        let name = last_name(base.path()?);
        match by_name.get(name).filter(|inner| inner.full_name != class.full_name) {
            Some(inner) => class = inner,
            None => return Some(name),
        }
    }
    None
}
