//! A region, its home village and its sites, as one book.

use crate::book::{Binding, Chapter};
use crate::geom::square;
use crate::kinds::overworld;
use crate::map::{Feature, role};
use crate::scene::{Item, Link, Scene};
use crate::{
    Audience, Error, ErrorKind, Kind, Map, Output, Recipe, Result, Scale, Sheet, Style, Ties,
};
use kurbo::Rect;
use rayon::prelude::*;

/// Upright, as the pages of a book are: 60 by 72 km.
const REGION: ([u32; 2], f64) = ([120, 144], 0.5);
const DEFAULT_SITES: u32 = 5;
/// In millimetres: half the side of the link over a place's symbol.
const LINK: f64 = 3.5;

/// Maps that belong together: a region, and the village and the sites that it names.
///
/// ```
/// use cavegen::{Campaign, Recipe, Sheet};
///
/// let campaign = Campaign::generate(&Recipe::overworld().seed("valley").sites(1))?;
/// assert_eq!(campaign.maps().len(), 3);
/// assert!(campaign.render(&Sheet::new())?.bytes().starts_with(b"%PDF"));
/// # Ok::<(), cavegen::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Campaign {
    maps: Vec<Map>,
}

impl Campaign {
    /// The most maps in one.
    pub const MOST_MAPS: usize = 100;

    /// Makes the world of an overworld's `recipe`, and each map that its gazetteer has a command for. With no
    /// size or scale of its own, the world is a region.
    ///
    /// # Errors
    /// As [`Recipe::generate`], and if the recipe is of another kind, or the land has no room for the sites.
    pub fn generate(recipe: &Recipe) -> Result<Self> {
        if recipe.kind != Kind::Overworld {
            return Err(Error::option("a campaign is made from the recipe of an overworld"));
        }
        let mut recipe = recipe.clone();
        let (options, ([width, height], kilometres)) = (&mut recipe.options, REGION);
        if options.from.is_none() && options.size.is_none() {
            options.size = Some(format!("{width}x{height}").parse()?);
        }
        options.scale.get_or_insert(Scale::of(kilometres, "km"));
        options.sites.get_or_insert(DEFAULT_SITES);
        let (world, recipes) =
            overworld::descriptor::with_recipes(&recipe, recipe.checked_seed()?)?;
        if recipes.is_empty() {
            return Err(Error::new(ErrorKind::Unsatisfiable, "the land has no room for a village")
                .with_hint("ask for less ‘sea’"));
        }
        let others: Vec<Result<Map>> = recipes.par_iter().map(Recipe::generate).collect();
        let world = recipe.finished(vec![world])?.into_iter().map(Ok);
        Ok(Self { maps: world.chain(others).collect::<Result<_>>()? })
    }

    /// A campaign of saved `maps`, in their order but for the worlds, which come first, and then the villages.
    ///
    /// # Errors
    /// If there are none, or more than [`MOST_MAPS`](Self::MOST_MAPS).
    pub fn of(mut maps: Vec<Map>) -> Result<Self> {
        crate::typed::within("number of maps", maps.len(), 1..=Self::MOST_MAPS)?;
        maps.sort_by_key(|map| (map.kind != Kind::Overworld, map.kind != Kind::Village));
        Ok(Self { maps })
    }

    /// The region, the village, and then the sites in the order of the thread.
    pub fn maps(&self) -> &[Map] {
        &self.maps
    }

