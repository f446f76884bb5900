//! A month of maps as a static site.

mod card;
mod config;
mod folder;
mod ledger;
mod month;
mod pages;
mod picks;

use crate::failure::{Failure, say};
use crate::progress;
use cavegen::{Book, Map, Sheet};
use clap::ArgMatches;
use config::Config;
use folder::{Folder, digest};
use ledger::{Card, Download, Issue};
use month::Month;
use pages::Pages;
use picks::Pick;
use rayon::prelude::*;
use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, PoisonError};

pub fn run(matches: &ArgMatches) -> Result<(), Failure> {
    let month =
        matches.get_one::<String>("month").map_or_else(|| Ok(Month::now()), |text| text.parse())?;
    let config = matches
        .get_one::<PathBuf>("config")
        .map_or_else(|| Ok(Config::default()), |path| Config::read(path))?;
    let base_url = matches.get_one::<String>("base-url").map(|url| checked_url(url)).transpose()?;
    let picks = picks::picks(&config, month)?;
    let root = matches.get_one::<PathBuf>("output").expect("it has a default");

    let mut folder = Folder::open(root)?;
    folder.ledger.title.clone_from(&config.title);
    folder.ledger.base_url = base_url.or(folder.ledger.base_url.take());
    let mut site = Site { folder, month, pages: Pages::new() };
    site.issue().cards.retain(|card| picks.iter().any(|pick| pick.id == card.id));
    site.publish()?;

    let (site, bar) = (Mutex::new(site), progress::bar(picks.len() + 1, matches));
    let lock = || site.lock().unwrap_or_else(PoisonError::into_inner);
    let make = |pick: &Pick| {
        let made = bring_up_to_date(pick, &lock).map_err(|failure| failure.of(&pick.label))?;
        bar.inc(1);
        Ok::<_, Failure>(made)
    };
    // In order, so that an interrupted run has the first days.
    let mut made: Vec<_> = picks
        .iter()
        .par_bridge()
        .map(|pick| Ok((pick, make(pick)?)))
        .collect::<Result<_, Failure>>()?;
    made.sort_by_key(|(pick, _)| pick.order);
    let remade = made.iter().filter(|(_, (_, is_new))| *is_new).count();

    bar.set_message("the book");
    let mut site = lock();
    site.issue().cards.iter_mut().for_each(|card| {
        card.order = picks.iter().position(|pick| pick.id == card.id).unwrap_or(0)
    });
    site.bind(made.into_iter().map(|(pick, (map, _))| (pick, map)).collect())?;
    site.publish()?;
    let warnings = site.tidy()?;
    bar.finish_and_clear();
    warnings.iter().for_each(|warning| say(&format!("warning: {warning}")));
    if !matches.get_flag("quiet") {
        let (name, index) = (month.name(), root.join("index.html"));
        say(&format!(
            "Made {remade} of the {} maps for {name}. Open {}",
            picks.len(),
            index.display()
        ));
    }
    Ok(())
}

/// Gives the pick's map, and whether its files had to be made.
fn bring_up_to_date<'a>(
    pick: &Pick,
    site: &impl Fn() -> MutexGuard<'a, Site>,
) -> Result<(Map, bool), Failure> {
    let (saved, is_whole) = site().stored(pick);
    // The saved map comes before the seed, which a later version may read differently.
    let saved = saved.and_then(|bytes| Map::read(&bytes).ok());
    let map = saved.map_or_else(|| pick.map(), Ok)?;
    if !is_whole {
        let (card, files) = card::make(pick, &map)?;
        site().add(card, files)?;
    }
    Ok((map, !is_whole))
}

struct Site {
    folder: Folder,
    month: Month,
    pages: Pages,
}

impl Site {
    fn issue(&mut self) -> &mut Issue {
        let issue = || Issue { name: self.month.name(), ..Issue::default() };
        self.folder.ledger.months.entry(self.month.to_string()).or_insert_with(issue)
    }

    fn path(&self, file: &str) -> String {
        format!("{}/{file}", self.month)
    }

    /// If the pick has been made before: its saved map, unless that has been touched, and whether all its files are there.
    fn stored(&mut self, pick: &Pick) -> (Option<Vec<u8>>, bool) {
        let card = self
            .issue()
            .cards
            .iter()
            .find(|card| card.id == pick.id && card.inputs == pick.inputs)
            .cloned();
        card.map_or((None, false), |card| {
            (
                self.folder.untouched(&self.path(&card.saved)),
                card.files().all(|file| self.folder.has(&self.path(file))),
            )
        })
    }

    fn add(&mut self, card: Card, files: Vec<(String, Vec<u8>)>) -> Result<(), Failure> {
        self.folder.put(
            files
                .into_iter()
                .map(|(file, bytes)| (format!("{}/{file}", self.month), bytes))
                .collect(),
        )?;
        self.issue().cards.retain(|old| old.id != card.id);
        self.issue().cards.push(card);
        self.publish()
    }

    fn bind(&mut self, maps: Vec<(&Pick, Map)>) -> Result<(), Failure> {
        let title = self.folder.ledger.title.clone();
        let inputs = digest(maps.iter().map(|(pick, _)| &pick.inputs).chain([&title]));
        let file = format!("maps-{}.pdf", self.month);
        if self.issue().book_inputs == inputs && self.folder.has(&self.path(&file)) {
            return Ok(());
        }
        let book = maps.into_iter().fold(
            Book::new(title).subtitle(self.month.name()),
            |book, (pick, map)| {
                book.map(&pick.label, map, Sheet::new().style(pick.style.value.clone()))
            },
        );
        let bytes = book.render()?.into_bytes();
        let book = Download::new("The whole month as one PDF", &file, &bytes);
        self.folder.put(vec![(self.path(&file), bytes)])?;
        (self.issue().book, self.issue().book_inputs) = (Some(book), inputs);
        Ok(())
    }

    /// Writes the pages of all that is finished, so that the site is whole whenever the run stops.
    fn publish(&mut self) -> Result<(), Failure> {
        self.issue().cards.sort_by_key(|card| card.order);
        let pages = self.pages.all(&self.folder, &self.month.to_string());
        self.folder.put(pages)?;
        self.folder.save()
    }

    /// Removes the month's files that nothing links to any more, and gives warnings about those that others have changed.
    fn tidy(&mut self) -> Result<Vec<String>, Failure> {
        let issue = self.issue().clone();
        let cards = issue.cards.iter().flat_map(|card| card.files().cloned().chain([card.page()]));
        let wanted =
            cards.chain(issue.book.map(|book| book.file)).chain(pages::OF_MONTHS.map(String::from));
        self.folder.sweep(&self.path(""), &wanted.map(|file| self.path(&file)).collect())
    }
}

/// With a slash at its end.
fn checked_url(url: &str) -> Result<String, Failure> {
    let rest = ["https://", "http://"].iter().find_map(|scheme| url.trim().strip_prefix(scheme));
    let is_odd = |c: char| !c.is_ascii_graphic() || "?#<>\"\\".contains(c);
    match rest {
        Some(rest) if !rest.trim_matches('/').is_empty() && !rest.contains(is_odd) => {
            Ok(format!("{}/", url.trim().trim_end_matches('/')))
        }
        _ => Err(Failure::argument(
            format!("--base-url {url} is not the address of a site"),
            "write it like https://example.org/maps/",
        )),
    }
}
