//! Which options are for which kinds of map.

use crate::{Error, Kind, Recipe, Result, Sheet};

impl Kind {
    /// Whether the option of this name, of a [`Recipe`] or a [`Sheet`], is for this kind of map.
    pub fn takes(self, option: &str) -> bool {
        let mut all = Recipe::OPTIONS.iter().chain(Sheet::OPTIONS);
        all.any(|known| known.name() == option && known.kinds.contains(&self))
    }

    /// Refuses an option that would otherwise be ignored.
    pub(crate) fn check_takes(self, mut options: impl Iterator<Item = String>) -> Result<()> {
        let Some(name) = options.find(|name| !self.takes(name)) else { return Ok(()) };
        let kinds: Vec<&str> =
            Self::ALL.iter().filter(|kind| kind.takes(&name)).map(|kind| kind.name()).collect();
        let cause = format!("‘{name}’ is only for {}, not {self}", kinds.join(" and "));
        Err(Error::option(cause).with_hint(format!("leave it out, or make the kind {}", kinds[0])))
    }
}
