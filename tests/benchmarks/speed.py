"""Speed and memory, each beside its yardstick: python -m tests.benchmarks.speed [PART...]

The parts are check, pytorch, update, cure, rehearsal, cells, spin, launch, explain, window, log,
redaction and hook.
Run it on an idle machine.
"""

import compileall
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from gemmgui import PACKAGE
from gemmgui.fixes import store
from gemmgui.machine.environments import inspect
from gemmgui.model.ids import FixId
from gemmgui.model.settings import Setting
from tests.support import environments
from tests.support.logs import BLAS_940M
from tests.support.programs import SMALL_MODEL, notebook
from tests.support.simulator import TORCH_LIKE_A_USER, TRAIN_LIKE_A_USER
from tests.tools.stage import stage

GEMMGUI = [sys.executable, "-m", "gemmgui"]
# Both programs leave as soon as their first paint has been finished.
AT_FIRST_PAINT = """
import os
def leave_at_first_paint():
    from PySide6.QtCore import QTimer
    from PySide6.QtWidgets import QWizard
    paint = QWizard.paintEvent
    def leave(self, event):
        QTimer.singleShot(0, lambda: os._exit(0))
        paint(self, event)
    QWizard.paintEvent = leave
"""
# The app imports Qt itself, as it does for a user.
OUR_WIZARD = """
from gemmgui.cli import main
from gemmgui.wizard import application
window_for = application.window_for
application.window_for = lambda opened: leave_at_first_paint() or window_for(opened)
main([])
"""
EMPTY_WIZARD = """
leave_at_first_paint()
from PySide6.QtWidgets import QApplication, QWizard, QWizardPage
application = QApplication([])
wizard = type("Empty", (QWizard,), {"paintEvent": QWizard.paintEvent})()
wizard.addPage(QWizardPage())
wizard.show()
application.exec()
"""
EPOCHS_AS_ASKED = """import os, sys
classes = os.listdir(os.path.join(os.path.dirname(__file__), "data"))
model.fit(x, y, epochs=int(sys.argv[1]), verbose=0)
"""
SIX_OUTDATED_CALLS = """import numpy as np
from keras.layers.convolutional import Conv2D
from keras.layers.core import Dense, Flatten
from keras.models import Sequential
from keras.optimizers import Adam
from keras.utils import np_utils
images, labels = np.zeros((32, 12, 12, 1), np.float), np_utils.to_categorical(np.arange(32) % 10)
model = Sequential([Conv2D(4, (3, 3), input_shape=(12, 12, 1)), Flatten(), Dense(10, activation="softmax")])
model.compile(Adam(lr=0.01), "categorical_crossentropy")
model.fit(images, labels, epochs=2, verbose=0)
model.predict_classes(images, verbose=0)
"""
missed = []


def show(name, value, most, unit, detail=""):
    limit = f"at most {most}{unit}" if most else "no limit"
    print(f"{name}: {value:.2f}{unit} ({limit}) {detail}", flush=True)
    missed.extend([name] * bool(most and value > most))


def seconds(command):
    start = time.perf_counter()
    subprocess.run(command, capture_output=True)
    return time.perf_counter() - start


def in_turns(ours, theirs, rounds):
    """Pairs of times, after a round that warms the caches."""
    return [(seconds(ours), seconds(theirs)) for _ in range(rounds + 1)][1:]


def medians(pairs):
    return [statistics.median(times) for times in zip(*pairs, strict=True)]


def ratio(name, ours, theirs, most, rounds):
    """Taken within each pair, since a shared server's speed changes from one second to the next."""
    pairs = in_turns(ours, theirs, rounds)
    own, other = medians(pairs)
    times = statistics.median(first / second for first, second in pairs)
    show(name, times, most, "x", f"{own:.3f} s against {other:.3f} s")


def check():
    """The yardstick is a run that works, so on the 940M it has memory growth."""
    for scenario, name, most in (("healthy", "tf222", 1.0), ("940m", "tf210", 1.3)):
        growth = ["env", "TF_FORCE_GPU_ALLOW_GROWTH=true"] if scenario == "940m" else []
        with stage(scenario, name) as (_, python):
            training = [*growth, python, TRAIN_LIKE_A_USER, "16"]
            subprocess.run(training, check=True, capture_output=True)
            ratio(f"check on {scenario}", [*GEMMGUI, "check", "--python", python], training, most, 7)


def pytorch():
    with stage("healthy", "torch") as (_, python):
        ours = [*GEMMGUI, "check", "--python", python]
        ratio("check with PyTorch", ours, [python, TORCH_LIKE_A_USER, "16"], 1.0, 5)


def update():
    """The yardstick is the rewritten program, whose own run is as short as a rehearsal."""
    with stage("healthy", "tf222") as (_, python):
        (script := Path.home() / "train.py").write_text(SIX_OUTDATED_CALLS)
        ours = [*GEMMGUI, "cure", "--yes", "--python", python, script]
        subprocess.run(ours, check=True, capture_output=True)
        result = script.with_stem("train_fixed").rename(script.with_stem("result"))
        ratio("curing six outdated calls", ours, [python, result], 4, 3)


