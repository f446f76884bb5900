//! One run: get maps, draw them to each target, and say how to do so again.

use crate::failure::{Failure, say};
use crate::files;
use crate::inputs::Inputs;
use crate::pending::{self, Pending};
use crate::shell::users_shell;
use crate::targets::{self, Target};
use crate::{arguments, overwrite, progress};
use cavegen::frontend::{Reproduction, options};
use cavegen::{Format, Kind, Map, Output, Sheet};
use clap::ArgMatches;
use indicatif::ProgressBar;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

pub struct Job<'a> {
    pub matches: &'a ArgMatches,
    pub sheet: Sheet,
    pub targets: Vec<Target>,
    pub inputs: Inputs,
    /// The file of each map, if they come from files.
    pub sources: Vec<PathBuf>,
    /// What has been chosen for the user.
    pub notes: Vec<String>,
    /// Whether the same command would make the same files again.
    pub is_repeatable: bool,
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
    pub fn new(matches: &'a ArgMatches) -> Result<Self, Failure> {
        let mut inputs = Inputs::default();
        let mut load = |path: &Path| inputs.read(path);
        let typed: Vec<_> = arguments::typed(matches, Sheet::OPTIONS).collect();
        let mut sheet = options::sheet(&typed, &mut load)?;
        sheet.check()?;
        // With none, each map is drawn in the usual style of its own kind.
        if let Some(name) = matches.get_one::<String>("style") {
            sheet = sheet.style(options::style(name, load)?);
        }
        let targets = targets::targets(matches)?;
        if matches.contains_id("booklet")
            && targets.iter().all(|target| target.format != Format::Pdf)
        {
            return Err(Failure::argument("a --booklet is a PDF", "add -o booklet.pdf"));
        }
        let (sources, notes) = Default::default();
        let (is_repeatable, bar) = (true, ProgressBar::hidden());
        Ok(Self { matches, sheet, targets, inputs, sources, notes, is_repeatable, bar })
    }

    pub fn start(&mut self, step: &'static str) {
        self.bar = progress::bar(1 + self.targets.len(), self.matches).with_message(step);
    }

    /// A game's map is called after its file.
    fn sheet_for(&self, target: &Target, map: &Map) -> Sheet {
        let file = target
            .path
            .as_ref()
            .filter(|path| !files::is_standard(path))
            .and_then(|path| path.file_stem());
        match file
            .filter(|_| map.kind().takes("game-name") && !self.matches.contains_id("game-name"))
        {
            Some(stem) => self.sheet.clone().game_name(stem.to_string_lossy()),
            None => self.sheet.clone(),
        }
    }

    /// Draws the maps of one recipe, or of the files, to every target. In a batch, they have a `number`.
    pub fn draw(&self, maps: &[Map], number: Option<usize>) -> Result<Drawn, Failure> {
        let warnings = maps.iter().enumerate().flat_map(|(index, map)| {
            map.warnings().into_iter().map(move |warning| self.about(index, &warning))
        });
        let mut drawn = Drawn {
            warnings: warnings.collect(),
            report: self.report(maps),
            is_numbered: maps.len() > 1,
            ..Drawn::default()
        };
        for (target, step) in self.targets.iter().zip(1..) {
            self.bar.set_position(step);
            let target = target.numbered(number)?;
            self.bar.set_message(format!("drawing the {}", target.format));
            if target.holds_all() && !target.is_folder() {
                let output = match target.format {
                    Format::Pdf => self.sheet.render_pdf(maps)?,
                    _ => self.sheet_for(&target, &maps[0]).render_module(maps)?,
                };
                self.add(&mut drawn, &target, maps[0].title(), (output, 0))?;
                continue;
            }
            for (index, (map, target)) in
                maps.iter().zip(self.files(&target, maps, number)?).enumerate()
            {
                let output = self.sheet_for(&target, map).render(map, target.format);
                let output = output.map_err(|error| match self.sources.get(index) {
                    Some(source) if maps.len() > 1 => error.in_file(source.to_string_lossy()),
                    _ => error,
                })?;
                self.add(&mut drawn, &target, map.title(), (output, index))?;
            }
        }
        Ok(drawn)
    }

    /// The file that each of `maps` is written to.
    fn files(
        &self,
        target: &Target,
        maps: &[Map],
        number: Option<usize>,
    ) -> Result<Vec<Target>, Failure> {
        if target.is_folder() {
            let mut stems = BTreeSet::new();
            if let Some(twin) = self.sources.iter().find(|source| !stems.insert(source.file_stem()))
            {
                let cause = format!(
                    "{} and another of its name would be written to one file",
                    twin.display()
                );
                return Err(Failure::argument(cause, "rename one, or render them apart"));
            }
            return self.sources.iter().map(|source| target.named_after(source)).collect();
        }
        let file = |(map, level): (&Map, usize)| {
            let own = target.numbered((maps.len() > 1).then_some(level))?;
            if let Some(path) = own.path.as_ref().filter(|_| maps.len() > 1 || number.is_some()) {
                overwrite::check_numbered(path, own.format, map.title())?;
            }
            Ok(own)
        };
        maps.iter().zip(1..).map(file).collect()
    }

    /// Names the file that a warning is about, if there are several.
    pub fn about(&self, index: usize, warning: &str) -> String {
        match self.sources.get(index).filter(|_| self.sources.len() > 1) {
            Some(source) => format!("{}: {warning}", source.display()),
            None => warning.into(),
        }
    }

    /// `output` is of the map of this `index`.
    pub fn add(
        &self,
        drawn: &mut Drawn,
        target: &Target,
        title: &str,
        (output, index): (Output, usize),
    ) -> Result<(), Failure> {
        if let Some(path) = &target.path {
            overwrite::check_input(&self.inputs, path, &output, index)?;
        }
        let is_of_all = target.holds_all();
        let warning = |own: &String| if is_of_all { own.clone() } else { self.about(index, own) };
        drawn.warnings.extend(output.warnings().iter().map(warning));
        drawn.files.push(Pending::new(target, title, output.into_bytes())?);
        Ok(())
    }

    pub fn report(&self, maps: &[Map]) -> Option<String> {
        self.matches.get_flag("report").then(|| match maps {
            [only] => only.report(),
            _ => listed(
                if maps[0].kind() == Kind::Lanes || !self.sources.is_empty() {
                    "maps"
                } else {
                    "levels"
                },
                maps.iter().map(Map::report),
            ),
        })
    }

    pub fn finish(&self, drawn: Drawn, reproduction: Reproduction) -> Result<(), Failure> {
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
        let reproduction = reproduction
            .with(typed("style").into_iter().chain(self.sheet.arguments()).chain(typed("format")));
        let command = match drawn.is_numbered {
            true => reproduction.writing(
                users_shell(),
                self.targets.iter().filter_map(|target| target.path.as_deref()),
            ),
            false => reproduction.writing(users_shell(), paths.iter().map(PathBuf::as_path)),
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
        self.notes.iter().for_each(|note| say(&format!("note: {note}")));
        say(&match self.is_repeatable {
            true => format!("Wrote {names}. Make it again with: {command}"),
            false => format!("Wrote {names}."),
        });
        Ok(())
    }
}

/// One JSON object that holds several reports.
pub fn listed(name: &str, reports: impl Iterator<Item = String>) -> String {
    format!("{{\"{name}\":[{}]}}", reports.collect::<Vec<_>>().join(","))
}
