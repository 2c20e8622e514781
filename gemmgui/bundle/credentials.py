"""Hides passwords, keys and tokens: by what they are called, where they stand, or how they look."""

import re

_MARK = "<token>"
_NAMES = (
    r"(?:token|secret|passw(?:or)?d|passphrase|pwd|credentials?|authorization|cookie|signature)(?:_\w{1,20})?"
    r"|(?:api|access|secret|private)key(?:_?id)?|(?<![a-z])(?:key(?:_id)?|pass|auth|sig)|(?-i:(?<=[a-z])Key)"
    r"|密码|密钥|口令"
)
_QUOTED = r"""(?P<quote>["'])(?:\\.|(?!(?P=quote))[^\\\n]){1,500}(?P=quote)"""
_NO_SECRET = (  # but code, or a tokenizer's mark
    r"(?:lambda|None|True|False|str\b|<token>|=|[\"'][<\[]/?[a-z]{1,9}[>\]][\"']"
    r"|(?:[a-z_]\w{0,30}\.){1,4}\w{1,40}[(\[]|[a-z_]{1,30}[(\[][\w\"')]"
    r"|(?<= = )[a-z_]{1,30}(?:\.[a-z_]{1,30})+(?!\w))"
)
_NAMED = re.compile(
    rf"(?P<lead>(?:{_NAMES})(?:: ?str(?= ?=))?[\"']?\]? {{0,8}}[=:：] {{0,8}}"  # key = …
    rf"|(?:{_NAMES})[\"'], {{0,3}}(?=[\"'])(?=[\"'][^\"'\n]{{8,500}}[\"']\))"  # setdefault("KEY", "…")
    rf"|(?<![\w-])--?[\w-]{{0,40}}?(?:{_NAMES}) {{1,8}}(?!-)"  # --hf_token …
    rf"|\b(?:set|setx|setenv) \w{{0,40}}(?:{_NAMES}) {{1,8}})"
    rf"(?!{_NO_SECRET})(?:{_QUOTED}|(?:bearer |basic )?(?:(?!&\w{{1,30}}=|[\"'](?:[\s),]|$))\S){{4,500}})",
    re.IGNORECASE,
)
_BY_PLACE_OR_FORM = (
    r"(?<=://)(?:[^\s/:@]{1,100}:(?!\d{1,5}/|[\\/])\S{1,300}|[^\s/@]{1,300})(?=@[\w\[])",  # in a URL
    r"(?i)(?:(?<=\bbearer )|(?<=\bbasic ))[\w.~+/=-]{16,}",
    r"(?<![A-Za-z0-9])(?:hf_|gh[pousr]_|github_pat_|glpat-|sk-|xox[abpr]-|AKIA|ASIA|AIza|LTAI|pypi-|eyJ)"
    r"(?=[\w.-]{0,200}[A-Z\d]|[a-z]{16})[\w.-]{16,}",
    r"(?<![0-9A-Za-z])[0-9a-f]{32,}(?![0-9A-Za-z])",
    r"(?<=/t/)[\w-]{16,}(?=/)",  # in a conda channel
    r"(?<=PRIVATE KEY-----)[^-]{1,8000}",
)
_LONG_WORD = re.compile(r"(?<!\w)(?!_Z)[A-Za-z0-9]{20,}")  # _Z begins a name from C++


def _is_random(word: str) -> bool:
    """Whether a word looks like a key. A name such as Conv2DBackpropFilter has few runs of digits."""
    has_both_cases = word.lower() != word != word.upper()
    return has_both_cases and len(re.findall(r"\d+", word)) >= 3


def without_credentials(text: str) -> str:
    for pattern in _BY_PLACE_OR_FORM:
        text = re.sub(pattern, _MARK, text)
    text = _NAMED.sub(rf"\g<lead>\g<quote>{_MARK}\g<quote>", text)
    return _LONG_WORD.sub(lambda found: _MARK if _is_random(found[0]) else found[0], text)
