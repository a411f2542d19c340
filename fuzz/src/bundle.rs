//! A project as one text: each file follows a line `# NAME GUID`, and the first is the scene.

use std::fmt;
use std::fs;
use std::path::{Path, PathBuf};

#[derive(Clone)]
pub struct Bundle(pub Vec<File>);

#[derive(Clone)]
pub struct File {
    pub name: String,
    pub guid: String,
    /// Each from its header to the next.
    pub blocks: Vec<String>,
}

impl File {
    pub fn new(name: &str, guid: &str, text: &str) -> Self {
        let blocks =
            text.split("--- !u!").skip(1).map(|rest| format!("--- !u!{}\n", rest.trim_end()));
        Self { name: name.into(), guid: guid.into(), blocks: blocks.collect() }
    }

    pub fn text(&self) -> String {
        format!("%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n{}", self.blocks.concat())
    }

    /// Writes the file and its `.meta` into `folder`.
    pub fn write(&self, folder: &Path) -> PathBuf {
        let meta = format!("fileFormatVersion: 2\nguid: {}\n", self.guid);
        fs::write(folder.join(format!("{}.meta", self.name)), meta).unwrap();
        let path = folder.join(&self.name);
        fs::write(&path, self.text()).unwrap();
        path
    }
}

impl Bundle {
    /// `None` for anything that is no bundle, or has a name that could leave its folder.
    pub fn parse(bytes: &[u8]) -> Option<Self> {
        let text = format!("\n{}", str::from_utf8(bytes).ok()?);
        let mut files: Vec<File> = Vec::new();
        for part in text.split("\n# ").skip(1) {
            let (line, text) = part.split_once('\n').unwrap_or((part, ""));
            let (name, guid) = line.split_once(' ')?;
            let stem = name.strip_suffix(".prefab").or(name.strip_suffix(".unity"))?;
            let is_plain = stem.len() < 64 && stem.chars().all(|c| c.is_ascii_alphanumeric());
            (is_plain && files.iter().all(|file| file.name != name)).then_some(())?;
            files.push(File::new(name, guid, text));
        }
        (!files.is_empty()).then_some(Self(files))
    }
}

impl fmt::Display for Bundle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut files = self.0.iter();
        files.try_for_each(|file| {
            write!(f, "# {} {}\n{}", file.name, file.guid, file.blocks.concat())
        })
    }
}
