//! Writes the command that makes a map again.

use super::flags;
use crate::{Kind, Recipe, Shell};
use std::path::Path;

#[derive(Clone)]
pub struct Reproduction(Vec<String>);

impl Reproduction {
    pub fn making(kind: Kind, recipe: &Recipe) -> Self {
        Self((kind != Kind::Cave).then(|| kind.to_string()).into_iter().collect())
            .with(recipe.arguments())
    }

    pub fn rendering<'a>(paths: impl IntoIterator<Item = &'a Path>) -> Self {
        Self([flags::RENDER.to_owned()].into_iter().chain(paths.into_iter().map(operand)).collect())
    }

    /// From the maps in a `folder`, or from nothing.
    pub fn of_campaign(folder: Option<&Path>) -> Self {
        Self([flags::CAMPAIGN.to_owned()].into_iter().chain(folder.map(operand)).collect())
    }

    pub fn editing(path: &Path) -> Self {
        Self(vec![flags::EDIT.to_owned(), operand(path)])
    }

    /// Adds options, by name and value.
    pub fn with(mut self, options: impl IntoIterator<Item = (String, String)>) -> Self {
        for (name, value) in options {
            match (flags::is_switch(&name), value.starts_with('-')) {
                (true, _) => self.0.extend((value == "true").then(|| format!("--{name}"))),
                (_, true) => self.0.push(format!("--{name}={value}")),
                _ => self.0.extend([format!("--{name}"), value]),
            }
        }
        self
    }

    /// The command, quoted for a `shell`.
    pub fn writing<'a>(
        mut self,
        shell: Shell,
        paths: impl IntoIterator<Item = &'a Path>,
    ) -> String {
        self.0.extend(paths.into_iter().flat_map(|path| ["-o".to_owned(), operand(path)]));
        format!("cavegen {}", shell.join(self.0))
    }
}

/// A path as an argument that cannot be taken for a flag.
fn operand(path: &Path) -> String {
    let text = path.to_string_lossy();
    if text.starts_with('-') && text != "-" { format!("./{text}") } else { text.into_owned() }
}