    /// Draws the book as a PDF, with the style, page, language and view of `sheet`. The style is `ink`
    /// unless it says otherwise. The GM's book ends with the players' handouts, and theirs has only those.
    ///
    /// # Errors
    /// As [`Sheet::render`], and if the page is `fit`, or the sheet has any other option.
    pub fn render(&self, sheet: &Sheet) -> Result<Output> {
        let (sheet, audience) = sheet.for_book(Style::named("ink")?)?;
        let (maps, language) = (self.cross_referenced(), sheet.language_or_english());
        let draw = |map: &Map, audience| sheet.chapter(map, audience);
        let views =
            [audience].into_iter().chain((audience == Audience::Gm).then_some(Audience::Player));
        let wanted: Vec<(&Map, Audience)> =
            views.flat_map(|view| maps.iter().map(move |map| (map, view))).collect();
        let drawn: Vec<Result<_>> =
            wanted.par_iter().with_max_len(1).map(|&(map, view)| draw(map, view)).collect();
        let (mut pages, warnings): (Vec<Vec<Scene>>, Vec<_>) =
            drawn.into_iter().collect::<Result<_>>()?;

        let handouts = pages.split_off(maps.len()).into_iter().flatten();
        let handouts: Vec<Scene> =
            handouts.map(|page| Scene { part: page.title.clone(), ..page }).collect();
        let chapter = |(map, pages): (&Map, Vec<Scene>)| {
            let number =
                places(&maps[0]).find(|own| is_map_of(own, map)).and_then(|own| own.label.clone());
            let label = number.filter(|_| audience == Audience::Gm).unwrap_or_default();
            Chapter {
                label,
                title: sheet.title_of(map),
                kind: language.say(map.kind.name()).into(),
                pages,
            }
        };
        let mut chapters: Vec<Chapter> = maps.iter().zip(pages).map(chapter).collect();
        if !handouts.is_empty() {
            let title = language.say("Handouts").into();
            chapters.push(Chapter {
                label: String::new(),
                title,
                kind: String::new(),
                pages: handouts,
            });
        }
        let subtitle = language.say(if audience == Audience::Gm {
            "The game master’s book"
        } else {
            "The players’ book"
        });
        let mut binding =
            Binding { title: &maps[0].title, subtitle, chapters, warnings: warnings.concat() };
        let starts = binding.starts();
        for (map, &start) in maps.iter().zip(&starts).skip(1) {
            // A link from where a site lies would give it away.
            let place = places(&maps[0])
                .find(|own| is_map_of(own, map) && (audience == Audience::Gm || !own.secret));
            place.inspect(|place| link(&mut binding.chapters[0].pages, place, start));
        }
        binding.bind(&maps[0], &sheet)
    }

    /// The maps as they are printed. Each place in the region is called what the GM has since called its own map,
    /// and a site's hook, as it now reads, is also told there and at its patron's house.
    fn cross_referenced(&self) -> Vec<Map> {
        let mut maps = self.maps.clone();
        for map in &self.maps[1..] {
            let ties =
                map.recipe.get("ties").and_then(|own| own.parse::<Ties>().ok()).unwrap_or_default();
            let is_patron = |own: &String| ties.get("patron") == Some(own);
            for place in maps.iter_mut().flat_map(|own| &mut own.features) {
                let is_its_place = place.command.is_some() && is_map_of(place, map);
                if is_its_place {
                    place.name = Some(map.title.clone());
                }
                if (is_its_place && place.is(role::SITE))
                    || (place.is(role::BUILDING) && place.has.iter().any(is_patron))
                {
                    place.note = place
                        .note
                        .iter()
                        .chain(&map.hook)
                        .cloned()
                        .reduce(|note, hook| format!("{note} {hook}"));
                }
            }
        }
        maps
    }
}

fn places(region: &Map) -> impl Iterator<Item = &Feature> {
    region.features.iter().filter(|own| own.is(role::SITE) || own.is(role::TOWN))
}

/// Whether `map` has the seed in the command of `place`, or else its name.
fn is_map_of(place: &Feature, map: &Map) -> bool {
    let has_seed =
        |(command, seed): (&String, &String)| command.contains(&format!("--seed {seed} "));
    place.command.as_ref().zip(map.recipe.get("seed")).is_some_and(has_seed)
        || place.name.as_ref() == Some(&map.title)
}

/// Leads to the page `to` from a place's symbol, and from the heading of its entry.
fn link(pages: &mut [Scene], place: &Feature, to: usize) {
    let name = place.name.as_deref().unwrap_or_default();
    let heading =
        place.label.as_ref().map_or(format!("{name}."), |label| format!("{label}. {name}"));
    for page in pages {
        let symbol = page.to_page.map(|to_page| square(to_page * place.anchor(), LINK));
        let headings = page.items().filter_map(|item| match item {
            Item::Text { text, origin, size, .. } if text.text.starts_with(&heading) => {
                Some(Rect::from_points(
                    *origin + (0.0, 0.25 * size),
                    *origin + (text.width * size, -0.8 * size),
                ))
            }
            _ => None,
        });
        let links: Vec<Link> =
            symbol.into_iter().chain(headings).map(|area| Link { area, page: to }).collect();
        page.links.extend(links);
    }
}
