//! Tells whether an SVG that carries a map is still as it was drawn, by a checksum in a comment.

const START: &str = "<!-- cavegen crc32 ";

/// The line to put among the `pieces` of an SVG.
pub fn seal<'a>(pieces: impl IntoIterator<Item = &'a [u8]>) -> String {
    let mut checksum = crc32fast::Hasher::new();
    pieces.into_iter().for_each(|piece| checksum.update(piece));
    format!("{START}{:08x} -->\n", checksum.finalize())
}

/// Line ends do not count, since version control may change them.
pub fn is_sealed(svg: &str) -> bool {
    let svg = svg.replace('\r', "");
    let (seals, drawn): (Vec<&str>, Vec<&str>) =
        svg.split_inclusive('\n').partition(|line| line.starts_with(START));
    seals == [seal(drawn.into_iter().map(str::as_bytes))]
}
