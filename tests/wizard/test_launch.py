"""The wizard as the command starts it, and what it sets up once its first page is drawn."""

import json
import subprocess
import sys

import pytest

from gemmgui.output.theme import DARK

pytest.importorskip("PySide6.QtWidgets", exc_type=ImportError)
from PySide6.QtCore import QEvent
from PySide6.QtGui import QColor, QPalette
from PySide6.QtWidgets import QApplication

from tests.support.wizard import wait_until

# Starts the app, and closes it when it has nothing left to do.
LAUNCH = """
import json, signal, sys
from gemmgui.cli import main
from gemmgui.wizard import application

def watched(opened, window_for=application.window_for):
    from PySide6.QtCore import QTimer

    wizard, seen = window_for(opened), {}

    def note_what_is_loaded():
        seen["early"] = sorted({"pyqtgraph", "numpy", "pynvml"} & set(sys.modules))

    def close_if_ready():
        if all(page.view for page in wizard.pages) and not wizard.session.jobs._held:
            seen["has_icon"] = not wizard.windowIcon().isNull()
            seen["ends_at_ctrl_c"] = signal.getsignal(signal.SIGINT) == signal.SIG_DFL
            seen["error"] = wizard.session.state.own_error
            print(json.dumps(seen))
            poll.stop()
            wizard.close()

    wizard.first_painted.connect(note_what_is_loaded)
    poll = QTimer(wizard, interval=20, timeout=close_if_ready)
    poll.start()
    return wizard

application.window_for = watched
sys.exit(main([]))
"""


def test_the_first_page_comes_before_the_heavy_libraries_and_the_rest_follows():
    ended = subprocess.run([sys.executable, "-c", LAUNCH], capture_output=True, text=True, timeout=180)
    assert ended.returncode == 0, ended.stderr
    assert json.loads(ended.stdout) == {"early": [], "has_icon": True, "ends_at_ctrl_c": True, "error": ""}


def test_an_open_window_follows_the_system_into_the_dark(open_wizard):
    wizard, light = open_wizard().wizard, QApplication.palette()
    dark_page = f"background: {DARK['page']}"
    assert dark_page not in wizard.styleSheet()
    try:
        QApplication.setPalette(QPalette(QColor("#353535"), QColor("#2b2b2b")))
        QApplication.sendEvent(wizard, QEvent(QEvent.Type.ThemeChange))
        wait_until(lambda: dark_page in wizard.styleSheet(), 30)
    finally:
        QApplication.setPalette(light)
