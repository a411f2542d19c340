//! The list of commands, in groups, which clap does not have.

use std::fmt::Write;

use clap::Command;

#[rustfmt::skip]
const GROUPS: [(&str, &[&str]); 6] = [
    ("Read a file", &["tree", "inspect", "hierarchy", "dump", "stats"]),
    ("Search a project", &["find", "refs", "unused", "calls", "export"]),
    ("Check and compare", &["check", "diff", "verify"]),
    ("Change files", &["merge", "set", "retarget"]),
    ("Make test files and game data", &["mutate", "geometry"]),
    ("Set up", &["setup-git", "completions"]),
];

pub(super) fn grouped(command: Command) -> Command {
    let (styles, mut list) = (command.get_styles(), String::new());
    let (header, literal) = (styles.get_header(), styles.get_literal());
    for (title, names) in GROUPS {
        _ = writeln!(list, "{header}{title}:{header:#}");
        for found in names.iter().filter_map(|name| command.find_subcommand(name)) {
            let (name, about) = (found.get_name(), found.get_about().unwrap_or_default());
            _ = writeln!(list, "  {literal}{name:12}{literal:#} {about}");
        }
        list.push('\n');
    }
    let options = format!("{header}Options:{header:#}\n{{options}}{{after-help}}");
    command.help_template(format!("{{about}}\n\n{{usage-heading}} {{usage}}\n\n{list}{options}"))
}
