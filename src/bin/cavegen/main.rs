//! The command line.

mod again;
mod arguments;
mod batch;
mod catalogue;
mod failure;
mod files;
mod gallery;
mod job;
mod progress;
mod studio;
mod targets;

use failure::Failure;
use std::process::ExitCode;

fn main() -> ExitCode {
    // Working in the pool from the start saves a thread, and each hand-over to it. The studio's
    // thread waits on its socket instead.
    if std::env::args_os().nth(1).is_none_or(|first| first != arguments::SERVE) {
        let _ = rayon::ThreadPoolBuilder::new().use_current_thread().build_global();
    }
    match run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(failure) => failure.report(),
    }
}

fn run() -> Result<(), Failure> {
    let matches = arguments::command().get_matches();
    match matches.subcommand() {
        Some((arguments::RENDER, matches)) => job::render(matches),
        Some((arguments::GALLERY, matches)) => gallery::run(matches),
        Some((arguments::SERVE, matches)) => studio::run(matches),
        Some((arguments::STYLES, matches)) => catalogue::styles(matches),
        Some((arguments::INHABITANTS, matches)) => catalogue::inhabitants(matches),
        Some((arguments::PATTERNS, matches)) => catalogue::patterns(matches),
        Some((arguments::RULES, _)) => files::print(cavegen::Rules::SOURCE.as_bytes()),
        Some((arguments::COMPLETIONS, matches)) => files::print(&arguments::completions(matches)),
        Some((kind, matches)) => job::generate(kind.parse()?, matches),
        None => job::generate(cavegen::Kind::Cave, &matches),
    }
}
