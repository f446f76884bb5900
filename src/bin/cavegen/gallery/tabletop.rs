//! A map's Universal VTT, as a script that draws its picture in the reader's browser.

use base64::prelude::{BASE64_STANDARD, Engine};
use cavegen::frontend::cells_as_svg;
use cavegen::{Format, Map, Sheet};
use flate2::{Compression, write::GzEncoder};
use serde_json::{Value, json};

const SCRIPT: &str = include_str!("web/tabletop.js");
/// In pixels: a cell, and the most for a side of the picture.
const PER_CELL: f64 = 100.0;
const LONGEST_SIDE: f64 = 8000.0;

/// The script that saves a file of this `name`, and what the GM should know about that. `cells` is the map's longer side.
pub fn script(
    sheet: &Sheet,
    map: &Map,
    cells: f64,
    name: &str,
) -> cavegen::Result<(Vec<u8>, Vec<String>)> {
    let sheet = sheet.clone().px_per_cell(PER_CELL.min(LONGEST_SIDE / cells).max(1.0) as u32);
    let walls = sheet.clone().no_picture(true).render(map, Format::Dd2vtt)?;
    let vtt: Value = serde_json::from_slice(walls.bytes()).expect("it is JSON");
    let parts = json!({"name": name, "vtt": vtt, "svg": cells_as_svg(&sheet, map)?});
    let mut packer = GzEncoder::new(Vec::new(), Compression::default());
    serde_json::to_writer(&mut packer, &parts).expect("it is written to memory");
    let packed = BASE64_STANDARD.encode(packer.finish().expect("it is written to memory"));
    let script = SCRIPT.replacen("PACKED = \"\"", &format!("PACKED = \"{packed}\""), 1);
    Ok((script.into_bytes(), walls.warnings().to_vec()))
}
