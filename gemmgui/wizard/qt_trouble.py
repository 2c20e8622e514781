"""Says what Qt lacks when it cannot open a window."""

import ctypes
import re
import sys

from gemmgui.i18n.errors import UserError

_LIBRARIES = (
    "libEGL.so.1 libGL.so.1 libfontconfig.so.1 libdbus-1.so.3 libxkbcommon.so.0 libglib-2.0.so.0",
    "libxkbcommon-x11.so.0 libxcb-cursor.so.0 libxcb-icccm.so.4 libxcb-keysyms.so.1 libxcb-shape.so.0",
)


class NoWindow(UserError):
    status = 1


def debian_package(library: str) -> str:
    name, _, number = library.lower().partition(".so.")
    return name.replace("glib-2", "glib2") + ("-" if name[-1].isdigit() else "") + number


def why_no_window(said: str) -> NoWindow:
    missing = re.findall(r"(lib[\w.+-]+\.so\.\d+): cannot open", said)
    if sys.platform == "linux":
        for library in " ".join(_LIBRARIES).split():  # all at once, to spare the user a round for each
            try:
                ctypes.CDLL(library)
            except OSError:
                missing.append(library)
    if missing := list(dict.fromkeys(missing)):
        return NoWindow("qt.missing", files=missing, packages=" ".join(map(debian_package, missing)))
    return (
        NoWindow("qt.no-display") if "display" in said else NoWindow("qt.failed", said=said.splitlines()[0])
    )
