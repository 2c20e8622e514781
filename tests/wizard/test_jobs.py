import gc
import subprocess
import sys
import threading

from gemmgui import PACKAGE


def test_nothing_that_a_job_holds_is_freed_on_a_worker(qtbot):
    """A Qt object that dies on another thread can crash the app."""
    from PySide6.QtCore import QObject

    from gemmgui.wizard.jobs import Jobs, Lane
    from tests.support.wizard import wait_until

    freed_on = []

    class Witness:
        def __del__(self):
            freed_on.append(threading.current_thread())

        def make_garbage(self):
            for content in [Witness(), *range(2000)]:
                cycle = [content]
                cycle.append(cycle)

    owner = QObject()
    jobs = Jobs(owner)
    for number in range(100):
        jobs.start(list(Lane)[number % 4], Witness().make_garbage)
    try:
        wait_until(lambda: not jobs._held and len(freed_on) >= 100, 60)
    finally:
        jobs.finish()
    assert (set(freed_on), gc.isenabled()) == ({threading.main_thread()}, True)


LATE_CLASSES = """
import sys
from PySide6 import QtCore, QtGui, QtWidgets
application = QtWidgets.QApplication([])
from tests.support.wizard import User

def report(event, arguments):
    if event == "import" and arguments[0] == "pyqtgraph":
        modules = (QtCore, QtGui, QtWidgets)
        print([name for each in modules for name in dir(each) if name not in vars(each)])

sys.addaudithook(report)
User().close()
"""


def test_every_qt_class_exists_before_a_worker_imports_pyqtgraph(qtbot):
    done = subprocess.run([sys.executable, "-c", LATE_CLASSES], cwd=PACKAGE.parent, capture_output=True)
    assert done.stdout.split() == [b"[]"], done.stderr
