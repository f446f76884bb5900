//! Chambers and the tunnels between them, each kept clear of all that it does not join.

use super::network::{Network, Shortcuts};
use super::{Cluster, Corridor, Course, Tunnel};
use crate::geom::ShapeIndex;
use crate::geom::{Convex, Line, Point, Polygon, Rect, line, unit};
use crate::seed::Dice;
use std::collections::BTreeSet;

/// Rock between a tunnel and whatever it does not join. Roughening may wear it down to 0.4.
const TUNNEL_CLEARANCE: f64 = 0.9;
/// A tunnel's pieces from this one on must have left the wall of the chamber that it comes from.
const PIECES_IN_DOORWAY: usize = 2;
/// The greatest radius of a tunnel within a fork.
const WIDEST_STUB: f64 = 1.0;

/// What a shape of the plan is part of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Owner {
    Chamber(usize),
    Tunnel(usize),
    /// Open ground beyond a mouth.
    Outside(usize),
    /// Kept free, but not dug.
    Reserved,
}

pub struct Link {
    pub from: usize,
    /// `Reserved` for a stair that leaves the map.
    pub to: Owner,
    pub tunnel: Tunnel,
    pub is_built: bool,
}

pub struct Plan {
    pub chambers: Vec<Cluster>,
    /// The outline of each chamber that is built. Its cluster only stands in for it.
    pub built: Vec<Option<Polygon>>,
    /// The chambers that are only where tunnels meet. Their clusters keep room for that, and are not dug.
    pub forks: BTreeSet<usize>,
    pub links: Vec<Link>,
    pub network: Network,
    pub space: ShapeIndex<Owner>,
    /// Round everything dug.
    pub bounds: Rect,
    /// Everything dug, as polygons to merge.
    pub(super) floors: Vec<Polygon>,
    /// The edges of the floors that are built.
    pub(super) ruled: Vec<Line>,
    /// The middle lines of the tunnels that are hewn.
    pub(super) hewn: Vec<Line>,
}

impl Plan {
    /// An empty plan, which is to grow round the origin and fill `bounds` first.
    pub fn new(bounds: Rect) -> Self {
        let (chambers, built, links, network, floors, ruled, forks, hewn) = Default::default();
        Self {
            chambers,
            built,
            links,
            network,
            space: ShapeIndex::new(),
            bounds,
            floors,
            ruled,
            forks,
            hewn,
        }
    }

    pub fn dig(&mut self, shape: Convex, owner: Owner) {
        self.floors.push(shape.polygon());
        self.occupy(shape, owner);
    }

    pub fn dig_tunnel(&mut self, tunnel: &Tunnel, owner: Owner) {
        self.floors.push(tunnel.outline());
        self.hewn.extend(line::segments(&tunnel.spine).filter(|_| tunnel.is_hewn));
        tunnel.pieces().for_each(|piece| self.occupy(piece, owner));
    }

    /// The outlines of all that is dug or built.
    pub fn floors(&self) -> &[Polygon] {
        &self.floors
    }

    fn occupy(&mut self, shape: Convex, owner: Owner) {
        self.bounds = self.bounds.union(shape.bounds());
        self.space.insert(shape, owner);
    }

    pub fn add_chamber(&mut self, cluster: Cluster) -> usize {
        let index = self.chambers.len();
        cluster.shapes().for_each(|shape| self.dig(shape, Owner::Chamber(index)));
        self.add_place(cluster, None)
    }

    pub fn add_fork(&mut self, cluster: Cluster) -> usize {
        let index = self.chambers.len();
        cluster.shapes().for_each(|shape| self.occupy(shape, Owner::Chamber(index)));
        self.forks.insert(index);
        self.add_place(cluster, None)
    }

    /// Adds the open ground beyond a cliff. It runs on past the page, so it is no part of the bounds.
    pub fn add_ground(&mut self, ground: Polygon) {
        self.floors.push(ground);
    }

    /// Adds a built room, whose `outline` is the union of its convex `pieces`.
    pub fn add_room(&mut self, outline: Polygon, pieces: Vec<Convex>, stand_in: Cluster) -> usize {
        self.build(outline.clone(), pieces, Owner::Chamber(self.chambers.len()));
        self.add_place(stand_in, Some(outline))
    }

    fn add_place(&mut self, cluster: Cluster, built: Option<Polygon>) -> usize {
        self.chambers.push(cluster);
        self.built.push(built);
        self.network.add_place();
        self.chambers.len() - 1
    }

    pub fn build(&mut self, floor: Polygon, pieces: Vec<Convex>, owner: Owner) {
        self.ruled.extend(floor.edges());
        self.floors.push(floor);
        pieces.into_iter().for_each(|piece| self.occupy(piece, owner));
    }

    pub fn add_corridor(&mut self, from: usize, to: Owner, corridor: Corridor) {
        self.build(
            corridor.outline(),
            corridor.pieces(0.0).collect(),
            Owner::Tunnel(self.links.len()),
        );
        self.join(Link {
            from,
            to,
            tunnel: Tunnel::along(corridor.spine, corridor.radius),
            is_built: true,
        });
    }

    pub fn add_link(&mut self, from: usize, to: Owner, tunnel: Tunnel) {
        self.dig_tunnel(&tunnel, Owner::Tunnel(self.links.len()));
        for (end, station) in [(Owner::Chamber(from), 0), (to, tunnel.spine.len() - 1)] {
            if let Owner::Chamber(fork) = end
                && self.forks.contains(&fork)
            {
                let spine = vec![tunnel.spine[station], self.chambers[fork].centre()];
                self.hewn.extend(line::segments(&spine).filter(|_| tunnel.is_hewn));
                let stub = Tunnel::along(spine, tunnel.radii[station].min(WIDEST_STUB));
                self.floors.extend(stub.pieces().map(|piece| piece.polygon()));
            }
        }
        self.join(Link { from, to, tunnel, is_built: false });
    }

