//! A month of maps as a static site.

mod addresses;
mod asset;
mod card;
mod config;
mod folder;
mod ledger;
mod links;
mod month;
mod pages;
mod picks;
mod plan;
mod rota;
mod settings;
mod site;
mod studio;
mod tabletop;
mod update;

use crate::failure::{Failure, say};
use crate::inputs::Inputs;
use crate::progress;
use addresses::Addresses;
use clap::ArgMatches;
use config::Config;
use folder::{Folder, way};
use indicatif::ProgressBar;
use ledger::Card;
use month::Month;
use picks::Pick;
use plan::Plan;
use site::Site;
use std::path::{Path, PathBuf};

pub fn run(matches: &ArgMatches) -> Result<(), Failure> {
    let month =
        matches.get_one::<String>("month").map_or_else(|| Ok(Month::now()), |text| text.parse())?;
    let root = matches.get_one::<PathBuf>("output").expect("it has a default");
    let (mut inputs, prunes) = (Inputs::default(), matches.get_flag("prune"));
    let config = matches.get_one::<PathBuf>("config").map(|path| Config::read(path, &mut inputs));
    let config = config.transpose()?;
    let picks_of =
        |config, issue: &ledger::Issue| picks::picks(config, month, issue, |path| way(root, path));
    // A config that gives no maps is refused before the folder is touched.
    if config
        .as_ref()
        .map(|own| picks_of(own, &ledger::Issue::default()))
        .transpose()?
        .is_some_and(|own| own.is_empty())
    {
        return Err(no_maps(month));
    }
    let addresses = Addresses::read(matches, root)?;
    let studio = matches.get_one::<PathBuf>("studio").map(|own| studio::read(own)).transpose()?;

    let mut site = Site::new(Folder::open(root, inputs)?);
    addresses.remember(&mut site.folder)?;
    let picks = match &config {
        Some(config) => {
            adopt(&mut site, config, month)?;
            picks_of(config, site.issue(month))?
        }
        None => remembered_picks(&mut site, month, prunes)?,
    };
    let plan = Plan::new(&site.folder, &site.edited, month, picks, prunes);
    if plan.entries.is_empty() {
        return Err(no_maps(month));
    }
    if let Some(files) = studio {
        site.add_studio(files)?;
    }
    mend_other_months(&mut site, month, prunes)?;
    let bar = progress::bar(plan.entries.len() + 1, matches);
    let drawn = update::month(&mut site, month, &plan, &bar)?;
    site.finish()?;
    bar.finish_and_clear();

    warn_of_lost(&mut site, &plan);
    if site.issue(month).settings.is_some() {
        warn_of_surplus(&mut site, &plan);
    }
    site.warnings.iter().for_each(|warning| say(&format!("warning: {warning}")));
    if !matches.get_flag("quiet") {
        if !plan.removed.is_empty() {
            say(&format!("Removed {}.", listed(&plan.removed)));
        }
        let (count, name, index) = (plan.entries.len(), month.name(), root.join("index.html"));
        say(&format!("Made {drawn} of the {count} maps for {name}. Open {}", index.display()));
    }
    Ok(())
}

fn no_maps(month: Month) -> Failure {
    Failure::new(
        format!("the settings leave {} with no maps", month.name()),
        "give a --config with a higher count, or with maps of your own",
    )
}

/// Makes `config` that of this month, and of the new months after it.
fn adopt(site: &mut Site, config: &Config, month: Month) -> Result<(), Failure> {
    let settings = Some(config.remember(&mut site.folder)?);
    site.issue(month).settings.clone_from(&settings);
    (site.folder.ledger.title, site.folder.ledger.settings) = (config.title.clone(), settings);
    Ok(())
}

