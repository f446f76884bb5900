//! The command line.

mod arguments;
mod batch;
mod campaign;
mod catalogue;
mod edit;
mod failure;
mod files;
mod gallery;
mod generate;
mod help;
mod inputs;
mod job;
#[cfg(feature = "studio")]
mod keep;
mod manual;
mod overwrite;
#[cfg(feature = "studio")]
mod pages;
mod pending;
mod progress;
mod render;
#[cfg(feature = "studio")]
mod serve;
mod shell;
mod spool;
mod staged;
mod targets;

use failure::Failure;
use std::process::ExitCode;

fn main() -> ExitCode {
    match run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(failure) => failure::report(failure),
    }
}

fn run() -> Result<(), Failure> {
    // Working in the pool saves a thread. The studio's waits on its socket, and so cannot.
    if !std::env::args_os().nth(1).is_some_and(|word| word.eq_ignore_ascii_case(arguments::SERVE)) {
        let _ = rayon::ThreadPoolBuilder::new().use_current_thread().build_global();
    }
    staged::handle_interrupts();
    let matches = arguments::matches();
    match matches.subcommand() {
        Some((arguments::RENDER, matches)) => render::run(matches),
        Some((arguments::EDIT, matches)) => edit::run(matches),
        Some((arguments::CAMPAIGN, matches)) => campaign::run(matches),
        Some((arguments::GALLERY, matches)) => gallery::run(matches),
        #[cfg(feature = "studio")]
        Some((arguments::SERVE, matches)) => serve::run(matches),
        #[cfg(not(feature = "studio"))]
        Some((arguments::SERVE, _)) => Err(Failure::new(
            "this cavegen was built without its studio",
            "install it with the feature `studio`",
        )),
        Some((arguments::STYLES, matches)) => catalogue::styles(matches),
        Some((arguments::SETTINGS, matches)) => catalogue::settings(matches),
        Some((arguments::INHABITANTS, matches)) => catalogue::inhabitants(matches),
        Some((arguments::PATTERNS, matches)) => catalogue::patterns(matches),
        Some((arguments::LANGUAGES, matches)) => catalogue::languages(matches),
        Some((arguments::RULES, _)) => files::print(cavegen::Rules::source().as_bytes()),
        Some((arguments::COMPLETIONS, matches)) => manual::completions(matches),
        Some((arguments::MAN, matches)) => manual::pages(matches),
        Some((kind, matches)) => generate::run(kind.parse()?, matches),
        None => generate::run(cavegen::Kind::Cave, &matches),
    }
}
