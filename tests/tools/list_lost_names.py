"""Lists what each year's real packages had and no rewrite reaches: python -m tests.tools.list_lost_names

It walks the public names of each year's TensorFlow and Keras, and looks each up in today's through the
tables in resources/rewrites. What it prints either needs a row, or has no equal today.
"""

import json
import os
import subprocess
from fnmatch import fnmatchcase

from gemmgui.experiments.names import NameLookup
from gemmgui.rewrites.calls.call import table_name
from gemmgui.rewrites.calls.keywords import table
from gemmgui.rewrites.moves import HELPERS, Route, places_for
from tests.support import environments

EARLIER = ("tf012", "tf115-keras")
TODAY = {"tf210-slim": Route(graphs=True), "tf222-keras2": Route(graphs=True, keras_2=True)}
TENSORFLOW = "nn nn.rnn_cell train summary image layers losses metrics gfile contrib.rnn contrib.layers"
KERAS = (
    "activations backend callbacks constraints initializations initializers layers losses metrics models "
    "objectives optimizers preprocessing.image preprocessing.sequence preprocessing.text regularizers "
    "utils utils.np_utils"
)
MODULES = ["tensorflow", *(f"tensorflow.{each}" for each in TENSORFLOW.split())]
MODULES += [f"keras.{each}" for each in KERAS.split()]
# It runs on Python 3.5. It prints the parameters of each function and class that is the library's own.
WALK = """
import functools, inspect, json, sys, keras, tensorflow, keras.utils.np_utils
found = {}
for name in sys.argv[1:]:
    root, *parts = name.split(".")
    module = functools.reduce(lambda each, part: getattr(each, part, None), parts, sys.modules[root])
    for member in dir(module) if module else ():
        value = getattr(module, member, None)
        if member[0] != "_" and callable(value) and getattr(value, "__module__", "").startswith(root):
            try:
                found[name + "." + member] = list(inspect.signature(value).parameters)
            except (TypeError, ValueError):
                found[name + "." + member] = []
print(json.dumps(found))
"""


def python_of(name):
    return str(environments.python_of(environments.environment(name)))


def unreached_keywords(name, old, new):
    """Only Keras' are listed, since TensorFlow keeps those of 1.x under compat.v1."""
    rows = [rows for pattern, rows in table().items() if fnmatchcase(table_name(name), pattern)]
    known = {*new, "kwargs", "args", *(keyword for each in rows for keyword in each)}
    return (
        [keyword for keyword in old if keyword not in known]
        if name.startswith("keras.layers") and new
        else []
    )


def main():
    lookup = NameLookup()
    for earlier in EARLIER:
        output = subprocess.check_output(
            [python_of(earlier), "-c", WALK, *MODULES], stderr=subprocess.DEVNULL
        )
        names = json.loads(output.splitlines()[-1])
        for today, route in TODAY.items():
            places = {name: places_for(name, route) for name in names}
            asked = {place for each in places.values() for place in each}
            variables = dict(os.environ, TF_USE_LEGACY_KERAS="1" if route.keras_2 else "0")
            installed, lost = lookup.ask(python_of(today), asked, variables), []
            for name, parameters in names.items():
                place = next((p for p in places[name] if installed.has(p) or p.startswith(HELPERS)), None)
                new = installed.names[place].parameters if installed.has(place) else []
                lost += [f"{name}({each}=)" for each in unreached_keywords(name, parameters, new)]
                lost += [] if place else [name]
            unplaced = sum("(" not in each for each in lost)
            print(f"{earlier} on {today}: {len(names) - unplaced} of {len(names)} names have a place")
            print(" ", *lost)


if __name__ == "__main__":
    main()
