//! One run: get maps, draw them to each target, and say how to do so again.

use crate::again::Again;
use crate::failure::{Failure, say};
use crate::files::{self, names_file};
use crate::inputs::Inputs;
use crate::pending::{self, Pending};
use crate::targets::{self, Target};
use crate::{arguments, batch, overwrite, progress};
use cavegen::{
    BaseMap, Cells, Format, Import, Inhabitants, Kind, Map, Output, Patterns, Recipe, Rules, Sheet,
    Style,
};
use clap::ArgMatches;
use indicatif::ProgressBar;
use rand::TryRng;
use std::path::{Path, PathBuf};

pub fn generate(kind: Kind, matches: &ArgMatches) -> Result<(), Failure> {
    let mut job = Job::new(matches)?;
    let seed = matches.get_one::<String>("seed").cloned().map_or_else(fresh_seed, Ok)?;
    let mut recipe = Recipe::new(kind).seed(&seed);
    if let Some(aspect) = job.sheet.aspect().filter(|_| kind.takes("aspect")) {
        recipe = recipe.aspect(aspect);
    }
    for (name, value) in arguments::typed(matches, Recipe::OPTIONS) {
        let mut file = || job.inputs.read_named(Path::new(value));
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
    let again = Again::making(kind, &recipe);
    let get_ready = |job: &mut Job| job.read_built_in_style(kind).map(|()| job.sheet.warm_up());
    if matches.contains_id("count") || matches.get_flag("sheet") {
        get_ready(&mut job)?;
        job.targets = job.targets.iter().map(Target::spooled).collect::<Result<_, _>>()?;
        return batch::run(&job, &recipe, &seed, again);
    }
    job.start();
    job.bar.set_message("making the map");
    let (maps, styled) = rayon::join(|| recipe.generate_all(), || get_ready(&mut job));
    styled?;
    let maps = maps?;
    job.finish(job.draw(&maps, None)?, again)?;
    // The run is over, and freeing these piece by piece would only put off its end.
    std::mem::forget((job, maps));
    Ok(())
}

pub fn render(matches: &ArgMatches) -> Result<(), Failure> {
    let mut job = Job::new(matches)?;
    let path = matches.get_one::<PathBuf>("file").expect("the file is a required argument");
    let bytes = job.inputs.read_named(path)?;
    job.start();
    job.bar.set_message("reading the map");
    let import = arguments::typed(matches, Import::OPTIONS)
        .try_fold(Import::new(), |import, (name, value)| import.set(&name, value))?;
    let imported = import.read(&bytes).map_err(|error| error.in_file(path.to_string_lossy()))?;
    if imported.is_only_map() {
        job.inputs.holds_only_map(path);
    }
    let warnings = imported.warnings().to_vec();
    let mut map = imported.into_map();
    job.read_built_in_style(map.kind())?;
    if let Some(title) = matches.get_one::<String>("title") {
        map = map.with_title(title)?;
    }
    if let Some(scale) = matches.get_one::<String>("scale") {
        map = map.with_scale(scale.parse()?);
    }
    let retouches =
        arguments::typed(matches, Recipe::OPTIONS).map(|(name, value)| (name, value.to_owned()));
    let mut drawn = job.draw(&[map], None)?;
    drawn.warnings.splice(..0, warnings);
    job.finish(drawn, Again::rendering(path).with(retouches.chain(import.arguments())))
}

pub struct Job<'a> {
    pub matches: &'a ArgMatches,
    pub sheet: Sheet,
    pub targets: Vec<Target>,
    inputs: Inputs,
    /// Counts the steps of a single map. A batch has a bar of its own.
    bar: ProgressBar,
}

/// What a run has made, and has yet to put in place.
#[derive(Default)]
pub struct Drawn {
    pub files: Vec<Pending>,
    pub warnings: Vec<String>,
    pub report: Option<String>,
    /// Whether a target became several files.
    pub is_numbered: bool,
}

