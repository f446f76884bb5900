//! Draws maps from files.

use crate::arguments::{self, RETOUCHES};
use crate::failure::Failure;
use crate::files::{self, cannot_read};
use crate::job::Job;
use cavegen::frontend::{Reproduction, parted};
use cavegen::{Import, Map};
use clap::ArgMatches;
use std::path::{Path, PathBuf};

pub fn run(matches: &ArgMatches) -> Result<(), Failure> {
    let mut job = Job::new(matches)?;
    let named: Vec<&PathBuf> = matches.get_many("file").expect("one is required").collect();
    let paths = named.iter().map(|path| maps_in(path)).collect::<Result<Vec<_>, _>>()?.concat();
    let Opened { maps, warnings, options } = open(&mut job, matches, &paths)?;
    let mut drawn = job.draw(&maps, None)?;
    drawn.warnings.splice(..0, warnings);
    job.finish(
        drawn,
        Reproduction::rendering(named.iter().map(|path| path.as_path())).with(options),
    )
}

pub struct Opened {
    pub maps: Vec<Map>,
    pub warnings: Vec<String>,
    /// The name and value of each option that they were read with.
    pub options: Vec<(String, String)>,
}

pub fn open(job: &mut Job, matches: &ArgMatches, paths: &[PathBuf]) -> Result<Opened, Failure> {
    let import = arguments::typed(matches, Import::OPTIONS)
        .try_fold(Import::new(), |import, (name, value)| import.set(&name, value))?;
    job.start("reading the map");
    job.sources = paths.into();
    let (mut maps, mut warnings) = (Vec::new(), Vec::new());
    for (index, path) in paths.iter().enumerate() {
        let bytes = job.inputs.read_named(path)?;
        let imported =
            import.read(&bytes).map_err(|error| error.in_file(path.to_string_lossy()))?;
        if imported.is_only_map() {
            job.inputs.holds_only_map(path, index);
        }
        warnings.extend(imported.warnings().iter().map(|warning| job.about(index, warning)));
        maps.push(retouched(imported.into_map(), matches, paths.len() > 1)?);
    }
    let typed = |name: &str| Some((name.to_owned(), matches.get_one::<String>(name)?.clone()));
    let options = RETOUCHES.into_iter().filter_map(typed).chain(import.arguments()).collect();
    Ok(Opened { maps, warnings, options })
}

fn retouched(mut map: Map, matches: &ArgMatches, is_one_of_several: bool) -> cavegen::Result<Map> {
    if let Some(title) = matches.get_one::<String>("title") {
        let own = if is_one_of_several { parted(map.title()).1 } else { "" };
        let title = format!("{title}{own}");
        map = map.with_title(title)?;
    }
    match matches.get_one::<String>("scale") {
        Some(scale) => Ok(map.with_scale(scale.parse()?)),
        None => Ok(map),
    }
}

/// A file itself, or a folder's saved maps: each `.json`, and each `.svg` with no `.json` of its name.
pub fn maps_in(path: &Path) -> Result<Vec<PathBuf>, Failure> {
    if files::is_standard(path) || !path.is_dir() {
        return Ok(vec![path.into()]);
    }
    let entries = path.read_dir().map_err(|error| cannot_read(path, &error))?;
    let is =
        |file: &Path, end: &str| file.extension().is_some_and(|own| own.eq_ignore_ascii_case(end));
    let all: Vec<PathBuf> = entries.flatten().map(|entry| entry.path()).collect();
    let has_json =
        |svg: &Path| all.iter().any(|file| is(file, "json") && file.file_stem() == svg.file_stem());
    let is_map = |file: &&PathBuf| is(file, "json") || (is(file, "svg") && !has_json(file));
    let mut maps: Vec<PathBuf> = all.iter().filter(is_map).cloned().collect();
    // Level 2 comes before level 10.
    maps.sort_by_cached_key(|file| {
        let stem = file.file_stem().unwrap_or_default().to_string_lossy();
        (stem.trim_end_matches(|c: char| c.is_ascii_digit()).to_owned(), stem.len(), file.clone())
    });
    if maps.is_empty() {
        let cause = format!("{} has no .json or .svg", path.display());
        return Err(Failure::new(cause, "name the files themselves"));
    }
    Ok(maps)
}
