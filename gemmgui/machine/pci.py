"""Finds NVIDIA cards on Linux's PCI bus, and names a card by its PCI id. Neither needs a driver."""

from contextlib import suppress
from pathlib import Path

from gemmgui.machine.compatibility import table
from gemmgui.model.machine import Card


def card_name(pci_id: str) -> str:
    """A card's name from its PCI id. With no driver, Windows calls each "3D Video Controller" or the like."""
    return str(table("pci_names")["names"].get(pci_id.removeprefix("10de:"), f"NVIDIA {pci_id}"))


def nvidia_cards_on_bus(bus: Path = Path("/sys/bus/pci/devices")) -> list[Card]:
    cards = []
    for folder in sorted(bus.glob("*")):
        with suppress(OSError):
            vendor, kind, device = (
                (folder / name).read_text().strip() for name in ("vendor", "class", "device")
            )
            if vendor == "0x10de" and kind.startswith("0x03"):  # a card's audio function has the same vendor
                pci_id = f"10de:{device[2:]}"
                cards.append(Card(name=card_name(pci_id), pci_id=pci_id))
    return cards
