//! Reads the saved map, pointing each mistake at its line.

use super::{FORMAT, SVG_ELEMENT, SVG_NAMESPACE, VERSION};
use crate::error::line_at;
use crate::geom::Rect;
use crate::map::{Adventure, Fault, Feature, Generated, Member, Rumour, Wilds};
use crate::toml_reader::text_of;
use crate::{Error, Kind, Map, Result, Theme};
use serde::Deserialize;
use serde_json::Value;
use serde_json::value::RawValue;
use std::collections::BTreeMap;

/// The room left round the features of a map that states no frame.
const FRAME_MARGIN: f64 = 1.5;
/// The limit of serde_json, which an SVG shares.
const DEEPEST: usize = 128;

/// Read first and alone, so that a newer map is called newer rather than damaged.
#[derive(Deserialize)]
struct Header {
    format: Option<Value>,
    version: Option<Value>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Saved<'a> {
    #[serde(rename = "format")]
    _format: String,
    #[serde(rename = "version")]
    _version: u64,
    #[serde(borrow)]
    kind: &'a RawValue,
    #[serde(default)]
    title: String,
    hook: Option<String>,
    #[serde(default)]
    encounters: Vec<String>,
    situation: Option<String>,
    #[serde(default)]
    roster: Vec<Member>,
    #[serde(default)]
    alarm: Vec<String>,
    #[serde(default)]
    rumours: Vec<Rumour>,
    #[serde(default)]
    wilds: Vec<Wilds>,
    hex: Option<std::num::NonZeroU16>,
    generated: Option<Generated>,
    #[serde(borrow)]
    scale: Option<&'a RawValue>,
    frame: Option<[f64; 4]>,
    key_room: Option<u32>,
    #[serde(default)]
    upright: bool,
    #[serde(default)]
    recipe: BTreeMap<String, Value>,
    #[serde(borrow)]
    show: Option<&'a RawValue>,
    #[serde(borrow)]
    grids: Option<super::grids::Saved<'a>>,
    #[serde(borrow)]
    theme: Option<&'a RawValue>,
    #[serde(default)]
    proved: bool,
    #[serde(borrow)]
    terrain: Option<super::terrain::Saved<'a>>,
    #[serde(borrow)]
    features: Vec<&'a RawValue>,
}

impl Map {
    /// The largest file, in bytes, that [`read`](Self::read) takes.
    pub const LARGEST_FILE: usize = 256 << 20;

    /// Opens a saved map: its JSON, or an SVG that carries it.
    ///
    /// # Errors
    /// If the file is not a saved map, is damaged, or comes from a newer version.
    pub fn read(bytes: &[u8]) -> Result<Self> {
        let text = text_of(bytes, Self::LARGEST_FILE)?;
        if text.trim_start().starts_with('<') { from_svg(&text) } else { from_json(&text, 0) }
    }
}

/// The XML reader recurses, and has no limit of its own.
fn check_nesting(svg: &str) -> Result<()> {
    use xmlparser::{ElementEnd, Token, Tokenizer};
    let mut depth = 0_usize;
    for token in Tokenizer::from(svg).map_while(|token| token.ok()) {
        match token {
            Token::ElementEnd { end: ElementEnd::Open, .. } => depth += 1,
            Token::ElementEnd { end: ElementEnd::Close(..), .. } => depth = depth.saturating_sub(1),
            _ => {}
        }
        if depth > DEEPEST {
            return Err(too_deep());
        }
    }
    Ok(())
}

fn too_deep() -> Error {
    Error::file(format!("the file is nested deeper than the limit of {DEEPEST} levels"))
}

fn from_svg(text: &str) -> Result<Map> {
    check_nesting(text)?;
    let options = roxmltree::ParsingOptions { allow_dtd: true, ..Default::default() };
    let svg = roxmltree::Document::parse_with_options(text, options).map_err(|error| {
        Error::file(format!("the SVG is damaged: {error}"))
            .with_hint("render from the .json, if you saved one")
    })?;
    let carrier = svg.descendants().find(|node| node.has_tag_name((SVG_NAMESPACE, SVG_ELEMENT)));
    let carrier = carrier.ok_or_else(|| {
        Error::file("this SVG carries no saved map")
            .with_hint("only a GM-view SVG from cavegen does, and some editors strip it")
    })?;
    from_json(carrier.text().unwrap_or_default(), line_at(text, carrier.range().start) - 1)
}

