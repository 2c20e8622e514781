# shellcheck shell=bash
# Sourced by the scripts beside it. It gives them a Windows of their own: a new Wine prefix on a
# new virtual screen, both removed at exit. What is slow to make is kept in $CACHE.
# It needs root on Debian, and the project's .venv for uv and py-rattler.
set -euo pipefail

HERE=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
PROJECT=$(cd "$HERE/../.." && pwd)
CACHE=${XDG_CACHE_HOME:-$HOME/.cache}/gemmgui-wine
VENV=$PROJECT/.venv/bin
# A name that no ASCII-only code survives, and that a search of a support bundle cannot miss.
WINDOWS_USER=王小明

export WINEARCH=win64 WINEDEBUG=${WINEDEBUG:--all}
export WINEDLLOVERRIDES="mscoree=;mshtml=;winemenubuilder.exe=d;winedbg.exe=d;ucrtbase=n,b"
# As on a user's PC, Python caches bytecode and buffers its output.
unset "${!PYTHON@}"

step() { printf '[%4d s] %s\n' "$SECONDS" "$*" >&2; }
fail() { echo "${0##*/}: $*" >&2; exit 1; }
windows_path() { printf 'Z:%s' "${1//\//\\}"; }

# cached VARIABLE MAKER [ARGUMENT...] runs `MAKER FOLDER ARGUMENT...` unless it has run before, and puts
# the folder in VARIABLE. A change to the maker or to its arguments gives a new folder.
cached() {
    local variable=$1 maker=$2 key folder lock
    shift 2
    key=$({ declare -f "$maker"; printf '%s\n' "$@"; } | sha256sum)
    folder=$CACHE/${variable,,}-${key:0:8}
    exec {lock}>"$folder.lock"
    flock "$lock"
    if [[ ! -e $folder.complete ]]; then
        step "Making ${variable,,}, once"
        rm -rf "$folder"
        "$maker" "$folder" "$@" {lock}>&-
        touch "$folder.complete"
    fi
    exec {lock}>&-
    printf -v "$variable" %s "$folder"
}

install_debian_packages() {
    local package missing=()
    for package; do
        [[ $(dpkg-query -Wf '${db:Status-Status}' "$package" 2>&1) == installed ]] || missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    step "Installing ${missing[*]}"
    apt-get update -qq || echo "Some package lists could not be updated; trying with the rest." >&2
    DEBIAN_FRONTEND=noninteractive apt-get -o DPkg::Lock::Timeout=600 install -y -qq \
        --no-install-recommends "${missing[@]}" >/dev/null
}

