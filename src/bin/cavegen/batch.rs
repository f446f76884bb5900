//! Many maps from one recipe: numbered files, or a contact sheet.

use crate::failure::Failure;
use crate::job::{Drawn, Job, listed};
use crate::progress;
use cavegen::frontend::Reproduction;
use cavegen::{Format, Map, Recipe, Sheet};
use rayon::prelude::*;

const DEFAULT_CONTACTS: u32 = 12;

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
    let make = |index: usize| -> Result<(Drawn, Option<Map>), Failure> {
        let seed = nth_seed(seed, index);
        let maps = recipe
            .clone()
            .seed(&seed)
            .generate_all()
            .map_err(|error| Failure::from(error).of(&format!("seed {seed}")))?;
        let mut drawn = match is_sheet {
            true => Drawn { report: job.report(&maps), ..Drawn::default() },
            false => job.draw(&maps, Some(index + 1))?,
        };
        drawn
            .warnings
            .iter_mut()
            .for_each(|warning| warning.insert_str(0, &format!("seed {seed}: ")));
        bar.inc(1);
        Ok((drawn, maps.into_iter().next().filter(|_| is_sheet)))
    };
    // A mistake in the options shows in the first, and is told at once.
    let mut made = vec![make(0)?];
    made.extend(
        (1..count).into_par_iter().with_max_len(1).map(make).collect::<Result<Vec<_>, _>>()?,
    );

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
    )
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
