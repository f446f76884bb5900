#!/bin/sh
# Makes the showcase again. CAVEGEN may name a binary to use.
set -eu
cd "$(dirname "$0")"

map() {
    file=$1
    shift
    ${CAVEGEN:-cargo run --release --quiet --} "$@" --quiet -o "$file"
}

map cave.png --seed 9 --layout river --rooms 9 --aspect 0.52 --bare --dpi 170
map sheet.png --seed 716 --layout river --dpi 150
map temple.png dungeon --seed 3 --architecture temple --ruin 0.35 --key names --dpi 130
map sea.jpg --seed 1 --layout sea --style watercolor --key names --dpi 120
map rift.jpg --seed 4 --layout rift --style parchment --key names --dpi 120
map sewer.jpg dungeon --seed 1 --architecture sewer --style watercolor --key names --dpi 120
map stronghold.png dungeon --seed 2 --architecture stronghold --style classic --key names --dpi 100
map painted.jpg --seed 5 --rooms 5 --layout sea --water stream --aspect 0.8 --view table --px-per-cell 44
map village.jpg village --seed 406 --dpi 120
map world.jpg overworld --seed 240 --style parchment --dpi 120
map journey.jpg journey --seed 11 --style parchment --dpi 100
map skirmish.jpg skirmish --seed 540 --theme alpine --page 200x260mm --dpi 100
map arena.png lanes --seed 7 --analysis --page fit --dpi 75
