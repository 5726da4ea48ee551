"""The figures of the topic `cards`."""

from simkit.cards.findings import measure as measure
