//! The shapes of built rooms. A room's own coordinates run from the middle of the door that it is
//! entered by: y ahead along its axis, and x across.

use crate::geom::{
    Convex, Ellipse, Point, Polygon, Rect, Vec2, bounds, heading, quantise, ring_edges, rotunda,
    union, unit,
};
use crate::kinds::underground::site::Room;
use crate::layout::Cluster;
use kurbo::Affine;
use std::f64::consts::PI;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    Plain,
    /// With two rows of columns.
    Hall,
    Rotunda,
    Octagon,
    Cross,
    Ell,
    /// Rounded at its far end, past its depth.
    Apse,
    /// A quarter turn. Its depth is its outer radius.
    Bend,
}

/// A form with its width and depth, in cells.
pub type Size = (Form, u8, u8);

#[derive(Clone)]
pub struct Design {
    pub form: Form,
    pub width: f64,
    pub depth: f64,
    /// From the room's own coordinates to the map's.
    pub place: Affine,
    /// Its index in the plan.
    pub room: usize,
    /// The same for a room and its mirror image.
    pub pair: usize,
    /// Where its walls have fallen.
    pub breaches: Vec<Point>,
    /// Each with the name of the fixture that stands in it.
    pub niches: Vec<(Port, &'static str)>,
}

/// Where a door can be: the middle of a cell's side in a wall.
#[derive(Clone, Copy, PartialEq)]
pub struct Port {
    pub at: Point,
    pub out: Vec2,
    /// In cells, from the middle of its wall.
    pub off_centre: f64,
}

impl Port {
    pub fn reflected(self, mirror: Affine) -> Self {
        let at = mirror * self.at;
        Self { at, out: mirror * (self.at + self.out) - at, ..self }
    }
}

impl Design {
    /// A room that is entered at `door`, going `ahead`.
    pub fn new((form, width, depth): Size, door: Point, ahead: Vec2, hand: f64) -> Self {
        let across = ahead.turn_90() * hand;
        let place = Affine::new([across.x, across.y, ahead.x, ahead.y, door.x, door.y]);
        Self {
            form,
            width: width.into(),
            depth: depth.into(),
            place,
            room: 0,
            pair: 0,
            breaches: Vec::new(),
            niches: Vec::new(),
        }
    }

