//! Reads the fields of the sample's `Flicker` scripts, after all overrides, into a struct.
//!
//! cargo run --example script_fields

use sceneskim::{Link, Loader, Query, Result};

#[derive(serde::Deserialize)]
struct Flicker {
    #[serde(rename = "m_Enabled")]
    is_enabled: bool,
    bulb: Option<Link>,
    pauses: Vec<f32>,
}

fn main() -> Result<()> {
    let scene = Loader::new().expand(true).open("testdata/sample/Assets/Scenes/Main.unity")?;
    let mut reader = scene.field_reader();
    for node in scene.find(&Query::new().component("Flicker"))? {
        for script in node.components().filter(|component| component.name() == "Flicker") {
            let fields = reader.component(script)?;
            let Flicker { is_enabled, bulb, pauses } = fields.root.deserialize()?;
            println!("{}: {is_enabled}, {bulb:?}, {pauses:?}", node.path());
        }
    }
    Ok(())
}
