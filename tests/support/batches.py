"""A program that has run out of memory at its last line, without TensorFlow."""

from dataclasses import replace

from gemmgui.diagnosis.case import ProgramCase
from gemmgui.fixes.corrections.smaller_batch import SmallerBatch
from gemmgui.fixes.situation import Situation
from gemmgui.logs.reader import read_text
from gemmgui.model.feeding import Feeding, Place
from gemmgui.model.ids import Stage, Status
from gemmgui.model.run import PROGRAM_STAGES, Run
from gemmgui.project.project import Project
from gemmgui.project.source import Source
from tests.support.recorded import case_of


def ran_out_of_memory(path, size=256, has_trained=False):
    """In a call that got batches of `size`. Keras makes them if its first argument is `x`."""
    source = Source.read(path)
    lines = source.cells[-1].splitlines()
    places = (Place(f"Cell In[{len(source.cells)}]" if source.is_notebook else str(path), len(lines)),)
    call = next((name for name in ("fit", "predict", "evaluate") if f".{name}(" in lines[-1]), "run")
    fed = Feeding(places=places, call=call, size=size, shapes=(), is_whole=f".{call}(x" in lines[-1])
    log = read_text("OOM when allocating tensor with shape[256,9]")
    run = Run(stages=PROGRAM_STAGES, stage=Stage.SCRIPT, status=Status.FAILED, log=log)
    return replace(run, failed_at=places, feedings=(fed,), steps=int(has_trained))


def failing(path, *arguments, **how):
    project = Project.read(path, arguments)
    setup = case_of("healthy", project=project).setup
    return Situation(
        setup=setup, being_cured=project, tested=ProgramCase(setup=setup, run=ran_out_of_memory(path, **how))
    )


def at_16(situation):
    return replace(SmallerBatch.propose(situation)[0], size=16)
