//! Many maps from one recipe: numbered files, or a contact sheet.

use crate::failure::{Failure, say};
use crate::job::{Drawn, Job, listed};
use crate::progress;
use cavegen::frontend::Reproduction;
use cavegen::{Format, Map, Recipe, Sheet};
use rayon::prelude::*;

const DEFAULT_CONTACTS: u32 = 12;
/// If the first so many seeds are all refused, it is the options that ask too much.
const TRIAL_SEEDS: usize = 8;

/// A seed's files, and its map if that is for a contact sheet.
type Made = (Drawn, Option<Map>);

pub fn run(
    job: &Job,
    recipe: &Recipe,
    seed: &str,
    reproduction: Reproduction,
) -> Result<(), Failure> {
    let is_sheet = job.matches.get_flag("sheet");
    let count = *job.matches.get_one::<u32>("count").unwrap_or(&DEFAULT_CONTACTS) as usize;
    if is_sheet {
        check_sheet(job, count)?;
    }
    let bar = progress::bar(count, job.matches);
    let make = |index: usize| -> Result<Made, Failure> {
        let seed = nth_seed(seed, index);
        let maps = recipe.clone().seed(&seed).generate_all()?;
        let mut drawn = match is_sheet {
            true => Drawn { report: job.report(&maps), ..Drawn::default() },
            false => job.draw(&maps, Some(index + 1))?,
        };
        drawn
            .warnings
            .iter_mut()
            .for_each(|warning| warning.insert_str(0, &format!("seed {seed}: ")));
        Ok((drawn, maps.into_iter().next().filter(|_| is_sheet)))
    };
    let counted = |index| {
        let made = make(index);
        bar.inc(1);
        made
    };
    let tried = try_each(count, counted).map_err(|failure| match failure.is_refusal {
        true => failure.of(&format!("seed {seed}")),
        false => failure,
    })?;
    let (mut made, mut refused) = (Vec::new(), Vec::new());
    for (index, result) in tried.into_iter().enumerate() {
        match result {
            Ok(one) => made.push(one),
            Err(refusal) => refused.push(refusal.at(&format!("seed {}", nth_seed(seed, index)))),
        }
    }

    let (mut all, mut maps, mut reports) =
        (Drawn { is_numbered: !is_sheet, ..Drawn::default() }, Vec::new(), Vec::new());
    for (drawn, map) in made {
        all.files.extend(drawn.files);
        all.warnings.extend(drawn.warnings);
        reports.extend(drawn.report);
        maps.extend(map);
    }
    all.report = (!reports.is_empty()).then(|| listed("maps", reports.into_iter()));
    for target in job.targets.iter().filter(|_| is_sheet) {
        job.add(
            &mut all,
            target,
            "contact sheet",
            (job.sheet.render_contacts(&maps, target.format)?, 0),
        )?;
    }
    bar.finish_and_clear();
    job.finish(
        all,
        reproduction
            .with([("count".into(), count.to_string()), ("sheet".into(), is_sheet.to_string())]),
    )?;
    refused.iter().for_each(|refusal| say(&format!("warning: {}", refusal.cause)));
    refused.first().map_or(Ok(()), |first| {
        let cause = format!("{} of the {count} maps could not be made", refused.len());
        Err(Failure::new(cause, first.hint.as_deref().unwrap_or("try other seeds")))
    })
}

/// What `make` gives for each index, or why it was refused. Any other failure, such as a full disk, ends the batch.
fn try_each(
    count: usize,
    make: impl Fn(usize) -> Result<Made, Failure> + Sync,
) -> Result<Vec<Result<Made, Failure>>, Failure> {
    let attempt = |index| match make(index) {
        // A mistake in the options shows in the first, and is told at once.
        Err(failure) if !failure.is_refusal || (index == 0 && failure.is_bad_argument) => {
            Err(failure)
        }
        result => Ok(result),
    };
    let mut tried = Vec::new();
    while !tried.iter().any(Result::is_ok) {
        if tried.len() == count.min(TRIAL_SEEDS) {
            return tried.into_iter().map(|result| result.map(Ok)).collect();
        }
        tried.push(attempt(tried.len())?);
    }
    let rest = (tried.len()..count).into_par_iter().with_max_len(1).map(attempt);
    tried.extend(rest.collect::<Result<Vec<_>, _>>()?);
    Ok(tried)
}

fn check_sheet(job: &Job, count: usize) -> Result<(), Failure> {
    let pictures = [Format::Svg, Format::Png, Format::Jpg, Format::Jpeg, Format::Pdf];
    if let Some(target) = job.targets.iter().find(|target| !pictures.contains(&target.format)) {
        return Err(Failure::argument(
            format!("a --sheet is a picture, and {} is not", target.format),
            "write an svg, a png or a pdf",
        ));
    }
    let of_one_map = ["cell", "px-per-cell", "booklet", "stages", "section"];
    if let Some(name) = of_one_map.iter().find(|name| job.matches.contains_id(name)) {
        return Err(Failure::argument(
            format!("--{name} does not go with --sheet"),
            "leave one of them out",
        ));
    }
    if count > Sheet::MOST_CONTACTS {
        let cause = format!(
            "--count {count} passes the limit of {} maps on a --sheet",
            Sheet::MOST_CONTACTS
        );
        return Err(Failure::argument(cause, "make several sheets"));
    }
    Ok(())
}

/// A number counts on, and any other seed gains `-2`, `-3` and so on.
fn nth_seed(seed: &str, index: usize) -> String {
    match (index, seed.parse::<u64>()) {
        (0, _) => seed.to_owned(),
        (_, Ok(number)) => (u128::from(number) + index as u128).to_string(),
        _ => format!("{seed}-{}", index + 1),
    }
}
