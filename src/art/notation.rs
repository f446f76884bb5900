//! Reads one line of a figure: its steps, and then its shapes. docs/props.md describes the notation.

use super::Paint;
use crate::{Error, Result};
use kurbo::{BezPath, Circle, Ellipse, Rect, Shape};
use std::sync::LazyLock;

/// No number is further from zero. A figure is 20 across, and a turn is 360.
const LARGEST: f64 = 1000.0;

/// Shapes that are moved and repeated together.
pub struct Part {
    pub steps: Vec<Step>,
    pub shapes: Vec<(Paint, BezPath)>,
}

pub struct Step {
    pub verb: Verb,
    pub values: Vec<Value>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Verb {
    Translate,
    Rotate,
    Scale,
    Repeat,
    Ring,
    Strew,
    Mirror,
    Chance,
    Rough,
    Lift,
}

/// Each with the fewest and the most numbers that it takes.
const VERBS: [(&str, Verb, [usize; 2]); 10] = [
    ("translate", Verb::Translate, [2, 2]),
    ("rotate", Verb::Rotate, [1, 1]),
    ("scale", Verb::Scale, [1, 2]),
    ("repeat", Verb::Repeat, [1, 1]),
    ("ring", Verb::Ring, [1, 1]),
    ("strew", Verb::Strew, [3, 3]),
    ("mirror", Verb::Mirror, [0, 0]),
    ("chance", Verb::Chance, [1, 1]),
    ("rough", Verb::Rough, [1, 1]),
    ("lift", Verb::Lift, [1, 1]),
];

#[derive(Clone, Copy)]
pub struct Value {
    pub ends: [f64; 2],
    /// Whether it runs from end to end over the copies of a repeat. If not, it is rolled between them.
    pub is_ramp: bool,
}

impl Part {
    pub fn read(text: &str) -> Result<Self> {
        let (mut steps, mut rest) = (Vec::new(), text);
        while let Some((name, after)) = rest.split_once('(') {
            let unclosed = || Error::file(format!("`{}(` has no `)`", name.trim()));
            let (values, after) = after.split_once(')').ok_or_else(unclosed)?;
            steps.push(Step::read(name.trim(), values)?);
            rest = after;
        }
        let shapes = rest.split(';').map(str::trim).filter(|own| !own.is_empty()).map(shape);
        Ok(Self { steps, shapes: shapes.collect::<Result<_>>()? })
    }

    /// The most path segments and steps that one roll of it can take.
    pub fn size(&self) -> f64 {
        let copies = self.steps.iter().map(|step| match step.verb {
            Verb::Mirror => 2.0,
            Verb::Repeat | Verb::Ring | Verb::Strew => {
                step.values[0].ends.into_iter().fold(1.0, f64::max).round()
            }
            _ => 1.0,
        });
        let segments: usize = self.shapes.iter().map(|(_, path)| path.elements().len()).sum();
        copies.product::<f64>() * (segments + self.steps.len()) as f64
    }
}

impl Step {
    fn read(name: &str, values: &str) -> Result<Self> {
        let unknown = || {
            Error::file(format!("unknown step `{name}`")).suggesting(name, VERBS.map(|own| own.0))
        };
        let known = VERBS.iter().find(|own| own.0.eq_ignore_ascii_case(name));
        let &(_, verb, [fewest, most]) = known.ok_or_else(unknown)?;
        let value = |text: &str| {
            let (low, high) = text.split_once(['~', '>']).unwrap_or((text, text));
            Ok(Value { ends: [number(low)?, number(high)?], is_ramp: text.contains('>') })
        };
        let values: Vec<Value> = words(values).map(value).collect::<Result<_>>()?;
        if !(fewest..=most).contains(&values.len()) {
            let cause = format!("`{name}` takes {most} numbers, and has {}", values.len());
            return Err(Error::file(cause).with_hint("write a range with no spaces, as in 2~3"));
        }
        Ok(Self { verb, values })
    }
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| c.is_whitespace() || c == ',').filter(|word| !word.is_empty())
}

fn number(text: &str) -> Result<f64> {
    let wrong = || Error::file(format!("`{text}` is not a number from -{LARGEST} to {LARGEST}"));
    text.parse().ok().filter(|own: &f64| own.abs() <= LARGEST).ok_or_else(wrong)
}

/// A paint's name, and then SVG path data, circles, ellipses or rectangles.
fn shape(text: &str) -> Result<(Paint, BezPath)> {
    static PAINTS: LazyLock<Vec<(String, Paint)>> = LazyLock::new(|| Paint::named().collect());
    let (name, data) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
    let unknown = || {
        Error::file(format!("unknown paint `{name}`"))
            .suggesting(name, PAINTS.iter().map(|own| own.0.as_str()))
    };
    let paint = PAINTS.iter().find(|own| own.0.eq_ignore_ascii_case(name)).ok_or_else(unknown)?.1;
    let data = data.trim();
    let repeated = |count: usize, one: fn(&[f64]) -> BezPath| -> Result<BezPath> {
        let numbers: Vec<f64> = words(&data[1..]).map(number).collect::<Result<_>>()?;
        if !numbers.len().is_multiple_of(count) {
            return Err(Error::file(format!(
                "`{}` takes {count} numbers for each shape",
                &data[..1]
            )));
        }
        Ok(numbers.chunks(count).flat_map(one).collect())
    };
    let path = match data.chars().next() {
        Some('O') => repeated(3, |n| Circle::new((n[0], n[1]), n[2]).to_path(0.1))?,
        Some('E') => repeated(4, |n| {
            let mut path = Ellipse::new((n[0], n[1]), (n[2], n[3]), 0.0).to_path(0.1);
            path.close_path();
            path
        })?,
        Some('R') => {
            repeated(4, |n| Rect::from_center_size((n[0], n[1]), (n[2], n[3])).to_path(0.1))?
        }
        _ => svg_path(data)?,
    };
    Ok((paint, path))
}

fn svg_path(data: &str) -> Result<BezPath> {
    let wrong = |why: &str| {
        Error::file(format!("a shape {why}"))
            .with_hint("write SVG path data that starts with M, or O, E or R and their numbers")
    };
    // An arc of a vast radius would be cut into countless curves.
    let numbers = data.split(|c: char| !(c.is_ascii_digit() || c == '.'));
    let is_vast = numbers.filter_map(|own| own.parse::<f64>().ok()).any(|own| own > LARGEST);
    if is_vast || data.replace("e-", "").contains(['e', 'E']) {
        return Err(wrong("has a number that is far too large"));
    }
    let path = BezPath::from_svg(data).map_err(|_| wrong("cannot be read"))?;
    Some(path).filter(|own| own.is_finite() && !own.is_empty()).ok_or_else(|| wrong("is empty"))
}
