//! The ids of Foundry's documents.

use crate::seed::Seed;

/// Importing replaces a document that has the same id, so they come from the map that it is of.
#[derive(Clone, Copy)]
pub struct Ids(pub Seed);

impl Ids {
    /// Sixteen letters and digits, for the `index`th document of a `sort`.
    pub fn of(self, sort: &str, index: usize) -> String {
        format!("{:016x}", self.0.split(sort).nth(index).bits())
    }
}

/// The version whose shape the documents have. Later ones migrate them.
pub fn stats() -> serde_json::Value {
    serde_json::json!({"coreVersion": "12.331"})
}
