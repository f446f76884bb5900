//! The lie of the land before anyone builds: its stream, shore or hill. Lengths are in cells.

use super::Settings;
use crate::geom::{
    Field, Noise, Point, Polygon, Rect, Vec2, angle_of, difference, heading, intersection, line,
    smoothstep, storable, union,
};
use crate::map::{Feature, role};
use crate::seed::{Dice, Seed};

choice! {
    /// What a village has grown up by.
    Terrain as "terrain" {
        /// A crossing of a stream.
        Stream = "stream",
        /// A bay of the sea.
        Shore = "shore",
        /// The top of a hill.
        Hill = "hill",
    }
}

/// From the brow of a hill to its foot.
pub const SCARP: f64 = 4.6;
/// The ground that a house takes, with its yard and its share of the lanes.
const PLOT_AREA: f64 = 104.0;

pub struct Lie {
    pub frame: Rect,
    /// Where the roads meet.
    pub heart: Point,
    /// About how far from there the houses will reach.
    pub radius: f64,
    /// Its middle, from upstream.
    pub stream: Vec<Point>,
    pub seaward: Option<Vec2>,
    pub brow: Option<Polygon>,
    /// Each is negative in the water.
    pub to_water: Field,
    pub to_sea: Field,
    pub features: Vec<Feature>,
}

impl Lie {
    /// `roominess` is 1 for the usual frame.
    pub fn new(settings: &Settings, roominess: f64, seed: Seed) -> Self {
        let (dice, houses) = (&mut seed.dice(), settings.houses as f64);
        let (side, stretch) = ((50.0 + 12.6 * houses.sqrt()) * roominess, settings.aspect.sqrt());
        let frame = Rect::new(0.0, 0.0, (side / stretch).round(), (side * stretch).round());
        let radius = (houses * PLOT_AREA / std::f64::consts::PI).sqrt();
        let mut heart = frame.center() + dice.seed().offset() * 0.04 * side;
        let out = settings.ties.seaward().unwrap_or(heading(dice.angle()));
        let (mut seaward, mut sea, mut sand, mut brow) = Default::default();
        let is_on_river = settings.ties.get("river").is_some();
        let (aside, flow, has_stream) = match settings.terrain {
            Terrain::Stream => (out * dice.between(11.0, 15.0), out.turn_90(), true),
            Terrain::Shore => {
                heart += out * (0.17 * frame.size().min_side() - 9.0);
                (sea, sand) = bay(frame, heart + out * 15.0, out, dice);
                seaward = Some(out);
                (
                    out.turn_90() * dice.sign() * (12.0 + 0.4 * radius),
                    out,
                    dice.chance(0.6) || is_on_river,
                )
            }
            Terrain::Hill => {
                brow = Some(hill(
                    heart,
                    (0.72 * radius + 6.0).min(0.3 * frame.size().min_side()),
                    dice,
                ));
                (out * (0.8 * radius + 21.0), out.turn_90(), dice.chance(0.7) || is_on_river)
            }
        };
        let mut stream = Vec::new();
        if has_stream {
            stream = meander(heart + aside, flow, frame, dice);
        }
        let (half, swell) = (dice.between(1.7, 2.3) + 0.004 * side, Noise::new(dice.seed(), 26.0));
        let to_sea = distance_to(&sea, frame);
        let width = |index: usize| {
            let mouth = 1.6 * smoothstep(16.0, -2.0, to_sea.at(stream[index]));
            half * (1.0 + 0.3 * swell.at(stream[index])) + mouth
        };
        let bed = stream.first().map(|_| Polygon::ribbon(&stream, width));
        let bed = difference(&intersection(&bed, [&Polygon::rectangle(frame)]), &sea);
        let to_water = distance_to(&union(bed.iter().chain(&sea)), frame);
        let stream = line::runs_within(&stream, frame).into_iter();
        let stream = stream.flat_map(|run| line::runs(&run, |at| to_sea.at(at) > 0.0));
        let stream = stream.max_by_key(Vec::len).unwrap_or_default();

        let mut features = stored(role::SAND, &difference(&sand, bed.iter().chain(&sea)));
        features.extend(stored(role::HILL, brow.as_slice()));
        features.extend(stored(role::POOL, &sea).into_iter().chain(stored(role::STREAM, &bed)));
        features.extend(stream.first().map(|_| Feature::new(role::CURRENT, stream.clone())));
        Self { frame, heart, radius, stream, seaward, brow, to_water, to_sea, features }
    }
}

