//! The site's pages that the user has written or edited. What they link to must stay.

use super::folder::Folder;
use std::fs;

pub struct EditedPages(Vec<(String, String)>);

impl EditedPages {
    pub fn of(folder: &Folder) -> Self {
        let (mut pages, mut waiting) = (Vec::new(), vec![String::new()]);
        while let Some(within) = waiting.pop() {
            for entry in fs::read_dir(folder.path(&within)).into_iter().flatten().flatten() {
                let own = entry.file_name().to_string_lossy().into_owned();
                let name = format!("{within}{own}");
                let is_page = [".html", ".htm", ".css", ".xml"]
                    .iter()
                    .any(|end| own.to_lowercase().ends_with(end));
                if entry.file_type().is_ok_and(|sort| sort.is_dir()) && !own.starts_with('.') {
                    waiting.push(name + "/");
                } else if is_page && folder.is_foreign(&name) {
                    let bytes = folder.read(&name).unwrap_or_default();
                    pages.push((name, String::from_utf8_lossy(&bytes).into_owned()));
                }
            }
        }
        pages.sort();
        Self(pages)
    }

    /// A page that is `file` or names it. Any mention counts, so that no way to write a link is missed.
    pub fn linking(&self, file: &str) -> Option<&str> {
        let links = |(page, text): &&(String, String)| {
            let within = &page[..page.rfind('/').map_or(0, |slash| slash + 1)];
            page == file || text.contains(file.strip_prefix(within).unwrap_or(file))
        };
        self.0.iter().find(links).map(|(page, _)| page.as_str())
    }
}
