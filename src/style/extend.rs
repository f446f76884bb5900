//! Follows `extends`, laying each style over the one that it names.

use super::Style;
use crate::toml_reader::Table;
use crate::{Error, Result};
use std::io;
use std::path::Path;

const LONGEST_CHAIN: usize = 16;

pub type Load<'a> = &'a mut dyn FnMut(&Path) -> io::Result<Vec<u8>>;

pub fn built_in(name: &str) -> Result<Table> {
    let mut table = Table::parse(name, Style::source(name)?.as_bytes())?;
    match table.take("extends") {
        Some(parent) => Ok(laid_over(table, built_in(parent.text()?)?)),
        None => Ok(table),
    }
}

pub fn from_file(path: &Path, load: Load) -> Result<Table> {
    let bytes = load(path)
        .map_err(|cause| Error::file(format!("cannot read {}: {cause}", path.display())))?;
    resolve(path, bytes, &mut Vec::new(), load)
}

/// `chain` holds the files on the way here by their contents, as a file can go by many paths.
fn resolve(path: &Path, bytes: Vec<u8>, chain: &mut Vec<Vec<u8>>, load: Load) -> Result<Table> {
    let mut table = Table::parse(&path.to_string_lossy(), &bytes)?;
    let Some(parent) = table.take("extends") else { return Ok(table) };
    let (name, origin) = (parent.text()?, &parent.origin);
    if !name.contains('.') {
        return Ok(laid_over(table, built_in(name).map_err(|error| origin.blame(error))?));
    }
    chain.push(bytes);
    let path = origin.beside(name);
    let bytes = load(&path).map_err(|cause| {
        origin
            .error(format!("cannot read {}: {cause}", path.display()))
            .with_hint("give its path from this file's folder, or the name of a built-in style")
    })?;
    let mend = "end the chain with a built-in style, such as extends = \"ink\"";
    if chain.contains(&bytes) {
        return Err(origin
            .error(format!("`extends` goes round in a cycle through {name}"))
            .with_hint(mend));
    }
    if chain.len() >= LONGEST_CHAIN {
        return Err(origin
            .error(format!("`extends` passes the limit of {LONGEST_CHAIN} files"))
            .with_hint(mend));
    }
    Ok(laid_over(table, resolve(&path, bytes, chain, load)?))
}

fn laid_over(style: Table, parent: Table) -> Table {
    // A layer that names another mark starts afresh, since the old mark's keys would not fit it.
    style.laid_over(parent, "mark")
}
