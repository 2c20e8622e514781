"""`cure` on the programs in tests/programs: none loses a file, and a late fault is found where it is."""

import json
import shutil
from pathlib import Path

import pytest

from tests.support.commands import causes, gemmgui, snapshot
from tests.support.cure import cure, proven, run_as_told
from tests.support.programs import DATA_AND_MODEL

PROGRAMS = Path(__file__).resolve().parents[1] / "programs"
EARLIER_WORK = [
    *("logs/events", "checkpoints/w.index", "results.csv", "runs.log", "best.h5"),
    *("model.h5", "losses.npy", "weights.pkl", *(f"data/{number}.png" for number in range(10))),
]


@pytest.fixture
def sample(program):
    """sample(name) copies it into a folder that holds the results of an earlier run."""

    def copy(name):
        path = Path(shutil.copy(next(PROGRAMS.glob(f"*/{name}.py")), program("", f"{name}.py")))
        for file in (path.parent / each for each in EARLIER_WORK):
            file.parent.mkdir(exist_ok=True)
            file.write_text(f"a week's work in {file.name}")
        return path

    return copy


@pytest.mark.parametrize(
    ("name", "scenario", "release", "fixes"),
    [
        ("clears_its_folders", "940m", "tf115", ["memory-growth"]),
        ("saves_at_exit", "940m", "tf115", ["memory-growth"]),
        ("saves_in_finally", "940m", "tf115", ["memory-growth"]),
        ("splits_its_data", "940m", "tf115", ["memory-growth"]),
        ("saves_after_a_step", "healthy", "tf210", []),
    ],
)
def test_the_cure_is_found_and_every_file_is_as_it_was(
    simulate, shared, sample, name, scenario, release, fixes
):
    simulate(scenario)
    path = sample(name)
    before = snapshot(path.parent)
    report = cure(shared(release), path, mode="--dry-run", status=int(bool(fixes)))
    assert (proven(report), snapshot(path.parent)) == (fixes, before)


def test_a_folder_that_is_made_once_is_not_there_for_the_next_rehearsal(simulate, shared, sample):
    simulate("healthy")
    path = sample("makes_a_folder_once")
    report = cure(shared("tf222"), path, mode="--dry-run", status=1)
    assert "fit_generator" in str(report["findings"][0])
    assert "FileExistsError" not in str(report)
    assert not path.with_name("prepared").exists()


@pytest.mark.parametrize(
    ("name", "scenario", "release", "said"),
    [
        ("evaluates_all_at_once", "small-card", "tf115", "trains, and then runs out of GPU memory at line"),
        ("logs_to_tensorboard", "healthy", "tf222", "TensorBoard"),
        ("names_a_checkpoint", "healthy", "tf210", "val_acc"),
        ("skips_every_batch", "healthy", "tf210", "incompatible"),
    ],
)
def test_a_late_fault_is_named(simulate, shared, sample, name, scenario, release, said):
    simulate(scenario)
    report = cure(shared(release), sample(name), mode="--dry-run", status=1)
    assert (report["program"]["status"], report["program"]["reached_end"], proven(report)) == (
        "failed",
        False,
        [],
    )
    assert said in str(report["findings"][0])


def test_a_key_of_the_history_that_was_renamed_is_brought_back(shared, sample):
    assert proven(cure(shared("tf210"), sample("reads_the_history"))) == ["update-code"]


def test_a_batch_that_is_too_large_only_for_the_second_phase_is_lowered(simulate, shared, sample):
    simulate("small-card")
    report = cure(shared("tf115"), sample("fine_tunes"))
    assert (proven(report), report["program"]["reached_end"], causes(report)) == (["smaller-batch"], True, [])
    assert run_as_told(report).stdout.endswith("trained\n")


@pytest.mark.parametrize(
    ("name", "last_line"),
    [
        ("also_the_image_size", "trained on (600, 192, 192, 1)"),
        ("literal_steps", "trained on 1200 images"),
        ("loads_by_next_batch", "trained on 400 tested on 1000"),
    ],
)
def test_only_the_batch_changes(simulate, shared, sample, name, last_line):
    simulate("small-card")
    report = cure(shared("tf115"), sample(name))
    assert (proven(report), run_as_told(report).stdout.splitlines()[-1]) == (["smaller-batch"], last_line)


def test_a_size_that_is_named_a_batch_and_sets_more_is_found_out(simulate, shared, sample):
    simulate("small-card")
    path = sample("also_the_image_size")
    path.write_text(path.read_text().replace("SIDE", "BATCH_SIZE"))
    assert run_as_told(cure(shared("tf115"), path)).stdout == "trained on (600, 192, 192, 1)\n"


def test_another_file_is_changed_only_with_its_own_consent(simulate, shared, program):
    simulate("small-card")
    settings = program('{"batch_size": 256, "test_size": 512}', "settings.json")
    code = """import json
settings = json.load(open("settings.json"))
model.fit(images, labels, settings["batch_size"], verbose=0)
print(len(model.predict(images, batch_size=settings["test_size"])))"""
    path = program(DATA_AND_MODEL + code)
    before = snapshot(path.parent)
    refused = cure(shared("tf115"), path, status=1)
    assert ("--in-place" in refused["notes"][0], snapshot(path.parent)) == (True, before)
    report = cure(shared("tf115"), path, mode="--in-place")
    assert run_as_told(report).stdout == "512\n"
    assert max(json.loads(settings.read_text()).values()) < 512
    gemmgui("undo", "--python", shared("tf115"))
    assert snapshot(path.parent) == before
