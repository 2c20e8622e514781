"""The installed program and real Windows TensorFlow, on the simulated 940M."""

import getpass
import json
import shutil
import zipfile

import laptop
import pytest
from laptop import TF115, TF210, TOOLKITS, gemmgui

pytestmark = pytest.mark.usefixtures("installed")
PASSED_ON_GPU = {"status": "passed", "device": "gpu"}


def users_script(prefix, on_path=()):
    """As PyCharm starts it: python.exe by its path, with nothing activated."""
    script = laptop.PROJECT / "tests" / "gpusim" / "like-a-user.py"
    return laptop.run(prefix / "python.exe", script, "conv", on_path=on_path)


def assert_ran_on(device, done):
    assert done.returncode == 0, done.stderr.decode(errors="replace")
    used, error = done.stdout.decode().split()
    assert (used, float(error) < 0.01) == (device, True)


def top_of_site_packages(prefix):
    folder = prefix / "Lib" / "site-packages"
    return {*folder.glob("*.*"), *folder.glob("__pycache__/*")}


def names_of(user):
    plain = {user.encode(encoding) for encoding in ("utf-8", "gbk", "utf-16le")}
    return plain | {json.dumps(user).strip('"').encode()}


def test_the_card_is_found_and_multiplies_without_tensorflow():
    assert "GeForce 940M" in str(gemmgui("gpus"))
    assert gemmgui("cuda", on_path=[TOOLKITS / "v11.2" / "bin"])["verdict"] == "ok"


def test_both_environments_are_found_with_their_tensorflow():
    found = {each["prefix"].lower(): each for each in gemmgui("envs")["environments"]}
    assert "2.10.1" in str(found[str(TF210).lower()])
    assert "1.15.5" in str(found[str(TF115).lower()])


@pytest.mark.parametrize(
    ("prefix", "cuda", "error"),
    [(TF210, "v11.2", "without BLAS support"), (TF115, "v10.0", "Blas GEMM launch failed")],
    ids=["tf2.10", "tf1.15"],
)
def test_from_the_failure_to_the_fix_and_back(prefix, cuda, error, tmp_path):
    toolkit = [TOOLKITS / cuda / "bin"]
    before = top_of_site_packages(prefix)

    report = gemmgui("check", "--python", prefix, on_path=toolkit, status=1)
    finding, fix = report["findings"][0], report["fixes"][0]
    assert (finding["cause"], finding["confidence"]) == ("memory-preallocated", "confirmed")
    assert "failed to create cublas handle" in str(report)
    assert (fix["id"], fix["trial"]) == ("memory-growth", "passed")
    assert top_of_site_packages(prefix) == before

    report = gemmgui("fix", "memory-growth", "--yes", "--python", prefix, on_path=toolkit)
    assert report["test"].items() >= PASSED_ON_GPU.items()
    assert_ran_on("gpu", users_script(prefix, toolkit))

    gemmgui("bundle", tmp_path / "支持 包.zip", "--python", prefix, on_path=toolkit)
    with zipfile.ZipFile(tmp_path / "支持 包.zip") as bundle:
        contents = b"".join(name.encode() + bundle.read(name) for name in bundle.namelist())
    assert b"GeForce 940M" in contents
    assert [name for name in names_of(getpass.getuser()) if name in contents] == []

    gemmgui("undo", "--python", prefix)
    assert top_of_site_packages(prefix) == before
    assert error.encode() in users_script(prefix, toolkit).stderr


@pytest.fixture
def cuda_from_conda():
    """conda puts CUDA in Library\\bin, which is on PATH only after `conda activate`."""
    folder = TF210 / "Library" / "bin"
    libraries = [shutil.copy(path, folder) for path in (TOOLKITS / "v11.2" / "bin").iterdir()]
    yield
    gemmgui("undo", "--python", TF210)
    for library in libraries:
        (folder / library).unlink()


def test_an_environment_that_finds_cuda_only_when_activated(cuda_from_conda):
    assert_ran_on("cpu", users_script(TF210))
    report = gemmgui("check", "--python", TF210, status=1)
    assert "library-missing" in [finding["cause"] for finding in report["findings"]]
    assert "library-path" in [fix["id"] for fix in report["fixes"]]

    # With CUDA found, the 940M's own trouble shows.
    report = gemmgui("fix", "library-path", "--yes", "--python", TF210, status=1)
    assert report["findings"][0]["cause"] == "memory-preallocated"
    gemmgui("fix", "memory-growth", "--yes", "--python", TF210)
    assert_ran_on("gpu", users_script(TF210))
