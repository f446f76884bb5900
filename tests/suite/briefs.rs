//! Maps made from a GM's key.

use crate::layout::assert_sound;
use crate::support::{
    Dice, Saved, formats_for_rooms, render_small, reopen, sweep, text, try_cases,
};
use cavegen::{Architecture, Audience, Brief, Format, Inhabitants, Kind, Layout, Recipe, Sheet};
use geo::{BoundingRect, Intersects, Line, Point};
use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};
use serde_json::Value;

pub const SAMPLES: [&str; 2] =
    [include_str!("../briefs/drowned-shrine.md"), include_str!("../briefs/plain-tomb.md")];
const KINDS: [Kind; 2] = [Kind::Cave, Kind::Dungeon];

fn recipe(kind: Kind, key: &str) -> Recipe {
    Recipe::new(kind).from(
        Brief::read("key.md", key.as_bytes()).unwrap_or_else(|error| panic!("{error} in {key}")),
    )
}

/// The rooms that each network of passages joins, as in `1-2` or `1-out`, from the geometry alone.
fn ways(saved: &Saved) -> Vec<String> {
    let (mut ways, mut left) = (Vec::new(), saved.with_role("passage"));
    while let Some(first) = left.pop() {
        let network = saved.network(first);
        left.retain(|other| !network.iter().any(|own| std::ptr::eq(*own, *other)));
        let mut ends: Vec<&str> = network
            .iter()
            .flat_map(|way| saved.at(way, "chamber"))
            .map(|room| room.text("label"))
            .collect();
        ends.sort_by_key(|label| (label.len(), *label));
        ends.extend(network.iter().flat_map(|way| saved.at(way, "entrance")).map(|_| "out"));
        ways.push(ends.join("-"));
    }
    let inside =
        saved.with_role("entrance").into_iter().filter(|own| saved.at(own, "passage").is_empty());
    ways.extend(inside.map(|own| format!("{}-out", saved.at(own, "chamber")[0].text("label"))));
    ways.sort();
    ways
}

#[test]
fn the_shrine_has_its_rooms_ways_words_and_contents() {
    for kind in KINDS {
        sweep(&recipe(kind, SAMPLES[0]), 3, |saved| {
            assert_sound(saved, 7);
            assert_eq!(
                ways(saved),
                ["1-2", "1-3", "1-out", "2-4", "3-4", "3-5", "4-6", "5-out", "6-7", "7-out"]
            );
            let room = |number: u32| saved.with_id(&format!("c{number}"));
            assert_eq!(
                (saved.map.title(), room(6).text("name")),
                ("The Drowned Shrine", "Chief's Hall")
            );
            assert_eq!(room(4).text("note"), "One cut rope would strand the chief.");
            assert!(
                saved.map.hook().unwrap().starts_with("The Reed clan's herds")
                    && room(7).is_secret()
            );
            for (number, role, count) in [
                (2, "prop", 6),
                (2, "prop.bedroll", 5),
                (3, "prop.altar", 1),
                (3, "water.pool", 1),
                (4, "chasm", 1),
                (4, "terrain.rope-bridge", 1),
                (6, "prop", 3),
            ] {
                assert_eq!(
                    saved.at(room(number), role).len(),
                    count,
                    "{role} in {number} of {}",
                    saved.name
                );
            }
            let (lake, altar) =
                (saved.at(room(3), "water.pool")[0], saved.at(room(3), "prop.altar")[0]);
            let islands = lake
                .polygon()
                .interiors()
                .iter()
                .map(|ring| geo::Polygon::new(ring.clone(), Vec::new()));
            assert_eq!(islands.filter(|island| island.intersects(&altar.point())).count(), 1);
            assert!(!saved.at(room(1), "palisade").is_empty());
            assert!(
                [1, 3, 5]
                    .into_iter()
                    .all(|number| !saved.at(room(number), "water.stream").is_empty())
            );
        });
    }
}

