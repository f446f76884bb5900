//! Tells whether an SVG that carries a map is still as it was drawn, by a checksum in a comment.

const START: &str = "<!-- cavegen crc32 ";

/// Adds the checksum, on a line before the last.
pub fn sealed(mut svg: String) -> String {
    let last_line = svg.trim_end().rfind('\n').map_or(0, |end| end + 1);
    svg.insert_str(last_line, &seal(&svg));
    svg
}

fn seal(svg: &str) -> String {
    format!("{START}{:08x} -->\n", crc32fast::hash(svg.as_bytes()))
}

/// Line ends do not count, since version control may change them.
pub fn is_sealed(svg: &str) -> bool {
    let svg = svg.replace('\r', "");
    let (seals, drawn): (Vec<&str>, Vec<&str>) =
        svg.split_inclusive('\n').partition(|line| line.starts_with(START));
    seals == [seal(&drawn.concat())]
}