/// Features for `areas`, but for any slivers.
pub fn stored(role: &str, areas: &[Polygon]) -> Vec<Feature> {
    let pieces = areas.iter().flat_map(storable).filter(|piece| piece.area() > 1.0);
    pieces.map(|piece| Feature::new(role, piece)).collect()
}

/// The areas where `field` is above zero, as far as they lie in `frame`.
pub fn above_zero(field: &Field, frame: Rect) -> Vec<Polygon> {
    let rings = field.contours(0.0).into_iter().map(|ring| line::relaxed(line::closed(&ring), 3));
    let (outers, holes): (Vec<_>, Vec<_>) =
        rings.partition(|ring| crate::geom::signed_area(ring) > 0.0);
    let [outers, holes] = [outers, holes].map(|rings: Vec<Vec<Point>>| {
        let whole = rings.iter().map(|ring| line::simplified(ring, 0.03));
        whole.filter(|ring| ring.len() > 3).map(|ring| Polygon::new(vec![ring])).collect::<Vec<_>>()
    });
    intersection(&difference(&outers, &holes), [&Polygon::rectangle(frame)])
}

/// The frame is no shore, so the water is taken to go on beyond it.
fn distance_to(water: &[Polygon], frame: Rect) -> Field {
    let edges = || water.iter().flat_map(Polygon::edges);
    let shores = edges().filter(|edge| crate::geom::depth_within(frame, edge.midpoint()) > 0.01);
    let depth = Field::distance_to(shores, frame, 0.5).signed_by(edges());
    depth.map(|node, _| {
        -depth[depth.node(crate::geom::clamped(depth.place(node), frame.inset(-0.5)))]
    })
}

/// A sine-generated curve, which is the path that real streams take.
fn meander(through: Point, flow: Vec2, frame: Rect, dice: &mut Dice) -> Vec<Point> {
    const STEP: f64 = 1.5;
    let (wavelength, swing) = (dice.between(58.0, 84.0), dice.between(0.55, 0.85));
    let (phase, whim) = (dice.angle(), Noise::new(dice.seed(), 40.0));
    let arm = |sign: f64| {
        let places = (0..1000).scan(through, |place, index| {
            let along = sign * STEP * f64::from(index);
            // It is straightest where the road is to cross it.
            let freedom = 0.35 + 0.65 * smoothstep(0.0, 22.0, along.abs());
            let bend = swing * libm::sin(phase + std::f64::consts::TAU * along / wavelength);
            let turn = freedom * (bend + 0.5 * whim.at(Point::new(along, 0.0)));
            *place += heading(angle_of(flow) + turn) * sign * STEP;
            Some(*place)
        });
        places.take_while(|&place| frame.inflate(12.0, 12.0).contains(place)).collect::<Vec<_>>()
    };
    arm(-1.0).into_iter().rev().chain([through]).chain(arm(1.0)).collect()
}

/// The sea and its beach. The bay has its head at `head`.
fn bay(frame: Rect, head: Point, out: Vec2, dice: &mut Dice) -> (Vec<Polygon>, Vec<Polygon>) {
    let (side, nodes) = (frame.size().min_side(), Field::new(frame.inflate(4.0, 4.0), 1.0, 0.0));
    let (coves, spits) =
        (Noise::fractal(dice.seed(), 0.4 * side, 3, 0.42), Noise::new(dice.seed(), 30.0));
    let capes = [0; 2].map(|_| dice.between(0.02, 0.17) * side);
    let depth = nodes.map(|node, _| {
        let (at, way) = (nodes.place(node), nodes.place(node) - head);
        let far = smoothstep(0.0, 0.42 * side, way.cross(out).abs());
        let cape = capes[usize::from(way.cross(out) > 0.0)] * far;
        (way.dot(out) - cape + 0.06 * side * coves.at(at) * (0.25 + far)) as f32
    });
    let beach = depth.map(|node, depth| {
        let at = nodes.place(node);
        depth + (1.4 + 2.0 * spits.at(at) + 2.6 * smoothstep(34.0, 6.0, at.distance(head))) as f32
    });
    (above_zero(&depth, frame), above_zero(&beach, frame))
}

fn hill(top: Point, radius: f64, dice: &mut Dice) -> Polygon {
    let (lobes, long) = (Noise::fractal(dice.seed(), 1.3 * radius, 2, 0.3), heading(dice.angle()));
    let dent =
        |at: Point| 0.1 + 0.13 * lobes.at(at) + 0.14 * ((at - top).cross(long) / radius).powi(2);
    Polygon::dented_disc(top, 1.15 * radius, (4.0 * radius) as usize, dent)
}
