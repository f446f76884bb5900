//! Refuses to replace a file that the user cannot have meant to lose.

use crate::failure::Failure;
use crate::files;
use crate::inputs::Inputs;
use cavegen::frontend::part_of;
use cavegen::{Format, Output};
use std::path::Path;

/// An input gives way only to a file that holds all that it did. `output` is of the run's map of this `index`.
pub fn check_input(
    inputs: &Inputs,
    path: &Path,
    output: &Output,
    index: usize,
) -> Result<(), Failure> {
    let Some(input) = inputs.find(path).filter(|_| !files::is_standard(path)) else {
        return Ok(());
    };
    let loss = match input.only_map {
        Some(own) if own == index && output.holds_map() => return Ok(()),
        Some(_) => "this output does not hold its whole map",
        None => "it may hold more than this output does",
    };
    let alias = match input.path == path || files::is_standard(&input.path) {
        true => String::new(),
        false => format!(" as {}", input.path.display()),
    };
    Err(Failure::argument(
        format!("{} is not replaced, since this run reads it{alias} and {loss}", path.display()),
        "give -o another name",
    ))
}

/// `--count` and `--levels` both write `cave-1.svg`, and neither may replace the other's.
pub fn check_numbered(path: &Path, format: Format, title: &str) -> Result<(), Failure> {
    let Some(old) = title_of(path, format).filter(|old| part_of(old) != part_of(title)) else {
        return Ok(());
    };
    let what = part_of(&old).map_or("a map of its own".into(), |part| format!("a {part} of a set"));
    Err(Failure::new(
        format!("{} is {what}, “{old}”, which this run would replace", path.display()),
        "give -o another name, or delete the old files",
    ))
}

fn title_of(path: &Path, format: Format) -> Option<String> {
    let bytes = path.is_file().then(|| files::read(path).ok())??;
    let text = || str::from_utf8(&bytes).ok();
    match format {
        Format::Svg => {
            let after = text()?.split_once("<title")?.1.split_once('>')?.1;
            Some(after.split_once('<')?.0.into())
        }
        Format::Markdown => Some(text()?.lines().next()?.strip_prefix("# ")?.into()),
        Format::Json | Format::Dd2vtt | Format::Uvtt => Some(
            serde_json::from_slice::<serde_json::Value>(&bytes).ok()?["title"].as_str()?.into(),
        ),
        Format::Png => {
            let picture = png::Decoder::new(std::io::Cursor::new(&bytes)).read_info().ok()?;
            picture.info().utf8_text.iter().find(|text| text.keyword == "Title")?.get_text().ok()
        }
        Format::Jpg | Format::Jpeg => {
            let text = String::from_utf8_lossy(&bytes);
            Some(text.split_once(cavegen::frontend::JPEG_TITLE)?.1.split_once('\0')?.0.into())
        }
        // A PDF or a module holds all the levels, and a game's map has none.
        _ => None,
    }
}
