"""`check` agrees with what an ordinary Keras program really does, with real Windows TensorFlow."""

import json
import os
import shutil
from pathlib import Path

import laptop
import pytest
from laptop import TF115, TF210, TF210_KERAS3, TOOLKITS, gemmgui

pytestmark = pytest.mark.usefixtures("installed")
CUDA = {prefix: [TOOLKITS / "v11.2" / "bin"] for prefix in (TF210, TF210_KERAS3)}
CUDA[TF115] = [TOOLKITS / "v10.0" / "bin"]
EXTRAS = Path(r"C:\gpusim-extras")


@pytest.fixture
def healthy(monkeypatch):
    """An RTX 2070 in place of the 940M."""
    uuid = os.environ["GPUSIM_GPU0"].split("|")[1]
    monkeypatch.setenv("GPUSIM_GPU0", f"NVIDIA GeForce RTX 2070|{uuid}|7.5|36|1|8192|300|none")
    for name in ("GPUSIM_BLAS_MIB", "GPUSIM_DNN_MIB"):
        monkeypatch.setenv(name, "100")


def trains(prefix, on_path):
    script = laptop.PROJECT / "tests" / "gpusim" / "train-like-a-user.py"
    return laptop.run(prefix / "python.exe", script, "16", on_path=on_path).returncode == 0


def findings(prefix, on_path, *more):
    report = gemmgui("check", "--python", prefix, *more, on_path=on_path, status=1)
    return [(each["cause"], each["summary"]) for each in report["findings"]]


@pytest.mark.parametrize("prefix", [TF210, TF115], ids=["tf2.10", "tf1.15"])
def test_a_healthy_card_trains_and_passes(healthy, prefix):
    assert trains(prefix, CUDA[prefix])
    assert gemmgui("check", "--python", prefix, on_path=CUDA[prefix])["findings"] == []


@pytest.mark.parametrize("prefix", [TF210, TF115], ids=["tf2.10", "tf1.15"])
def test_the_940m_trains_and_passes_after_memory_growth(prefix, request):
    request.addfinalizer(lambda: gemmgui("undo", "--python", prefix))
    report = gemmgui("fix", "memory-growth", "--yes", "--python", prefix, on_path=CUDA[prefix])
    assert (report["verdict"], trains(prefix, CUDA[prefix])) == ("ok", True)


def test_half_a_cudnn_is_named(healthy, tmp_path):
    half = shutil.copytree(CUDA[TF210][0], tmp_path / "bin", ignore=shutil.ignore_patterns("*_train*"))
    ((cause, summary),) = findings(TF210, [half])
    assert (cause, "cudnn_cnn_train64_8.dll" in summary) == ("library-missing", True)
    assert not trains(TF210, [half])


def test_keras_3_over_tensorflow_2_10_is_named(healthy):
    ((cause, summary),) = findings(TF210_KERAS3, CUDA[TF210_KERAS3])
    assert (cause, "keras 3" in summary) == ("tensorflow-broken", True)
    assert not trains(TF210_KERAS3, CUDA[TF210_KERAS3])


def test_keras_3_is_repaired_and_undo_brings_it_back(healthy):
    on_path, site = CUDA[TF210_KERAS3], TF210_KERAS3 / "Lib" / "site-packages"
    before = sorted(site.glob("*-info"))
    report = gemmgui("fix", "repair-packages", "--yes", "--python", TF210_KERAS3, on_path=on_path)
    assert (report["verdict"], trains(TF210_KERAS3, on_path)) == ("ok", True)
    assert gemmgui("undo", "--python", TF210_KERAS3)["undone"] == ["repair-packages"]
    assert sorted(site.glob("*-info")) == before


def test_a_card_that_spins_is_a_fault(healthy, monkeypatch):
    monkeypatch.setenv("GPUSIM_GPU0", os.environ["GPUSIM_GPU0"].replace("|none", "|spin"))
    assert [cause for cause, _ in findings(TF115, CUDA[TF115], "--timeout", "40")] == ["gpu-fault"]


