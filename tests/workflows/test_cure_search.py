"""The search for a cure, on rehearsals whose output is given."""

from dataclasses import replace

import pytest

from gemmgui.diagnosis.case import ProgramCase
from gemmgui.experiments.observer import Observer
from gemmgui.logs.reader import read_text
from gemmgui.model.ids import Status
from gemmgui.workflows.cure_search import search_for_cure
from tests.support.recorded import case_of

ROUTINE = "E cuda_blas.cc:543] failed to run cuBLAS routine cublasSgemm_v2: CUBLAS_STATUS_EXECUTION_FAILED\n"
RAISED = ROUTINE + "InternalError: Blas GEMM launch failed : m=20, n=400, k=800\n"
AT_EXIT = (
    "Exception ignored in: <bound method BaseSession.__del__>\nTypeError: 'NoneType' object is not callable\n"
)


@pytest.mark.parametrize(("output", "status"), [(ROUTINE, Status.CRASHED), (RAISED + AT_EXIT, Status.FAILED)])
def test_another_ending_to_the_same_gpu_failure_is_no_progress(output, status):
    recorded = case_of("3080")
    as_it_is = replace(recorded.run, log=read_text(RAISED), status=Status.FAILED)
    with_a_fix = replace(recorded.run, log=read_text(output), status=status)

    def rehearse(fixes):
        return ProgramCase(setup=recorded.setup, run=with_a_fix if fixes else as_it_is)

    outcome = search_for_cure(rehearse, None, Observer())
    assert outcome.trials
    assert outcome.fixes == ()
