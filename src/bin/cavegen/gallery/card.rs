//! The files of one map in a gallery.

use super::asset::Loaded;
use super::ledger::{Card, Download};
use super::month::Month;
use super::picks::{Source, is_own};
use super::plan::Entry;
use super::tabletop;
use crate::failure::Failure;
use cavegen::frontend::{Reproduction, digest};
use cavegen::{Audience, Format, Kind, Map, Sheet, Shell, Style};
use serde_json::Value;
use std::path::Path;

/// In pixels: about a thumbnail's longer side.
const THUMBNAIL: f64 = 720.0;

/// One map of a month, as it is to be drawn.
pub struct Subject<'a> {
    pub entry: &'a Entry,
    pub map: Map,
    pub style: Loaded<Style>,
    /// Of the user's file, or of the saved map if that has been edited.
    pub revision: Option<String>,
    /// What its files' names start with.
    pub stem: String,
}

pub struct Drawn {
    pub card: Card,
    /// Each has its name from the site's folder.
    pub files: Vec<(String, Vec<u8>)>,
    pub warnings: Vec<String>,
}

pub fn draw(subject: &Subject, month: Month) -> Result<Drawn, Failure> {
    let Subject { entry, map, style, stem, .. } = subject;
    let (old, pick) = entry.parts();
    let report: Value = serde_json::from_str(&map.report()).expect("a report is JSON");
    let cells =
        ["width", "height"].iter().filter_map(|side| report[side].as_f64()).fold(1.0, f64::max)
            + 2.0;
    let gm = Sheet::new().style(style.value.clone());
    let players = gm.clone().view(Audience::Player);
    let named = |format: Format| format!("{stem}.{format}");

    let (mut files, mut downloads) = (Vec::new(), Vec::new());
    let mut offer = |label: &str, name: String, bytes: Vec<u8>| {
        downloads.push(Download::new(label, &name, &bytes));
        files.push((name, bytes));
    };
    // What is said of a file for another program is for whoever downloads it.
    let (mut warnings, mut notes) = (map.warnings(), Vec::new());
    let rendered = |format: Format, said: &mut Vec<String>| -> cavegen::Result<_> {
        let output = gm.render(map, format)?;
        said.extend_from_slice(output.warnings());
        Ok(output.into_bytes())
    };
    for (label, format) in [("PDF, to print", Format::Pdf), ("SVG, to edit", Format::Svg)] {
        offer(label, named(format), rendered(format, &mut warnings)?);
    }
    match map.kind() {
        Kind::Cave | Kind::Dungeon => {
            let script;
            (script, notes) = tabletop::script(&gm, map, cells, &named(Format::Dd2vtt))?;
            offer("Universal VTT", format!("{}.js", named(Format::Dd2vtt)), script);
        }
        // The user's own may be too large for the game, or lack a base.
        Kind::Skirmish if !is_own(entry.id()) => {
            offer("Warzone 2100", named(Format::Warzone), rendered(Format::Warzone, &mut notes)?)
        }
        _ => {}
    }
    for (label, format) in [("Key as Markdown", Format::Markdown), ("Saved map", Format::Json)] {
        offer(label, named(format), rendered(format, &mut warnings)?);
    }
    // Players may have its address already. A new one comes only from what they can see.
    let name =
        old.map_or_else(|| handout_name(subject, month), |old| Ok(old.handout.file.clone()))?;
    let bytes = players.render(map, Format::Pdf)?.into_bytes();
    let handout = Download::new("Player handout", &name, &bytes);
    files.push((name, bytes));
    let thumbnail = format!("{stem}.jpg");
    let small = players.px_per_cell((THUMBNAIL / cells).ceil() as u32).render(map, Format::Png)?;
    let (small, mount) = jpeg(small.bytes())?;
    files.push((thumbnail.clone(), small));

    let mut inhabitants = None;
    match pick.map(|pick| &pick.source) {
        Some(Source::Made { inhabitants: own, .. }) => inhabitants = own.as_ref(),
        Some(Source::Own { imported, .. }) => warnings.extend_from_slice(imported.warnings()),
        None => {}
    }
    let (command, needs) = command(subject, month);
    let card = Card {
        id: entry.id().into(),
        order: 0,
        inputs: pick
            .map(|pick| &pick.inputs)
            .or(old.map(|old| &old.inputs))
            .cloned()
            .unwrap_or_default(),
        label: entry.label().into(),
        title: map.title().into(),
        kind: map.kind().to_string(),
        style: style.asset.name.clone(),
        summary: match old.filter(|_| pick.is_none()) {
            Some(old) => old.summary.clone(),
            None => summary(map.kind(), &report, inhabitants.map(|own| own.value.description())),
        },
        command,
        thumbnail,
        mount,
        picture: named(Format::Svg),
        saved: named(Format::Json),
        key: named(Format::Markdown),
        downloads,
        handout,
        source: pick.map(|pick| pick.identity.clone()).or(old.and_then(|old| old.source.clone())),
        revision: subject.revision.clone(),
        drawn_in: Some(style.asset.clone()),
        needs,
        notes,
        updated: None,
    };
    let files = files.into_iter().map(|(name, bytes)| (month.path(&name), bytes)).collect();
    Ok(Drawn { card, files, warnings })
}

fn handout_name(subject: &Subject, month: Month) -> cavegen::Result<String> {
    let seen = Sheet::new().view(Audience::Player).render(&subject.map, Format::Json)?;
    let name = digest([month.path(subject.entry.id()).as_bytes(), seen.bytes()]);
    Ok(format!("players/handout-{}.pdf", &name[..10]))
}

/// The command that makes its SVG, and the files that this reads.
fn command(
    Subject { entry, map, style, stem, .. }: &Subject,
    month: Month,
) -> (String, Vec<String>) {
    let (old, pick) = entry.parts();
    // An edit, or another version of cavegen, can part a published map from its seed.
    let pick = pick.filter(|pick| old.is_none() || pick.map().is_ok_and(|made| made == *map));
    let saved = format!("{stem}.json");
    let (reproduction, mut needs) = match pick.map(|pick| &pick.source) {
        Some(Source::Made { kind, recipe, files, .. }) => {
            (Reproduction::making(*kind, recipe), files.clone())
        }
        _ => (Reproduction::rendering([Path::new(&saved)]), vec![month.path(&saved)]),
    };
    needs.extend_from_slice(&style.asset.files);
    let reproduction = reproduction.with([("style".into(), style.asset.argument().into())]);
    (reproduction.writing(Shell::Posix, [Path::new(&format!("{stem}.svg"))]), needs)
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
        Kind::Overworld if count("nations") == "1" => {
            format!("A country of {} settlements", count("towns"))
        }
        Kind::Overworld => {
            format!("A world of {} nations and {} towns", count("nations"), count("towns"))
        }
        Kind::Skirmish => format!("A battlefield for {} players", count("players")),
        Kind::Journey => format!("A journey with {} routes", count("routes")),
        Kind::Village => format!("A village of {} houses", count("houses")),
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
