# shellcheck shell=bash
# Sourced by the other scripts. Each `need_*` notes something that this machine lacks, with the
# Debian packages that hold it. `install_missing` then installs them, or on other systems names
# what is missing and stops.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
tools=$root/target/tools
missing_things=()
missing_packages=()

say() {
    echo "${0##*/}: $*" >&2
}

# lacks WHAT PACKAGE...
lacks() {
    missing_things+=("$1")
    missing_packages+=("${@:2}")
}

# need_command COMMAND PACKAGE...
need_command() {
    command -v "$1" >/dev/null || lacks "$@"
}

# need_file PATH PACKAGE...
need_file() {
    [[ -e $1 ]] || lacks "$@"
}

has_library() {
    [[ $(PATH=$PATH:/sbin:/usr/sbin ldconfig -p) == *$'\t'"$1"* ]]
}

# need_library SONAME PACKAGE...
need_library() {
    has_library "$1" || lacks "$@"
}

has_gl_driver() {
    local vendor
    for vendor in {/etc,/usr/share}/glvnd/egl_vendor.d/*.json; do
        [[ -e $vendor ]] || continue
        # Mesa's EGL can be installed without the drivers behind it.
        [[ $vendor != *mesa* ]] || has_library libgallium ||
            compgen -G '/usr/lib*/dri/*_dri.so' >/dev/null ||
            compgen -G '/usr/lib/*/dri/*_dri.so' >/dev/null || continue
        return 0
    done
    return 1
}

need_rust() {
    if ! command -v cargo >/dev/null; then
        say "cargo is missing: install Rust from https://rustup.rs"
        exit 1
    fi
    [[ $OSTYPE != linux* ]] || need_command cc gcc libc6-dev
}

# Windows and macOS come with their GL.
need_gl_driver() {
    [[ $OSTYPE == linux* ]] || return 0
    need_library libEGL.so.1 libegl1
    has_gl_driver || lacks "a GL driver" libegl-mesa0 libgl1-mesa-dri
}

# What winit loads at run time.
need_x11_libraries() {
    need_library libX11.so.6 libx11-6
    need_library libX11-xcb.so.1 libx11-xcb1
    need_library libXcursor.so.1 libxcursor1
    need_library libXi.so.6 libxi6
    need_library libxkbcommon-x11.so.0 libxkbcommon-x11-0
}

need_wayland_libraries() {
    need_library libwayland-client.so.0 libwayland-client0
    need_library libwayland-egl.so.1 libwayland-egl1
    need_library libxkbcommon.so.0 libxkbcommon0
}

need_xvfb() {
    need_command xvfb-run xvfb
    need_command xauth xauth
    need_x11_libraries
}

install_missing() {
    ((${#missing_things[@]})) || return 0
    local things sudo=()
    printf -v things '%s, ' "${missing_things[@]}"
    things=${things%, }
    ((EUID == 0)) || sudo=(sudo)
    if ! command -v apt-get >/dev/null || ! command -v "${sudo[0]:-apt-get}" >/dev/null; then
        say "missing: $things. Install this system's form of Debian's ${missing_packages[*]}"
        exit 1
    fi
    say "missing: $things. Installing ${missing_packages[*]}"
    local apt=("${sudo[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300)
    "${apt[@]}" update >&2 || say "some package lists are out of date"
    "${apt[@]}" install -y --no-install-recommends "${missing_packages[@]}" >&2 </dev/null
    missing_things=()
    missing_packages=()
}

has_wasm_target() {
    [[ -d $(rustc --print target-libdir --target wasm32-unknown-unknown) ]]
}

# Makes `cargo` one that builds for the browser, with a build folder of its own.
use_wasm_toolchain() {
    export CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-$root/target}/web
    has_wasm_target && return
    if [[ ! -x $tools/rust/bin/cargo ]]; then
        say "missing: Rust's wasm32-unknown-unknown target. Installing it"
        command -v rustup >/dev/null && rustup target add wasm32-unknown-unknown && return
        if ! command -v micromamba >/dev/null; then
            say "install that target for your Rust, or micromamba to fetch a Rust that has it"
            exit 1
        fi
        say "taking a Rust with that target from conda-forge, into $tools/rust"
        micromamba create --yes --quiet --prefix "$tools/rust" --channel conda-forge \
            rust=1.96 rust-std-wasm32-unknown-unknown >&2
    fi
    export PATH=$tools/rust/bin:$PATH
}
