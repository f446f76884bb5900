//! Furnishes and keys a finished map anew, or one room of it.

use super::UNTITLED;
use super::work::{Work, has_own_words, refusal, spot, title};
use crate::inhabitants::NOBODY;
use crate::kinds::underground::brief::{Holding, blocks};
use crate::kinds::underground::site::{self, Site, centrepieces};
use crate::kinds::underground::story::survey::name_of_thing;
use crate::kinds::underground::story::{self, Party, Retelling};
use crate::kinds::underground::{descriptor, terrain};
use crate::map::statements::{self, Bond, own_words, plain};
use crate::map::{Feature, Generated, Map, Member, role};
use crate::{Error, Inhabitants, Language, Recipe, Result, Setting};
use std::collections::BTreeMap;

/// Whether it leads to another level, or to the surface.
pub fn is_stair(feature: &Feature) -> bool {
    let name = feature.role.strip_prefix("fixture.").unwrap_or_default();
    ["stair", "shaft", "ascent", "descent"].iter().any(|own| name.starts_with(own))
}

/// Whether the GM has left a row of the roster as it was.
pub fn is_generated(row: &Member) -> bool {
    [&row.name, &row.danger, &row.morale, &row.tactics, &row.stats]
        .iter()
        .all(|own| own_words(own).trim().is_empty())
}

/// Whether the GM has written of a thing, on it or in the entry of its `room`.
fn is_spoken_of(thing: &Feature, room: &Feature) -> bool {
    let name = name_of_thing(thing).replace('-', " ");
    let mut entry = [&room.name, &room.aloud, &room.note].into_iter().flatten();
    has_own_words(thing) || entry.any(|text| own_words(text).to_lowercase().contains(&name))
}

fn is_centrepiece(thing: &Feature) -> bool {
    thing.symbol().is_some_and(|symbol| symbol.is_centrepiece())
}

