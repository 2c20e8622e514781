"""Advice that would not work on this person's system, or would break it, is not given."""

from dataclasses import replace

import pytest

from gemmgui.diagnosis.case import LogCase, ProgramCase
from gemmgui.diagnosis.engine import diagnose
from gemmgui.logs.known_errors import KNOWN_ERRORS
from gemmgui.logs.reader import read_text
from gemmgui.machine.pci import card_name
from gemmgui.model.ids import NvmlError, Stage, Status, System
from gemmgui.model.machine import ZLIB, Card, Library, Machine
from tests.support.recorded import case_of, recording, replayed

SAMPLES = {error.id: error.sample for error in KNOWN_ERRORS}


def steps(case):
    return " ".join(str(step.text) for step in diagnose(case)[0].steps)


def on(system, name="healthy"):
    return case_of(name, machine=replace(recording(name).machine, system=system))


def failed_with(text, system=System.LINUX):
    """A script under the recorded TensorFlow 2.10."""
    case = on(system)
    return ProgramCase(setup=case.setup, run=replace(case.run, status=Status.FAILED, log=read_text(text)))


@pytest.mark.parametrize("error", ["protobuf-too-old", "protobuf-lacks-builder", "numpy-symbolic-tensor"])
def test_no_version_is_advised_that_the_installed_tensorflow_refuses(error):
    said = steps(failed_with(SAMPLES[error]))
    assert "pip install" not in said and "would break TensorFlow" in said


def test_an_upgrade_stays_within_what_tensorflow_accepts():
    assert '--upgrade "numpy<2,>=1.20"' in steps(failed_with(SAMPLES["numpy-too-old"]))


@pytest.mark.parametrize("error", ["protobuf-too-old", "numpy-too-old"])
def test_a_log_alone_is_never_told_to_upgrade(error):
    assert "pip install" not in steps(LogCase(read_text(SAMPLES[error])))


def test_tensorflow_is_installed_with_gpu_support():
    assert "tensorflow[and-cuda]" in steps(failed_with(SAMPLES["tensorflow-absent"]))
    on_windows = steps(failed_with(SAMPLES["tensorflow-absent"], System.WINDOWS))
    assert "TensorFlow 2.10" in on_windows and "conda create -n tf210" in on_windows


def test_conda_forges_tensorflow_is_not_advised_for_windows():
    said = steps(failed_with("Illegal instruction", System.WINDOWS))
    assert "Linux with conda-forge" in said


@pytest.mark.parametrize(
    ("pci_id", "said"), [("10de:1347", "choose GeForce 940M"), ("10de:fffe", "NVIDIA App")]
)
def test_a_card_without_a_driver_is_named_or_left_to_nvidia_to_detect(pci_id, said):
    card = Card(name=card_name(pci_id), pci_id=pci_id)
    case = case_of(
        "needs-restart", machine=Machine(system=System.WINDOWS, nvml_error=NvmlError.ABSENT, cards=(card,))
    )
    assert said in steps(replace(case, run=replace(case.run, cuda_status=-1, gpu=None, log=read_text(""))))


@pytest.mark.parametrize(
    ("libraries", "confidence"), [((Library(name=ZLIB),), "confirmed"), ((), "possible")]
)
def test_a_silent_abort_on_windows_is_not_blamed_on_the_card(libraries, confidence):
    case = on(System.WINDOWS)
    setup = replace(case.setup, installation=replace(case.setup.installation, libraries=libraries))
    run = replace(case.run, status=Status.CRASHED, stage=Stage.TRAIN, exit_code=0xC0000409)
    (finding,) = diagnose(replace(case, setup=setup, run=run))
    assert (finding.cause, finding.confidence) == ("library-missing", confidence)
    assert (ZLIB in str(finding.summary)) == bool(libraries)


def test_a_known_bad_pair_that_passes_gets_a_warning():
    report, _ = replayed("cuda-8-on-turing")
    assert report.verdict == "ok"
    assert [note.id for note in report.notes if "known" in note.id] == ["note.known-bad-passed"]


def test_an_rtx_50_is_not_offered_the_release_that_it_has():
    report, _ = replayed("5070")
    assert "new-environment" not in [fix for offer in report.offers for fix in offer.fixes]
    assert "wsl --install" in steps(on(System.WINDOWS, "5070"))
