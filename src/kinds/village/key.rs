//! Names the notable places and their people, and gives the village a trouble and its rumours.

use super::Settings;
use super::roads::HALF_ROAD;
use crate::Map;
use crate::geom::{Point, min_by_cost, unit};
use crate::kinds::PEOPLE_IN_HOUSE;
use crate::map::{Feature, Rumour, role};
use crate::phrase::{Dealer, capitalised};
use crate::seed::Seed;
use crate::setting::People;

/// How many of the keepers want something of the party.
const WANTS: usize = 4;
/// The table is filled up to the next of these dice.
const DICE: [usize; 5] = [6, 8, 10, 12, 20];

/// Someone with a numbered house.
#[derive(Clone)]
struct Keeper {
    name: String,
    /// Their house, among the map's features.
    house: usize,
}

pub fn write(map: &mut Map, settings: &Settings, title: Option<&str>, seed: Seed) {
    let (lore, ties, dice) = (&*settings.setting.0, &settings.ties, &mut seed.dice());
    let mut people = People::new(lore, ties.share(), dice);
    map.title = title.map_or_else(|| lore.name("town", lore.coin(dice), dice), String::from);
    let mut words = Dealer::new(lore.village(), dice.seed());
    words.give("village", &map.title);
    for slot in ["clan", "god"] {
        words.give(slot, &ties.get(slot).map_or_else(|| people.cast(slot, dice), String::from));
    }
    let houses = map.features.iter().filter(|own| own.role == role::BUILDING).count();
    let count = (houses * PEOPLE_IN_HOUSE).to_string();
    map.hook = words.deal(&format!("{}-hook", settings.terrain), &[("people", &count)]);

    let mut keepers = Vec::new();
    for (house, feature) in map.features.iter_mut().enumerate() {
        let Some(list) = list_of(feature) else { continue };
        let keeper = feature.is(role::BUILDING).then(|| Keeper { name: people.next(dice), house });
        let name = keeper.as_ref().map_or("", |own| &own.name);
        feature.name = words.deal(&format!("{list}-name"), &[]);
        feature.note = words.deal(&format!("{list}-note"), &[("keeper", name)]);
        feature.has.extend(keeper.iter().map(|own| own.name.clone()));
        keepers.extend(keeper);
    }
    let mut rumours = leads(map, settings, &mut words);
    number(map);
    dice.shuffle(&mut keepers);
    rumours.extend(trouble(map, &keepers, &mut words));
    for (index, keeper) in keepers.iter().enumerate().rev().take(WANTS.min(keepers.len() / 2)) {
        let other = numbered(map, &keepers[(index + keepers.len() - 1) % keepers.len()]);
        let want = words.deal("want", &[("keeper", &keeper.name), ("other", &other)]);
        append(&mut map.features[keeper.house], want);
    }
    let faces = DICE.into_iter().find(|&faces| faces > rumours.len() + 1).unwrap_or(rumours.len());
    for index in rumours.len()..faces {
        let (is_true, other) = (index % 2 == 0, &dice.pick(&keepers).name);
        let text = words.deal(&format!("{is_true}-rumour"), &[("other", other)]);
        rumours.extend(text.map(|text| Rumour { text, is_true }));
    }
    dice.shuffle(&mut rumours);
    map.adventure.rumours = rumours;
    name_ways(map, settings);
    // The key lists the places in the order of the features.
    map.features.sort_by_key(|own| own.label.as_ref().map(|label| (label.len(), label.clone())));
}

/// What the lists of its names and notes are called, if it is notable.
fn list_of(feature: &Feature) -> Option<String> {
    let list = match feature.role.as_str() {
        role::GREEN => "green",
        role::GRAVEYARD => "graves",
        role::BRIDGE => "bridge",
        role::WADE => "ford",
        _ => feature.purpose.as_deref()?,
    };
    Some(list.into())
}

fn append(feature: &mut Feature, text: Option<String>) {
    feature.note =
        feature.note.take().into_iter().chain(text).reduce(|all, more| format!("{all} {more}"));
}

/// Such as "Dovna (4)".
fn numbered(map: &Map, keeper: &Keeper) -> String {
    format!("{} ({})", keeper.name, map.features[keeper.house].label.as_deref().unwrap_or_default())
}

/// The rumours that lead to the sites round about. Those patrons who live here get a house.
fn leads(map: &mut Map, settings: &Settings, words: &mut Dealer) -> Vec<Rumour> {
    let mut texts = Vec::from_iter(settings.ties.get("rumour").map(String::from));
    for site in settings.ties.groups("site") {
        let told = |slot| site.get(slot).unwrap_or_default();
        let (title, town) = (
            crate::phrase::in_sentence(told("site")),
            site.get("town").unwrap_or(&map.title).to_owned(),
        );
        let given = [
            ("site", &*title),
            ("way", told("way")),
            ("holders", told("holders")),
            ("patron", told("patron")),
            ("town", &town),
        ];
        let lead = words.deal("lead", &given).into_iter();
        texts.extend(
            lead.chain(site.get("patron").and_then(|_| words.deal("hire", &given)))
                .reduce(|a, b| format!("{a} {b}")),
        );
        let Some(patron) = site.get("patron").filter(|_| site.get("town").is_none()) else {
            continue;
        };
        let homes = map.features.iter_mut().filter(|own| own.role == role::BUILDING);
        let Some(home) = min_by_cost(homes, |own| {
            f64::from(own.name.is_some()) * 1e3 + own.has.len() as f64 * 1e2
                - own.geometry.bounds().area()
        }) else {
            continue;
        };
        home.name.get_or_insert_with(|| capitalised(patron));
        home.has.push(patron.into());
        append(home, words.deal("patron-note", &given));
    }
    texts.into_iter().map(|text| Rumour { text, is_true: true }).collect()
}

