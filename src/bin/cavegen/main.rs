//! The command line.

mod arguments;
mod catalogue;
mod failure;
mod files;
mod job;
mod targets;

use failure::Failure;
use std::process::ExitCode;

fn main() -> ExitCode {
    // Working in the pool from the start saves a thread, and each hand-over to it.
    let _ = rayon::ThreadPoolBuilder::new().use_current_thread().build_global();
    match run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(failure) => failure.report(),
    }
}

fn run() -> Result<(), Failure> {
    let matches = arguments::command().get_matches();
    match matches.subcommand() {
        Some((arguments::RENDER, matches)) => job::render(matches),
        Some((arguments::STYLES, matches)) => catalogue::styles(matches),
        Some((arguments::INHABITANTS, matches)) => catalogue::inhabitants(matches),
        Some((arguments::PATTERNS, matches)) => catalogue::patterns(matches),
        Some((arguments::RULES, _)) => files::print(cavegen::Rules::SOURCE.as_bytes()),
        Some((arguments::COMPLETIONS, matches)) => files::print(&arguments::completions(matches)),
        Some((kind, matches)) => job::generate(kind.parse()?, matches),
        None => job::generate(cavegen::Kind::Cave, &matches),
    }
}
