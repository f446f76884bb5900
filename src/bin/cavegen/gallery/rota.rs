//! The kind, the sort and the style of each day of a month.

use cavegen::Kind;

/// Each kind with its weight. A month of the first release keeps the mix that it was published with.
const MIX: [(Kind, [usize; 2]); 7] = [
    (Kind::Cave, [13, 14]),
    (Kind::Dungeon, [6, 7]),
    (Kind::Overworld, [3, 4]),
    (Kind::Journey, [2, 3]),
    (Kind::Skirmish, [2, 2]),
    (Kind::Lanes, [1, 1]),
    (Kind::Village, [4, 0]),
];

pub struct Rota<'a> {
    pub layouts: &'a [String],
    /// Whether the month was published by the first release, whose days must stay as they are.
    pub is_first_release: bool,
}

pub struct Day<'a> {
    pub kind: Kind,
    pub style: &'static str,
    pub options: Vec<(&'static str, &'a str)>,
}

impl<'a> Rota<'a> {
    /// The styles that a kind takes in turn. The lengths of these lists have no factor in common with
    /// those of the sorts, so that their pairings vary.
    pub fn styles(&self, kind: Kind) -> &'static [&'static str] {
        match (kind, self.is_first_release) {
            (Kind::Cave, true) => {
                &["ink", "parchment", "watercolor", "ink", "classic", "parchment", "sketch"]
            }
            (Kind::Cave, _) => &[
                "ink",
                "parchment",
                "watercolor",
                "line",
                "ink",
                "painted",
                "classic",
                "parchment",
                "watercolor",
                "sketch",
            ],
            (Kind::Dungeon, _) => {
                &["parchment", "classic", "ink", "watercolor", "ink", "parchment", "flat"]
            }
            (Kind::Overworld, _) => &["parchment", "flat", "watercolor"],
            (Kind::Journey, _) => &["parchment", "watercolor", "ink"],
            (Kind::Village, _) => &["watercolor", "parchment", "ink", "watercolor"],
            _ => &["flat", "parchment"],
        }
    }

    /// The options that vary a kind most, each with its values in turn. An empty value is left out.
    fn sorts(&self, kind: Kind) -> Vec<(&'static str, Vec<&'a str>)> {
        let lands = ("land", vec!["continent", "islands", "coast", "archipelago"]);
        let ruins = ("ruin", vec!["0", "0.4", "0", "0.7"]);
        match (kind, self.is_first_release) {
            (Kind::Cave, _) => vec![("layout", self.layouts.iter().map(String::as_str).collect())],
            (Kind::Dungeon, true) => vec![ruins],
            (Kind::Dungeon, _) => vec![
                (
                    "architecture",
                    vec!["temple", "tomb", "sewer", "stronghold", "catacomb", "prison"],
                ),
                ("ruin", vec!["0", "0.3", "0.2", "0", "0.5"]),
            ],
            (Kind::Overworld, true) => vec![lands],
            // The coast is a hex crawl.
            (Kind::Overworld, _) => vec![lands, ("scale", vec!["", "", "0.5km", ""])],
            (Kind::Skirmish, _) => vec![("theme", vec!["alpine", "desert", "urban"])],
            (Kind::Journey, _) => {
                vec![("patterns", vec!["trail", "gauntlet", "trail", "pilgrimage"])]
            }
            (Kind::Village, _) => vec![
                ("terrain", vec!["stream", "shore", "hill"]),
                ("houses", vec!["30", "18", "55", "24", "40"]),
            ],
            _ => Vec::new(),
        }
    }

    /// The days of a `mix`, or of the usual one if that is empty. Each list starts at `offset`. A day
    /// does not depend on how many follow it.
    pub fn days(&self, mix: &[(Kind, usize)], offset: usize) -> impl Iterator<Item = Day<'a>> {
        let usual = MIX.map(|(kind, weights)| (kind, weights[usize::from(self.is_first_release)]));
        let mix: Vec<_> = (if mix.is_empty() { &usual } else { mix })
            .iter()
            .copied()
            .filter(|own| own.1 > 0)
            .collect();
        let all: usize = mix.iter().map(|own| own.1).sum();
        let (mut dealt, mut yesterday) = (vec![0; mix.len()], None::<(Kind, &str)>);
        std::iter::from_fn(move || {
            let is_first = dealt.iter().all(|&count| count == 0);
            // Each kind comes as often as its weight says, evenly spread, and the first of the mix first.
            let due = |&index: &usize| {
                let (kind, weight) = mix[index];
                let repeats = yesterday.is_some_and(|own| own.0 == kind) && 2 * weight <= all;
                (repeats, (2 * dealt[index] + usize::from(index > 0)) * 1_000_000 / weight)
            };
            let next = (0..mix.len()).min_by_key(due)?;
            let (kind, turn) = (mix[next].0, offset + dealt[next]);
            dealt[next] += 1;
            let mut styles = self.styles(kind).iter().cycle().skip(turn % self.styles(kind).len());
            let style = *styles.find(|&&own| yesterday.is_none_or(|before| before.1 != own))?;
            yesterday = (!self.is_first_release).then_some((kind, style));
            let option = |(name, values): (_, Vec<&'a str>)| {
                let value =
                    *values.get(if is_first { 0 } else { turn.checked_rem(values.len())? })?;
                (!value.is_empty()).then_some((name, value))
            };
            Some(Day {
                kind,
                style,
                options: self.sorts(kind).into_iter().filter_map(option).collect(),
            })
        })
    }
}

#[cfg(test)]
mod tests {
    use super::{Day, Kind, Rota};

    #[test]
    fn a_month_is_led_by_caves_and_no_two_neighbouring_days_are_alike() {
        let layouts = crate::gallery::picks::usual_layouts();
        for offset in 0..200 {
            let rota = Rota { layouts: &layouts, is_first_release: false };
            let days: Vec<Day> = rota.days(&[], offset).take(31).collect();
            let count = |kind| days.iter().filter(|day| day.kind == kind).count();
            assert!(
                days[0].kind == Kind::Cave && count(Kind::Cave) >= 12 && count(Kind::Village) >= 3
            );
            assert!(Kind::ALL.iter().all(|&kind| count(kind) > 0));
            assert!(["line", "painted"].iter().all(|&own| days.iter().any(|day| day.style == own)));
            assert!(
                days.windows(2)
                    .all(|two| two[0].kind != two[1].kind && two[0].style != two[1].style)
            );
        }
    }
}
