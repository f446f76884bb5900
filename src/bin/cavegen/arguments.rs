//! The command line's grammar, built from the library's own list of options.

use crate::help;
use cavegen::{Import, Kind, OptionInfo, Recipe, Sheet};
use clap::{Arg, ArgAction, ArgMatches, Command, value_parser};
use clap_complete::Shell;
use std::path::PathBuf;

pub use cavegen::frontend::{CAMPAIGN, CHANGES, EDIT, RENDER};

/// The most maps in a batch.
const MAX_COUNT: i64 = 10_000;

pub const GALLERY: &str = "gallery";
pub const SERVE: &str = "serve";
pub const STYLES: &str = "styles";
pub const PATTERNS: &str = "patterns";
pub const LANGUAGES: &str = "languages";
pub const RULES: &str = "rules";
pub const COMPLETIONS: &str = "completions";
pub const MAN: &str = "man";
pub const SETTINGS: &str = "settings";
pub const INHABITANTS: &str = "inhabitants";
/// The options of a recipe that a saved map can still take.
pub const RETOUCHES: [&str; 2] = ["title", "scale"];

/// The options that a newcomer needs.
const FIRST_OPTIONS: [&str; 8] =
    ["seed", "rooms", "layout", "title", "style", "view", "page", "output"];

/// How many of a cave's options are listed before any command is named. All of them work there.
#[derive(Clone, Copy, PartialEq)]
pub enum Detail {
    Brief,
    Full,
}

/// The arguments of this run. A command's name may be in any letter case, like every other name.
pub fn matches() -> ArgMatches {
    let (command, mut words) = (command(Detail::Brief), std::env::args_os().collect::<Vec<_>>());
    if let Some(first) = words.get_mut(1)
        && command.find_subcommand(first.to_ascii_lowercase()).is_some()
    {
        first.make_ascii_lowercase();
    }
    command.get_matches_from(words)
}

/// Other kinds' options are hidden and not unknown, so that the error can say whose they are.
fn generating(kind: Kind) -> impl Iterator<Item = Arg> {
    let of_map = Recipe::OPTIONS.iter().map(move |o| option(o, "Map").hide(!kind.takes(&o.name())));
    of_map.chain(drawing(|name| kind.takes(name))).chain(batch())
}

fn making(kind: Kind) -> Command {
    let (about, examples) = help::of_kind(kind);
    // A run needs the options of one command, and building those of the others is slow.
    Command::new(kind.name()).about(about).after_help(examples).defer(|command| {
        let kind = command.get_name().parse().expect("the command is named after its kind");
        command.args(generating(kind))
    })
}

/// The options of reading a map's file, and of drawing it.
fn opening() -> impl Iterator<Item = Arg> {
    let retouches =
        Recipe::OPTIONS.iter().filter(|option| RETOUCHES.contains(&option.name().as_str()));
    retouches.chain(Import::OPTIONS).map(|o| option(o, "Map")).chain(drawing(|_| true))
}

fn editing(command: Command) -> Command {
    let file =
        Arg::new("file").value_name("FILE").required(true).value_parser(value_parser!(PathBuf));
    let flag = |name| Arg::new(name).long(name).help_heading("Changes, made in the order given");
    let change = |(name, value, help)| {
        let arg = flag(name).help(help).action(ArgAction::Append);
        match value {
            "" => arg.num_args(0).default_missing_value("true"),
            _ => arg.value_name(value).allow_negative_numbers(true),
        }
    };
    command
        .arg(file.help("A cave or a dungeon in any file that render opens"))
        .args(CHANGES.map(change))
        .arg(
            flag("setting")
                .value_name("NAME|FILE")
                .help("The setting that new entries are written in (default: the map's own)"),
        )
        .args(opening())
        .after_help(help::EDIT_EXAMPLES)
}

fn rendering(command: Command) -> Command {
    let file = Arg::new("file")
        .value_name("FILE")
        .required(true)
        .num_args(1..)
        .value_parser(value_parser!(PathBuf));
    let help = "A saved .json or .svg, a Dungeon Scrawl .ds, Watabou or donjon JSON, donjon TSV, a grid of characters, or - for standard input. Several go into one PDF, numbered files, or a folder given to -o";
    command.arg(file.help(help)).args(opening()).after_help(help::RENDER_EXAMPLES)
}

