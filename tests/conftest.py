"""Every test gets a home of its own, and no GPU unless it asks for a simulated one."""

import ctypes
import os
import sys

import pytest
from hypothesis import settings

import gemmgui.wizard  # noqa: F401  (it prepares for Qt)
from gemmgui.i18n.messages import set_language
from gemmgui.system import field_log
from tests.support import environments, host, simulator, wheels

if sys.platform != "win32":
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
try:
    import PySide6.QtWidgets  # noqa: F401
except ImportError as error:
    from gemmgui.wizard.qt_trouble import why_no_window

    QT_PROBLEM = str(why_no_window(str(error)))

    @pytest.fixture
    def qtbot():
        pytest.skip(QT_PROBLEM)
else:
    pytest_plugins = ["pytestqt.plugin"]

collect_ignore = [] if sys.platform == "win32" else ["windows"]
settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")
_INHERITED = (
    "CUDA",
    "TF_",
    "CONDA",
    "MAMBA",
    "VIRTUAL_ENV",
    "PYTHON",
    "SLURM",
    "PBS",
    "LSB",
    "XDG",
    "PYENV",
    "JUPYTER",
)


def pytest_addoption(parser):
    parser.addoption("--all", action="store_true", help="also the tests on every simulated machine")


def pytest_configure(config):
    if config.getoption("markexpr") != "hardware":  # those use the machine's own cuBLAS
        host.hide_toolkit()


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    for item in items:
        if {"simulate", "shared", "private"} & set(item.fixturenames):
            item.add_marker(pytest.mark.simulated)
    if sys.platform == "win32":  # left out and not skipped, since in CI a skip is a failure
        on_wine = hasattr(ctypes.windll.ntdll, "wine_get_version")
        meaningless = {"posix", "simulated"} | (set() if on_wine else {"wine"})
        items[:] = [item for item in items if not meaningless & {mark.name for mark in item.iter_markers()}]
    is_selected = config.getoption("all") or config.getoption("markexpr") == "downloads"
    if not is_selected and (slow := list(filter(_is_slow, items))):
        config.hook.pytest_deselected(items=slow)
        items[:] = [item for item in items if not _is_slow(item)]


def _is_slow(item):
    marks = {mark.name for mark in item.iter_markers()}
    return "simulated" in marks and "journey" not in marks


def pytest_sessionfinish(session):
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if os.environ.get("CI") and reporter and reporter.stats.get("skipped"):
        reporter.write_line("\nIn CI a skip is a failure.")
        session.exitstatus = pytest.ExitCode.TESTS_FAILED


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch, request):
    folder = tmp_path_factory.mktemp("home")
    if not request.node.get_closest_marker("hardware"):
        for name in [name for name in os.environ if name.startswith(_INHERITED)]:
            monkeypatch.delenv(name)
    if request.path.parent.name != "windows":  # those read the real profile
        for name in ("HOME", "USERPROFILE", "APPDATA"):
            monkeypatch.setenv(name, str(folder))
    monkeypatch.setenv("GEMMGUI_HOME", str(folder / "state"))
    monkeypatch.setenv("LC_ALL", "C.UTF-8")
    monkeypatch.delenv("LANGUAGE", raising=False)
    set_language("en")
    yield folder
    # The app goes on after an error of its own, so only its log shows one.
    log = folder / "state" / field_log.FILE
    logged = log.read_text("utf-8") if log.is_file() else ""
    assert (" ERROR " in logged) == bool(request.node.get_closest_marker("own_error")), logged


@pytest.fixture
def simulate(monkeypatch, tmp_path_factory):
    """simulate("940m", nvml_hang=1) puts every later child process on that machine."""
    machine = simulator.Simulator(monkeypatch, tmp_path_factory.mktemp("ledger"))
    yield machine
    machine.close()


@pytest.fixture
def shared():
    """shared("tf210") is the cached environment's python, for tests that change nothing."""
    simulator.require_support()
    return lambda name: environments.python_of(environments.environment_or_skip(name))


@pytest.fixture
def private(tmp_path):
    """A copy to change, under a path that careless quoting would break."""
    simulator.require_support()

    def copy(name, folder="深度 学习 & co"):
        source = environments.environment_or_skip(name)
        return environments.python_of(environments.clone(source, tmp_path / folder / "envs" / name))

    return copy


@pytest.fixture
def index(tmp_path_factory, monkeypatch):
    return wheels.Index(tmp_path_factory.mktemp("index") / "wheels", monkeypatch)


@pytest.fixture
def program(tmp_path):
    """program(text) writes the user's script in a folder of its own."""

    def write(text, name="train.py"):
        (tmp_path / "我的 作业").mkdir(exist_ok=True)
        (tmp_path / "我的 作业" / name).write_text(text, "utf-8")
        return tmp_path / "我的 作业" / name

    return write


@pytest.fixture
def venv(tmp_path):
    """A real environment with no TensorFlow, on any system."""
    return environments.make_venv(tmp_path / "虚拟 & env")