#[test]
fn a_secret_way_out_is_not_on_the_handout() {
    let key = "## 1. Porch\nExits: outside; 2; 3\n## 2. Den\nExits: the outside (secret); 3 (secret)\n## 3. Store";
    for (kind, key) in KINDS.into_iter().flat_map(|kind| [(kind, key), (kind, SAMPLES[0])]) {
        sweep(&recipe(kind, key), 1, |saved| {
            let mut public = saved.json.clone();
            public["features"].as_array_mut().unwrap().retain(|feature| feature["secret"] != true);
            let (public, sheet) =
                (reopen(&public), Sheet::new().view(Audience::Player).dpi(20).px_per_cell(5));
            assert_eq!(
                Saved::of(&public).with_role("entrance").len() + 1,
                saved.with_role("entrance").len()
            );
            assert!(!ways(&Saved::of(&public)).contains(&"2-3".into()));
            assert!(formats_for_rooms().all(|format| render_small(&sheet, &saved.map, format)
                == render_small(&sheet, &public, format)));
        });
    }
}

#[test]
fn each_word_of_a_way_is_drawn() {
    let words = [
        ("steps", "steps stairs"),
        ("climb", "ledge"),
        ("squeeze", "terrain.squeeze"),
        ("swim", "water.pool"),
        ("river", "water.stream"),
        ("chasm", "chasm"),
        ("rope bridge", "terrain.rope-bridge"),
        ("rails", "rails"),
        ("locked", "door"),
        ("secret", "door"),
    ];
    try_cases(2 * words.len() as u32, |number, _| {
        let (word, roles) = words[number as usize / 2 % words.len()];
        // It is on a loop, where heights are hardest to meet.
        let key = format!("## 1\nExits: outside, 2, 3\n## 2\nExits: 3 ({word})\n## 3");
        let saved = Saved::of(
            &recipe(KINDS[number as usize % 2], &key).seed(number.to_string()).generate().unwrap(),
        );
        let way = saved
            .at(saved.with_id("c2"), "passage")
            .into_iter()
            .find(|way| way.touches(saved.with_id("c3")))
            .unwrap();
        assert!(
            roles.split(' ').any(|role| !saved.at(way, role).is_empty()),
            "{word} in {}",
            saved.name
        );
    });
}

#[test]
fn a_generated_key_makes_a_map_with_the_same_ways() {
    let caves = Layout::ALL.iter().map(|&layout| Recipe::cave().layout(layout));
    for original in
        caves.chain(Architecture::ALL.iter().map(|&own| Recipe::dungeon().architecture(own)))
    {
        sweep(&original, 1, |saved| {
            let again = recipe(saved.map.kind(), &text(&saved.map, Format::Markdown)).generate();
            let again =
                Saved::of(&again.unwrap_or_else(|error| panic!("{error} from {}", saved.name)));
            assert_eq!(ways(&again), ways(saved), "{}", saved.name);
            for (new, old) in again.with_role("chamber").into_iter().zip(saved.with_role("chamber"))
            {
                assert_eq!(
                    (new.text("name"), new.is_secret()),
                    (old.text("name"), old.is_secret())
                );
                assert!(new.text("note").starts_with(old.text("note")), "{}", saved.name);
            }
            assert_eq!(
                [&again.json["hook"], &again.json["encounters"]],
                [&saved.json["hook"], &saved.json["encounters"]]
            );
        });
    }
}

