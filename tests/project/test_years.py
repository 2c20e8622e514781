"""The year and the packages that a program was written for."""

from dataclasses import replace

import pytest

from gemmgui.fixes.new_environment import NewEnvironment
from gemmgui.fixes.situation import Situation
from gemmgui.machine.discovery import likeliest
from gemmgui.model.ids import EnvironmentKind, Framework, System
from gemmgui.model.machine import Environment, Machine
from gemmgui.project.project import Project
from gemmgui.project.suitability import suitability
from tests.support.cure import cure, proven
from tests.support.recorded import case_of

IMPORTS = "import tensorflow as tf, yaml, scipy\n"
PINS = "# pinned\r\ntensorflow-gpu==2.3.0\r\nPyYAML == 5.3  # for the settings\r\n-i https://example.org\r\n"
CONDA = "dependencies:\n  - python=3.8\n  - pyyaml=5.3=py38_0\n  - pip:\n    - tensorflow==2.3.0\n"


@pytest.mark.parametrize(
    ("text", "year"),
    [
        ("import tensorflow as T\nT.scalar_summary('a', T.placeholder('float'))", 2016),
        ("from keras.layers import Dense\nDense(output_dim=len(x))", 2016),
        ("import tensorflow as tf\nwith tf.Session() as session: pass", 2019),
        ("from keras.layers.normalization import BatchNormalization", 2019),
        ("from tensorflow import keras\nkeras.optimizers.Adam(lr=0.1)", 2022),
        ("import tensorflow as tf\n'tf.placeholder'  # tf.Session()", None),
        ("import keras\nkeras.layers.Embedding(9, output_dim=3)", None),
        ("import torch\ntorch.optim.Adam(lr=0.1)", None),
    ],
)
def test_the_year_comes_from_the_code_and_not_its_comments(program, text, year):
    assert Project.read(program(text)).written_for.year == year


def planned(project, machine=None):
    case = case_of("940m", project=project, **({"machine": machine} if machine else {}))
    return NewEnvironment.propose(Situation(setup=case.setup))[0].plan


@pytest.mark.parametrize(
    ("name", "content", "pyyaml"),
    [
        ("requirements.txt", PINS.encode(), "pyyaml==5.3"),
        ("requirements.txt", PINS.encode("utf-16"), "pyyaml==5.3"),  # as PowerShell's > writes it
        ("environment.yml", CONDA.encode(), "pyyaml==5.3.*"),
    ],
)
def test_a_build_has_what_the_project_declares_also_with_no_card(program, name, content, pyyaml):
    path = program(IMPORTS)
    path.with_name(name).write_bytes(content)
    plan = planned(Project.read(path), Machine(system=System.WINDOWS))
    assert (plan.recipe.pip[0], plan.recipe.cuda, plan.python) == ("tensorflow==2.3.0", None, "3.8")
    assert pyyaml in plan.added


def test_a_build_for_an_old_program_has_the_packages_of_its_year(program):
    plan = planned(Project.read(program(IMPORTS + "import keras\ntf.placeholder('float')")))
    assert plan.recipe.tensorflow == "1.15.5"
    assert {"keras<=2.2.4", "scipy<=1.4.1"} <= set(plan.added)


def test_of_the_users_environments_the_one_that_it_declares_is_chosen(program):
    program(PINS, "requirements.txt")
    base = Environment(python="python", prefix="", name="", kind=EnvironmentKind.CONDA)
    environments = [replace(base, tensorflow=each) for each in ("1.2.0", "2.3.4", "2.10.1")]
    project = Project.read(program(IMPORTS))
    chosen, _ = likeliest(
        environments, None, lambda each: suitability(each, Framework.TENSORFLOW, project, None)
    )
    assert chosen.tensorflow == "2.3.4"


def test_a_repair_installs_the_version_that_it_declares(venv, index, program):
    for version in ("5.3", "6.0"):
        index.publish("tqdm", version)
    program("tqdm==5.3", "requirements.txt")
    report = cure(venv, program("import tqdm\nassert tqdm.__version__ == '5.3'"))
    assert proven(report) == ["repair-packages"]


@pytest.mark.parametrize(
    ("line", "said"),
    [("open('data/labels.csv')", "needs labels.csv"), ("open('data/yolo.h5')", "weights yolo.h5")],
)
def test_a_missing_file_is_named_with_its_place_and_is_no_bug(venv, program, line, said):
    path = program(line)
    summary = cure(venv, path, status=1)["summary"]
    assert said in summary and str(path.parent / "data") in summary and "bug" not in summary
