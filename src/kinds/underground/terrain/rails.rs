//! Rails from a mouth to the face, through every room and fork between.

use super::channel::Channel;
use crate::geom::{Point, line};
use crate::kinds::underground::site::{Site, track::RADIUS};
use crate::map::{Feature, role};
use crate::seed::Seed;

pub fn lay(site: &mut Site, course: &Channel, seed: Seed) {
    let through = course.through_passages(site, |_, _| [0.0, RADIUS]);
    let mut runs: Vec<Vec<Point>> = vec![through[0].iter().map(|station| station.at).collect()];
    for (rank, &index) in course.rooms.iter().enumerate() {
        let (room, ends) = (&site.rooms[index], course.doorways(site, &through, rank));
        let ends = ends.map(|end| end.unwrap_or((room.ground.hub, None)));
        let points = course.across(room, rank, ends, 0.0, seed).unwrap_or_default();
        let (ground, last) = (&mut site.rooms[index].ground, runs.len() - 1);
        let mut pieces = points
            .split(|&at| ground.free.at(at) < RADIUS + 0.1)
            .map(<[Point]>::to_vec)
            .collect::<Vec<_>>()
            .into_iter();
        runs[last].extend(pieces.next().unwrap_or_default());
        runs.extend(pieces.next_back());
        if points.len() > 1 {
            ground.take_line(&points, RADIUS + 0.1, false);
        }
        let last = runs.len() - 1;
        runs[last].extend(through[rank + 1].iter().map(|station| station.at));
    }
    // Each track ends at the face, and belongs to the room there, so that a cart can stand at its end.
    let tracks = runs.into_iter().filter(|run| line::length(run) > 1.5).map(|mut run| {
        run.reverse();
        Feature::new(role::RAILS, line::simplified(&line::relaxed(run, 10), 0.015))
    });
    let face = &mut site.rooms[course.rooms[0]];
    if face.is_secret() {
        site.outside.extend(tracks)
    } else {
        face.things.extend(tracks)
    }
    course.passages.iter().flatten().for_each(|&index| site.passages[index].has_channel = true);
}
