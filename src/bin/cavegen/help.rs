//! The words round the options in `--help`.

use cavegen::Kind;

pub const EXAMPLES: &str = "\
Examples:
  cavegen --style ink -o cave.svg
  cavegen dungeon --seed goblins --rooms 20 -o dungeon.pdf -o dungeon.json
  cavegen render dungeon.json --view player -o handout.png
  cavegen serve --open

Each command lists all its own options, as in: cavegen cave --help";

pub const RENDER_EXAMPLES: &str = "\
Examples:
  cavegen render cave.svg --style parchment -o cave.png
  cavegen render cave.json --view player --cell 1in -o tiles.pdf
  cavegen render keep-1.json keep-2.json -o keep.pdf
  cavegen render maps --style classic --format png -o restyled";

pub const EDIT_EXAMPLES: &str = "\
Examples:
  cavegen edit cave.svg --remove 5 --add 4:secret -o cave.svg
  cavegen edit cave.json --link 3-outside --resize 2:1.5 --renumber -o new.json -o new.pdf
  cavegen edit sketch.ds --inhabitants cult -o temple.svg";

pub const CAMPAIGN_EXAMPLES: &str = "\
Examples:
  cavegen campaign -o book.pdf
  cavegen campaign --seed valley --sites 3 --style parchment -o book.pdf -o valley
  cavegen campaign valley --view player -o players.pdf";

/// What the command for `kind` does, and its examples.
pub fn of_kind(kind: Kind) -> (&'static str, String) {
    let (about, examples) = match kind {
        Kind::Dungeon => (
            "Make a built dungeon",
            ["--ruin 0.4 --levels 3 -o dungeon.pdf", "--count 12 --sheet -o pick.png"],
        ),
        Kind::Overworld => (
            "Make a world of lands, seas and nations",
            [
                "--style parchment --grid hex -o world.pdf -o world.md",
                "--land islands --show nations -o world.png",
            ],
        ),
        Kind::Lanes => (
            "Make a fair arena of three lanes",
            ["--analysis -o arena.png", "--camps 5 --pareto 3 -o arena.svg"],
        ),
        Kind::Skirmish => (
            "Make strategy terrain, with bases and oil",
            ["--players 2 --theme alpine -o duel.wz -o duel.png", "--stages -o stages.png"],
        ),
        Kind::Journey => (
            "Make branching routes from a start to a boss",
            [
                "--style parchment -o journey.png",
                "--ranks 2 --patterns gauntlet -o journey.pdf -o journey.md",
            ],
        ),
        Kind::Village => (
            "Make a village, with its people and their troubles",
            ["-o village.pdf", "--houses 80 --terrain shore --style ink -o port.png -o port.md"],
        ),
        Kind::Cave => (
            "Make a natural cave (the default)",
            [
                "--seed goblins --rooms 20 --layout warren -o cave.png -o cave.json",
                "--booklet -o cave.pdf -o foundry-module.zip -o cave.dd2vtt",
            ],
        ),
        _ => ("Make a map of this kind", ["-o map.svg", "--style parchment -o map.pdf"]),
    };
    let lines = examples.map(|example| format!("\n  cavegen {kind} {example}"));
    (about, format!("Examples:{}", lines.concat()))
}
