//! What closes the corridors: doors, arches and portcullises, and the stairs up to the surface.

use crate::geom::{Line, compass, unit};
use crate::kinds::underground::site::{Passage, Shell, Site, sentence};
use crate::map::{DoorForm, Feature, role};
use crate::seed::Seed;

/// Each has a sentence in the key, so there are never many.
const ROOMS_PER_PORTCULLIS: usize = 10;

pub fn add_entrance_stairs(shell: &mut Shell) {
    for passage in
        shell.passages.iter_mut().filter(|passage| passage.is_built && passage.to.is_none())
    {
        let (foot, top) = (
            passage.cross_sections[2].midpoint(),
            passage.cross_sections[passage.cross_sections.len() - 1],
        );
        let out = unit(top.midpoint() - foot);
        passage.things.push(Feature::new(role::STAIRS, vec![top.midpoint() - out * 0.1, foot]));
        shell.outside.extend([
            Feature::new(role::ENTRANCE, vec![top.p0, top.p1]),
            Feature::new(
                role::TRAIL,
                [1.5, 0.65].map(|distance| top.midpoint() + out * distance).to_vec(),
            ),
        ]);
    }
}

/// A door across the cell of `passage` that adjoins `room`.
pub fn door(passage: &Passage, room: usize, form: DoorForm) -> Feature {
    let Line { p0, p1 } = passage.cross_sections_from(room)[1];
    Feature { form: Some(form), ..Feature::new(role::DOOR, vec![p0, p1]) }
}

/// The words that tell of a door from the first of its two rooms, which is where the key puts them.
pub fn slots(passage: &Passage) -> Vec<(&'static str, String)> {
    let ends = [passage.from, passage.to.unwrap_or(passage.from)];
    let (near, far) = (ends[0].min(ends[1]), ends[0].max(ends[1]));
    let cross_sections = passage.cross_sections_from(near);
    let to = if near == far { "the stairs".into() } else { (far + 1).to_string() };
    vec![
        ("side", compass(cross_sections[1].midpoint() - cross_sections[0].midpoint()).to_owned()),
        ("to", to),
    ]
}

pub fn hang(site: &mut Site, seed: Seed) {
    let mut portcullises = 0;
    for index in 0..site.passages.len() {
        let passage = &site.passages[index];
        let is_entrance = passage.to.is_none();
        if !passage.is_built || !(passage.is_bare() || is_entrance) {
            continue;
        }
        let ends = [passage.from, passage.to.unwrap_or(passage.from)];
        // Twins get the same door.
        let [a, b] = ends.map(|room| site.rooms[room].ground.polygon.bounds().area() as i64);
        let dice = &mut seed.at(a + b, a * b).nth(passage.cross_sections.len()).dice();
        let is_grand = ends.contains(&site.hall) || is_entrance;
        let form = match dice.unit() {
            luck if luck < if is_entrance { 0.4 } else { 0.12 }
                && portcullises * ROOMS_PER_PORTCULLIS < site.rooms.len() - 1 =>
            {
                DoorForm::Portcullis
            }
            luck if luck > if is_grand { 0.6 } else { 0.82 } => DoorForm::Arch,
            _ => DoorForm::Plain,
        };
        let mut doors = vec![door(passage, ends[1], form)];
        if form == DoorForm::Portcullis {
            portcullises += 1;
            doors[0].note = Some(sentence("portcullis", &slots(passage), dice));
        } else if passage.length() > 3.5 {
            doors.push(door(passage, ends[0], DoorForm::Plain));
        }
        site.passages[index].things.extend(doors);
    }
}
