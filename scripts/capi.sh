# shellcheck shell=bash
# Sourced by the scripts that build the C library. It reads their options into $profile and $out.

# shellcheck source=scripts/needs.sh
source "$(dirname "${BASH_SOURCE[0]}")/needs.sh"

profile=dist
out=$root/target/${0##*/build-}
while (($#)); do
    case $1 in
    --dev) profile=dev ;;
    --out) out=${2:?--out needs a folder} && shift ;;
    *) say "usage: ${0##*/} [--dev] [--out FOLDER]" && exit 2 ;;
    esac
    shift
done

need_rust
install_missing
mkdir -p "$out"

# cargo_capi CARGO_OPTION...    Leaves Cargo's account of the build in $built.
cargo_capi() {
    built=$(cargo rustc --manifest-path "$root/capi/Cargo.toml" --lib --profile "$profile" \
        --message-format json-render-diagnostics "$@")
}

# build_capi SONAME CARGO_OPTION...
# The library must call its own functions, and stay loaded while threads may point into it.
build_capi() {
    if [[ $OSTYPE != linux* ]]; then
        say "this script is for Linux; docs/c-api.md gives the cargo command for other systems"
        exit 1
    fi
    cargo_capi "${@:2}" -- -C "link-arg=-Wl,-soname,$1,-Bsymbolic,-z,nodelete"
}

# built_path PATTERN    The path in that account whose end matches PATTERN.
built_path() {
    grep -o "\"[^\"]*/$1\"" <<<"$built" | tr -d '"' | tail -n 1
}

# place FILE DESTINATION    Renames, so that programs which are running keep the old file.
place() {
    mkdir -p "${2%/*}"
    install -m 644 "$1" "$2.new"
    mv "$2.new" "$2"
}

place_headers() {
    place "$(built_path 'fixedgl-capi-[0-9a-f]*/out')/fixedgl_gl.h" "$out/include/fixedgl_gl.h"
    place "$root/capi/include/fixedgl.h" "$out/include/fixedgl.h"
}
