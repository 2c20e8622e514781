#!/bin/sh
# Put gemmgui in this user's application menu: install.sh [PROGRAM], or install.sh --remove.
# PROGRAM is the gemmgui command. By default it is the one in the project's .venv, else the one on PATH.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
data=${XDG_DATA_HOME:-$HOME/.local/share}
entry=$data/applications/gemmgui.desktop
icon=$data/icons/hicolor/scalable/apps/gemmgui.svg

if [ "${1:-}" = --remove ]; then
    rm -f "$entry" "$icon"
    exit
fi
if ! program=$(PATH=$here/../../.venv/bin:$PATH command -v "${1:-gemmgui}"); then
    echo "install.sh: cannot find ${1:-gemmgui}; give the path of the gemmgui command" >&2
    exit 2
fi
install -D -m 644 "$here/../../resources/icons/gemmgui.svg" "$icon"
mkdir -p "${entry%/*}"
# A menu does not share the shell's PATH, so the entry names the program in full, quoted as Exec requires.
quoted=$(realpath -s "$program" | sed 's/\\/\\\\\\\\/g; s/["`$]/\\\\&/g; s/%/%%/g')
{ grep -v '^Exec=' "$here/gemmgui.desktop"; printf 'Exec="%s"\n' "$quoted"; } >"$entry"
echo "Installed $entry"
