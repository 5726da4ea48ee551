"""Reading a database of an older format as it is, and bringing it up to date to write to it."""

from simkit.store.connections import Connection

FORMAT_VERSION = 3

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

# The statements that turn each format into the next.
MIGRATIONS = {
    1: f"""ALTER TABLE stored_seats ADD COLUMN team SMALLINT;
        ALTER TABLE stored_seats ADD COLUMN role VARCHAR;
        CREATE OR REPLACE VIEW seats AS
        {_SEATS_OF_FORMAT_2.format(team="coalesce(team, seat)", role="role")}""",
    2: _PLAYTESTS_OF_FORMAT_3.format(temp=""),
}
# What makes each older format look like the next, by hiding its views or adding to them. These
# last only as long as the connection, and are never written to the file.
TEMPORARY_VIEWS = {
    1: f"CREATE TEMP VIEW seats AS {_SEATS_OF_FORMAT_2.format(team='seat', role='NULL::VARCHAR')}",
    2: _PLAYTESTS_OF_FORMAT_3.format(temp="TEMP"),
}


def show_as_current(connection: Connection, version: int) -> None:
    """Give a read-only `connection` to a database of format `version` the views of today."""
    for older in range(version, FORMAT_VERSION):
        connection.execute(TEMPORARY_VIEWS[older])


def migrate(connection: Connection, version: int) -> None:
    """Bring a database of format `version` up to date, within the transaction of `connection`."""
    for older in range(version, FORMAT_VERSION):
        connection.execute(MIGRATIONS[older])
        connection.execute("UPDATE simkit_format SET version = ?", [older + 1])
