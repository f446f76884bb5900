//! A chart's legend, as a small chart of its own.

use super::charting::neatline;
use super::{Shape, View};
use crate::art::Symbol;
use crate::geom::{Line, Point, Polygon, Rect, Vec2, line};
use crate::map::{Feature, Map, role};

/// In chart units.
pub const SWATCH: (f64, f64) = (2.0, 1.2);

#[derive(Default)]
pub struct Swatch {
    pub text: String,
    /// Its role and tone.
    pub area: Option<(&'static str, usize)>,
    /// The tone of the tier that it lies on.
    pub tier: Option<usize>,
    pub line: Option<&'static str>,
    pub team: Option<u8>,
    pub symbols: Vec<&'static Symbol>,
    /// Drawn as they are, about the swatch's centre.
    pub features: Vec<Feature>,
}

impl Swatch {
    /// Whether it needs a taller row than a patch of colour does.
    pub fn is_large(&self) -> bool {
        !self.features.is_empty()
    }
}

/// A view of each swatch at its place.
pub fn swatch_view<'a>(
    like: &Map,
    frame: Rect,
    placed: impl Iterator<Item = (&'a Swatch, Point)>,
) -> View {
    let (mut shapes, mut features) = (Vec::new(), Vec::new());
    for (swatch, centre) in placed {
        let lines =
            vec![line::closed(Polygon::rectangle(Rect::from_center_size(centre, SWATCH)).outer())];
        let fall = |step: i32| {
            let top = centre + Vec2::new(f64::from(step) / 21.0 * SWATCH.0, -SWATCH.1 / 2.0);
            Line::new(top, top + Vec2::new(0.0, SWATCH.1))
        };
        let area = |&(role, tone): &(&str, usize)| Shape {
            falls: (-10..=10).map(fall).collect(),
            role: role.into(),
            tone,
            lines: lines.clone(),
            is_area: true,
            ..Shape::default()
        };
        shapes.extend(
            swatch.tier.map(|tone| (role::TIER, tone)).iter().chain(&swatch.area).map(area),
        );
        shapes.extend(swatch.area.map(|_| neatline(Rect::from_center_size(centre, SWATCH))));
        let ends = [-0.45, 0.45].map(|x| centre + Vec2::new(x * SWATCH.0, 0.0));
        shapes.extend(swatch.line.map(|role| Shape {
            role: role.into(),
            lines: vec![ends.to_vec()],
            size: 0.8,
            ..Shape::default()
        }));
        features.extend(
            swatch
                .features
                .iter()
                .map(|feature| Feature { geometry: centre.into(), ..feature.clone() }),
        );
        for (symbol, index) in swatch.symbols.iter().zip(0..) {
            let at = centre
                + Vec2::new(0.45 * (2 * index + 1 - swatch.symbols.len() as i32) as f64, 0.0);
            let radius = symbol.radius.clamp(0.4, 0.66).min(1.0 / swatch.symbols.len() as f64);
            features.extend(symbol.role.iter().map(|role| Feature {
                angle: Some(if role::falls_under(role, role::UPHILL) { -90.0 } else { 0.0 }),
                team: swatch.team,
                ..Feature::new(role, at).sized(radius)
            }));
        }
    }
    View::of_shapes(Map::new(like.kind, frame, features), shapes, 1.0)
}
