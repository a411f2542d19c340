//! What a search for calls yields.

use crate::unity::ObjectId;

/// A method that saved data calls: a listener of a UnityEvent, or an animation event.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Call {
    /// The scene, prefab, asset or model's `.meta` file, relative to its project.
    pub file: String,
    /// Where `file` writes the method's name, or else the line of the instance. A binary file has
    /// none, and gives 0.
    pub line: u64,
    /// The [path](crate::Node::path) of the object, or the name of the clip or other asset.
    pub path: String,
    /// The ID of that object or asset. A model's clip has none.
    pub id: Option<ObjectId>,
    /// The class that has the event: `AnimationClip` for an animation event. `None` inside a
    /// source that cannot be read.
    pub component: Option<String>,
    /// The field of the event, such as `m_OnClick` or `m_Delegates[0].callback`.
    pub event: String,
    /// The path of the object or the asset that is called. `None` if there is none or it is not
    /// known, and for an animation event, which goes to whatever plays the clip.
    pub target: Option<String>,
    /// The class of the target, if that is known.
    pub target_component: Option<String>,
    /// The name of the method. That of a property is `set_Name`.
    pub method: String,
    /// `None` if the method gets none, or those of the event.
    pub argument: Option<CallArgument>,
    /// False for a listener that is switched off.
    pub enabled: bool,
}

/// The value that is saved for a [`Call`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum CallArgument {
    /// A `bool`.
    Bool(bool),
    /// An `int`, or an enum in an animation event.
    Int(i64),
    /// A `float`.
    Float(f32),
    /// A `string`.
    String(String),
    /// An object or an asset, as `sceneskim inspect` shows it. A null reference is `None`.
    Object(String),
}
