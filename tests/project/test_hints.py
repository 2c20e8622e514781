import pytest

from gemmgui.experiments.recorder import thinned
from gemmgui.model.run import Sample
from gemmgui.project.project import Project
from gemmgui.system.exits import describe_exit

SCRIPT = '''"""训练 os.environ["CUDA_VISIBLE_DEVICES"] = "9" """
import os
# os.environ["CUDA_VISIBLE_DEVICES"] = "8"
os.environ[
    "CUDA_VISIBLE_DEVICES"] = "/gpu:0"
import tensorflow as tf
os.environ.setdefault("TF_FORCE_GPU_ALLOW_GROWTH", "false")
config = tf.ConfigProto(device_count={"GPU": 0})
'''


def outline(script):
    """Each hint's line, the value that is certain, and whether it is set after the import."""
    return [
        (
            hint.line,
            hint.assignment and hint.assignment.value,
            hint.assignment and hint.assignment.after_import,
        )
        for hint in Project.read(script).hints
    ]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "gbk", "utf-16"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_live_lines_are_found_and_comments_are_not(tmp_path, encoding, newline):
    (tmp_path / "a.py").write_text(SCRIPT, encoding=encoding, newline=newline)
    assert outline(tmp_path / "a.py") == [(4, "/gpu:0", False), (7, "false", True), (8, None, None)]


def test_only_this_scripts_run_configuration_counts(tmp_path):
    configuration = """<configuration name="x">
<envs><env name="CUDA_VISIBLE_DEVICES" value="{}" /></envs>
<option name="SCRIPT_NAME" value="$PROJECT_DIR$/{}" /></configuration>
"""
    (tmp_path / ".idea").mkdir()
    (tmp_path / ".idea/workspace.xml").write_text(
        "<project>" + configuration.format(5, "b.py") + configuration.format(1, "a.py") + "</project>"
    )
    (tmp_path / "a.py").write_text("import tensorflow")
    assert outline(tmp_path / "a.py") == [(5, "1", False)]


@pytest.mark.parametrize(
    "code",
    [
        'os.environ["CUDA_VISIBLE_DEVICES"] = "%d" % gpu',
        'os.environ["CUDA_VISIBLE_DEVICES"] = ",".join(gpus)',
        'os.environ["CUDA_VISIBLE_DEVICES"] = "{}".format(gpu)',
        'os.environ["CUDA_VISIBLE_DEVICES"] = f"{gpu}"',
        'os.environ["CUDA_VISIBLE_DEVICES"] = "-1" if args.cpu else "0"',
        'if args.cpu:\n    os.environ["CUDA_VISIBLE_DEVICES"] = "-1"',
        'def without_gpu():\n    os.environ["CUDA_VISIBLE_DEVICES"] = "-1"',
        'if args.cpu:\n    tf.config.set_visible_devices([], "GPU")',
    ],
)
def test_a_value_that_is_not_certain_hides_no_card(tmp_path, code):
    (tmp_path / "a.py").write_text(f"import os\n{code}\nimport tensorflow\n")
    assert not [
        hint for hint in Project.read(tmp_path / "a.py").hints if hint.assignment or hint.turns_gpu_off
    ]


def test_a_long_run_keeps_few_samples_and_its_peak():
    samples = [Sample(seconds=second, used_mib=(9000 if second == 1234 else 100,)) for second in range(3600)]
    kept = thinned(samples)
    assert len(kept) < 600
    assert samples[1234] in kept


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
