//! Refuses a drawing that would not end in reasonable time, before any of it is made.

use super::{Request, atlas, tiles};
use crate::draw::{STONE, least_speck};
use crate::geom::line;
use crate::map::role;
use crate::style::{Layer, Mark};
use crate::view::View;
use crate::{Error, Result};
use std::collections::BTreeMap;

const MAX_MARKS: f64 = 200e6;
/// A line is drawn through about so many points to the cell.
const POINTS_ON_LINE: f64 = 4.0;
const STROKES_IN_SYMBOL: f64 = 20.0;

/// An area and a length in cells, or so many marks to each.
#[derive(Clone, Copy, Default)]
struct Extent {
    area: f64,
    length: f64,
}

impl Extent {
    /// The marks that this density makes.
    fn over(self, extent: Self) -> f64 {
        self.area * extent.area + self.length * extent.length
    }
}

pub fn check(view: &View, request: &Request) -> Result<()> {
    let (map, look) = (&view.map, request.look());
    let zoom = map.kind.chart().map(|_| atlas::greatest_zoom(map, request));
    let (extents, speck) = (extents(view, zoom), least_speck(map.frame));
    // A chart's shapes are not made yet, so a layer that selects any is taken to cover it all.
    let chart = zoom
        .map(|zoom| map.frame.area() * zoom * zoom)
        .map(|area| Extent { area, length: area / 4.0 });
    // Most drawings would be within the limit even if every layer selected everything.
    let whole = extents.values().copied().chain(chart).fold(Extent::default(), |all, one| Extent {
        area: all.area + one.area,
        length: all.length + one.length,
    });
    if look.layers.iter().map(|layer| density(&layer.mark, speck).over(whole)).sum::<f64>()
        <= MAX_MARKS
    {
        return Ok(());
    }
    let marks = |layer: &Layer| -> f64 {
        let each = density(&layer.mark, speck);
        let is_selected =
            |own: &str| layer.roles.iter().any(|selector| role::falls_under(own, selector));
        let own = extents.iter().filter(|(own, _)| is_selected(own)).map(|(_, extent)| *extent);
        let derived = chart.filter(|_| role::derived().any(|role| is_selected(role.name)));
        own.chain(derived).map(|extent| each.over(extent)).sum()
    };
    let counts: Vec<(f64, &str)> =
        look.layers.iter().map(|layer| (marks(layer), layer.name.as_str())).collect();
    let total: f64 = counts.iter().map(|(count, _)| count).sum();
    if total <= MAX_MARKS {
        return Ok(());
    }
    // A chart at too large a scale passes both limits, and the style is not to blame.
    let papers = request.page.unwrap_or_default().turns();
    if let (Some(cell), Some(&paper), Some(_)) = (request.cell, papers.first(), zoom) {
        tiles::check_area(map.frame, paper, cell)?;
    }
    let busiest = counts.iter().max_by(|a, b| a.0.total_cmp(&b.0)).map_or("", |layer| layer.1);
    Err(Error::option(format!(
        "this style could make {:.0} million marks on this map, past the limit of {} million",
        (total / 1e6).ceil(),
        MAX_MARKS / 1e6
    ))
    .with_hint(format!("thin out the layer `{busiest}`, or draw a smaller map")))
}

/// How much there is of each role. Only a chart has a `zoom`.
fn extents(view: &View, zoom: Option<f64>) -> BTreeMap<&str, Extent> {
    let (map, zoom, mut extents) = (&view.map, zoom.unwrap_or(1.0), BTreeMap::<_, Extent>::new());
    for feature in &map.features {
        let extent = extents.entry(feature.role.as_str()).or_default();
        extent.area += feature.polygon().map_or(0.0, |shape| shape.bounds().area()) * zoom * zoom;
        extent.length += feature.geometry.parts().into_iter().map(line::length).sum::<f64>() * zoom;
    }
    if map.kind.chart().is_none() {
        let area = map.frame.area();
        let length = view.walls.iter().map(|wall| line::length(&wall.points)).sum();
        extents.extend(role::GROUND.map(|name| (name, Extent { area, length })));
    }
    extents
}

