"""After `cure --yes`, the command that it prints trains on the GPU under bare Python."""

import pytest

from gemmgui.experiments.observer import Observer
from gemmgui.experiments.request import Request
from gemmgui.machine.environments import inspect
from gemmgui.project.project import Project
from gemmgui.workflows.run import run_script
from tests.support.commands import causes, gemmgui, refused, snapshot
from tests.support.cure import cure, proven, run_as_told
from tests.support.programs import DATA_AND_MODEL, GRAPH, TUTORIAL, notebook

HIDE = "import os\nos.environ['CUDA_VISIBLE_DEVICES'] = '/gpu:0'\n"
STEPS = "for _ in range(5): session.run(update, batch)\n"
OPTION = """import argparse
parser = argparse.ArgumentParser()
parser.add_argument("data")
parser.add_argument("--batch-size", type=int, default=256)
size = parser.parse_args().batch_size
"""
TOO_LARGE = {
    "a constant": ("tf210", "train.py", TUTORIAL, []),
    "an option": (
        "tf115",
        "train.py",
        OPTION + DATA_AND_MODEL + "model.fit(images, labels, size)",
        ["my data"],
    ),
    "a notebook": (
        "tf210-jupyter",
        "作业.ipynb",
        notebook(
            "%env COURSE=1\n" + DATA_AND_MODEL,
            "data = tf.data.Dataset.from_tensor_slices((images, labels)).batch(256)\n"
            "model.fit(data, steps_per_epoch=2)",
        ),
        [],
    ),
}


@pytest.mark.parametrize("way", TOO_LARGE)
def test_a_batch_that_is_too_large_is_lowered(simulate, shared, program, monkeypatch, way):
    simulate("small-card")
    name, file, text, arguments = TOO_LARGE[way]
    path = program(text, file)
    before = snapshot(path.parent)
    report = cure(shared(name), path, *arguments)
    assert (proven(report), report["program"]["status"], report["program"]["device"]) == (
        ["smaller-batch"],
        "trains",
        "gpu",
    )
    done = run_as_told(report)
    assert done.returncode == 0, done.stderr[-2000:]
    gemmgui("undo", "--python", shared(name))
    assert snapshot(path.parent) == before


@pytest.mark.parametrize(
    "text", [HIDE + GRAPH + STEPS, "import tensorflow\n" + HIDE + GRAPH + STEPS], ids=["before", "after"]
)
def test_a_hidden_940m_needs_both_fixes(simulate, private, program, monkeypatch, text):
    simulate("940m")
    python, path = private("tf115"), program(text)
    before = snapshot(path.parent)
    preview = cure(python, path, mode="--dry-run", status=1)
    assert (causes(preview), snapshot(path.parent)) == (["gpu-hidden", "memory-preallocated"], before)
    assert gemmgui("changes")["changes"] == []
    report = cure(python, path)
    assert (proven(report), report["verdict"]) == (["unhide-gpu", "memory-growth"], "ok")
    done = run_as_told(report)
    assert (done.returncode, "Created TensorFlow device" in done.stderr) == (0, True)
    assert sorted(gemmgui("undo", "--python", python)["undone"]) == ["memory-growth", "unhide-gpu"]
    assert snapshot(path.parent) == before


def test_only_the_faults_that_were_met_are_named_beside_a_bug(simulate, shared, program):
    simulate("940m")
    report = cure(shared("tf12"), program(GRAPH + "session.run(loss, batch)\nundefined"), status=1)
    assert causes(report) == ["not-a-gpu-problem", "memory-preallocated"]
    assert "but still stops: Turn on memory growth" in report["notes"][0]


def test_a_bug_under_a_hidden_card_gets_its_line_and_nothing_is_changed(simulate, shared, program):
    simulate("healthy")
    path = program(HIDE + GRAPH + "session.run(update, {feed: np.ones((3, 3))})")
    report = cure(shared("tf12"), path, status=1)
    assert (causes(report)[0], report["program"]["status"], report["changed"]) == (
        "not-a-gpu-problem",
        "failed",
        False,
    )
    assert f"line 11 of {path}" in report["summary"]
    assert (list(path.parent.iterdir()), gemmgui("changes")["changes"]) == ([path], [])


@pytest.mark.parametrize(
    ("change", "said"),
    [
        (("(512, 128, 128, 1)", "(40000, 128, 128, 1)"), "did not fit. A smaller batch rarely helps"),
        (("Conv2D(64, 3", "Conv2D(40000, 1"), "even with a batch of 1"),
    ],
    ids=["the data set", "the model"],
)
def test_what_no_batch_can_cure_is_said(simulate, shared, program, change, said):
    simulate("small-card")
    text = TUTORIAL.replace(*change).replace("np.arange(512)", "np.arange(len(images))")
    report = cure(shared("tf210"), program(text), "2", status=1)
    assert (causes(report)[0], proven(report)) == ("out-of-memory", [])
    assert said in " ".join([report["summary"], *report["notes"]])


def test_memory_that_another_process_holds_is_not_made_up_for_by_the_batch(simulate, shared, program):
    simulate("small-card")
    holder = simulate.hold(900)
    report = cure(shared("tf115"), program(TUTORIAL), "64", status=1)
    assert (causes(report)[0], proven(report)) == ("memory-held-by-other-process", [])
    assert (report["fixes"][0]["pid"], holder.poll()) == (holder.pid, None)


def test_a_card_that_is_too_new_is_offered_the_gpu_before_the_cpu(simulate, shared, program):
    simulate("3080")
    report = cure(shared("tf12"), program(GRAPH + STEPS), status=1)
    assert (causes(report)[0], report["changed"]) == ("gpu-too-new", False)
    assert [(fix["id"], fix["proven_on"]) for fix in report["fixes"]][:2] == [
        ("new-environment", None),
        ("use-cpu", "test"),
    ]


def test_nothing_is_started_without_consent(venv, program):
    path = program("open('ran', 'w')")
    done = gemmgui("cure", "--python", venv, path, status=2)
    assert ("--yes" in done["error"], list(path.parent.iterdir())) == (True, [path])


def test_a_correction_is_not_applied_by_name(venv):
    assert "gemmgui cure" in refused("fix", "smaller-batch", "--yes", "--python", venv)


def test_a_full_run_says_that_it_trains_long_before_its_end(simulate, shared, program):
    class StopsOnceTold(Observer):
        def notice(self, message):
            if "is training on" in str(message):
                self.cancel.set()

    simulate("healthy")
    path = program(GRAPH + "while True: print('loss:', abs(session.run([loss, update], batch)[0]))")
    report = run_script(
        Request(environment=inspect(str(shared("tf12")))), Project.read(path), StopsOnceTold()
    )
    assert (report.script.status, report.script.device) == ("stopped", "gpu")
