import pytest

from gemmgui.experiments.model import Sample
from gemmgui.experiments.script_hints import read_hints
from gemmgui.experiments.watching import thinned
from gemmgui.processes import describe_exit

SCRIPT = '''"""训练 os.environ["CUDA_VISIBLE_DEVICES"] = "9" """
import os
# os.environ["CUDA_VISIBLE_DEVICES"] = "8"
os.environ[
    "CUDA_VISIBLE_DEVICES"] = "/gpu:0"
import tensorflow as tf
os.environ.setdefault("TF_FORCE_GPU_ALLOW_GROWTH", "false")
config = tf.ConfigProto(device_count={"GPU": 0})
'''


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "gbk", "utf-16"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_live_lines_are_found_and_comments_are_not(tmp_path, encoding, newline):
    (tmp_path / "a.py").write_text(SCRIPT, encoding=encoding, newline=newline)
    hints = [(hint.line, hint.value, hint.after_import) for hint in read_hints(tmp_path / "a.py")]
    assert hints == [(4, "/gpu:0", False), (7, "false", True), (8, None, False)]


def test_only_this_scripts_run_configuration_counts(tmp_path):
    configuration = """<configuration name="x">
<envs><env name="CUDA_VISIBLE_DEVICES" value="{}" /></envs>
<option name="SCRIPT_NAME" value="$PROJECT_DIR$/{}" /></configuration>
"""
    (tmp_path / ".idea").mkdir()
    (tmp_path / ".idea/workspace.xml").write_text(
        configuration.format(5, "b.py") + configuration.format(1, "a.py")
    )
    (tmp_path / "a.py").write_text("import tensorflow")
    assert [(hint.line, hint.value) for hint in read_hints(tmp_path / "a.py")] == [(5, "1")]


def test_a_long_run_keeps_few_samples_and_its_peak():
    samples = [Sample(second, [9000 if second == 1234 else 100]) for second in range(3600)]
    kept = thinned(samples)
    assert len(kept) < 600
    assert Sample(1234, [9000]) in kept


@pytest.mark.parametrize(
    ("code", "words"),
    [
        (0xC0000409, "aborted (code 0xC0000409)"),
        (-1073741819, "not its own (code 0xC0000005)"),
        (-9, "killed"),
    ],
)
def test_exit_codes_become_words(code, words):
    assert words in str(describe_exit(code))
