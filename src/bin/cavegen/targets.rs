//! Where the output goes, checked before any work is done.

use crate::failure::Failure;
use crate::files;
use crate::spool::Spool;
use crate::staged::destination;
use cavegen::Format;
use clap::ArgMatches;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

#[derive(Clone)]
pub struct Target {
    /// `None` for a new file named after the title.
    pub path: Option<PathBuf>,
    pub format: Format,
    pub spool: Option<Arc<Spool>>,
}

impl Target {
    /// The file for one of several maps: `cave-2.svg` for `cave.svg`.
    pub fn numbered(&self, number: Option<usize>) -> Result<Self, Failure> {
        let Some((path, number)) = self.path.as_ref().zip(number) else { return Ok(self.clone()) };
        if files::is_standard(path) {
            return Err(Failure::argument(
                "several maps are several files, which standard output cannot hold",
                "name a file with -o",
            ));
        }
        let mut name = path.file_stem().unwrap_or_default().to_owned();
        name.push(format!("-{number}."));
        name.push(path.extension().unwrap_or_default());
        let path = path.with_file_name(name);
        Ok(Self { format: checked_format(&path)?, path: Some(path), spool: self.spool.clone() })
    }

    /// Whether several maps go in the one file.
    pub fn holds_all(&self) -> bool {
        [Format::Pdf, Format::Foundry].contains(&self.format)
    }

    pub fn is_folder(&self) -> bool {
        self.path.as_ref().is_some_and(|path| !files::is_standard(path) && path.is_dir())
    }

    /// The file in this folder that is named after `source`.
    pub fn named_after(&self, source: &Path) -> Result<Self, Failure> {
        let mut name = source.file_stem().unwrap_or_default().to_owned();
        name.push(format!(".{}", self.format));
        let path = self.path.clone().unwrap_or_default().join(name);
        Ok(Self { format: checked_format(&path)?, path: Some(path), spool: self.spool.clone() })
    }

    /// The same, with its files held on disk until a batch is complete.
    pub fn spooled(&self) -> Result<Self, Failure> {
        let path = self.path.as_deref().unwrap_or(Path::new("."));
        let spool = Spool::new(files::folder_of(path));
        let spool = spool.map_err(|error| files::cannot_write(path, &error))?;
        Ok(Self { spool: Some(spool.into()), ..self.clone() })
    }
}

pub fn targets(matches: &ArgMatches) -> Result<Vec<Target>, Failure> {
    let format: Option<Format> =
        matches.get_one::<String>("format").map(|name| name.parse()).transpose()?;
    let Some(paths) = matches.get_many::<PathBuf>("output") else {
        return Ok(vec![Target { path: None, format: format.unwrap_or(Format::Svg), spool: None }]);
    };
    let printed = paths.clone().filter(|path| files::is_standard(path)).count();
    if printed + usize::from(matches.get_flag("report")) > 1 {
        return Err(Failure::argument(
            "only one thing can go to standard output",
            "name a file with -o",
        ));
    }
    // Only maps that come from files have names to be written under.
    let takes_folder = matches.try_contains_id("file").unwrap_or(false);
    let is_typed_for = printed > 0 || paths.clone().any(|path| path.is_dir());
    let target = |path: &PathBuf| {
        let named = if files::is_standard(path) {
            format
                .ok_or(Failure::argument("-o - needs a format", "add --format svg, for example"))?
        } else if path.is_dir() && takes_folder {
            format.unwrap_or(Format::Svg)
        } else {
            checked_format(path)?
        };
        if let Some(format) = format.filter(|&format| !is_typed_for && format != named) {
            let cause = format!("--format {format} does not match {}", path.display());
            return Err(Failure::argument(
                cause,
                "leave --format out; the extension picks the format",
            ));
        }
        Ok(Target { path: Some(path.clone()), format: named, spool: None })
    };
    let targets: Vec<Target> = paths.map(target).collect::<Result<_, _>>()?;
    check_apart(&targets).map(|()| targets)
}

/// Through a link, two formats can name one file, and the second would replace the first.
fn check_apart(targets: &[Target]) -> Result<(), Failure> {
    let mut formats = BTreeMap::new();
    for (path, format) in targets.iter().filter_map(|one| Some((one.path.as_ref()?, one.format))) {
        let end = destination(path);
        if end.metadata().is_ok_and(|old| !old.is_file()) {
            continue;
        }
        let file = (files::folder_of(&end).canonicalize().ok(), end.file_name().map(PathBuf::from));
        if formats.insert(file, format).is_some_and(|other| other != format) {
            let cause = format!("{} is the same file as another output", path.display());
            return Err(Failure::argument(cause, "give each format a file of its own"));
        }
    }
    Ok(())
}

pub fn checked_format(path: &Path) -> Result<Format, Failure> {
    if path.as_os_str().to_string_lossy().ends_with(std::path::is_separator) && !path.exists() {
        return Err(Failure::new(
            format!("there is no folder {}", path.display()),
            "create it first",
        ));
    }
    if path.is_dir() {
        return Err(Failure::argument(
            format!("{} is a folder", path.display()),
            "name a file in it, such as cave.svg",
        ));
    }
    let format = path.extension().unwrap_or_default().to_string_lossy().parse().map_err(|_| {
        let known: Vec<String> = Format::ALL.iter().map(|format| format!(".{format}")).collect();
        let cause = format!("cannot tell a format from the extension of {}", path.display());
        Failure::argument(cause, format!("end the name with one of {}", known.join(" ")))
    })?;
    if path.metadata().is_ok_and(|old| old.permissions().readonly()) {
        let cause = format!("{} is read-only", path.display());
        return Err(Failure::new(cause, "name another file, or make this one writable"));
    }
    let folder = files::folder_of(path);
    if !folder.is_dir() {
        return Err(Failure::new(
            format!("there is no folder {}", folder.display()),
            "create it first",
        ));
    }
    Ok(format)
}
