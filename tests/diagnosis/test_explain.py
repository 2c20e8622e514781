"""Each cause from a log alone, however the log was saved."""

import io

import pytest

from gemmgui.logs.reader import read_stream, read_text
from gemmgui.model.ids import Cause
from gemmgui.output.json_report import report_json
from gemmgui.workflows.explain import explain
from tests.support.logs import BLAS_940M, DECIDABLE, HEALTHY
from tests.support.saved_forms import FORMS


def explained(text):
    return report_json(explain(read_text(text)))


def outline(log):
    return [(finding.cause, finding.confidence) for finding in explain(log).findings]


def test_every_cause_has_a_log():
    assert {cause for cause, _ in DECIDABLE.values()} == set(Cause)


@pytest.mark.parametrize("name", DECIDABLE)
def test_the_cause_comes_first_in_every_saved_form(name):
    cause, text = DECIDABLE[name]
    plain = outline(read_text(text))
    assert plain[0][0] == cause
    saved = {form: outline(read_stream(io.BytesIO(save(text)), form)) for form, save in FORMS.items()}
    assert saved == dict.fromkeys(FORMS, plain)


def test_the_bare_error_is_admitted_to_be_undecidable():
    report = explained("InternalError: Blas GEMM launch failed : m=20, n=800, k=400")
    assert {finding["confidence"] for finding in report["findings"]} == {"possible"}
    assert len(report["findings"]) >= 3
    assert "cannot settle this" in report["notes"][0]


def test_harmless_lines_are_named_and_leave_a_run_healthy():
    report = explained(
        "E cuda_blas.cc:2981] Unable to register cuBLAS factory\nI successful NUMA node read from SysFS\n"
        + HEALTHY
        + "Executor start aborting (this does not indicate an error and you can ignore this message): "
        "INVALID_ARGUMENT: You must feed a value for placeholder tensor 'x'\n"
    )
    assert (report["verdict"], len(report["harmless"])) == ("ok", 3)


def test_unrelated_text_is_unknown():
    report = explained("Dear diary, today I baked bread. 今天天气很好。")
    assert (report["verdict"], report["findings"], report["test"], report["fixes"]) == (
        "unknown",
        [],
        None,
        [],
    )


def test_a_batch_gets_a_figure():
    assert "from 256 to 128" in explained(DECIDABLE["a large batch"][1])["findings"][0]["steps"][0]


@pytest.mark.parametrize("shape", ["512,256,3,3", "3,3,256,512", "25088,4096"])
def test_weights_are_not_taken_for_a_batch(shape):
    steps = explained(f"OOM when allocating tensor with shape[{shape}] and type float")["findings"][0][
        "steps"
    ]
    assert steps[0].startswith("Halve the batch size, and")


@pytest.mark.parametrize(("kind", "size"), [("float", "512 MB"), ("half", "256 MB"), ("double", "1.0 GB")])
def test_a_tensors_size_follows_its_type(kind, size):
    assert (
        size in explained(f"OOM when allocating tensor with shape[32,64,256,256] and type {kind}")["summary"]
    )


def test_pytorch_gets_the_fixes_that_bring_another_build():
    report = explained(DECIDABLE["PyTorch on a newer card"][1])
    assert [fix["id"] for fix in report["fixes"]] == ["repair-packages", "new-environment"]


@pytest.mark.parametrize(
    ("card", "advice"), [("GeForce 940M", "WSL2 cannot use"), ("RTX 3060", "wsl --install")]
)
def test_wsl_is_advised_only_where_the_card_supports_it(card, advice):
    steps = explained(DECIDABLE["Windows after 2.10"][1] + card)["findings"][0]["steps"]
    assert "TensorFlow 2.10" in steps[0]
    assert advice in steps[1]


def test_an_old_card_is_told_its_last_driver_branch():
    steps = explained(DECIDABLE["an old driver"][1] + "GeForce 940M")["findings"][0]["steps"]
    assert any("numbered 580" in step for step in steps)


def test_a_version_beyond_the_tables_is_not_wrong():
    assert explained("tensorflow==2.99.0\n" + HEALTHY)["verdict"] == "ok"


def test_a_log_that_names_no_version_gets_code_for_its_generation():
    assert "allow_growth" in explain(read_text(BLAS_940M)).offers[0].code
    assert "set_memory_growth" in explain(read_text("Blas xGEMM launch failed")).offers[0].code
