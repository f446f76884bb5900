//! The titles of maps that are made as a set, such as "The Delve, level 2".

/// What the set's titles share, and the end that tells this one from the others, if it has one.
pub fn parted(title: &str) -> (&str, &str) {
    title.split_at(title.rfind(", ").filter(|_| part_of(title).is_some()).unwrap_or(title.len()))
}

/// What a title calls its map, if that is one of a set.
pub fn part_of(title: &str) -> Option<&str> {
    let (part, number) = title.rsplit_once(", ")?.1.split_once(' ')?;
    (["level", "variant"].contains(&part) && number.parse::<u32>().is_ok()).then_some(part)
}
