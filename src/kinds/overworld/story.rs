//! Ties a world's sites to its towns, to the party's home and to each other. Each gets the recipe of its own map.

use super::sites::{self, Site, Sort};

use super::{Settings, World};
use crate::geom::{Point, Vec2, compass, min_by_cost};
use crate::map::{Feature, Grids, Rank, role};
use crate::phrase::{Dealer, in_sentence};
use crate::seed::{Dice, Seed};
use crate::setting::People;
use crate::ties::Share;
use crate::{Inhabitants, Kind, Map, Recipe, Result, Setting, Shell, Terrain, Ties};
use std::collections::BTreeMap;

/// So many sites trouble the home village itself. The rest trouble the town that is nearest to them.
const SITES_OF_HOME: usize = 2;
/// The world and the village each take a share of the setting's names before the sites do.
const EARLIER_SHARES: usize = 2;

/// What a world's key says of a site.
struct Told {
    site: Site,
    title: String,
    inhabitants: Inhabitants,
    /// The town that it troubles, among the map's features.
    town: usize,
    patron: String,
}

struct Story<'a> {
    world: &'a World,
    settings: &'a Settings,
    map: &'a mut Map,
    words: Dealer<'a>,
    /// Among the map's features.
    home: usize,
    god: String,
    clans: BTreeMap<usize, String>,
    /// What the lists of the thread are called.
    thread: String,
}

/// Adds the sites to `map`, whose `home` is one of its towns. Gives the recipe of that village, and then of each site.
pub(super) fn tell(
    world: &World,
    settings: &Settings,
    map: &mut Map,
    home: usize,
    seed: Seed,
) -> Result<Vec<Recipe>> {
    let (lore, dice) = (&*settings.setting.0, &mut seed.dice());
    let towns: Vec<Feature> = map.select(role::TOWN).cloned().collect();
    let usual =
        if world.extent.is_region() { 5.min(towns.len()) } else { towns.len().div_ceil(4).min(8) };
    let sites = sites::hide(
        world,
        &towns,
        map.features[home].anchor(),
        settings.sites.unwrap_or(usual),
        dice,
    );
    let shares = sites.len() + EARLIER_SHARES;
    let mut people = People::new(lore, Share { index: 0, of: shares }, dice);
    let (mut words, god) = (Dealer::new(lore.region(), dice.seed()), people.cast("god", dice));
    let thread = words.deal("threads", &[]).unwrap_or_default().to_lowercase();
    let mut story =
        Story { world, settings, map, words, home, god, clans: BTreeMap::new(), thread };

    let (folk, mut told) = (inhabitants(&sites, &settings.setting, dice)?, Vec::<Told>::new());
    for (site, inhabitants) in sites.into_iter().zip(folk) {
        let town = story.troubled_town(site.place, &told);
        let title = title(&settings.setting, site.sort, &told, dice);
        told.push(Told { site, title, inhabitants, town, patron: people.cast("patron", dice) });
    }
    for town in [home].into_iter().chain(told.iter().map(|own| own.town)) {
        story.clans.entry(town).or_insert_with(|| people.cast("clan", dice));
    }
    let start = story.plot(&told, people.next(dice));
    let mut recipes = vec![story.village(&told, start, shares, dice)];
    recipes.extend(story.sites(&told, shares, dice));
    Ok(recipes)
}

/// No two sites have the same while any are left.
fn inhabitants(sites: &[Site], setting: &Setting, dice: &mut Dice) -> Result<Vec<Inhabitants>> {
    let (mut left, mut suited) = (setting.settlers(), Vec::new());
    for site in sites {
        let is_free = setting.picks().iter().any(|own| own == site.suits)
            && !suited.contains(&Some(site.suits));
        suited.push(is_free.then_some(site.suits));
    }
    dice.shuffle(&mut left);
    left.sort_by_key(|name| suited.contains(&Some(name)));
    let mut left = left.into_iter().cycle();
    suited
        .into_iter()
        .filter_map(|own| own.or_else(|| left.next()))
        .map(|name| setting.inhabitants(name))
        .collect()
}

/// The number of the plot whose `turn` it is. One that casts its own patron tells of a whole village's affairs, such
/// as who is to rule it, and would be at odds with that village's own key.
fn plot(inhabitants: &Inhabitants, turn: usize) -> u32 {
    let plots = inhabitants.folk.plots.iter().zip(1..);
    let free: Vec<u32> =
        plots.filter(|own| own.0.lexicon.cast.list("patron").is_empty()).map(|own| own.1).collect();
    free.get(turn % free.len().max(1)).copied().unwrap_or(turn as u32)
}

/// It shares as few words as it can with the others, so that no king has two tombs.
fn title(setting: &Setting, sort: Sort, told: &[Told], dice: &mut Dice) -> String {
    let kind = if matches!(sort, Sort::Cave(_)) { Kind::Cave } else { Kind::Dungeon };
    let shared = |title: &String| {
        let words = title.split(' ').filter(|word| word.len() > 3);
        words.filter(|word| told.iter().any(|other| other.title.contains(word))).count() as f64
    };
    min_by_cost((0..20).map(|_| setting.0.title(kind, dice)), shared).unwrap_or_default()
}

