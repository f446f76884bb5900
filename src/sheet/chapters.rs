//! The pages of a map in a campaign's book.

use super::Sheet;
use crate::page;
use crate::scene::Scene;
use crate::{Audience, Error, Key, Language, Map, Result, Style};

impl Sheet {
    /// The same sheet on upright paper, in `style` unless it has its own, and who it is for.
    pub(crate) fn for_book(&self, style: Style) -> Result<(Self, Audience)> {
        let is_foreign = |name: &String| !["view", "page", "language"].contains(&name.as_str());
        if let Some(name) = self.arguments().into_iter().map(|own| own.0).find(is_foreign) {
            return Err(Error::option(format!("‘{name}’ is not for a campaign's book"))
                .with_hint("leave it out"));
        }
        let audience = self.options.view.unwrap_or(Audience::Gm);
        if audience == Audience::Table {
            return Err(Error::option(
                "a book is for the GM or the players, and not for a tabletop",
            )
            .with_hint("give ‘view’ gm or player"));
        }
        let page = self.options.page().upright().ok_or_else(|| {
            Error::option("a book has one size of page, so that cannot be fit")
                .with_hint("give a ‘page’ such as a4 or letter")
        })?;
        Ok((self.clone().style(self.style.clone().unwrap_or(style)).page(page), audience))
    }

    pub(crate) fn language_or_english(&self) -> Language {
        self.options.language()
    }

    /// For the GM, a sheet with names and then the full key. For players, their sheet.
    pub(crate) fn chapter(
        &self,
        map: &Map,
        audience: Audience,
    ) -> Result<(Vec<Scene>, Vec<String>)> {
        let (view, mut request) = self.prepare(map, audience)?;
        if audience == Audience::Gm {
            (request.key, request.has_key_pages) = (Key::Names, true);
        }
        page::pages(view, &request)
    }
}