/// The picks of a run with no `--config`.
fn remembered_picks(site: &mut Site, month: Month, prunes: bool) -> Result<Vec<Pick>, Failure> {
    if site.folder.ledger.months.is_empty() {
        adopt(site, &Config::default(), month)?;
    }
    let (issue, root) = (site.issue(month).clone(), site.folder.root().to_owned());
    let of_new_month = site.folder.ledger.settings.clone().filter(|_| issue.cards.is_empty());
    let Some(settings) = issue.settings.or(of_new_month) else {
        return picks_without_settings(site, month, prunes);
    };
    let mut inputs = Inputs::default();
    let (config, unread) =
        settings.recall(&site.folder, month, &mut inputs).map_err(|failure| {
            Failure::new(
                format!("cannot take up the remembered settings: {}", failure.cause),
                "give --config",
            )
        })?;
    for failure in unread {
        if prunes {
            return Err(Failure::new(
                failure.cause,
                "to remove its page, give a --config without it",
            ));
        }
        site.warn(format!("{}; any page that it has is kept", failure.cause));
    }
    (site.issue(month).settings, site.folder.inputs) = (Some(settings), inputs);
    picks::picks(&config, month, site.issue(month), |path| way(&root, path))
}

/// For a site of the first release, which kept no settings. Its months stay as they are, unless they
/// were plainly made with the default ones.
fn picks_without_settings(
    site: &mut Site,
    month: Month,
    prunes: bool,
) -> Result<Vec<Pick>, Failure> {
    let issue = site.issue(month);
    let mut picks = picks::picks(&Config::default(), month, issue, Path::to_owned)?;
    let is_picked = |card: &Card| picks.iter().any(|pick| pick.inputs == card.inputs);
    let is_default = issue.cards.iter().all(is_picked);
    if is_default && issue.book.is_some() {
        picks.retain(|pick| issue.cards.iter().any(|card| card.id == pick.id));
    }
    let cause = "the version that made this site did not record its settings";
    match is_default {
        true if issue.cards.is_empty() => {
            site.warn(format!("{cause}; if you had a --config, give it once more"))
        }
        true => {}
        false if prunes => return Err(Failure::new(cause, "give --config with --prune")),
        false => {
            site.warn(format!(
                "{cause}, so {} is kept as it is; give --config once more",
                month.name()
            ));
            picks.clear();
        }
    }
    Ok(picks)
}

/// Draws again what has been deleted from the other months. One that is wholly gone is left out of the
/// pages, and stays on record in case its folder comes back.
fn mend_other_months(site: &mut Site, this: Month, prunes: bool) -> Result<(), Failure> {
    for (name, issue) in site.folder.ledger.months.clone() {
        let Some(month) = name.parse().ok().filter(|&month| month != this) else { continue };
        let (folder, own) = (&site.folder, Site::files_of(month, &issue));
        let offered = issue.cards.iter().flat_map(|card| &card.needs);
        if !own.iter().any(|file| folder.has(file)) {
            if prunes {
                site.folder.ledger.months.remove(&name);
                site.folder.ledger.files.retain(|file, _| !own.contains(file));
            }
        } else if !own.iter().chain(offered).all(|file| folder.has(file)) {
            let plan = Plan::new(folder, &site.edited, month, Vec::new(), false);
            update::month(site, month, &plan, &ProgressBar::hidden())?;
            warn_of_lost(site, &plan);
        }
    }
    Ok(())
}

fn warn_of_lost(site: &mut Site, plan: &Plan) {
    let is_replaced = |card: &&Card| plan.entries.iter().any(|entry| entry.id() == card.id);
    let lost: Vec<Card> = plan.lost.iter().filter(|card| !is_replaced(card)).cloned().collect();
    if !lost.is_empty() {
        site.warn(format!("these have no saved map left, and so no page: {}", listed(&lost)));
    }
}

fn warn_of_surplus(site: &mut Site, plan: &Plan) {
    let mut free = Vec::new();
    for (card, keeper) in &plan.surplus {
        match keeper {
            Some(page) => site.warn(format!(
                "the settings no longer give {}, but it stays while your own {} links to it",
                listed(std::slice::from_ref(card)),
                site.folder.path(page).display()
            )),
            None => free.push(card.clone()),
        }
    }
    if !free.is_empty() {
        site.warn(format!(
            "the settings no longer give these published maps, which are kept; --prune would remove them: {}",
            listed(&free)
        ));
    }
}

fn listed(cards: &[Card]) -> String {
    let named = cards.iter().map(|card| format!("{} ({})", card.title, card.label));
    named.collect::<Vec<_>>().join("; ")
}
