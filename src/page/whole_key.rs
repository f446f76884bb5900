//! All that a key says, for pages of its own. Lengths are in millimetres.

use super::key::{HOOK_TEXT, KeyText, stopped};
use super::paragraph::{Block, Line, Measure};
use crate::geom::Hexes;
use crate::language::Topic;
use crate::map::Member;
use crate::view::{self, Entry};
use rayon::prelude::*;

const HEADING_TEXT: f64 = 4.4;
/// Above a heading.
const HEADING_GAP: f64 = 1.6;

impl KeyText<'_> {
    /// The hook, the situation, each entry with its size and exits, and the tables that follow them.
    pub fn whole(&self, width: f64, hexes: Option<Hexes>) -> Vec<Block> {
        let (map, language, measure) =
            (self.map, self.language, Measure { width, size: HOOK_TEXT });
        let (exits, of_kind) = (view::exits(map), map.kind.descriptor().details(map, hexes));
        let entry = |entry: &Entry| {
            let exits = exits.get(&entry.index).map_or(&[][..], Vec::as_slice);
            let of_kind = of_kind.get(entry.chamber.id.as_str()).into_iter().flatten();
            let details: Vec<String> = view::details(entry, exits, map.scale, language)
                .into_iter()
                .chain(
                    of_kind.map(|(name, list)| (language.word(Topic::Charts, name), list.clone())),
                )
                .map(|(name, list)| format!("{} {list}.", language.label(name)))
                .collect();
            let mut lines = self.entry(entry, true, measure);
            lines.extend(measure.paragraph(&[(&self.fonts.note, &details.join(" "))]));
            Block::all(lines, false)
        };
        let mut all = [self.hook(width), self.situation(measure)].concat();
        all.par_extend(self.entries.par_iter().flat_map_iter(entry));
        all.extend(self.tables(measure));
        for own in map.kind.descriptor().sections(map, hexes) {
            let note = own.note.iter().map(|note| measure.paragraph(&[(&self.fonts.note, note)]));
            let row = |[lead, text]: &[String; 2]| {
                measure.paragraph(&[
                    (&self.fonts.heading, &language.caption(lead)),
                    (&self.fonts.body, text),
                ])
            };
            let rows = note.chain(own.rows.iter().map(row)).collect();
            all.extend(self.under(&own.title(language), rows, true, measure));
        }
        all
    }

    /// The roster, the alarm, the rumours and the wandering encounters.
    fn tables(&self, measure: Measure) -> Vec<Block> {
        let (fonts, language, adventure) = (self.fonts, self.language, &self.map.adventure);
        let rolled = |index: usize, text: &str, remark: &str| {
            let roll = (index + 1).to_string();
            measure.paragraph(&[
                (&fonts.heading, &roll),
                (&fonts.body, text),
                (&fonts.note, remark),
            ])
        };
        let roster = adventure.roster.iter().map(|member| self.member(member, measure));
        let alarm = adventure.alarm.iter().map(|text| measure.paragraph(&[(&fonts.body, text)]));
        let rumours = adventure.rumours.iter().enumerate().map(|(index, rumour)| {
            rolled(index, &rumour.text, &format!("({})", language.say(&rumour.is_true.to_string())))
        });
        let encounters =
            self.map.encounters.iter().enumerate().map(|(index, text)| rolled(index, text, ""));
        [
            self.section("Roster", roster.collect(), false, measure),
            self.section("Alarm", alarm.collect(), false, measure),
            self.section("Rumours", rumours.collect(), true, measure),
            self.section("Wandering encounters", encounters.collect(), true, measure),
            self.map.encounters.first().map_or(Vec::new(), |_| {
                Block::all(
                    measure.paragraph(&[(&fonts.note, language.say(view::WANDERING_LINE))]),
                    false,
                )
            }),
        ]
        .concat()
    }

    /// `rows` under a heading, which stays with the first of them and names their die if they have one.
    fn section(
        &self,
        name: &str,
        rows: Vec<Vec<Line>>,
        has_die: bool,
        measure: Measure,
    ) -> Vec<Block> {
        let name = self.language.say(name);
        let heading = if has_die {
            format!("{name} ({})", self.language.die(rows.len()))
        } else {
            name.into()
        };
        self.under(&heading, rows, has_die, measure)
    }

    /// If they are `is_tight`, there is no gap between the rows.
    fn under(
        &self,
        heading: &str,
        rows: Vec<Vec<Line>>,
        is_tight: bool,
        measure: Measure,
    ) -> Vec<Block> {
        let mut rows = rows.into_iter();
        let Some(first) = rows.next() else { return Vec::new() };
        let heading =
            Measure { size: HEADING_TEXT, ..measure }.paragraph(&[(&self.fonts.heading, heading)]);
        let start = Block::all([vec![Line::blank(HEADING_GAP)], heading, first].concat(), false);
        start.into_iter().chain(rows.flat_map(|row| Block::all(row, is_tight))).collect()
    }

    fn member(&self, member: &Member, measure: Measure) -> Vec<Line> {
        let (fonts, name) = (self.fonts, stopped(&member.name));
        let facts: Vec<[String; 2]> = view::member_details(member, self.map, self.language)
            .into_iter()
            .map(|(label, text)| [self.language.label(label), stopped(&text)])
            .collect();
        let facts = facts.iter().flat_map(|[label, text]| {
            [(&fonts.note, label.as_str()), (&fonts.body, text.as_str())]
        });
        let runs: Vec<_> = [(&fonts.heading, name.as_str())].into_iter().chain(facts).collect();
        let mut lines = measure.paragraph(&runs);
        if !member.stats.trim().is_empty() {
            lines.extend(measure.verbatim(&fonts.body, member.stats.trim_end()));
        }
        lines
    }
}
