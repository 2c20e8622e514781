"""A version that does not suit the program is told from a bug."""

import pytest

from gemmgui.logs.reader import read_text
from gemmgui.workflows.explain import explain

TRACEBACK = 'Traceback (most recent call last):\n  File "train.py", line 7, in <module>\n    work()\n'


@pytest.mark.parametrize(
    ("error", "first_step", "fixes"),
    [
        (
            "AttributeError: module 'tensorflow' has no attribute 'placeholder'",
            "compat.v1",
            ["update-code", "tf1-mode"],
        ),
        ("AttributeError: module 'tensorflow' has no attribute 'placehodler'", "spelling", []),
        (
            "ModuleNotFoundError: No module named 'tensorflow.contrib'",
            "1.15",
            ["update-code", "new-environment"],
        ),
        ("ModuleNotFoundError: No module named 'keras.layers.core'", "tensorflow.keras", ["update-code"]),
        ("ModuleNotFoundError: No module named 'cv2'", "install opencv-python", ["repair-packages"]),
        ("ModuleNotFoundError: No module named 'yolo_utils'", "the whole project", []),
        (
            "AttributeError: module 'numpy' has no attribute 'float'.",
            "np.float",
            ["update-code", "repair-packages"],
        ),
        (
            "TypeError: ('Keyword argument not understood:', 'input')",
            "inputs= in place of input=",
            ["update-code"],
        ),
        (
            "TypeError: fit() got an unexpected keyword argument 'nb_epoch'",
            "epochs= in place",
            ["update-code"],
        ),
        (
            "TypeError: Dense.__init__() missing 1 required positional argument: 'units'",
            "output_dim=",
            ["update-code"],
        ),
    ],
)
def test_the_first_step_and_the_fix_suit_the_error(error, first_step, fixes):
    report = explain(read_text(TRACEBACK + error))
    assert first_step in str(report.findings[0].steps[0].text)
    assert [offer.fixes[0] for offer in report.offers] == fixes
