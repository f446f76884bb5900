//! Invariants of the final geometry.

use crate::support::{Feature, Saved, is_near, median, point, sweep, walkable};
use cavegen::{Layout, Recipe};
use geo::{
    Area, Buffer, Contains, ConvexHull, Distance, Euclidean, Intersects, Length, MultiPolygon,
    Polygon, Validation,
};

fn islands(floor: &MultiPolygon) -> Vec<Polygon> {
    floor
        .iter()
        .flat_map(Polygon::interiors)
        .map(|ring| Polygon::new(ring.clone(), Vec::new()))
        .collect()
}

/// Rock that a route can go round, as opposed to a pillar.
pub fn loops(saved: &Saved) -> usize {
    let passages = saved.with_role("passage");
    let sides: Vec<_> = passages.iter().flat_map(|way| way.polygon().exterior().lines()).collect();
    let is_loop = |rock: &&Polygon| rock.exterior().points().any(|at| is_near(&sides, at, 1e-4));
    islands(&saved.floor()).iter().filter(is_loop).count()
}

pub fn assert_sound(saved: &Saved, rooms: usize) {
    let (name, floor, chambers) = (&saved.name, saved.floor(), saved.with_role("chamber"));
    assert_eq!(chambers.len(), rooms, "{name}");
    assert!(
        saved.spaces().iter().all(|space| space.polygon().is_valid()),
        "invalid polygon in {name}"
    );
    assert_eq!(floor.0.len(), 1, "the floor is in pieces in {name}");
    let parts: f64 = saved.spaces().iter().map(|space| space.polygon().unsigned_area()).sum();
    assert!((parts - floor.unsigned_area()).abs() < 0.01, "spaces overlap in {name}");
    assert!(islands(&floor).iter().all(|rock| rock.unsigned_area() > 0.1), "a seam in {name}");

    let reaches_all = |way: &Polygon| {
        saved.spaces().iter().all(|space| way.intersects(space.polygon()))
            && saved
                .with_role("entrance")
                .iter()
                .all(|mouth| Euclidean.distance(way, &mouth.geometry) < 0.5)
    };
    let ways = walkable(&floor, 0.6);
    assert!(ways.iter().any(reaches_all), "a way is narrower than 0.6 in {name}");
    assert_eq!(
        islands(&ways).len(),
        islands(&floor).len(),
        "a way round is narrower than 0.6 in {name}"
    );

    let large = |floor: &MultiPolygon| {
        islands(floor).iter().filter(|rock| rock.unsigned_area() > 3.0).count()
    };
    assert!(
        large(&floor.buffer(0.2).buffer(-0.2)) <= large(&floor),
        "rock is thinner than 0.4 in {name}"
    );

    for (index, chamber) in chambers.iter().enumerate() {
        assert_eq!(chamber.text("label"), (index + 1).to_string(), "{name}");
        assert!(
            chamber.polygon().contains(&point(&chamber.json["at"])),
            "a number is astray in {name}"
        );
    }
}

#[test]
fn default_caves_are_sound_and_look_like_rock() {
    let measures = sweep(&Recipe::cave(), 40, |saved| {
        assert_sound(saved, 12);
        let solidity =
            |c: &&Feature| c.polygon().unsigned_area() / c.polygon().convex_hull().unsigned_area();
        let floor = saved.floor();
        let packing = floor.unsigned_area() / floor.convex_hull().unsigned_area();
        [
            median(saved.with_role("chamber").iter().map(solidity).collect()),
            packing,
            loops(saved) as f64,
        ]
    });
    let [solidity, packing, loops] =
        [0, 1, 2].map(|i| median(measures.iter().map(|m| m[i]).collect()));
    assert!(solidity <= 0.9 && packing >= 0.35 && loops >= 2.0, "{solidity} {packing} {loops}");
}

#[test]
fn every_layout_is_sound_at_every_size_and_roughness() {
    for &layout in Layout::ALL {
        for (rooms, roughness, seeds) in
            [(1, 0.5, 3), (2, 1.0, 2), (3, 0.0, 2), (12, 1.0, 3), (40, 0.5, 1)]
        {
            let recipe = Recipe::cave().layout(layout).rooms(rooms).roughness(roughness);
            sweep(&recipe, seeds, |saved| assert_sound(saved, rooms as usize));
        }
    }
}

