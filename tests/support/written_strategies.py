"""Strategies for Boroughs that we wrote from what its players know, before any search was run."""

from pathlib import Path

BOROUGHS = str(Path(__file__).parent / "boroughs" / "game.py")
MONEY = ["Palace", "Ducat", "Florin"]
FIRST = ["Palace if Ducat owned >= 1", "Farmstead if Palace left <= 4"]
FIRST += ["Cottage if Palace left <= 2"]
LAST = ["Farmstead if Palace left <= 6", "Florin"]


def money_with(*cards, before_ducat=()):
    return [*FIRST, *before_ducat, "Ducat", *cards, *LAST]


def engine(*parts):
    late = ["Palace if turn >= 20", "Farmstead if Palace left <= 2", "Cottage if Palace left <= 1"]
    return [*late, *parts]


# For each strategy, the cards that it needs and what it buys.
WRITTEN = {
    "money": ([], money_with()),
    "hag": (["Hag"], money_with(before_ducat=["Hag up to 2"])),
    "scribe": (["Scribe"], money_with("Scribe up to 1", "Scribe up to 2 if turn >= 12")),
    "levy": (["Levy"], money_with("Levy up to 2")),
    "archive": (["Archive"], money_with("Archive up to 2")),
    "assembly": (["Assembly"], money_with("Assembly up to 1")),
    "surveyor": (["Surveyor"], money_with("Surveyor")),
    "rampart": (["Rampart"], [*money_with(), "Rampart up to 2"]),
    "clerk": (["Clerk"], money_with("Clerk up to 1")),
    "pawnbroker": (["Pawnbroker"], money_with("Pawnbroker up to 1")),
    "surveyor-levy": (["Surveyor", "Levy"], money_with("Surveyor", "Levy up to 1")),
    "shrine-hag": (
        ["Shrine", "Hag"],
        [*FIRST, "Hag up to 1", "Ducat", "Shrine up to 1 if Florin owned >= 1", *LAST],
    ),
    "shrine-hag-surveyor": (
        ["Shrine", "Hag", "Surveyor"],
        [
            *FIRST,
            "Hag up to 1",
            "Ducat up to 2",
            "Surveyor",
            "Florin up to 1",
            "Shrine up to 1",
            *LAST,
        ],
    ),
    "orchard": (
        ["Orchard", "Joinery"],
        [
            "Orchard if Joinery owned >= 4",
            "Joinery up to 8",
            "Orchard",
            "Cottage if turn >= 16",
            "Florin",
            "Penny",
        ],
    ),
    "engine": (
        ["Shrine", "Fair", "Archive", "Levy"],
        engine(
            "Levy up to 1",
            "Shrine up to 1",
            "Fair up to 2",
            "Archive up to 1",
            "Fair up to 4",
            "Archive up to 3",
            "Fair",
            "Florin up to 2",
        ),
    ),
    "hamlets": (
        ["Shrine", "Hamlet", "Scribe", "Arcade", "Levy"],
        engine(
            "Levy up to 1",
            "Shrine up to 1",
            "Ducat up to 2",
            "Hamlet up to 1 if turn >= 6",
            "Scribe up to 1",
            "Arcade up to 4",
            "Scribe up to 2 if Hamlet owned >= 2",
            "Florin up to 1",
            "Hamlet up to 4",
        ),
    ),
    "long-turns": (
        ["Shrine", "Surveyor", "Arcade", "Fair"],
        [
            "Palace if turn >= 17",
            "Farmstead if Palace left <= 3",
            "Cottage if Palace left <= 1",
            "Ducat up to 2",
            "Surveyor up to 3",
            "Fair up to 1",
            "Surveyor",
            "Arcade",
            "Shrine up to 1",
            "Florin up to 3",
        ],
    ),
    "surveyors": (
        ["Shrine", "Surveyor", "Arcade", "Levy"],
        engine(
            "Levy up to 1",
            "Shrine up to 1",
            "Ducat up to 2",
            "Surveyor up to 4",
            "Arcade up to 3",
            "Surveyor",
            "Florin up to 2",
        ),
    ),
}


def write_script(folder, name, entries):
    path = Path(folder, f"{name}.toml")
    path.write_text(
        f'[lists]\n"buy or gain" = {entries}' if name == "orchard" else f"[lists]\nbuy = {entries}"
    )
    return str(path)


def written_for(kingdom, folder):
    """Write those that can be played with the cards of `kingdom`, and return their files."""
    usable = [name for name, (needs, _) in WRITTEN.items() if set(needs) <= set(kingdom)]
    return [write_script(folder, name, WRITTEN[name][1]) for name in usable]
