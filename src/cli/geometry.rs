//! `sceneskim geometry`: the shapes of Cities: Skylines II objects.

mod attached;
mod derive;
pub(crate) mod listing;

use std::path::{Path, PathBuf};

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, Subcommand};

pub(super) use self::attached::Attached;
use super::files::InputArgs;
use super::output::{Format, OutputArgs, Sink};
use super::{Exit, say};
use crate::error::{Error, ErrorKind, Result};
use crate::geometry::{Layout, json_to_array};

#[derive(Args)]
#[command(after_help = "\
Examples:
  sceneskim geometry read City.cok --format text
  sceneskim geometry placed City.cok
  sceneskim geometry derive Assets/Prefabs/Lamp.prefab
  sceneskim geometry write records.ndjson -o records.bin

Reading saves is tested on synthetic saves only.")]
pub(super) struct GeometryArgs {
    #[command(subcommand)]
    action: Action,
}

#[derive(Subcommand)]
enum Action {
    /// List the records of a save or of a bare array
    #[command(after_help = "\
Examples:
  sceneskim geometry read City.cok --format text
  sceneskim geometry read City.cok | jq -r 'select(.obsolete).name'
  sceneskim geometry read records.bin --layout 72")]
    Read {
        /// A save (.cok, or the data file inside it) or an array of records; - for standard input
        file: PathBuf,
        /// The bytes per record of an array. Needed only if its length fits both
        #[arg(long, value_name = "BYTES", value_parser = layout_parser())]
        layout: Option<Layout>,
        #[command(flatten)]
        style: Style,
        #[command(flatten)]
        files: Files,
    },
    /// Turn JSON records into an array of 72-byte records
    #[command(after_help = "\
The keys are bounds (with min and max), size, pivot, legSize, legOffset and flags. Omitted ones \
are zero.

Examples:
  sceneskim geometry read City.cok | sceneskim geometry write - -o records.bin
  echo '{\"size\": [1, 6, 1], \"flags\": [\"Standing\"]}' | sceneskim geometry write - -o lamp.bin")]
    Write {
        /// JSON lines or a JSON array; - for standard input
        file: PathBuf,
        #[command(flatten)]
        files: Files,
    },
    /// List the objects placed in a save, with their world bounds
    #[command(after_help = "\
Examples:
  sceneskim geometry placed City.cok --format text
  sceneskim geometry placed City.cok | jq -c 'select(.obsolete) | [.name, .position]'")]
    Placed {
        /// A save (.cok, or the data file inside it); - for standard input
        file: PathBuf,
        #[command(flatten)]
        style: Style,
        #[command(flatten)]
        files: Files,
    },
    /// Make the records of prefabs and models from their meshes
    Derive(derive::DeriveArgs),
}

#[derive(Args, Clone, Copy)]
struct Style {
    /// How to print the list
    #[arg(long, value_enum, default_value_t = Format::Ndjson)]
    format: Format,
}

#[derive(Args)]
struct Files {
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    input: InputArgs,
}

fn layout_parser() -> impl TypedValueParser<Value = Layout> {
    PossibleValuesParser::new(["64", "72"])
        .try_map(|size| size.parse().ok().and_then(Layout::from_size).ok_or("no such layout"))
}

pub(super) fn run(args: GeometryArgs) -> Result<Exit> {
    match args.action {
        Action::Read { file, layout, style, files } => {
            files.convert(&file, |bytes, out| {
                // Any bytes pass for an array, even those of a save that is past recognition.
                if file.extension().is_some_and(|extension| extension == "cok") {
                    crate::geometry::Save::from_bytes(bytes)?;
                }
                listing::records(bytes, layout, style.format, out)
            })
        }
        Action::Write { files, .. } if files.output.is_terminal() => {
            Err(Error::new(ErrorKind::Usage, "records are binary, and would garble the terminal")
                .with_remedy("pass -o FILE, or redirect the output"))
        }
        Action::Write { file, files } => files.convert(&file, |json, out| {
            // Often the trace of a command that failed earlier in the pipe.
            if json.trim_ascii().is_empty() {
                say("warning: the input is empty, so there are no records to write");
            }
            json_to_array(json, out)
        }),
        Action::Derive(args) => derive::run(args),
        Action::Placed { file, style, files } => {
            files.convert(&file, |bytes, out| listing::placed(bytes, style.format, out))
        }
    }
}

impl Files {
    /// Runs `job` from the content of `file` to the output.
    fn convert(
        &self,
        file: &Path,
        job: impl FnOnce(&[u8], Sink<'_>) -> Result<()>,
    ) -> Result<Exit> {
        let input = self.input.open(file)?;
        let bytes = input.bytes()?;
        self.output.write(|out| {
            let outcome = job(&bytes, out);
            input.check_unchanged()?;
            // The input is in memory by now, so an I/O error is the output's.
            outcome.map_err(|error| match error.kind() {
                ErrorKind::Io => error,
                _ => error.in_file(input.path()),
            })
        })?;
        Ok(Exit::Done)
    }
}
