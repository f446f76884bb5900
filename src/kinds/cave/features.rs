//! Writes a finished cave down as the features of a map.

use super::carve::{Cave, Passage};
use super::mouth::{DEPTH, Mouth};
use crate::geom::{Point, Polygon, Rect, least, line, quantise};
use crate::layout::Owner;
use crate::map::{Feature, Geometry, role};
use crate::seed::Seed;

/// Room round the floor for the hatching.
const MARGIN: f64 = 1.5;

pub fn frame(cave: &Cave) -> Rect {
    let floors =
        cave.chambers.iter().map(|c| &c.polygon).chain(cave.passages.iter().map(|p| &p.polygon));
    let grounds = cave.mouths.iter().map(|(_, ground)| ground.bounds().inflate(0.6, 0.6));
    let all = floors.map(|floor| floor.bounds().inflate(MARGIN, MARGIN)).chain(grounds);
    let frame = all.reduce(|a, b| a.union(b)).unwrap_or_default();
    Rect::from_points(quantise(frame.origin()), quantise(Point::new(frame.x1, frame.y1)))
}

pub fn of(cave: &Cave) -> Vec<Feature> {
    let id_of = |chamber: usize| format!("c{}", cave.chambers[chamber].number);
    let mut chambers: Vec<usize> = (0..cave.chambers.len()).collect();
    chambers.sort_by_key(|&chamber| cave.chambers[chamber].number);
    let mut features: Vec<Feature> = chambers
        .into_iter()
        .map(|index| {
            let chamber = &cave.chambers[index];
            let at = chamber.depth.summit();
            Feature {
                label: Some(chamber.number.to_string()),
                at: Some([at.x, at.y]),
                ..Feature::new(
                    id_of(index),
                    role::CHAMBER,
                    Geometry::Polygon(chamber.polygon.clone()),
                )
            }
        })
        .collect();
    for (index, passage) in cave.passages.iter().enumerate() {
        let geometry = Geometry::Polygon(passage.polygon.clone());
        let mut feature = Feature::new(format!("p{}", index + 1), role::PASSAGE, geometry);
        feature.from = Some(id_of(passage.from));
        if let Owner::Chamber(to) = passage.to {
            feature.to = Some(id_of(to));
        }
        features.push(feature);
    }
    for passage in &cave.passages {
        if let Owner::Outside(index) = passage.to {
            let (mouth, ground) = &cave.mouths[index];
            features.extend(mouth_features(index + 1, mouth, ground, passage));
        }
    }
    features
}

fn mouth_features(
    number: usize,
    mouth: &Mouth,
    ground: &Polygon,
    passage: &Passage,
) -> [Feature; 4] {
    let threshold = passage.rungs[passage.rungs.len() - 1];
    let ring = ground.outer();
    let [right, left] =
        mouth.cliff_ends().map(|end| least(0..ring.len(), |&i| ring[i].distance(end)).unwrap_or(0));
    let beyond = ring.iter().cycle().skip(right).take((left + ring.len() - right) % ring.len() + 1);

    let mut dice = Seed::new("trail").near(mouth.at).dice();
    let bend = dice.sign() * dice.between(1.2, 2.2);
    let trail = [
        mouth.place(bend, DEPTH - 0.2),
        mouth.place(bend * 0.75, DEPTH - 1.3),
        mouth.place(-bend * 0.12, 2.1),
        threshold.midpoint() + mouth.outward * 0.55,
    ];
    let feature = |role: &str, geometry| Feature::new(format!("{role}{number}"), role, geometry);
    [
        feature(role::ENTRANCE, Geometry::Line(vec![threshold.p0, threshold.p1])),
        feature(role::OUTSIDE, Geometry::Polygon(ground.clone())),
        feature(role::OPENING, Geometry::Line(beyond.copied().collect())),
        feature(role::TRAIL, Geometry::Line(line::smoothed(&trail, 2))),
    ]
}
