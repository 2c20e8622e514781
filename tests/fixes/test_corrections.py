"""Where a batch size or a hiding line is found, and what the copy keeps."""

import json
from dataclasses import replace

import pytest

from gemmgui.fixes import undo
from gemmgui.fixes.corrections.corrected_copy import save_copy
from gemmgui.fixes.corrections.smaller_batch import SmallerBatch, safe_size
from gemmgui.fixes.corrections.unhide_gpu import UnhideGpu
from gemmgui.fixes.situation import Situation
from gemmgui.i18n.errors import UserError
from gemmgui.logs.reader import read_text
from gemmgui.model.ids import Stage, Status
from gemmgui.model.log import LogFacts
from gemmgui.model.run import PROGRAM_STAGES, Run
from gemmgui.project.project import Project
from gemmgui.project.source import Source
from tests.support.programs import notebook
from tests.support.recorded import case_of

ENVIRONMENT = case_of("healthy").setup.environment


@pytest.fixture
def situation(tmp_path):
    def make(content, *arguments, name="train.py"):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        project = Project.read(path, arguments)
        return Situation(setup=case_of("healthy", project=project).setup, being_cured=project)

    return make


def at_16(situation):
    (fix,) = SmallerBatch.propose(situation)
    return replace(fix, size=16)


@pytest.mark.parametrize(
    "code",
    [
        "BATCH_SIZE = {}  # 批量",
        "名 = '中'; batchsize = {}",
        "epochs, batch_size = 300, {}",
        "config = {{'lr': 0.1, 'batch_size': {}, 'num_batches': 500}}",
        "config['batch_size'] = {}",
        "self.train_batch_size: int = {}",
        "def train(epochs=100, bs={}): pass",
        "model.fit(x, y, epochs=100, batch_size={})",
        "model.fit(x, y, {}, 100)",
        "data = data.shuffle(1000).batch({})",
        "n = {}\nsteps = 100\nx, y = mnist.train.next_batch(n)",
        "size = int(sys.argv[1]) if len(sys.argv) > 1 else {}\nmodel.fit(x, y, batch_size=size)",
        "flow(x, batch_size={0}); flow(v, batch_size={0}); predict(x, batch_size=8)",
    ],
)
def test_the_number_in_the_program_is_lowered_and_no_other(situation, code):
    fix = at_16(situation(code.format(256)))
    assert fix.source.edited(fix.edits).text == code.format(16)


@pytest.mark.parametrize(
    ("code", "corrected"),
    [
        ("batch_size = 2 ** 8", "batch_size = 16"),
        ("m.fit(x, y, epochs=5)", "m.fit(x, y, batch_size=16, epochs=5)"),
    ],
)
def test_a_size_that_is_worked_out_or_left_to_keras(situation, code, corrected):
    fix = at_16(situation(code))
    assert fix.source.edited(fix.edits).text == corrected


@pytest.mark.parametrize(
    ("code", "given", "changed"),
    [
        ("p.add_argument('-b', '--batch-size', type=int, default=256)", ["x"], ["--batch-size=16", "x"]),
        ("p.add_argument('--batch_size', default=64)", ["--batch_size", "256"], ["--batch_size", "16"]),
        ("import options", ["--lr=1", "--batch-size=256"], ["--lr=1", "--batch-size=16"]),
        ("flags.DEFINE_integer('batch_size', 256, 'help')", [], ["--batch_size=16"]),
        ("BATCH_SIZE = int(sys.argv[2]) if sys.argv[2:] else 64", ["9", "256"], ["9", "16"]),
    ],
)
def test_an_argument_is_changed_where_there_is_one_and_no_copy_is_made(situation, code, given, changed):
    fix = at_16(situation(code, *given))
    assert (fix.overrides.arguments, fix.edits) == (tuple(changed), ())
    assert save_copy([fix], ENVIRONMENT) == fix.source.path