    fn join(&mut self, link: Link) {
        if let Owner::Chamber(to) = link.to {
            self.network.join(link.from, to);
        }
        self.links.push(link);
    }

    /// The chambers, in order, that have a shape whose bounds meet `area`.
    pub fn chambers_in(&self, area: Rect) -> impl Iterator<Item = usize> + use<> {
        self.space.owners_in(area, |_| true).into_iter().filter_map(|owner| match owner {
            Owner::Chamber(chamber) => Some(chamber),
            _ => None,
        })
    }

    /// Whether a tunnel out of chamber `from` keeps clear of everything but what it leads `to`.
    pub fn has_room_for(&self, tunnel: &Tunnel, from: usize, to: Owner) -> bool {
        let is_foreign = |owner| owner != Owner::Chamber(from) && owner != to;
        leaves_cleanly(tunnel.pieces(), tunnel.radii[0], &self.chambers[from])
            && tunnel
                .pieces()
                .all(|piece| self.space.is_clear(&piece, TUNNEL_CLEARANCE, is_foreign))
    }

    /// A tunnel that fits from a chamber to `cluster`, which is or will be chamber `to`.
    pub fn route(
        &self,
        from: usize,
        (to, cluster): (usize, &Cluster),
        course: Course,
        dice: &mut Dice,
    ) -> Option<Tunnel> {
        let start = &self.chambers[from];
        let mut doorways: Vec<_> = doorways(start, cluster).collect();
        // A wide or hewn way runs from heart to heart, which is the first.
        let is_direct = course.is_hewn || course.width[0] > 2.2;
        doorways[usize::from(is_direct)..].sort_by(|a, b| a.0.total_cmp(&b.0));
        let width = course.width;
        let attempts = [
            (0, 0.0),
            (1, 0.0),
            (2, 0.3),
            (0, 0.6),
            (0, 1.0),
            (1, 1.0),
            (3, 1.0),
            (5, 1.0),
            (8, 1.0),
        ];
        attempts.into_iter().find_map(|(doorway, tightness)| {
            let (_, a, b) = doorways[if is_direct { 0 } else { doorway.min(doorways.len() - 1) }];
            let mut course = course.tightened(tightness);
            course.width = if is_direct { width } else { course.width };
            let mut tunnel = Tunnel::wind(a, b, course, dice).out_of(start)?.in_to(cluster)?;
            tunnel.flare(course.flare);
            self.can_join(&tunnel, from, (to, cluster)).then_some(tunnel)
        })
    }

    /// Whether a tunnel fits between a chamber and `cluster`, which is or will be chamber `to`.
    pub fn can_join(&self, tunnel: &Tunnel, from: usize, (to, cluster): (usize, &Cluster)) -> bool {
        self.has_room_for(tunnel, from, Owner::Chamber(to))
            && leaves_cleanly(tunnel.pieces().rev(), tunnel.radii[tunnel.radii.len() - 1], cluster)
    }

    /// Digs up to `wanted` more tunnels, each closing a loop, and says how many fitted. Only
    /// open chambers with less than `reach` of rock between them are joined, and never two built ones.
    pub fn add_loops(
        &mut self,
        wanted: usize,
        reach: f64,
        course: Course,
        is_open: impl Fn(usize) -> bool,
        dice: &mut Dice,
    ) -> usize {
        let mut pairs = Vec::new();
        for (a, cluster) in self.chambers.iter().enumerate().filter(|_| wanted > 0) {
            for b in self.chambers_in(cluster.bounds().inflate(reach, reach)) {
                let is_natural = self.built[a].is_none() || self.built[b].is_none();
                if b > a && is_natural && is_open(a) && is_open(b) {
                    let gap = doorways(cluster, &self.chambers[b])
                        .map(|way| way.0)
                        .fold(f64::MAX, f64::min);
                    pairs.extend((gap < reach).then(|| (a, b, gap * 0.3 + dice.unit())));
                }
            }
        }
        let mut shortcuts = Shortcuts::new(pairs.into_iter());
        let mut dug = 0;
        while dug < wanted {
            let Some((a, b)) = shortcuts.next(&self.network) else { break };
            if let Some(tunnel) = self.route(a, (b, &self.chambers[b]), course, dice) {
                self.add_link(a, Owner::Chamber(b), tunnel);
                dug += 1;
            }
        }
        dug
    }
}

/// The rock between each pair of ellipses of two clusters, and their centres.
fn doorways(from: &Cluster, to: &Cluster) -> impl Iterator<Item = (f64, Point, Point)> {
    let pairs = from.ellipses.iter().flat_map(|a| to.ellipses.iter().map(move |b| (a, b)));
    pairs.map(|(a, b)| {
        let across = unit(b.centre - a.centre);
        (-b.reach(-across) - a.reach(across), a.centre, b.centre)
    })
}

/// Whether a tunnel, once out of its doorway, stays off the chamber's wall rather than grazing it.
fn leaves_cleanly(pieces: impl Iterator<Item = Convex>, radius: f64, chamber: &Cluster) -> bool {
    let doorway = PIECES_IN_DOORWAY + (2.0 * (radius - 0.5)) as usize;
    pieces.enumerate().skip(doorway).all(|(index, piece)| {
        let clearance = (0.35 * (index - doorway) as f64).min(TUNNEL_CLEARANCE);
        chamber.shapes().all(|shape| shape.is_clear_of(&piece, clearance))
    })
}