    /// The design of `room`, if it is built. `designs` are in the order of the plan.
    pub fn of<'a>(room: &Room, designs: &'a [Self]) -> Option<&'a Self> {
        Some(&designs[designs.binary_search_by_key(&room.planned, |design| design.room).ok()?])
    }

    pub fn at(&self, x: f64, y: f64) -> Point {
        self.place * Point::new(x, y)
    }

    /// The reflection in its axis.
    pub fn axis(&self) -> Affine {
        self.place * Affine::FLIP_X * self.place.inverse()
    }

    /// The direction that it is entered in.
    pub fn ahead(&self) -> Vec2 {
        self.at(0.0, 1.0) - self.at(0.0, 0.0)
    }

    pub fn apse_radius(&self) -> f64 {
        if self.width > 5.0 || (self.depth < 5.0 && self.width > 3.0) {
            self.width / 2.0 - 1.0
        } else {
            self.width / 2.0
        }
    }

    pub fn bounds(&self) -> Rect {
        let (left, far) = match self.form {
            Form::Ell => (-1.5, self.depth),
            Form::Apse => (-self.width / 2.0, self.depth + self.apse_radius()),
            _ => (-self.width / 2.0, self.depth),
        };
        let width = if self.form == Form::Bend { self.depth } else { self.width };
        Rect::from_points(self.at(left, 0.0), self.at(left + width, far))
    }

    /// Convex rings whose union is the room.
    fn rings(&self) -> Vec<Vec<Point>> {
        let (half, depth) = (self.width / 2.0, self.depth);
        let rect =
            |x0, y0, x1, y1| [(x0, y0), (x1, y0), (x1, y1), (x0, y1)].map(Point::from).to_vec();
        let whole = rect(-half, 0.0, half, depth);
        let rings = match self.form {
            Form::Plain | Form::Hall => vec![whole],
            Form::Rotunda => vec![rotunda(Rect::new(-half, 0.0, half, depth))],
            Form::Octagon => {
                let cut = if self.width > 5.0 { 2.0 } else { 1.0 };
                let side =
                    [(half - cut, 0.0), (half, cut), (half, depth - cut), (half - cut, depth)];
                vec![
                    side.into_iter()
                        .chain(side.into_iter().rev().map(|(x, y)| (-x, y)))
                        .map(Point::from)
                        .collect(),
                ]
            }
            Form::Bend => {
                let steps = (depth * PI / 2.0 / 0.9).round();
                let at = |step: f64, radius: f64| {
                    Point::new(depth - half, 0.0) + heading(PI - PI / 2.0 * step / steps) * radius
                };
                let piece = |step: f64| {
                    vec![
                        at(step, depth),
                        at(step + 1.0, depth),
                        at(step + 1.0, depth - self.width),
                        at(step, depth - self.width),
                    ]
                };
                (0..steps as usize).map(|step| piece(step as f64)).collect()
            }
            Form::Cross if self.width == 3.0 => {
                vec![rect(-0.5, 0.0, 0.5, 3.0), rect(-1.5, 1.0, 1.5, 2.0)]
            }
            Form::Cross => {
                let (arm, near) = (if self.width > 7.0 { 2.5 } else { 1.5 }, 2.0);
                vec![
                    rect(-arm, 0.0, arm, depth),
                    rect(-half, depth - near - 2.0 * arm, half, depth - near),
                ]
            }
            Form::Ell => {
                vec![rect(-1.5, 0.0, 2.5, depth), rect(-1.5, depth - 4.0, self.width - 1.5, depth)]
            }
            Form::Apse => {
                let (radius, centre) = (self.apse_radius(), Point::new(0.0, depth));
                let steps = (radius * PI / 0.42).round();
                let arc = (0..=steps as usize)
                    .map(|step| centre + heading(PI * step as f64 / steps) * radius);
                vec![
                    whole,
                    arc.chain([(-radius, depth - 1.0).into(), (radius, depth - 1.0).into()])
                        .collect(),
                ]
            }
        };
        rings
            .into_iter()
            .map(|ring| ring.into_iter().map(|corner| quantise(self.place * corner)).collect())
            .collect()
    }

    pub fn pieces(&self) -> Vec<Convex> {
        self.rings().into_iter().map(Convex::Hull).collect()
    }

    pub fn outline(&self) -> Polygon {
        let mut pieces: Vec<Polygon> =
            self.rings().into_iter().map(|ring| Polygon::new(vec![ring])).collect();
        if pieces.len() > 1 {
            pieces = union(&pieces);
        }
        pieces.swap_remove(0).quantised()
    }

    /// Ellipses that nearly fill it, for a tunnel to make for.
    pub fn stand_in(&self) -> Cluster {
        let fill = |ring: Vec<Point>| {
            let (area, is_square) = (bounds(ring.iter().copied()), ring.len() == 4);
            let is_square = is_square && area.size().min_side() > 2.5;
            let corners = Polygon::rectangle(area.inset(-1.1)).outer().to_vec();
            let corners = corners
                .into_iter()
                .filter(move |_| is_square)
                .map(|corner| Ellipse::new(corner, 1.05, 1.05, 0.0));
            [Ellipse::new(area.center(), area.width() * 0.49, area.height() * 0.49, 0.0)]
                .into_iter()
                .chain(corners)
        };
        Cluster { ellipses: self.rings().into_iter().flat_map(fill).collect() }
    }
}

/// Every cell of every wall that runs with the grid, except those in a corner.
pub fn ports(outline: &Polygon) -> Vec<Port> {
    let (mut ports, walls): (_, Vec<_>) = (Vec::new(), ring_edges(outline.outer()).collect());
    for (index, wall) in walls
        .iter()
        .enumerate()
        .filter(|(_, wall)| wall.p0.x == wall.p1.x || wall.p0.y == wall.p1.y)
    {
        let (length, along) = (wall.p0.distance(wall.p1), unit(wall.p1 - wall.p0));
        // The end of a corridor is all door, and so is the flat of a rotunda.
        let [before, after] = [walls.len() - 1, 1].map(|on| walls[(index + on) % walls.len()]);
        let is_end = length == 1.0
            && along.cross(before.p0 - wall.p0) > 0.0
            && along.cross(after.p1 - wall.p0) > 0.0;
        let cells = if is_end { 0..1 } else { 1..(length as usize).saturating_sub(1) };
        ports.extend(cells.map(|cell| {
            let distance = cell as f64 + 0.5;
            Port {
                at: wall.p0 + along * distance,
                out: -along.turn_90(),
                off_centre: (distance - length / 2.0).abs(),
            }
        }));
    }
    ports
}

/// A size as data/sorts writes it, such as `hall 9x13`.
pub fn size(text: &str) -> Size {
    use Form::*;
    let forms = [
        ("plain", Plain),
        ("hall", Hall),
        ("rotunda", Rotunda),
        ("octagon", Octagon),
        ("cross", Cross),
        ("ell", Ell),
        ("apse", Apse),
        ("bend", Bend),
    ];
    let read = || {
        let (name, lengths) = text.split_once(' ')?;
        let (width, depth) = lengths.split_once('x')?;
        Some((
            forms.iter().find(|form| form.0 == name)?.1,
            width.parse().ok()?,
            depth.parse().ok()?,
        ))
    };
    read().expect("built-in data is valid")
}
