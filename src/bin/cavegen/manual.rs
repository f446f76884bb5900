//! The completions and the manual, which are made from the grammar.

use crate::arguments::{self, Detail};
use crate::failure::Failure;
use crate::{files, staged};
use clap::{ArgMatches, Command};
use clap_complete::Shell;
use clap_mangen::Man;
use std::path::PathBuf;

pub fn completions(matches: &ArgMatches) -> Result<(), Failure> {
    let shell = matches.get_one::<Shell>("shell").expect("the shell is a required argument");
    let mut script = Vec::new();
    clap_complete::generate(*shell, &mut arguments::command(Detail::Full), "cavegen", &mut script);
    files::print(&script)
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
