//! PNG, compressed band by band as it is drawn.

use super::raster::{Channels, MM_PER_INCH, Pixels, rows};
use crate::scene::Scene;
use crate::{Error, Result};
use png::ColorType;
use std::io::Write;

pub fn png(scene: &Scene, pixels: Pixels, is_transparent: bool) -> Result<Vec<u8>> {
    let (channels, [width, height]) = (Channels::of(scene, is_transparent), pixels.counts());
    let colors = match channels {
        Channels::Grey => ColorType::Grayscale,
        Channels::Rgb => ColorType::Rgb,
        Channels::Rgba => ColorType::Rgba,
    };
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width, height);
    encoder.set_color(colors);
    encoder.set_deflate_compression(png::DeflateCompression::Level(2));
    encoder.set_filter(png::Filter::Up);
    let per_metre = (f64::from(pixels.dpi) / MM_PER_INCH * 1000.0).round() as u32;
    encoder.set_pixel_dims(Some(png::PixelDimensions {
        xppu: per_metre,
        yppu: per_metre,
        unit: png::Unit::Meter,
    }));
    encoder.add_itxt_chunk("Title".into(), scene.title.clone()).map_err(Error::export)?;
    let mut writer = encoder.write_header().map_err(Error::export)?;
    let mut stream = writer.stream_writer_with_size(1 << 16).map_err(Error::export)?;

    rows(scene, pixels, channels, |rows| stream.write_all(rows).map_err(Error::export))?;
    stream.finish().map_err(Error::export)?;
    writer.finish().map_err(Error::export)?;
    Ok(bytes)
}
