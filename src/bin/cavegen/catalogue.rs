//! Lists the built-in files of one sort, or prints one.

use crate::failure::Failure;
use crate::files;
use cavegen::{Inhabitants, Patterns, Result, Style};
use clap::ArgMatches;

pub fn styles(matches: &ArgMatches) -> Result<(), Failure> {
    show(matches, Style::names(), Style::source, |name| {
        Ok(Style::named(name)?.description().into())
    })
}

pub fn inhabitants(matches: &ArgMatches) -> Result<(), Failure> {
    show(matches, Inhabitants::names(), Inhabitants::source, |name| {
        Ok(Inhabitants::named(name)?.description().into())
    })
}

pub fn patterns(matches: &ArgMatches) -> Result<(), Failure> {
    show(matches, Patterns::names(), Patterns::source, |name| {
        Ok(Patterns::named(name)?.description().into())
    })
}

fn show(
    matches: &ArgMatches,
    names: Vec<&str>,
    source: fn(&str) -> Result<&'static str>,
    describe: fn(&str) -> Result<String>,
) -> Result<(), Failure> {
    let text = match matches.get_one::<String>("name") {
        Some(name) => source(name)?.to_owned(),
        None => names
            .into_iter()
            .map(|name| Ok(format!("{name:<12}{}\n", describe(name)?)))
            .collect::<Result<_>>()?,
    };
    files::print(text.as_bytes())
}
