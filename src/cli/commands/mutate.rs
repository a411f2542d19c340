//! `sceneskim mutate`.

use std::num::NonZeroU32;
use std::path::PathBuf;

use clap::Args;
use clap::builder::{PossibleValue, PossibleValuesParser};

use crate::base::text::{counted, printable};
use crate::base::{Error, ErrorKind, Result};
use crate::cli::exit::{Exit, say};
use crate::cli::files::InputArgs;
use crate::files::FileKind;
use crate::mutate::{DAMAGE, Specimen};
use crate::output::variants::{self, LABELS};

#[derive(Args)]
#[command(after_help = "\
Each copy has one piece of damage, which its name and DIR/labels.ndjson tell.
The same file and seed give the same copies.

Examples:
  sceneskim mutate Assets/Scenes/Main.unity -o variants --count 100 --seed 7
  sceneskim mutate Assets/Lamp.prefab -o variants --damage key-twice,parent-cycle")]
pub(crate) struct MutateArgs {
    /// Any Unity YAML file, or - for standard input
    file: PathBuf,

    /// The folder to write to, which must be new or empty
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,

    /// How many copies to write [default: one for each kind of damage]
    #[arg(short = 'n', long, value_name = "N")]
    count: Option<NonZeroU32>,

    /// Decides where the damage goes
    #[arg(long, default_value_t = 0)]
    seed: u64,

    /// Only these kinds of damage
    #[arg(long, value_name = "KIND", value_delimiter = ',', value_parser = kind())]
    damage: Vec<String>,

    #[command(flatten)]
    input: InputArgs,
}

fn kind() -> PossibleValuesParser {
    DAMAGE.iter().map(|damage| PossibleValue::new(damage.name).help(damage.description)).into()
}

pub(crate) fn run(args: MutateArgs) -> Result<Exit> {
    let input = args.input.open(&args.file)?;
    let text = input.bytes()?;
    FileKind::of(&text).expect_yaml().map_err(|error| error.in_file(input.path()))?;
    let specimen = Specimen::new(&text);
    let is_wanted = |name: &str| args.damage.is_empty() || args.damage.iter().any(|it| it == name);
    let kinds = specimen.possible(DAMAGE.iter().filter(|damage| is_wanted(damage.name)));
    let lacking = args.damage.iter().find(|&name| kinds.iter().all(|kind| kind.name != name));
    if kinds.is_empty() || lacking.is_some() {
        let cause =
            format!("the file has no place for {}", lacking.map_or("any damage", String::as_str));
        let error = Error::new(ErrorKind::NotFound, cause).in_file(input.path());
        return Err(
            error.with_remedy("name a file that has such a part, or another kind of damage")
        );
    }
    let count = args.count.map_or(kinds.len() as u32, NonZeroU32::get);
    let mutations =
        (0..count).filter_map(|number| specimen.damaged(&kinds, args.seed, number.into()));
    variants::write(&input, &text, mutations, &args.output)?;
    let labels = args.output.join(LABELS);
    let (count, labels) = (counted(count.into(), "variant"), labels.to_string_lossy());
    say(format_args!("wrote {count}, labelled in {}", printable(&labels)));
    Ok(Exit::Done)
}
