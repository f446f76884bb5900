//! A world's nations, towns, sites and hexes, as Markdown.

use super::tables;
use crate::Shell;
use crate::export::markdown_text::{escaped, heading, inline, paragraphs, situation};
use crate::geom::{Hexes, min_by_cost};
use crate::map::{Feature, Grids, Rank, role};
use crate::phrase::capitalised;
use crate::view::Seen;
use std::collections::BTreeMap;

pub fn gazetteer(map: &Seen, grids: &Grids, hexes: Option<Hexes>) -> Vec<String> {
    let gazetteer = Gazetteer { map, grids, hexes, walks: tables::walks(map, grids) };
    let size = map.frame.size();
    let mut blocks = vec![format!(
        "The map is {} by {}.",
        map.scale.count(size.width),
        map.scale.length(size.height)
    )];
    blocks.extend(situation(map));
    let mut towns: BTreeMap<char, Vec<&Feature>> = BTreeMap::new();
    for town in map.select(role::TOWN) {
        towns.entry(grids.nation[grids.node(town.anchor())]).or_default().push(town);
    }
    for nation in map.select(role::NATION) {
        blocks.push(format!("## {}", heading(nation, map.language())));
        blocks.extend(paragraphs(nation));
        blocks.extend(
            nation.code.and_then(|code| towns.remove(&code)).map(|towns| gazetteer.list(towns)),
        );
    }
    let landmarks = map.features.iter().filter(|feature| {
        ["name", role::RIVER, role::ROAD, role::SEAWAY, role::PLACE, role::MARKER]
            .iter()
            .any(|name| feature.is(name))
            && (feature.name.is_some() || feature.note.is_some())
    });
    for (title, features) in [
        ("Free towns", towns.into_values().flatten().collect::<Vec<_>>()),
        ("Landmarks", landmarks.collect()),
    ] {
        if !features.is_empty() {
            blocks.extend([format!("## {}", gazetteer.caption(title)), gazetteer.list(features)]);
        }
    }
    blocks.extend(
        map.select(role::SITE).next().map(|_| format!("## {}", gazetteer.caption("Sites"))),
    );
    let home = map.select(role::TOWN).filter(|town| town.command.is_some());
    for site in map.select(role::SITE) {
        blocks.extend([
            format!("### {}", heading(site, map.language())),
            format!("{}.", capitalised(&gazetteer.place(site))),
        ]);
        blocks.extend(paragraphs(site));
        blocks.extend(gazetteer.walk(site));
        blocks.extend(own_map(site));
    }
    for town in home {
        blocks.push(format!("## {}", gazetteer.caption("Home")));
        blocks.push(format!("{}, {}.", heading(town, map.language()), gazetteer.place(town)));
        blocks.extend(own_map(town));
    }
    // With hexes, their table has the finds.
    let finds = hexes.is_none().then(|| tables::finds(map, None));
    for section in finds
        .into_iter()
        .chain(tables::sections(map, grids, hexes))
        .filter(|own| !own.rows.is_empty())
    {
        let row = |[lead, text]: &[String; 2]| match section.has_die {
            true => format!("{lead}. {}", escaped(text)),
            false => format!("- **{}** {}", gazetteer.caption(lead), escaped(text)),
        };
        blocks.push(format!("## {}", inline(&section.title(map.language()))));
        blocks.extend(section.note.as_deref().map(escaped));
        blocks.push(section.rows.iter().map(row).collect::<Vec<_>>().join("\n"));
    }
    blocks.extend(hexes.into_iter().flat_map(|hexes| gazetteer.crawl(hexes)));
    blocks
}

/// Indented code has no closing fence for the text to forge.
fn own_map(place: &Feature) -> impl Iterator<Item = String> {
    let blocks = |command: &String| ["Its own map:".into(), format!("    {}", portable(command))];
    place.command.iter().flat_map(blocks)
}

