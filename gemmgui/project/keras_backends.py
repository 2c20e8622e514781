"""Reads whether a Keras program could run on another backend than TensorFlow."""

import ast
import re
from collections.abc import Iterator

from gemmgui.project.project import Project
from gemmgui.project.source import Source

_OF_KERAS_3 = re.compile(
    r"keras\.(?:ops|random|saving)\b|from keras import .*\bops\b|keras_hub|KERAS_BACKEND"
)
# What follows `tf.`, or Keras' backend module, whose functions are TensorFlow's.
_ON_THE_MODEL = re.compile(r"GradientTape|function|Variable|distribute|saved_model|lite|compat|train|contrib")
_BESIDE_THE_MODEL = re.compile(
    r"keras|data|config|test|io|summary|random|version|__version__|get_logger|newaxis|[a-z]*(?:float|int)\d+"
    r"|string|bool|clear_session|(?:set_)?(?:floatx|image_data_format)|epsilon|backend"
)
_FEED_THE_DATA = ("map", "filter", "flat_map", "interleave", "from_generator")


def needs_keras_3(project: Project) -> bool:
    declared = project.written_for.declared
    pins_it = any(
        name in declared and (declared[name] & older).is_unsatisfiable()
        for name, older in (("keras", "<3"), ("tensorflow", "<2.16"))
    )
    return pins_it or any(_OF_KERAS_3.search(source.text) for source in project.sources)


def lines_that_need_tensorflow(project: Project) -> Iterator[tuple[Source, int]]:
    """Those that apply TensorFlow's own operations to the model. Preparing data with it does no harm."""
    for source in project.sources:
        called = {node.func for node in source.nodes if isinstance(node, ast.Call)}
        in_the_model = {node for part in _parts_of_the_model(source, called) for node in ast.walk(part)}
        for node, name in _uses_of_tensorflow(source):
            is_given_to_keras = node not in called or node in in_the_model  # as in `activation=tf.nn.relu`
            if _ON_THE_MODEL.fullmatch(name) or (is_given_to_keras and not _BESIDE_THE_MODEL.fullmatch(name)):
                yield source, node.lineno


def _uses_of_tensorflow(source: Source) -> Iterator[tuple[ast.Attribute, str]]:
    """Each whole dotted name, with the part that follows the module's own."""
    imports = (node for node in source.nodes if isinstance(node, ast.Import | ast.ImportFrom))
    aliases = {
        each.asname or each.name
        for node in imports
        for each in node.names
        if re.fullmatch(r"tensorflow|(?:\w+\.)*backend", each.name)
    }
    attributes = [node for node in source.nodes if isinstance(node, ast.Attribute)]
    inner = {node.value for node in attributes}
    for node in (each for each in attributes if each not in inner):
        text = ast.unparse(node)
        found = re.match(r"(?:\w+\.)?keras\.(backend)\.(\w+)", text) or re.match(r"(\w+)\.(\w+)", text)
        if found and found[1] in (*aliases, "backend"):
            yield node, found[2]


def _parts_of_the_model(source: Source, called: set[ast.expr]) -> Iterator[ast.AST]:
    """Its classes, and the functions that it hands to anything but a data set, such as a loss."""
    calls = (node for node in source.nodes if isinstance(node, ast.Call))
    for_data = {
        each for call in calls if getattr(call.func, "attr", "") in _FEED_THE_DATA for each in call.args
    }
    not_handed = called | for_data
    handed = {node.id for node in source.nodes if isinstance(node, ast.Name) and node not in not_handed}
    for node in source.nodes:
        is_handed = isinstance(node, ast.FunctionDef) and node.name in handed
        if (
            is_handed
            or isinstance(node, ast.ClassDef)
            or (isinstance(node, ast.Lambda) and node not in for_data)
        ):
            yield node
