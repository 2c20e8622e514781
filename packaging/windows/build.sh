#!/usr/bin/env bash
# Builds dist/gemmgui-setup.exe and dist/gemmgui-portable.zip on Debian, with Windows Python under Wine.
# shellcheck source=wine.sh
source "$(dirname "$0")/wine.sh"
MOST_BYTES=70000000
DIST=$PROJECT/dist

need_app_python
enter_copy_of_project
mkdir -p "$DIST"

step "Freezing"
app_python packaging/windows/freeze.py "$(windows_path "$RUN/frozen")" "$(windows_path "$DIST")"

step "Making the installer"
LC_ALL=C.UTF-8 makensis -V2 -WX -INPUTCHARSET UTF8 -DTARGET=amd64-unicode -DFROZEN="$RUN/frozen/gemmgui" \
    -DOUTPUT="$DIST/gemmgui-setup.exe" packaging/windows/installer.nsi

step "Built"
stat -c '%10s bytes  %n' "$DIST"/gemmgui-{setup.exe,portable.zip}
(($(stat -c %s "$DIST/gemmgui-setup.exe") <= MOST_BYTES)) || fail "the installer is over $MOST_BYTES bytes"