impl<'a> Job<'a> {
    fn new(matches: &'a ArgMatches) -> Result<Self, Failure> {
        let (mut sheet, mut inputs) = (Sheet::new(), Inputs::default());
        for (name, value) in arguments::typed(matches, Sheet::OPTIONS) {
            sheet = sheet.set(&name, value)?;
        }
        sheet.check()?;
        match matches.get_one::<String>("style") {
            Some(file) if names_file(file) => {
                sheet = sheet.style(Style::load(file, |path| inputs.read(path))?)
            }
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
        Ok(Self { matches, sheet, targets, inputs, bar: ProgressBar::hidden() })
    }

    fn start(&mut self) {
        self.bar = progress::bar(1 + self.targets.len(), self.matches);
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
        match file
            .filter(|_| map.kind() == Kind::Skirmish && !self.matches.contains_id("game-name"))
        {
            Some(stem) => self.sheet.clone().game_name(stem.to_string_lossy()),
            None => self.sheet.clone(),
        }
    }

    /// Draws the maps of one recipe to every target. In a batch, they have a `number`.
    pub fn draw(&self, maps: &[Map], number: Option<usize>) -> Result<Drawn, Failure> {
        let mut drawn = Drawn {
            warnings: maps.iter().flat_map(Map::warnings).collect(),
            report: self.report(maps),
            is_numbered: maps.len() > 1,
            ..Drawn::default()
        };
        let is_numbered = drawn.is_numbered || number.is_some();
        for (target, step) in self.targets.iter().zip(1..) {
            self.bar.set_position(step);
            let target = target.numbered(number)?;
            self.bar.set_message(format!("drawing the {}", target.format));
            if target.format == Format::Pdf {
                self.add(&mut drawn, &target, maps[0].title(), self.sheet.render_pdf(maps)?)?;
                continue;
            }
            for (map, level) in maps.iter().zip(1..) {
                let target = target.numbered((maps.len() > 1).then_some(level))?;
                if let Some(path) = target.path.as_ref().filter(|_| is_numbered) {
                    overwrite::check_numbered(path, target.format, map.title())?;
                }
                let output = self.sheet_for(&target, map).render(map, target.format)?;
                self.add(&mut drawn, &target, map.title(), output)?;
            }
        }
        Ok(drawn)
    }

    pub fn add(
        &self,
        drawn: &mut Drawn,
        target: &Target,
        title: &str,
        output: Output,
    ) -> Result<(), Failure> {
        target
            .path
            .iter()
            .try_for_each(|path| overwrite::check_input(&self.inputs, path, &output))?;
        drawn.warnings.extend_from_slice(output.warnings());
        drawn.files.push(Pending::new(target, title, output.into_bytes())?);
        Ok(())
    }

    pub fn report(&self, maps: &[Map]) -> Option<String> {
        self.matches.get_flag("report").then(|| match maps {
            [only] => only.report(),
            _ => listed(
                if maps[0].kind() == Kind::Lanes { "maps" } else { "levels" },
                maps.iter().map(Map::report),
            ),
        })
    }

    pub fn finish(&self, drawn: Drawn, again: Again) -> Result<(), Failure> {
        self.bar.finish_and_clear();
        let paths = pending::commit(drawn.files)?;
        for (index, warning) in drawn.warnings.iter().enumerate() {
            if !drawn.warnings[..index].contains(warning) {
                say(&format!("warning: {warning}"));
            }
        }
        if let Some(report) = drawn.report {
            files::print(format!("{report}\n").as_bytes())?;
        }
        if self.matches.get_flag("quiet") {
            return Ok(());
        }
        let typed =
            |name: &str| Some((name.to_owned(), self.matches.get_one::<String>(name)?.clone()));
        let again = again
            .with(typed("style").into_iter().chain(self.sheet.arguments()).chain(typed("format")));
        let command = match drawn.is_numbered {
            true => again.writing(self.targets.iter().filter_map(|target| target.path.as_deref())),
            false => again.writing(paths.iter().map(PathBuf::as_path)),
        };
        let name = |path: &PathBuf| match files::is_standard(path) {
            true => "standard output".into(),
            false => path.display().to_string(),
        };
        let names = match &paths[..] {
            [first, .., last] if paths.len() > 8 => {
                format!("{} files, from {} to {}", paths.len(), name(first), name(last))
            }
            _ => paths.iter().map(name).collect::<Vec<_>>().join(", "),
        };
        say(&format!("Wrote {names}. Make it again with: {command}"));
        Ok(())
    }
}

/// One JSON object that holds several reports.
pub fn listed(name: &str, reports: impl Iterator<Item = String>) -> String {
    format!("{{\"{name}\":[{}]}}", reports.collect::<Vec<_>>().join(","))
}

/// Short enough to copy off a printed sheet.
fn fresh_seed() -> Result<String, Failure> {
    let bits = rand::rngs::SysRng.try_next_u32();
    let bits = bits.map_err(|error| {
        Failure::new(format!("cannot pick a seed: {error}"), "give one with --seed")
    })?;
    Ok((bits % 100_000_000).to_string())
}
