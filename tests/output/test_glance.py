"""What the window and the report say at a glance, from recorded checks."""

import re
from dataclasses import replace

import pytest

from gemmgui.bundle.redaction import redacted
from gemmgui.i18n.messages import catalogue, msg
from gemmgui.model.story import Story
from gemmgui.output import cause
from gemmgui.output.chain import chain
from gemmgui.output.ending import Ending, ending_of
from gemmgui.output.memory_bar import memory_bar
from gemmgui.output.reply import reply
from gemmgui.output.terminal import Terminal
from gemmgui.output.theme import DARK, LIGHT, Tone
from gemmgui.output.ways_to_fix import ways_to_fix
from gemmgui.output.wording import for_the_window
from gemmgui.wizard.state.progress import of_report
from tests.support.logs import BLAS_940M
from tests.support.recorded import replayed

BROKEN_LINKS = {
    "940m": "Memory",
    "holder": "Memory",
    "3080": "TensorFlow",
    "numpy-2": "TensorFlow",
    "no-toolkit": "CUDA files",
    "old-driver": "Driver",
    "needs-restart": "Driver",
    "wrong-result": "Card",
}


@pytest.mark.parametrize(("name", "link"), BROKEN_LINKS.items())
def test_a_cause_is_a_short_sentence_and_one_broken_link(name, link):
    report = replayed(name)[0]
    banner = cause.cause_banner(report)
    assert len(banner.title) < 60
    assert not re.search(r"Error|\.so\b|\.dll", banner.title + banner.detail)
    assert [line.text for line in chain(report) if line.tone is Tone.BAD] == [link]


@pytest.mark.parametrize(("name", "link"), BROKEN_LINKS.items())
def test_memory_is_drawn_only_where_it_is_the_cause(name, link):
    report = replayed(name)[0]
    assert bool(memory_bar(report)) == bool(of_report(report).graphed) == (link == "Memory")


def test_no_step_is_ticked_that_did_not_happen():
    def tones(name):
        return [line.tone.value for line in of_report(replayed(name)[0]).steps[:4]]

    assert tones("numpy-2") == ["bad", "waiting", "waiting", "waiting"]
    assert tones("no-toolkit") == ["good", "warning", "skipped", "good"]
    assert tones("940m") == ["good", "good", "good", "bad"]


def test_the_users_lines_are_told_from_the_tests():
    theirs, ours = cause.lines_by_source(replayed("940m", BLAS_940M)[0])
    assert theirs and all(line in BLAS_940M for line in theirs)
    assert any(line not in BLAS_940M for line in ours)


@pytest.mark.parametrize("name", BROKEN_LINKS)
def test_the_cpu_is_never_recommended_over_a_real_fix(name):
    first, *_ = ways_to_fix(replayed(name)[0])
    assert not (first.offer and (first.offer.is_last_resort or first.offer.trial == "failed"))


def test_an_ending_claims_only_what_was_seen():
    failed, passed = replayed("940m")[0], replayed("healthy")[0]
    unrepeated, applied = replayed("healthy", BLAS_940M)[0], (msg("fix.memory-growth"),)
    endings = {
        Ending.NOTHING_WRONG: Story(first=passed),
        Ending.NOT_FIXED: Story(first=failed),
        Ending.UNCHECKED: Story(first=failed, applied=applied),
        Ending.FIXED: Story(first=failed, applied=applied, retest=passed),
        Ending.UNPROVEN: Story(first=unrepeated, applied=applied, retest=passed),
    }
    assert [ending_of(story) for story in endings.values()] == list(endings)


@pytest.mark.parametrize("name", BROKEN_LINKS)
@pytest.mark.parametrize("has_offers", [True, False])
def test_a_reply_has_nothing_that_redaction_left(name, has_offers):
    report = replayed(name)[0]
    text = reply(redacted(Story(first=report if has_offers else replace(report, offers=()))))
    assert (bool(re.search(r"\n(1\.|-) ", text)), re.findall(r"<(?:env|folder|user)>", text)) == (True, [])


def test_the_window_never_sends_its_user_to_the_window_or_the_command_line():
    shown = [key for key in catalogue("en") if key.startswith(("note.", "step.", "offer.", "plan.code"))]
    only_in_a_terminal = {"note.how-to-undo"}
    texts = {key: catalogue("en")[for_the_window(msg(key)).id] for key in set(shown) - only_in_a_terminal}
    assert [key for key, text in texts.items() if re.search(r'wizard|"gemmgui \w|--timeout', text)] == []


def luminance(colour):
    channels = [int(colour[at : at + 2], 16) / 255 for at in (1, 3, 5)]
    red, green, blue = (
        each / 12.92 if each <= 0.04045 else ((each + 0.055) / 1.055) ** 2.4 for each in channels
    )
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


@pytest.mark.parametrize("theme", [LIGHT, DARK])
def test_every_text_has_enough_contrast(theme):
    backgrounds = ["page", "side", "surface", *(name for name in theme if name.endswith("-tint"))]
    for ink in ("text", "muted", "accent", "good", "bad", "warning"):
        for background in backgrounds:
            darker, lighter = sorted(luminance(theme[name]) for name in (ink, background))
            assert (lighter + 0.05) / (darker + 0.05) >= 4.5, (ink, background)


@pytest.mark.parametrize("between", ["\n", "\r", "\b" * 30 + "\r"])
@pytest.mark.parametrize("piece", [1, 7, 1000])
def test_a_progress_bar_is_folded_however_it_arrives(between, piece):
    bar = between.join(f"{step}/3 [==>...] - loss: 0.{step}" for step in (1, 2, 3))
    text, terminal = f"Epoch 1/2\r\n{bar}\n\x1b[1mEpoch 2/2\x1b[0m\n1/3 [>.....]", Terminal()
    settled = [line for at in range(0, len(text), piece) for line in terminal.feed(text[at : at + piece])]
    assert settled + terminal.unsettled == [
        "Epoch 1/2",
        "3/3 [==>...] - loss: 0.3",
        "Epoch 2/2",
        "1/3 [>.....]",
    ]
