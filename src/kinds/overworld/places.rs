//! What a region has between its villages: fords, landmarks, something to find in most hexes, and encounters.

use super::World;
use super::ground::Ground;
use crate::Map;
use crate::geom::{Point, line, min_by_cost};
use crate::map::{Feature, Grids, Wilds, role};
use crate::phrase::{Dealer, Grammar, in_sentence};
use crate::seed::{Dice, Seed};
use std::collections::{BTreeMap, BTreeSet};

/// The name of each landmark's lists and of its symbol, and where it stands.
const LANDMARKS: [(&str, &str, &[Ground]); 8] = {
    use Ground::*;
    [
        ("stones", "standing-stones", &[Open, Hill, Ice, Desert]),
        ("barrow", "barrow", &[Open, Hill, Ice]),
        ("tower", "watchtower", &[Hill, Open, Desert, Marsh]),
        ("shrine", "wayside-shrine", &[Open, Wood, Hill, Desert]),
        ("spring", "spring", &[Wood, Hill, Desert]),
        ("tree", "great-tree", &[Open, Wood]),
        ("fort", "hill-fort", &[Hill]),
        ("camp", "encampment", &[Open, Wood, Ice, Desert]),
    ]
};
/// Of the hexes that hold nothing else: the share with a landmark, and the share that stay empty.
const SHARES: [f64; 2] = [0.24, 0.15];
const ENCOUNTERS: usize = 6;

struct Placer<'a> {
    world: &'a World,
    map: &'a mut Map,
    words: Dealer<'a>,
}

pub(super) fn add(world: &World, words: &Grammar, map: &mut Map, seed: Seed) {
    let dice = &mut seed.dice();
    let mut placer = Placer { world, map, words: Dealer::new(words, dice.seed()) };
    if world.extent.is_region() {
        placer.crossings(dice);
        placer.hexes(dice);
    }
    placer.encounters();
}

