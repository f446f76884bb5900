//! Pixels through resvg, drawn in bands so that cores share the work and memory stays bounded.

use super::Format;
use crate::scene::{Item, Scene};
use crate::{Error, Result};
use kurbo::Size;
use rayon::prelude::*;
use resvg::{tiny_skia, usvg};
use std::collections::BTreeMap;
use std::sync::Mutex;

/// Fixed, because banding moves a few pixels and the bytes must not depend on the core count.
const BAND_PIXELS: u32 = 1_100_000;
/// Long paths are outlined anew for each band, so a large picture has about so many, with rows in this range.
const BANDS: u32 = 8;
const ROWS: [u32; 2] = [256, 640];
/// Rows drawn beyond each band and dropped, since hairlines darken where they are cut.
const OVERLAP: u32 = 3;
const MAX_PIXELS: f64 = 300e6;
/// The largest texture of some players' graphics cards, and Roll20's free upload.
const TABLETOP_SIDE: f64 = 8192.0;
const TABLETOP_BYTES: f64 = 10e6;
pub const MM_PER_INCH: f64 = 25.4;

/// The size of a picture.
#[derive(Clone, Copy)]
pub struct Pixels {
    size: Size,
    pub dpi: u32,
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

    /// Its width and height.
    pub fn counts(self) -> [u32; 2] {
        [self.size.width, self.size.height].map(|side| side.max(1.0) as u32)
    }

    /// The same, if a JPEG can have them.
    pub fn jpeg_counts(self) -> Result<[u16; 2]> {
        let [width, height] = self.counts();
        match [width, height].map(u16::try_from) {
            [Ok(across), Ok(down)] => Ok([across, down]),
            _ => Err(Error::option(format!(
                "{width} x {height} pixels is over a JPEG's limit of 65535 a side"
            ))
            .with_hint("write a PNG")),
        }
    }

    /// Tells if it is too large for some players' graphics cards.
    pub fn side_warning(self) -> Option<String> {
        let Size { width, height } = self.size;
        let fitting = (f64::from(self.dpi) * TABLETOP_SIDE / width.max(height)).floor().max(1.0);
        (width.max(height) > TABLETOP_SIDE).then(|| {
            format!(
                "the picture is {width} x {height} pixels, and some tabletops take only {TABLETOP_SIDE} a \
                 side; ‘px-per-cell’ {fitting} fits"
            )
        })
    }

    /// Tells if so many `bytes` are too many for Roll20.
    pub fn upload_warning(self, bytes: usize, format: Format) -> Option<String> {
        let excess = bytes as f64 / TABLETOP_BYTES;
        // Bytes fall only about as fast as the side does, since a map is mostly edges.
        let mend = match format {
            Format::Png => "a JPG is far smaller".into(),
            _ => format!("‘px-per-cell’ {} fits", (f64::from(self.dpi) / excess).floor().max(1.0)),
        };
        let megabytes = bytes as f64 / 1e6;
        (excess > 1.0).then(|| {
            format!("the picture is {megabytes:.1} MB, and some tabletops take only 10 MB; {mend}")
        })
    }
}

/// The bytes of a pixel.
#[derive(Clone, Copy, PartialEq)]
pub enum Channels {
    Grey,
    Rgb,
    Rgba,
}

impl Channels {
    pub fn of(scene: &Scene, is_transparent: bool) -> Self {
        match (is_transparent, is_grey(scene)) {
            (true, _) => Self::Rgba,
            (false, true) => Self::Grey,
            (false, false) => Self::Rgb,
        }
    }
}

/// Draws `scene`, and hands its rows to `take` from the top down.
pub fn rows(
    scene: &Scene,
    pixels: Pixels,
    channels: Channels,
    take: impl FnMut(&[u8]) -> Result<()> + Send,
) -> Result<()> {
    let (size, [width, height]) = (pixels.size, pixels.counts());
    let read = |svg: String| {
        usvg::Tree::from_data(
            svg.as_bytes(),
            &usvg::Options::default(),
            &usvg::Resolvers::default(),
        )
    };
    let trees = super::svg::svgs_for_pixels(scene, scene.size.width / size.width).map(read);
    let trees: Vec<usvg::Tree> = trees.collect::<Result<_, _>>().map_err(Error::export)?;
    let band_rows = (BAND_PIXELS / width).max(height.div_ceil(BANDS).clamp(ROWS[0], ROWS[1]));
    let band = |top: u32| -> Option<Vec<u8>> {
        let mut pixmap = tiny_skia::Pixmap::new(width, band_rows.min(height - top) + 2 * OVERLAP)?;
        if channels != Channels::Rgba {
            pixmap.fill(tiny_skia::Color::WHITE);
        }
        for tree in &trees {
            let scale = tiny_skia::Transform::from_scale(
                width as f32 / tree.size().width(),
                height as f32 / tree.size().height(),
            );
            draw(tree, scale.post_translate(0.0, OVERLAP as f32 - top as f32), &mut pixmap);
        }
        let (pixels, spare) = (pixmap.pixels(), (OVERLAP * width) as usize);
        let pixels = pixels[spare..pixels.len() - spare].iter();
        Some(match channels {
            Channels::Grey => pixels.map(|p| p.red()).collect(),
            Channels::Rgb => {
                pixels.map(|p| [p.red(), p.green(), p.blue()]).collect::<Vec<_>>().into_flattened()
            }
            Channels::Rgba => pixels
                .map(|p| p.demultiply())
                .flat_map(|p| [p.red(), p.green(), p.blue(), p.alpha()])
                .collect(),
        })
    };
    // Whoever finishes the band that is due hands it on, and any that were waiting behind it.
    let queue = Mutex::new((take, 0, BTreeMap::new()));
    (0..height).step_by(band_rows as usize).par_bridge().try_for_each(|top| {
        let rows = band(top).ok_or_else(|| Error::export("the picture is too wide to draw"))?;
        let (take, due, drawn) = &mut *queue.lock().map_err(Error::export)?;
        drawn.insert(top, rows);
        while let Some(rows) = drawn.remove(due) {
            take(&rows)?;
            *due += band_rows;
        }
        Ok(())
    })
}

/// Draws the groups of `tree` that reach the `band`. resvg itself would outline every stroke for each band.
fn draw(tree: &usvg::Tree, to_band: tiny_skia::Transform, band: &mut tiny_skia::Pixmap) {
    for group in tree.root().children() {
        let Some(area) = group.abs_layer_bounding_box() else { continue };
        let [top, bottom] = [area.top(), area.bottom()].map(|y| y * to_band.sy + to_band.ty);
        if bottom >= 0.0 && top <= band.height() as f32 {
            // It would put the group's corner at the origin.
            let in_place = to_band.pre_translate(area.x(), area.y());
            resvg::render_node(group, in_place, &mut band.as_mut());
        }
    }
}

fn is_grey(scene: &Scene) -> bool {
    let colors = |item: &Item| match item {
        Item::Path { fill, stroke, .. } | Item::ArcPath { fill, stroke, .. } => {
            [*fill, stroke.map(|stroke| stroke.color)]
        }
        Item::Gradient { color, .. } => [Some(*color), None],
        Item::Strokes { stroke, .. } => [None, Some(stroke.color)],
        Item::Text { color, halo, .. } | Item::Lettering { color, halo, .. } => {
            [Some(*color), halo.map(|halo| halo.color)]
        }
    };
    scene.items().flat_map(colors).flatten().all(|color| color.is_grey())
}