#[test]
fn numbers_start_at_the_mouth_and_each_adjoins_an_earlier_one() {
    sweep(&Recipe::cave().rooms(20), 8, |saved| {
        let chambers = saved.with_role("chamber");
        let adjoin = |a: &Feature, b: &Feature| {
            saved.neighbours(a).iter().any(|next| std::ptr::eq(*next, b))
        };
        let first = [saved.at(chambers[0], "passage"), vec![chambers[0]]].concat();
        assert!(
            first.iter().any(|space| space.touches(saved.with_role("entrance")[0])),
            "{}",
            saved.name
        );
        for (index, chamber) in chambers.iter().enumerate().skip(1) {
            assert!(
                chambers[..index].iter().any(|earlier| adjoin(earlier, chamber)),
                "{}",
                saved.name
            );
        }
    });
}

#[test]
fn loops_and_entrances_are_exactly_as_asked() {
    for &layout in Layout::ALL {
        for (rooms, wanted, entrances) in [(12, 0, 1), (12, 6, 2), (3, 1, 3), (1, 0, 6), (9, 2, 6)]
        {
            let recipe =
                Recipe::cave().layout(layout).rooms(rooms).loops(wanted).entrances(entrances);
            sweep(&recipe, 2, |saved| {
                assert_sound(saved, rooms as usize);
                assert_eq!(loops(saved), wanted as usize, "{}", saved.name);
                assert_eq!(saved.with_role("entrance").len(), entrances as usize, "{}", saved.name);
            });
        }
    }
}

#[test]
fn mouths_face_every_side() {
    let sides = sweep(&Recipe::cave().layout(Layout::Warren), 24, |saved| {
        let ends = &saved.with_role("entrance")[0].json["geometry"]["coordinates"];
        let across = point(&ends[1]) - point(&ends[0]);
        if across.x().abs() > across.y().abs() {
            usize::from(across.x() > 0.0)
        } else {
            2 + usize::from(across.y() > 0.0)
        }
    });
    assert!((0..4).all(|side| sides.contains(&side)), "{sides:?}");
}

#[test]
fn roughness_lengthens_the_walls() {
    let wall = |roughness| {
        median(sweep(&Recipe::cave().roughness(roughness), 5, |s| {
            Euclidean.length(s.floor().0[0].exterior())
        }))
    };
    assert!(wall(0.0) * 1.04 < wall(0.5) && wall(0.5) * 1.04 < wall(1.0));
}

#[test]
fn layouts_differ_in_their_proportions() {
    let [chambers, warren, cavern, maze] =
        [Layout::Chambers, Layout::Warren, Layout::Cavern, Layout::Maze].map(|layout| {
            let measures = sweep(&Recipe::cave().layout(layout), 5, |saved| {
                let floor = saved.floor();
                let pillars = saved
                    .with_role("chamber")
                    .iter()
                    .map(|c| c.polygon().interiors().len())
                    .sum::<usize>();
                [
                    floor.unsigned_area(),
                    floor.unsigned_area() / floor.convex_hull().unsigned_area(),
                    pillars as f64,
                ]
            });
            [0, 1, 2].map(|i| median(measures.iter().map(|m| m[i]).collect()))
        });
    assert!(cavern[0] > 1.4 * chambers[0] && chambers[0] > 1.25 * warren[0], "floor area");
    assert!(maze[1] < 0.8 * chambers[1] && warren[1] < 0.9 * chambers[1], "packing");
    assert!(cavern[2] > 2.0 * chambers[2] && chambers[2] >= 1.0, "pillars");
}

#[test]
fn the_cave_takes_the_shape_asked_for() {
    for aspect in [0.4, 1.0, 2.0] {
        let shapes = sweep(&Recipe::cave().rooms(24).aspect(aspect), 5, |saved| {
            let side = |low: usize| {
                saved.json["frame"][low + 2].as_f64().unwrap()
                    - saved.json["frame"][low].as_f64().unwrap()
            };
            side(1) / side(0)
        });
        assert!((0.85..1.18).contains(&(median(shapes) / aspect)), "{aspect}");
    }
}
