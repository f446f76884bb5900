//! Where the site and its handouts are published. Each is remembered once it has been given.

use super::folder::{Folder, way};
use crate::failure::Failure;
use clap::ArgMatches;
use std::path::{Component, Path, PathBuf};

pub struct Addresses {
    base_url: Option<String>,
    /// From the site's folder.
    handouts: Option<PathBuf>,
    handouts_url: Option<String>,
}

impl Addresses {
    pub fn read(matches: &ArgMatches, root: &Path) -> Result<Self, Failure> {
        let url =
            |name| matches.get_one::<String>(name).map(|url| checked_url(name, url)).transpose();
        let handouts = matches.get_one::<PathBuf>("handouts").map(|folder| way(root, folder));
        let is_up = |part: Component| part == Component::ParentDir;
        let is_nested = |way: &PathBuf| {
            way.is_relative() && (way.components().all(is_up) || !way.components().any(is_up))
        };
        if handouts.as_ref().is_some_and(is_nested) {
            return Err(Failure::argument(
                "the --handouts folder and the site would be published together, since one is in the other",
                "name a folder beside the site",
            ));
        }
        Ok(Self { base_url: url("base-url")?, handouts, handouts_url: url("handouts-url")? })
    }

    pub fn remember(self, folder: &mut Folder) -> Result<(), Failure> {
        let ledger = &mut folder.ledger;
        ledger.base_url = self.base_url.or(ledger.base_url.take());
        ledger.handouts = self.handouts.or(ledger.handouts.take());
        ledger.handouts_url = self.handouts_url.or(ledger.handouts_url.take());
        match (&ledger.handouts_url, &ledger.base_url) {
            (Some(_), _) if ledger.handouts.is_none() => Err(Failure::argument(
                "--handouts-url is where the folder of --handouts is published, and there is none",
                "add --handouts DIR",
            )),
            (Some(handouts), Some(site)) if handouts.starts_with(site) => Err(Failure::argument(
                format!("players could cut {handouts} short to {site}, which has the GM's pages"),
                "publish the handouts at an address that does not start with the site's",
            )),
            _ => Ok(()),
        }
    }
}

/// With a slash at its end.
fn checked_url(option: &str, url: &str) -> Result<String, Failure> {
    let rest = ["https://", "http://"].iter().find_map(|scheme| url.trim().strip_prefix(scheme));
    let is_odd = |c: char| !c.is_ascii_graphic() || "?#<>\"\\".contains(c);
    match rest {
        Some(rest) if !rest.trim_matches('/').is_empty() && !rest.contains(is_odd) => {
            Ok(format!("{}/", url.trim().trim_end_matches('/')))
        }
        _ => Err(Failure::argument(
            format!("--{option} {url} is not the address of a site"),
            "write it like https://example.org/maps/",
        )),
    }
}
