"""Which numbers a smaller batch changes, and which it leaves. «A→B» marks one that changes."""

import os
import re
from dataclasses import replace

import pytest

from gemmgui.fixes.corrections.safe_size import safe_size
from gemmgui.fixes.corrections.smaller_batch import SmallerBatch
from gemmgui.logs.reader import read_text
from gemmgui.model.ids import Stage, Status
from gemmgui.model.log import LogFacts
from gemmgui.model.run import PROGRAM_STAGES, Run
from tests.support.batches import at_16, failing

FIT = "\nm.fit(x, y, batch_size={})"


def as_it_is(marked, version):
    return re.sub("«(.*?)→(.*?)»", rf"\{version}", marked).replace("§", "256" if version == 1 else "16")


def assert_corrected(program, files, **how):
    """§ is short for «256→16»."""
    paths = {name: program("", name) for name in files}
    for name, text in files.items():
        paths[name].write_bytes(as_it_is(text, 1).encode())  # with these line ends on Windows too
    fix = at_16(failing(paths["train.py"], **how))
    corrected = {each.path.name: each.edited(fix.edits).text for each in fix.edited_sources}
    assert corrected == {name: as_it_is(text, 2) for name, text in files.items() if re.search("[«§]", text)}


@pytest.mark.parametrize(
    "code",
    [
        "名 = '中'; BATCH_SIZE = §  # 批量" + FIT.format("BATCH_SIZE"),
        "epochs, n = 256, §" + FIT.format("n"),
        "c = {'units': 256, 'batch_size': §}" + FIT.format("c['batch_size']"),
        "self.train_batch_size: int = §" + FIT.format("self.train_batch_size"),
        "size = int(sys.argv[1]) if len(sys.argv) > 1 else §" + FIT.format("size"),
        "batch_size = «2 ** 8→16»" + FIT.format("batch_size"),
        "def train(epochs=256, bs=§):\n m.fit(x, y, bs)",
        "go = lambda: train(256, §)\ndef train(epochs, n):\n m.fit(x, y, n)",
        "m.fit(x, y, §, 256)",
        "m.fit(x, y, epochs=5«→, batch_size=16»)",
        "m.predict(x, batch_size=256)" + FIT.format("§"),
        "window_size = 256\nbatch_size = §" + FIT.format("batch_size"),
        "x, y = next_batch(400)\ntest = next_batch(256)" + FIT.format("§"),
        "data = data.shuffle(256).batch(§)\nm.fit(data)",
        "a = flow(x, batch_size=§)\nb = flow(v, batch_size=§)\nm.fit(a, validation_data=b)",
        "n = §\nfor i in range(0, 1000, n):\n s.run(step, {a: x[i:i + n]})",
        "bs = §\nbest = evaluate(s, x, y)\nfor b in batches(bs):\n s.run(step, {a: b, c: best})",
        # A number with other uses is changed only where it is given as the size.
        "SIDE = 256\nx = zeros((SIDE, SIDE))" + FIT.format("«SIDE→16»"),
        "batch_size = 256\nlr = 0.1 * batch_size / 256" + FIT.format("«batch_size→16»"),
        FIT.format("«32 * gpus→16»"),
        # A count of steps still covers the same data.
        "BS = §\ndef gen():\n yield zeros(BS)\nm.fit(gen(), epochs=9, steps_per_epoch=«6→96»)",
        "BS = §\nm.fit(data.batch(BS), steps_per_epoch=1200 // BS)",
        "N = 256\nx = zeros(N)\nm.fit(data.batch(«N→16»), steps_per_epoch=«1200 // N→(1200 // N) * 16»)",
        "a = flow(batch_size=§)\nb = flow(batch_size=8)\nm.fit(a, validation_data=b, validation_steps=5)",
        "BS = §\nm.predict(test.batch(BS), steps=«2→32»)\nm.fit(data.batch(BS))",
        "steps = «100→1600»\nfor i in range(1, steps + 1):\n b = mnist.next_batch(§)\n s.run(step, {a: b})",
        "BS = §\nfor epoch in range(9):\n for i in range(n // BS):\n  s.run(step, {a: next_batch(BS)})",
        "BS = §\nfor epoch in range(9):\n m.fit(x, y, BS)",
    ],
)
def test_the_size_that_the_call_received_is_lowered_and_no_other(program, code):
    assert_corrected(program, {"train.py": code})


