"""Of the user's code, a bundle holds only what is known to be harmless, and enough to follow it."""

from dataclasses import replace

import pytest

from gemmgui.bundle.source_code import hidden_code
from gemmgui.bundle.writing import bundle_files, program_text
from gemmgui.i18n.messages import msg
from gemmgui.logs.reader import read_file, read_text
from gemmgui.model.ids import FixId, ProgramStatus, Verdict
from gemmgui.model.program import ChangedLine, ProgramResult
from gemmgui.model.report import Offer, Report
from gemmgui.model.story import Story
from gemmgui.project.source import Source
from gemmgui.workflows.explain import explain
from tests.bundle.planted import CODE
from tests.support.programs import notebook
from tests.support.saved_forms import FORMS, fold

SECRET = "zquarl"
LINES = [line.format(SECRET) for line in CODE]
ERROR = "ValueError: Blas GEMM launch failed"
FRAME = 'Traceback (most recent call last):\n  File "train.py", line 3, in <module>\n    {}\n' + ERROR
QUOTED_BY = {
    "python": FRAME,
    "on one line": " ".join(FRAME.split()),
    "not indented": FRAME.replace("\n    ", "\n").replace("\n  ", "\n"),
    "a syntax error": '  File "train.py", line 3\n    {}\n     ^\nSyntaxError: invalid syntax',
    "a warning": "train.py:3: UserWarning: old\n  {}\n" + ERROR,
    "autograph": "ValueError: in user code:\n\n    train.py:3 step  *\n        {}\n" + ERROR,
    "ipython 7": "<ipython-input-3-0a1b> in <module>\n      1 {}\n      2 \n----> 3 f()\n\n" + ERROR,
    "cut off": "<ipython-input-3-0a1b> in <module>\n      1 {}\n",
    "a cell's syntax": "  Cell In[3], line 1\n    {}\n    ^\nSyntaxError: incomplete input",
    "ipython 8": "Cell In[3], line 2\n      1 f()\n----> 2 {}\n\n" + ERROR,
}


def everything_in(story):
    return "".join(bundle_files(story).values()).replace("\n", "").replace("\\n", "").lower()


def of_a_log(text):
    return Story(first=explain(read_text(text)))


def test_no_secret_of_a_program_survives(program):
    cells = [
        *LINES,
        f'"""\nCreated on Monday\n\n@author: {SECRET}\n"""\nphone = 13812345678',
        "save('13812345678_model.h5')",
        f"!curl -H a \\\n  -u {SECRET}",
        f"%%bash\nPW={SECRET}",
        f"%%writefile a.ini\n{SECRET}",
        f"text = 'never closed {SECRET}",
    ]
    source = Source.read(program(notebook(*cells), "a.ipynb"))
    included = program_text(source)
    held = everything_in(replace(of_a_log(ERROR), program=included))
    assert (SECRET in held, "13812345678" in held) == (False, False)
    assert included.text.count("\n") == source.text.count("\n")


@pytest.mark.parametrize("form", QUOTED_BY)
def test_nor_one_in_a_tracebacks_line(form):
    lines = LINES if form not in ("on one line", "not indented") else LINES[:9]  # Python quotes no shell line
    assert [line for line in lines if SECRET in everything_in(of_a_log(QUOTED_BY[form].format(line)))] == []


@pytest.mark.parametrize("form", FORMS)
def test_however_the_log_was_saved(form, tmp_path):
    saved = FORMS[form](FRAME.format(LINES[0]))
    (tmp_path / "log").write_bytes(saved if isinstance(saved, bytes) else saved.encode())
    assert SECRET not in everything_in(Story(first=explain(read_file(tmp_path / "log"))))


@pytest.mark.parametrize("indent", range(50, 70, 3))
def test_nor_one_that_a_console_has_folded(indent):
    line = f"{'x' * indent} = smtp.login(user, 'long {SECRET} {SECRET}')"
    assert "qua" not in everything_in(of_a_log(fold(FRAME.format(line))))


@pytest.mark.parametrize("line", ["@author: {}", "Written by {}", "作者：{}", '{}"""'])
def test_nor_a_line_from_the_middle_of_a_docstring(line):
    assert SECRET not in everything_in(of_a_log(QUOTED_BY["ipython 7"].format(line.format(SECRET))))


def test_nor_an_argument_or_a_changed_line():
    command = ("python", "train.py", SECRET, "--epochs", "50", f"--login={SECRET}2", "data.csv")
    program = ProgramResult(
        status=ProgramStatus.TRAINS, reached_end=True, device=None, folder="", command=command
    )
    change = ChangedLine(
        place=msg("place.line", line=1), reason=None, before="n = 64  # Yquarl", after="n = 8"
    )
    offer = Offer(
        fixes=(FixId.SMALLER_BATCH,),
        title=msg("unknown"),
        change=msg("unknown"),
        cost=msg("unknown"),
        changes=(change,),
    )
    to_do = (msg("note.run-with", arguments=" ".join(command[2:])),)
    held = everything_in(
        Story(first=Report(verdict=Verdict.OK, program=program, offers=(offer,), to_do=to_do))
    )
    assert ("quarl" in held, "<text> --epochs 50 --login=<text> data.csv" in held) == (False, True)


def test_a_helper_can_still_follow_the_program():
    code = """import os, tensorflow as tf
os.environ["CUDA_VISIBLE_DEVICES"] = "0,1"
%matplotlib
with tf.device('/gpu:0'), open('labels.txt', 'rb') as file:
    net = Conv2D(32, padding="same", activation='relu', name="block5_conv3", data_format="channels_last")
net.compile("RMSprop", 'sparse_categorical_crossentropy', metrics=["accuracy"])
saver = ModelCheckpoint("w-{epoch:02d}.h5", monitor="val_loss")
print(len(x) % size, config["horizon"] != horizon, 1000000, 1048576, 0.000125, 1e-4, sep="\\n")
plot(losses, "r--") if not quiet else None"""
    assert hidden_code(code) == code
    assert hidden_code("load('data/li/train.csv')  # mine") == "load('<folder>/train.csv')  # <comment>"
    assert hidden_code("!pip install x\ny = f'got {y}'") == "!pip <arguments>\ny = f'<text>'"


def test_a_librarys_lines_stay():
    line = 'raise errors.InternalError("the session has been closed")'
    log = FRAME.replace("train.py", "/e/lib/python3.7/site-packages/keras/a.py").format(line)
    assert line in bundle_files(of_a_log(log))["logs/pasted.txt"]
