import csv
import io
import json
import subprocess
import sys
import zipfile

import pytest

from gemmgui.bundle.reading import LIMIT_MIB, examples, open_bundle
from gemmgui.bundle.writing import bundle_files, save_bundle
from gemmgui.logs.reader import read_text
from gemmgui.model.story import Story
from gemmgui.output.summary import markdown
from gemmgui.workflows.explain import explain
from tests.support.commands import PROJECT, causes, gemmgui, refused, run
from tests.support.logs import BLAS_940M

MARKUP = "<script>alert(1)</script><img src=x> [a](b) ```"


def files(note=""):
    return bundle_files(Story(first=explain(read_text(BLAS_940M)), note=note))


def test_a_bundle_holds_the_whole_check(simulate, private, tmp_path, monkeypatch):
    simulate("940m")
    monkeypatch.setenv("CUDA_DEVICE_ORDER", "PCI_BUS_ID")
    monkeypatch.setenv("MY_SETTING", "not for sharing")
    path = tmp_path / "求助 & 包.zip"
    gemmgui(
        "bundle",
        path,
        "--python",
        private("tf12", "Zhang San"),
        "--log",
        "-",
        "--note",
        "help",
        given=BLAS_940M.encode(),
    )
    with zipfile.ZipFile(path) as bundle:
        texts = {name: bundle.read(name).decode() for name in bundle.namelist()}
    manifest = json.loads(texts.pop("manifest.json"))
    assert (manifest["format"], manifest["files"]) == (4, list(texts))
    assert causes(json.loads(texts["report.json"]))[0] == "memory-preallocated"
    assert texts["report.html"].count("<polyline") == 2
    assert "Blas GEMM launch failed" in texts["logs/test.txt"]
    assert "tensorflow-gpu==1.2.0" in texts["packages.txt"]
    assert "CUDA_DEVICE_ORDER=PCI_BUS_ID" in texts["variables.txt"]
    assert max(int(row["used_mib"]) for row in csv.DictReader(io.StringIO(texts["memory.csv"]))) > 1800
    assert [word for word in ("Zhang", "student", "homework", "not for sharing") if word in str(texts)] == []
    assert gemmgui("open", path, "--lang", "zh_CN")["summary"].startswith("GeForce 940M 可用显存")


def test_an_unwritable_path_is_refused_and_other_files_are_kept(venv, tmp_path):
    (tmp_path / "thesis.zip").write_text("years of work")
    for path, said in {
        "absent/b.zip": "no such file",
        ".": "it is a folder",
        "thesis.zip": "left alone",
    }.items():
        assert said in refused("bundle", tmp_path / path, "--python", venv)
    assert (tmp_path / "thesis.zip").read_text() == "years of work"


def test_markup_stays_text():
    story = Story(first=explain(read_text(f"ValueError: {MARKUP}")), note=MARKUP)
    page = bundle_files(story)["report.html"]
    assert "<script" not in page and "<img" not in page
    assert "&lt;script&gt;alert(1)" in page
    assert r"\<script\>" in markdown(story)
    assert f"````\n{MARKUP}\n````" in markdown(story)


def changed(name, change):
    return lambda texts: texts | {name: change(texts[name])}


def first_report_with(**fields):
    def change(text):
        story = json.loads(text)
        assert fields.keys() <= story["first"].keys()
        return json.dumps(story | {"first": story["first"] | fields})

    return change


@pytest.mark.parametrize(
    ("damage", "said"),
    [
        (changed("manifest.json", lambda text: text.replace('"format": ', '"format": 9')), "newer version"),
        (changed("manifest.json", lambda _: "[]"), "is damaged"),
        (changed("story.json", lambda text: text[:200]), "is damaged"),
        (changed("story.json", first_report_with(findings=7)), "is damaged"),
        (changed("story.json", first_report_with(verdict="a-later-one")), "newer version"),
        (changed("story.json", lambda _: '{"x":' + "[" * 100_000), "is damaged"),
        (changed("report.html", lambda _: " " * (LIMIT_MIB << 20)), "too large"),
        (lambda _: {"photo.jpg": ""}, "is damaged"),
        *[
            (lambda texts, name=name: texts | {name: ""}, "lead outside")
            for name in ("../x", "/x", "C:\\x", "a\\..\\..\\x")
        ],
    ],
)
def test_a_bad_bundle_is_refused_by_its_fault(tmp_path, damage, said):
    save_bundle(tmp_path / "b.zip", damage(files()))
    assert said in refused("open", tmp_path / "b.zip")
    assert list(tmp_path.iterdir()) == [tmp_path / "b.zip"]


