//! What a user draws for a world to be made on: a heightmap, or a grid of regions.

use super::lines;
use crate::geom::{Field, Raster};
use crate::map::{Grids, is_unwritable};
use crate::table::text_of;
use crate::{Error, Map, Result};
use std::collections::BTreeSet;
use std::sync::Arc;

const MOST_PIXELS: u64 = 8192 * 8192;
/// The share of a heightmap that may be plainly coloured, for the sake of a stray mark.
const MOST_COLOURED: f64 = 0.02;

/// A user's own world: a greyscale PNG heightmap, or a text grid with one character for each region.
#[derive(Clone)]
pub struct BaseMap {
    name: String,
    given: Arc<Given>,
}

pub enum Given {
    Heights(Heights),
    /// `None` is water.
    Regions(Raster<Option<char>>),
}

pub struct Heights {
    pub size: [usize; 2],
    greys: Vec<u16>,
}

impl BaseMap {
    /// Reads the bytes of the file called `name`. In a grid, a space, `.` or `~` is water.
    ///
    /// # Errors
    /// If the file is damaged, ambiguous or too large.
    pub fn read(name: &str, bytes: &[u8]) -> Result<Self> {
        let given = if bytes.starts_with(b"\x89PNG") {
            Heights::read(bytes).map(Given::Heights)
        } else {
            let text = text_of(bytes, Map::LARGEST_FILE).map_err(|error| {
                error.with_hint("save a heightmap as PNG, and a grid as UTF-8 text")
            });
            text.and_then(|text| regions(&text)).map(Given::Regions)
        };
        Ok(Self {
            name: name.to_owned(),
            given: Arc::new(given.map_err(|error| error.in_file(name))?),
        })
    }

    pub(crate) fn given(&self) -> &Given {
        &self.given
    }
}

fn regions(text: &str) -> Result<Raster<Option<char>>> {
    if text.trim_start().starts_with(['{', '<']) && text.contains("cavegen") {
        return Err(Error::file("this is a saved map").with_hint("draw it with cavegen render"));
    }
    let rows: Vec<(usize, &str)> =
        lines(text)?.into_iter().map(|(number, row)| (number, row.trim_end())).collect();
    let size = [rows.iter().map(|(_, row)| row.chars().count()).max().unwrap_or(0), rows.len()];
    if size.iter().any(|&side| side > Grids::LONGEST_SIDE) {
        return Err(Error::file(format!(
            "the grid is {} by {}, over the limit of {} a side",
            size[0],
            size[1],
            Grids::LONGEST_SIDE
        )));
    }
    let is_separator = |gap: char| {
        size[0] > 2 && rows.iter().all(|(_, row)| row.chars().skip(1).step_by(2).all(|c| c == gap))
    };
    if let Some((_, name)) = [(' ', "space"), (',', "comma"), (';', "semicolon")]
        .into_iter()
        .find(|gap| is_separator(gap.0))
    {
        return Err(Error::file(format!("every other column of the grid is a {name}"))
            .with_hint("write one character for each cell, with nothing between them"));
    }
    let (mut grid, mut codes) = (Raster::cells(size, None), BTreeSet::new());
    for (row, (number, text)) in rows.into_iter().enumerate() {
        for (column, code) in text.chars().enumerate() {
            if is_unwritable(code) {
                let what = if code == '\t' {
                    "a tab".into()
                } else {
                    format!("the control character U+{:04X}", u32::from(code))
                };
                return Err(Error::file(format!("the grid has {what} in column {}", column + 1))
                    .at_line(number)
                    .with_hint("write one character for each cell, and . for water"));
            }
            if !code.is_whitespace() && !".~".contains(code) {
                grid[(row + 1) * (size[0] + 2) + column + 1] = Some(code);
                codes.insert(code);
            }
        }
    }
    match codes.len() {
        0 => Err(Error::file("the grid is all water")
            .with_hint("mark land with any character but a space, . or ~")),
        1..=Grids::MOST_NATIONS => Ok(grid),
        _ => Err(Error::file(format!(
            "the grid has more than the limit of {} regions",
            Grids::MOST_NATIONS
        ))),
    }
}

impl Heights {
    fn read(bytes: &[u8]) -> Result<Self> {
        let damaged = |error: png::DecodingError| {
            Error::file(format!("the PNG is damaged: {error}")).with_hint("export it again")
        };
        let mut decoder = png::Decoder::new(std::io::Cursor::new(bytes));
        decoder.set_transformations(png::Transformations::EXPAND);
        let (width, height) = decoder.read_header_info().map_err(damaged)?.size();
        if u64::from(width) * u64::from(height) > MOST_PIXELS {
            return Err(Error::file(format!(
                "the heightmap is {width} x {height}, over the limit of {} megapixels",
                MOST_PIXELS >> 20
            ))
            .with_hint("scale it down"));
        }
        let mut reader = decoder.read_info().map_err(damaged)?;
        let mut pixels = vec![0; reader.output_buffer_size().unwrap_or(0)];
        let frame = reader.next_frame(&mut pixels).map_err(damaged)?;
        let (channels, depth) = (frame.color_type.samples(), frame.bit_depth as usize / 8);
        let mut coloured = 0.0;
        let grey = |pixel: &[u8]| {
            // Of one byte, this makes the same share of two.
            let channel = |index: usize| {
                u32::from(pixel[index * depth]) << 8 | u32::from(pixel[index * depth + depth - 1])
            };
            let [red, green, blue] =
                if channels >= 3 { [0, 1, 2].map(channel) } else { [channel(0); 3] };
            let alpha = if channels % 2 == 0 { channel(channels - 1) } else { 0xffff };
            coloured +=
                f64::from(alpha > 0 && red.abs_diff(green).max(green.abs_diff(blue)) > 0x1800);
            ((red + green + blue) / 3 * alpha / 0xffff) as u16
        };
        let greys: Vec<u16> =
            pixels[..frame.buffer_size()].chunks(channels * depth).map(grey).collect();
        if coloured > MOST_COLOURED * greys.len() as f64 {
            return Err(Error::file("the picture is in colour, so its heights are unclear")
                .with_hint("use greys, from black for the sea bed to white for the peaks"));
        }
        Ok(Self { size: [frame.width as usize, frame.height as usize], greys })
    }

    /// The heights from 0 to 1 on a grid of another size.
    pub fn resampled(&self, size: [usize; 2]) -> Field {
        let ratio = [0, 1].map(|axis| self.size[axis] as f64 / size[axis] as f64);
        // A tent filter, which averages when it shrinks and blends when it enlarges.
        let weights = |axis: usize, place: f64| {
            let (middle, reach) = (place * ratio[axis] - 0.5, ratio[axis].max(1.0));
            let pixels = (middle - reach).ceil() as usize
                ..((middle + reach) as usize + 1).min(self.size[axis]);
            pixels.map(move |pixel| (pixel, 1.0 - (pixel as f64 - middle).abs() / reach))
        };
        Field::cells(size, 0.0).par_map(|_, place| {
            let (mut sum, mut total) = (0.0, 1e-12);
            for (row, down) in weights(1, place.y) {
                for (column, across) in weights(0, place.x) {
                    sum += down * across * f64::from(self.greys[row * self.size[0] + column]);
                    total += down * across;
                }
            }
            (sum / total / 65535.0).max(0.0) as f32
        })
    }
}

read_from_file!(BaseMap);