def test_a_size_that_cannot_be_found_is_said_so(situation):
    found = situation("from config import *\nscaler.fit(x, y)\nbatch_norm = 1000\nbatches = 900")
    assert (SmallerBatch.propose(found), SmallerBatch.why_not(found).id) == ([], "note.batch-unfound")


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

        size, largest = safe_size(too_large, rehearse), 1 << most.bit_length() >> 1
        assert size == 1 or largest / 2 <= size <= 0.86 * most
        assert size > 1 or largest <= 2
        assert len(failures) <= 4


@pytest.mark.parametrize(
    ("code", "corrected"),
    [
        ("os.environ['CUDA_VISIBLE_DEVICES'] = '/gpu:0'", "# os.environ['CUDA_VISIBLE_DEVICES'] = '/gpu:0'"),
        ("import os; os.environ['CUDA_VISIBLE_DEVICES'] = '1'; x = 1", "import os; pass; x = 1"),
        ("os.environ[\n  'CUDA_VISIBLE_DEVICES'] = '-1'\nx = 1", "pass\nx = 1"),
        (
            "def f():\n\ttf.config.set_visible_devices([], 'GPU')\nf()",
            "def f():\n\tpass  # tf.config.set_visible_devices([], 'GPU')\nf()",
        ),
        ("c = tf.ConfigProto(device_count={'GPU': 0})", "c = tf.ConfigProto(device_count={'GPU': 1})"),
        ("%env CUDA_VISIBLE_DEVICES=-1", "# %env CUDA_VISIBLE_DEVICES=-1"),
    ],
)
def test_only_the_hiding_is_taken_out(situation, code, corrected):
    (fix,) = UnhideGpu.propose(situation(code))
    assert fix.source.edited(fix.edits).text == corrected


@pytest.mark.parametrize(
    ("encoding", "first_line"), [("utf-8", "#"), ("utf-8-sig", "#"), ("gbk", "# coding: gbk")]
)
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_the_copy_keeps_the_encoding_and_line_ends(situation, encoding, first_line, newline):
    def saved(hide, size):
        lines = [
            first_line,
            f"{hide}os.environ['CUDA_VISIBLE_DEVICES'] = '-1'",
            f"名 = 1; batch_size = {size}  # 批",
            "",
        ]
        return newline.join(lines).encode(encoding)

    found = situation(saved("", 256))
    copy = save_copy([at_16(found), *UnhideGpu.propose(found)], ENVIRONMENT)
    assert (copy.name, copy.read_bytes()) == ("train_fixed.py", saved("# ", 16))
    assert found.being_cured.path.read_bytes() == saved("", 256)


def test_a_notebooks_copy_keeps_its_magics_text_and_outputs(situation):
    cells = ["%%bash\nls -l", "%matplotlib inline\n!ls\nbatch_size = {}  # 批量\nx = 1", "print(x)"]
    fix = at_16(situation(notebook(*(cell.format(256) for cell in cells)), name="a.ipynb"))
    assert "code cell 2, line 3" in fix.offer.changes_and_code
    copy = save_copy([fix], ENVIRONMENT)
    assert json.loads(copy.read_bytes()) == json.loads(notebook(*(cell.format(16) for cell in cells)))


def test_neither_a_copy_nor_undo_touches_a_file_of_the_users(situation, tmp_path):
    (tmp_path / "train_fixed.py").write_text("mine")
    fix = at_16(situation("batch_size = 256"))
    copy = save_copy([fix], ENVIRONMENT)
    assert (copy.name, save_copy([fix], ENVIRONMENT)) == ("train_fixed2.py", copy)
    copy.write_text("batch_size = 16\nepochs = 99")
    assert undo.undo(ENVIRONMENT.prefix) == []
    assert ((tmp_path / "train_fixed.py").read_text(), copy.exists()) == ("mine", True)


@pytest.mark.parametrize(
    ("name", "content", "said"),
    [("a.py", "x = '批'".encode("gbk"), "Save it as UTF-8"), ("a.ipynb", b"{", "not a Jupyter notebook")],
)
def test_what_python_could_not_read_is_refused(tmp_path, name, content, said):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(UserError, match=said):
        Source.read(tmp_path / name).refuse_if_unreadable()
