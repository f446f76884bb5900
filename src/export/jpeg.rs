//! JPEG, which holds a painted map in a fraction of a PNG's bytes.

use super::raster::{Channels, Pixels, rows};
use crate::scene::Scene;
use crate::{Error, Result};
use jpeg_encoder::{ColorType, Encoder, PixelDensity, SamplingFactor};

const QUALITY: u8 = 85;
/// What the title follows, in a segment of its own.
pub const JPEG_TITLE: &str = "cavegen title\0";

pub fn jpeg(scene: &Scene, pixels: Pixels) -> Result<Vec<u8>> {
    let [across, down] = pixels.jpeg_counts()?;
    let (channels, mut all, mut bytes) = (Channels::of(scene, false), Vec::new(), Vec::new());
    rows(scene, pixels, channels, |rows| {
        all.extend_from_slice(rows);
        Ok(())
    })?;
    let mut encoder = Encoder::new(&mut bytes, QUALITY);
    encoder.set_density(PixelDensity::dpi(pixels.dpi as u16));
    encoder.set_sampling_factor(SamplingFactor::F_2_2);
    encoder
        .add_app_segment(15, format!("{JPEG_TITLE}{}\0", scene.title).into())
        .map_err(Error::export)?;
    let colors = if channels == Channels::Grey { ColorType::Luma } else { ColorType::Rgb };
    encoder.encode(&all, across, down, colors).map_err(Error::export)?;
    Ok(bytes)
}
