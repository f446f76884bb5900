//! One run: get a map, draw it to each target, and say how to do so again.

use crate::failure::{Failure, say};
use crate::targets::{self, Target};
use crate::{arguments, files};
use cavegen::{
    BaseMap, Cells, Format, Import, Inhabitants, Kind, Map, Output, Patterns, Recipe, Rules, Sheet,
    Style,
};
use clap::ArgMatches;
use rand::TryRng;
use std::path::{Path, PathBuf};

pub fn generate(kind: Kind, matches: &ArgMatches) -> Result<(), Failure> {
    let mut job = Job::new(matches)?;
    let mut recipe = Recipe::new(kind).seed(fresh_seed()?);
    if let Some(aspect) = job.sheet.aspect().filter(|_| kind.takes("aspect")) {
        recipe = recipe.aspect(aspect);
    }
    for (name, value) in arguments::typed(matches, Recipe::OPTIONS) {
        let file = || files::read_named(Path::new(value));
        recipe = match name.as_str() {
            "inhabitants" if names_file(value) => {
                recipe.inhabitants(Inhabitants::read(value, &file()?)?)
            }
            "patterns" if names_file(value) => recipe.patterns(Patterns::read(value, &file()?)?),
            "from" => recipe.from(BaseMap::read(value, &file()?)?),
            "cells" => recipe.cells(Cells::read(value, &file()?)?),
            "rules" => recipe.rules(Rules::read(value, &file()?)?),
            _ => recipe.set(&name, value)?,
        };
    }
    let command =
        (kind != Kind::Cave).then(|| kind.to_string()).into_iter().chain(flags(recipe.arguments()));
    let (maps, styled) = rayon::join(|| recipe.generate_all(), || job.read_built_in_style(kind));
    styled?;
    let maps = maps?;
    maps.iter().flat_map(Map::warnings).for_each(|warning| say(&format!("warning: {warning}")));
    job.finish(&maps, command.collect())
}

pub fn render(matches: &ArgMatches) -> Result<(), Failure> {
    let mut job = Job::new(matches)?;
    let path = matches.get_one::<PathBuf>("file").expect("the file is a required argument");
    let bytes = files::read_named(path)?;
    let import = arguments::typed(matches, Import::OPTIONS)
        .try_fold(Import::new(), |import, (name, value)| import.set(&name, value))?;
    let imported = import.read(&bytes).map_err(|error| error.in_file(path.to_string_lossy()))?;
    imported.warnings().iter().for_each(|warning| say(&format!("warning: {warning}")));
    let mut map = imported.into_map();
    map.warnings().iter().for_each(|warning| say(&format!("warning: {warning}")));
    job.read_built_in_style(map.kind())?;
    if let Some(title) = matches.get_one::<String>("title") {
        map = map.with_title(title)?;
    }
    if let Some(scale) = matches.get_one::<String>("scale") {
        map = map.with_scale(scale.parse()?);
    }
    let retouches =
        arguments::typed(matches, Recipe::OPTIONS).map(|(name, value)| (name, value.to_owned()));
    let command = [arguments::RENDER.to_owned(), operand(path)]
        .into_iter()
        .chain(flags(retouches.chain(import.arguments())));
    job.finish(&[map], command.collect())
}

struct Job<'a> {
    matches: &'a ArgMatches,
    sheet: Sheet,
    targets: Vec<Target>,
}

impl<'a> Job<'a> {
    fn new(matches: &'a ArgMatches) -> Result<Self, Failure> {
        let mut sheet = Sheet::new();
        for (name, value) in arguments::typed(matches, Sheet::OPTIONS) {
            sheet = sheet.set(&name, value)?;
        }
        sheet.check()?;
        match matches.get_one::<String>("style") {
            Some(file) if names_file(file) => sheet = sheet.style(Style::load(file, files::read)?),
            // The name is checked at once, and the style is read while the map is made.
            Some(name) => Style::source(name).map(drop)?,
            None => {}
        }
        let targets = targets::targets(matches)?;
        if matches.contains_id("booklet")
            && targets.iter().all(|target| target.format != Format::Pdf)
        {
            return Err(Failure::argument("a --booklet is a PDF", "add -o booklet.pdf"));
        }
        Ok(Self { matches, sheet, targets })
    }

