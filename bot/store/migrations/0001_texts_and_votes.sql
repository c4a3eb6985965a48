-- A `player` is a keyed hash, and a `community` a sealed chat id. Times are seconds since 1970.
-- When a group changes its id, every column named `community` follows it.
-- Buttons carry the ids of requests and texts, so AUTOINCREMENT keeps them from being reused.

CREATE TABLE requests (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    platform   TEXT NOT NULL,
    community  BLOB NOT NULL,
    player     BLOB,           -- NULL once forgotten
    asked      TEXT NOT NULL,  -- the order, as JSON
    created_at REAL NOT NULL,
    -- Who typed its theme or opening words, and when; NULL if it had none. 🔁 inherits both.
    typist     BLOB,
    typed_at   REAL
);

CREATE INDEX requests_by_community ON requests (community);
CREATE INDEX requests_by_player ON requests (player);
CREATE INDEX requests_by_typist ON requests (typist) WHERE typist IS NOT NULL;
CREATE INDEX requests_by_expiry ON requests (typed_at) WHERE typed_at IS NOT NULL;

CREATE TABLE texts (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    request_id INTEGER NOT NULL REFERENCES requests ON DELETE CASCADE,
    position   INTEGER,        -- in the reply, from 1; NULL if screening held it back
    -- Only a text that is 'shown' may reach players.
    status     TEXT NOT NULL DEFAULT 'shown'
               CHECK (status IN ('shown', 'hidden', 'removed', 'erased')),
    kind       TEXT NOT NULL,
    name       TEXT NOT NULL,
    text       TEXT NOT NULL,
    tone       TEXT NOT NULL,
    model      TEXT NOT NULL,  -- the id of the bundle
    plan       TEXT NOT NULL,  -- JSON
    decoding   TEXT NOT NULL,  -- JSON
    idea       TEXT NOT NULL,
    base       TEXT NOT NULL
);

CREATE INDEX texts_by_request ON texts (request_id);

CREATE TABLE votes (
    text_id  INTEGER NOT NULL REFERENCES texts ON DELETE CASCADE,
    player   BLOB NOT NULL,
    value    INTEGER NOT NULL CHECK (value IN (-1, 1)),
    voted_at REAL NOT NULL,
    PRIMARY KEY (text_id, player)
) WITHOUT ROWID;

-- With all that /privacidad copies, since one player's votes are scattered over the table.
CREATE INDEX votes_by_player ON votes (player, voted_at, value);
