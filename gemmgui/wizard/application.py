"""Creates Qt's application, and runs a window in it."""

import os
import signal
import sys

from PySide6.QtCore import QtMsgType, qInstallMessageHandler
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication

from gemmgui import RESOURCES
from gemmgui.model.story import Story
from gemmgui.wizard.qt_trouble import why_no_window
from gemmgui.wizard.state.classroom import HandedInBundle
from gemmgui.wizard.window import Wizard, window_for

SWITCH_SECONDS = 0.001  # the window gets its turn promptly while a worker computes


def _create_application() -> None:

    said: list[str] = []

    def leave_before_abort(kind: QtMsgType, _: object, text: str) -> None:
        said.append(text)
        if kind == QtMsgType.QtFatalMsg:
            print(f"gemmgui: {why_no_window(chr(10).join(said))}", file=sys.stderr, flush=True)
            os._exit(1)

    qInstallMessageHandler(leave_before_abort)
    QApplication(["gemmgui", "-style", "Fusion"])  # the one style that follows light and dark everywhere
    qInstallMessageHandler(None)


def run(opened: Story | list[HandedInBundle] | None) -> int:
    if not QApplication.instance():
        _create_application()
    sys.setswitchinterval(SWITCH_SECONDS)
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Qt's loop would sit on Python's handler
    QApplication.setDesktopFileName("gemmgui")
    QApplication.setWindowIcon(QIcon(str(RESOURCES / "icons" / "gemmgui.png")))
    window = window_for(opened)
    if isinstance(window, Wizard):
        sys.excepthook = lambda _kind, error, _trace: window.conductor.show_own_error(error)
    window.show()
    return QApplication.exec()