fn from_json(text: &str, lines_before: usize) -> Result<Map> {
    let source = Source { text, lines_before };
    check_header(source.parse(text)?)?;
    let saved: Saved = source.parse(text)?;
    let features = saved.features.iter().map(|raw| source.parse(raw.get()));
    let features: Vec<Feature> = features.collect::<Result<_>>()?;
    let frame =
        saved.frame.map(|[x0, y0, x1, y1]| Rect::new(x0, y0, x1, y1)).unwrap_or_else(|| {
            let bounds = features.iter().map(|feature| feature.geometry.bounds());
            bounds.reduce(|a, b| a.union(b)).unwrap_or_default().inflate(FRAME_MARGIN, FRAME_MARGIN)
        });
    let mut grids = saved
        .grids
        .map(|grids| super::grids::read(&grids, &|row| source.line_of(row)))
        .transpose()?;
    if let (Some(grids), Some(show)) = (&mut grids, saved.show) {
        grids.show = source.named(show)?;
    }
    grids.iter_mut().for_each(|grids| grids.hex = saved.hex.map(|cells| cells.get().into()));
    let theme = saved.theme.map_or(Ok(Theme::Desert), |raw| source.named(raw))?;
    let field = saved
        .terrain
        .map(|rows| super::terrain::read(&rows, theme, saved.proved, &|row| source.line_of(row)))
        .transpose()?;
    let gridded = grids
        .as_ref()
        .map(|grids| grids.land.cell_area())
        .or(field.as_ref().map(|field| field.tiles.cell_area()));
    if gridded.is_some() && saved.frame.is_some() {
        return Err(Error::file("this map's frame is its grid").with_hint("delete \"frame\""));
    }
    let (frame, kind): (_, Kind) = (gridded.unwrap_or(frame), source.named(saved.kind)?);
    let as_typed = |value: Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);

    let mut map = Map {
        kind,
        title: saved.title,
        hook: saved.hook,
        encounters: saved.encounters,
        adventure: Adventure {
            situation: saved.situation,
            roster: saved.roster,
            alarm: saved.alarm,
            rumours: saved.rumours,
            wilds: saved.wilds,
        },
        generated: saved.generated,
        scale: saved.scale.map(|raw| source.named(raw)).transpose()?.unwrap_or(kind.usual_scale()),
        frame,
        key_room: saved.key_room,
        is_upright: saved.upright,
        recipe: saved.recipe.into_iter().map(|(name, value)| (name, as_typed(value))).collect(),
        features,
        grids: grids.map(Into::into),
        field: field.map(Into::into),
    };
    map.validate().map_err(|Fault { feature, error }| match feature {
        Some(index) => error.at_line(source.line_of(saved.features[index].get())),
        None => error,
    })?;
    map.restate_measures(map.scale);
    Ok(map)
}

fn check_header(header: Header) -> Result<()> {
    let format = header.format.as_ref().and_then(Value::as_str);
    if !format.is_some_and(|format| format.eq_ignore_ascii_case(FORMAT)) {
        return Err(Error::file("this is not a saved cavegen map")
            .with_hint(format!("a saved map has \"format\": \"{FORMAT}\"")));
    }
    match header.version.as_ref().and_then(Value::as_u64) {
        Some(VERSION) => Ok(()),
        Some(newer) if newer > VERSION => Err(Error::file(format!(
            "the map was saved by a newer cavegen, in format {newer}; this one reads format {VERSION}"
        ))
        .with_hint("update cavegen")),
        _ => Err(Error::file("the map's version is missing or damaged")
            .with_hint(format!("a saved map has \"version\": {VERSION}"))),
    }
}

/// The JSON text, for finding the line of any slice of it.
struct Source<'a> {
    text: &'a str,
    lines_before: usize,
}

impl<'a> Source<'a> {
    fn line_of(&self, slice: &str) -> usize {
        self.lines_before + line_at(self.text, slice.as_ptr().addr() - self.text.as_ptr().addr())
    }

    fn parse<T: Deserialize<'a>>(&self, slice: &'a str) -> Result<T> {
        serde_json::from_str(slice)
            .map_err(|error| explain(&error).at_line(self.line_of(slice) + error.line().max(1) - 1))
    }

    fn named<T: std::str::FromStr<Err = Error>>(&self, raw: &'a RawValue) -> Result<T> {
        let name: String = self.parse(raw.get())?;
        name.parse()
            .map_err(|error: Error| error.into_file_error().at_line(self.line_of(raw.get())))
    }
}

/// Rewords serde's message for someone who has just edited the file.
pub fn explain(error: &serde_json::Error) -> Error {
    let message = error.to_string();
    let message = message.rsplit_once(" at line ").map_or(message.as_str(), |(cause, _)| cause);
    if message.starts_with("recursion limit") {
        return too_deep();
    }
    // These two read "unknown field `typed`, expected one of `a`, `b`".
    for (prefix, noun) in [("unknown field `", "key"), ("unknown variant `", "value")] {
        if let Some((typed, known)) =
            message.strip_prefix(prefix).and_then(|m| m.rsplit_once("`, expected"))
        {
            return Error::file(format!("unknown {noun} `{typed}`"))
                .suggesting(typed, known.split('`').skip(1).step_by(2));
        }
    }
    let hint = match error.classify() {
        serde_json::error::Category::Eof => "the file is empty or was cut short",
        serde_json::error::Category::Syntax => {
            "look for a missing or extra comma here or on the line above, and use straight \"quotes\"; \
             inside text, write a quote as \\\" and a line break as \\n"
        }
        _ => "docs/saved-map.md lists the fields and their types",
    };
    Error::file(format!("the map is damaged: {message} (column {})", error.column()))
        .with_hint(hint)
}
