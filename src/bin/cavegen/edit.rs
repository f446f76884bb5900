//! Changes a map from a file, and draws it.

use crate::arguments::CHANGES;
use crate::failure::Failure;
use crate::files::is_standard;
use crate::job::Job;
use crate::render::{self, Opened};
use cavegen::frontend::Reproduction;
use cavegen::frontend::options::{self, names_file};
use cavegen::{Change, Editor, Inhabitants};
use clap::ArgMatches;
use std::path::{Path, PathBuf};

pub fn run(matches: &ArgMatches) -> Result<(), Failure> {
    let mut job = Job::new(matches)?;
    let path: &PathBuf = matches.get_one("file").expect("it is required");
    let typed = in_order(matches);
    let changes = typed
        .iter()
        .map(|(name, value)| Change::read(name, value))
        .collect::<Result<Vec<_>, _>>()?;
    let Opened { mut maps, mut warnings, mut options } =
        render::open(&mut job, matches, std::slice::from_ref(path))?;

    let mut editor = Editor::new();
    if let Some(name) = matches.get_one::<String>("setting") {
        editor = editor.with_setting(options::setting(name, |path: &Path| job.inputs.read(path))?);
        options.push(("setting".into(), name.clone()));
    }
    for (_, file) in typed.iter().filter(|(name, value)| name == "inhabitants" && names_file(value))
    {
        editor = editor
            .with_inhabitants(Inhabitants::read(file, &job.inputs.read_named(Path::new(file))?)?);
    }
    job.start("changing the map");
    for (change, (name, value)) in changes.iter().zip(&typed) {
        let flag = if value == "true" { format!("--{name}") } else { format!("--{name} {value}") };
        let edited =
            editor.apply(&maps[0], change).map_err(|error| Failure::from(error).of(&flag))?;
        warnings.extend_from_slice(edited.warnings());
        maps[0] = edited.into_map();
    }
    // Once its input is replaced, the command would change the map a second time.
    let outputs = || job.targets.iter().filter_map(|target| target.path.as_ref());
    job.is_repeatable = outputs().all(|path| is_standard(path) || job.inputs.find(path).is_none());
    let mut drawn = job.draw(&maps, None)?;
    drawn.warnings.splice(..0, warnings);
    job.finish(drawn, Reproduction::editing(path).with(typed.into_iter().chain(options)))
}

/// The name and value of each change, as they were typed.
fn in_order(matches: &ArgMatches) -> Vec<(String, String)> {
    let of_option = |name: &'static str| {
        let values = matches.get_many::<String>(name).into_iter().flatten();
        let places = matches.indices_of(name).into_iter().flatten();
        places.zip(values).map(move |(place, value)| (place, (name.to_owned(), value.clone())))
    };
    let mut typed: Vec<_> = CHANGES.iter().flat_map(|own| of_option(own.0)).collect();
    typed.sort();
    typed.into_iter().map(|own| own.1).collect()
}
