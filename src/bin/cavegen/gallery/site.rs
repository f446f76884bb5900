//! Changes the site in steps that each leave it whole, so that a run can stop anywhere.

use super::asset::file_name;
use super::card::Drawn;
use super::folder::{APART, Folder};
use super::ledger::{Card, Download, Issue};
use super::links::EditedPages;
use super::month::Month;
use super::pages::{self, Pages};
use super::plan::Plan;
use super::studio;
use crate::failure::Failure;
use cavegen::frontend::digest;
use cavegen::{Format, Output};
use std::collections::BTreeSet;

pub struct Site {
    pub folder: Folder,
    pub edited: EditedPages,
    pub warnings: Vec<String>,
    pages: Pages,
}

impl Site {
    pub fn new(folder: Folder) -> Self {
        Self { edited: EditedPages::of(&folder), folder, warnings: Vec::new(), pages: Pages::new() }
    }

    /// Keeps a warning unless the same has been said, perhaps of one map.
    pub fn warn(&mut self, warning: String) {
        if !self.warnings.iter().any(|said| said.ends_with(&warning)) {
            self.warnings.push(warning);
        }
    }

    pub fn issue(&mut self, month: Month) -> &mut Issue {
        let issue = || Issue {
            name: month.name(),
            layouts: super::picks::usual_layouts(),
            inhabitants: Some(cavegen::Setting::default().picks().into()),
            ..Issue::default()
        };
        self.folder.ledger.months.entry(month.to_string()).or_insert_with(issue)
    }

    pub fn is_whole(&self, month: Month, card: &Card) -> bool {
        card.files().all(|file| self.folder.has(&month.path(file)))
    }

    /// The files that a month's pages link to, and those pages.
    pub fn files_of(month: Month, issue: &Issue) -> Vec<String> {
        let cards = issue.cards.iter().flat_map(|card| card.files().cloned().chain([card.page()]));
        let book = issue.book.iter().map(|book| book.file.clone());
        let own = cards.chain(book).chain(pages::OF_MONTHS.map(String::from));
        own.map(|file| month.path(&file)).collect()
    }

    /// Takes down the maps that are not in the plan, and puts the rest in its order.
    pub fn begin(&mut self, month: Month, plan: &Plan) -> Result<(), Failure> {
        // Whatever is left of a lost map may be all that the user has of it.
        for file in plan.lost.iter().flat_map(Card::files) {
            self.folder.ledger.files.remove(&month.path(file));
        }
        let published = plan.entries.iter().enumerate();
        self.issue(month).cards = published
            .filter_map(|(order, entry)| Some(Card { order, ..entry.parts().0?.clone() }))
            .collect();
        // A new month's first pages show at once whether anything is in their way.
        let is_due = !(plan.removed.is_empty() && plan.lost.is_empty());
        if is_due || self.issue(month).cards.is_empty() { self.publish(month) } else { Ok(()) }
    }

    /// `stem`, or else `stem-2` and so on, if a file of that name is the user's to keep.
    pub fn free_stem(&self, month: Month, stem: &str) -> String {
        let is_kept = |file: String| {
            self.folder.has(&file)
                && (self.folder.is_foreign(&file)
                    || self.edited.linking(&file).is_some()
                    || self.folder.inputs.find(&self.folder.path(&file)).is_some())
        };
        let ends = || Format::ALL.iter().map(|format| format.name());
        let mut stems =
            [stem.to_owned()].into_iter().chain((2..).map(|number| format!("{stem}-{number}")));
        let is_free =
            |stem: &String| !ends().any(|end| is_kept(month.path(&format!("{stem}.{end}"))));
        stems.find(is_free).expect("there is no end to them")
    }

    pub fn add(&mut self, month: Month, drawn: Drawn) -> Result<(), Failure> {
        let Drawn { mut card, files, warnings } = drawn;
        warnings.iter().for_each(|warning| self.warn(format!("{}: {warning}", card.label)));
        let is_changed =
            |old: &Card| old.id == card.id && book_inputs([old], "") != book_inputs([&card], "");
        // The book goes first, lest a run that stops now leave it showing the map as it was.
        if self.issue(month).cards.iter().any(is_changed) && self.has_book(month) {
            self.issue(month).book_inputs.clear();
            self.publish(month)?;
        }
        self.folder.put(files)?;
        card.updated = self.folder.ledger.base_url.as_ref().map(|_| now());
        let cards = &mut self.issue(month).cards;
        cards.retain(|old| old.id != card.id);
        cards.push(card);
        cards.sort_by_key(|card| card.order);
        self.publish(month)
    }

    /// Whether the month's PDF holds just the maps that its pages show.
    pub fn has_book(&self, month: Month) -> bool {
        let Some(issue) = self.folder.ledger.months.get(&month.to_string()) else { return false };
        issue.book.as_ref().is_some_and(|book| self.folder.has(&month.path(&book.file)))
            && issue.book_inputs == book_inputs(&issue.cards, &self.folder.ledger.title)
    }