def test_a_program_is_rehearsed_and_cured(tmp_path, request):
    request.addfinalizer(lambda: gemmgui("undo", "--python", TF210))
    tutorial = (laptop.PROJECT / "tests" / "gpusim" / "train-like-a-user.py").read_text()
    hide = "import os\nos.environ['CUDA_VISIBLE_DEVICES'] = '/gpu:0'  # 用显卡\n"
    (tmp_path / "作业 1.py").write_text(hide + tutorial, "utf-8")
    words = ["cure", "--json", "--yes", "--python", TF210, tmp_path / "作业 1.py", "16"]
    report = json.loads(laptop.run(laptop.INSTALLED / "gemmgui.exe", *words, on_path=CUDA[TF210]).stdout)
    assert [fix["id"] for fix in report["fixes"]] == ["unhide-gpu", "memory-growth"]
    python, name, *arguments = report["program"]["command"]
    done = laptop.run(python, tmp_path / name, *arguments, on_path=CUDA[TF210])
    assert (done.returncode, b"Created device" in done.stderr) == (0, True)


@pytest.mark.parametrize("prefix", [TF210, TF115], ids=["2.10", "1.15"])
def test_a_rehearsal_with_windows_tensorflow_changes_no_file(tmp_path, prefix):
    folder = tmp_path / "homework 1"
    (folder / "checkpoints").mkdir(parents=True)
    for name in ("checkpoints/w.index", "best.h5", "results.csv"):
        (folder / name).write_text("a week's work")
    text = (laptop.PROJECT / "tests/programs/loses-work/clears_its_folders.py").read_text()
    by_whole_paths = f"model.save({str(folder / 'best.h5')!r})\nmodel.save_weights({str(folder / 'w')!r})\n"
    (folder / "train.py").write_text(text + by_whole_paths, "utf-8")

    def contents():
        return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}

    before, words = contents(), ["cure", "--json", "--yes", "--dry-run", "--python", prefix, folder]
    report = json.loads(laptop.run(laptop.INSTALLED / "gemmgui.exe", *words, on_path=CUDA[prefix]).stdout)
    assert [(fix["id"], fix["proven_on"]) for fix in report["fixes"]] == [("memory-growth", "program")]
    assert (report["trials"][-1]["passed"], contents()) == (True, before)
    assert "could not be checked" not in str(report["notes"])


def test_a_cudnn_without_zlib_is_named_and_a_copy_elsewhere_cures_it(healthy, home_cudnn, request):
    on_path = [EXTRAS / "cudnn-8.9", *CUDA[TF210]]
    ((cause, summary),) = findings(TF210, on_path)
    assert (cause, "zlibwapi.dll" in summary, trains(TF210, on_path)) == ("library-missing", True, False)
    request.addfinalizer(lambda: gemmgui("undo", "--python", TF210))
    shutil.copy(EXTRAS / "zlib" / "zlibwapi.dll", home_cudnn)
    gemmgui("fix", "library-path", "--yes", "--python", TF210, on_path=on_path)
    assert trains(TF210, on_path)


@pytest.fixture
def home_cudnn():
    """One of the places where gemmgui looks for files that are off the search path."""
    folder = Path.home() / "cudnn-extras"
    folder.mkdir()
    yield folder
    shutil.rmtree(folder)


def test_a_project_is_cured_in_its_own_files_runs_to_its_end_and_is_put_back(tmp_path):
    folder = tmp_path / "课程 项目"
    tutorial = (laptop.PROJECT / "tests" / "gpusim" / "train-like-a-user.py").read_text()
    files = {
        "train.py": tutorial.replace("import sys", "import sys\nimport options").replace(
            '"float32"', "options.KIND"
        ),
        "options.py": "import numpy as np\n\nKIND = np.float  # 数据类型\n",
        "requirements.txt": "tensorflow==2.10.1\n",
    }
    folder.mkdir()
    for name, text in files.items():
        (folder / name).write_text(text, "utf-8")
    words = ["cure", "--json", "--yes", "--in-place", "--python", TF210, folder, "16"]
    try:
        report = json.loads(laptop.run(laptop.INSTALLED / "gemmgui.exe", *words, on_path=CUDA[TF210]).stdout)
        assert [fix["id"] for fix in report["fixes"]] == ["update-code", "memory-growth"]
        done = laptop.run(TF210 / "python.exe", "-B", folder / "train.py", "16", on_path=CUDA[TF210])
        assert (done.returncode, done.stdout.strip().endswith(b"trained")) == (0, True)
    finally:
        gemmgui("undo", "--python", TF210)
    assert {path.name: path.read_text("utf-8") for path in folder.iterdir()} == files
