"""Rehearses the user's program with a set of fixes in place."""

from collections.abc import Sequence
from dataclasses import replace
from functools import reduce

from gemmgui.diagnosis.case import ProgramCase
from gemmgui.experiments.bench import Bench
from gemmgui.experiments.rehearsal import Rehearsal
from gemmgui.experiments.request import Request
from gemmgui.fixes.abilities import Downloadable
from gemmgui.fixes.fix import Fix
from gemmgui.fixes.store import saved_settings
from gemmgui.i18n.errors import Cancelled
from gemmgui.i18n.messages import msg
from gemmgui.model.ids import FixId, Status
from gemmgui.model.settings import Overrides, in_effect
from gemmgui.project.project import Project
from gemmgui.workflows.survey import survey


def rehearse(request: Request, project: Project, bench: Bench, fixes: Sequence[Fix]) -> ProgramCase:
    saved = Overrides(settings=in_effect(saved_settings(request.environment)))
    overrides = reduce(Overrides.plus, (fix.overrides for fix in fixes), saved)
    environment = request.environment
    for fix in (each for each in fixes if isinstance(each, Downloadable)):
        environment = fix.as_it_would_leave(environment)
    corrected = project.corrected(overrides.edits, overrides.arguments)
    asked, settings = replace(request, environment=environment, project=corrected), overrides.settings or ()
    workload = Rehearsal(asked, corrected, project.edited_sources(overrides.edits))
    if fixes:
        run = bench.try_out(workload, overrides, msg("run.trial", fixes=[fix.offer.title for fix in fixes]))
    else:
        # Saved settings act by themselves, but tf1-mode names a folder, and must be told of its twin.
        as_saved = saved if any(each.id is FixId.TF1_MODE for each in settings) else Overrides()
        run = bench.run(workload, as_saved, msg("run.rehearsal", name=project.path.name))
    if run.status is Status.STOPPED:
        raise Cancelled
    run = replace(run, log=replace(run.log, framework=run.log.framework or project.framework))
    return ProgramCase(setup=replace(survey(asked, bench.machine, run.log), settings=settings), run=run)
