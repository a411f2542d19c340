//! `sceneskim check`.

use std::path::{Path, PathBuf};

use clap::Args;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

use crate::analysis::check::{Baseline, BaselineWriter, Checker, Finding, Level, Summary};
use crate::analysis::config::Config;
use crate::base::text::{counted, grouped, printable};
use crate::base::{Error, ErrorKind, Result};
use crate::cli::config::ConfigArgs;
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
  sceneskim check
  sceneskim check --since origin/main... --format github
  sceneskim check Assets --write-baseline sceneskim-baseline.ndjson

Exit codes: 0 no errors, perhaps warnings; 1 errors; 2 something could not be checked.")]
pub(crate) struct CheckArgs {
    /// Files, folders and globs, or - for standard input [default: the whole project]
    #[arg(value_name = "PATH")]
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
    config: ConfigArgs,
    /// Treat the files that are named as those of a folder, which leaves out the excluded ones
    #[arg(long, help_heading = "Settings")]
    force_exclude: bool,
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

    /// Set the level of a code in the files that match: allow, warn or deny
    #[arg(long, value_name = "GLOB:CODE=LEVEL")]
    per_path_level: Vec<String>,
    /// Report only what this git revision did not have. `main...` is where HEAD parted from main
    #[arg(long, value_name = "REV", conflicts_with = "write_baseline")]
    since: Option<String>,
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
    fn checker(&self, config: Config) -> Result<Checker> {
        let config = self.per_path_level.iter().try_fold(config, |config, given| {
            let parts =
                given.rsplit_once(':').and_then(|(glob, rest)| Some((glob, rest.split_once('=')?)));
            let (glob, (code, level)) = parts.ok_or_else(|| {
                Error::new(ErrorKind::Usage, format!("`{given}` is not GLOB:CODE=LEVEL"))
                    .with_remedy("write it as Assets/Demo:missing-asset=allow")
            })?;
            config.level_in(glob, code.parse()?, level.parse()?)
        })?;
        let mut checker =
            self.since.iter().fold(Checker::new().config(config), |it, rev| it.since(rev));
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
        // A new baseline must also have what the configured one accepts.
        let baseline = baseline.or(self.write_baseline.as_ref().map(|_| Baseline::default()));
        Ok(baseline.into_iter().fold(checker, Checker::baseline))
    }
}

pub(crate) fn run(args: CheckArgs) -> Result<Exit> {
    let checker = args.findings.checker(args.config.open()?)?.force_exclude(args.force_exclude);
    let loader = args.project.loader(&args.paths)?;
    let paths = match args.paths.is_empty() {
        true => loader.project_of(Path::new("."))?.own_folders(),
        false => args.paths,
    };
    let mut selection = args.input.select(&loader, &paths, Some(AssetType::is_checked))?;
    // A file that shrinks under a mapping ends the run, which must not cost the other files.
    selection.map_guard.take_if(|_| selection.jobs.len() > 1);
    let check = |each: &mut (dyn FnMut(Finding) -> Result<()> + Send)| {
        progress::shown(selection.size(), |progress| {
            checker.loader(loader.progress(progress.clone())).run_selection(selection, each)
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
        report.finish(&summary)?.inspect(|note| say(format_args!("note: {note}")));
        Ok(summary)
    })?;
    if !summary.is_empty() || !args.force_exclude {
        say(totals(&summary, args.findings.since.as_deref()));
    }
    Ok(match summary {
        Summary { failed: 1.., .. } => Exit::Failed,
        Summary { errors: 1.., .. } => Exit::Flagged,
        _ => Exit::Done,
    })
}

fn totals(summary: &Summary, since: Option<&str>) -> String {
    if summary.is_empty() {
        return "warning: found no Unity files to check".into();
    }
    let &Summary { files, errors, warnings, baselined, failed } = summary;
    let (errors, warnings) = (counted(errors, "error"), counted(warnings, "warning"));
    let mut line = format!("{}: {errors}, {warnings}", counted(files, "file"));
    if baselined > 0 {
        let place =
            since.map_or("in the baseline".into(), |rev| format!("known at {}", printable(rev)));
        line += &format!(", {} {place}", grouped(baselined));
    }
    if failed > 0 {
        line += &format!("; {} could not be checked", counted(failed, "file"));
    }
    line
}