pub fn command(detail: Detail) -> Command {
    let listed = |arg: Arg| match detail {
        Detail::Brief if !FIRST_OPTIONS.contains(&arg.get_id().as_str()) => arg.hide(true),
        _ => arg,
    };
    let render =
        Command::new(RENDER).about("Draw saved maps, or other tools' layouts").defer(rendering);
    Command::new("cavegen")
        .args(generating(Kind::Cave).map(listed))
        .version(env!("CARGO_PKG_VERSION"))
        .about(env!("CARGO_PKG_DESCRIPTION"))
        .after_help(help::EXAMPLES)
        .max_term_width(120)
        .args_conflicts_with_subcommands(true)
        .args_override_self(true)
        .subcommands(Kind::ALL.iter().copied().map(making))
        .subcommand(
            Command::new(CAMPAIGN)
                .about("Make a region, its village and its caves, as one book")
                .defer(campaign),
        )
        .subcommand(render)
        .subcommand(
            Command::new(EDIT).about("Change a cave or a dungeon, room by room").defer(editing),
        )
        .subcommand(gallery())
        .subcommand(serve())
        .subcommand(catalogue(STYLES, "List the styles, or print one to start from"))
        .subcommand(catalogue(SETTINGS, "List the settings, or print one to start from"))
        .subcommand(
            catalogue(INHABITANTS, "List the inhabitants, or print one to start from").arg(
                Arg::new("setting")
                    .long("setting")
                    .value_name("NAME|FILE")
                    .help("Whose inhabitants (default bronze)"),
            ),
        )
        .subcommand(catalogue(
            PATTERNS,
            "List the patterns of journeys, or print one to start from",
        ))
        .subcommand(catalogue(LANGUAGES, "List the languages, or print one to start from"))
        .subcommand(Command::new(RULES).about("Print the rules of skirmish terrain, to start from"))
        .subcommand(
            Command::new(COMPLETIONS).about("Print the completions for a shell").arg(
                Arg::new("shell")
                    .value_name("SHELL")
                    .required(true)
                    .ignore_case(true)
                    .value_parser(value_parser!(Shell)),
            ),
        )
        .subcommand(
            Command::new(MAN).about("Print the manual page").arg(
                Arg::new("output")
                    .long("output")
                    .short('o')
                    .value_name("DIR")
                    .value_parser(value_parser!(PathBuf))
                    .help("Write a page for each command into this folder instead"),
            ),
        )
}

fn campaign(command: Command) -> Command {
    let path = |name| Arg::new(name).value_parser(value_parser!(PathBuf));
    let of_map = Recipe::OPTIONS.iter().filter(|own| Kind::Overworld.takes(&own.name()));
    let reworded = |arg: Arg| match arg.get_id().as_str() {
        "sites" => arg.help("How many caves and ruins, 0 to 12 (default 5)"),
        "size" => arg.help("The region's columns and rows (default 120x144)"),
        "scale" => arg.help("What one of its cells stands for (default 0.5km)"),
        "from" => arg.help("Your own land: a greyscale PNG or JPEG heightmap, or a text grid"),
        "view" => arg.help("Whose book it is: gm (default) or player"),
        "page" => arg.help("a4 (default), a3, a5, letter, tabloid, or a size such as 200x300mm"),
        _ => arg,
    };
    let of_book =
        Sheet::OPTIONS.iter().filter(|own| ["view", "page", "language"].contains(&&*own.name()));
    let style = Arg::new("style").long("style").value_name("NAME|FILE").help_heading("Drawing");
    let output =
        path("output").long("output").short('o').value_name("FILE|DIR").action(ArgAction::Append);
    command
        .arg(path("folder").value_name("FOLDER").help("Make the book from the maps that -o has saved here"))
        .args(of_map.map(|own| reworded(option(own, "Map"))))
        .arg(style.help("A built-in style or a TOML file (default ink)"))
        .args(of_book.map(|own| reworded(option(own, "Drawing"))))
        .arg(output.help_heading("Output").help("A PDF for the book, or a folder for its maps; repeatable (default: a PDF named after the region)"))
        .arg(quiet().help_heading("Output"))
        .after_help(help::CAMPAIGN_EXAMPLES)
}

