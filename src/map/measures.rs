//! Keeps the measures that were generated into labels and notes in step with the map's scale.
//!
//! A figure counts as generated only if it is spelt as the generator spells it, and agrees with the feature that it
//! tells of. So it follows in a label too, and in a sentence that the GM has reworded.

use super::{Feature, Map, Scale, role};
use crate::geom::Rect;

/// In cells: how far from a room the ledge or water that its note tells of may lie.
const REACH: f64 = 1.0;
/// Maps of the first release give heights in fives from so many feet up.
const FIRST_RELEASE_FIVES: f64 = 12.0;

impl Map {
    /// `before` is the scale that the map had until now.
    pub(crate) fn restate_measures(&mut self, before: Scale) {
        if self.kind.chart().is_some() {
            return self.restate_bearings(before);
        }
        let restated = self.heights();
        if restated.is_empty() {
            return;
        }
        self.mark_statements();
        for (index, old, new) in restated {
            let feature = &mut self.features[index];
            for text in
                [&mut feature.label, &mut feature.aloud, &mut feature.note].into_iter().flatten()
            {
                *text = with_figure_replaced(text, &old, &new);
            }
        }
        self.record_statements();
    }

    /// Each feature that tells of a drop or depth in the wrong units, with the old and new words.
    /// Generated heights have a no-break space before their unit, which a keyboard does not type.
    fn heights(&self) -> Vec<(usize, String, String)> {
        let (scale, other) = (self.scale, self.scale.in_other_units());
        let unit = format!("\u{a0}{}", other.unit());
        let mut restated = Vec::new();
        for (index, teller) in self.features.iter().enumerate() {
            if ![&teller.label, &teller.aloud, &teller.note]
                .into_iter()
                .flatten()
                .any(|text| text.contains(&unit))
            {
                continue;
            }
            // A room tells of what is in the passages that leave it too.
            let is_near = |area: Rect, other: &Feature| {
                area.inflate(REACH, REACH).overlaps(other.geometry.bounds())
            };
            let own = teller.geometry.bounds();
            let ways = self.select(role::PASSAGE).filter(|way| is_near(own, way));
            let area = ways.fold(own, |area, way| area.union(way.geometry.bounds()));
            let mut subjects: Vec<(&Feature, f64)> = self
                .features
                .iter()
                .filter_map(|subject| Some((subject, subject.drop.or(subject.depth)?)))
                .filter(|(subject, _)| is_near(area, subject))
                .collect();
            // Where two heights read alike, the one in the room is meant.
            subjects.sort_by_cached_key(|(subject, _)| {
                let middle = subject.geometry.middle();
                !teller.polygon().map_or(*subject == teller, |room| room.contains(middle))
            });
            let sizes = || subjects.iter().map(|&(_, size)| size);
            let olds = sizes().map(|size| (other.height(size), size));
            let first_release = |size| (other.height_rounded_from(FIRST_RELEASE_FIVES, size), size);
            let olds = olds.chain(sizes().map(first_release));
            restated.extend(olds.map(|(old, size)| (index, old, scale.height(size))));
        }
        restated
    }

    /// The same for the bearings to a world's sites, which its notes and commands give from a town, a find or another
    /// site. Names are left out of the match, since the GM may have changed them.
    fn restate_bearings(&mut self, before: Scale) {
        let places = |role| self.select(role).map(Feature::anchor).collect::<Vec<_>>();
        let (sites, towns) = (places(role::SITE), places(role::TOWN));
        // A scale that was changed in the file itself has left no record of the one before.
        let (olds, scale) = ([before, self.kind.usual_scale()], self.scale);
        let is_told_of =
            |own: &&mut Feature| own.is(role::SITE) || own.is(role::FIND) || own.command.is_some();
        for teller in self.features.iter_mut().filter(is_told_of) {
            let (at, is_site) = (teller.anchor(), teller.is(role::SITE));
            let mut ways: Vec<_> =
                towns.iter().filter(|_| is_site).map(|&town| (at - town, "")).collect();
            ways.sort_by(|a, b| a.0.length().total_cmp(&b.0.length()));
            ways.splice(..0, sites.iter().map(|&site| (site - at, " here")));
            let pairs = olds.iter().flat_map(|old| {
                ways.iter().map(|&(way, end)| [*old, scale].map(|own| own.bearing(way) + end))
            });
            let pairs: Vec<[String; 2]> = pairs.collect();
            for text in [&mut teller.note, &mut teller.command].into_iter().flatten() {
                *text = with_figures_replaced(text, &pairs);
            }
        }
    }
}

/// Each number that starts the old words of a pair takes the new ones, in one pass so that none is replaced twice.
fn with_figures_replaced(mut text: &str, pairs: &[[String; 2]]) -> String {
    let mut replaced = String::new();
    while let Some(start) = text.find(|c: char| c.is_ascii_digit()) {
        let (before, rest) = text.split_at(start);
        let number = rest.find(|c: char| !c.is_ascii_digit() && c != '.').unwrap_or(rest.len());
        let pair = pairs.iter().find(|[old, _]| rest.starts_with(old));
        let (length, new) = pair.map_or((number, &rest[..number]), |[old, new]| (old.len(), new));
        replaced.extend([before, new]);
        text = &rest[length..];
    }
    replaced + text
}

/// Leaves a longer number or word alone, such as `13 m` for `3 m`.
fn with_figure_replaced(text: &str, old: &str, new: &str) -> String {
    let mut replaced = text.to_owned();
    for (start, _) in text.rmatch_indices(old) {
        let end = start + old.len();
        let is_digit = |c: char| c.is_ascii_digit() || c == '.';
        let runs_on = old.starts_with(is_digit) && text[..start].ends_with(is_digit);
        if !runs_on && !text[end..].starts_with(char::is_alphanumeric) {
            replaced.replace_range(start..end, new);
        }
    }
    replaced
}
