# Sourced by `build` and `check`: goes to the workspace, and sets the options that make WebAssembly.
# All that is built stays in $work.

cd "$(dirname "${BASH_SOURCE[0]}")/../.."
target=wasm32-unknown-unknown
work=$(mkdir -p "${CARGO_TARGET_DIR:-target}/web" && cd "$_" && pwd)

# The status tells ./test that a tool is missing.
fail() {
  printf '%s\n' "$@" >&2
  exit 77
}

[[ -d $(rustc --print target-libdir --target $target) ]] ||
  fail "The page needs Rust's WebAssembly target: run \`rustup target add $target\`."

options=(--locked --target-dir "$work")
for_page=("${options[@]}" -p tilegap-web --target "$target" --profile page)
# Every browser that the page supports has 128-bit vectors. The hot loops ask for their own
# inlining, and less of it elsewhere takes a tenth off the download.
export CARGO_TARGET_WASM32_UNKNOWN_UNKNOWN_RUSTFLAGS="-C target-feature=+simd128 -C llvm-args=--inline-threshold=40"