def test_a_bundle_that_was_zipped_again_opens(tmp_path):
    save_bundle(tmp_path / "b.zip", {f"求助/{name}": text for name, text in files("hello").items()})
    assert open_bundle(tmp_path / "b.zip")[0].note == "hello"


def test_the_examples_are_labelled_recordings_of_a_cure():
    stories = [open_bundle(path)[0] for path in examples()]
    assert [(story.recording, story.first.verdict, story.retest.verdict) for story in stories] == [
        (True, "problem", "ok")
    ] * 3


def test_no_student_goes_missing(tmp_path):
    def zipped(members):
        content = io.BytesIO()
        with zipfile.ZipFile(content, "w") as archive:
            for name, text in members.items():
                archive.writestr(name, text)
        return content.getvalue()

    handed = {f"unpacked/{name}": text.encode() for name, text in files("unpacked").items()} | {
        "two.zip": zipped({f"{who}/{name}": text for who in "ab" for name, text in files(who).items()}),
        "nested.zip": zipped({"c.zip": zipped(files("c")), "d.zip": b"cut", "e.7z": b"7z"}),
        "no suffix": zipped(files("bare")),
        "half/story.json": b"{}",
        "wang.rar": b"Rar!",
        "photo.png": b"",
        "Thumbs.db": b"",
    }
    for name, content in handed.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(content)
    done = run("summary", tmp_path)
    rows = {
        row["file"]: row["note"] or bool(row["error"]) for row in csv.DictReader(io.StringIO(done.stdout))
    }
    assert rows == {
        **{"unpacked": "unpacked", "two.zip/a": "a", "two.zip/b": "b", "no suffix": "bare"},
        **{"nested.zip/c.zip": "c", "nested.zip/d.zip": True, "nested.zip/e.7z": True},
        **{"half": True, "wang.rar": True},
    }
    assert done.stderr.endswith("have no row: photo.png.\n")
    assert gemmgui("open", tmp_path / "unpacked")["note"] == "unpacked"
    assert "summary" in gemmgui("open", tmp_path / "two.zip", status=2)["error"]


@pytest.mark.parametrize("disk", ["ours", "another"])
def test_a_kill_leaves_no_draft(tmp_path, disk):
    code = f"""
import os, pathlib, sys
from gemmgui.system.files import save_for_user
def move(draft, path):
    if {disk == "another"} and draft.parent != path.parent:
        raise OSError(18, "Invalid cross-device link")
    os._exit(9)
os.replace = move
save_for_user(pathlib.Path(sys.argv[1]), b"bundle")"""
    assert subprocess.run([sys.executable, "-c", code, tmp_path / "out.zip"], cwd=PROJECT).returncode == 9
    if disk == "another":
        gemmgui("changes")
    assert list(tmp_path.iterdir()) == []


def test_a_class_becomes_one_table_with_no_formula(tmp_path):
    for name, note in {"=1+1.zip": "\t=cmd|' /c calc'!A0", "李四.ZIP": "@SUM(A1);=1\n+2"}.items():
        save_bundle(tmp_path / name, files(note))
    (tmp_path / "cut.zip").write_bytes((tmp_path / "=1+1.zip").read_bytes()[:500])
    assert run("summary", tmp_path, "--output", tmp_path / "class.csv").returncode == 0
    rows = list(csv.DictReader(io.StringIO((tmp_path / "class.csv").read_text("utf-8-sig"))))
    assert [(row["file"], row["cause"], bool(row["error"])) for row in rows] == [
        ("'=1+1.zip", "memory-preallocated", False),
        ("cut.zip", "", True),
        ("李四.ZIP", "memory-preallocated", False),
    ]
    assert not [cell for row in rows for cell in row.values() if cell.startswith(tuple("=+-@\t\r"))]
    assert len(run("summary", tmp_path).stdout.splitlines()) == 4
