//! What a sheet says of the whole site: the hook, the situation, the roster, the alarm, rumours and wanderers.

use super::Story;
use super::teller::Context;
use crate::Map;
use crate::lexicon::Phrase;
use crate::map::statements::{Bond, plain, stated};
use crate::map::{Member, Post, Rumour};
use crate::phrase::capitalised;

/// Of each sort, true and false: from the plot, and in all.
const RUMOURS: [usize; 2] = [2, 3];
/// On a level with two parties, the table has so many rows of each.
const SHARED_ENCOUNTERS: [usize; 2] = [6, 4];

impl<'a> Story<'a, '_> {
    pub(super) fn hook(&mut self) -> Option<String> {
        let (party, context) =
            (&self.teller.parties[0], Context { party: Some(0), ..Context::default() });
        let lists = match party.plot() {
            Some(plot) if !plot.hook.is_empty() => vec![&plot.hook],
            _ => vec![&party.folk().situations, &party.folk().stakes],
        };
        let hook = joined(lists.into_iter().map(|list| self.teller.say(list, &context)))?;
        // In a campaign, it must say whom the party deals with, and where.
        let names =
            ["patron", "village"].map(|slot| self.teller.ties.get(slot).map(str::to_lowercase));
        let is_tied = names[0].is_none()
            || names.iter().flatten().all(|own| hook.to_lowercase().contains(own));
        let errand = if is_tied { None } else { self.teller.stock("things.errand", &context) };
        Some(errand.map_or(hook.clone(), |errand| format!("{hook} {}", stated(&errand))))
    }

    /// Puts what ties the site to others where the party is sure to go, and says so on the `first` level.
    pub(super) fn write_thread(&mut self, first: &mut Map) {
        let Some(thread) = self.teller.ties.get("thread").map(String::from) else { return };
        let Some(at) = self.teller.prize_room().or(self.rooms().pop()) else { return };
        let to = self.teller.address(at, 0);
        let told = self.teller.stock("things.thread", &Context::on(0, None).with([("to", to)]));
        let (note, situation) =
            (&mut self.sites[at.level].rooms[at.room].feature.note, &mut first.adventure.situation);
        // It is not marked as generated, so no change to the room takes it away.
        *note = Some(note.take().map_or(thread.clone(), |note| format!("{note}\n\n{thread}")));
        told.inspect(|text| crate::map::statements::append(situation, text));
    }

    /// `place` is the table of the setting that tells of this sort of place.
    pub(super) fn write_overview(&mut self, level: usize, place: &str, map: &mut Map) {
        let mut parties: Vec<usize> =
            self.claims[level].iter().filter_map(|claim| claim.party).collect();
        parties.sort_unstable();
        parties.dedup();
        if self.teller.parties[0].has_story() {
            self.write_story(level, place, &parties, map);
        }
        map.adventure.roster = self.roster(level);
    }

    fn write_story(&mut self, level: usize, place: &str, parties: &[usize], map: &mut Map) {
        let mut situation = Vec::new();
        if level == 0 {
            let home = self.teller.parties[0]
                .plot()
                .map(|_| self.teller.stock("things.home", &Context::on(level, None)));
            situation.push(self.teller.ties.get("lies").map(String::from).or(home.flatten()));
            situation.push(self.teller.stock(&format!("{place}.pasts"), &Context::on(level, None)));
            map.adventure.rumours = self.rumours();
        }
        for &party in parties.iter().filter(|&&party| party > 0 || level == 0) {
            situation.extend(self.aims(level, party));
        }
        situation.extend(self.barriers(level));
        map.adventure.situation = joined(situation);
        map.adventure.alarm = parties
            .iter()
            .filter_map(|&party| self.alarm(level, party, parties.len() > 1))
            .map(|own| stated(&own))
            .collect();
        map.encounters = self.encounters(level, parties).iter().map(|own| stated(own)).collect();
    }

    fn aims(&mut self, level: usize, party: usize) -> Vec<Option<String>> {
        let Some(plot) = self.teller.parties[party].plot() else { return Vec::new() };
        let context = Context::on(level, Some(party));
        let (aim, outcome) =
            (self.teller.say(&plot.aim, &context), self.teller.say(&plot.outcome, &context));
        let rooms = self
            .rooms()
            .into_iter()
            .filter(|at| at.level == level && self.claim(*at).party == Some(party));
        let rooms = rooms.map(|at| &self.room(at).feature);
        let rooms: Vec<String> =
            rooms.filter_map(|room| Some(Bond::Room.tie(room.label.as_ref()?, &room.id))).collect();
        let rooms = rooms.join(", ");
        let whereabouts = match party {
            0 => self.teller.stock("grammar.prize", &context),
            _ => self.teller.joined("ground", [("rooms", &rooms)]),
        };
        vec![
            aim,
            whereabouts,
            outcome.and_then(|text| self.teller.joined("outcome", [("text", &text)])),
        ]
    }

    fn alarm(&mut self, level: usize, party: usize, is_named: bool) -> Option<String> {
        let (folk, context) = (self.teller.parties[party].folk(), Context::on(level, Some(party)));
        // They do the same on every level.
        let alarm = self
            .alarms
            .get(&party)
            .copied()
            .or_else(|| self.teller.deal(&folk.alarm, &context, true))?;
        self.alarms.insert(party, alarm);
        let text = self.teller.sentence(&alarm.text, &context);
        let name = folk.called.as_deref().filter(|_| is_named).map(capitalised);
        name.and_then(|name| self.teller.joined("party", [("name", &name), ("text", &text)]))
            .or(Some(text))
    }

    fn rumours(&mut self) -> Vec<Rumour> {
        let (party, mut all) = (&self.teller.parties[0], Vec::new());
        let context = Context { party: Some(0), ..Context::default() };
        for is_true in [false, true] {
            let own = party.plot().map_or(&[][..], |plot| &plot.rumours[usize::from(is_true)]);
            let lists = [own; RUMOURS[0]]
                .into_iter()
                .chain([&party.folk().rumours[usize::from(is_true)][..]; RUMOURS[1]]);
            let dealt: Vec<&Phrase> = lists
                .filter_map(|list| self.teller.deal(list, &context, false))
                .take(RUMOURS[1])
                .collect();
            all.extend(dealt.into_iter().map(|own| Rumour {
                text: stated(&self.teller.sentence(&own.text, &context)),
                is_true,
            }));
        }
        self.teller.dice.shuffle(&mut all);
        all
    }

    fn encounters(&mut self, level: usize, parties: &[usize]) -> Vec<String> {
        let mut all = Vec::new();
        for (&party, share) in parties.iter().zip(SHARED_ENCOUNTERS) {
            let (folk, context) =
                (self.teller.parties[party].folk(), Context::on(level, Some(party)));
            let list = if folk.encounters.is_empty() && !folk.plots.is_empty() {
                self.teller.lore.list("wild.encounters")
            } else {
                &folk.encounters
            };
            if parties.len() > 1 {
                all.extend(
                    (0..share.min(list.len())).filter_map(|_| self.teller.say(list, &context)),
                );
                continue;
            }
            for own in list {
                all.extend(
                    self.teller
                        .can_tell(&own.text, &context)
                        .then(|| self.teller.sentence(&own.text, &context)),
                );
            }
        }
        all
    }

    /// Party by party, with the wild things last.
    pub(super) fn roster(&self, level: usize) -> Vec<Member> {
        let mut postings: Vec<_> =
            self.teller.postings.iter().filter(|own| own.level == level).collect();
        postings.sort_by_key(|own| {
            (
                own.party.unwrap_or(usize::MAX),
                own.room.is_none(),
                own.creature.count.is_some(),
                own.room,
            )
        });
        let mut roster: Vec<Member> = Vec::new();
        for posting in postings {
            let (name, own) = (stated(&capitalised(&posting.name)), posting.creature);
            let index = roster
                .iter()
                .position(|row| row.name == name && plain(&row.tactics) == own.tactics)
                .unwrap_or_else(|| {
                    let [danger, morale, tactics, stats] =
                        [&own.danger, &own.morale, &own.tactics, &own.stats]
                            .map(|text| if text.is_empty() { String::new() } else { stated(text) });
                    roster.push(Member { name, posts: Vec::new(), danger, morale, tactics, stats });
                    roster.len() - 1
                });
            let Some(room) = posting.room else { continue };
            let (room, count) = (&self.sites[level].rooms[room].feature.id, posting.count as u32);
            match roster[index].posts.last_mut().filter(|post| post.room == *room) {
                Some(post) => post.count += count,
                None => roster[index].posts.push(Post { room: room.clone(), count }),
            }
        }
        roster
    }
}

fn joined(sentences: impl IntoIterator<Item = Option<String>>) -> Option<String> {
    sentences
        .into_iter()
        .flatten()
        .map(|own| stated(&own))
        .reduce(|all, next| format!("{all} {next}"))
}
