//! Finding everything that is wrong with a project's files.
//!
//! ```
//! use sceneskim::check::Checker;
//! use sceneskim::{Code, Input};
//!
//! let scene = "\
//! --- !u!104 &2
//! RenderSettings:
//!   m_Sun: {fileID: 77}
//! ";
//! let mut findings = Vec::new();
//! let summary = Checker::new().run_input(Input::from_bytes("Main.unity", scene), |finding| {
//!     findings.push(finding);
//!     Ok(())
//! })?;
//! assert_eq!((findings[0].code, findings[0].line), (Code::DanglingReference, 3));
//! assert_eq!(summary.errors, 1);
//!
//! assert_eq!(Checker::new().findings(["testdata/sample"])?, []);
//! # Ok::<(), sceneskim::Error>(())
//! ```

mod assets;
mod baseline;
mod checker;
mod context;
mod earlier;
mod file;
mod finding;
mod metas;
mod pass;
mod place;
mod rules;
mod run;
mod scope;
mod since;
mod subassets;
mod texts;
mod unread;

pub use self::baseline::{Baseline, BaselineWriter};
pub use self::checker::Checker;
pub use self::finding::{Finding, Summary};
#[cfg(any(feature = "cli", feature = "internals"))]
pub(crate) use self::finding::{Subject, Weight};
pub(crate) use self::subassets::{PREFAB_ASSET, sprites_of};
pub use crate::analysis::config::Level;