@pytest.mark.parametrize(
    ("code", "name", "text"),
    [
        ("from settings import SIZE as n" + FIT.format("n"), "settings.py", "UNITS = 256\nSIZE = §"),
        ("import settings" + FIT.format("settings.BS"), "settings.py", "BS = §"),
        (
            "c = load('a.yaml')" + FIT.format("c['train']['bs']"),
            "a.yaml",
            "# bs: 256\ntrain:\n  bs: §  # 批\n",
        ),
        ("c = load('a.json')" + FIT.format("c.get('size')"), "a.json", '{"units":256,\t"size":§}'),
    ],
)
def test_it_is_traced_to_another_file(program, code, name, text):
    assert_corrected(program, {"train.py": code, name: text, "unused.yaml": "bs: 256\nsize: 256"})


def test_an_evaluation_gets_a_size_of_its_own(program):
    code = "BS = 256\nm.fit(x, y, BS)\nm.evaluate(x, y, batch_size=«BS→16»)"
    assert_corrected(program, {"train.py": code}, has_trained=True)


@pytest.mark.parametrize(
    ("code", "has_trained", "note"),
    [
        ("N = 256\nx = zeros(N)\ns.run(step, {a: x[:N]})", False, "note.batch-unfound"),
        ("batch_size = 16\ns.run(accuracy, {a: test.next_batch(256)})", True, "note.batch-has-no-part"),
    ],
)
def test_a_whole_data_set_is_never_taken_for_a_batch(program, code, has_trained, note):
    found = failing(program(code), has_trained=has_trained)
    assert (SmallerBatch.propose(found), SmallerBatch.why_not(found).id) == ([], note)


@pytest.mark.parametrize(
    ("code", "given", "changed"),
    [
        ("p.add_argument('-b', '--batch-size', default=64)", ["-b", "256"], ["-b", "16"]),
        ("import options", ["--units=256", "--batch-size=256"], ["--units=256", "--batch-size=16"]),
        ("a.batch_size = int(sys.argv[2]) if sys.argv[2:] else 64", ["256", "256"], ["256", "16"]),
    ],
)
def test_an_argument_is_changed_where_there_is_one(program, code, given, changed):
    fix = at_16(failing(program(code + FIT.format("a.batch_size")), *given))
    assert (fix.overrides.arguments, fix.edits) == (tuple(changed), ())


@pytest.mark.parametrize(
    "code",
    [
        "p.add_argument('-b', '--batch-size', type=int, default=256)",
        "BATCH = 256\np.add_argument('--batch_size', type=int, default=BATCH)",
        "flags.DEFINE_integer('batch_size', 256, 'help')",
    ],
)
def test_where_no_such_argument_was_given_its_default_is_corrected(program, code):
    fix = at_16(failing(program(code + FIT.format("a.batch_size")), "x"))
    assert fix.overrides.arguments == ("x",)
    corrected = code.replace("256", "16").replace("\n", os.linesep)
    assert fix.source.edited(fix.edits).text.startswith(corrected)


@pytest.mark.parametrize("knows_its_peak", [True, False])
@pytest.mark.parametrize("too_large", [2, 20, 256, 1000])
def test_the_size_has_room_to_spare_and_is_at_least_half_the_largest(too_large, knows_its_peak):
    out_of_memory = read_text("OOM when allocating tensor with shape[1]")
    for most in range(too_large):
        failures = []

        def rehearse(size, most=most, failures=failures):
            run = Run(stages=PROGRAM_STAGES, stage=Stage.SCRIPT, status=Status.FAILED, log=out_of_memory)
            if size > most:
                failures.append(size)
                return run
            peak = 1000 * size // most if knows_its_peak else None
            return replace(run, status=Status.PASSED, peak_mib=peak, log=LogFacts(granted_mib=1000))

        size, largest = safe_size(too_large, rehearse, lambda run: run.broke_off), 1 << most.bit_length() >> 1
        assert size == 1 or largest / 2 <= size <= 0.86 * most
        assert size > 1 or largest <= 2
        assert len(failures) <= 4
