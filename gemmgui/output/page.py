"""A story as one HTML page that needs no other file, and looks as the window does."""

from collections.abc import Iterable, Iterator
from html import escape

from gemmgui import RESOURCES, __version__
from gemmgui.i18n.messages import language, tr
from gemmgui.model.program import FailingLine
from gemmgui.model.report import Report
from gemmgui.model.story import Story
from gemmgui.output import cause
from gemmgui.output.blocks import as_html, describe_trial, diagnosis_blocks
from gemmgui.output.chain import chain
from gemmgui.output.ending import ending_banner
from gemmgui.output.glance import Banner, Line
from gemmgui.output.memory_bar import is_about_gpu_memory, memory_bar
from gemmgui.output.steps import are_in_order, instructions
from gemmgui.output.summary import sequel_blocks
from gemmgui.output.svg_graph import svg_graph
from gemmgui.output.theme import DARK, LIGHT, Tone
from gemmgui.output.ways_to_fix import tone_of_proof

_PAGE = """<!doctype html>
<html lang="{language}"><head><meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>{title}</title><style>
:root {{ {light} }}
@media (prefers-color-scheme: dark) {{ :root {{ {dark} }} }}
{style}</style></head><body><p class="muted">{title}</p>
{body}
</body></html>
"""
_SIGNS = {Tone.GOOD: "✓", Tone.BAD: "✕", Tone.WARNING: "!", Tone.INFO: "i"}


def html_page(story: Story) -> str:
    light, dark = ("; ".join(f"--{name}: {each}" for name, each in theme.items()) for theme in (LIGHT, DARK))
    return _PAGE.format(
        language=language().replace("_", "-"),
        title=escape(tr("story.title", version=__version__)),
        light=light,
        dark=dark,
        style=(RESOURCES / "styles" / "report.css").read_text("utf-8"),
        body="\n".join(filter(None, _sections(story))),
    )


def _sections(story: Story) -> Iterator[str]:
    report = story.problem
    yield f'<p class="muted">{escape(tr("story.recording"))}</p>' if story.recording else ""
    yield _banner(ending_banner(story)) if len(story.reports) > 1 else ""
    yield _banner(cause.cause_banner(report))
    yield _card(None, _failing_line(report.failing_line)) if report.failing_line else ""
    yield _card(None, _chain(chain(report)))
    for finding in report.findings[:1]:
        yield _card("heading.why", f"<p>{escape(str(finding.why))}</p>{_memory_bar(report)}")
    yield _card("heading.known-by", _lines(cause.how_we_know(report)))
    offers = [Line(tone_of_proof(each), str(each.title), str(describe_trial(each))) for each in report.offers]
    yield _card("heading.fixes", _lines(offers))
    yield _card("heading.steps", _steps(report))
    yield _card("heading.other-causes", _lines(cause.other_causes(report)))
    yield _card("heading.notes", _lines(cause.notes(report)))
    yield _card("graph.title", svg_graph(story.before_and_after) if is_about_gpu_memory(story.first) else "")
    yield _card(None, as_html(sequel_blocks(story)))
    for title, text, _ in cause.excerpts(report):
        yield _fold(title, f"<pre>{escape(text)}</pre>")
    yield _fold(tr("fold.everything"), as_html(diagnosis_blocks(story.first)))
    if story.program:
        yield _fold(tr("fold.program", name=story.program.name), f"<pre>{escape(story.program.text)}</pre>")


def _mark(tone: Tone) -> str:
    name = escape(tr(f"tone.{tone.value}"))
    return f'<span class="mark {tone.colour}" role="img" aria-label="{name}">{_SIGNS.get(tone, "")}</span>'


def _banner(banner: Banner) -> str:
    words = f"<div><h1>{escape(banner.title)}</h1><p>{escape(banner.detail)}</p></div>"
    pill = f'<span class="pill">{escape(banner.pill)}</span>' if banner.pill else ""
    return f'<header class="{banner.tone.colour}">{_mark(banner.tone)}{words}{pill}</header>'


def _card(heading: str | None, content: str) -> str:
    title = f"<h3>{escape(tr(heading))}</h3>" if heading else ""
    return f"<section>{title}{content}</section>" if content else ""


def _fold(title: str, content: str) -> str:
    return f"<details><summary>{escape(title)}</summary>{content}</details>"


def _lines(lines: Iterable[Line]) -> str:
    return "".join(
        f'<div class="line">{_mark(tone)}<p>{escape(text)}</p>'
        f'<span class="muted">{escape(aside)}</span></div>'
        for tone, text, aside in lines
    )


def _failing_line(line: FailingLine) -> str:
    quoted = "".join(f"<pre>{escape(text)}</pre>" for text in (line.code.strip(), line.error) if text)
    return f"<h3>{escape(tr('heading.stopped-at', place=line.place))}</h3>{quoted}"


def _chain(links: list[Line]) -> str:
    return f'<div class="chain">{_lines(links)}</div>' if links else ""


def _memory_bar(report: Report) -> str:
    shares = "".join(
        f'<span class="{colour}" style="flex: {mib:d}">{escape(label)}</span>'
        for label, mib, colour in memory_bar(report)
    )
    return f'<div class="bar">{shares}</div>' if shares else ""


def _steps(report: Report) -> str:
    steps = report.findings[0].steps if report.findings else ()
    items, tag = "", "ol" if are_in_order(steps) else "ul"
    for step in instructions(steps, report.environment, language()):
        items += f"<li>{escape(step.text)}{''.join(f'<pre>{escape(code)}</pre>' for code in step.code)}</li>"
    return f"<{tag}>{items}</{tag}>" if items else ""
