#!/bin/sh
# Makes the showcase again. CAVEGEN may name a binary to use.
set -eu
cd "$(dirname "$0")"

map() {
    file=$1
    shift
    ${CAVEGEN:-cargo run --release --quiet --} "$@" --quiet -o "$file.png"
}

map cave --seed 9007 --dpi 130
map cavern --seed 13 --layout cavern --water stream --style watercolor --dpi 75
map maze --seed 14 --layout maze --style parchment --dpi 75
map warren --seed 21 --layout warren --style sketch --dpi 75
map ruin dungeon --seed 12 --ruin 0.4 --style parchment --dpi 75
map dungeon dungeon --seed 11 --style classic --dpi 85
map temple dungeon --seed 310 --dpi 100
map journey journey --seed 11 --style parchment --dpi 80
map world overworld --seed 240 --style parchment --dpi 90
map islands overworld --seed 8 --land islands --dpi 85
map arena lanes --seed 7 --analysis --page fit --dpi 75
map skirmish skirmish --seed 540 --theme alpine --page 200x260mm --dpi 95
${CAVEGEN:-cargo run --release --quiet --} village --seed 406 --dpi 90 --quiet -o village.jpg
${CAVEGEN:-cargo run --release --quiet --} --seed 9503 --rooms 5 --layout river --view table --px-per-cell 30 --quiet -o painted.jpg