    fn read_built_in_style(&mut self, kind: Kind) -> Result<(), Failure> {
        let name =
            self.matches.get_one::<String>("style").map_or(kind.usual_style(), String::as_str);
        if !names_file(name) {
            self.sheet = self.sheet.clone().style(Style::named(name)?);
        }
        Ok(())
    }

    /// A game's map is called after its file.
    fn sheet_for(&self, target: &Target, map: &Map) -> Sheet {
        let file = target
            .path
            .as_ref()
            .filter(|path| !files::is_standard(path))
            .and_then(|path| path.file_stem());
        match file.filter(|_| map.kind() == Kind::Skirmish && !self.matches.contains_id("name")) {
            Some(stem) => self.sheet.clone().name(stem.to_string_lossy()),
            None => self.sheet.clone(),
        }
    }

    /// `command` is the start of the command that makes `maps`.
    fn finish(self, maps: &[Map], mut command: Vec<String>) -> Result<(), Failure> {
        let (mut targets, mut outputs) = (Vec::new(), Vec::new());
        for target in &self.targets {
            if target.format == Format::Pdf {
                targets.push((target.clone(), maps[0].title()));
                outputs.push(self.sheet.render_pdf(maps)?);
                continue;
            }
            for (index, map) in maps.iter().enumerate() {
                let target =
                    if maps.len() > 1 { target.numbered(index + 1)? } else { target.clone() };
                outputs.push(self.sheet_for(&target, map).render(map, target.format)?);
                targets.push((target, map.title()));
            }
        }
        let paths = targets::write(&targets, &outputs)?;

        let warnings: Vec<&String> = outputs.iter().flat_map(Output::warnings).collect();
        for (index, warning) in warnings.iter().enumerate() {
            if !warnings[..index].contains(warning) {
                say(&format!("warning: {warning}"));
            }
        }
        if self.matches.get_flag("report") {
            let reports: Vec<String> = maps.iter().map(Map::report).collect();
            let report = match &reports[..] {
                [only] => only.clone(),
                all => {
                    let name = if maps[0].kind() == Kind::Lanes { "maps" } else { "levels" };
                    format!("{{\"{name}\":[{}]}}", all.join(","))
                }
            };
            files::print(format!("{report}\n").as_bytes())?;
        }
        if !self.matches.get_flag("quiet") {
            let typed =
                |name: &str| Some((name.to_owned(), self.matches.get_one::<String>(name)?.clone()));
            command.extend(flags(
                typed("style").into_iter().chain(self.sheet.arguments()).chain(typed("format")),
            ));
            let named: Vec<&PathBuf> = match maps {
                [_] => paths.iter().collect(),
                _ => self.targets.iter().filter_map(|target| target.path.as_ref()).collect(),
            };
            command.extend(named.into_iter().flat_map(|path| ["-o".to_owned(), operand(path)]));
            let name = |path: &PathBuf| {
                if files::is_standard(path) {
                    "standard output".into()
                } else {
                    path.display().to_string()
                }
            };
            let names: Vec<String> = paths.iter().map(name).collect();
            let command = shlex::try_join(command.iter().map(String::as_str)).unwrap_or_default();
            say(&format!("Wrote {}. Make it again with: cavegen {command}", names.join(", ")));
        }
        Ok(())
    }
}

/// Whether a `NAME|FILE` argument is a file. No built-in name has a dot or a slash.
fn names_file(argument: &str) -> bool {
    argument.contains(['.', '/', '\\'])
}

/// Short enough to copy off a printed sheet.
fn fresh_seed() -> Result<String, Failure> {
    let bits = rand::rngs::SysRng.try_next_u32();
    let bits = bits.map_err(|error| {
        Failure::new(format!("cannot pick a seed: {error}"), "give one with --seed")
    })?;
    Ok((bits % 100_000_000).to_string())
}

fn flags(options: impl IntoIterator<Item = (String, String)>) -> impl Iterator<Item = String> {
    options.into_iter().flat_map(|(name, value)| {
        if arguments::is_switch(&name) {
            vec![format!("--{name}")]
        } else if value.starts_with('-') {
            vec![format!("--{name}={value}")]
        } else {
            vec![format!("--{name}"), value]
        }
    })
}

/// A path as an argument that cannot be taken for a flag.
fn operand(path: &Path) -> String {
    let text = path.to_string_lossy();
    if text.starts_with('-') && !files::is_standard(path) {
        format!("./{text}")
    } else {
        text.into_owned()
    }
}
