import pytest
from playing import plan
from sheets import read_sheet

from simkit.errors import BadInput, Ignored
from simkit.files.reading import MOST_BYTES
from simkit.games.pilzfest.sheets import CardRow

CLEAN = (
    "name,cost,points,spores,effect,count\nRöhrling,R/Y B,2,3,explore 2,4\nKönig’s Ei,G,10,2,,1\n"  # noqa: RUF001
)
EXPECTED = [("Röhrling", "R/Y B", 2, 3, "explore 2", 4), ("König’s Ei", "G", 10, 2, "", 1)]  # noqa: RUF001


def read(tmp_path, content):
    path = tmp_path / "cards.csv"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return [tuple(row.model_dump().values())[:6] for row in read_sheet(path, CardRow)]


@pytest.mark.filterwarnings("ignore:.*read as Windows-1252")
@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        *(CLEAN.encode(encoding) for encoding in ("utf-8-sig", "utf-16", "cp1252")),
        *(CLEAN.replace(",", separator) for separator in (";", "\t", "|", " , ")),
        *(CLEAN.replace("\n", end) for end in ("\r\n", "\r", "\n\n", "\n,,,,,\n", ",,\n")),
        "My deck, version 2\n\n" + CLEAN,
        "sep=;\n" + CLEAN.replace(",", ";").replace(";3;", ";3,0;"),
        CLEAN.replace("name,cost,points", "NAME, Cost ,Points").replace("count", "Copies"),
        CLEAN.replace("R/Y B", "Red / yellow brown").replace(",2,3,", ",2.0,3,"),
        CLEAN.replace(",10,", ",1.0E+01,"),
        CLEAN.replace(",10,", ",\uff11\uff10,"),  # full-width digits
        *((CLEAN + "\x1a").encode(encoding) for encoding in ("utf-8", "cp1252")),  # as DOS ends it
        "Name;Kosten;Siegpunkte;Sporen;Effekt;Anzahl\n"
        "Röhrling;Rot/Gelb braun;2;3,0;explore 2;4\nKönig’s Ei;GRÜN;10;2;;\n",  # noqa: RUF001
        "\n".join(",".join(line.split(",")[::-1]) for line in CLEAN.splitlines()),
    ],
)
def test_a_sheet_reads_the_same_however_it_was_saved(tmp_path, content):
    assert read(tmp_path, content) == EXPECTED


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "empty"),
        (b"PK\x03\x04\x00\x00\x08\x00\x81\x8d", "not a text file"),
        (CLEAN.encode("utf-16")[:-1], "it is damaged"),
        ("x" * (MOST_BYTES + 1), "larger than the limit"),
        (CLEAN + "a,R,1,1,,1\n" * 1000, "limit of 1,000 rows"),
        (CLEAN + "Total\n" * 10_000 + "Cep,R,1,1", "limit of 10,000 rows"),
        ("My deck\n" * 51 + CLEAN.replace(",", ";"), "row 52 has more than the limit of 50 rows"),
        (CLEAN.splitlines()[0], "no rows below"),
        (CLEAN.replace("effect", "efect"), "row 1: unknown column 'efect'. Did you mean 'effect'"),
        (CLEAN.replace("spores", "x"), "lacks these columns: spores"),
        (CLEAN.replace("count", "points"), "two columns for 'points'"),
        (CLEAN.replace(",10,", ",ten,"), "row 3: points must be a whole number, not 'ten'"),
        (CLEAN.replace("explore 2", "#N/A"), "row 2: effect shows the error #N/A"),
        (CLEAN.replace(",10,", ",,"), "row 3: points is missing"),
        (CLEAN.replace("cost", "Kosten"), "row 3: Kosten: in German, G may be Grün or Gelb"),
        (CLEAN.replace("R/Y B", "rot G"), "row 2: cost: in German, G may be"),
        (CLEAN.replace("count", "Anzhal"), "unknown column 'Anzhal'. Did you mean 'Anzahl'"),
        (CLEAN.replace(",4\n", ",1.5\n"), "row 2: count must be a whole number"),
        (CLEAN + "\nröhrling,R,1,1", "row 5: 'röhrling' is listed twice, here and in row 2"),
        (CLEAN.replace("Röhr", '"Röhr'), "row 2: a quotation mark .* is never closed"),
        (CLEAN.replace(",4\n", ",4,5\n"), "row 2: it has more cells than the header"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_bad_sheet_is_refused_with_its_cause(tmp_path, content, message):
    with pytest.raises(BadInput, match=f"cards.csv: .*{message}"):
        read(tmp_path, content)


def test_extra_columns_are_named_and_ignored(tmp_path):
    """A German heading is extra beside the English one, and leaves the sheet English."""
    wider = CLEAN.replace("\n", ",x,y,z\n").replace("x,y,z", "Notes,,Effekt", 1)
    with pytest.warns(Ignored, match="ignoring the columns 'Notes', no. 8, 'Effekt'"):
        assert read(tmp_path, wider) == EXPECTED


def test_a_last_row_of_totals_is_ignored_but_a_card_of_that_name_is_not(tmp_path):
    with pytest.warns(Ignored, match="ignoring the total in row 4"):
        assert read(tmp_path, CLEAN + "Summe:,,12,5,,5\n") == EXPECTED
    assert read(tmp_path, CLEAN + "Total,R,1,2,,5\n")[2] == ("Total", "R", 1, 2, "", 5)


def test_a_thousand_different_cards_are_read(tmp_path):
    rows = "".join(f"Card {number},R,2,3\n" for number in range(1000))
    assert len(read(tmp_path, "My deck\n" * 50 + "name,cost,points,spores\n" + rows)) == 1000


@pytest.mark.parametrize("name", ["册肚寒邻册肚寒邻", "Мухомор", "표고버섯", "🍄"])
def test_names_in_any_script_are_kept(tmp_path, name):
    plain = "name,cost,points,spores\n" + "".join(f"Card {n},R,2,3\n" for n in range(20))
    assert read(tmp_path, plain.replace("Card 0", name))[0][0] == name


def test_an_expansion_joins_the_deck_but_may_not_repeat_a_name(tmp_path):
    path = tmp_path / "more.csv"
    path.write_text(CLEAN, "utf-8")
    assert len(plan("pilzfest", add_cards=[path]).variants[0].sheets["cards"]) == 71
    path.write_text(CLEAN.replace("Röhrling", "penny  bun"), "utf-8")
    with pytest.raises(
        BadInput, match=r"row 2: .* listed twice, here and in the deck that it joins"
    ):
        plan("pilzfest", add_cards=[path])


def test_the_stand_in_label_follows_the_cards(tmp_path):
    path = tmp_path / "own.csv"
    path.write_text(CLEAN.replace(",4\n", ",40\n"), "utf-8")
    assert plan("pilzfest", add_cards=[path]).variants[0].stand_ins["cards"] == (69, 71)
    assert set(plan("pilzfest", cards=[path]).variants[0].stand_ins) == {"tiles", "automata"}
    assert plan("fungi").variants[0].stand_ins == {}


@pytest.mark.filterwarnings("ignore:.*read as Windows-1252")
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_an_experiment_file_with_flags_on_top(tmp_path, encoding):
    (tmp_path / "short.toml").write_text("Boards = 3\n[bonus.p3.seat3]\npoints = 2\n")
    (tmp_path / "mine.toml").write_text('extends = "greedy"')
    experiment = """Game = "Pilzfest"  # für drei
        players = 3
        bots = ["mine.toml", "random"]
        games = 50
        rules = "short.toml"
        set = { spores = 20, insects = 10 }
        [variants.dear.set]
        cards.penny_bun.points = 12
    """
    path = tmp_path / "experiment.toml"
    path.write_bytes(experiment.replace("\n", "\r\n").encode(encoding))
    made = plan(str(path), games=70, set={"insects": "12"})
    assert (made.games, list(made.bots), made.line_ups[0].party) == (
        70,
        ["mine", "random"],
        (3, None),
    )
    assert [variant.name for variant in made.variants] == ["base", "dear"]
    for variant, points in zip(made.variants, (8, 12), strict=True):
        values = variant.values
        assert (values["boards"], values["spores"], values["insects"]) == (3, 20, 12)
        assert values["bonus"]["p3"]["seat3"]["points"] == 2
        assert {c["name"]: c["points"] for c in variant.sheets["cards"]}["Penny Bun"] == points


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('game = "fungi"\ngams = 5', "unknown key 'gams'. Did you mean 'games'"),
        ("games = 5", "game is missing"),
        ('game = "fungi"\ngames = true', "games must be a whole number"),
        ('game = "fungi"\nbots = ["gredy"]', "unknown bot 'gredy'"),
        ('game = "fungi"\nplayers = 5', "cannot be played by 5"),
        ('game = "fungi"\n[variants.x.set]\nstiks = 1', "variant 'x': unknown rule value"),
        ("game = fungi", "not valid TOML.*line 1"),
        ("game = " + "[" * 5000, "nested"),
        ('game = "fungi"\nset' + ".a" * 5000 + " = 1", "nested|parts"),
    ],
    ids=lambda value: value[:30],
)
def test_a_bad_experiment_names_the_file_and_the_cause(tmp_path, text, message):
    (tmp_path / "bad.toml").write_text(text)
    with pytest.raises(BadInput, match=f"bad.toml: .*({message})"):
        plan(str(tmp_path / "bad.toml"))


def test_several_rule_files_go_on_top_of_one_another(tmp_path):
    (tmp_path / "a.toml").write_text("boards = 3\nspores = 20")
    (tmp_path / "b.toml").write_text("boards = 4")
    values = plan("pilzfest", rules=[tmp_path / "a.toml", tmp_path / "b.toml"]).variants[0].values
    assert (values["boards"], values["spores"]) == (4, 20)
