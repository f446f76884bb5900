//! Writes SVG path data in short relative integers, which is most of a sheet's size.

use crate::geom::{ArcPath, Piece};
use kurbo::{PathEl, Point, Vec2};

/// The path with its coordinates multiplied by `units` and rounded.
pub fn path_data(path: impl Iterator<Item = PathEl>, units: f64) -> String {
    let (mut writer, whole) = (Writer::default(), |point| whole(point, units));
    for element in path {
        match element {
            PathEl::MoveTo(to) => writer.start(whole(to)),
            PathEl::LineTo(to) => writer.line(whole(to)),
            PathEl::QuadTo(control, to) => writer.quad(whole(control), whole(to)),
            PathEl::CurveTo(a, b, to) => writer.command('c', &[a, b, to].map(whole)),
            PathEl::ClosePath => writer.close(),
        }
    }
    writer.data
}

/// The same for straight strokes, each as x and y of both ends.
pub fn strokes_data(lines: &[[f32; 4]], units: f64) -> String {
    let mut writer = Writer::default();
    for [x0, y0, x1, y1] in lines.iter().map(|ends| ends.map(f64::from)) {
        writer.start(whole(Point::new(x0, y0), units));
        writer.line(whole(Point::new(x1, y1), units));
    }
    writer.data
}

/// The same for lines and arcs.
pub fn arc_path_data(arc_path: &ArcPath, units: f64) -> String {
    let mut writer = Writer::default();
    for &piece in &arc_path.0 {
        match piece {
            Piece::Move(to) => writer.start(whole(to, units)),
            Piece::Line(to) => writer.line(whole(to, units)),
            Piece::Arc { to, radius } => {
                writer.arc(whole(to, units), (radius * units).round() as i64)
            }
            Piece::Close => writer.close(),
        }
    }
    writer.data
}

fn whole(point: Point, units: f64) -> [i64; 2] {
    [point.x, point.y].map(|value| (value * units).round() as i64)
}

#[derive(Default)]
struct Writer {
    data: String,
    pen: [i64; 2],
    /// Where the subpath began.
    start: [i64; 2],
    /// The letter of the last command.
    last: char,
    /// Whether the last dot was drawn forwards.
    is_ahead: bool,
    /// Of the last quadratic curve, as a reader will have it.
    control: [i64; 2],
}

impl Writer {
    fn start(&mut self, at: [i64; 2]) {
        self.start = at;
        self.command('m', &[at]);
    }

    fn close(&mut self) {
        self.data.push('z');
        (self.pen, self.last) = (self.start, 'z');
    }

    fn arc(&mut self, to: [i64; 2], radius: i64) {
        let (size, sweep) = (radius.abs(), u8::from(radius > 0));
        let [x, y] = [to[0] - self.pen[0], to[1] - self.pen[1]];
        self.data.push_str(&format!("a{size} {size} 0 0 {sweep} {x} {y}"));
        (self.pen, self.last) = (to, 'a');
    }

    fn line(&mut self, to: [i64; 2]) {
        if to != self.pen {
            self.command('l', &[to]);
        } else if self.last == 'm' {
            // Renderers disagree about a line of no length. Dots go to and fro so as not to drift.
            self.is_ahead = !self.is_ahead;
            self.data.push_str(if self.is_ahead { "h.1" } else { "h-.1" });
            self.last = 'h';
        }
    }

    /// Most curves of a glyph go on smoothly from the last, and so need no control point.
    fn quad(&mut self, control: [i64; 2], to: [i64; 2]) {
        let [bend, chord] = [control, to]
            .map(|end| Vec2::new((end[0] - self.pen[0]) as f64, (end[1] - self.pen[1]) as f64));
        // A curve strays half as far as its control point.
        if chord.cross(bend).powi(2) < 1.44 * chord.hypot2()
            && (0.0..=chord.hypot2()).contains(&chord.dot(bend))
        {
            return self.line(to);
        }
        let mirrored = [0, 1].map(|axis| 2 * self.pen[axis] - self.control[axis]);
        let is_near = (0..2).all(|axis| (mirrored[axis] - control[axis]).abs() <= 1);
        if matches!(self.last, 'q' | 't') && is_near {
            self.command('t', &[to]);
            self.control = mirrored;
        } else {
            self.command('q', &[control, to]);
            self.control = control;
        }
    }

    fn command(&mut self, letter: char, points: &[[i64; 2]]) {
        // A letter may be left out when it repeats, and a line's after a move.
        let mut follows_number =
            matches!((self.last, letter), ('m' | 'l', 'l') | ('q', 'q') | ('t', 't') | ('c', 'c'));
        if !follows_number {
            self.data.push(letter);
        }
        for &point in points {
            for number in [point[0] - self.pen[0], point[1] - self.pen[1]] {
                // A minus sign parts two numbers as well as a space does.
                if follows_number && number >= 0 {
                    self.data.push(' ');
                }
                self.data.push_str(itoa::Buffer::new().format(number));
                follows_number = true;
            }
        }
        (self.pen, self.last) = (points[points.len() - 1], letter);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use kurbo::BezPath;

    #[test]
    fn a_path_reads_back_as_written() {
        let path =
            BezPath::from_svg("M1 2L3 -4L5 6Q7 8 -9 1Q0 0 2 2T6 1C1 1 2 3 4 5ZM8 8L9 9M0 0L1 0Z")
                .unwrap();
        for units in [1.0, 10.0, 111.0, 5000.0] {
            let read = BezPath::from_svg(&path_data(path.iter(), units)).unwrap();
            assert_eq!(read, kurbo::Affine::scale(units) * path.clone());
        }
    }
}
