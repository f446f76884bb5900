//! Drops what an audience may not see, before anything is merged, hatched or labelled.

use super::Reveal;
use super::translation::translate;
use crate::geom::{Point, Rect, intersection, line, min_by_cost, storable};
use crate::map::{DoorForm, Feature, Geometry, Spaces, role};
use crate::{Error, Language, Map, Result};

/// In cells: the room round the floor for its hatching.
const MARGIN: f64 = 2.0;

choice! {
    /// Who a sheet is for.
    Audience as "view" {
        /// The game master, who sees everything.
        Gm = "gm",
        /// The players: no numbers, key or secrets.
        Player = "player",
        /// A virtual tabletop that hides unseen rooms itself: secret rooms are drawn behind what
        /// looks like wall, and there are no traps or labels.
        Table = "table",
    }
}

/// A map that holds only what its audience may see. Only this file can make one, and drawing and export
/// take nothing else, so that they cannot be handed a secret by mistake.
pub struct Seen {
    map: Map,
    language: Language,
}

impl Seen {
    /// What the GM sees.
    pub fn whole(map: &Map) -> Self {
        Self { map: map.clone(), language: Language::default() }
    }

    /// The same, to be printed in `language`.
    pub fn in_language(mut self, language: Language) -> Self {
        translate(&mut self.map, &language);
        Self { language, ..self }
    }

    /// Only the part that `crop` cuts from it.
    pub fn narrowed(self, crop: impl FnOnce(&Map) -> Result<Map>) -> Result<Self> {
        Ok(Self { map: crop(&self.map)?, ..self })
    }

    pub fn language(&self) -> &Language {
        &self.language
    }

    pub(super) fn into_map(self) -> Map {
        self.map
    }
}

impl std::ops::Deref for Seen {
    type Target = Map;

    fn deref(&self) -> &Map {
        &self.map
    }
}

impl Map {
    /// What `audience` may see of the `revealed` chambers, or of all.
    pub(crate) fn seen_by(&self, audience: Audience, revealed: Option<&Reveal>) -> Result<Seen> {
        self.filtered(audience, revealed).map(|map| Seen { map, language: Language::default() })
    }

    fn filtered(&self, audience: Audience, revealed: Option<&Reveal>) -> Result<Self> {
        if audience == Audience::Gm && revealed.is_none() {
            return Ok(self.clone());
        }
        if let Some(chart) = self.kind.chart() {
            return match revealed {
                None => Ok(self.reduced_to(chart.for_players(self))),
                Some(_) => Err(Error::option("‘reveal’ is for chambers, and this map has none")
                    .with_hint("leave it out")),
            };
        }
        let shows_secrets = audience != Audience::Player;
        let ground: Vec<Feature> = match revealed {
            Some(revealed) => revealed.ground(self, shows_secrets)?,
            None => {
                let is_shown =
                    |feature: &&Feature| feature.is_ground() && (shows_secrets || !feature.secret);
                self.features.iter().filter(is_shown).cloned().collect()
            }
        };
        let frame = if shows_secrets { self.frame } else { self.frame_for_players(&ground) };
        let mut seen = Self {
            title: self.title.clone(),
            scale: self.scale,
            is_upright: self.is_upright,
            ..Self::new(self.kind, frame, ground)
        };
        let things = things_on(&seen, self, audience);
        seen.features.extend(things);
        if audience == Audience::Gm {
            (seen.hook, seen.encounters, seen.recipe) =
                (self.hook.clone(), self.encounters.clone(), self.recipe.clone());
            seen.adventure = self.adventure.clone();
        } else {
            seen.features =
                seen.features.into_iter().map(|feature| wordless(feature, shows_secrets)).collect();
        }
        seen.assign_ids();
        Ok(seen)
    }

    /// A frame with no bare side that points to a secret, round all that is public and what else is
    /// `shown`. A generated frame is centred on the public rooms already, and is kept so that the GM's
    /// picture and the players' lie over each other.
    fn frame_for_players(&self, shown: &[Feature]) -> Rect {
        let public = self.features.iter().filter(|one| one.is_ground() && !one.secret);
        let area = |feature: &Feature| feature.geometry.bounds();
        let Some(public) = public.map(area).reduce(|a, b| a.union(b)) else { return self.frame };
        let off_centre = public.center() - self.frame.center();
        if self.recipe.contains_key("seed") && off_centre.x.abs().max(off_centre.y.abs()) < 1.0 {
            return self.frame;
        }
        let known = shown.iter().map(area).fold(public, |all, one| all.union(one));
        let fitted = known.inflate(MARGIN, MARGIN).expand().intersect(self.frame);
        if fitted.size().min_side() < 1.0 { self.frame } else { fitted }
    }

    /// A chart with only these features, and no words but its title.
    fn reduced_to(&self, features: Vec<Feature>) -> Self {
        let mut seen = Self::new(self.kind, self.frame, features);
        (seen.title, seen.scale, seen.grids) = (self.title.clone(), self.scale, self.grids.clone());
        seen.field = self.field.clone();
        seen.assign_ids();
        seen
    }
}

