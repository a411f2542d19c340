//! The scripts and prefabs that a scene uses, and the unused assets around them.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

use fastrand::Rng;

use super::helpers::{create, put};
use super::names::{WORDS, guid, word};
use super::shape::{Class, Mix};
use super::types::{Plan, Prefab, Project, Script};
use super::{answer, bodies, text};

const SCRIPTS: u8 = 40;
const PREFABS: u32 = 16;

/// Unused assets by turns: the extension, the importer, and the lines of settings that it has.
const UNUSED: [(&str, &str, usize); 10] = [
    ("png", "TextureImporter", 120),
    ("png", "TextureImporter", 120),
    ("png", "TextureImporter", 120),
    ("wav", "AudioImporter", 18),
    ("mat", "NativeFormatImporter", 2),
    ("anim", "NativeFormatImporter", 2),
    ("cs", "MonoImporter", 6),
    ("cs", "MonoImporter", 6),
    ("prefab", "PrefabImporter", 2),
    ("fbx", "ModelImporter", 100),
];

impl Project {
    pub fn new(mix: &Mix, rng: &mut Rng) -> Self {
        let script = |at: u8| {
            let (guid, first) = (guid(rng), WORDS[usize::from(at) % WORDS.len()]);
            // Nearly every real scene has a script from a package that is not there, and so
            // nobody can stop looking for `.meta` files early.
            let name = match at {
                0 => format!("MonoBehaviour:{guid}"),
                _ => format!("{first}{}", ["Controller", "Driver"][usize::from(at) / WORDS.len()]),
            };
            // Spread evenly, so that the mix of a scene does not depend on the seed.
            let fields = mix.script_fields * u32::from(at).pow(2) / u32::from(SCRIPTS).pow(2);
            Script { guid, name, fields: bodies::script_fields(fields, rng) }
        };
        let mut project = Self {
            scripts: (0..SCRIPTS).map(script).collect(),
            prefabs: Vec::new(),
            hex: (0..1 << 14).map(|_| guid(rng)).collect(),
            particles: bodies::particle_modules(rng),
            crlf: mix.crlf,
        };
        // Plain prefabs first. Of the later ones, which may nest any earlier, a third are variants.
        for at in 0..PREFABS {
            let (nested, variant) = (at >= 6, at >= 6 && at % 3 == 0);
            let nodes = if variant { 1 + at % 4 } else { 2 + at * 5 % 13 };
            let plan =
                Plan::prefab(&project, mix.for_prefab(nested, at % 2 == 0), nodes, variant, rng);
            let parts = answer::parts(&project, &plan);
            project.prefabs.push(Prefab { guid: guid(rng), plan, parts });
        }
        project
    }

    pub fn random_script(&self, rng: &mut Rng) -> Class {
        Class::Script(rng.u8(..self.scripts.len() as u8))
    }

    /// Writes everything but the scene.
    pub fn write(&self, root: &Path, metas: usize, rng: &mut Rng) -> io::Result<()> {
        let version = root.join("ProjectSettings/ProjectVersion.txt");
        create(&version)?.write_all(b"m_EditorVersion: 2022.3.20f1\n")?;
        let meta = |asset: &str, guid: &str, importer: &str, settings: usize| {
            let mut text = format!("fileFormatVersion: 2\nguid: {guid}\n{importer}:\n");
            (0..settings).for_each(|at| put!(text, "  importSetting{at}: 0\n"));
            text.push_str("  userData: \n  assetBundleName: \n  assetBundleVariant: \n");
            let text = if self.crlf { text.replace('\n', "\r\n") } else { text };
            create(&root.join(format!("{asset}.meta")))?.write_all(text.as_bytes())
        };
        for Script { guid, name, .. } in &self.scripts[1..] {
            let asset = format!("Assets/Scripts/{name}.cs");
            meta(&asset, guid, "MonoImporter", 6)?;
            fs::write(
                root.join(asset),
                format!("class {name} : UnityEngine.MonoBehaviour {{}}\n"),
            )?;
        }
        for Prefab { guid, plan, parts } in &self.prefabs {
            let asset = format!("Assets/Prefabs/{}.prefab", parts[0].name);
            meta(&asset, guid, "PrefabImporter", 2)?;
            text::write(self, plan, 0, &mut create(&root.join(asset))?)?;
        }
        meta("Assets/Scene.unity", &guid(rng), "DefaultImporter", 1)?;
        let unused = metas.saturating_sub(self.scripts.len() + self.prefabs.len());
        for (at, &(extension, importer, settings)) in UNUSED.iter().cycle().take(unused).enumerate()
        {
            let folder = format!("Assets/Area{}/Set{}", at / 500, at / 20);
            let asset = format!("{folder}/{}{at}.{extension}", word(rng));
            meta(&asset, &guid(rng), importer, settings)?;
            create(&root.join(asset))?;
        }
        Ok(())
    }
}
