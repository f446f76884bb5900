//! Writes SVG path data in short relative integers, which is most of a sheet's size.

use super::markup::Markup;
use crate::geom::{Figure, Piece, nearest_whole};
use kurbo::{PathEl, Point, Vec2};
use std::hint::select_unpredictable;
use wide::f32x4;

/// The digits of each number below 1000, the first in the lowest byte, and how many they are.
static SHORT: [(u32, u32); 1000] = {
    let (mut all, mut number) = ([(0, 0); 1000], 0);
    while number < all.len() {
        let (text, length) = if number < 10 { (0, 0) } else { all[number / 10] };
        all[number] = (text | (b'0' as u32 + number as u32 % 10) << (8 * length), length + 1);
        number += 1;
    }
    all
};

/// Adds the path with its coordinates multiplied by `units` and rounded.
pub fn path_data(out: &mut Markup, path: impl Iterator<Item = PathEl>, units: f64) {
    let mut writer = Writer::new(out);
    let rounded = |point: Point| rounded(point, units);
    let mut start = [0; 2];
    path.for_each(|element| match element {
        PathEl::MoveTo(to) => {
            start = rounded(to);
            writer.command(b'm', [start]);
        }
        PathEl::LineTo(to) => writer.line(rounded(to)),
        PathEl::QuadTo(control, to) => writer.quad(rounded(control), rounded(to)),
        PathEl::CurveTo(a, b, to) => writer.command(b'c', [a, b, to].map(rounded)),
        PathEl::ClosePath => writer.close(start),
    });
    out.0 = writer.data;
}

/// The same for straight strokes, each as x and y of both ends.
pub fn strokes_data(out: &mut Markup, lines: &[[f32; 4]], units: f64) {
    let mut writer = Writer::new(out);
    for &ends in lines {
        let ends = (f32x4::from_array(ends) * units as f32).fast_round_int();
        let [x0, y0, x1, y1] = ends.to_array().map(i64::from);
        writer.command(b'm', [[x0, y0]]);
        writer.line([x1, y1]);
    }
    out.0 = writer.data;
}

/// The same for lines and arcs.
pub fn figure_data(out: &mut Markup, figure: &Figure, units: f64) {
    let (mut writer, mut start) = (Writer::new(out), [0; 2]);
    for &piece in &figure.0 {
        match piece {
            Piece::Move(to) => {
                start = rounded(to, units);
                writer.command(b'm', [start]);
            }
            Piece::Line(to) => writer.line(rounded(to, units)),
            Piece::Arc { to, radius } => {
                writer.arc(rounded(to, units), (radius * units).round() as i64)
            }
            Piece::Close => writer.close(start),
        }
    }
    out.0 = writer.data;
}

#[inline]
fn rounded(point: Point, units: f64) -> [i64; 2] {
    [point.x, point.y].map(|value| nearest_whole(value * units))
}

/// It holds the bytes itself while it writes, which lets their count stay in a register.
struct Writer {
    data: Vec<u8>,
    pen: [i64; 2],
    last: u8,
    is_ahead: bool,
    /// Of the last quadratic curve, as a reader will have it.
    control: [i64; 2],
}

impl Writer {
    fn new(out: &mut Markup) -> Self {
        Self {
            data: std::mem::take(&mut out.0),
            pen: [0; 2],
            last: b'z',
            is_ahead: false,
            control: [0; 2],
        }
    }

    fn close(&mut self, start: [i64; 2]) {
        self.data.push(b'z');
        (self.pen, self.last) = (start, b'z');
    }

    fn arc(&mut self, to: [i64; 2], radius: i64) {
        let (size, sweep) = (radius.abs(), u8::from(radius > 0));
        self.data.extend(
            format!("a{size} {size} 0 0 {sweep} {} {}", to[0] - self.pen[0], to[1] - self.pen[1])
                .bytes(),
        );
        (self.pen, self.last) = (to, b'a');
    }

    #[inline(always)]
    fn line(&mut self, to: [i64; 2]) {
        if to != self.pen {
            self.command(b'l', [to]);
        } else if self.last == b'm' {
            // Renderers disagree about a line of no length. Dots go to and fro so as not to drift.
            self.is_ahead = !self.is_ahead;
            self.data.extend(if self.is_ahead { &b"h.1"[..] } else { b"h-.1" });
            self.last = b'h';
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
        if matches!(self.last, b'q' | b't') && is_near {
            self.command(b't', [to]);
            self.control = mirrored;
        } else {
            self.command(b'q', [control, to]);
            self.control = control;
        }
    }

    #[inline(always)]
    fn command<const N: usize>(&mut self, letter: u8, points: [[i64; 2]; N]) {
        // A letter may be left out when it repeats, and a line's after a move.
        let mut follows_number = matches!(
            (self.last, letter),
            (b'm' | b'l', b'l') | (b'q', b'q') | (b't', b't') | (b'c', b'c')
        );
        if !follows_number {
            self.data.push(letter);
        }
        for point in points {
            self.pair([point[0] - self.pen[0], point[1] - self.pen[1]], follows_number);
            follows_number = true;
        }
        (self.pen, self.last) = (points[N - 1], letter);
    }

    #[inline(always)]
    fn pair(&mut self, [x, y]: [i64; 2], follows_number: bool) {
        let (Some(first), Some(second)) = (short(x, follows_number), short(y, true)) else {
            return self.long_pair([x, y], follows_number);
        };
        // Eight bytes are written and the spare ones taken back, since signs and lengths come at random.
        let (text, end) =
            (u64::from(first.0) | u64::from(second.0) << (8 * first.1), self.data.len());
        self.data.extend_from_slice(&text.to_le_bytes());
        self.data.truncate(end + (first.1 + second.1) as usize);
    }

    #[cold]
    fn long_pair(&mut self, [x, y]: [i64; 2], follows_number: bool) {
        for (number, follows_number) in [(x, follows_number), (y, true)] {
            self.data.extend((follows_number && number >= 0).then_some(b' '));
            self.data.extend(itoa::Buffer::new().format(number).bytes());
        }
    }
}

/// A number as in [`SHORT`], after its sign or the space that parts it from another.
#[inline(always)]
fn short(number: i64, follows_number: bool) -> Option<(u32, u32)> {
    let &(text, length) = SHORT.get(number.unsigned_abs() as usize)?;
    let lead = select_unpredictable(number < 0, b'-', b' ');
    let led = (text << 8 | u32::from(lead), length + 1);
    Some(select_unpredictable((number < 0) | follows_number, led, (text, length)))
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
            let mut out = Markup(Vec::new());
            path_data(&mut out, path.iter(), units);
            let read = BezPath::from_svg(str::from_utf8(&out.0).unwrap()).unwrap();
            assert_eq!(read, kurbo::Affine::scale(units) * path.clone());
        }
    }
}
