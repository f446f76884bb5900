//! Makes a campaign's book, and saves its maps or reads them again.

use crate::arguments;
use crate::failure::{Failure, say};
use crate::files::{self, cannot_write};
use crate::generate::fresh_seed;
use crate::inputs::Inputs;
use crate::pending::{self, Pending};
use crate::shell::users_shell;
use crate::targets::{Target, checked_format};
use crate::{overwrite, render};
use cavegen::frontend::{Reproduction, file_stem, options};
use cavegen::{Campaign, Format, Import, Map, Recipe, Sheet};
use clap::ArgMatches;
use std::path::{Path, PathBuf};

pub fn run(matches: &ArgMatches) -> Result<(), Failure> {
    let mut inputs = Inputs::default();
    let mut load = |path: &Path| inputs.read(path);
    let of_sheet: Vec<_> = arguments::typed(matches, Sheet::OPTIONS).collect();
    let mut sheet = options::sheet(&of_sheet, &mut load)?;
    let style = matches.get_one::<String>("style");
    if let Some(name) = style {
        sheet = sheet.style(options::style(name, &mut load)?);
    }
    let typed: Vec<_> = arguments::typed(matches, Recipe::OPTIONS).collect();
    let mut recipe = options::recipe(Recipe::overworld(), &typed, load)?;
    let (books, mut folder) = outputs(matches)?;
    if folder.is_some()
        && of_sheet.iter().any(|own| own.0 == "view")
        && sheet.arguments().contains(&("view".into(), "player".into()))
    {
        return Err(Failure::argument(
            "a campaign's folder holds the GM's secrets, so it cannot go with --view player",
            "save the folder first, and then make the players' book from it",
        ));
    }

    let named = matches.get_one::<PathBuf>("folder");
    // Maps that are in the folder already are the GM's, and are never replaced.
    let kept = folder
        .filter(|own| render::maps_in(own).is_ok_and(|maps| own.is_dir() && !maps.is_empty()));
    let (campaign, mut warnings, reproduction) = match named.or(kept) {
        Some(source) => {
            if kept.is_some_and(|own| !same_file::is_same_file(own, source).unwrap_or(false)) {
                return Err(taken(kept.unwrap_or(source)));
            }
            let (campaign, warnings) = read(source, &mut inputs)?;
            check_is_same(&recipe, &campaign, source)?;
            folder = folder.filter(|_| kept.is_none());
            (campaign, warnings, Reproduction::of_campaign(Some(source)))
        }
        None => {
            if !matches.contains_id("seed") {
                recipe = recipe.seed(fresh_seed()?);
            }
            (
                Campaign::generate(&recipe)?,
                Vec::new(),
                Reproduction::of_campaign(None).with(recipe.arguments()),
            )
        }
    };

    let (title, mut files) = (campaign.maps()[0].title(), Vec::new());
    if !books.is_empty() {
        let book = campaign.render(&sheet)?;
        warnings.extend_from_slice(book.warnings());
        for target in &books {
            target
                .path
                .iter()
                .try_for_each(|path| overwrite::check_input(&inputs, path, &book, 0))?;
            files.push(Pending::new(target, title, book.bytes().into())?);
        }
    }
    if let Some(folder) = folder {
        if !folder.is_dir() {
            std::fs::create_dir(folder).map_err(|error| cannot_write(folder, &error))?;
        }
        for (map, number) in campaign.maps().iter().zip(0..) {
            let path = folder.join(format!("{}.json", name_of(map, number)));
            let target = Target { path: Some(path), format: Format::Json, spool: None };
            files.push(Pending::new(&target, title, map.to_json().into_bytes())?);
        }
    }
    let mut paths = pending::commit(files)?;
    paths.truncate(books.len());
    paths.extend(folder.cloned());
    warnings.dedup();
    warnings.iter().for_each(|warning| say(&format!("warning: {warning}")));
    if matches.get_flag("quiet") {
        return Ok(());
    }
    kept.inspect(|own| say(&format!("note: the maps in {} are kept as they are", own.display())));
    if !paths.is_empty() {
        let drawing = style
            .map(|name| ("style".to_owned(), name.clone()))
            .into_iter()
            .chain(sheet.arguments());
        let command =
            reproduction.with(drawing).writing(users_shell(), paths.iter().map(PathBuf::as_path));
        let names: Vec<String> = paths.iter().map(|path| path.display().to_string()).collect();
        say(&format!("Wrote {}. Make it again with: {command}", names.join(", ")));
    }
    Ok(())
}

