//! The library as a program outside it sees it. Every line here must compile in every later
//! release, with or without the features.

use cavegen::report::{Measures, Site, Village};
use cavegen::{
    Architecture, Audience, BaseMap, Book, Brief, Campaign, Cells, Change, Crop, Door, DoorForm,
    Edited, Editor, Entry, Error, ErrorKind, Exit, Feature, Format, Geometry, Grid, Import,
    Imported, Inhabitants, Key, Kind, Land, Language, Layout, Legend, Length, Map, OptionInfo,
    OptionType, Output, Page, Patterns, Recipe, Result, Reveal, Room, Rules, Scale, Setting, Sheet,
    Shell, Show, Size, Source, Style, Terrain, Theme, Ties, Walls, Water,
};
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::path::Path;
use std::str::FromStr;

fn is_shared<T: Clone + Debug + Send + Sync + 'static>() {}
fn is_typed<T: FromStr<Err = Error> + Display + PartialEq>() {}
fn is_choice<T: Copy + Eq + Hash>() {}

macro_rules! each {
    ($check:ident: $($type:ty),*) => { $($check::<$type>();)* };
}

macro_rules! setters {
    ($owner:ty: $($name:ident($type:ty)),*) => { $(let _: fn($owner, $type) -> $owner = <$owner>::$name;)* };
}

macro_rules! choices {
    ($($type:ident: $($variant:ident $name:literal),*;)*) => {$(
        is_shared::<$type>();
        is_typed::<$type>();
        is_choice::<$type>();
        $(assert!($type::ALL.contains(&$type::$variant) && $type::$variant.name() == $name);)*
    )*};
}

#[test]
fn choices_keep_their_names() {
    choices! {
        Audience: Gm "gm", Player "player", Table "table";
        Format: Svg "svg", Png "png", Pdf "pdf", Json "json", Markdown "md", Dd2vtt "dd2vtt", Uvtt "uvtt", Warzone "wz", Jpg "jpg", Jpeg "jpeg", Foundry "zip";
        Grid: Square "square", Hex "hex", Dots "dots", None "none";
        Key: Full "full", Names "names", None "none";
        Kind: Cave "cave", Dungeon "dungeon", Overworld "overworld", Lanes "lanes", Skirmish "skirmish", Journey "journey", Village "village";
        Land: Continent "continent", Islands "islands", Archipelago "archipelago", Coast "coast";
        Layout: Chambers "chambers", Warren "warren", Cavern "cavern", Maze "maze", River "river", Rift "rift", Sinkhole "sinkhole", Sea "sea", Mine "mine";
        Architecture: Temple "temple", Tomb "tomb", Stronghold "stronghold", Catacomb "catacomb", Prison "prison", Sewer "sewer";
        Show: Biomes "biomes", Nations "nations", Height "height";
        Terrain: Stream "stream", Shore "shore", Hill "hill";
        Theme: Desert "desert", Alpine "alpine", Urban "urban";
        Walls: Ruled "ruled", Rough "rough";
        Water: None "none", Damp "damp", Stream "stream", Flooded "flooded";
    }
    for name in ["ink", "classic", "flat", "parchment", "sketch", "watercolor", "line", "painted"] {
        assert!(Style::named(name).is_ok(), "{name}");
    }
    for name in ["bronze", "folk"] {
        assert!(Setting::named(name).is_ok(), "{name}");
    }
    for name in ["en", "de", "fr", "es", "fi"] {
        assert!(Language::named(name).is_ok(), "{name}");
    }
    for name in ["trail", "gauntlet", "pilgrimage"] {
        assert!(Patterns::named(name).is_ok(), "{name}");
    }
}

