//! The habits of the editor that saved a file, as far as it or its project shows them.

use crate::base::Result;
use crate::files::Input;
use crate::project::Project;
use crate::yaml::Habits;

/// How much of a file is looked at.
const SAMPLE: u64 = 256 << 10;

pub(super) fn of(project: &Project, input: &Input) -> Result<Habits> {
    let setting = |file: &str, key: &str| {
        let text =
            project.store().read(&project.root()?.join("ProjectSettings").join(file)).ok()?;
        let (_, value) = str::from_utf8(&text).ok()?.split_once(key)?;
        value.split(|c: char| !c.is_ascii_digit()).next()?.parse::<u32>().ok()
    };
    let year = setting("ProjectVersion.txt", "m_EditorVersion: ");
    let usual = Habits {
        quotes_bracket: year >= Some(2023),
        wraps_braces: setting("EditorSettings.asset", "m_SerializeInlineMappingsOnOneLine: ")
            != Some(1),
        ..Habits::USUAL
    };
    Ok(usual.as_shown_by(&input.copy(0..SAMPLE)?))
}
