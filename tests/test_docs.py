"""The commands in the manual are run as they stand."""

import re
import shlex
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
BLOCK = re.compile(
    r"(?:Save this as `(\S+)`[^`]*(?:`\w+`[^`]*)*)?^```(\w+)\n(.*?)^```", re.M | re.S
)


def follow(cli, page):
    """Save each file that a page says to save, and run its commands. Returns what they print."""
    printed = {}
    for name, language, text in BLOCK.findall((ROOT / page).read_text("utf-8")):
        if name:
            Path(name).write_text(text, "utf-8")
        for line in text.splitlines() if language == "sh" else []:
            if line.startswith("simkit "):
                outcome = cli(*shlex.split(line, comments=True)[1:])
                assert outcome.status == 0, f"{line}: {outcome.err}"
                printed[line] = outcome.out
    return printed


@pytest.mark.parametrize("page", ["README.md", "docs/views.md"])
@pytest.mark.many_games
def test_a_pages_commands_work(cli, page):
    assert follow(cli, page)


@pytest.mark.many_games
def test_the_tutorial_ends_with_a_proven_strategy(cli):
    verdicts = [
        out.split(": ")[0]
        for line, out in follow(cli, "docs/strategies.md").items()
        if " compare " in line
    ]
    assert verdicts == [
        "mine is better than greedy",
        "mine-tuned is better than mine",
        "Cook:at_least=6 is better than random",
    ]


def test_the_example_experiment_runs(cli):
    [(_, _, text)] = BLOCK.findall((ROOT / "docs/commands.md").read_text("utf-8"))
    Path("example.toml").write_text(text)
    rows = cli("run", "example.toml", "--games", 4, "--jobs", 1, "--json").json["bots"]
    assert {row["variant"] for row in rows} == {"base", "no-extra-card"}


@pytest.mark.parametrize(
    "page", [ROOT / "README.md", *ROOT.glob("docs/*.md")], ids=lambda p: p.name
)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!http|#)([^)#]+)", page.read_text("utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []
