"""Reading a database of an older format as it is, and bringing it up to date to write to it."""

from simkit.store.connections import Connection

FORMAT_VERSION = 2

_SEATS_OF_FORMAT_2 = """
    SELECT run_id, game_no, seat::INTEGER AS seat, bot, is_automata, score, rank::INTEGER AS rank,
        CASE WHEN rank = 1 THEN 1 / winners::DOUBLE ELSE 0 END AS win_share,
        {team}::INTEGER AS team, {role} AS role
    FROM stored_seats JOIN stored_seated USING (run_id, seating, seat)"""

# The statements that turn each format into the next.
MIGRATIONS = {
    1: f"""ALTER TABLE stored_seats ADD COLUMN team SMALLINT;
        ALTER TABLE stored_seats ADD COLUMN role VARCHAR;
        CREATE OR REPLACE VIEW seats AS
        {_SEATS_OF_FORMAT_2.format(team="coalesce(team, seat)", role="role")}""",
}
# For each older format, views that hide its own and have today's columns. They last only as long
# as the connection, and are never written to the file.
TEMPORARY_VIEWS = {
    1: f"CREATE TEMP VIEW seats AS {_SEATS_OF_FORMAT_2.format(team='seat', role='NULL::VARCHAR')}",
}


def show_as_current(connection: Connection, version: int) -> None:
    """Give a read-only `connection` to a database of format `version` the views of today."""
    if version in TEMPORARY_VIEWS:
        connection.execute(TEMPORARY_VIEWS[version])


def migrate(connection: Connection, version: int) -> None:
    """Bring a database of format `version` up to date, within the transaction of `connection`."""
    for older in range(version, FORMAT_VERSION):
        connection.execute(MIGRATIONS[older])
        connection.execute("UPDATE simkit_format SET version = ?", [older + 1])