impl Story<'_> {
    fn name(&self, town: usize) -> String {
        self.map.features[town].name.clone().unwrap_or_default()
    }

    fn towns(&self) -> impl Iterator<Item = usize> {
        (0..self.map.features.len()).filter(|&index| self.map.features[index].is(role::TOWN))
    }

    fn place(&self, town: usize) -> Point {
        self.map.features[town].anchor()
    }

    fn add_to_note(&mut self, town: usize, text: Option<String>) {
        let note = &mut self.map.features[town].note;
        *note = note.take().into_iter().chain(text).reduce(|all, more| format!("{all} {more}"));
    }

    /// Such as "12 km north of here".
    fn way(&self, from: Point, to: Point) -> String {
        format!("{} here", self.map.scale.bearing(to - from))
    }

    fn troubled_town(&self, site: Point, told: &[Told]) -> usize {
        if self.world.extent.is_region() && told.len() < SITES_OF_HOME {
            return self.home;
        }
        let is_taken = |town: usize| town == self.home || told.iter().any(|own| own.town == town);
        let cost = |&town: &usize| {
            self.place(town).distance(site) * if is_taken(town) { 3.0 } else { 1.0 }
        };
        min_by_cost(self.towns(), cost).unwrap_or(self.home)
    }

    /// Writes the thread's summary and houses its `villain`. Gives the rumour that starts it.
    fn plot(&mut self, told: &[Told], villain: String) -> Option<String> {
        let home = self.name(self.home);
        self.words.give("home", &home);
        self.map.hook = self.words.deal("home-hook", &[("clan", &self.clans[&self.home])]);
        let (first, last) = told.first().zip(told.last())?;
        let rank = |&town: &usize| {
            f64::from(town == self.home) * 9.0
                + self.map.features[town].rank.map_or(0.0, |own| own as u8 as f64)
                + self.place(town).distance(last.site.place) / 1e4
        };
        let seat = min_by_cost(self.towns(), rank)?;
        for (slot, words) in [
            ("villain", villain.clone()),
            ("town", self.name(seat)),
            ("first", in_sentence(&first.title)),
            ("last", in_sentence(&last.title)),
        ] {
            self.words.give(slot, &words);
        }
        let [story, start, of_villain] = ["story", "start", "villain"]
            .map(|part| self.words.deal(&format!("{}-{part}", self.thread), &[]));
        let steps = self.words.all(&format!("{}-step", self.thread)).into_iter().zip(1..);
        let steps =
            steps.map(|(text, number)| format!("({number}) {text}")).collect::<Vec<_>>().join(" ");
        let steps = self.words.deal("as-it-goes", &[("steps", &steps)]);
        self.map.adventure.situation = story
            .into_iter()
            .chain(steps)
            .chain(self.words.deal("to-start", &[]))
            .reduce(|a, b| format!("{a}\n\n{b}"));
        self.add_to_note(seat, of_villain);
        self.map.features[seat].has.push(villain);
        start
    }

    fn recipe(&self, kind: Kind, title: &str, ties: Ties, dice: &mut Dice) -> Recipe {
        let recipe =
            Recipe::new(kind).seed(dice.count([0, 99_999_999]).to_string()).title(title).ties(ties);
        let is_usual = self.settings.setting.to_string() == Setting::names()[0];
        if is_usual { recipe } else { recipe.setting(self.settings.setting.clone()) }
    }

    fn village(
        &mut self,
        told: &[Told],
        start: Option<String>,
        shares: usize,
        dice: &mut Dice,
    ) -> Recipe {
        let (grids, at) = (&self.world.grids, self.place(self.home));
        let around = grids
            .land
            .neighbours(grids.node(at))
            .into_iter()
            .filter(|&node| self.world.is_sea[node]);
        let seaward = around.map(|node| grids.land.place(node) - at).reduce(|a, b| a + b);
        let is_on_river = |river: &&Feature| {
            river
                .line()
                .is_some_and(|own| crate::geom::line::nearest_of(own, at).distance(at) < 1.5)
        };
        let river = self.map.select(role::RIVER).find(is_on_river);
        let terrain = match (seaward, river) {
            (Some(_), _) => Terrain::Shore,
            (_, None) if grids.height[grids.node(at)] >= Grids::HILLS - 6 => Terrain::Hill,
            _ => Terrain::Stream,
        };
        let river =
            river.and_then(|own| own.name.clone().or_else(|| self.words.deal("brook", &[])));
        let mut ties = (Ties::default().and("clan", &self.clans[&self.home]).and("god", &self.god))
            .and("names", format!("2/{shares}"))
            .and("sea", seaward.map_or("", compass))
            .and("river", river.unwrap_or_default())
            .and("rumour", start.unwrap_or_default());
        // In a whole world, news of the far sites does not reach a village.
        for own in
            told.iter().take(if self.world.extent.is_region() { told.len() } else { SITES_OF_HOME })
        {
            ties = (ties.and("site", &own.title).and("way", self.way(at, own.site.place)))
                .and("holders", own.inhabitants.folk.called.as_deref().unwrap_or_default())
                .and("patron", &own.patron)
                .and(
                    "town",
                    if own.town == self.home { String::new() } else { self.name(own.town) },
                );
        }
        let mut others: Vec<(usize, Vec2)> = self
            .towns()
            .filter(|&town| town != self.home)
            .map(|town| (town, self.place(town) - at))
            .collect();
        others.sort_by(|a, b| a.1.length().total_cmp(&b.1.length()));
        for (town, way) in others.into_iter().take(4) {
            let name = self.name(town);
            let sign = self.words.deal("signpost", &[("town", &name)]);
            ties = ties.and("road", sign.unwrap_or(name)).and("way", compass(way));
        }
        let recipe = self.recipe(Kind::Village, &self.name(self.home), ties, dice);
        let recipe = recipe.terrain(terrain).houses(self.settings.houses);
        self.map.features[self.home].command = Some(command(&recipe));
        recipe
    }

    fn sites(&mut self, told: &[Told], shares: usize, dice: &mut Dice) -> Vec<Recipe> {
        let (first_plot, mut recipes) = (dice.count([1, 12]), Vec::new());
        for (index, own) in told.iter().enumerate() {
            let (place, town, number) =
                (own.site.place, self.name(own.town), (index + 1).to_string());
            let bearing = self.map.scale.bearing(place - self.place(own.town));
            let site = in_sentence(&own.title);
            let given = [
                ("town", &*town),
                ("way", &bearing),
                ("clan", &self.clans[&own.town]),
                ("patron", &own.patron),
                ("site", &site),
                ("number", &number),
            ];
            let [lies, hires, lives] =
                ["lies", "hires", "lives"].map(|list| self.words.deal(list, &given));
            let lies = lies.unwrap_or_default();
            let thread = match told.get(index + 1) {
                Some(next) => {
                    let way = self.way(place, next.site.place);
                    self.words.deal(
                        &format!("{}-clue", self.thread),
                        &[("next", &in_sentence(&next.title)), ("way", &way)],
                    )
                }
                None => self.words.deal(&format!("{}-end", self.thread), &[]),
            };
            let ties = (Ties::default().and("village", &town).and("clan", &self.clans[&own.town]))
                .and("god", &self.god)
                .and("patron", &own.patron)
                .and("names", format!("{}/{shares}", index + 1 + EARLIER_SHARES))
                .and("lies", &lies)
                .and("thread", thread.unwrap_or_default());
            let (role, recipe) = match own.site.sort {
                Sort::Cave(layout) => {
                    ("cave", self.recipe(Kind::Cave, &own.title, ties, dice).layout(layout))
                }
                Sort::Ruin(built) => {
                    let recipe = self.recipe(Kind::Dungeon, &own.title, ties, dice);
                    ("ruin", recipe.architecture(built).ruin(dice.count([1, 3]) as f64 / 10.0))
                }
            };
            let visits = told[..index]
                .iter()
                .filter(|other| other.inhabitants.folk.name == own.inhabitants.folk.name);
            let recipe = recipe
                .inhabitants(own.inhabitants.clone())
                .plot(plot(&own.inhabitants, first_plot + visits.count()));
            self.add_to_note(own.town, lives);
            self.map.features[own.town].has.push(own.patron.clone());
            let about = format!("{}.", own.inhabitants.description().trim_end_matches('.'));
            self.map.features.push(Feature {
                secret: true,
                label: Some(number),
                note: Some([about, lies, hires.unwrap_or_default()].join(" ")),
                command: Some(command(&recipe)),
                ..Feature::new(&format!("{}.{role}", role::SITE), place).named(&own.title)
            });
            recipes.push(recipe);
        }
        recipes
    }
}

/// The ties come last, as they are long.
fn command(recipe: &Recipe) -> String {
    let mut arguments = recipe.arguments();
    arguments.sort_by_key(|(name, _)| name == "ties");
    let options = arguments.into_iter().flat_map(|(name, value)| match value.starts_with('-') {
        true => vec![format!("--{name}={value}")],
        false => vec![format!("--{name}"), value],
    });
    let kind = (recipe.kind != Kind::Cave).then(|| recipe.kind.to_string());
    Shell::Posix.join(["cavegen".to_owned()].into_iter().chain(kind).chain(options))
}

/// The index of the village that is nearest to the middle of the map, on the largest land.
pub(super) fn home(towns: &[super::towns::Town], grids: &Grids) -> Option<usize> {
    let (islands, sizes) = grids.land.patches(|node| grids.land[node].then_some(()));
    let middle = grids.land.cell_area().center();
    let cost = |&index: &usize| {
        let town = towns[index];
        let misfit = f64::from(town.rank != Rank::Village) + f64::from(town.rank == Rank::Capital);
        (town.place.distance(middle) + 1e4 * misfit)
            / sizes[islands[town.node] as usize].len() as f64
    };
    min_by_cost(0..towns.len(), cost)
}