/// A command that was quoted for sh alone, quoted so that PowerShell takes it too. One that a GM has
/// typed in any other way is left as it is.
fn portable(command: &str) -> String {
    let is_exact = |words: &Vec<String>| {
        shlex::try_join(words.iter().map(String::as_str)).is_ok_and(|joined| joined == command)
    };
    shlex::split(command).filter(is_exact).map_or(command.into(), |words| Shell::Posix.join(words))
}

struct Gazetteer<'a> {
    map: &'a Seen,
    grids: &'a Grids,
    hexes: Option<Hexes>,
    /// By the id of the place that they start from.
    walks: BTreeMap<&'a str, String>,
}

impl Gazetteer<'_> {
    fn caption(&self, english: &str) -> String {
        inline(&self.map.language().caption(english))
    }

    /// What it is and where.
    fn place(&self, feature: &Feature) -> String {
        let what = match feature.is(role::TOWN) {
            true => feature.rank.unwrap_or(Rank::Town).symbol().legend.to_lowercase(),
            false if feature.is(role::PLACE) => {
                feature.symbol().map_or("", |own| own.legend).to_lowercase()
            }
            false => feature.role.rsplit('.').next().unwrap_or_default().to_owned(),
        };
        format!("{what}, {}", tables::whereabouts(self.map, feature.anchor(), self.hexes))
    }

    fn walk(&self, from: &Feature) -> Option<String> {
        let (language, list) = (self.map.language(), self.walks.get(from.id.as_str())?);
        Some(inline(&format!("{} {list}.", language.label(&language.caption("On foot")))))
    }

    fn list(&self, features: Vec<&Feature>) -> String {
        let item = |feature: &Feature| {
            let note =
                feature.note.as_deref().map_or(String::new(), |note| format!(" {}", escaped(note)));
            format!(
                "- **{}** ({}).{note}{}",
                heading(feature, self.map.language()),
                self.place(feature),
                self.walk(feature).map_or(String::new(), |walk| format!(" {walk}"))
            )
        };
        features.into_iter().map(item).collect::<Vec<_>>().join("\n")
    }

    /// A row for each hex that has land.
    fn crawl(&self, hexes: Hexes) -> [String; 3] {
        let grids = self.grids;
        let mut terrain: BTreeMap<[i32; 2], BTreeMap<String, usize>> = BTreeMap::new();
        for node in grids.land.inner().filter(|&node| grids.land[node]) {
            let hills = if (Grids::HILLS..Grids::MOUNTAINS).contains(&grids.height[node]) {
                " hills"
            } else {
                ""
            };
            let counts = terrain.entry(hexes.at(grids.land.place(node))).or_default();
            *counts.entry(format!("{}{hills}", grids.biome_of(node).name)).or_default() += 1;
        }
        let mut places: BTreeMap<[i32; 2], Vec<String>> = BTreeMap::new();
        for place in self.map.features.iter().filter(|feature| feature.point().is_some()) {
            places.entry(hexes.at(place.anchor())).or_default().extend(
                place
                    .name
                    .as_ref()
                    .or(place.note.as_ref().filter(|_| place.is(role::FIND)))
                    .map(|own| inline(own)),
            );
        }
        let row = |(hex, counts): (&[i32; 2], &BTreeMap<String, usize>)| {
            let most =
                min_by_cost(counts, |(_, count)| -(**count as f64)).map_or("", |(name, _)| name);
            let is_coast =
                (counts.values().sum::<usize>() as f64) < 0.7 * hexes.pitch * hexes.pitch;
            let holds = places.get(hex).map_or(String::new(), |names| names.join(", "));
            format!(
                "\n| {} | {}{} | {holds} |",
                hexes.number(*hex),
                capitalised(most),
                if is_coast { ", in part" } else { "" }
            )
        };
        [
            format!("## {}", self.caption("Hexes")),
            format!(
                "A hex is {} across. Those not listed are open water.",
                self.map.scale.length(hexes.pitch)
            ),
            format!(
                "| {} |\n|---|---|---|{}",
                ["Hex", "Land", "Places"].map(|name| self.caption(name)).join(" | "),
                terrain.iter().map(row).collect::<String>()
            ),
        ]
    }
}
