//! PNG through resvg, drawn in bands so that cores share the work and memory stays bounded.

use crate::scene::{Item, Scene};
use crate::{Error, Result};
use rayon::prelude::*;
use resvg::{tiny_skia, usvg};
use std::io::Write;

/// Fixed, because banding moves a few pixels and the bytes must not depend on the core count.
const BAND_ROWS: u32 = 256;
/// Rows drawn beyond each band and dropped, since hairlines darken where they are cut.
const OVERLAP: u32 = 3;
const MOST_PIXELS: f64 = 300e6;
const MM_PER_INCH: f64 = 25.4;

pub fn png(scene: &Scene, dpi: u32) -> Result<Vec<u8>> {
    let size = (scene.size * (f64::from(dpi) / MM_PER_INCH)).round();
    if size.area() > MOST_PIXELS {
        let fits = (f64::from(dpi) * (MOST_PIXELS / size.area()).sqrt()).floor() - 1.0;
        let cause =
            format!("{} x {} pixels is over the limit of 300 megapixels", size.width, size.height);
        return Err(
            Error::option(cause).with_hint(format!("use --dpi {fits} or less, or write an SVG"))
        );
    }
    let (width, height) = (size.width.max(1.0) as u32, size.height.max(1.0) as u32);
    let tree = usvg::Tree::from_str(
        &super::svg(scene, None),
        &usvg::Options::default(),
        &usvg::Resolvers::default(),
    )
    .map_err(Error::export)?;
    let scale = (width as f32 / tree.size().width(), height as f32 / tree.size().height());
    let is_grey = is_grey(scene);

    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width, height);
    encoder.set_color(if is_grey { png::ColorType::Grayscale } else { png::ColorType::Rgb });
    encoder.set_deflate_compression(png::DeflateCompression::Level(2));
    encoder.set_filter(png::Filter::Up);
    let per_metre = (f64::from(dpi) / MM_PER_INCH * 1000.0).round() as u32;
    encoder.set_pixel_dims(Some(png::PixelDimensions {
        xppu: per_metre,
        yppu: per_metre,
        unit: png::Unit::Meter,
    }));
    let mut writer = encoder.write_header().map_err(Error::export)?;
    let mut stream = writer.stream_writer_with_size(1 << 16).map_err(Error::export)?;

    let band = |&top: &u32| -> Option<Vec<u8>> {
        let mut pixmap = tiny_skia::Pixmap::new(width, BAND_ROWS.min(height - top) + 2 * OVERLAP)?;
        pixmap.fill(tiny_skia::Color::WHITE);
        let transform = tiny_skia::Transform::from_row(
            scale.0,
            0.0,
            0.0,
            scale.1,
            0.0,
            OVERLAP as f32 - top as f32,
        );
        resvg::render(&tree, transform, &mut pixmap.as_mut());
        let (pixels, spare) = (pixmap.data().as_chunks::<4>().0, (OVERLAP * width) as usize);
        let pixels = pixels[spare..pixels.len() - spare].iter();
        Some(if is_grey {
            pixels.map(|p| p[0]).collect()
        } else {
            pixels.flat_map(|p| [p[0], p[1], p[2]]).collect()
        })
    };
    let tops: Vec<u32> = (0..height).step_by(BAND_ROWS as usize).collect();
    let mut drawn: Vec<Vec<u8>> = Vec::new();
    // One batch is compressed while the next is drawn.
    for batch in tops.chunks(rayon::current_num_threads().clamp(2, 4)).chain([&[][..]]) {
        let mut next = None;
        rayon::in_place_scope(|scope| {
            scope.spawn(|_| next = batch.par_iter().map(band).collect());
            drawn.iter().try_for_each(|rows| stream.write_all(rows)).map_err(Error::export)
        })?;
        drawn = next.ok_or_else(|| Error::export("the picture is too wide to draw"))?;
    }
    stream.finish().map_err(Error::export)?;
    writer.finish().map_err(Error::export)?;
    Ok(bytes)
}

fn is_grey(scene: &Scene) -> bool {
    let colors = |item: &Item| match item {
        Item::Path { fill, stroke, .. } => [*fill, stroke.map(|stroke| stroke.color)],
        Item::Strokes { stroke, .. } => [None, Some(stroke.color)],
        Item::Text { color, halo, .. } => [Some(*color), halo.map(|halo| halo.color)],
    };
    scene.items().flat_map(colors).flatten().all(|color| color.is_grey())
}
