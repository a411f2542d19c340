//! One request, such as `Light.m_Range=5`.

use std::str::FromStr;

use crate::analysis::find::Pattern;
use crate::base::{Error, ErrorKind};

pub(super) struct Assignment {
    /// `None` for the GameObject.
    pub(super) component: Option<Pattern>,
    pub(super) field: String,
    /// All that follows the first `=`, as it is.
    pub(super) value: String,
}

impl FromStr for Assignment {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let parts = text
            .split_once('=')
            .and_then(|(subject, value)| Some((subject.trim().split_once('.')?, value)));
        let ((component, field), value) =
            parts.filter(|((a, b), _)| !a.is_empty() && !b.is_empty()).ok_or_else(|| {
                Error::new(
                    ErrorKind::Usage,
                    format!("`{text}` needs a component, a field and a value"),
                )
                .with_remedy("write it as Light.m_Range=5, or GameObject.m_Name=Lamp")
            })?;
        let component = (component != "GameObject").then(|| Pattern::new(component));
        Ok(Self { component, field: field.into(), value: value.into() })
    }
}

impl Assignment {
    pub(super) fn class(&self) -> &str {
        self.component.as_ref().map_or("GameObject", |it| &it.text)
    }
}

/// Why a field cannot be set, and the remedy.
pub(super) fn refusal(cause: impl Into<String>, remedy: impl Into<String>) -> Error {
    Error::new(ErrorKind::Usage, cause).with_remedy(remedy)
}
