# Sourced by `build` and `check`: goes to the workspace, and puts a Rust that can make WebAssembly
# on the PATH. All that is built or fetched stays in $work.

cd "$(dirname "${BASH_SOURCE[0]}")/../.."
target=wasm32-unknown-unknown
work=$(mkdir -p "${CARGO_TARGET_DIR:-target}/web" && cd "$_" && pwd)

# The status tells ./test that a tool is missing.
fail() {
  printf '%s\n' "$@" >&2
  exit 77
}

has_target() {
  command -v cargo >/dev/null && [[ -d $(rustc --print target-libdir --target $target) ]]
}

if ! has_target; then
  PATH=$work/rust/bin:$PATH
  if ! has_target; then
    command -v micromamba >/dev/null || fail \
      "The page needs Rust with its WebAssembly target, which is missing. Either" \
      "  - run \`rustup target add $target\`, or" \
      "  - install micromamba, and this script will fetch conda-forge's Rust into $work."
    echo "Rust has no $target target here, so fetching conda-forge's into $work/rust" >&2
    # With a home of its own, micromamba lists the environment nowhere else.
    if [[ -f ~/.condarc ]]; then export CONDARC=${CONDARC:-~/.condarc}; fi
    HOME=$work/mamba micromamba create --yes \
      --root-prefix "$work/mamba" --prefix "$work/rust" --override-channels --channel conda-forge \
      rust=1.96.0 rust-std-$target=1.96.0
    hash -r
  fi
fi

options=(--locked --target-dir "$work")
for_page=("${options[@]}" -p tilegap-web --target "$target" --profile page)
# Every browser that the page supports has 128-bit vectors. The hot loops ask for their own
# inlining, and less of it elsewhere takes a tenth off the download.
export CARGO_TARGET_WASM32_UNKNOWN_UNKNOWN_RUSTFLAGS="-C target-feature=+simd128 -C llvm-args=--inline-threshold=40"
