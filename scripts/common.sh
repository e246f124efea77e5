# Shared by the other scripts.

# What the window loads at run time.
RUNTIME_PACKAGES="libxkbcommon0 libxkbcommon-x11-0 libxcursor1 libxi6 libx11-xcb1 libvulkan1 mesa-vulkan-drivers"
# What building with sound needs.
SOUND_PACKAGES="pkg-config libasound2-dev"

# Installs the Debian packages that are missing, or names them where there is no apt.
install_packages() {
    [ "$(uname)" = Linux ] || return 0
    if ! command -v apt-get >/dev/null; then
        echo "If something fails, install your system's counterparts of these Debian packages: $*" >&2
        return 0
    fi
    local missing=() package sudo=
    for package; do
        dpkg-query -W -f '${Status}' "$package" 2>/dev/null | grep -q 'ok installed' || missing+=("$package")
    done
    [ ${#missing[@]} -gt 0 ] || return 0
    echo "Installing with apt: ${missing[*]}" >&2
    [ "$(id -u)" = 0 ] || sudo=sudo
    $sudo apt-get update -qq || true
    $sudo env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}"
}

version() {
    cargo pkgid | sed 's/.*[#@]//'
}

licences() {
    cat LICENSE-MIT LICENSE-APACHE assets/fonts/LICENSE.txt
}

# Builds a release with these arguments, and prints the path of each program.
executables() {
    cargo build --release --locked "$@" --message-format json-render-diagnostics |
        sed -n 's/.*"executable":"\([^"]*\)".*/\1/p'
}

# Builds the game with sound and its web page, and prints its path.
release_binary() {
    scripts/web >&2 && executables --features sound
}

WASM=wasm32-unknown-unknown

# Runs cargo with a Rust that can build for browsers. If rustup cannot provide one, conda-forge's is kept in the cache.
wasm_cargo() {
    local spare=${XDG_CACHE_HOME:-$HOME/.cache}/hypertac-wasm-rust
    if [ -d "$(rustc --print target-libdir --target $WASM)" ] || { [ ! -d "$spare" ] && rustup target add $WASM >&2; }; then
        cargo "$@"
    else
        [ -d "$spare" ] || micromamba create -q -y -p "$spare" -c conda-forge rust=1.96.0 rust-std-$WASM=1.96.0 >&2
        PATH=$spare/bin:$PATH cargo "$@"
    fi
}
