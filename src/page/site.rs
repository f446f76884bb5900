//! The sheet of a cave or a dungeon: a title, the map, and its key and legend.

use super::artwork::map_layers;
use super::decorations::{self, Header};
use super::key::KeyText;
use super::plan::{Contents, Plan};
use super::{Drawn, Page, Request, insets};
use crate::map::role;
use crate::scene::Scene;
use crate::view::{self, View};

/// `None` if the map does not fit the page with cells of the size asked for.
pub fn sheet(page: Page, view: &mut View, request: &Request, has_overleaf: bool) -> Option<Drawn> {
    let section = request.has_section.then(|| view::section(&view.map)).flatten();
    view.map.features.retain(|feature| section.is_some() || !feature.is(role::ROUTE));
    let (view, look, map) = (&*view, request.look(), &view.map);
    let text = KeyText::new(map, &look.fonts, request.key, has_overleaf);
    let legend = view::legend(map);
    let contents = Contents {
        frame: map.frame,
        cell: request.cell,
        section: section.as_ref().map(|section| section.map.frame),
        key: request.key,
        text: &text,
        legend: legend.len(),
    };
    let plan = Plan::new(page, &contents);
    if request.cell.is_some_and(|cell| plan.map.cell < cell) {
        return None;
    }
    let mut warnings: Vec<String> = plan.warnings(&contents).collect();
    if request.has_section && section.is_none() {
        warnings.push("there is no section, which needs the route of a whole GM's map".into());
    }

    let (size, placement, panel) = (plan.size, plan.map, plan.panel);
    let is_key_cut = plan.words.shown != request.key;
    let (art, (mut layers, around)) = rayon::join(
        || map_layers(view, request, placement, panel),
        || {
            let header = Header { area: plan.header, cell: placement.cell, has_arrow: true };
            let mut around = decorations::layers(map, request, size, header);
            around.extend(
                section.iter().zip(plan.section).map(|(view, at)| insets::section(view, look, at)),
            );
            around.extend(
                (plan.words.legend.height() > 0.0)
                    .then(|| insets::legend(map, &legend, look, plan.words.legend)),
            );
            around.push(decorations::words(plan.words, look));
            (request.paper(map.kind, size), around)
        },
    );
    layers.extend(art.into_iter().chain(around));
    let scene = Scene { to_page: Some(placement.affine()), ..Scene::new(&map.title, size, layers) };
    Some(Drawn { scene, warnings, is_key_cut })
}