    pub fn add_book(&mut self, month: Month, book: Output) -> Result<(), Failure> {
        book.warnings().iter().for_each(|warning| self.warn(warning.clone()));
        let (file, title) = (format!("maps-{month}.pdf"), self.folder.ledger.title.clone());
        let download = Download::new("The whole month as one PDF", &file, book.bytes());
        self.folder.put(vec![(month.path(&file), book.into_bytes())])?;
        let issue = self.issue(month);
        (issue.book, issue.book_inputs) = (Some(download), book_inputs(&issue.cards, &title));
        self.publish(month)
    }

    /// Takes the place of any studio before it.
    pub fn add_studio(&mut self, files: Vec<(String, Vec<u8>)>) -> Result<(), Failure> {
        let wanted = files.iter().map(|(name, _)| name.clone()).collect();
        self.folder.put(files)?;
        self.sweep(studio::FOLDER, &wanted)
    }

    /// Writes the pages of all that is finished.
    fn publish(&mut self, month: Month) -> Result<(), Failure> {
        let stale = if self.has_book(month) { None } else { self.issue(month).book.take() };
        let feed = self.pages.feed(&self.folder);
        if feed.is_some_and(|(name, new)| self.folder.read(&name) != Some(new)) {
            self.folder.ledger.updated = Some(now());
        }
        let mut pages = self.pages.all(&self.folder, month);
        pages.extend(self.pages.feed(&self.folder));
        self.folder.put(pages)?;
        self.remove(stale.map(|book| month.path(&book.file)))
    }

    /// Brings the pages up to date, and removes the month's files that none links to any more.
    pub fn end(&mut self, month: Month) -> Result<(), Failure> {
        self.publish(month)?;
        let wanted = Self::files_of(month, self.issue(month)).into_iter().collect();
        self.sweep(&month.path(""), &wanted)
    }

    /// Copies each handout to their own folder, and removes the copies of files that nothing uses.
    pub fn finish(&mut self) -> Result<(), Failure> {
        let ledger = &self.folder.ledger;
        let assets = ledger.cards().flat_map(Card::assets);
        let wanted =
            assets.chain(ledger.all_settings().flat_map(|own| own.files())).cloned().collect();
        let handouts = ledger.months.iter().flat_map(|(month, issue)| {
            issue.cards.iter().map(move |card| format!("{month}/{}", card.handout.file))
        });
        let handouts: Vec<String> = handouts.filter(|_| ledger.handouts.is_some()).collect();
        let apart = |handout: &String| format!("{APART}{}", file_name(handout));
        for handout in &handouts {
            self.folder
                .put(Vec::from_iter(self.folder.read(handout).map(|pdf| (apart(handout), pdf))))?;
        }
        self.sweep(APART, &handouts.iter().map(apart).collect())?;
        self.sweep("files/", &wanted)?;
        let at_top = self.folder.ledger.files.keys().filter(|name| !name.contains('/'));
        at_top.cloned().collect::<Vec<_>>().iter().for_each(|name| self.warn_if_edited(name));
        Ok(())
    }

    fn sweep(&mut self, within: &str, wanted: &BTreeSet<String>) -> Result<(), Failure> {
        let own = self.folder.ledger.files.keys().filter(|name| name.starts_with(within));
        let mut names: Vec<String> = own.cloned().collect();
        names.iter().for_each(|name| self.warn_if_edited(name));
        names.retain(|name| !wanted.contains(name));
        // A page goes before what it links to.
        names.sort_by_key(|name| !name.ends_with(".html"));
        self.remove(names)
    }

    fn remove(&mut self, names: impl IntoIterator<Item = String>) -> Result<(), Failure> {
        for name in names.into_iter().filter(|name| self.edited.linking(name).is_none()) {
            self.folder.remove(&name)?;
        }
        self.folder.save()
    }

    fn warn_if_edited(&mut self, name: &str) {
        // An edited saved map is not out of date: the other files are drawn from it.
        let is_drawn_from = |bytes: Vec<u8>| {
            let revision = Some(digest([bytes]));
            self.folder.ledger.cards().any(|card| card.revision == revision)
        };
        if self.folder.is_foreign(name) && !self.folder.read(name).is_some_and(is_drawn_from) {
            self.warn(format!(
                "{} has been edited, so it is left as it is and may be out of date; delete it to have it made again",
                self.folder.path(name).display()
            ));
        }
    }
}

fn book_inputs<'a>(cards: impl IntoIterator<Item = &'a Card>, title: &'a str) -> String {
    let of_card =
        |card: &'a Card| [&card.inputs].into_iter().chain(&card.revision).map(String::as_str);
    digest(cards.into_iter().flat_map(of_card).chain([title]))
}

fn now() -> String {
    format!("{:.3}", jiff::Timestamp::now())
}
