//! Makes maps from the recipe on the command line.

use crate::failure::Failure;
use crate::job::Job;
use crate::targets::Target;
use crate::{arguments, batch};
use cavegen::frontend::{Reproduction, options};
use cavegen::{Kind, Recipe, Sheet, Style};
use clap::ArgMatches;
use rand::TryRng;
use std::path::Path;

pub fn run(kind: Kind, matches: &ArgMatches) -> Result<(), Failure> {
    let mut job = Job::new(matches)?;
    job.targets.iter().try_for_each(|target| job.sheet.check_format(kind, target.format))?;
    if !matches.contains_id("style") {
        // Reading the style and its fonts need not wait for the map.
        let usual = move || Style::named(kind.usual_style());
        std::thread::spawn(move || usual().map(|style| Sheet::new().style(style).warm_up()));
    }
    let seed = matches.get_one::<String>("seed").cloned().map_or_else(fresh_seed, Ok)?;
    let mut recipe = Recipe::new(kind).seed(&seed);
    if let Some(aspect) = job.sheet.aspect().filter(|_| kind.takes("aspect")) {
        recipe = recipe.aspect(aspect);
    }
    let typed: Vec<_> = arguments::typed(matches, Recipe::OPTIONS).collect();
    recipe = options::recipe(recipe, &typed, |path: &Path| job.inputs.read(path))?;
    // A GM's empty rooms are not to be stocked in English on a sheet in another language.
    let given = |name: &str| recipe.arguments().iter().any(|own| own.0 == name);
    let is_translated =
        job.sheet.arguments().iter().any(|(name, value)| name == "language" && value != "en");
    if is_translated
        && kind.takes("inhabitants")
        && given("from")
        && !given("setting")
        && !given("inhabitants")
    {
        recipe = recipe.set("inhabitants", "none")?;
    }
    let reproduction = Reproduction::making(kind, &recipe);
    job.notes = recipe.notes();
    if matches.contains_id("count") || matches.get_flag("sheet") {
        job.targets = job.targets.iter().map(Target::spooled).collect::<Result<_, _>>()?;
        return batch::run(&job, &recipe, &seed, reproduction);
    }
    job.start("making the map");
    job.finish(job.draw(&recipe.generate_all()?, None)?, reproduction)
}

/// Short enough to copy off a printed sheet.
pub fn fresh_seed() -> Result<String, Failure> {
    let bits = rand::rngs::SysRng.try_next_u32();
    let bits = bits.map_err(|error| {
        Failure::new(format!("cannot pick a seed: {error}"), "give one with --seed")
    })?;
    Ok((bits % 100_000_000).to_string())
}
