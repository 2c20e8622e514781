"""Reads and presses the windows of other programs."""

import ctypes
from ctypes import wintypes

user32 = ctypes.WinDLL("user32")
user32.GetDlgItem.restype = wintypes.HWND
VISITOR = ctypes.WINFUNCTYPE(wintypes.BOOL, wintypes.HWND, wintypes.LPARAM)
WM_GETTEXT, WM_CLOSE, WM_COMMAND = 0xD, 0x10, 0x111
NEXT, CANCEL, YES, NO = 1, 2, 6, 7


def children(parent):
    found = []

    def visit(window, _):
        found.append(wintypes.HWND(window))
        return True

    user32.EnumChildWindows(parent, VISITOR(visit), None)
    return [window for window in found if user32.IsWindowVisible(window)]


def title(window):
    text = ctypes.create_unicode_buffer(4096)
    user32.SendMessageW(window, WM_GETTEXT, len(text), text)
    return text.value


def text(window):
    return "\n".join(map(title, children(window)))


def window_with(button=None):
    """A window of gemmgui or of its installer, which has that button ready if one is given."""
    for window in children(None):
        ready = button is None or user32.IsWindowEnabled(wintypes.HWND(user32.GetDlgItem(window, button)))
        if ready and "gemmgui" in title(window):
            return window
    return None


def press(window, button):
    user32.PostMessageW(window, WM_COMMAND, button, wintypes.HWND(user32.GetDlgItem(window, button)))


def close(window):
    user32.PostMessageW(window, WM_CLOSE, None, None)
