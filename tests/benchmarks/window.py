"""The window's stalls and memory, for speed.py. WATCH_SECONDS sets how long a script is watched."""

import json
import os
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import psutil
from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QApplication

from gemmgui.wizard.application import SWITCH_SECONDS
from gemmgui.wizard.window import Wizard
from tests.support.logs import BLAS_940M
from tests.support.wizard import User

# It prints in a minute what a training run prints in an hour or more.
TRAINING = """import sys, time, tensorflow as tf
tf.Variable(1.0)
end = time.time() + {seconds}
while time.time() < end:
    print("1875/1875 [==============================] - 4s 2ms/step - loss: %.6f" % time.time())
    time.sleep(0.002)
"""
results = {}


@contextmanager
def stalls(name):
    beats, heart = [time.perf_counter()] * 2 + [0], QTimer(interval=5, timerType=Qt.TimerType.PreciseTimer)

    def beat():
        now = time.perf_counter()
        beats[:] = beats[0], now, max(beats[2], now - beats[1])

    heart.timeout.connect(beat)
    heart.start()
    yield
    beat()
    heart.stop()
    results[f"longest stall, {name}"] = (beats[2] * 1000, 100, " ms")


def main():
    application = QApplication([])
    application.setStyle("Fusion")
    sys.setswitchinterval(SWITCH_SECONDS)
    for number in range(200):
        prefix = Path.home() / "miniconda3/envs" / f"course-{number}"
        for package in range(60):
            (prefix / f"lib/python3.7/site-packages/package{package}-1.0.dist-info").mkdir(parents=True)
        (prefix / "bin").mkdir()
        (prefix / "bin/python").touch()
    wizard, long_log = Wizard(), "Epoch 1/9 - 4s 2ms/step - loss: 0.1042 \n" * 262_144 + BLAS_940M
    wizard.show()
    application.processEvents()
    with stalls("finding 200 environments"):
        user = User(wizard=wizard)
    application.clipboard().setText(long_log)
    with stalls("a 10 MB paste"):
        user.view.intake.paste()
        user.wait()
    application.clipboard().clear()
    del long_log
    with stalls("a test"):
        user.next()
    user.press("See the cause", "Fix it", "Turn on memory growth")
    watch = int(os.environ.get("WATCH_SECONDS", 60))
    script = Path.home() / "train.py"
    script.write_text(TRAINING.format(seconds=watch))
    user.press("Run my program")
    user.dialog.program.setText(str(script))
    with stalls("watching a script"):
        user.press("Run it", wait=False)
        user.wait(watch + 180)
    assert user.state.story.script.verdict == "ok"
    results[f"the app's memory, after watching for {watch} s"] = (
        psutil.Process().memory_info().rss / 2**20,
        200,
        " MB",
    )
    user.close()
    print(json.dumps(results))


if __name__ == "__main__":
    main()
