#!/usr/bin/env bash
# Uses what build.sh made as the owner of a 940M laptop would, under Wine. Any arguments go to pytest.
# Windows is Chinese here, with code page 936, unless WINDOWS_LOCALE=en_US.
WINDOWS_LOCALE=${WINDOWS_LOCALE:-zh_CN}
# shellcheck source=wine.sh
source "$(dirname "$0")/wine.sh"
# shellcheck source=tensorflow.sh
source "$HERE/tensorflow.sh"

[[ -e dist/gemmgui-setup.exe ]] || fail "nothing to test: run $HERE/build.sh first"
need_app_python
set_up_laptop

step "Testing the installer and what it installs"
cd "$HERE/acceptance"
app_python -B -m pytest -v "$@"
