//! A greyscale picture of a world's heights.

use super::sea::Sea;
use crate::geom::{Field, Raster};
use crate::{Error, Result};
use std::fmt::Display;
use std::io::Cursor;
use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

const MAX_PIXELS: usize = 8192 * 8192;
/// The share of a heightmap that may be plainly coloured, for the sake of a stray mark.
const MAX_COLOURED: f64 = 0.02;

/// How far a JPEG's ripples may stand out of a flat sea: 10 greys of 255.
const RINGING: u16 = 10 * 257;

pub struct Heights {
    pub size: [usize; 2],
    greys: Vec<u16>,
    pub sea: Sea,
    /// What rises no more than this above the sea is no island.
    noise: u16,
}

impl Heights {
    /// `None` if the bytes are neither a PNG nor a JPEG.
    pub fn read(bytes: &[u8]) -> Option<Result<Self>> {
        match infer::get(bytes)?.extension() {
            "png" | "apng" => Some(Self::of_png(bytes)),
            "jpg" => Some(Self::of_jpeg(bytes)),
            _ => None,
        }
    }

    fn of_png(bytes: &[u8]) -> Result<Self> {
        let mut decoder = png::Decoder::new(Cursor::new(bytes));
        decoder.set_transformations(png::Transformations::EXPAND);
        let (width, height) = decoder.read_header_info().map_err(damaged("PNG"))?.size();
        check_size([width as usize, height as usize])?;
        let mut reader = decoder.read_info().map_err(damaged("PNG"))?;
        let mut pixels = vec![0; reader.output_buffer_size().unwrap_or(0)];
        let frame = reader.next_frame(&mut pixels).map_err(damaged("PNG"))?;
        let (size, depth) =
            ([frame.width as usize, frame.height as usize], frame.bit_depth as usize / 8);
        Self::of_pixels(size, &pixels[..frame.buffer_size()], frame.color_type.samples(), depth)
    }

    fn of_jpeg(bytes: &[u8]) -> Result<Self> {
        let options = DecoderOptions::new_safe()
            .set_strict_mode(true)
            .jpeg_set_out_colorspace(ColorSpace::RGB);
        let options = options.set_max_width(usize::MAX).set_max_height(usize::MAX);
        let mut decoder = JpegDecoder::new_with_options(Cursor::new(bytes), options);
        decoder.decode_headers().map_err(damaged("JPEG"))?;
        let size: [usize; 2] = decoder.dimensions().unwrap_or_default().into();
        check_size(size)?;
        let pixels = decoder.decode().map_err(damaged("JPEG"))?;
        let channels = pixels.len() / (size[0] * size[1]).max(1);
        Ok(Self { noise: RINGING, ..Self::of_pixels(size, &pixels, channels, 1)? })
    }

    /// Each pixel has so many `channels` of `depth` bytes.
    fn of_pixels(size: [usize; 2], pixels: &[u8], channels: usize, depth: usize) -> Result<Self> {
        let mut coloured = 0.0;
        let grey = |pixel: &[u8]| {
            // Of one byte, this makes the same share of two.
            let channel = |index: usize| {
                u32::from(pixel[index * depth]) << 8 | u32::from(pixel[index * depth + depth - 1])
            };
            let [red, green, blue] =
                if channels >= 3 { [0, 1, 2].map(channel) } else { [channel(0); 3] };
            let alpha = if channels.is_multiple_of(2) { channel(channels - 1) } else { 0xffff };
            coloured +=
                f64::from(alpha > 0 && red.abs_diff(green).max(green.abs_diff(blue)) > 0x1800);
            ((red + green + blue) / 3 * alpha / 0xffff) as u16
        };
        let greys: Vec<u16> = pixels.chunks((channels * depth).max(1)).map(grey).collect();
        if coloured > MAX_COLOURED * greys.len() as f64 {
            return Err(Error::file("the picture is in colour, so its heights are unclear")
                .with_hint("use greys, from black for the sea bed to white for the peaks"));
        }
        Ok(Self { size, sea: Sea::of(&greys), greys, noise: 0 })
    }

    /// The heights from 0 to 1 on a grid of another size.
    pub fn resampled(&self, size: [usize; 2]) -> Field {
        self.averaged(size, |grey| f64::from(grey) / 65535.0)
    }

    /// The cells of such a grid that are mostly above the sea.
    pub fn land(&self, size: [usize; 2]) -> Raster<bool> {
        let above = |level: u16| self.averaged(size, move |grey| f64::from(grey > level));
        let dry = above(self.sea.level);
        let land = dry.map(|node, &share| share > 0.5 && !dry.is_rim(node));
        if self.noise == 0 {
            return land;
        }
        let plain = above(self.sea.level.saturating_add(self.noise));
        land.flood(land.inner().filter(|&node| land[node] && plain[node] > 0.0), |node| land[node])
    }

    /// What was made of the picture, for the user to check.
    pub fn note(&self) -> String {
        let (Sea { level, reason }, greys) = (self.sea, &self.greys);
        let wet = greys.iter().filter(|&&grey| grey <= level).count() as f64 / greys.len() as f64;
        format!(
            "the sea covers {:.0}% of the heightmap, up to grey {} of 255, since {reason}; ‘sea’ gives another share",
            100.0 * wet,
            level / 257
        )
    }

    fn averaged(&self, size: [usize; 2], value: impl Fn(u16) -> f64 + Sync) -> Field {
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
                    sum += down * across * value(self.greys[row * self.size[0] + column]);
                    total += down * across;
                }
            }
            (sum / total).max(0.0) as f32
        })
    }
}

fn damaged<E: Display>(format: &str) -> impl Fn(E) -> Error {
    move |error| {
        let cause = error.to_string();
        Error::file(format!("the {format} is damaged: {}", cause.trim()))
            .with_hint("export it again")
    }
}

fn check_size([width, height]: [usize; 2]) -> Result<()> {
    if width.saturating_mul(height) <= MAX_PIXELS {
        return Ok(());
    }
    Err(Error::file(format!(
        "the heightmap is {width} x {height}, over the limit of {} megapixels",
        MAX_PIXELS >> 20
    ))
    .with_hint("scale it down"))
}