/// A chart's features with their names, but no notes and nothing secret.
pub fn public_features(map: &Map, has_labels: bool) -> Vec<Feature> {
    let known = |feature: &Feature| Feature {
        name: feature.name.clone(),
        rank: feature.rank,
        roof: feature.roof,
        code: feature.code,
        team: feature.team,
        cell: feature.cell,
        label: feature.label.clone().filter(|_| has_labels),
        at: feature.at.filter(|_| has_labels),
        ..wordless(feature.clone(), false)
    };
    let public = map.features.iter().filter(|feature| !feature.secret && !feature.is(role::MARKER));
    public.map(known).collect()
}

/// The things of `map` that `audience` may see, as far as they lie on the ground of `shown`.
fn things_on(shown: &Map, map: &Map, audience: Audience) -> Vec<Feature> {
    let spaces = Spaces::of(shown);
    let may_see = |thing: &&Feature| {
        let is_in_secret_room =
            || spaces.at(thing.geometry.middle()).any(|space| shown.features[space].secret);
        match audience {
            Audience::Gm => true,
            _ if [role::ROUTE, role::MARKER, role::TRAIL].iter().any(|own| thing.is(own)) => false,
            _ if thing.symbol().is_some_and(|symbol| symbol.is_annotation) => false,
            _ if !thing.secret => true,
            _ if thing.is(role::DOOR) && thing.form.is_none() => audience == Audience::Table,
            // Furniture is secret only because its room is.
            _ => !thing.symbol().is_some_and(|symbol| symbol.is_hidden) && is_in_secret_room(),
        }
    };
    let things = map.features.iter().filter(|feature| !feature.is_ground()).filter(may_see);
    things.flat_map(|thing| clipped(thing, map, shown, &spaces)).collect()
}

fn clipped(thing: &Feature, map: &Map, shown: &Map, spaces: &Spaces) -> Vec<Feature> {
    let is_shown = |point: Point| spaces.at(point).next().is_some();
    let points = || thing.geometry.parts().into_iter().flatten().copied();
    let is_all_or_nothing =
        [role::TRAIL, role::OPENING, role::ENTRANCE].iter().any(|name| thing.is(name));
    // The arrow at a stair lies on no ground.
    let is_at_stair = || {
        let mut entrances = map.select(role::ENTRANCE).map(|entrance| entrance.geometry.middle());
        entrances.any(|entrance| {
            is_shown(entrance) && points().any(|point| point.distance(entrance) < 0.7)
        })
    };
    // A caption in the rock is shown unless the nearest floor is not.
    let is_by_shown_floor = || {
        let distance = |space: &&Feature| {
            let edges = space.polygon().into_iter().flat_map(|floor| floor.edges());
            line::distance_to_nearest(edges, thing.anchor())
        };
        let public = map.features.iter().filter(|space| space.is_ground() && !space.secret);
        min_by_cost(public, distance).is_some_and(|space| is_shown(space.geometry.middle()))
    };
    if points().all(is_shown)
        || (thing.is(role::CAPTION) && is_by_shown_floor())
        || (thing.is(role::TRAIL) && is_at_stair())
        || (is_all_or_nothing && is_shown(thing.geometry.middle()))
    {
        return vec![thing.clone()];
    }
    let part = |geometry: Geometry| Feature {
        id: String::new(),
        heights: None,
        geometry: geometry.quantised(),
        ..thing.clone()
    };
    match &thing.geometry {
        _ if is_all_or_nothing || thing.is(role::ROUTE) => Vec::new(),
        Geometry::Point(_) => Vec::new(),
        Geometry::Line(points) => {
            line::runs(points, is_shown).into_iter().map(|run| part(run.into())).collect()
        }
        Geometry::Polygon(polygon) => {
            let pieces =
                intersection([polygon], shown.features.iter().filter_map(Feature::polygon));
            pieces.iter().flat_map(storable).map(|piece| part(piece.into())).collect()
        }
    }
}

/// Only a feature's shape and measures, and a caption's text. Even an id may be a GM's own words.
fn wordless(feature: Feature, shows_secrets: bool) -> Feature {
    let label = feature.label.clone().filter(|_| feature.is(role::CAPTION));
    let Feature {
        role,
        secret,
        built,
        form,
        height,
        heights,
        headroom,
        drop,
        depth,
        angle,
        size,
        draw,
        geometry,
        ..
    } = feature;
    let secret = secret && shows_secrets;
    // A lock or a trap does not show from outside.
    let form = form.map(|form| match form {
        DoorForm::Arch | DoorForm::Portcullis => form,
        _ => DoorForm::Plain,
    });
    Feature {
        role,
        secret,
        built,
        form,
        height,
        heights,
        headroom,
        drop,
        depth,
        angle,
        size,
        draw,
        geometry,
        label,
        ..Feature::default()
    }
}
