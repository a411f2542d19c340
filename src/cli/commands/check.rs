//! `sceneskim check`.

use std::path::PathBuf;

use clap::Args;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

use crate::analysis::check::{Baseline, BaselineWriter, Checker, Finding, Level, Summary};
use crate::base::text::{counted, grouped, printable};
use crate::base::{Error, ErrorKind, Result};
use crate::cli::exit::{Exit, say};
use crate::cli::files::InputArgs;
use crate::cli::loading::ProjectArgs;
use crate::cli::output::{self, OutputArgs};
use crate::cli::progress;
use crate::files::AssetType;
use crate::output::check::{FindingFormat, FindingWriter};
use crate::unity::Code;

#[derive(Args)]
#[command(after_help = "\
Examples:
  sceneskim check Assets
  sceneskim check Assets --write-baseline sceneskim-baseline.ndjson
  sceneskim check Assets --baseline sceneskim-baseline.ndjson --format github

Exit codes: 0 no errors, perhaps warnings; 1 errors; 2 something could not be checked.")]
pub(crate) struct CheckArgs {
    /// Files, folders and globs, or - for standard input
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,

    #[arg(long, value_enum, default_value_t = FindingFormat::Text)]
    format: FindingFormat,

    /// Indent the JSON or SARIF document
    #[arg(long)]
    pretty: bool,

    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    findings: FindingArgs,
    #[command(flatten)]
    project: ProjectArgs,
    #[command(flatten)]
    input: InputArgs,
}

#[derive(Args)]
#[command(next_help_heading = "Findings")]
struct FindingArgs {
    /// Do not report this code
    #[arg(long, value_name = "CODE", value_delimiter = ',', value_parser = code())]
    allow: Vec<Code>,

    /// Report this code as a warning
    #[arg(long, value_name = "CODE", value_delimiter = ',', value_parser = code())]
    #[arg(hide_possible_values = true)]
    warn: Vec<Code>,

    /// Report this code as an error
    #[arg(long, value_name = "CODE", value_delimiter = ',', value_parser = code())]
    #[arg(hide_possible_values = true)]
    deny: Vec<Code>,

    /// Also report overrides whose target is gone, as --warn stale-override does
    #[arg(long)]
    stale_overrides: bool,

    /// Leave out the findings that FILE lists
    #[arg(long, value_name = "FILE")]
    baseline: Option<PathBuf>,

    /// List every finding in FILE, for --baseline, instead of reporting it
    #[arg(long, value_name = "FILE", conflicts_with_all = ["baseline", "format", "output"])]
    write_baseline: Option<PathBuf>,
}

fn code() -> impl TypedValueParser<Value = Code> {
    let named = |code: &Code| PossibleValue::new(code.as_str()).help(code.description());
    PossibleValuesParser::new(Code::ALL.iter().map(named)).try_map(|name| name.parse())
}

impl FindingArgs {
    fn checker(&self) -> Result<Checker> {
        let mut checker = Checker::new();
        if self.stale_overrides {
            checker = checker.level(Code::StaleOverride, Level::Warn);
        }
        let lists =
            [(&self.allow, Level::Allow), (&self.warn, Level::Warn), (&self.deny, Level::Deny)];
        for &code in Code::ALL {
            let mut levels = lists.iter().filter(|(codes, _)| codes.contains(&code));
            if let Some(&(_, level)) = levels.next() {
                checker = checker.level(code, level);
            }
            if levels.next().is_some() {
                let error =
                    Error::new(ErrorKind::Usage, format!("{} has two levels", code.as_str()));
                return Err(error.with_remedy("give it to one of --allow, --warn and --deny"));
            }
        }
        let baseline = self.baseline.as_ref().map(Baseline::open).transpose()?;
        Ok(checker.baseline(baseline.unwrap_or_default()))
    }
}

pub(crate) fn run(args: CheckArgs) -> Result<Exit> {
    let checker = args.findings.checker()?;
    let loader = args.project.loader(&args.paths)?;
    let mut selection = args.input.select(&loader, &args.paths, Some(AssetType::is_serialized))?;
    // A file that shrinks under a mapping ends the run, which must not cost the other files.
    selection.map_guard.take_if(|_| selection.jobs.len() > 1);
    let check = |each: &mut (dyn FnMut(Finding) -> Result<()> + Send)| {
        progress::shown(selection.size(), |progress| {
            checker.loader(loader.progress(progress.clone())).run_selection(&selection, each)
        })
    };
    if let Some(file) = &args.findings.write_baseline {
        let summary = output::write_file(file, |out| {
            let mut writer = BaselineWriter::new(out)?;
            check(&mut |finding| writer.add(&finding))
        })?;
        let accepted = counted(summary.errors + summary.warnings, "finding");
        say(format_args!("wrote {accepted} to {}", printable(&file.to_string_lossy())));
        return Ok(Exit::Done);
    }
    let pretty = args.pretty && matches!(args.format, FindingFormat::Json | FindingFormat::Sarif);
    let summary = args.output.write_json(pretty, |out| {
        let mut report = FindingWriter::start(out, args.format)?;
        let summary = check(&mut |finding| report.add(&finding))?;
        report.finish(&summary).map(|()| summary)
    })?;
    say(totals(&summary));
    Ok(match summary {
        Summary { failed: 1.., .. } => Exit::Failed,
        Summary { errors: 1.., .. } => Exit::Flagged,
        _ => Exit::Done,
    })
}

fn totals(&Summary { files, errors, warnings, baselined, failed }: &Summary) -> String {
    if files == 0 {
        return "warning: found no Unity files to check".into();
    }
    let (errors, warnings) = (counted(errors, "error"), counted(warnings, "warning"));
    let mut line = format!("{}: {errors}, {warnings}", counted(files, "file"));
    if baselined > 0 {
        line += &format!(", {} in the baseline", grouped(baselined));
    }
    if failed > 0 {
        line += &format!("; {} could not be checked", counted(failed, "file"));
    }
    line
}