/// What is painted smaller than a `speck` is left out.
fn density(mark: &Mark, speck: f64) -> Extent {
    let over = |area| Extent { area, length: 0.0 };
    let along = |length| Extent { area: 0.0, length };
    let pen =
        |[dash, gap]: [f64; 2]| POINTS_ON_LINE + if gap > 0.0 { 1.0 / (dash + gap) } else { 0.0 };
    match mark {
        Mark::Crags(_) | Mark::Paving(_) if speck >= STONE => along(1.0),
        Mark::Scatter(scatter) if speck >= STONE && scatter.materials.relief > 0.0 => along(1.0),
        Mark::Wash(wash) => over(wash.coats as f64),
        Mark::Hatch(hatch) => over(1.0 / (hatch.spacing * hatch.cluster) + hatch.dust),
        Mark::Stipple(stipple) => over(stipple.density),
        Mark::Scatter(scatter) => over(
            STROKES_IN_SYMBOL * scatter.chance * scatter.count[1] as f64 / scatter.spacing.powi(2),
        ),
        Mark::Lines(lines) => {
            over((1.0 / (lines.dash[0].min(lines.dash[1]) + lines.gap)).max(1.0) / lines.spacing)
        }
        Mark::Glaze(glaze) if !glaze.flecks.colors.is_empty() && glaze.flecks.size[1] >= speck => {
            over(1.0 + glaze.flecks.density)
        }
        Mark::Glaze(_) | Mark::Heights(_) | Mark::Light(_) => over(1.0),
        Mark::Crags(crags) => along((1.0 + crags.reach) * 10.0 / crags.length[0].powi(2)),
        Mark::Paving(paving) => over(3.0 / paving.size.powi(2)),
        Mark::Grid(_) => over(2.0),
        Mark::Stroke(stroke) => along(pen(stroke.dash)),
        Mark::Ripples(ripples) => along(ripples.offsets.len() as f64 * pen(ripples.pen.dash)),
        Mark::Shadow(_) => along(5.0),
        Mark::Ticks(ticks) => along(1.0 / ticks.spacing),
        Mark::Treads(treads) => along(1.0 / treads.spacing),
        Mark::Hachures(hachures) => along(1.0 / hachures.spacing),
        Mark::Blocks(blocks) => along(4.0 / blocks.length[0]),
        Mark::Symbol(symbols) if symbols.shape.is_some() => {
            along(STROKES_IN_SYMBOL / symbols.spacing)
        }
        _ => along(1.0),
    }
}

#[cfg(test)]
mod tests {
    use crate::geom::{Polygon, Rect};
    use crate::map::{Feature, role};
    use crate::{Audience, Kind, Map, Recipe, Sheet, Style};

    #[test]
    fn every_built_in_style_suits_the_largest_maps() {
        let frame = Rect::new(0.0, 0.0, 1000.0, 1000.0);
        let hall = Feature::new(role::CHAMBER, Polygon::rectangle(frame));
        let maps = [
            Recipe::overworld(),
            Recipe::skirmish(),
            Recipe::lanes(),
            Recipe::journey().ranks(12),
            Recipe::village(),
        ]
        .map(|one| one.generate().unwrap());
        for map in maps.into_iter().chain([Map::new(Kind::Cave, frame, vec![hall])]) {
            for name in Style::names() {
                let sheet = Sheet::new()
                    .style(Style::named(name).unwrap())
                    .page("5000x5000mm".parse().unwrap());
                let refusal = sheet.prepare(&map, Audience::Gm).err();
                assert!(refusal.is_none(), "{} in {name}: {refusal:?}", map.kind);
            }
        }
    }
}