impl Placer<'_> {
    fn nearest(&self, role: &str, to: Point) -> Option<(String, Point)> {
        let nearest = min_by_cost(self.map.select(role), |own| own.anchor().distance(to))?;
        Some((nearest.name.clone()?, nearest.anchor()))
    }

    /// From the nearest thing that has a symbol.
    fn room(&self, at: Point) -> f64 {
        let others =
            self.map.features.iter().filter(|own| !own.is(role::FIND)).filter_map(Feature::point);
        others.map(|other| other.distance(at)).fold(f64::MAX, f64::min) / self.world.zoom
    }

    fn told(&mut self, list: &str, at: Point) -> Option<String> {
        let town = self.nearest(role::TOWN, at).map(|own| own.0).unwrap_or_default();
        self.words.deal_new(list, &[("town", &town)])
    }

    fn crossings(&mut self, dice: &mut Dice) {
        let (grids, banks) = (&self.world.grids, super::roads::banks(self.world));
        let roads = self
            .map
            .select(role::ROAD)
            .filter_map(Feature::line)
            .flat_map(|road| line::subdivided(road, 1.0));
        let wet: Vec<Point> = roads.filter(|&at| banks[grids.node(at)] > 0.0).collect();
        for at in wet {
            let is_bridged = dice.chance(f64::from(banks[grids.node(at)]) - 0.15);
            let (list, symbol) =
                if is_bridged { ("bridge", "river-bridge") } else { ("ford", "ford") };
            if self.room(at) > 5.0
                && let Some(note) = self.told(&format!("{list}-note"), at)
            {
                let name = self.words.deal_new(&format!("{list}-name"), &[]);
                self.map.features.push(Feature {
                    name,
                    note: Some(note),
                    ..Feature::new(&format!("{}.{symbol}", role::PLACE), at)
                });
            }
        }
    }

    fn hexes(&mut self, dice: &mut Dice) {
        let (grids, hexes) = (&self.world.grids, self.map.hexes(None));
        let mut land: BTreeMap<[i32; 2], Vec<usize>> = BTreeMap::new();
        for node in grids.land.inner().filter(|&node| grids.land[node]) {
            land.entry(hexes.at(grids.land.place(node))).or_default().push(node);
        }
        let full: BTreeSet<_> =
            self.map.features.iter().filter_map(Feature::point).map(|at| hexes.at(at)).collect();
        let mut empty: Vec<_> = land
            .into_iter()
            .filter(|(hex, nodes)| {
                hex[1] > 0 && !full.contains(hex) && nodes.len() as f64 > 0.12 * hexes.pitch.powi(2)
            })
            .collect();
        dice.shuffle(&mut empty);
        let [landmarks, bare] = SHARES.map(|share| (share * empty.len() as f64) as usize);
        for (index, (hex, nodes)) in empty.iter().enumerate().skip(bare) {
            // Below the middle, clear of the hex's number.
            let spot = hexes.centre(*hex) + (0.0, 0.1 * hexes.pitch);
            let node = min_by_cost((0..8).map(|_| *dice.pick(nodes)), |&node| {
                grids.land.place(node).distance(spot)
            })
            .unwrap_or(nodes[0]);
            let landmark = (index < bare + landmarks).then(|| self.landmark(node, dice)).flatten();
            let found = landmark.or_else(|| self.find(node, nodes, dice));
            self.map.features.extend(found);
        }
    }

    fn landmark(&mut self, node: usize, dice: &mut Dice) -> Option<Feature> {
        let (grids, at) = (&self.world.grids, self.world.grids.land.place(node));
        let is_clear = self.room(at) > 7.0
            && self.world.to_shore[node] > 1.5
            && self.world.rivers[node] == 0.0;
        (is_clear && self.map.frame.inset(-4.0 * self.world.zoom).contains(at)).then_some(())?;
        let role = |symbol: &str| format!("{}.{symbol}", role::PLACE);
        let suited = LANDMARKS.iter().filter(|own| own.2.contains(&Ground::at(grids, node)));
        let (list, symbol, _) =
            min_by_cost(suited, |own| self.map.select(&role(own.1)).count() as f64 + dice.unit())?;
        let (name, note) = (
            self.words.deal_new(&format!("{list}-name"), &[])?,
            self.told(&format!("{list}-note"), at)?,
        );
        Some(Feature { note: Some(note), ..Feature::new(&role(symbol), at).named(name) })
    }

    /// At `node`, or on a shore or a bank among the other `nodes` of its hex.
    fn find(&mut self, node: usize, nodes: &[usize], dice: &mut Dice) -> Option<Feature> {
        let (world, grids) = (self.world, &self.world.grids);
        let at = grids.land.place(node);
        let found = |note, node| Feature {
            secret: true,
            note: Some(note),
            ..Feature::new(role::FIND, grids.land.place(node))
        };
        let site = self
            .nearest(role::SITE, at)
            .filter(|own| own.1.distance(at) < 22.0 * world.zoom && dice.chance(0.25));
        if let Some((title, place)) = site {
            let way = format!("{} here", self.map.scale.bearing(place - at));
            if let Some(note) =
                self.words.deal_new("site-find", &[("site", &in_sentence(&title)), ("way", &way)])
            {
                return Some(found(note, node));
            }
        }
        let shore = nodes
            .iter()
            .find(|&&own| grids.land.neighbours(own).iter().any(|&next| world.is_sea[next]));
        let bank = nodes.iter().find(|&&own| world.rivers[own] > 0.0).filter(|_| dice.chance(0.4));
        let hill = (Grids::HILLS..Grids::MOUNTAINS)
            .contains(&grids.height[node])
            .then_some(("hill", node));
        let lists = [
            shore.map(|&own| ("coast", own)),
            bank.map(|&own| ("river", own)),
            Some((Ground::at(grids, node).name(), node)),
            hill,
            Some(("any", node)),
        ];
        lists
            .into_iter()
            .flatten()
            .find_map(|(list, node)| Some(found(self.told(&format!("{list}-find"), at)?, node)))
    }

    /// A table for each ground that there is enough of.
    fn encounters(&mut self) {
        let (grids, mut counts) = (&self.world.grids, BTreeMap::<Ground, usize>::new());
        grids
            .land
            .inner()
            .filter(|&node| grids.land[node])
            .for_each(|node| *counts.entry(Ground::at(grids, node)).or_default() += 1);
        let all: usize = counts.values().sum();
        let grounds = counts
            .into_iter()
            .filter(|own| 100 * own.1 > all)
            .map(|(own, _)| (own.name(), own.heading()));
        let road = self.map.select(role::ROAD).next().map(|_| ("road", "Road"));
        let coast = self.world.is_sea.values().contains(&true).then_some(("coast", "Coast"));
        for (list, heading) in road.into_iter().chain(grounds).chain(coast) {
            let encounters = (0..ENCOUNTERS)
                .filter_map(|_| self.words.deal_new(&format!("{list}-encounter"), &[]))
                .collect();
            self.map.adventure.wilds.push(Wilds { terrain: heading.into(), encounters });
        }
    }
}
