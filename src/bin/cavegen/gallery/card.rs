//! The files of one map in a gallery.

use super::folder::digest;
use super::ledger::{Card, Download};
use super::picks::{Pick, Source};
use crate::again::Again;
use crate::failure::Failure;
use crate::targets::file_stem;
use cavegen::{Audience, Format, Kind, Map, Sheet};
use serde_json::Value;
use std::path::Path;

/// In pixels: about a thumbnail's longer side, a tabletop's cell, and the most for its picture's side.
const THUMBNAIL: f64 = 720.0;
const TABLETOP: [f64; 2] = [50.0, 8000.0];

/// Each file has its name from the month's folder.
type Files = Vec<(String, Vec<u8>)>;

pub fn make(pick: &Pick, map: &Map) -> Result<(Card, Files), Failure> {
    let report: Value = serde_json::from_str(&map.report()).expect("a report is JSON");
    let cells =
        ["width", "height"].iter().filter_map(|side| report[side].as_f64()).fold(1.0, f64::max)
            + 2.0;
    let gm = Sheet::new().style(pick.style.value.clone());
    let players = gm.clone().view(Audience::Player);
    let stem = format!("{}-{}", pick.id, ascii(&file_stem(map.title())));
    let named = |format: Format| format!("{stem}.{format}");

    let mut wanted =
        vec![("PDF, to print", Format::Pdf, gm.clone()), ("SVG, to edit", Format::Svg, gm.clone())];
    match map.kind() {
        Kind::Cave | Kind::Dungeon => {
            wanted.push((
                "Universal VTT",
                Format::Dd2vtt,
                gm.clone().px_per_cell(TABLETOP[0].min(TABLETOP[1] / cells).max(1.0) as u32),
            ));
        }
        Kind::Skirmish if matches!(pick.source, Source::Made { .. }) => {
            wanted.push(("Warzone 2100", Format::Warzone, gm.clone()))
        }
        _ => {}
    }
    wanted.extend([
        ("Key as Markdown", Format::Markdown, gm.clone()),
        ("Saved map", Format::Json, gm),
    ]);
    let (mut files, mut downloads) = (Files::new(), Vec::new());
    for (label, format, sheet) in wanted {
        let bytes = sheet.render(map, format)?.into_bytes();
        downloads.push(Download::new(label, &named(format), &bytes));
        files.push((named(format), bytes));
    }
    // Its name comes from what players can see, and leads to no other file.
    let bytes = players.render(map, Format::Pdf)?.into_bytes();
    let handout = Download::new(
        "Player handout",
        &format!("players/handout-{}.pdf", &digest([&bytes])[..10]),
        &bytes,
    );
    files.push((handout.file.clone(), bytes));
    let thumbnail = format!("{stem}.jpg");
    let small = players.px_per_cell((THUMBNAIL / cells).ceil() as u32).render(map, Format::Png)?;
    let (small, mount) = jpeg(small.bytes())?;
    files.push((thumbnail.clone(), small));

    let (again, inhabitants) = match &pick.source {
        Source::Made { kind, recipe, inhabitants } => {
            (Again::making(*kind, recipe), inhabitants.as_deref())
        }
        Source::Own(_) => (Again::rendering(Path::new(&named(Format::Json))), None),
    };
    let card = Card {
        id: pick.id.clone(),
        order: pick.order,
        inputs: pick.inputs.clone(),
        label: pick.label.clone(),
        title: map.title().into(),
        kind: map.kind().to_string(),
        style: pick.style.name.clone(),
        summary: summary(map.kind(), &report, inhabitants),
        command: again
            .with([("style".into(), pick.style.argument.clone())])
            .writing([Path::new(&named(Format::Svg))]),
        thumbnail,
        mount,
        picture: named(Format::Svg),
        saved: named(Format::Json),
        key: named(Format::Markdown),
        downloads,
        handout,
    };
    Ok((card, files))
}

/// A file's stem as any server and any address can hold it.
pub fn ascii(stem: &str) -> String {
    file_stem(&stem.replace(|c: char| !c.is_ascii(), ""))
}

fn summary(kind: Kind, report: &Value, inhabitants: Option<&str>) -> String {
    let count = |name: &str| {
        report[name]
            .as_array()
            .map_or_else(|| report[name].to_string(), |all| all.len().to_string())
    };
    let what = match kind {
        Kind::Cave => format!("A cave of {} chambers", count("rooms")),
        Kind::Dungeon => format!("A dungeon of {} rooms", count("rooms")),
        Kind::Overworld => {
            format!("A world of {} nations and {} towns", count("nations"), count("towns"))
        }
        Kind::Skirmish => format!("A battlefield for {} players", count("players")),
        Kind::Journey => format!("A journey with {} routes", count("routes")),
        Kind::Lanes => "An arena of three lanes".into(),
        _ => "A map".into(),
    };
    [what.as_str()]
        .into_iter()
        .chain(inhabitants.filter(|text| !text.is_empty()))
        .collect::<Vec<_>>()
        .join(". ")
}

/// A JPEG, as its size matters on a phone, and the median colour just inside its top edge.
fn jpeg(png: &[u8]) -> Result<(Vec<u8>, String), Failure> {
    let convert = || -> Result<_, Box<dyn std::error::Error>> {
        let mut reader = png::Decoder::new(std::io::Cursor::new(png)).read_info()?;
        let (mut pixels, mut bytes) =
            (vec![0; reader.output_buffer_size().unwrap_or(0)], Vec::new());
        let frame = reader.next_frame(&mut pixels)?;
        let colors = match frame.color_type {
            png::ColorType::Grayscale => jpeg_encoder::ColorType::Luma,
            _ => jpeg_encoder::ColorType::Rgb,
        };
        jpeg_encoder::Encoder::new(&mut bytes, 78).encode(
            &pixels,
            frame.width.try_into()?,
            frame.height.try_into()?,
            colors,
        )?;
        let samples = frame.color_type.samples();
        let mut edge: Vec<&[u8]> = pixels
            .chunks(frame.line_size)
            .take(4)
            .next_back()
            .unwrap_or_default()
            .chunks(samples)
            .collect();
        edge.sort_by_key(|pixel| pixel.iter().map(|&value| u32::from(value)).sum::<u32>());
        let mount: String = edge[edge.len() / 2]
            .iter()
            .cycle()
            .take(3)
            .map(|value| format!("{value:02x}"))
            .collect();
        Ok((bytes, format!("#{mount}")))
    };
    convert().map_err(|error| {
        Failure::new(format!("cannot make a thumbnail: {error}"), "leave this map out")
    })
}
