"""Writes the docs' pages of known errors from the catalogue: python -m tests.tools.write_error_pages"""

import re
from textwrap import indent

from gemmgui.diagnosis.case import LogCase
from gemmgui.diagnosis.engine import diagnose
from gemmgui.i18n.entry_sentences import error_files
from gemmgui.logs.known_errors import BY_KIND, KNOWN_ERRORS
from gemmgui.logs.reader import read_text
from gemmgui.output.steps import are_in_order
from tests.diagnosis.reproductions import REPRODUCTIONS
from tests.support.commands import PROJECT

SUFFIXES = {"en": ".md", "zh_CN": ".zh-CN.md"}
RUN_THIS = {"en": "Run:", "zh_CN": "运行："}
HAS_RUN = {"en": "*Reproduced and cured in a test.*", "zh_CN": "*已在测试中重现并解决。*"}
OPENINGS = {
    "en": "# Known errors\n\n[简体中文](README.zh-CN.md)\n\n"
    "Open the page for your kind of error, and search it for a few of the error's words. The errors of "
    "cuBLAS, the card and its driver need a test, and are under [causes](../causes/README.md).\n\n"
    "The pages are made from gemmgui's catalogue. A model wrote the entries from excerpts of the linked "
    "reports and from its own knowledge, and it translated them. "
    f"For {len(REPRODUCTIONS)} of the {len(KNOWN_ERRORS)} entries, which say so, a test makes the error "
    "happen on Linux, follows a step and sees the error go. The other steps have not been run. A test also "
    "resolves every pip command against PyPI, for Linux and Windows.\n",
    "zh_CN": "# 常见报错\n\n[English](README.md)\n\n"
    "请打开对应类别的页面，搜索报错里的几个词。cuBLAS、显卡和驱动的报错需要实际测试，"
    "见[原因](../causes/README.md)。\n\n"
    "这些页面由 gemmgui 的报错库生成。条目由模型根据所附报告的摘录和自身知识编写和翻译。"
    f"{len(KNOWN_ERRORS)} 个条目中有 {len(REPRODUCTIONS)} 个（已注明）"
    "有测试在 Linux 上重现报错、按步骤操作并确认报错消失，"
    "其余步骤未经实际运行。每条 pip 命令也都针对 Linux 和 Windows 在 PyPI 上解析过。\n",
}


def as_text(message, language):
    """Markdown leaves what is between backticks alone, and nothing else."""
    parts = message.text_in(language).split("`")
    parts[::2] = [re.sub(r"[\\*<\[~]|__", lambda found: "\\" + found[0], part) for part in parts[::2]]
    return "`".join(parts)


def as_item(step, language):
    if not step.command:
        return as_text(step.text, language)
    purpose = as_text(step.purpose, language) if step.purpose else RUN_THIS[language]
    return f"{purpose}\n\n" + indent(f"```\n{step.command}\n```", "   ")


def section(error, language):
    finding = diagnose(LogCase(read_text(error.sample)))[0]
    items = [
        f"{f'{number}.' if are_in_order(finding.steps) else '-'} {as_item(step, language)}"
        for number, step in enumerate(finding.steps, 1)
    ]
    parts = [
        f"## {error.id}",
        f"```\n{error.sample}\n```",
        as_text(finding.summary, language),
        "\n".join(items),
    ]
    parts += [HAS_RUN[language]] if error.id in REPRODUCTIONS else []
    return "\n\n".join([*parts, f"<{error.source}>\n"])


def pages():
    """Each page's text by its path: one for each kind and language, and a list of them."""
    written = {}
    for language, suffix in SUFFIXES.items():
        links = []
        for kind, errors in BY_KIND.items():
            title, sections = (
                error_files()[kind]["title"][language],
                (section(each, language) for each in errors),
            )
            written[f"docs/errors/{kind}{suffix}"] = "\n".join([f"# {title}\n", *sections])
            links.append(f"- [{title}]({kind}{suffix})\n")
        written[f"docs/errors/README{suffix}"] = f"{OPENINGS[language]}\n{''.join(links)}"
    return written


if __name__ == "__main__":
    for name, text in pages().items():
        (PROJECT / name).write_text(text, "utf-8")
