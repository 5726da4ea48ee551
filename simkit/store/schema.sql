-- Only the views are promised to users. The tables hold small numbers and have no keys,
-- because that is what DuckDB appends fastest. Naming the compression of a large table saves it
-- from trying each kind in turn.

CREATE TABLE simkit_format (version INTEGER NOT NULL);
CREATE SEQUENCE stored_run_ids;

CREATE TABLE stored_runs (
    run_id INTEGER, name VARCHAR, game VARCHAR, seed BIGINT, status VARCHAR,
    games_planned BIGINT, games_done BIGINT, started TIMESTAMP, config JSON
);
CREATE TABLE stored_variants (run_id INTEGER, variant_no SMALLINT, variant VARCHAR, config JSON);
CREATE TABLE stored_seatings (
    run_id INTEGER, seating INTEGER, variant_no SMALLINT, line_up INTEGER,
    players TINYINT, level VARCHAR
);
CREATE TABLE stored_seated (
    run_id INTEGER, seating INTEGER, seat TINYINT, bot VARCHAR, is_automata BOOLEAN
);
CREATE TABLE stored_cards (
    run_id INTEGER, variant_no SMALLINT, card_no SMALLINT, card VARCHAR,
    copies INTEGER, peers VARCHAR, price DOUBLE, note VARCHAR,
    played VARCHAR, expansion BOOLEAN, traits JSON
);
CREATE TABLE stored_happenings (
    run_id INTEGER, happening INTEGER, seat INTEGER, card VARCHAR, event VARCHAR
);
CREATE TABLE stored_moves (
    run_id INTEGER, variant_no SMALLINT, code BIGINT, action VARCHAR, card VARCHAR, details JSON,
    move_no INTEGER
);

CREATE TABLE stored_games (
    run_id INTEGER, game_no INTEGER, seating INTEGER, deal INTEGER,
    turns INTEGER, decisions INTEGER, capped BOOLEAN
);
CREATE TABLE stored_seats (
    run_id INTEGER, game_no INTEGER, seating INTEGER,
    seat TINYINT, score INTEGER, rank TINYINT, winners TINYINT, team SMALLINT, role VARCHAR
);
-- A step is row_no less rows_before. The one only counts up and the other changes once a game, so
-- together they take far less room than the step would.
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
-- A row holds up to four events. event_codes.py says how.
CREATE TABLE stored_events (
    run_id INTEGER USING COMPRESSION rle,
    game_no INTEGER USING COMPRESSION rle,
    happening_bits UTINYINT USING COMPRESSION rle,
    event_bits UTINYINT USING COMPRESSION rle,
    events UBIGINT USING COMPRESSION uncompressed
);

CREATE VIEW runs AS SELECT * FROM stored_runs;

CREATE VIEW variants AS SELECT run_id, variant, config FROM stored_variants;

CREATE VIEW cards AS
SELECT run_id, variant, card, copies, peers, price, note, played, expansion, traits
FROM stored_cards JOIN stored_variants USING (run_id, variant_no);

CREATE VIEW games AS
SELECT run_id, game_no, deal, variant, players::INTEGER AS players, level, line_up, turns,
    decisions, CASE WHEN capped THEN 'capped' ELSE 'normal' END AS ended
FROM stored_games
JOIN stored_seatings USING (run_id, seating)
JOIN stored_variants USING (run_id, variant_no);

CREATE VIEW seats AS
SELECT run_id, game_no, seat::INTEGER AS seat, bot, is_automata, score, rank::INTEGER AS rank,
    CASE WHEN rank = 1 THEN 1 / winners::DOUBLE ELSE 0 END AS win_share,
    coalesce(team, seat)::INTEGER AS team, role
FROM stored_seats JOIN stored_seated USING (run_id, seating, seat);

CREATE VIEW actions AS
SELECT run_id, game_no, row_no - rows_before AS step, turn, seat::INTEGER AS seat,
    action, card, score, details, code
FROM stored_actions JOIN stored_moves USING (run_id, move_no);

CREATE VIEW card_events AS
SELECT run_id, game_no, step, seat, card, event
FROM (
    SELECT run_id, game_no, events >> (slot * event_bits) AS rest,
        ((rest & (~0::UBIGINT >> (64 - event_bits))) >> happening_bits)::INTEGER AS step,
        (rest & (~0::UBIGINT >> (64 - happening_bits)))::INTEGER AS happening
    FROM stored_events, (SELECT range::UTINYINT AS slot FROM range(4))
) JOIN stored_happenings USING (run_id, happening);

-- Real games. The digest is the same for a game in two sheets, of which the later reading counts.
CREATE TABLE stored_playtests (
    run_id INTEGER, sheet VARCHAR, reading INTEGER, digest VARCHAR, label VARCHAR,
    players INTEGER, level VARCHAR, turns INTEGER,
    person VARCHAR, seat INTEGER, score INTEGER, win_share DOUBLE
);
CREATE VIEW playtests AS
SELECT run_id, sheet, label, person, players, level, seat, score, win_share, turns
FROM stored_playtests QUALIFY reading = max(reading) OVER (PARTITION BY digest);
