"""Rehearses the user's program with a set of fixes in place."""

import os
from collections.abc import Sequence
from dataclasses import replace
from functools import reduce

from gemmgui.diagnosis.case import ProgramCase
from gemmgui.experiments.bench import Bench
from gemmgui.experiments.rehearsal import Rehearsal
from gemmgui.experiments.request import Request
from gemmgui.fixes.abilities import Downloadable
from gemmgui.fixes.fix import Fix
from gemmgui.i18n.errors import Cancelled
from gemmgui.i18n.messages import msg
from gemmgui.model.feeding import Place
from gemmgui.model.ids import FixId, Status
from gemmgui.model.program import Edit
from gemmgui.model.run import Run
from gemmgui.model.settings import Overrides
from gemmgui.project.project import Project
from gemmgui.workflows.survey import settings_for, survey


def rehearse(request: Request, project: Project, bench: Bench, fixes: Sequence[Fix]) -> ProgramCase:
    saved = Overrides(settings=settings_for(replace(request, project=project)))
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
        # Saved settings act by themselves, but tf1-mode names a file, and must be told of its twin.
        as_saved = saved if any(each.id is FixId.TF1_MODE for each in settings) else Overrides()
        run = bench.run(workload, as_saved, msg("run.rehearsal", name=project.path.name))
    if run.status is Status.STOPPED:
        raise Cancelled
    run = _at_original_lines(run, project, overrides.edits)
    return ProgramCase(setup=replace(survey(asked, bench.machine, run.log), settings=settings), run=run)


def _at_original_lines(run: Run, project: Project, edits: Sequence[Edit]) -> Run:
    """Puts each place where the user's own file has it, since a correction may add lines above it."""
    sources = {
        os.path.realpath(each.path): each
        for each in project.sources
        if any(e.file == each.path for e in edits)
    }
    if not sources:
        return run

    def original(place: Place) -> Place:
        if place.cell:
            return replace(place, line=project.entry.line_before(edits, place.line, place.cell))
        source = sources.get(os.path.realpath(project.folder / place.file))
        return replace(place, line=source.line_before(edits, place.line)) if source else place

    log = run.log
    if log.user_file and log.user_line:
        log = replace(log, user_line=original(Place(log.user_file, log.user_line)).line)
    feedings = tuple(replace(each, places=tuple(map(original, each.places))) for each in run.feedings)
    return replace(run, log=log, feedings=feedings, failed_at=tuple(map(original, run.failed_at)))
