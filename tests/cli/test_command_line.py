import subprocess
import sys
import sysconfig
import zipfile

import pytest

from gemmgui.cli.parser import COMMANDS
from tests.support import environments
from tests.support.commands import PROJECT, gemmgui, refused, run
from tests.support.logs import BLAS_940M


def test_the_documented_keys_are_there_in_either_language():
    english, chinese = (
        gemmgui("explain", "-", "--lang", code, given=BLAS_940M.encode()) for code in ("en", "zh_CN")
    )
    assert english.keys() == chinese.keys() >= {"schema", "verdict", "findings", "test", "fixes"}
    assert english["findings"][0].keys() >= {"cause", "confidence", "summary", "evidence"}
    assert english["fixes"][0].keys() >= {"id", "trial", "gpu"}
    assert chinese["findings"][0]["cause"] == "memory-preallocated"
    assert "显存" in chinese["findings"][0]["summary"]


def test_the_language_follows_the_system_in_any_code_page(monkeypatch):
    monkeypatch.setenv("LC_ALL", "zh_CN.UTF-8")
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    assert "原因说明" in run("explain", "-", given=BLAS_940M.encode()).stdout
    assert "缺少必需的参数" in refused("explain")


@pytest.mark.parametrize("command", COMMANDS)
def test_each_command_has_help(command):
    done = run(command, "--help", "--lang", "zh_CN")
    assert (done.returncode, "help." in done.stdout, "--json" in done.stdout) == (0, False, True)


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ("mend", "invalid choice"),
        ("fix everything", "memory-growth"),
        ("check --timeout 0", "not a positive number"),
        ("check --timeout nan", "not a positive number"),
        ("check --lang fr", "zh_CN"),
        ("fix memory-growth --pid 5", "close-process"),
        ("fix use-cpu select-gpu", "alone"),
        ("undo close-process", "cannot be undone"),
        ("undo new-environment", "never deletes"),
        ("remove-env . --yes", "not an environment that gemmgui built"),
    ],
)
def test_bad_usage_is_one_line(words, said):
    assert said in refused(*words.split())


@pytest.mark.posix
@pytest.mark.parametrize("words", ["--help", "explain -", "explain - --json", "changes", "explain absent"])
@pytest.mark.parametrize(
    "ending", ["<&-", ">&-", "2>&-", ">/dev/full", "2>/dev/full", "| true", "2>&1 | true"]
)
def test_a_stream_that_is_closed_or_full_is_no_error_of_ours(words, ending):
    done = run(*words.split(), given=BLAS_940M.encode(), before=["sh", "-c", f'"$@" {ending}', "sh"])
    assert done.returncode in (0, 1, 2) and len(done.stderr.splitlines()) <= 1
    if ending == ">/dev/full" and "absent" not in words:
        assert (done.returncode, "standard output: the disk is full" in done.stderr) == (2, True)


def test_a_log_cannot_steer_the_terminal():
    assert "\x1b" not in run("explain", "-", given=b"x" * 99 + b"\nValueError: \x1b]0;title\x07").stdout


def test_why_lists_the_clues_that_fired():
    assert "clue" not in run("explain", "-", given=BLAS_940M.encode()).stdout.lower()
    said = run("explain", "-", "--why", given=BLAS_940M.encode()).stdout
    assert "Clues to memory-preallocated" in said


@pytest.mark.posix
def test_a_wheel_works_outside_the_checkout(tmp_path):
    def call(*command):
        done = subprocess.run(
            command, cwd=tmp_path, capture_output=True, text=True, env=environments.STARTING_VARIABLES
        )
        assert done.returncode in (0, 1) and "Traceback" not in done.stderr, done.stderr
        return done.stdout

    call(sys.executable, "-m", "pip", "wheel", "--no-deps", "--quiet", PROJECT)
    (wheel,) = tmp_path.glob("*.whl")
    assert "gemmgui/resources/examples/1-memory.zip" in zipfile.ZipFile(wheel).namelist()
    python = environments.make_venv(tmp_path / "env")
    call(sys.executable, "-m", "pip", "--python", python, "install", "--no-deps", "--quiet", wheel)
    (site,) = (tmp_path / "env").glob("lib/*/site-packages")
    (site / "libraries.pth").write_text(sysconfig.get_path("purelib"))  # spares downloading them again
    (tmp_path / "log.txt").write_text(BLAS_940M)
    assert "显存" in call(python.with_name("gemmgui"), "explain", "log.txt", "--lang", "zh_CN")
