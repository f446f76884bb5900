//! The completions and the manual, which are made from the grammar.

use crate::arguments::{self, Detail};
use crate::failure::Failure;
use crate::{files, staged};
use cavegen::{Format, Import, OptionInfo, OptionType, Recipe, Sheet, Style};
use clap::{Arg, ArgMatches, Command, ValueHint};
use clap_complete::Shell;
use clap_mangen::Man;
use std::path::PathBuf;

pub fn completions(matches: &ArgMatches) -> Result<(), Failure> {
    let shell = matches.get_one::<Shell>("shell").expect("the shell is a required argument");
    let mut script = Vec::new();
    let mut command = arguments::command(Detail::Full);
    // Until it is built, the subcommands have no options.
    command.build();
    clap_complete::generate(*shell, &mut with_choices(command), "cavegen", &mut script);
    files::print(&script)
}

/// Lists each option's names. A run leaves them to the library, whose errors suggest the nearest.
fn with_choices(command: Command) -> Command {
    let listed = |arg: Arg| {
        let mut options = Recipe::OPTIONS.iter().chain(Sheet::OPTIONS).chain(Import::OPTIONS);
        let option = options.find(|option| arg.get_id() == option.name().as_str());
        let choices = match arg.get_id().as_str() {
            "style" => Style::names(),
            "format" => Format::ALL.iter().map(|format| format.name()).collect(),
            _ => option.map(OptionInfo::choices).unwrap_or_default(),
        };
        match option.map(OptionInfo::value_type) {
            _ if !choices.is_empty() => arg.value_parser(choices),
            Some(OptionType::File) => arg.value_hint(ValueHint::FilePath),
            _ => arg,
        }
    };
    command.mut_args(listed).mut_subcommands(with_choices)
}

pub fn pages(matches: &ArgMatches) -> Result<(), Failure> {
    let mut root = arguments::command(Detail::Full).disable_help_subcommand(true);
    root.build();
    let page = |command: &Command| {
        let source = concat!("cavegen ", env!("CARGO_PKG_VERSION"));
        let (man, mut roff) = (Man::new(command.clone()).source(source), Vec::new());
        man.render(&mut roff).expect("writing to memory cannot fail");
        (man.get_filename(), roff)
    };
    let Some(folder) = matches.get_one::<PathBuf>("output") else {
        return files::print(&page(&root).1);
    };
    std::fs::create_dir_all(folder).map_err(|error| files::cannot_write(folder, &error))?;
    let mut pages = root.get_subcommands().chain([&root]).map(page);
    pages.try_for_each(|(name, roff)| staged::write(&folder.join(name), &roff))
}
