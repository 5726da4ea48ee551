"""The commands in the manual are run as they stand."""

import re
import shlex
from pathlib import Path

import pytest
from manual import ROOT, blocks

PLAIN_PAGES = (
    "tutorial",
    "strategies",
    "views",
    "sheets",
    "effects",
    "fungi",
    "own-game",
    "without-the-kit",
    "large-runs",
    "learning",
    "playing",
    "report",
)
FEW = "--games 60 --jobs 1"
CHALLENGE = f"{FEW} --tune-games 60"
TRAIN = "--games 20 --jobs 1"


def follow(cli, page, **smaller):
    """Save each file that a page says to save, and run its commands. Returns what they print.

    `smaller` has flags that make a long command short. The last of a flag is the one that counts.
    """
    printed = {}
    for name, language, text in blocks(page):
        if name:
            Path(name).write_text(text, "utf-8")
        for line in text.splitlines() if language == "sh" else []:
            if line.startswith("simkit "):
                _, command, *rest = shlex.split(line, comments=True)
                flags = smaller.get(" ".join([command, *rest[:1]]), smaller.get(command, ""))
                outcome = cli(command, *rest, *flags.split())
                assert outcome.status == 0, f"{line}: {outcome.err}"
                printed[line] = outcome.out
    return printed


@pytest.mark.parametrize(
    "page",
    [
        "README.md",
        *(pytest.param(f"docs/{name}.md", marks=pytest.mark.long) for name in PLAIN_PAGES),
    ],
)
@pytest.mark.many_games
def test_a_pages_commands_work(cli, page):
    smaller = dict.fromkeys(("run", "sweep", "whatif", "ban", "compare"), FEW)
    smaller["judge"] = "--games 40 -b greedy --jobs 1"
    assert follow(
        cli, page, tune=f"{FEW} --check-games 8", challenge=CHALLENGE, train=TRAIN, **smaller
    )


@pytest.mark.many_games
@pytest.mark.long
def test_the_designers_three_jobs(cli):
    short = "--set boards=2"
    search = f"{short} --check-games 100 --jobs 1"
    sizes = dict.fromkeys(("run", "sweep", "whatif"), f"{short} {FEW}")
    sizes |= {
        "run fungi": FEW,
        "judge": f"{short} --games 2000 -b greedy --jobs 1",
        "balance": f"{search} --games 60000 --check-bot novice",
        "calibrate": f"{search} --games 1000",
    }
    printed = follow(cli, "docs/designing.md", **sizes)
    said = {line.split()[1]: out for line, out in printed.items()}
    assert "Ghost Fungus is strong" in said["judge"]
    assert "Ghost Fungus: 12 to" in said["balance"]
    header, *cards = Path("autumn-balanced.csv").read_text("utf-8").splitlines()
    assert (header, len(cards)) == (Path("autumn.csv").read_text("utf-8").splitlines()[0], 18)
    assert "stand-ins" in Path("gentle.csv").read_text("utf-8")
    gentle, ladder = (out for line, out in printed.items() if line.split()[1] == "calibrate")
    assert "--automata gentle" in gentle
    assert "Level calibrated-40" in ladder
    assert "Shiitake's points from 9 to 2" in said["diff"]


@pytest.mark.many_games
def test_the_python_example_runs(cli, capsys):
    names = {}
    for _, _, code in blocks("docs/python.md"):
        exec(code, names)
    assert "\na\n" in capsys.readouterr().out


@pytest.mark.many_games
@pytest.mark.long
def test_the_tutorial_ends_with_a_proven_strategy(cli):
    printed = follow(cli, "docs/strategies.md", challenge=CHALLENGE)
    verdicts = [out.split(": ")[0] for line, out in printed.items() if " compare " in line]
    assert verdicts == [
        "mine is better than greedy",
        "mine-tuned is better than mine",
        "Cook:at_least=6 is better than random",
    ]


def test_the_example_experiment_runs(cli):
    [(_, _, text)] = blocks("docs/commands.md")
    Path("example.toml").write_text(text)
    rows = cli("run", "example.toml", "--games", 4, "--jobs", 1, "--json").json["bots"]
    assert {row["variant"] for row in rows} == {"base", "no-extra-card"}


@pytest.mark.parametrize(
    "page", [ROOT / "README.md", *ROOT.glob("docs/*.md")], ids=lambda p: p.name
)
def test_links_lead_somewhere(page):
    for file, heading in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / file if file else page
        assert target.exists()
        if heading:
            titles = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.M)
            assert heading in [re.sub(r"[^\w -]", "", t).lower().replace(" ", "-") for t in titles]
