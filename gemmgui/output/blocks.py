"""A report as blocks of text in the reader's language, and those as plain text, Markdown or HTML."""

import re
from collections.abc import Iterable, Iterator
from html import escape
from typing import Literal, NamedTuple

from gemmgui.i18n.messages import Message, msg, tr
from gemmgui.model.finding import Advice, Finding, in_question
from gemmgui.model.ids import Confidence, Verdict
from gemmgui.model.machine import Environment, Gpu, Machine
from gemmgui.model.program import FailingLine
from gemmgui.model.report import Offer, Report
from gemmgui.output.steps import introduction
from gemmgui.output.wording import apart_from_code


class Block(NamedTuple):
    kind: Literal["headline", "heading", "text", "item", "log", "code"]
    text: str


def listed(heading: str, messages: Iterable[Message]) -> list[Block]:
    items = [Block("item", str(message)) for message in messages]
    return [Block("heading", tr(heading)), *items] if items else []


def describe_gpu(gpu: Gpu) -> Message:
    return msg("gpu.line", index=gpu.index, gpu=gpu.label, free=gpu.free_mib, total=gpu.total_mib)


def describe_environment(environment: Environment) -> Message:
    kind = "environment.with" if environment.frameworks else "environment.without"
    return msg(
        kind,
        name=environment.name,
        python=environment.python_version,
        frameworks=environment.named_frameworks,
    )


def describe_trial(offer: Offer) -> Message:
    if offer.is_partial:
        return msg("trial.partial")
    return msg("trial.cured" if offer.on_program else f"trial.{offer.trial or 'untried'}")


def holder_lines(gpu: Gpu) -> list[Message]:
    return [holder.description for holder in gpu.holders[:8]]


def machine_lines(machine: Machine) -> Iterator[Message]:
    for gpu in machine.gpus:
        yield from (describe_gpu(gpu), *holder_lines(gpu))
    yield from driver_lines(machine)


def driver_lines(machine: Machine) -> Iterator[Message]:
    for card in machine.cards:
        yield msg("driver.disabled" if card.disabled else "driver.absent", gpu=card.name)
    if machine.gpus:
        yield msg("machine.driver", driver=machine.driver, cuda=machine.driver_cuda)
    elif not machine.was_read:
        yield msg(f"nvml.{machine.nvml_error}")
    elif not machine.cards:
        yield msg("no-gpu.measured")


def setup_blocks(report: Report) -> list[Block]:
    lines = list(machine_lines(report.machine)) if report.machine else []
    lines += [msg("machine.system", system=report.machine.description)] if report.machine else []
    lines += [describe_environment(report.environment)] if report.environment else []
    if report.settings:
        lines.append(msg("machine.applied", fixes=[msg(f"fix.{each.id}") for each in report.settings]))
    return listed("heading.setup", lines)


def steps_blocks(steps: Iterable[Advice]) -> Iterator[Block]:
    for step in steps:
        text, code = (
            (str(introduction(step)), step.command) if step.command else apart_from_code(str(step.text))
        )
        yield Block("item", text)
        yield from [Block("code", code)] if code else []


def _finding_blocks(finding: Finding, is_first: bool) -> Iterator[Block]:
    sureness = msg(f"confidence.{finding.confidence}")
    if not is_first:
        yield Block("heading", tr("heading.also", cause=msg(f"cause.{finding.cause}")))
        yield Block("text", tr("both.sentences", first=finding.summary, second=sureness))
    else:
        yield from (Block("text", str(sureness)), Block("heading", tr("heading.why")))
        yield Block("text", str(finding.why))
        if finding.evidence or finding.lines:
            yield Block("heading", tr("heading.evidence"))
    yield from (Block("item", str(each)) for each in finding.evidence)
    yield from (Block("log", line) for line in finding.lines[: 6 if is_first else 1])


