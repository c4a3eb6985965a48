-- `community` and `player` are keyed hashes. Times are seconds since 1970.
-- Buttons carry the ids of requests and texts, so AUTOINCREMENT keeps them from being reused.

CREATE TABLE requests (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    platform   TEXT NOT NULL,
    community  BLOB NOT NULL,
    player     BLOB NOT NULL,
    asked      TEXT NOT NULL,  -- the order, as JSON
    created_at REAL NOT NULL
);

CREATE TABLE texts (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    request_id INTEGER NOT NULL REFERENCES requests ON DELETE CASCADE,
    kind       TEXT NOT NULL,
    name       TEXT NOT NULL,
    text       TEXT NOT NULL,
    tone       TEXT NOT NULL,
    model      TEXT NOT NULL,  -- the id of the bundle
    plan       TEXT NOT NULL,  -- JSON
    decoding   TEXT NOT NULL   -- JSON
);

CREATE INDEX texts_by_request ON texts (request_id);

CREATE TABLE votes (
    text_id  INTEGER NOT NULL REFERENCES texts ON DELETE CASCADE,
    player   BLOB NOT NULL,
    value    INTEGER NOT NULL CHECK (value IN (-1, 1)),
    voted_at REAL NOT NULL,
    PRIMARY KEY (text_id, player)
) WITHOUT ROWID;
