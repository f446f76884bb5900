//! Writes the command that makes a map again.

use crate::{arguments, files};
use cavegen::{Kind, Recipe};
use std::path::Path;

#[derive(Clone)]
pub struct Again(Vec<String>);

impl Again {
    pub fn making(kind: Kind, recipe: &Recipe) -> Self {
        Self((kind != Kind::Cave).then(|| kind.to_string()).into_iter().collect())
            .with(recipe.arguments())
    }

    pub fn rendering(path: &Path) -> Self {
        Self(vec![arguments::RENDER.to_owned(), operand(path)])
    }

    /// Adds options, by name and value.
    pub fn with(mut self, options: impl IntoIterator<Item = (String, String)>) -> Self {
        for (name, value) in options {
            match (arguments::is_switch(&name), value.starts_with('-')) {
                (true, _) => self.0.extend((value == "true").then(|| format!("--{name}"))),
                (_, true) => self.0.push(format!("--{name}={value}")),
                _ => self.0.extend([format!("--{name}"), value]),
            }
        }
        self
    }

    pub fn writing<'a>(mut self, paths: impl IntoIterator<Item = &'a Path>) -> String {
        self.0.extend(paths.into_iter().flat_map(|path| ["-o".to_owned(), operand(path)]));
        format!(
            "cavegen {}",
            shlex::try_join(self.0.iter().map(String::as_str)).unwrap_or_default()
        )
    }
}

/// A path as an argument that cannot be taken for a flag.
fn operand(path: &Path) -> String {
    let text = path.to_string_lossy();
    if text.starts_with('-') && !files::is_standard(path) {
        format!("./{text}")
    } else {
        text.into_owned()
    }
}