impl Work<'_> {
    /// The one that the editor was given, or else the one that the map was keyed in.
    pub fn setting(&self) -> Result<Setting> {
        let named = |name: &String| {
            Setting::named(name).map_err(|_| {
                Error::option(format!("the map was keyed in the setting `{name}`"))
                    .with_hint("give that file, or another, as ‘setting’")
            })
        };
        let own = self.editor.setting.clone().map(Ok);
        own.or_else(|| self.map.recipe.get("setting").map(named))
            .unwrap_or_else(|| Ok(Setting::default()))
    }

    fn inhabitants(&self, name: &str, setting: &Setting) -> Result<Inhabitants> {
        let is_meant = |own: &&Inhabitants| {
            !own.is_by_name && (own.folk.name == name || own.to_string() == name)
        };
        self.editor
            .inhabitants
            .iter()
            .find(is_meant)
            .cloned()
            .map_or_else(|| setting.inhabitants(name), Ok)
    }

    pub fn stock(&mut self, name: &str) -> Result<()> {
        let rooms = self.indices(|own| own.is(role::CHAMBER));
        if rooms.is_empty() {
            return Err(refusal("the map has no room to furnish")
                .with_hint("a room is at least three cells across"));
        }
        let setting = self.setting()?;
        let recipe =
            Recipe::new(self.map.kind).rooms(rooms.len() as u32).seed(self.seed.bits().to_string());
        let recipe = recipe.inhabitants(self.inhabitants(name, &setting)?).setting(setting.clone());
        let settings = descriptor::settings(&recipe, self.seed)?;
        let parties = Party::all(&settings, None, true, self.seed.split("inhabitants"))?;
        let is_bare = !self
            .map
            .features
            .iter()
            .any(|own| own.is(role::PROP) || own.is(role::FIXTURE) || own.note.is_some());
        let furniture: Vec<usize> =
            rooms.iter().flat_map(|&room| self.furniture(room, false)).collect();
        self.delete(furniture);
        self.forget_story();

        let mut site = Site::of(&self.map);
        site.take_all_things();
        site.centrepieces.clone_from(&setting.0.centrepieces);
        if is_bare {
            terrain::clutter_all(&mut site, self.seed.split("clutter"));
            for is_built in [false, true] {
                centrepieces::deal(&mut site, is_built, |_| true, self.seed);
            }
        }
        let sort = ["architecture", "layout"].iter().find_map(|own| self.map.recipe.get(*own));
        let mut told = [Map::new(self.map.kind, self.map.frame, Vec::new())];
        story::tell(
            std::slice::from_mut(&mut site),
            &mut told,
            &parties,
            sort.map(String::as_str),
            &settings,
            self.seed,
        );
        self.write_back(site);
        let [told] = told;
        self.add_story(told);
        if ["", UNTITLED, "Cave", "Dungeon"].contains(&self.map.title.as_str()) {
            self.map.title = setting.0.title(self.map.kind, &mut self.seed.split("title").dice());
        }
        let options = recipe
            .arguments()
            .into_iter()
            .filter(|own| ["inhabitants", "setting"].contains(&own.0.as_str()));
        self.map.recipe.extend(options);
        self.map.recipe.remove("plot");
        Ok(())
    }

    /// The props of a room that were put there for its inhabitants or, if it `is_whole`, by anyone but the GM.
    fn furniture(&self, room: usize, is_whole: bool) -> Vec<usize> {
        let (own, mut things) = (self.feature(room), self.things_in(room));
        things.retain(|&index| {
            let thing = self.feature(index);
            let is_stocked =
                is_whole || own.purpose.is_some() || (thing.secret && thing.note.is_some());
            let is_loose =
                (thing.is(role::PROP) && !is_centrepiece(thing)) || thing.is(role::PALISADE);
            is_loose && is_stocked && !is_spoken_of(thing, own)
        });
        things
    }

    /// Leaves the GM's own words, and the notes of doors, keys and stairs, which are as true as ever.
    fn forget_story(&mut self) {
        for feature in &mut self.map.features {
            if !(feature.is(role::DOOR) || feature.is("fixture.key") || is_stair(feature)) {
                for field in [&mut feature.name, &mut feature.aloud, &mut feature.note] {
                    statements::revise(field, |_| false);
                }
                (feature.party, feature.purpose, feature.has, feature.clues) = Default::default();
            }
        }
        let Map { hook, encounters, adventure, .. } = &mut self.map;
        let keep = |text: &mut String| {
            *text = own_words(text);
            !text.is_empty()
        };
        for field in [hook, &mut adventure.situation] {
            field.take_if(|text| !keep(text));
        }
        encounters.retain_mut(keep);
        adventure.alarm.retain_mut(keep);
        adventure.rumours.retain_mut(|own| keep(&mut own.text));
        adventure.roster.retain(|row| !is_generated(row));
    }

    fn add_story(&mut self, told: Map) {
        let Map { hook, encounters, adventure, generated, .. } = &mut self.map;
        for (own, new) in [(hook, told.hook), (&mut adventure.situation, told.adventure.situation)]
        {
            *own = own.take().into_iter().chain(new).reduce(|own, new| format!("{own}\n{new}"));
        }
        encounters.extend(told.encounters);
        adventure.alarm.extend(told.adventure.alarm);
        adventure.rumours.extend(told.adventure.rumours);
        adventure.roster.extend(told.adventure.roster);
        *generated = told.generated;
    }

    /// Takes the rooms' words and the things of a site that was made of this map.
    fn write_back(&mut self, site: Site) {
        let places: BTreeMap<String, usize> =
            self.map.features.iter().map(|own| own.id.clone()).zip(0..).collect();
        for feature in site.into_features().into_iter().filter(|own| !own.is(role::PASSAGE)) {
            match places.get(&feature.id) {
                Some(&index) => self.map.features[index] = feature,
                None => drop(self.add(feature)),
            }
        }
    }

    /// Whether its key was generated, so that a new room is to have an entry too.
    pub fn is_keyed(&self) -> bool {
        let is_told = |own: &Feature| {
            own.name
                .iter()
                .chain(&own.aloud)
                .any(|text| statements::statements(text).next().is_some())
        };
        self.map.select(role::CHAMBER).any(is_told) && self.setting().is_ok()
    }

    /// What the plot and the GM have put in it stays.
    pub fn reroll(&mut self, room: usize) -> Result<()> {
        let id = self.feature(room).id.clone();
        let is_kept = |own: &statements::Statement| own.has(Bond::Plot) || own.has(Bond::Clue);
        let feature = &mut self.map.features[room];
        statements::revise(&mut feature.note, |own| is_kept(own));
        for field in [&mut feature.name, &mut feature.aloud] {
            statements::revise(field, |_| false);
        }
        let kept: Vec<_> =
            feature.note.iter().flat_map(|note| statements::statements(note)).collect();
        let needed: Vec<&str> = kept.iter().flat_map(|own| own.subjects(Bond::Needs)).collect();
        let is_taken =
            kept.iter().any(|own| own.has(Bond::Plot)) || needed.contains(&story::SPEAKER);
        if !is_taken {
            (feature.party, feature.has) = Default::default();
            self.unpost(|own| *own == id);
        }
        let is_clutter = |own: &Feature| is_centrepiece(own) || terrain::is_clutter(own);
        let mut gone = self.things_in(room);
        gone.retain(|&own| {
            is_clutter(self.feature(own)) && !is_spoken_of(self.feature(own), self.feature(room))
        });
        gone.extend(self.furniture(room, true));
        gone.retain(|&own| {
            !needed.contains(&name_of_thing(self.feature(own)).as_str())
                && self.feature(own).has.iter().all(|own| own != "prize")
        });
        let had_centrepiece = gone.iter().any(|&own| is_centrepiece(self.feature(own)));
        self.delete(gone);
        self.retell(&id, Some((is_taken, had_centrepiece)))
    }

    /// Gives a room any heading that it lacks. With `contents` it is furnished and noted too: those say whether the
    /// plot has taken it, and whether it is to have a centrepiece.
    pub fn retell(&mut self, id: &str, contents: Option<(bool, bool)>) -> Result<()> {
        let (setting, seed) = (self.setting()?, self.seed.split(id));
        let parties = || self.map.select(role::CHAMBER).filter_map(|own| own.party.as_deref());
        let usual = parties().max_by_key(|name| parties().filter(|own| own == name).count());
        let name = self.feature(self.find(id)?).party.as_deref().or(usual).or(self
            .map
            .recipe
            .get("inhabitants")
            .map(String::as_str));
        let inhabitants = self
            .inhabitants(name.unwrap_or(NOBODY.0), &setting)
            .or_else(|_| setting.inhabitants(NOBODY.0))?;
        let told: String = self.map.texts_mut().map(|own| plain(own) + "\n").collect();
        let mut site = Site::of(&self.map);
        let Some(room) = site.rooms.iter().position(|own| own.feature.id == id) else {
            return Ok(());
        };
        site.take_all_things();
        site.centrepieces.clone_from(&setting.0.centrepieces);
        if let Some((_, has_centrepiece)) = contents {
            if has_centrepiece {
                centrepieces::replace(&mut site, room, seed);
            }
            terrain::clutter_room(&mut site.rooms[room], &mut seed.split("clutter").dice());
        }
        let (is_whole, is_taken) = (contents.is_some(), contents.is_some_and(|own| own.0));
        let retelling = Retelling {
            kind: self.map.kind,
            setting: &setting,
            inhabitants,
            told: &told,
            is_whole,
            is_taken,
            seed,
        };
        let rows = story::retell(&mut site, room, retelling);
        self.write_back(site);
        self.map.generated.get_or_insert_with(Generated::default).words = setting.0.bearings();
        for row in rows {
            let is_same = |own: &&mut Member| {
                plain(&own.name) == plain(&row.name) && plain(&own.tactics) == plain(&row.tactics)
            };
            match self.map.adventure.roster.iter_mut().find(is_same) {
                Some(own) => own.posts.extend(row.posts),
                None => self.map.adventure.roster.push(row),
            }
        }
        Ok(())
    }

    pub fn hold(&mut self, room: usize, things: &str) -> Result<()> {
        let read =
            |item| Holding::read(item, &Language::default()).map_err(Error::into_option_error);
        let holds = blocks::items(things).map(read).collect::<Result<Vec<_>>>()?.concat();
        let (id, name, floor) =
            (self.feature(room).id.clone(), title(self.feature(room)), self.floor(room).clone());
        let is_within =
            |own: &Feature| floor.bounds().inflate(0.1, 0.1).contains_rect(own.geometry.bounds());
        let is_over_bed = |thing: &Feature| {
            let beds = self
                .map
                .features
                .iter()
                .filter(|own| (own.is(role::STREAM) || own.is(role::CHASM)) && !is_within(own));
            thing.is("terrain")
                && beds.filter_map(Feature::polygon).any(|bed| bed.contains(spot(thing)))
        };
        let mut gone = self.things_in(room);
        gone.retain(|&index| {
            let own = self.feature(index);
            let is_fixed = [role::MARKER, role::CAPTION, role::DOOR, role::ENTRANCE, "fixture.key"]
                .iter()
                .any(|name| own.is(name));
            is_within(own) && !(is_fixed || is_stair(own) || is_over_bed(own) || has_own_words(own))
        });
        self.delete(gone);
        let restored = Site::of(&self.map);
        let Some(index) = restored.rooms.iter().position(|own| own.feature.id == id) else {
            return Ok(());
        };
        let mut missing = None;
        for attempt in 0..8 {
            let (mut site, seed) = (Site::of(&self.map), self.seed.nth(attempt));
            site.rooms[index].brief.holds.clone_from(&holds);
            site.rooms[index].brief.label = Some(String::new());
            terrain::hold(&mut site, index, seed);
            site::hold(&mut site, true, seed);
            missing = site.rooms[index].missing.first().copied();
            if missing.is_none() {
                self.write_back(site);
                return Ok(());
            }
        }
        let thing = missing.map(Holding::name).unwrap_or_default();
        Err(refusal(format!("{name} has no place for its {thing}"))
            .with_hint("make it larger, or give it less to hold"))
    }
}
