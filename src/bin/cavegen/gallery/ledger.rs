//! The site's record of what it holds, which later runs and later versions build on.

use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

pub const VERSION: u32 = 1;

#[derive(Default, Serialize, Deserialize)]
pub struct Ledger {
    pub version: u32,
    pub title: String,
    pub base_url: Option<String>,
    /// By folder, as in `2026-12`.
    pub months: BTreeMap<String, Issue>,
    /// Each file that was written, with the digest of its contents. While it is being replaced, it has two.
    pub files: BTreeMap<String, Vec<String>>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Issue {
    pub name: String,
    pub cards: Vec<Card>,
    pub book: Option<Download>,
    /// A digest of what the book was made from.
    pub book_inputs: String,
}

/// One finished map. Its files are named from the month's folder.
#[derive(Clone, Serialize, Deserialize)]
pub struct Card {
    pub id: String,
    pub order: usize,
    /// A digest of what it was made from.
    pub inputs: String,
    pub label: String,
    pub title: String,
    pub kind: String,
    pub style: String,
    /// What it shows, in a few words.
    pub summary: String,
    pub command: String,
    pub thumbnail: String,
    /// The colour round the thumbnail's edge, as `#rrggbb`.
    pub mount: String,
    pub picture: String,
    pub saved: String,
    pub key: String,
    pub downloads: Vec<Download>,
    pub handout: Download,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Download {
    pub label: String,
    pub file: String,
    pub size: String,
}

impl Card {
    pub fn files(&self) -> impl Iterator<Item = &String> {
        self.downloads
            .iter()
            .chain([&self.handout])
            .map(|download| &download.file)
            .chain([&self.thumbnail])
    }

    pub fn page(&self) -> String {
        format!("{}.html", self.id)
    }
}

impl Download {
    pub fn new(label: &str, file: &str, bytes: &[u8]) -> Self {
        let size = match bytes.len().div_ceil(1000) {
            kilobytes @ ..1000 => format!("{kilobytes} KB"),
            kilobytes => format!("{:.1} MB", kilobytes as f64 / 1000.0),
        };
        Self { label: label.into(), file: file.into(), size }
    }
}
