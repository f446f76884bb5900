//! Writes SVG path data in short relative integers, which is most of a sheet's size.

use kurbo::{BezPath, PathEl, Point};

/// The path with its coordinates multiplied by `units` and rounded.
pub fn path_data(path: &BezPath, units: f64) -> String {
    let mut writer =
        Writer { data: String::with_capacity(path.elements().len() * 8), ..Writer::default() };
    let rounded =
        |point: Point| [(point.x * units).round() as i64, (point.y * units).round() as i64];
    for element in path.elements() {
        match *element {
            PathEl::MoveTo(to) => {
                writer.command('m', &[rounded(to)]);
                writer.start = writer.pen;
            }
            PathEl::LineTo(to) => writer.line(rounded(to)),
            PathEl::QuadTo(control, to) => writer.command('q', &[control, to].map(rounded)),
            PathEl::CurveTo(a, b, to) => writer.command('c', &[a, b, to].map(rounded)),
            PathEl::ClosePath => {
                writer.command('z', &[]);
                writer.pen = writer.start;
            }
        }
    }
    writer.data
}

#[derive(Default)]
struct Writer {
    data: String,
    pen: [i64; 2],
    start: [i64; 2],
    last: char,
}

impl Writer {
    fn line(&mut self, to: [i64; 2]) {
        match (to == self.pen, self.last) {
            // Renderers disagree about a line of no length, so a dot is one unit long.
            (true, 'm') => {
                self.data.push_str("h1");
                self.pen[0] += 1;
                self.last = 'h';
            }
            (true, _) => {}
            (false, _) => self.command('l', &[to]),
        }
    }

    fn command(&mut self, letter: char, points: &[[i64; 2]]) {
        // A letter may be left out when it repeats, and a line's after a move.
        let is_implied = matches!((self.last, letter), ('m' | 'l', 'l') | ('q', 'q') | ('c', 'c'));
        if !is_implied {
            self.data.push(letter);
        }
        let numbers =
            points.iter().flat_map(|point| [point[0] - self.pen[0], point[1] - self.pen[1]]);
        for (index, number) in numbers.enumerate() {
            if number >= 0 && (index > 0 || is_implied) {
                self.data.push(' ');
            }
            self.data.push_str(itoa::Buffer::new().format(number));
        }
        self.pen = points.last().copied().unwrap_or(self.pen);
        self.last = letter;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_path_reads_back_as_written() {
        let path =
            BezPath::from_svg("M1 2L3 -4L5 6Q7 8 -9 1Q0 0 2 2C1 1 2 3 4 5ZM8 8L9 9M0 0L1 0Z")
                .unwrap();
        let read = BezPath::from_svg(&path_data(&path, 10.0)).unwrap();
        assert_eq!(read, kurbo::Affine::scale(10.0) * path);
    }
}