/// Numbers run down the map, so that the eye can find them. They keep their places among the features.
fn number(map: &mut Map) {
    let mut notable: Vec<usize> =
        (0..map.features.len()).filter(|&index| map.features[index].name.is_some()).collect();
    notable.sort_by(|&a, &b| map.features[a].anchor().y.total_cmp(&map.features[b].anchor().y));
    // A number prints at one size, and so covers more cells on a larger map.
    let radius = map.frame.size().max_side() / 105.0;
    let mut spots: Vec<Point> = Vec::new();
    for (index, number) in notable.into_iter().zip(1..) {
        let (own, middle) = (&map.features[index], map.features[index].anchor());
        let corners: Vec<Point> = match own.line() {
            Some(&[from, .., to]) => [1.0, -1.0]
                .map(|side| middle + unit(to - from).turn_90() * side * (HALF_ROAD + 1.2 + radius))
                .into(),
            _ if own.is(role::GREEN) => (0..8)
                .map(|turn| middle + crate::geom::heading(f64::from(turn) * 0.785) * (1.2 + radius))
                .collect(),
            _ => own
                .geometry
                .parts()
                .concat()
                .into_iter()
                .map(|at| {
                    at + unit(at - middle) * (3.4 - at.distance(middle)).clamp(-0.5, 0.7 * radius)
                })
                .collect(),
        };
        let others = map.features.iter().filter(|other| {
            (other.is(role::BUILDING) || (other.is(role::RURAL) && !own.is(role::PLOT)))
                && !std::ptr::eq(*other, own)
        });
        let others: Vec<Point> = others
            .flat_map(|other| other.geometry.parts().concat())
            .chain(spots.iter().copied())
            .collect();
        let room =
            |at: &Point| others.iter().map(|other| other.distance(*at)).fold(f64::MAX, f64::min);
        let at = min_by_cost(corners, |at| -room(at)).unwrap_or(middle);
        spots.push(crate::geom::clamped(at, map.frame.inset(-radius)));
        map.features[index] = own.clone().labelled(format!("{number}"), spots[spots.len() - 1]);
    }
}

/// Sets the first three `keepers` at odds, and gives what is said of it.
fn trouble(map: &mut Map, keepers: &[Keeper], words: &mut Dealer) -> Vec<Rumour> {
    let (Some(id), [culprit, witness, victim, ..]) = (words.deal("troubles", &[]), keepers) else {
        return Vec::new();
    };
    let list = |part: &str| format!("{}-{part}", id.to_lowercase());
    let cast = [("culprit", culprit), ("witness", witness), ("victim", victim)];
    let bare = cast.map(|(slot, own)| (slot, own.name.as_str()));
    // Only the first mention has the number of their house.
    let with_numbers = |map: &Map, text: String, here: Option<usize>| {
        let others = cast.iter().filter(|(_, own)| Some(own.house) != here);
        others.fold(text, |text, (_, own)| {
            let is_bare = |&(start, _): &(usize, &str)| {
                !text[start + own.name.len()..].starts_with(|c: char| c == '’' || c.is_alphabetic())
            };
            match text.match_indices(&own.name).find(is_bare) {
                Some((start, _)) => format!(
                    "{}{}{}",
                    &text[..start],
                    numbered(map, own),
                    &text[start + own.name.len()..]
                ),
                None => text.clone(),
            }
        })
    };
    let witnessed = format!(" {}", words.deal("witnessed", &bare).unwrap_or_default());
    map.adventure.situation =
        words.deal(&list("trouble"), &bare).map(|text| with_numbers(map, text + &witnessed, None));
    for (part, keeper) in &cast[..2] {
        let text =
            words.deal(&list(part), &bare).map(|text| with_numbers(map, text, Some(keeper.house)));
        append(&mut map.features[keeper.house], text);
    }
    let rumour = |is_true: bool| {
        Some(Rumour { text: words.deal(&list(&is_true.to_string()), &bare)?, is_true })
    };
    [true, true, false].into_iter().filter_map(rumour).collect()
}

/// Names the stream, and gives each road the place that lies most nearly its way.
fn name_ways(map: &mut Map, settings: &Settings) {
    for current in map.features.iter_mut().filter(|own| own.is(role::CURRENT)) {
        current.name = settings.ties.get("river").map(String::from);
    }
    let middle = map.frame.center();
    for road in settings.ties.groups("road") {
        let Some(way) = road.direction("way") else { continue };
        let out = |own: &Feature| own.line().map(|points| unit(points[points.len() - 1] - middle));
        let free = map
            .features
            .iter_mut()
            .filter(|own| own.is(role::LANE) && own.size == Some(HALF_ROAD) && own.name.is_none());
        let best = min_by_cost(free, |own| -out(own).map_or(-1.0, |out| out.dot(way)));
        if let Some(own) = best.filter(|own| out(own).is_some_and(|out| out.dot(way) > 0.3)) {
            own.name = road.get("road").map(String::from);
        }
    }
}