def _failing_line_blocks(line: FailingLine) -> Iterator[Block]:
    yield Block("heading", tr("heading.stopped-at", place=line.place))
    yield from [Block("code", line.code.strip())] if line.code else []


def diagnosis_blocks(report: Report) -> list[Block]:
    blocks = [Block("headline", str(report.headline))]
    told: list[str | Message] = []
    for index, finding in enumerate(report.findings[:4]):
        blocks += _finding_blocks(finding, index == 0)
        blocks += _failing_line_blocks(report.failing_line) if report.failing_line and index == 0 else []
        if finding in in_question(report.findings) or finding.confidence is not Confidence.POSSIBLE:
            steps = [step for step in finding.steps if (step.command or step.text) not in told]
            blocks += [Block("heading", tr("heading.steps"))] if steps and index == 0 else []
            blocks += steps_blocks(steps)
            told += [step.command or step.text for step in steps]
    run = report.script or report.test
    if not report.findings and run and run.first_error_line:
        blocks.append(Block("log", run.first_error_line))
    blocks += listed(
        "heading.notes", [each for each in report.all_notes if each not in report.headline.values.values()]
    )
    if report.verdict is not Verdict.OK:
        blocks += listed("heading.ruled-out", report.ruled_out)
    return blocks + listed("heading.harmless", report.harmless)


def clue_blocks(report: Report) -> Iterator[Block]:
    """Every clue that fired, for someone who wants to know how the diagnosis came about."""
    for finding in report.findings:
        total = sum(each.strength for each in finding.clues)
        yield Block("heading", tr("heading.clues", cause=finding.cause, total=total))
        for each in finding.clues:
            strength = msg(f"strength.{each.strength.name.lower()}")
            yield Block(
                "item", tr("clue.line", name=each.name, strength=strength, weight=each.strength.value)
            )
            yield from (Block("log", line) for line in each.clue.lines[:2])


def offer_blocks(offer: Offer) -> list[Block]:
    texts = [offer.change, msg("offer.cost", cost=offer.cost)]
    title = tr("offer.line", title=offer.title, trial=describe_trial(offer))
    return [Block("heading", title), *(Block("text", str(text)) for text in texts)]


def cure_blocks(cure: Offer) -> list[Block]:
    return [*offer_blocks(cure), *([Block("code", text)] if (text := cure.changes_and_code) else [])]


def fixes_blocks(report: Report) -> list[Block]:
    lines = [msg("offer.line", title=offer.title, trial=describe_trial(offer)) for offer in report.offers]
    return listed("heading.fixes", lines)


def as_text(blocks: Iterable[Block]) -> str:
    forms = {"heading": "\n{}", "item": "  - {}", "log": "  | {}", "text": "  {}", "headline": "{}"}
    lines = [
        "\n".join(f"      {line}" for line in text.splitlines())
        if kind == "code"
        else forms[kind].format(text)
        for kind, text in blocks
    ]
    return "\n".join(lines).strip("\n")


def as_markdown(blocks: Iterable[Block]) -> str:
    forms = {"headline": "**{}**\n", "heading": "\n**{}**\n", "item": "- {}", "text": "{}\n"}
    lines = []
    for kind, text in blocks:
        if kind in forms:
            lines.append(forms[kind].format(re.sub(r"([\\`*_\[\]<>&#|~])", r"\\\1", " ".join(text.split()))))
        else:
            fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
            lines.append(f"\n{fence}\n{text}\n{fence}")
    return "\n".join(lines)


def as_html(blocks: Iterable[Block]) -> str:
    """The blocks as HTML, within the subset that Qt's text widgets know."""
    tags = {"headline": "h2", "heading": "h3", "text": "p", "item": "li", "log": "pre", "code": "pre"}
    html = ""
    for kind, text in blocks:
        element = f'<{tags[kind]} class="{kind}">{escape(text)}</{tags[kind]}>'
        html += f"<ul>{element}</ul>" if kind == "item" else element
    return html.replace("</ul><ul>", "")
