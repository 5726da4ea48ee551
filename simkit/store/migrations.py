"""Reading a database of an older format as it is, and bringing it up to date to write to it."""

from simkit.store.connections import Connection

FORMAT_VERSION = 5

_SEATS_OF_FORMAT_2 = """
    SELECT run_id, game_no, seat::INTEGER AS seat, bot, is_automata, score, rank::INTEGER AS rank,
        CASE WHEN rank = 1 THEN 1 / winners::DOUBLE ELSE 0 END AS win_share,
        {team}::INTEGER AS team, {role} AS role
    FROM stored_seats JOIN stored_seated USING (run_id, seating, seat)"""

_PLAYTESTS_OF_FORMAT_3 = """
    CREATE {temp} TABLE stored_playtests (
        run_id INTEGER, sheet VARCHAR, reading INTEGER, digest VARCHAR, label VARCHAR,
        players INTEGER, level VARCHAR, turns INTEGER,
        person VARCHAR, seat INTEGER, score INTEGER, win_share DOUBLE);
    CREATE {temp} VIEW playtests AS
    SELECT run_id, sheet, label, person, players, level, seat, score, win_share, turns
    FROM stored_playtests QUALIFY reading = max(reading) OVER (PARTITION BY digest)"""

# Writing a large log again would take minutes and as much disk again. So the old rows stay where
# they are, and the views read both them and the new tables.
_LOG_OF_FORMAT_4 = """
    ALTER TABLE stored_actions RENAME TO stored_actions_before_format_4;
    ALTER TABLE stored_events RENAME TO stored_events_before_format_4;
    ALTER TABLE stored_moves RENAME TO unnumbered_moves;
    CREATE TABLE stored_moves AS
    SELECT *, (row_number() OVER (PARTITION BY run_id) - 1)::INTEGER AS move_no
    FROM unnumbered_moves;
    DROP TABLE unnumbered_moves;
    CREATE TABLE stored_actions (
        run_id INTEGER USING COMPRESSION rle,
        game_no INTEGER USING COMPRESSION rle,
        row_no INTEGER USING COMPRESSION bitpacking,
        rows_before INTEGER USING COMPRESSION rle,
        turn INTEGER USING COMPRESSION bitpacking,
        seat TINYINT USING COMPRESSION bitpacking,
        move_no INTEGER USING COMPRESSION bitpacking,
        score INTEGER USING COMPRESSION bitpacking
    );
    CREATE TABLE stored_events (
        run_id INTEGER USING COMPRESSION rle,
        game_no INTEGER USING COMPRESSION rle,
        happening_bits UTINYINT USING COMPRESSION rle,
        event_bits UTINYINT USING COMPRESSION rle,
        events UBIGINT USING COMPRESSION uncompressed
    );
    CREATE OR REPLACE VIEW actions AS
    SELECT run_id, game_no, step, turn, seat::INTEGER AS seat, action, card, score, details, code
    FROM stored_actions_before_format_4 JOIN stored_moves USING (run_id, variant_no, code)
    UNION ALL
    SELECT run_id, game_no, row_no - rows_before AS step, turn, seat::INTEGER AS seat,
        action, card, score, details, code
    FROM stored_actions JOIN stored_moves USING (run_id, move_no);
    CREATE OR REPLACE VIEW card_events AS
    SELECT run_id, game_no, step, seat, card, event
    FROM stored_events_before_format_4 JOIN stored_happenings USING (run_id, happening)
    UNION ALL
    SELECT run_id, game_no, step, seat, card, event
    FROM (
        SELECT run_id, game_no, events >> (slot * event_bits) AS rest,
            ((rest & (~0::UBIGINT >> (64 - event_bits))) >> happening_bits)::INTEGER AS step,
            (rest & (~0::UBIGINT >> (64 - happening_bits)))::INTEGER AS happening
        FROM stored_events, (SELECT range::UTINYINT AS slot FROM range(4))
    ) JOIN stored_happenings USING (run_id, happening)"""

# The statements that turn each format into the next.
MIGRATIONS = {
    1: f"""ALTER TABLE stored_seats ADD COLUMN team SMALLINT;
        ALTER TABLE stored_seats ADD COLUMN role VARCHAR;
        CREATE OR REPLACE VIEW seats AS
        {_SEATS_OF_FORMAT_2.format(team="coalesce(team, seat)", role="role")}""",
    2: _PLAYTESTS_OF_FORMAT_3.format(temp=""),
    3: _LOG_OF_FORMAT_4,
    4: "",  # only the plans have gained fields, which an older simkit would refuse
}
# What makes each older format look like the next, by hiding its views or adding to them. These
# last only as long as the connection, and are never written to the file. Later ones need none.
TEMPORARY_VIEWS = {
    1: f"CREATE TEMP VIEW seats AS {_SEATS_OF_FORMAT_2.format(team='seat', role='NULL::VARCHAR')}",
    2: _PLAYTESTS_OF_FORMAT_3.format(temp="TEMP"),
}


def show_as_current(connection: Connection, version: int) -> None:
    """Give a read-only `connection` to a database of format `version` the views of today."""
    for older, statements in TEMPORARY_VIEWS.items():
        if older >= version:
            connection.execute(statements)


def migrate(connection: Connection, version: int) -> None:
    """Bring a database of format `version` up to date, within the transaction of `connection`."""
    for older in range(version, FORMAT_VERSION):
        connection.execute(MIGRATIONS[older])
        connection.execute("UPDATE simkit_format SET version = ?", [older + 1])