fn gallery() -> Command {
    let path = |name| Arg::new(name).long(name).value_parser(value_parser!(PathBuf));
    Command::new(GALLERY).about("Make a month of maps as a static site").args([
        Arg::new("month")
            .long("month")
            .value_name("YYYY-MM")
            .help("The month to make (default: this one)"),
        path("output")
            .short('o')
            .value_name("DIR")
            .default_value("cavegen-gallery")
            .help("The site's folder, which keeps its earlier months"),
        path("config").value_name("FILE").help(
            "A TOML file with the title, mix, count, seed and your own maps; it is remembered",
        ),
        Arg::new("base-url")
            .long("base-url")
            .value_name("URL")
            .help("Where the site is published; adds an Atom feed"),
        path("handouts")
            .value_name("DIR")
            .help("Also put the players' handouts in this folder, to publish apart from the site"),
        Arg::new("handouts-url")
            .long("handouts-url")
            .value_name("URL")
            .help("Where that folder is published; each page then gives the players' link"),
        path("studio")
            .value_name("DIR")
            .help("Copy the studio's web page from this folder, so that each map opens in it"),
        Arg::new("prune")
            .long("prune")
            .action(ArgAction::SetTrue)
            .help("Remove or replace the month's published maps that the settings no longer give"),
        quiet(),
    ])
}

fn serve() -> Command {
    Command::new(SERVE).about("Open a studio in your browser").args([
        Arg::new("port")
            .long("port")
            .value_name("N")
            .value_parser(value_parser!(u16))
            .default_value("8047")
            .help("The port on this computer, or 0 for any that is free"),
        Arg::new("open").long("open").action(ArgAction::SetTrue).help("Start the browser too"),
        Arg::new("keep")
            .long("keep")
            .value_name("DIR")
            .value_parser(value_parser!(PathBuf))
            .help("Where edited and opened maps are kept (default: among your programs' data)"),
    ])
}

fn batch() -> [Arg; 2] {
    let flag = |name| Arg::new(name).long(name).help_heading("Output");
    [
        flag("count")
            .value_name("N")
            .value_parser(value_parser!(u32).range(1..=MAX_COUNT))
            .help("Make so many maps, from successive seeds, as numbered files"),
        flag("sheet")
            .action(ArgAction::SetTrue)
            .help("Put them on one contact sheet, each under its seed (default count 12)"),
    ]
}

fn quiet() -> Arg {
    Arg::new("quiet")
        .long("quiet")
        .short('q')
        .action(ArgAction::SetTrue)
        .help("Do not say what was written")
}

fn catalogue(name: &'static str, about: &'static str) -> Command {
    Command::new(name)
        .about(about)
        .arg(Arg::new("name").value_name("NAME").help("The one to print"))
}

fn option(option: &OptionInfo, heading: &'static str) -> Arg {
    let arg = Arg::new(option.name()).long(option.name()).help(option.help()).help_heading(heading);
    match option.value_name() {
        "" => arg.action(ArgAction::Set).num_args(0).default_missing_value("true"),
        value => arg.value_name(value).allow_negative_numbers(true),
    }
}

fn drawing(is_listed: impl Fn(&str) -> bool) -> Vec<Arg> {
    let flag = |name| Arg::new(name).long(name).help_heading("Output");
    let style = flag("style")
        .value_name("NAME|FILE")
        .help("A built-in style or a TOML file (default ink; flat for an overworld, lanes or a skirmish; watercolor for a village)");
    let output = [
        flag("output").short('o').value_name("FILE").action(ArgAction::Append).value_parser(value_parser!(PathBuf))
            .help("Where to write; repeatable. The extension picks the format (default: an SVG named after the title)"),
        flag("format").value_name("EXT").help("The format for -o -, which is standard output, or for render's -o FOLDER"),
        flag("report").action(ArgAction::SetTrue).help("Print the map's measures as JSON"),
        quiet().help_heading("Output"),
    ];
    let sheet = Sheet::OPTIONS.iter().map(|o| option(o, "Drawing").hide(!is_listed(&o.name())));
    [style.help_heading("Drawing")].into_iter().chain(sheet).chain(output).collect()
}

/// The name and value of each of `options` that was typed.
pub fn typed<'a>(
    matches: &'a ArgMatches,
    options: &'a [OptionInfo],
) -> impl Iterator<Item = (String, &'a str)> {
    options.iter().filter_map(|option| {
        let value = matches.try_get_one::<String>(&option.name()).ok()??;
        Some((option.name(), value.as_str()))
    })
}
