"""The catalogue of known errors."""

import io
import re
from dataclasses import fields

import pytest

from gemmgui.diagnosis.case import LogCase
from gemmgui.diagnosis.engine import diagnose
from gemmgui.diagnosis.entries import known_errors_in
from gemmgui.i18n.entry_sentences import error_files
from gemmgui.i18n.messages import LANGUAGES, template_of
from gemmgui.logs.known_errors import KNOWN_ERRORS
from gemmgui.logs.reader import read_stream, read_text
from gemmgui.model.finding import Strength
from gemmgui.model.known_error import KnownError
from gemmgui.output.json_report import report_json
from gemmgui.workflows.explain import explain
from tests.support.commands import PROJECT
from tests.support.logs import BLAS_940M, DECIDABLE, HEALTHY
from tests.support.recorded import recording
from tests.support.saved_forms import FORMS
from tests.tools.write_error_pages import pages

SAMPLES = {error.id: error.sample for error in KNOWN_ERRORS}
IN_PYTORCH = '  File "C:\\env\\lib\\site-packages\\torch\\nn\\modules\\module.py", line 1, in _call_impl\n'
IN_JAX = '  File "/env/lib/python3.11/site-packages/jax/_src/compiler.py", line 1, in backend_compile\n'
NOT_COMPATIBLE = (
    "A card with CUDA capability sm_{} is not compatible with the current PyTorch installation.\n"
    "The current PyTorch install supports CUDA capabilities {}."
)


def first(text):
    return report_json(explain(read_text(text)))["findings"][0]


@pytest.mark.parametrize("error", KNOWN_ERRORS, ids=lambda error: error.id)
def test_every_sample_gets_its_own_entry_in_every_saved_form(error):
    for form, save in FORMS.items():
        finding = diagnose(LogCase(read_stream(io.BytesIO(save(error.sample)), form)))[0]
        assert (finding.cause, finding.entry) == (error.cause, error.id), form
    assert 1 <= len(finding.steps) <= 4
    assert error.source.startswith("https://")


def test_no_two_entries_have_one_id():
    assert len(SAMPLES) == len(KNOWN_ERRORS)


def test_no_entry_has_a_key_that_nothing_reads():
    written = {key for file in error_files().values() for entry in file["errors"] for key in entry}
    assert written <= {*(field.name for field in fields(KnownError)), "topic", "headline"}


def test_every_sentence_of_an_entry_is_there_in_both_languages():
    named = [error.summary for error in KNOWN_ERRORS]
    named += [step.sentence for error in KNOWN_ERRORS for step in error.steps if step.sentence]
    assert [(name, each) for name in named for each in LANGUAGES if not template_of(name, each)] == []


def test_the_docs_pages_are_up_to_date():
    assert [name for name, text in pages().items() if (PROJECT / name).read_text("utf-8") != text] == []
    assert len(list(PROJECT.glob("docs/errors/*"))) == len(pages())


@pytest.mark.parametrize("name", ["healthy", "940m", "twins"])
def test_no_entry_matches_what_a_real_test_prints(name):
    assert known_errors_in(LogCase(read_text(recording(name).test.log.excerpt))) == []


@pytest.mark.parametrize("error", [each for each in KNOWN_ERRORS if each.strength is Strength.WEAK])
def test_a_warning_or_a_symptom_gives_way_to_a_real_error(error):
    assert first(f"{BLAS_940M}{error.sample}")["cause"] == "memory-preallocated"


def test_a_warning_that_the_program_went_on_from_is_no_failure():
    trained = "\n10/10 [====] - 4s 2ms/step - loss: 0.1"
    assert explain(read_text(HEALTHY + SAMPLES["cupti-profiler-unavailable"] + trained)).verdict == "ok"


def test_pip_that_cannot_reach_the_index_is_not_told_to_change_python():
    text = f"{SAMPLES['pip-download-timeout']}\n{SAMPLES['pip-tensorflow-no-download']}"
    report = explain(read_text(text))
    assert (report.findings[0].entry, report.offers) == ("pip-download-timeout", ())


@pytest.mark.parametrize(
    ("text", "entry"),
    [
        ("内核似乎挂掉了，它很快将自动重启。", "notebook-kernel-died"),
        ("进程已结束，退出代码为 -1073741819", "crash-in-native-code"),
        ("'conda' 不是内部或外部命令，也不是可运行的程序", "command-not-recognised"),
        ("OSError: 页面文件太小，无法完成操作。", "windows-page-file-too-small"),
    ],
)
def test_chinese_wordings(text, entry):
    assert first(text)["entry"] == entry


def test_a_status_alone_is_enough():
    assert first("CUBLAS_STATUS_ALLOC_FAILED")["cause"] == "memory-preallocated"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('OSError: [WinError 1455] 页面文件太小。 Error loading "C:\\lib\\cudnn64_8.dll"', "out-of-memory"),
        ("Could not load library cudnn_ops_infer64_8.dll. Error code 1455", "out-of-memory"),
        ("Could not load library cudnn_ops_infer64_8.dll. Error code 193", "library-mismatch"),
        ("Could not load library cudnn_ops_infer64_8.dll. Error code 126", "library-missing"),
    ],
)
def test_a_dll_is_missing_only_if_its_error_code_says_so(text, cause):
    assert [each.cause for each in explain(read_text(text)).findings] == [cause]


@pytest.mark.parametrize(
    ("card", "supported", "cause", "said"),
    [
        (86, "sm_70 sm_75", "gpu-too-new", "whl/cu126"),
        (120, "sm_50 sm_60 sm_90", "gpu-too-new", "whl/cu130"),
        (61, "sm_70 sm_75 sm_120", "gpu-too-old", "whl/cu126"),
        (35, "sm_50 sm_60", "gpu-too-old", "No current PyTorch"),
    ],
)
def test_pytorch_gets_the_command_for_its_card(card, supported, cause, said):
    finding = first(NOT_COMPATIBLE.format(card, supported))
    assert (finding["cause"], said in finding["steps"][0]) == (cause, True)


@pytest.mark.parametrize("frame", [IN_PYTORCH, IN_JAX], ids=["pytorch", "jax"])
def test_another_framework_is_never_told_what_only_tensorflow_has(frame):
    neutral = ("numpy-array-too-big", "computer-out-of-memory", "exit-0xc0000409", "notebook-kernel-died")
    failures = [text for _, text in DECIDABLE.values() if "ensor" not in text and "device:GPU" not in text]
    for text in [*failures, *map(SAMPLES.get, neutral)]:
        report = explain(read_text(frame + text))
        finding = report.findings[0]
        said = [finding.lead, finding.why, *(step.text for step in finding.steps)]
        said += [] if finding.entry else [finding.summary]
        said += [each for offer in report.offers for each in (offer.title, offer.cost, offer.code)]
        assert not re.findall(r"TensorFlow|\btf\.", " ".join(map(str, said))), text
        assert frame is IN_PYTORCH or not report.offers
