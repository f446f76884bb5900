//! Lakes in the gaps that a journey's paths leave.

use crate::geom::{Field, Noise, Polygon, Raster, Rect, depth_within, least, line, square};
use crate::layout::Web;
use crate::map::{Country, Feature, role};
use crate::seed::Dice;

pub fn lakes<'a>(
    web: &Web,
    frame: Rect,
    regions: impl Iterator<Item = (&'a Feature, &'a &'static Country)>,
    dice: &mut Dice,
) -> Vec<Feature> {
    let mut is_taken = Raster::new(frame, 0.5, false);
    web.discs().for_each(|(centre, radius)| is_taken.fill_disc(centre, radius + 0.5, true));
    let (mut room, mut lakes, shores) =
        (Field::distance_from(&is_taken), Vec::new(), Noise::fractal(dice.seed(), 6.5, 2, 0.35));
    room.nodes()
        .for_each(|node| room[node] = room[node].min(depth_within(frame, room.place(node)) as f32));
    for (region, country) in regions {
        let mut is_within = is_taken.map(|_, _| false);
        region.polygon().inspect(|outline| is_within.fill(outline.edges(), true));
        for _ in 0..country.lakes {
            let Some(node) =
                least(room.nodes().filter(|&node| is_within[node]), |&node| -f64::from(room[node]))
                    .filter(|&node| room[node] > 2.0)
            else {
                break;
            };
            let (centre, size) = (room.place(node), dice.between(2.8, 6.2));
            // It takes the shape of the gap, and lies flat, as the scenery is seen from the side.
            let basin = room.part(square(centre, 8.0));
            let depth = basin.map(|node, &room| {
                let (at, away) = (basin.place(node), basin.place(node) - centre);
                (f64::from(room) - 1.0)
                    .min((size - away.x.hypot(1.9 * away.y)) / 2.0 + 0.85 * shores.at(at))
                    as f32
            });
            if let Some(lake) = depth.island_at(centre) {
                let shore = Polygon::new(vec![line::simplified(
                    &line::relaxed(line::closed(lake.outer()), 3),
                    0.02,
                )]);
                lakes.extend(shore.tidied().map(|shore| Feature::new(role::POOL, shore)));
            }
            room.lower_to_disc(centre, 6.5);
        }
    }
    lakes
}
