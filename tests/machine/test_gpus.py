import pytest

from gemmgui import RESOURCES
from gemmgui.machine.compatibility import capability_of, minimum_driver, release, table
from gemmgui.machine.pci import nvidia_cards_on_bus
from gemmgui.model.ids import System
from tests.support import simulator
from tests.support.commands import gemmgui, run


@pytest.mark.parametrize("scenario", ["healthy", "3080", "old-driver"])
def test_every_generation_of_driver_lists_holders(simulate, scenario):
    simulate(scenario)
    holder = simulate.hold(500)
    (listed,) = gemmgui("gpus")["gpus"][0]["holders"]
    assert (listed["pid"], listed["script"], listed["closable"]) == (holder.pid, "forgotten.py", True)
    assert listed["memory_mib"] > 500


def test_an_early_535_driver_lists_every_holder(simulate, monkeypatch):
    simulate("healthy")
    monkeypatch.setenv("LD_LIBRARY_PATH", str(simulator.libraries() / "early-535-driver"))
    pids = {simulate.hold(left).pid for left in (5000, 3000, 500)}
    assert {each["pid"] for each in gemmgui("gpus")["gpus"][0]["holders"]} == pids


def test_an_unknown_figure_is_not_zero(simulate):
    simulate("940m")
    simulate.hold(500)
    assert gemmgui("gpus")["gpus"][0]["holders"][0]["memory_mib"] is None
    assert "Memory: unknown" in run("gpus").stdout


@pytest.mark.parametrize(("query", "key"), [("name", "name"), ("uuid", "uuid"), ("memory", "total_mib")])
def test_each_query_may_fail_by_itself(simulate, shared, query, key):
    simulate("940m", nvml_unsupported=f"{query},driver,processes")
    report = gemmgui("check", "--python", shared("tf12"))
    (gpu,) = report["machine"]["gpus"]
    assert [name for name in ("name", "uuid", "total_mib", "capability") if gpu[name] is None] == [key]
    assert (report["findings"][0]["cause"], report["fixes"][0]["trial"]) == ("memory-preallocated", "passed")


def test_a_card_without_a_driver_is_found_on_the_bus(tmp_path):
    for slot, kind in (("gpu", "0x030200"), ("audio", "0x040300")):
        (tmp_path / slot).mkdir()
        for name, value in {"vendor": "0x10de", "device": "0x1347", "class": kind}.items():
            (tmp_path / slot / name).write_text(value + "\n")
    assert [(card.pci_id, card.name) for card in nvidia_cards_on_bus(tmp_path)] == [
        ("10de:1347", "GeForce 940M")
    ]


@pytest.mark.parametrize(
    ("name", "capability"),
    {
        "GeForce 940M": "5.0",
        "GeForce 920M": "3.5",
        "GeForce 920MX": "5.0",
        "Quadro RTX 5000": "7.5",
        "NVIDIA RTX A5000": "8.6",
        "NVIDIA RTX 5000 Ada Generation": "8.9",
        "NVIDIA GeForce RTX 5070 Laptop GPU": "12.0",
        "NVIDIA GeForce RTX 2050": "8.6",
        "NVIDIA GeForce RTX 3050 A Laptop GPU": "8.9",
        "NVIDIA GeForce RTX 3050 Laptop GPU": "8.6",
        "GeForce GTX 860M": None,
    }.items(),
)
def test_names_that_mislead(name, capability):
    assert capability_of(name) == capability


def test_the_tables_name_their_sources_and_end_in_unknown():
    assert all(table(path.stem)["source"] for path in (RESOURCES / "compatibility").iterdir())
    assert (release("2.10.1").cuda, minimum_driver("11.2", System.WINDOWS)) == ("11.2", "452.39")
    assert (release("2.99.0"), minimum_driver("19.0", System.LINUX)) == (None, None)
