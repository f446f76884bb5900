//! Chooses the sheet for a map, and the pages that follow it.

use super::{Drawn, Key, Page, Request, artwork, atlas, key_pages, panels, site, tiles};
use crate::scene::Scene;
use crate::text::Shaped;
use crate::view::View;
use crate::{Error, Result};
use std::collections::BTreeSet;

/// Draws one sheet, and gives warnings about it. The page grows if its cells must be larger.
pub fn sheet(mut view: View, request: &Request) -> Result<(Scene, Vec<String>)> {
    let page = request.page.unwrap_or_default();
    let on_page = sheet_on(page, &mut view, request, false);
    let has_grown = on_page.is_none();
    let Drawn { scene, mut warnings, .. } =
        on_page.or_else(|| sheet_on(Page::FIT, &mut view, request, false)).ok_or_else(too_large)?;
    warnings.extend(missing_characters(std::slice::from_ref(&scene)));
    if has_grown && request.page.is_some() {
        let size = scene.size;
        warnings.push(format!(
            "at this ‘cell’ the map needs a page of {} x {} mm; a PDF would tile it over {page}",
            size.width, size.height
        ));
    }
    Ok((scene, warnings))
}

/// Draws a sheet or its tiles, and after it a key that did not fit.
pub fn pages(mut view: View, request: &Request) -> Result<(Vec<Scene>, Vec<String>)> {
    let page = request.page.unwrap_or_default();
    let (mut pages, mut warnings, is_cut) = match sheet_on(page, &mut view, request, true) {
        Some(drawn) => (vec![drawn.scene], drawn.warnings, drawn.is_key_cut),
        None if page.is_fitted() => return Err(too_large()),
        None => (tiles::pages(&view, request)?, Vec::new(), request.key != Key::None),
    };
    pages.iter_mut().for_each(|page| page.part = request.language.say("Map").into());
    if is_cut || request.has_key_pages {
        pages.extend(key_pages::pages(&view.map, request));
    }
    warnings.extend(missing_characters(&pages));
    Ok((pages, warnings))
}

fn too_large() -> Error {
    Error::option(format!(
        "at this ‘cell’ the page would pass the limit of {} mm",
        Page::LONGEST_SIDE
    ))
    .with_hint("use a smaller ‘cell’, or tile it as a PDF with ‘page’ a4")
}

/// `None` if the map does not fit the page with cells of the size asked for.
fn sheet_on(page: Page, view: &mut View, request: &Request, has_overleaf: bool) -> Option<Drawn> {
    let mut drawn = match view.map.kind.chart().is_some() {
        _ if request.is_bare => artwork::alone(page, view, request)?,
        true if request.has_stages => panels::sheet(page, &view.map, request),
        true => atlas::sheet(page, &view.map, request)?,
        false => site::sheet(page, view, request, has_overleaf)?,
    };
    if request.grid.is_some_and(|grid| grid != request.grid(&view.map)) {
        let mark = if view.map.kind.chart().is_some() { "graticule" } else { "grid" };
        drawn
            .warnings
            .push(format!("there is no grid, since the style has no layer with mark = \"{mark}\""));
    }
    Some(drawn)
}

pub fn missing_characters(scenes: &[Scene]) -> Option<String> {
    let missing: BTreeSet<char> =
        scenes.iter().flat_map(Scene::texts).flat_map(Shaped::missing).collect();
    let listed: Vec<String> =
        missing.iter().take(8).map(|&c| format!("{c} (U+{:04X})", u32::from(c))).collect();
    let more = if missing.len() > listed.len() { " and others" } else { "" };
    (!listed.is_empty()).then(|| {
        format!(
            "no font here has {}{more}; an empty box is drawn instead. A style's [fonts] can name a font file that does",
            listed.join(", ")
        )
    })
}
