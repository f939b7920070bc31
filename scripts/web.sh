#!/usr/bin/env bash
# Builds ktour's page into target/site, after installing what that needs.
set -euo pipefail
cd "$(dirname "$0")/.."
root=$PWD

usage() {
    cat <<'END'
usage: scripts/web.sh [build | serve [PORT] | lint | test | bench]

  build  make target/site, a folder that any static web server can publish (the default)
  serve  build it, and serve it on 127.0.0.1, by default on port 8000
  lint   build it, and run tsc, ESLint and Prettier
  test   build it and the ktour program, and run the page's tests in the chromium on PATH or in $CHROMIUM.
         $KTOUR names a program that is built already
  bench  build it, and print results/web.md
END
}

command=${1:-build}
case $command in
    build | serve | lint | test | bench) ;;
    -h | --help) usage && exit ;;
    *) usage >&2 && exit 2 ;;
esac

have() { command -v "$1" >/dev/null; }
fail() { echo "error: $1" >&2 && exit 1; }
have npm || fail "the page is built with Node.js 20.19 or later and npm, which are not installed"

# Rust for WebAssembly is the usual toolchain if it has the target. Otherwise it is conda-forge's, or rustup adds the target.
target=wasm32-unknown-unknown
toolchain=$root/target/wasm-toolchain
wasm_path=$PATH
if [ ! -d "$(rustc --print target-libdir --target $target)" ]; then
    if [ ! -d "$toolchain/lib/rustlib/$target" ] && have micromamba; then
        micromamba create --quiet --yes --prefix "$toolchain" --channel conda-forge rust=1.96.0 rust-std-$target=1.96.0 >&2
    fi
    if [ -d "$toolchain/lib/rustlib/$target" ]; then
        wasm_path=$toolchain/bin:$PATH
    elif ! have rustup || ! rustup target add $target; then
        fail "Rust lacks the target $target. Install rustup or micromamba, and run this again"
    fi
fi

# A folder of its own keeps two compilers from undoing each other's work. SAT solvers recurse deeply, so the stack is large.
PATH=$wasm_path cargo rustc --locked --package ktour-web --target $target --profile web --target-dir target/wasm \
    -- -C link-arg=-zstack-size=$((32 << 20))
cargo run --quiet --locked --package ktour-bindgen -- target/wasm/$target/web/ktour_web.wasm crates/web/generated

cd crates/web
[ node_modules/.package-lock.json -nt package-lock.json ] || npm ci --no-audit --no-fund >&2
site=$root/target/site
rm -rf "$site"
npx esbuild page/main.tsx page/worker.ts page/style.css --bundle --minify --format=esm --target=es2022 --log-level=warning \
    --outdir="$site"
cp page/index.html page/icon.svg generated/ktour_bg.wasm "$site"
node licences.js >"$site/licences.txt"

case $command in
    build) echo "$site" ;;
    # Without the flag to watch, the server would end if its standard input did.
    serve) exec npx esbuild --serve="127.0.0.1:${2:-8000}" --servedir="$site" --watch=forever --log-level=info ;;
    lint) npx tsc && npx eslint --max-warnings 0 && npx prettier --check . ;;
    test)
        [ -n "${KTOUR:-}" ] || cargo build --locked --package ktour --target-dir "$root/target"
        node --test --test-concurrency=1 tests/*.test.js
        ;;
    bench) node tests/bench.js ;;
esac
