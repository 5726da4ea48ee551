"""The manual is true: its commands work, print what it quotes, and its links lead somewhere.

A block of the language `sh` is run, and one of the language `output` must be a part of what the
block before it printed. Any other output on a page is introduced as an example.
"""

import re
import shlex
from pathlib import Path

import pytest
from manual import ROOT, blocks

from simkit.plan.topics import TOPIC_NAMES

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
FEW = "--games 60 --jobs 1"
SMALLER = {
    **dict.fromkeys(("run", "sweep", "whatif", "ban", "compare"), FEW),
    "judge": "--games 40 -b greedy --jobs 1",
    "challenge": f"{FEW} --tune-games 60",
    "discover": "--games 400 --jobs 1",
    "train": "--games 20 --jobs 1",
}
AS_PRINTED = "--jobs 1"
OWN_TESTS = ("README", "tutorial", "designing", "strategies", "runs", "architecture")
PLAIN_PAGES = [
    page.name
    for page in PAGES
    if page.stem not in OWN_TESTS and any(language == "sh" for _, language, _ in blocks(page))
]


def follow(cli, page, **sizes):
    """Save each file that a page says to save, and run its commands. Returns what they print.

    `SMALLER` has flags that make a long command short, and `sizes` replaces them for a command, or
    for a command and its first argument. The last of a flag is the one that counts.
    """
    sizes = SMALLER | sizes
    printed, latest = {}, ""
    for name, language, text in blocks(page):
        if name:
            Path(name).write_text(text, "utf-8")
        elif language == "output":
            assert " ".join(text.split()) in " ".join(latest.split())
        elif language == "sh":
            lines = [line for line in text.splitlines() if line.startswith("simkit ")]
            printed |= {line: run_line(cli, line, sizes) for line in lines}
            latest = "\n".join(printed[line] for line in lines)
    return printed


def run_line(cli, line, sizes):
    _, command, *rest = shlex.split(line, comments=True)
    flags = sizes.get(" ".join([command, *rest[:1]]), sizes.get(command, ""))
    outcome = cli(command, *rest, *flags.split())
    assert outcome.status == 0, f"{line}: {outcome.err}"
    return outcome.out


@pytest.mark.many_games
def test_the_readmes_commands_work(cli):
    assert len(follow(cli, "README.md")) == 8


@pytest.mark.many_games
@pytest.mark.long
@pytest.mark.parametrize("page", PLAIN_PAGES)
def test_a_pages_commands_work(cli, page):
    assert follow(cli, f"docs/{page}", run="--games 12 --jobs 1")


@pytest.mark.many_games
@pytest.mark.long
def test_the_first_look_prints_what_it_quotes(cli):
    follow(cli, "docs/tutorial.md", run=AS_PRINTED)
    assert Path("my-report/index.html").exists()


@pytest.mark.many_games
@pytest.mark.long
def test_the_designers_jobs(cli):
    short = "--set boards=2"
    search = f"{short} --check-games 100 --jobs 1"
    sizes = dict.fromkeys(("run", "sweep", "whatif"), f"{short} {FEW}")
    sizes |= {
        "run fungi": AS_PRINTED,
        "judge": f"{short} --games 2000 -b greedy --jobs 1",
        "balance": f"{search} --games 60000 --check-bot novice",
        "calibrate": f"{search} --games 1000",
        **dict.fromkeys(("run clash", "sweep clash"), FEW),
        "balance clash": f"{FEW} --check-games 24",
    }
    printed = follow(cli, "docs/designing.md", **sizes)
    said = {line.split()[1]: out for line, out in printed.items() if "clash" not in line}
    assert "Ghost Fungus is strong" in said["judge"]
    assert "Ghost Fungus is strong" in said["balance"]
    assert "Change its points from 12 to" in " ".join(said["balance"].split())
    header, *cards = Path("autumn-balanced.csv").read_text("utf-8").splitlines()
    assert (header, len(cards)) == (Path("autumn.csv").read_text("utf-8").splitlines()[0], 18)
    assert "stand-ins" in Path("gentle.csv").read_text("utf-8")
    gentle, ladder = (out for line, out in printed.items() if line.split()[1] == "calibrate")
    assert "--automata gentle" in gentle
    assert "Level calibrated-40" in ladder


@pytest.mark.many_games
@pytest.mark.long
def test_the_strategies_are_proven_better(cli):
    printed = follow(cli, "docs/strategies.md", compare="", tune="")
    verdicts = [out.split(": ")[0] for line, out in printed.items() if " compare " in line]
    assert verdicts == [
        "mine is better than greedy",
        "mine-tuned is better than mine",
        "Cook:at_least=6 is better than random",
    ]


def test_the_example_experiment_plays_its_variant(cli):
    follow(cli, "docs/runs.md", run="--games 4 --jobs 1")
    rows = cli("show", "seats", "short-games", "--json").json
    assert {row["variant"] for row in rows} == {"base", "no-extra-card"}


@pytest.mark.many_games
def test_the_python_example_runs(cli, capsys):
    names = {}
    for _, _, code in blocks("docs/python.md"):
        exec(code, names)
    assert "\na\n" in capsys.readouterr().out


def first_column(page, heading):
    """The names in the first column of the tables under a heading."""
    section = (ROOT / page).read_text("utf-8").partition(f"# {heading}\n")[2].partition("\n#")[0]
    return set(re.findall(r"`([\w-]+)`", " ".join(re.findall(r"^\|(.*?)\|", section, re.M))))


def test_every_topic_is_listed():
    assert first_column("docs/runs.md", "The topics") == set(TOPIC_NAMES)


def test_every_view_is_explained():
    generated = first_column("docs/reference.md", "The views")
    assert "card_events" in generated
    assert first_column("docs/views.md", "The views") == generated


def test_the_readme_leads_to_every_page():
    linked = set(re.findall(r"\(docs/([\w-]+\.md)", PAGES[0].read_text("utf-8")))
    assert linked == {page.name for page in PAGES[1:]}


def leads_somewhere(file, heading):
    if not (heading and file.exists()):
        return file.exists()
    titles = re.findall(r"^#+ (.*)", file.read_text("utf-8"), re.M)
    return heading in [re.sub(r"[^\w -]", "", title).lower().replace(" ", "-") for title in titles]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_a_pages_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8"))
    targets = [(page.parent / file if file else page, heading) for file, heading in links]
    assert [target for target in targets if not leads_somewhere(*target)] == []


def test_the_pages_that_the_source_names_exist():
    folders = ("simkit", "configs", "strategies", "tests")
    sources = [path for folder in folders for path in (ROOT / folder).rglob("*")]
    texts = [path.read_text("utf-8") for path in sources if path.suffix in (".py", ".toml", ".csv")]
    links = set(re.findall(r"docs/([\w-]+\.md)#?([\w-]*)", "\n".join(texts)))
    assert links
    assert [link for link in links if not leads_somewhere(ROOT / "docs" / link[0], link[1])] == []
