"""The tables of `results.sqlite`, and how those of format 1 become them.

`played` has every fight that was ever played, by the versions of the two entrants, and nothing is
deleted from it. `fights` has the ones that count now, by name, and each run fills it afresh.
Everywhere `a` and `b` are the pairing, `a` being the first by name.
"""

FORMAT = 2

_PLACE = "a INTEGER, b INTEGER, scenario INTEGER, pair INTEGER, leg INTEGER"
_RESULT = """
    seed INTEGER, rounds INTEGER,
    a_score REAL, a_forfeited INTEGER, b_forfeited INTEGER, a_faults INTEGER, b_faults INTEGER,
    PRIMARY KEY (a, b, scenario, pair, leg)
"""
# Only sixgun 0.1.0 wrote rows to `data_files`.
_KEPT_FROM_FORMAT_1 = f"""
CREATE TABLE tournament (charter TEXT NOT NULL);
CREATE TABLE data_files (entrant TEXT, path TEXT, digest TEXT, PRIMARY KEY (entrant, path));
CREATE TABLE fights (
    a TEXT, b TEXT, scenario INTEGER, pair INTEGER, leg INTEGER, {_RESULT}
) WITHOUT ROWID;
"""
# A version's `beside` lists the versions of the bots that --agent seats in its fights.
# `entrants` has everybody who ever entered, with no version once withdrawn.
_SINCE_FORMAT_2 = f"""
CREATE TABLE versions (
    id INTEGER PRIMARY KEY, name TEXT NOT NULL, reference TEXT NOT NULL,
    fingerprint TEXT NOT NULL, beside TEXT NOT NULL, salt TEXT NOT NULL
);
CREATE INDEX versions_by_name ON versions (name);
CREATE TABLE entrants (
    name TEXT PRIMARY KEY, folder TEXT NOT NULL UNIQUE, version INTEGER UNIQUE, load_error TEXT
);
CREATE TABLE played ({_PLACE}, {_RESULT}) WITHOUT ROWID;
CREATE TABLE faults ({_PLACE}, entrant INTEGER, actor TEXT, cause TEXT, detail TEXT);
CREATE INDEX faults_by_entrant ON faults (entrant);
CREATE TABLE other_faults ({_PLACE}, agent TEXT, faults INTEGER);
CREATE TABLE stderr ({_PLACE}, entrant INTEGER, text TEXT);
CREATE INDEX stderr_by_entrant ON stderr (entrant);
CREATE TABLE logs ({_PLACE}, log BLOB, PRIMARY KEY (a, b, scenario, pair, leg));
CREATE TABLE habits (name TEXT PRIMARY KEY, version INTEGER, sample TEXT, review BLOB);
CREATE TABLE organisers_folders (path TEXT PRIMARY KEY);
PRAGMA user_version = {FORMAT};
"""
NEW = _KEPT_FROM_FORMAT_1 + _SINCE_FORMAT_2


def _id(name: str) -> str:
    return f"(SELECT id FROM versions WHERE versions.name = {name})"


_IDS = f"{_id('old.a')}, {_id('old.b')}"
_SAME_SEED = "USING (a, b, scenario, seed)"

# Format 1 tells which fight a fault or a replay is from only by its seed, and which fight
# anything else is from not at all. Its oldest databases lack `other_faults`.
FROM_FORMAT_1 = f"""
CREATE TABLE IF NOT EXISTS other_faults (a TEXT, b TEXT, agent TEXT, faults INTEGER);
DROP INDEX faults_by_entrant;
DROP INDEX stderr_by_entrant;
ALTER TABLE entrants RENAME TO old_entrants;
ALTER TABLE faults RENAME TO old_faults;
ALTER TABLE other_faults RENAME TO old_other_faults;
ALTER TABLE stderr RENAME TO old_stderr;
{_SINCE_FORMAT_2}
CREATE TEMPORARY TABLE entered AS
    SELECT key AS name, value AS reference FROM tournament, json_each(charter, '$.entrants');
INSERT INTO versions (name, reference, fingerprint, beside, salt)
    SELECT name, substr(name, length('--agent ') + 1), fingerprint, '', '' FROM old_entrants
    WHERE name NOT IN (SELECT name FROM entered);
INSERT INTO versions (name, reference, fingerprint, beside, salt)
    SELECT name, reference, coalesce(fingerprint, ''),
        (SELECT json_group_array(id) FROM (SELECT id FROM versions ORDER BY id)), ''
    FROM entered LEFT JOIN old_entrants USING (name);
INSERT INTO played
    SELECT {_IDS}, scenario, pair, leg, seed, rounds,
        a_score, a_forfeited, b_forfeited, a_faults, b_faults
    FROM fights AS old;
INSERT INTO faults
    SELECT {_IDS}, scenario, pair, min(leg), {_id("entrant")}, actor, cause, detail
    FROM old_faults AS old JOIN fights {_SAME_SEED}
    WHERE CASE entrant WHEN a THEN a_faults ELSE b_faults END > 0
    GROUP BY old.rowid ORDER BY old.rowid;
INSERT INTO other_faults SELECT {_IDS}, 0, 0, 0, agent, faults FROM old_other_faults AS old;
INSERT INTO stderr
    SELECT {_IDS}, scenario, 0, 0, {_id("entrant")}, text FROM old_stderr AS old ORDER BY rowid;
INSERT INTO logs
    SELECT {_IDS}, scenario, pair, min(leg), log FROM replays AS old JOIN fights {_SAME_SEED}
    WHERE a_score = (entrant = b) GROUP BY old.rowid;
DROP TABLE entered;
DROP TABLE old_entrants;
DROP TABLE old_faults;
DROP TABLE old_other_faults;
DROP TABLE old_stderr;
DROP TABLE replays;
DROP TABLE pairings;
"""
