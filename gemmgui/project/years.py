"""Tells from a program's own text which TensorFlow and Keras it was written for."""

import ast
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from packaging.specifiers import SpecifierSet

from gemmgui.machine.compatibility import table
from gemmgui.project.source import Source

_SIMPLE = ast.Import | ast.ImportFrom | ast.Assign | ast.AugAssign | ast.Expr | ast.Return
_TF = r"(?:tf|tensorflow)\.(?:compat\.v1\.)?"
_GRAPH = (
    rf"{_TF}(?:placeholder|get_variable|variable_scope|\w+_variables_initializer|initialize_all_variables)\b"
)
_GRAPH += r"|(?:K|backend)\.(?:gradients|learning_phase)\(|(?:K|backend)\.get_session\(\)\.run"
_SESSION = rf"{_TF}(?:Session|InteractiveSession|train\.(?:Supervisor|MonitoredTrainingSession)|app\.run)\b"
_EAGER = rf"{_TF}(?:GradientTape|function|enable_eager_execution)\b|\.numpy\(\)"
_BEFORE_1_0 = rf"{_TF}(?:mul|sub|pack|unpack|select|\w+_summary|merge_all_summaries|train\.SummaryWriter)\b"
_KERAS_1 = r"\b(?:nb_epoch|border_mode|nb_filter|subsample|[WU]_regularizer|samples_per_epoch|dropout_W)="
_KERAS_1 += r"|(?:Dense|LSTM|GRU|SimpleRNN)\(.*\b(?:init|output_dim)="
_KERAS_2_2 = (
    r"keras\.(?:layers\.(?:normalization|recurrent|advanced_activations) import|backend\.tensorflow_backend)"
    r"|image_dim_ordering|history\['acc'\]|'val_(?:weighted_)?acc'|Model\(input=|\b(?:sgd|adam|rmsprop)\(lr="
)
_KERAS_2_3 = r"keras\.(?:layers\.[a-z_]+ import|engine\b)|\bnp_utils\b|\b(?:SGD|RMSprop|Ada[a-z]+|Nadam)\(lr="
_KERAS_2 = r"\.(?:fit_generator|reset_states)\(|layers\.experimental|optimizers\.legacy|\(lr=|\bdecay="
_KERAS_2 += r"|wrappers\.scikit_learn"
_TWO_MEANINGS = r"Conv\w*[23]D\(\w+, \w+, \w+[,)]|monitor='(?:val_)?(?:weighted_)?(?:acc|mean_\w+_error)'"
_TWO_MEANINGS += r"|sample_weight=\w*(?:mask|idx)"


@dataclass(frozen=True, kw_only=True)
class Habits:
    """What a program does that only the programs of some years did."""

    graphs: bool = False  # it builds a graph and runs it, as for TensorFlow 1.x
    eager: bool = False  # it uses what only TensorFlow 2, or 1.x in eager mode, can do
    names_of_1x: bool = False  # that 2.x has only under compat.v1, in code that is not eager
    contrib: bool = False
    before_1_0: bool = False
    keras_1: bool = False
    keras_2_2: bool = False  # or earlier, whose recurrent layers had other defaults
    keras_2_3: bool = False  # or earlier, whose optimisers had other defaults
    keras_2: bool = False  # and not Keras 3
    rate_as_lr: bool = False  # which TensorFlow 2.11 to 2.15 accept and ignore
    two_meanings: bool = False  # a line of early Keras that later releases accept, and read differently

    @property
    def is_for_1x(self) -> bool:
        return self.graphs or self.contrib or self.before_1_0 or self.keras_2_3 or self.names_of_1x

    @property
    def year(self) -> int | None:
        """The last in which such a program was usual. None for one that may be of today."""
        if self.before_1_0 or self.keras_1:
            return 2016
        if self.is_for_1x:
            return 2019
        return 2022 if self.keras_2 else None


def _code_of(source: Source) -> Iterator[str]:
    """Its simple statements in one spelling, without its comments and docstrings."""
    for node in source.nodes:
        if isinstance(node, ast.withitem):
            yield ast.unparse(node.context_expr)
        elif isinstance(node, _SIMPLE) and not isinstance(getattr(node, "value", None), ast.Constant):
            yield ast.unparse(node)


def habits_of(sources: Sequence[Source], declared: Mapping[str, SpecifierSet]) -> Habits:
    """What the project declares overrules the habits of Keras, which outlived their releases."""
    code = "\n".join(line for source in sources for line in _code_of(source))
    for alias in re.findall(r"(?m)^import tensorflow(?:\.compat\.v1)? as (\w+)", code):
        code = re.sub(rf"\b{alias}\.", "tf.", code)

    def has(pattern: str) -> bool:
        return bool(re.search(pattern, code))

    standalone = has(r"(?m)^(?:import|from) keras\b")
    may_be_early = not any(
        (declared.get(package, SpecifierSet()) & bound).is_unsatisfiable()
        for package, bound in (("tensorflow", "<2.2"), ("keras", "<2.4"))
    )
    is_early = standalone and may_be_early and not has(_EAGER)
    return Habits(
        graphs=(has(_GRAPH) or (has(_SESSION) and not has(r"\bkeras\b"))) and not has(_EAGER),
        names_of_1x=not has(_EAGER)
        and not set(re.findall(r"\btf\.(\w+)", code)).isdisjoint(table("tensorflow_1")["names"]),
        eager=has(_EAGER),
        contrib=has(r"\b(?:tf|tensorflow)\.(?:contrib|examples)\b"),
        before_1_0=has(_BEFORE_1_0) and not has(r"tf\.summary\.|tf\.multiply\b"),
        keras_1=standalone and has(_KERAS_1),
        keras_2_2=is_early and (has(_KERAS_1) or has(_KERAS_2_2)),
        keras_2_3=is_early and (has(_KERAS_1) or has(_KERAS_2_2) or has(_KERAS_2_3)),
        keras_2=has(r"\bkeras\b") and has(_KERAS_2),
        rate_as_lr=has(r"\bkeras\b") and has(r"[( ]lr="),
        two_meanings=has(r"\bkeras\b") and has(_TWO_MEANINGS),
    )