# Debian 12's Wine 8 cannot open a window of a current Qt, so Wine 10 comes from Debian 13.
make_debian() {
    local packages=wine,wine64,locales,libfreetype6,libfontconfig1,fonts-dejavu-core,fonts-liberation
    packages+=,fonts-noto-cjk,libxext6,libxrender1,libxi6,libxrandr2,libxcursor1,libxfixes3
    # In a mount namespace, so that an interrupted run leaves nothing mounted in the cache.
    unshare --mount debootstrap --variant=minbase --include="$packages" trixie "$1" >"$1.log" ||
        fail "debootstrap failed; see $1.log"
    chroot "$1" localedef -i en_US -f UTF-8 en_US.UTF-8
    chroot "$1" localedef -i zh_CN -f UTF-8 zh_CN.UTF-8
    rm "$1"/var/cache/apt/archives/*.deb
}

# Wine sees the project and the cache at their usual paths, and nothing else of this machine.
# LC_ALL sets Windows' language and code page. With TMPDIR set, this Wine aborts in free().
in_debian() {
    # shellcheck disable=SC2016
    unshare --mount sh -ec '
        root=$1
        for folder in /proc /dev /sys /tmp/.X11-unix "$2" "$3"; do
            mkdir -p "$root$folder"
            mount --bind "$folder" "$root$folder"
        done
        shift 3
        exec chroot "$root" "$@"' sh "$DEBIAN" "$PROJECT" "$CACHE" \
        /usr/bin/env -u TMPDIR -u XDG_RUNTIME_DIR -C "$PWD" PATH=/usr/bin USER="$WINDOWS_USER" \
        LC_ALL="${WINDOWS_LOCALE:-en_US}.UTF-8" "$@"
}
wine() { in_debian wine-stable "$@"; }
wineserver() { in_debian wineserver-stable "$@"; }

unpack_conda() { "$VENV/python" "$HERE/unpack_conda.py" "$CACHE/conda-packages" "$@"; }

# make_python FOLDER VERSION REQUIREMENTS: a conda environment, with wheels given as a requirements text.
make_python() {
    unpack_conda "$1" "python=$2" pip
    "$VENV/uv" pip install --quiet --python "$VENV/python" --python-platform x86_64-pc-windows-msvc \
        --python-version "$2" --target "$1/Lib/site-packages" --requirements - <<<"$3"
}

# Three gaps in Wine are closed here. None of these files may reach the installer.
make_template() {
    local system=$1/drive_c/windows/system32 parts=$RUN/parts
    WINEPREFIX=$1 wine wineboot --init >"$1.log" 2>&1
    WINEPREFIX=$1 wineserver --wait
    unpack_conda "$parts" ucrt icu=78
    # NumPy and TensorFlow call functions that Wine's C runtime lacks.
    cp --remove-destination "$parts/ucrtbase.dll" "$system"
    # Qt needs the ICU of Windows, whose names have no version suffix.
    cp "$parts"/Library/bin/icu{uc,dt}78.dll "$system"
    x86_64-w64-mingw32-objdump -p "$system/icuuc78.dll" |
        sed -nE '1i EXPORTS
                 s/.*\] ((ucnv|UCNV)_\w+)_78$/\1=icuuc78.\1_78/p' >"$parts/icuuc.def"
    x86_64-w64-mingw32-gcc -shared -nostdlib -Wl,-e,0 -o "$system/icuuc.dll" "$parts/icuuc.def"
    # Given a colour profile, Qt calls a function that Wine has not implemented.
    rm "$system"/spool/drivers/color/srgb*.icm
}

start_screen() {
    local display
    mkfifo "$RUN/display"
    Xvfb -displayfd 3 -screen 0 1366x768x24 -nolisten tcp 3>"$RUN/display" >"$RUN/xvfb.log" 2>&1 &
    SCREEN_PID=$!
    read -r display <"$RUN/display" || fail "Xvfb did not start: $(cat "$RUN/xvfb.log")"
    export DISPLAY=:$display
}

start_windows() {
    # Hard links make the copy instant. Wine rewrites the registry in place, so that is really copied.
    cp -al "$TEMPLATE" "$WINEPREFIX"
    cp --remove-destination "$TEMPLATE"/*.reg "$WINEPREFIX"
    # Windows' own services inherit the first program's output, and would hold a caller's pipe open.
    wineserver --persistent </dev/null >"$RUN/wine.log" 2>&1
    wine wineboot </dev/null >>"$RUN/wine.log" 2>&1
}

clean_up() {
    cd "$PROJECT"
    if [[ -d $WINEPREFIX ]]; then wineserver --kill || true; wineserver --wait || true; fi
    if [[ -v SCREEN_PID ]]; then kill "$SCREEN_PID"; wait "$SCREEN_PID" || true; fi
    rm -rf "$RUN"
}

# The Windows Python that builds and tests the app, in $APP_PYTHON.
need_app_python() {
    cached APP_PYTHON make_python 3.11 "$(cat "$PROJECT/requirements/dev.txt" "$HERE/requirements.txt")"
}

# Its own DLLs are found only on PATH, as after `conda activate`.
app_python() { WINEPATH=$(windows_path "$APP_PYTHON/Library/bin") wine "$APP_PYTHON/python.exe" "$@"; }

# Windows and Linux Pythons give their cached bytecode the same names, so they cannot share a tree.
enter_copy_of_project() {
    mkdir "$RUN/project"
    tar -C "$PROJECT" --exclude=__pycache__ --anchored --exclude={./.git,./.venv,'./.*_cache',./build,./dist} \
        -c . | tar -C "$RUN/project" -x
    cd "$RUN/project"
}

((EUID == 0)) || fail "run this as root: Wine runs in a chroot"
[[ -x $VENV/uv ]] || fail "no uv in $VENV: install requirements/dev.txt there first"
mkdir -p "$CACHE" /tmp/.X11-unix
cd "$PROJECT"
RUN=$(mktemp -d "$CACHE/run-XXXXXX")
export WINEPREFIX=$RUN/prefix
trap clean_up EXIT
install_debian_packages debootstrap xvfb nsis gcc-mingw-w64-x86-64-win32
cached DEBIAN make_debian
start_screen
cached TEMPLATE make_template "$DEBIAN" "$WINDOWS_USER"
start_windows
