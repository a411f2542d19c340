//! `sceneskim geometry`: the shapes of Cities: Skylines II objects.

use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, Subcommand};

use super::args::{FileArgs, FormatArgs};
use super::derive;
use crate::base::{Error, ErrorKind, Result};
use crate::cli::exit::{Exit, say};
use crate::files::AssetType;
use crate::geometry::{Layout, Save, json_to_array};
use crate::output::geometry::{write_placed, write_records};

#[derive(Args)]
#[command(after_help = "\
Examples:
  sceneskim geometry read City.cok --format text
  sceneskim geometry placed City.cok
  sceneskim geometry derive Assets/Prefabs/Lamp.prefab
  sceneskim geometry write records.ndjson -o records.bin

Reading saves is tested on synthetic saves only.")]
pub(crate) struct GeometryArgs {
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
        style: FormatArgs,
        #[command(flatten)]
        files: FileArgs,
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
        files: FileArgs,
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
        style: FormatArgs,
        #[command(flatten)]
        files: FileArgs,
    },
    /// Make the records of prefabs and models from their meshes
    Derive(derive::DeriveArgs),
}

fn layout_parser() -> impl TypedValueParser<Value = Layout> {
    PossibleValuesParser::new(["64", "72"])
        .try_map(|size| size.parse().ok().and_then(Layout::from_size).ok_or("no such layout"))
}

pub(crate) fn run(args: GeometryArgs) -> Result<Exit> {
    match args.action {
        Action::Read { file, layout, style, files } => {
            files.convert(&file, |bytes, out| {
                // Any bytes pass for an array, even those of a save that is past recognition.
                if AssetType::of(&file) == AssetType::Save {
                    Save::from_bytes(bytes)?;
                }
                write_records(bytes, layout, style.format, out)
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
            files.convert(&file, |bytes, out| write_placed(bytes, style.format, out))
        }
    }
}