/// It has only to compile.
#[expect(dead_code)]
fn signatures() {
    each!(is_shared: BaseMap, Book, Cells, Error, ErrorKind, Import, Imported, Inhabitants, Legend, Length);
    each!(is_shared: Language, Setting, Map, OptionInfo, Output, Page, Patterns, Recipe, Reveal, Rules, Scale, Sheet, Size, Style);
    each!(is_typed: Legend, Length, Page, Reveal, Scale, Size, Crop, Ties);
    each!(is_shared: Brief, Campaign, Crop, Source, Ties);
    let _ =
        (Import::default(), Page::default(), Rules::default(), Scale::default(), Sheet::default());
    let _ = [
        ErrorKind::InvalidOption,
        ErrorKind::InvalidFile,
        ErrorKind::Unsatisfiable,
        ErrorKind::Export,
    ];

    setters!(Recipe: seed(String), title(&'static str), scale(Scale), size(Size));
    setters!(Recipe: rooms(u32), layout(Layout), loops(u32), entrances(u32), roughness(f64), water(Water));
    setters!(Recipe: inhabitants(Inhabitants), ruin(f64), levels(u32), secrets(u32), aspect(f64));
    setters!(Recipe: setting(Setting), plot(u32));
    setters!(Recipe: land(Land), sea(f64), nations(u32), from(BaseMap), legend(Legend));
    setters!(Recipe: architecture(Architecture), from(Brief), from(Source));
    setters!(Recipe: camps(u32), population(u32), generations(u32), pareto(u32));
    setters!(Recipe: players(u32), wells(u32), base_oil(u32), theme(Theme), rules(Rules), cells(Cells));
    setters!(Recipe: cell_scale(u32), budget(u32), ranks(u32), patterns(Patterns));
    setters!(Sheet: style(Style), view(Audience), reveal(Reveal), key(Key), section(bool), grid(Grid));
    setters!(Sheet: show(Show), grid_span(u32), analysis(bool), stages(bool), game_name(String), page(Page));
    setters!(Sheet: cell(Length), booklet(bool), dpi(u32), px_per_cell(u32), bare(bool), transparent(bool), no_picture(bool), no_light(bool));
    setters!(Import: walls(Walls), legend(Legend), block(u32), way_in(String));
    setters!(Book: subtitle(String));
    setters!(Map: with_scale(Scale));
    setters!(Error: in_file(String));

    let _: [&[OptionInfo]; 3] = [Recipe::OPTIONS, Sheet::OPTIONS, Import::OPTIONS];
    let _: fn(&OptionInfo) -> String = OptionInfo::name;
    let _: [fn(&OptionInfo) -> &'static str; 2] = [OptionInfo::value_name, OptionInfo::help];
    let _: fn(&OptionInfo) -> OptionType = OptionInfo::value_type;
    let _: fn(&OptionInfo) -> Option<std::ops::RangeInclusive<f64>> = OptionInfo::range;
    let _: fn(&OptionInfo) -> Option<String> = OptionInfo::default_value;
    let _: fn(&OptionInfo) -> Vec<&'static str> = OptionInfo::choices;
    let _: fn(&Map) -> Vec<Feature> = |map| map.features().collect();
    let _: fn(&Map) -> Vec<Room> = Map::rooms;
    let _: fn(&Map) -> Vec<Vec<[f64; 2]>> = Map::walls;
    let _: fn(&Map) -> Vec<Door> = Map::doors;
    let _: fn(&Map) -> Vec<Entry> = Map::entries;
    let _: fn(&Map) -> [f64; 4] = Map::frame;
    let _: [fn(&Map) -> Option<&str>; 2] = [Map::hook, Map::situation];
    let _: fn(&Room<'static>) -> Option<&'static str> = Room::aloud;
    let _: fn(&Map) -> String = Map::to_json;
    let _: fn(&Map) -> Measures = Map::measures;
    type Own = Feature<'static>;
    let _: [fn(Own) -> &'static str; 2] = [Own::id, Own::role];
    let _: [fn(Own) -> Option<&'static str>; 4] = [Own::label, Own::name, Own::aloud, Own::note];
    let _: [fn(Own) -> bool; 2] = [Own::is_secret, Own::is_built];
    let _: [fn(Own) -> Option<f64>; 5] =
        [Own::height, Own::headroom, Own::depth, Own::angle, Own::radius];
    let _: fn(Own, &str) -> bool = Own::is;
    let _: fn(Own) -> Option<u8> = Own::team;
    let _: fn(Own) -> [Option<&'static str>; 2] = Own::ends;
    let _: fn(Own) -> Geometry = Own::geometry;
    let _: fn(Room<'static>) -> (Own, Vec<Exit<'static>>) = |room| (room.chamber, room.exits);
    let _: fn(Exit<'static>) -> [Vec<Own>; 2] = |exit| [exit.leads_to, exit.contents];
    let _: fn(Exit) -> (&'static str, bool) = |exit| (exit.side, exit.is_secret);
    let _: fn(Entry<'static>) -> (Own, Vec<Own>) = |entry| (entry.chamber, entry.asides);
    let _: fn(Entry) -> Vec<(String, String)> = |entry| entry.details;
    let _: fn(Door) -> [[f64; 2]; 2] = |door| door.span;
    let _: fn(Door) -> Option<DoorForm> = |door| door.form;
    let _: fn(Kind, &str) -> bool = Kind::takes;
    let _: fn(Kind) -> &'static str = Kind::usual_style;

    let _: fn(Kind) -> Recipe = Recipe::new;
    let _: [fn() -> Recipe; 7] = [
        Recipe::village,
        Recipe::cave,
        Recipe::dungeon,
        Recipe::overworld,
        Recipe::lanes,
        Recipe::skirmish,
        Recipe::journey,
    ];
    let _: fn(Recipe, &str, &str) -> Result<Recipe> = Recipe::set;
    let _: fn(&Recipe) -> Vec<(String, String)> = Recipe::arguments;
    let _: fn(&Recipe) -> Result<Map> = Recipe::generate;
    let _: fn(&Recipe) -> Result<Vec<Map>> = Recipe::generate_all;

    let _: [usize; 2] = [Map::LARGEST_FILE, Sheet::MOST_CONTACTS];
    let _: fn(&[u8]) -> Result<Map> = Map::read;
    let _: fn(&Map) -> Kind = Map::kind;
    let _: fn(&Map) -> &str = Map::title;
    let _: fn(&Map) -> Scale = Map::scale;
    let _: fn(Map, String) -> Result<Map> = Map::with_title;
    let _: fn(&Map) -> String = Map::report;
    let _: fn(&Map) -> Vec<String> = Map::warnings;

    let _: fn() -> Sheet = Sheet::new;
    let _: fn(Sheet, &str, &str) -> Result<Sheet> = Sheet::set;
    let _: fn(&Sheet) -> Vec<(String, String)> = Sheet::arguments;
    let _: fn(&Sheet) -> Option<f64> = Sheet::aspect;
    let _: fn(&Sheet) = Sheet::warm_up;
    let _: fn(&Sheet) -> Result<()> = Sheet::check;
    let _: fn(&Sheet, Kind, Format) -> Result<()> = Sheet::check_format;
    let _: fn(&Sheet, &Map, Format) -> Result<Output> = Sheet::render;
    let _: fn(&Sheet, &[Map]) -> Result<Output> = Sheet::render_pdf;
    let _: fn(&Sheet, &[Map]) -> Result<Output> = Sheet::render_module;
    let _: fn(&Sheet, &[Map], Format) -> Result<Output> = Sheet::render_contacts;
    let _: usize = Campaign::MOST_MAPS;
    let _: fn(&Recipe) -> Result<Campaign> = Campaign::generate;
    let _: fn(Vec<Map>) -> Result<Campaign> = Campaign::of;
    let _: fn(&Campaign) -> &[Map] = Campaign::maps;
    let _: fn(&Campaign, &Sheet) -> Result<Output> = Campaign::render;
    setters!(Recipe: houses(u32), sites(u32), terrain(Terrain), ties(Ties));
    setters!(Sheet: crop(Crop));
    let _: fn(String) -> Book = Book::new;
    let _: fn(Book, String, Map, Sheet) -> Book = Book::map;
    let _: fn(&Book) -> Result<Output> = Book::render;
    let _: fn(&Output) -> &[u8] = Output::bytes;
    let _: fn(Output) -> Vec<u8> = Output::into_bytes;
    let _: fn(&Output) -> &[String] = Output::warnings;
    let _: fn(&Output, [f64; 2]) -> Option<[f64; 2]> = Output::position;

    let _: fn(&Recipe) -> Vec<String> = Recipe::notes;
    let _: fn() -> Import = Import::new;
    let _: fn(Import, &str, &str) -> Result<Import> = Import::set;
    let _: fn(&Import) -> Vec<(String, String)> = Import::arguments;
    let _: fn(&Import, &[u8]) -> Result<Imported> = Import::read;
    let _: fn(&Imported) -> &Map = Imported::map;
    let _: fn(Imported) -> Map = Imported::into_map;
    let _: fn(&Imported) -> bool = Imported::is_only_map;
    let _: fn(&Output) -> bool = Output::holds_map;
    let _: [String; 3] = [Shell::Posix, Shell::PowerShell, Shell::Cmd].map(|own| own.join(["a"]));
    setters!(Sheet: author(String), license(String), language(Language));
    let _: Language = Language::default();
    let _: fn(&Imported) -> &[String] = Imported::warnings;

    macro_rules! from_files {
        ($($type:ty),*) => { $(let _: fn(&str, &[u8]) -> Result<$type> = <$type>::read;)* };
    }
    macro_rules! built_in {
        ($($type:ty),*) => {$(
            let _: fn() -> Vec<&'static str> = <$type>::names;
            let _: fn(&str) -> Result<&'static str> = <$type>::source;
            let _: fn(&str) -> Result<$type> = <$type>::named;
            let _: fn(&$type) -> &str = <$type>::description;
        )*};
    }
    from_files!(BaseMap, Brief, Cells, Inhabitants, Language, Patterns, Rules, Setting, Style);
    built_in!(Inhabitants, Language, Patterns, Setting, Style);
    let _: Result<Setting> = Setting::load("own.toml", |path: &Path| std::fs::read(path));
    let _: fn(&Setting) -> &[String] = Setting::picks;
    let _: fn(&Setting) -> Vec<&str> = Setting::inhabitants_names;
    let _: fn(&Setting, &str) -> Result<Inhabitants> = Setting::inhabitants;
    let _: fn(&Setting, &str) -> Result<&'static str> = Setting::inhabitants_source;
    let _: fn() -> &'static str = Rules::source;
    let _: Result<Style> = Style::load("own.toml", |path: &Path| std::fs::read(path));

    each!(is_shared: Change, Edited, Editor);
    setters!(Editor: with_setting(Setting), with_inhabitants(Inhabitants));
    let _: fn(&Editor, &Map, &Change) -> Result<Edited> = Editor::apply;
    let _: fn(&str, &str) -> Result<Change> = Change::read;
    let _: fn(&Edited) -> &[String] = Edited::warnings;
    let _: fn() -> Editor = Editor::new;
    let _: fn() -> Vec<(String, String)> = Change::palette;
    let _: fn() -> Vec<&'static str> = Change::way_words;
    let _: fn() -> Vec<String> = Change::holdings;
    let _: fn(&Edited) -> &Map = Edited::map;
    let _: fn(Edited) -> Map = Edited::into_map;
    let _: fn(Kind) -> Result<Map> = Map::blank;

    let (text, at, path) = (String::new, [0.0; 2], Vec::new);
    let _ = [
        Change::Remove { room: text() },
        Change::Add { off: text(), words: text(), at: Some(at) },
        Change::Link { from: text(), to: text(), words: text(), at: Some(at) },
        Change::Unlink { from: text(), to: text() },
        Change::Resize { room: text(), factor: 1.5 },
        Change::Reroll { room: text() },
        Change::Hold { room: text(), things: text() },
        Change::Number { room: text(), number: text() },
        Change::Stock { inhabitants: text() },
        Change::Rotate { degrees: 90 },
        Change::Flip,
        Change::Renumber,
        Change::Dig { path: path(), radius: 1.0, built: true },
        Change::Fill { path: path(), radius: 1.0, built: true },
        Change::Flood { path: path(), radius: 1.0 },
        Change::Place { thing: text(), at },
        Change::Move { id: text(), to: at },
        Change::Turn { id: text(), degrees: 1.0 },
        Change::Delete { id: text() },
        Change::Label { text: text(), at, players: true },
        Change::Door { at, form: Some(DoorForm::Locked) },
        Change::Write { id: Some(text()), field: text(), text: text() },
    ];
    let _: fn(Measures) -> (usize, f64) = |measures| match measures {
        Measures::Site(Site {
            rooms, loops, secrets, doors, props, entrances, floor_area, ..
        }) => (rooms + loops + secrets + doors + props + entrances, floor_area),
        Measures::Village(Village { houses, places, fields, lane_length, .. }) => {
            (houses + places + fields, lane_length)
        }
        Measures::World(_) | Measures::Arena(_) | Measures::Skirmish(_) | Measures::Journey(_) => {
            (0, 0.0)
        }
        _ => (1, 0.0),
    };

    let _: fn(u32, u32) -> Size = Size::new;
    let _: fn(Length) -> f64 = Length::millimetres;
    let _: fn(Scale) -> f64 = Scale::amount;
    let _: fn(Scale) -> &'static str = Scale::unit;
    let _: fn(&Error) -> ErrorKind = Error::kind;
    let _: fn(&Error) -> Option<&str> = Error::hint;
    let _: fn(&Error) -> Option<usize> = Error::line;
}

#[test]
fn a_program_makes_saves_and_draws_a_map() -> std::result::Result<(), Box<dyn std::error::Error>> {
    let map = Recipe::dungeon().seed("7").set("rooms", "4")?.title("Mine").generate()?;
    let saved = Sheet::new().render(&map, Format::Json)?;
    assert_eq!(Map::read(saved.bytes())?, map);
    let handout = Sheet::new().view(Audience::Player).page("a5".parse()?);
    assert!(Book::new("Tonight").map("1", map, handout).render()?.bytes().starts_with(b"%PDF"));
    let error = Recipe::cave().rooms(0).generate().unwrap_err();
    assert_eq!(error.kind(), ErrorKind::InvalidOption);
    Ok(())
}
