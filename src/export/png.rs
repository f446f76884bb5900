//! PNG through resvg, drawn in bands so that cores share the work and memory stays bounded.

use crate::scene::{Item, Scene};
use crate::{Error, Result};
use kurbo::Size;
use png::ColorType;
use rayon::prelude::*;
use resvg::{tiny_skia, usvg};
use std::collections::BTreeMap;
use std::io::Write;
use std::sync::Mutex;

/// Fixed, because banding moves a few pixels and the bytes must not depend on the core count.
const BAND_PIXELS: u32 = 1_100_000;
/// Long paths are outlined anew for each band, so bands are never thinner than this.
const MIN_ROWS: u32 = 256;
/// Rows drawn beyond each band and dropped, since hairlines darken where they are cut.
const OVERLAP: u32 = 3;
const MAX_PIXELS: f64 = 300e6;
/// The largest texture of some players' graphics cards, and Roll20's free upload.
const TABLETOP_SIDE: f64 = 8192.0;
const TABLETOP_BYTES: f64 = 10e6;
const MM_PER_INCH: f64 = 25.4;

/// The size of a picture.
#[derive(Clone, Copy)]
pub struct Pixels {
    size: Size,
    dpi: u32,
}

impl Pixels {
    /// For a page of this size in millimetres.
    pub fn of_page(page: Size, dpi: u32) -> Result<Self> {
        Self { size: (page * (f64::from(dpi) / MM_PER_INCH)).round(), dpi }.checked("dpi")
    }

    /// For so many cells, each of which prints an inch wide.
    pub fn of_cells(cells: Size, per_cell: u32) -> Result<Self> {
        Self { size: cells * f64::from(per_cell), dpi: per_cell }.checked("px-per-cell")
    }

    fn checked(self, option: &str) -> Result<Self> {
        let Size { width, height } = self.size;
        if width * height <= MAX_PIXELS {
            return Ok(self);
        }
        let fits = (f64::from(self.dpi) * (MAX_PIXELS / (width * height)).sqrt()).floor() - 1.0;
        Err(Error::option(format!("{width} x {height} pixels is over the limit of 300 megapixels"))
            .with_hint(format!("use ‘{option}’ {fits} or less, or write an SVG")))
    }

    /// What a virtual tabletop would make of a picture of this size that takes so many `bytes`.
    pub fn tabletop_warning(self, bytes: usize) -> Option<String> {
        let Size { width, height } = self.size;
        // Bytes fall only about as fast as the side does, since line art is mostly edges.
        let excess = (width.max(height) / TABLETOP_SIDE).max(bytes as f64 / TABLETOP_BYTES);
        let fitting = (f64::from(self.dpi) / excess).floor().max(1.0);
        let megabytes = bytes as f64 / 1e6;
        (excess > 1.0).then(|| {
            format!(
                "the picture is {width} x {height} pixels and {megabytes:.1} MB, and some tabletops \
                 take only {TABLETOP_SIDE} a side or 10 MB; ‘px-per-cell’ {fitting} fits"
            )
        })
    }
}

pub fn png(scene: &Scene, Pixels { size, dpi }: Pixels, is_transparent: bool) -> Result<Vec<u8>> {
    let (width, height) = (size.width.max(1.0) as u32, size.height.max(1.0) as u32);
    let tree = usvg::Tree::from_data(
        super::svg::svg_for_pixels(scene, scene.size.width / size.width).as_bytes(),
        &usvg::Options::default(),
        &usvg::Resolvers::default(),
    )
    .map_err(Error::export)?;
    let scale = (width as f32 / tree.size().width(), height as f32 / tree.size().height());
    let colors = match (is_transparent, is_grey(scene)) {
        (true, _) => ColorType::Rgba,
        (false, true) => ColorType::Grayscale,
        (false, false) => ColorType::Rgb,
    };

    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width, height);
    encoder.set_color(colors);
    encoder.set_deflate_compression(png::DeflateCompression::Level(2));
    encoder.set_filter(png::Filter::Up);
    let per_metre = (f64::from(dpi) / MM_PER_INCH * 1000.0).round() as u32;
    encoder.set_pixel_dims(Some(png::PixelDimensions {
        xppu: per_metre,
        yppu: per_metre,
        unit: png::Unit::Meter,
    }));
    encoder.add_itxt_chunk("Title".into(), scene.title.clone()).map_err(Error::export)?;
    let mut writer = encoder.write_header().map_err(Error::export)?;
    let mut stream = writer.stream_writer_with_size(1 << 16).map_err(Error::export)?;

    let band_rows = (BAND_PIXELS / width).max(MIN_ROWS);
    let band = |top: u32| -> Option<Vec<u8>> {
        let mut pixmap = tiny_skia::Pixmap::new(width, band_rows.min(height - top) + 2 * OVERLAP)?;
        if !is_transparent {
            pixmap.fill(tiny_skia::Color::WHITE);
        }
        let transform = tiny_skia::Transform::from_row(
            scale.0,
            0.0,
            0.0,
            scale.1,
            0.0,
            OVERLAP as f32 - top as f32,
        );
        resvg::render(&tree, transform, &mut pixmap.as_mut());
        let (pixels, spare) = (pixmap.pixels(), (OVERLAP * width) as usize);
        let pixels = pixels[spare..pixels.len() - spare].iter();
        Some(match colors {
            ColorType::Grayscale => pixels.map(|p| p.red()).collect(),
            ColorType::Rgb => {
                pixels.map(|p| [p.red(), p.green(), p.blue()]).collect::<Vec<_>>().into_flattened()
            }
            _ => pixels
                .map(|p| p.demultiply())
                .flat_map(|p| [p.red(), p.green(), p.blue(), p.alpha()])
                .collect(),
        })
    };
    // Whoever finishes the band that is due compresses it, and any that were waiting behind it.
    let queue = Mutex::new((&mut stream, 0, BTreeMap::new()));
    (0..height).step_by(band_rows as usize).par_bridge().try_for_each(|top| {
        let rows = band(top).ok_or_else(|| Error::export("the picture is too wide to draw"))?;
        let (stream, due, drawn) = &mut *queue.lock().map_err(Error::export)?;
        drawn.insert(top, rows);
        while let Some(rows) = drawn.remove(due) {
            stream.write_all(&rows).map_err(Error::export)?;
            *due += band_rows;
        }
        Ok::<(), Error>(())
    })?;
    stream.finish().map_err(Error::export)?;
    writer.finish().map_err(Error::export)?;
    Ok(bytes)
}

fn is_grey(scene: &Scene) -> bool {
    let colors = |item: &Item| match item {
        Item::Path { fill, stroke, .. } | Item::ArcPath { fill, stroke, .. } => {
            [*fill, stroke.map(|stroke| stroke.color)]
        }
        Item::Strokes { stroke, .. } => [None, Some(stroke.color)],
        Item::Text { color, halo, .. } | Item::Lettering { color, halo, .. } => {
            [Some(*color), halo.map(|halo| halo.color)]
        }
    };
    scene.items().flat_map(colors).flatten().all(|color| color.is_grey())
}
