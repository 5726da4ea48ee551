"""The figures of the topic `cards`."""

from simkit.cards.frames import measure as measure