/// The edges of a connected graph that can be drawn flat, with at most six at a vertex.
fn flat_graph(rooms: usize, dice: &mut Dice) -> Vec<[usize; 2]> {
    let places: Vec<Point> = (0..rooms).map(|_| Point::new(dice.random(), dice.random())).collect();
    let line = |[a, b]: [usize; 2]| Line::new(places[a], places[b]);
    let mut pairs: Vec<[usize; 2]> = (0..rooms).flat_map(|b| (0..b).map(move |a| [a, b])).collect();
    pairs.sort_by_key(|&pair| (1e6 * line(pair).dx().hypot(line(pair).dy())) as i64);
    let (mut edges, mut groups, density) =
        (Vec::<[usize; 2]>::new(), Vec::from_iter(0..rooms), dice.random::<f64>());
    for pair in pairs {
        let is_full = |room: &usize| edges.iter().filter(|edge| edge.contains(room)).count() == 6;
        let crosses = |edge: &[usize; 2]| {
            !edge.iter().any(|end| pair.contains(end)) && line(*edge).intersects(&line(pair))
        };
        let [own, other] = pair.map(|room| groups[room]);
        if (own != other || dice.random_bool(density * density))
            && !pair.iter().any(is_full)
            && !edges.iter().any(crosses)
        {
            groups.iter_mut().filter(|group| **group == other).for_each(|group| *group = own);
            edges.push(pair);
        }
    }
    edges.shuffle(dice);
    if groups.iter().all(|&group| group == groups[0]) { edges } else { flat_graph(rooms, dice) }
}

#[test]
fn any_flat_graph_gets_exactly_its_ways() {
    try_cases(10, |number, dice| {
        let rooms = dice.random_range(2..=if number % 5 == 0 { 60 } else { 20 });
        let (edges, entrance) = (flat_graph(rooms, dice), dice.random_range(0..rooms));
        let room = |room: usize| {
            let exits =
                edges.iter().filter(|edge| edge[0] == room).map(|edge| (edge[1] + 1).to_string());
            let exits: Vec<String> =
                exits.chain((room == entrance).then(|| "outside".into())).collect();
            let size =
                ["tiny", "small", "small", "medium", "medium", "large"].choose(dice).unwrap();
            format!("## {}. Room\nSize: {size}\nExits: {}\n\n", room + 1, exits.join(", "))
        };
        let key: String = (0..rooms).map(room).collect();
        let saved = Saved::of(&recipe(KINDS[number as usize % 2], &key).generate().unwrap());
        let mut asked: Vec<String> =
            edges.iter().map(|[a, b]| format!("{}-{}", a + 1, b + 1)).collect();
        asked.push(format!("{}-out", entrance + 1));
        asked.sort();
        assert_eq!(ways(&saved), asked);
        assert_sound(&saved, rooms);
    });
}

#[test]
fn rings_within_rings_are_laid_out() {
    let room = |room: usize| {
        let onward = if room < 45 { (room + 4).to_string() } else { "outside".into() };
        format!(
            "## {}\nSize: tiny\nExits: {}, {onward}\n",
            room + 1,
            room / 3 * 3 + (room + 1) % 3 + 1
        )
    };
    let key: String = (0..48).map(room).collect();
    assert_eq!(ways(&Saved::of(&recipe(Kind::Dungeon, &key).generate().unwrap())).len(), 96);
}

#[test]
fn sizes_and_directions_are_heeded() {
    let key = "## 1\nSize: tiny\nExits: west to the outside; north to 2; east to 3\n## 2\nSize: huge\n## 3\nSize: 40 by 40 ft";
    for kind in KINDS {
        sweep(&recipe(kind, key), 3, |saved| {
            let [first, north, east] =
                ["c1", "c2", "c3"].map(|id| saved.with_id(id).polygon().bounding_rect().unwrap());
            assert!(
                north.center().y < first.min().y && east.center().x > first.max().x,
                "{}",
                saved.name
            );
            assert!(
                north.width() * north.height() > 140.0 && (5.0..13.0).contains(&east.width()),
                "{}",
                saved.name
            );
        });
    }
}