def cure():
    with stage("small-card", "tf210") as (_, python):
        ours = [*GEMMGUI, "cure", "--yes", "--dry-run", "--python", python, TRAIN_LIKE_A_USER]
        ratio("cure on small-card", ours, [python, TRAIN_LIKE_A_USER], 2.5, 3)


def rehearsal():
    """The files lie as pictures do, a thousand to a folder. The program lists the folders."""
    with stage("healthy", "tf210") as (_, python):
        script, made = Path.home() / "course" / "train.py", 0
        (script.parent / "data").mkdir(parents=True)
        script.write_text(SMALL_MODEL + EPOCHS_AS_ASKED)
        ours = [*GEMMGUI, "cure", "--yes", "--dry-run", "--python", python, script, "5000"]
        subprocess.run(ours, check=True, capture_output=True)
        for files, most in ((0, 1.5), (50_000, 2.5), (500_000, None)):
            for number in range(made, files):
                picture = script.parent / "data" / str(number // 1000) / f"{number}.png"
                picture.parent.mkdir(exist_ok=True)
                picture.write_bytes(bytes(1000))
            made = files
            ratio(f"rehearsing 5,000 epochs beside {files:,} files", ours, [python, script, "2"], most, 3)


def cells():
    with stage("healthy"):
        python, commands = environments.make_venv(Path.home() / "env"), []
        for count in (5000, 500):
            path = Path.home() / str(count) / "a.ipynb"
            path.parent.mkdir()
            path.write_text(notebook(*(f"for i in range(3):\n    x{n} = i" for n in range(count))), "utf-8")
            commands.append([*GEMMGUI, "cure", "--yes", "--dry-run", "--python", python, path])
        ratio("rehearsing 5,000 cells, against 500", *commands, 10, 3)


def spin():
    with stage("healthy", "tf115") as (simulate, python):
        simulate("healthy", fault="spin")
        show("check on a card that spins", seconds([*GEMMGUI, "check", "--python", python]), 300, " s")


def launch():
    with stage("940m"):
        ours = [sys.executable, "-c", AT_FIRST_PAINT + OUR_WIZARD]
        ratio("launch", ours, [sys.executable, "-c", AT_FIRST_PAINT + EMPTY_WIZARD], 3, 101)


def explain():
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "log").write_text(BLAS_940M * 8)
        ratio("explain", [*GEMMGUI, "explain", Path(folder, "log")], [sys.executable, "-c", "pass"], 25, 101)


def window():
    with stage("940m", "tf210"):
        command = [sys.executable, "-m", "tests.benchmarks.window"]
        for name, (value, most, unit) in json.loads(subprocess.check_output(command)).items():
            show(name, value, most, unit)


def log():
    line = "Epoch 3/50 1875/1875 [======] - 4s 2ms/step - loss: 0.1042 - accuracy: 0.9681"
    for shape, end in (("in lines", "\n"), ("on one line", " ")):
        times = []
        for size in (25, 100):
            with tempfile.NamedTemporaryFile("w") as file:
                for _ in range(size):
                    file.write((line + end) * (2**20 // len(line + end)))
                file.write(BLAS_940M)
                file.flush()
                start, process = (
                    time.perf_counter(),
                    subprocess.Popen([*GEMMGUI, "explain", file.name], stdout=subprocess.DEVNULL),
                )
                peak = os.wait4(process.pid, 0)[2].ru_maxrss / 1024
                times.append(time.perf_counter() - start)
        show(f"100 MB log {shape}, memory", peak, 150, " MB")
        show(f"100 MB log {shape}, against 25 MB", times[1] / times[0], 4.5, "x", f"{times[1]:.1f} s")


def redaction():
    from gemmgui.bundle.redaction import Redactor

    times = []
    for lines in (1500, 6000):
        text = "".join(f"/data/users/{number}/a.jpg, /home/u{number}x/b.jpg\n" for number in range(lines))
        start = time.perf_counter()
        Redactor([text], [])(text)
        times.append(time.perf_counter() - start)
    show("redacting 6,000 lines of paths, against 1,500", times[1] / times[0], 4.5, "x", f"{times[1]:.1f} s")


def hook():
    with stage("940m"), tempfile.TemporaryDirectory() as folder:
        fixed, plain = (environments.make_venv(Path(folder, name)) for name in ("fixed", "plain"))
        store.add_setting(inspect(str(fixed)), Setting(id=FixId.MEMORY_GROWTH))
        own, other = medians(in_turns([fixed, "-c", "pass"], [plain, "-c", "pass"], 60))
        show("a saved fix, at Python's start", (own - other) * 1000, 5, " ms")


if __name__ == "__main__":
    compileall.compile_dir(PACKAGE, quiet=1)  # as an installed copy is
    os.environ.setdefault("QT_QPA_PLATFORM", "xcb" if "DISPLAY" in os.environ else "offscreen")
    measures = (
        check,
        pytorch,
        update,
        cure,
        rehearsal,
        cells,
        spin,
        launch,
        explain,
        window,
        log,
        redaction,
        hook,
    )
    parts = {part.__name__: part for part in measures}
    for name in sys.argv[1:] or parts:
        parts[name]()
    sys.exit(f"Missed: {', '.join(missed)}" if missed else 0)
