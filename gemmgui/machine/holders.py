"""Names the processes that hold GPU memory as a person knows them, and says which may be closed."""

import os
import re
import sys
import time
from contextlib import suppress
from pathlib import PureWindowsPath

import psutil

from gemmgui.machine.model import Holder

_DESKTOP = re.compile(
    r"(xorg|x|xwayland|gnome-(shell|session.*)|kwin.*|plasmashell|cinnamon|mutter|xfwm4|compiz|sway|hyprland"
    r"|weston|[sg]ddm.*|gdm.*|lightdm|systemd|nvidia-.*|nvcontainer|nvdisplay\.container"
    r"|dwm|csrss|explorer|winlogon|logonui|system)(\.exe)?",
    re.IGNORECASE,
)


def _file_name(path: str) -> str:
    return PureWindowsPath(path).name  # it splits at either kind of slash


def _is_system(process: psutil.Process, name: str) -> bool:
    if _DESKTOP.fullmatch(name) or process.pid <= 4:
        return True
    windows = os.environ.get("SYSTEMROOT")
    return bool(windows and PureWindowsPath(process.exe()).is_relative_to(windows))


def describe(holder: Holder) -> Holder:
    """Fills in what the system will tell. A process in another container tells nothing."""
    with suppress(psutil.Error, OSError, KeyError):
        process, own = psutil.Process(holder.pid), psutil.Process()
        holder.name = process.name()
        holder.started = process.create_time()
        holder.age_minutes = max(0, int(time.time() - holder.started) // 60)
        if _is_system(process, holder.name):
            holder.kind = "system"
            return holder
        words = process.cmdline()
        if any("ipykernel" in word or "spyder_kernels" in word for word in words):
            holder.kind = "notebook"
        elif words and _file_name(words[0]).lower().startswith("python"):
            script = None if "-c" in words else next((word for word in words[1:] if word[:1] != "-"), None)
            holder.kind, holder.script = "script", script and _file_name(script)
        # Ending an ancestor would end the terminal or editor that gemmgui runs in.
        related = process == own or process in own.parents()
        holder.closable = process.username() == own.username() and not related
        if holder.kind == "notebook":
            holder.script = _file_name(process.environ().get("JPY_SESSION_NAME", "")) or None
    return holder


def identify(holders: list[Holder]) -> list[Holder]:
    """Largest first, and where sizes are unknown, Python first."""
    if sys.platform == "win32" and any(holder.memory_mib is None for holder in holders):
        from gemmgui.windows.counters import process_memory_mib

        counted = process_memory_mib() or {}
        for holder in holders:
            if holder.memory_mib is None:
                holder.memory_mib = counted.get(holder.pid)
    described = [describe(holder) for holder in holders]
    return sorted(
        described, key=lambda each: (-(each.memory_mib or 0), each.kind not in ("notebook", "script"))
    )
