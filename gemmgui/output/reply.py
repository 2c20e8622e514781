"""A teacher's reply to a bundle, in the language that the student used."""

from collections.abc import Iterator
from textwrap import indent

from gemmgui.i18n.messages import LANGUAGES, Message, language, msg
from gemmgui.model.ids import Verdict
from gemmgui.model.report import Report
from gemmgui.model.story import Story
from gemmgui.output.ending import ending_of, what_works
from gemmgui.output.steps import are_in_order, instructions, runnable, without_marks
from gemmgui.output.ways_to_fix import Way, code_of, ways_to_fix
from gemmgui.output.wording import Instruction, instruction


def reply(story: Story) -> str:
    spoken = story.language if story.language in LANGUAGES else language()
    restart = [] if story.is_of_a_script else [instruction(msg("note.restart-kernel"), spoken)]
    lines = [msg("reply.hello", name=story.name).text_in(spoken)] if story.name else []
    if ending_of(story).is_good:
        lines.append(msg("reply.well", what=what_works(story.latest)).text_in(spoken))
        steps = restart
    else:
        lines += _cause(story.problem, spoken)
        steps = list(_steps(story.problem, spoken, restart))
    steps = [*steps, instruction(msg("reply.if-not"), spoken)]
    lines.append("")
    for number, step in enumerate(steps, 1):
        mark = f"{number}." if are_in_order(steps) else "-"
        lines += [f"{mark} {step.text}", *(indent(code, "    ") for code in step.code)]
    return without_marks("\n".join(lines))


def _cause(report: Report, spoken: str) -> Iterator[str]:
    opening = msg("reply.cause", cause=report.findings[0].lead) if report.findings else msg("reply.unknown")
    yield opening.text_in(spoken)
    if line := report.failing_line:
        yield msg("reply.stopped-at", place=line.place).text_in(spoken)
        yield from (indent(text, "    ") for text in (line.code.strip(), line.error) if text)


def _steps(report: Report, spoken: str, restart: list[Instruction]) -> Iterator[Instruction]:
    ways = ways_to_fix(report, can_rehearse=not report.failing_line)
    if not ways and report.verdict is not Verdict.OK:
        yield instruction(msg("reply.give-program", start=msg("button.start")), spoken)
    for way in ways[:1]:
        if way.steps:
            yield from instructions(way.steps, report.environment, spoken)
        else:
            yield from _in_the_wizard(way, report, spoken)
            yield from restart if way.offer else ()


def _in_the_wizard(way: Way, report: Report, spoken: str) -> Iterator[Instruction]:
    def step(message: Message, *code: str) -> Instruction:
        return Instruction(message.text_in(spoken), code)

    offer = way.offer
    yield step(
        msg(
            "reply.give-program" if not offer or offer.on_program else "reply.open", start=msg("button.start")
        )
    )
    if not offer:
        return
    yield step(msg("reply.apply", fix=offer.title))
    for line in offer.changes:
        yield step(msg("reply.or-change", before=line.before.strip()), line.after.strip())
    names_a_process = offer.pid is not None  # whose number another may have by the time that this is read
    if not names_a_process and (code := runnable(code_of(offer), report.environment)):
        yield step(msg("reply.or-code"), code)
