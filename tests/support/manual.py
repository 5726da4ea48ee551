"""The blocks of code in the manual."""

import re
from pathlib import Path

ROOT = Path(__file__).parent.parent.parent
BLOCK = re.compile(
    r"(?:Save\sthis\sas\s`(\S+)`[^`]*(?:`\w+`[^`]*)*)?^```(\w+)\n(.*?)^```", re.M | re.S
)


def blocks(page):
    """For each: the file that the page says to save it as, its language and its text."""
    return BLOCK.findall((ROOT / page).read_text("utf-8"))


def saved_files(page):
    return {name: text for name, _, text in blocks(page) if name}
