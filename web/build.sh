#!/usr/bin/env bash
# Builds the studio as a static site. Needs Rust with the target wasm32-unknown-unknown, Node.js, Binaryen and Zopfli.
set -euo pipefail

fail() {
    printf 'error: %s\n  hint: %s\n' "$1" "$2" >&2
    exit 2
}

[ $# = 1 ] || fail "web/build.sh takes one folder" "run web/build.sh site"
if [ -n "$(ls -A -- "$1" 2>/dev/null)" ] && ! { [ -f "$1/files.txt" ] && [ -f "$1/first.bin" ]; }; then
    fail "$1 holds other files" "name an empty folder, or one that this script made"
fi
[ -d "$(rustc --print target-libdir --target wasm32-unknown-unknown)" ] ||
    fail "this Rust cannot build for the web" "run rustup target add wasm32-unknown-unknown"
command -v node >/dev/null || fail "there is no node" "install Node.js"
command -v zopfli >/dev/null || fail "there is no zopfli" "install Zopfli"
binaryen=$(wasm-split --version 2>/dev/null | cut -d ' ' -f 3) || true
[ "${binaryen:-0}" -ge 121 ] || fail "there is no wasm-split of version 121 or later" "install a recent Binaryen"
mkdir -p -- "$1"
out=$(CDPATH='' cd -- "$1" && pwd)
cd "$(dirname "$0")/.."
target=${CARGO_TARGET_DIR:-target}

cargo build --locked --package cavegen-web --profile web --target wasm32-unknown-unknown

# The tool must be of the very version that the module was built with.
version=$(cargo pkgid --locked wasm-bindgen)
version=${version##*@}
tools=$target/wasm-bindgen-$version
[ -d "$tools/bin" ] ||
    cargo install --locked --debug --root "$tools" --version "$version" --bin wasm-bindgen wasm-bindgen-cli

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
site=$work/site
cp -R src/studio/web "$site"
cp web/site/*.js web/site/*.json web/site/*.png "$site"
rm "$site/offline.js"
cat LICENSE-MIT LICENSE-APACHE fonts/*-OFL.txt >"$site/licences.txt"
"$tools/bin/wasm-bindgen" --target bundler --no-typescript --remove-name-section --out-dir "$work" --out-name engine \
    "$target/wasm32-unknown-unknown/web/cavegen_web.wasm"
cp "$work/engine_bg.js" "$site/glue.js"

# The functions that a first cave does not run go in a second module, which loads once that cave is on show.
cp web/package.json "$work"
wasm-split --instrument "$work/engine_bg.wasm" -o "$work/instrumented.wasm"
node web/profile.mjs "$site" "$work/instrumented.wasm" >"$work/profile"
wasm-split --quiet --profile "$work/profile" "$work/engine_bg.wasm" -o1 "$work/first" -o2 "$work/rest"
# The first map waits on the first module, and Zopfli's gzip of it is 4% smaller.
zopfli --i1 -c "$work/first" >"$site/first.bin"
gzip -9 -n <"$work/rest" >"$site/rest.bin"

names=$(cd "$site" && find . -type f | cut -c 3- | LC_ALL=C sort)
echo "$names" >"$site/files.txt"
digest=$(cd "$site" && xargs cat <files.txt | cksum)
sed "s/\"unbuilt\"/\"$digest\"/" web/site/offline.js >"$site/offline.js"

cp -R "$site"/* "$out"
echo "Built the studio in $out. Put that folder on any web host." >&2
