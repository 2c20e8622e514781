"""Calls of the libraries that tutorials use beside TensorFlow."""

from gemmgui.i18n.messages import msg
from gemmgui.machine.compatibility import version
from gemmgui.rewrites.calls.call import Call


def yaml_loader(call: Call) -> None:
    """PyYAML 6 must be told how to load. FullLoader is what PyYAML 5 chose by itself."""
    is_refused = version(call.target.packages.get("pyyaml")) >= (6,)
    if (
        call.is_of("yaml.load", "yaml.load_all")
        and is_refused
        and len(call.node.args) == 1
        and not call.has_hidden_arguments
    ):
        call.add("Loader", call.spell("yaml.FullLoader"))
        call.note(msg("edit.default", name="Loader", value="FullLoader"))


def as_matrix(call: Call) -> None:
    """SciPy's rotations have a method of this name too."""
    is_gone = version(call.target.packages.get("pandas")) >= (1,) and call.reading.says(r"\bpandas\b")
    if (
        call.method == "as_matrix"
        and is_gone
        and not call.node.args
        and not call.reading.says(r"\bRotation\b")
    ):
        call.rename_method("to_numpy")


def seaborn_style(call: Call) -> None:
    argument = call.argument(0, "style") if call.is_of("matplotlib.*style.use") else None
    name = call.literal(argument)
    is_gone = version(call.target.packages.get("matplotlib")) >= (3, 8)
    if argument and is_gone and isinstance(name, str) and name.startswith("seaborn") and "v0_8" not in name:
        new = name.replace("seaborn", "seaborn-v0_8")
        call.set_value(argument, repr(new))
        call.note(msg("edit.renamed", old=name, new=new))


def ragged_array(call: Call) -> None:
    """Before NumPy 1.24, rows of different lengths gave an array of objects. Only a run shows such rows."""
    is_innermost = not any("array(" in call.code(each) for each in call.node.args)
    has_no_type = call.is_of("numpy.array", "numpy.asarray") and not call.argument(1, "dtype")
    if has_no_type and is_innermost and call.failed_with("inhomogeneous shape"):
        call.add("dtype", "object")
        call.note(msg("edit.ragged"))