#[test]
fn only_a_room_with_no_note_or_contents_is_stocked() {
    for (name, has_props) in [("cult", true), ("none", false)] {
        let map = recipe(Kind::Dungeon, SAMPLES[1])
            .inhabitants(Inhabitants::named(name).unwrap())
            .generate();
        let saved = Saved::of(&map.unwrap());
        let is_furnished = |id: &str| !saved.at(saved.with_id(id), "prop").is_empty();
        assert_eq!(["c1", "c2", "c4"].map(is_furnished), [has_props, false, false]);
        assert_eq!(saved.with_id("c1").text("name"), "Porch");
    }
}

#[test]
fn a_key_reads_the_same_however_it_was_typed() {
    let map = |bytes: &[u8]| -> Value {
        let recipe = Recipe::cave().from(Brief::read("key.md", bytes).unwrap());
        recipe.generate().unwrap().to_json().parse().unwrap()
    };
    let clean = "# Den\n\n## 1. Porch\n\nWet, and cold.\n\nExits: the outside; 2 (locked, long)\n\n## 2. Cat and Mouse\n\nSize: small\n\nHolds: bedroll ×2, chest\n";
    let wide: Vec<u8> =
        format!("\u{feff}{clean}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(map(&wide), map(clean.as_bytes()));
    for (old, new) in [
        ("\n", "\r\n"),
        ("\n", "\r"),
        (" ", "\u{a0}"),
        ("# Den", "\u{feff}---\ntags: [cave]\n---\n# Den\n<!-- a comment -->"),
        ("Exits:", "- **EXITS:**"),
        ("Holds:", "* __holds__:"),
        ("## 1. Porch", "## Upper caves\n\n### Room 1: Porch"),
        ("Wet, and", "Wet,\nand"),
        ("outside; 2", "Outside,\n  to cat and mouse"),
        ("the outside; 2 (locked, long)", "\n- outside\n- room 2 (Locked door; long)"),
        ("bedroll ×2, chest", "2 Bedrolls and a chest."),
        ("small\n\n", "Small\n"),
    ] {
        assert_eq!(map(clean.replace(old, new).as_bytes()), map(clean.as_bytes()), "{new:?}");
    }
}

#[test]
fn each_mistake_gets_its_line_and_a_suggestion() {
    for (old, new, line, hint) in [
        ("3, 4, False", "3, 9, False", 9, "## 9. Name"),
        ("False Tomb (locked)", "False Tome (locked)", 9, "`False Tomb`"),
        ("(locked)", "(lokced)", 9, "`locked`"),
        (", False Tomb (locked)", "", 18, "give it an exit"),
        ("holds: well", "holds: wel", 16, "`well`"),
        ("size: small", "size: smal", 19, "`small`"),
        ("size: small", "size: tiny\nholds: lake", 18, "larger size"),
        ("outside, ", "", 3, "the outside"),
        ("## 5. False", "## 4. False", 18, "number of its own"),
        ("exits: 4", "exits: 3", 12, "another room"),
    ] {
        let error = Brief::read("own.md", SAMPLES[1].replacen(old, new, 1).as_bytes()).unwrap_err();
        assert!(error.to_string().starts_with(&format!("own.md:{line}: ")), "{error}");
        assert!(error.hint().unwrap().contains(hint), "{error}: {:?}", error.hint());
    }
}

#[test]
fn ways_that_must_cross_get_one_to_drop() {
    let key = "## 1\nExits: outside, 4, 5, 6\n## 2\nExits: 4, 5, 6\n## 3\nExits: 4, 5, 6\n## 4\n## 5\n## 6";
    let error = Brief::read("own.md", key.as_bytes()).unwrap_err();
    assert_eq!((error.line(), error.hint()), (Some(6), Some("drop the way from room 3 to room 6")));
    assert!(recipe(Kind::Cave, &key.replace("4, 5, 6\n## 4", "4, 5\n## 4")).generate().is_ok());
}

#[test]
fn an_option_that_the_key_decides_is_refused() {
    let error = recipe(Kind::Cave, SAMPLES[1]).rooms(9).generate().unwrap_err();
    assert!(error.to_string().contains("‘rooms’"), "{error}");
}