/// The files sort in the order of the book, and a site's has the site's number.
fn name_of(map: &Map, index: usize) -> String {
    match index.checked_sub(1) {
        None => format!("region-{}", file_stem(map.title())),
        Some(0) => format!("village-{}", file_stem(map.title())),
        Some(number) => format!("site-{number:02}-{}", file_stem(map.title())),
    }
}

/// The books, and the folder for the maps.
fn outputs(matches: &ArgMatches) -> Result<(Vec<Target>, Option<&PathBuf>), Failure> {
    let book = |path: Option<PathBuf>| Target { path, format: Format::Pdf, spool: None };
    let Some(paths) = matches.get_many::<PathBuf>("output") else {
        return Ok((vec![book(None)], None));
    };
    let is_folder = |path: &&PathBuf| {
        let format = path.extension().and_then(|own| own.to_string_lossy().parse::<Format>().ok());
        !files::is_standard(path) && (path.is_dir() || format.is_none())
    };
    let (folders, books): (Vec<&PathBuf>, Vec<&PathBuf>) = paths.partition(is_folder);
    if folders.len() > 1 {
        return Err(Failure::argument(
            "a campaign is saved in one folder",
            "give -o one folder, and PDFs",
        ));
    }
    if let Some(file) = folders.iter().find(|own| own.exists() && !own.is_dir()) {
        return Err(Failure::argument(
            format!("{} is neither a folder nor a PDF", file.display()),
            "give -o another name",
        ));
    }
    let checked = |path: &PathBuf| {
        let is_in_new_folder =
            folders.iter().any(|own| !own.exists() && files::folder_of(path) == own.as_path());
        let is_pdf = match () {
            _ if files::is_standard(path) => true,
            _ if is_in_new_folder => {
                path.extension().is_some_and(|own| own.eq_ignore_ascii_case("pdf"))
            }
            _ => checked_format(path)? == Format::Pdf,
        };
        let fault = || {
            Failure::argument(
                format!("a campaign's book is a PDF, and {} is not", path.display()),
                "save its maps with -o FOLDER, and draw those with cavegen render",
            )
        };
        is_pdf.then(|| book(Some(path.clone()))).ok_or_else(fault)
    };
    Ok((books.into_iter().map(checked).collect::<Result<_, _>>()?, folders.first().copied()))
}

fn taken(folder: &Path) -> Failure {
    Failure::argument(
        format!("{} holds other maps, which are not replaced", folder.display()),
        "give -o another folder, or leave out the options of the map to make the book from these",
    )
}

/// The options of a recipe are welcome with saved maps only if they are those that made them.
fn check_is_same(recipe: &Recipe, campaign: &Campaign, folder: &Path) -> Result<(), Failure> {
    let region = &campaign.maps()[0];
    let saved: serde_json::Value = serde_json::from_str(&region.to_json()).unwrap_or_default();
    let is_same = |(name, value): (String, String)| {
        saved["recipe"][&name] == *value || saved[&name] == *value
    };
    recipe.arguments().into_iter().all(is_same).then_some(()).ok_or_else(|| taken(folder))
}

fn read(folder: &Path, inputs: &mut Inputs) -> Result<(Campaign, Vec<String>), Failure> {
    if !folder.is_dir() {
        return Err(Failure::new(
            format!("there is no folder {}", folder.display()),
            "save one with cavegen campaign -o FOLDER",
        ));
    }
    let (mut maps, mut warnings) = (Vec::new(), Vec::new());
    for path in render::maps_in(folder)?.into_iter().take(Campaign::MOST_MAPS + 1) {
        let imported = Import::new()
            .read(&inputs.read_named(&path)?)
            .map_err(|error| error.in_file(path.to_string_lossy()))?;
        let twin = Some(path.with_extension("svg")).filter(|own| *own != path);
        let carried = twin.as_ref().and_then(|own| Map::read(&files::read(own).ok()?).ok());
        if let Some(twin) = twin.filter(|_| carried.is_some_and(|own| own != *imported.map())) {
            warnings.push(format!(
                "{} carries another map than {}, which the book has",
                twin.display(),
                path.display()
            ));
        }
        maps.push(imported.into_map());
    }
    Ok((Campaign::of(maps)?, warnings))
}
