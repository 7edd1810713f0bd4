#!/bin/sh
# Builds the Windows release as target/windows/contact-lens-VERSION-windows.zip on Debian, and tries it
# under Wine. Wine is not Windows: see CONTRIBUTING.md for what that leaves untried.
#   windows.sh                build, then try everything
#   windows.sh build          only build
#   windows.sh try [STEP...]  try the zip that was built last
set -eu
cd "$(dirname "$0")/.."
triple=x86_64-pc-windows-gnu
target="$(realpath -m "${CARGO_TARGET_DIR:-target}")"
out="$target/windows"
name="contact-lens-$(sed -n 's/^version = "\(.*\)"/\1/p' Cargo.toml)-windows"

install_packages() {
    if [ "$(dpkg-query -W -f '${db:Status-Status}\n' "$@" 2>&1 | sort -u)" != installed ]; then
        as_root=
        [ "$(id -u)" = 0 ] || as_root=sudo
        $as_root apt-get update -qq
        $as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@"
    fi
}

build() {
    install_packages gcc-mingw-w64-x86-64 zip
    set -- --locked --release --target "$triple" --features windows-app
    libraries="$(rustc --print sysroot)/lib/rustlib"
    if [ -d "$libraries/$triple" ] || rustup target add "$triple" 2>/dev/null; then
        cargo build "$@"
    elif [ -d "$libraries/src/rust" ]; then
        RUSTC_BOOTSTRAP=1 cargo build -Zbuild-std "$@"
    else
        echo "Rust has no standard library for $triple here, and no source to build one from." >&2
        echo "Install its rust-src component, or link a copy of that in as $libraries/src." >&2
        exit 2
    fi
    rm -rf "${out:?}/$name" "$out/$name.zip"
    mkdir -p "$out/$name"
    cp "$target/$triple/release/ContactLens.exe" "$target/$triple/release/contact-lens.exe" "$out/$name"
    cp -r README.md README.zh-CN.md LICENSE-MIT LICENSE-APACHE THIRD-PARTY.txt docs "$out/$name"
    # The log of a panic still has its file and line.
    x86_64-w64-mingw32-strip "$out/$name"/*.exe
    (cd "$out" && zip -q -r -9 "$name.zip" "$name" && rm -r "$name")
    echo "Built $out/$name.zip"
}

try() {
    install_packages wine wine64 unzip gcc-mingw-w64-x86-64 python3-xlib xvfb xauth x11-utils xdotool libgl1 \
        libgl1-mesa-dri fonts-wqy-microhei chromium
    cargo build --locked
    export WINEPREFIX="$out/wine" WINEDEBUG=-all LANG=C.UTF-8 LC_ALL=C.UTF-8
    # With these off, Wine fetches nothing and adds nothing to the desktop's menus.
    export WINEDLLOVERRIDES="mscoree,mshtml,winemenubuilder.exe="
    trap 'wineserver -k || true' EXIT
    system="$WINEPREFIX/drive_c/windows"
    if [ ! -d "$system" ]; then
        xvfb-run --auto-servernum wineboot --init
        # There is no window manager to give the window its focus, and no frame is to move it.
        wine reg add 'HKCU\Software\Wine\X11 Driver' /v Managed /d N /f
        wineserver --wait
    fi
    cp /usr/share/fonts/truetype/wqy/wqy-microhei.ttc "$system/Fonts"
    [ -f "$system/system32/bcryptprimitives.dll" ] ||
        x86_64-w64-mingw32-gcc -shared packaging/wine/bcryptprimitives.c -ladvapi32 -o "$system/system32/bcryptprimitives.dll"
    x86_64-w64-mingw32-gcc -municode packaging/wine/hold.c -o "$out/hold.exe"
    rm -rf "$out/unpacked"
    unzip -q "$out/$name.zip" -d "$out/unpacked"
    # Debian's own Python, which is the one that has python3-xlib.
    xvfb-run --auto-servernum --server-args="-screen 0 1400x850x24" /usr/bin/python3 -B packaging/wine/trial.py \
        "$out/unpacked/$name" "$out/hold.exe" "$target/debug/contact-lens" "$@"
}

case "${1:-all}" in
    all) build; try ;;
    build) build ;;
    try) shift; try "$@" ;;
    *) echo "Give build, try, or nothing." >&2; exit 2 ;;
esac
