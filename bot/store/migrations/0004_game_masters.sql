-- Secrets and menus

ALTER TABLE requests ADD COLUMN secrecy TEXT NOT NULL DEFAULT 'open'
    CHECK (secrecy IN ('open', 'secret', 'revealed'));
-- The forum topic in which a secret was asked, and is to be revealed.
ALTER TABLE requests ADD COLUMN thread INTEGER;
-- Only a menu has a level. Its positions start at 0, and of the texts in one, the latest stands.
ALTER TABLE requests ADD COLUMN level TEXT;
ALTER TABLE texts ADD COLUMN price INTEGER NOT NULL DEFAULT 0;  -- in copper coins

CREATE INDEX menus_by_player ON requests (player, community) WHERE level IS NOT NULL;

-- What each community has been served. These outlive their texts, so they hold no player's words.

CREATE TABLE served_names (
    community BLOB NOT NULL,
    name      BLOB NOT NULL,  -- a keyed hash
    PRIMARY KEY (community, name)
) WITHOUT ROWID;

CREATE TABLE served_ideas (
    community BLOB NOT NULL,
    kind      TEXT NOT NULL,
    tone      TEXT NOT NULL,
    idea      TEXT NOT NULL,
    PRIMARY KEY (community, kind, tone, idea)
) WITHOUT ROWID;

-- The tally of each text that has had a vote.

CREATE TABLE scores (
    text_id   INTEGER PRIMARY KEY REFERENCES texts ON DELETE CASCADE,
    community BLOB NOT NULL,
    kind      TEXT NOT NULL,
    likes     INTEGER NOT NULL,
    dislikes  INTEGER NOT NULL,
    -- The share of likes, as though every text began with two dislikes. So a lone like scores
    -- less than any majority of two or more.
    score     REAL AS (iif(likes > dislikes, likes / (likes + dislikes + 2.0), 0))
);

CREATE INDEX scores_by_community ON scores (community, score);
CREATE INDEX scores_by_kind ON scores (community, kind, score);

INSERT INTO scores (text_id, community, kind, likes, dislikes)
SELECT text_id, community, kind, sum(value > 0), sum(value < 0)
FROM votes JOIN texts ON texts.id = text_id JOIN requests ON requests.id = request_id
GROUP BY text_id;

CREATE TRIGGER scores_gain_a_vote AFTER INSERT ON votes
BEGIN
    INSERT INTO scores (text_id, community, kind, likes, dislikes)
    SELECT texts.id, community, kind, new.value > 0, new.value < 0
    FROM texts JOIN requests ON requests.id = request_id WHERE texts.id = new.text_id
    ON CONFLICT DO UPDATE SET likes = likes + excluded.likes, dislikes = dislikes + excluded.dislikes;
END;

CREATE TRIGGER scores_follow_a_vote AFTER UPDATE OF value ON votes WHEN new.value != old.value
BEGIN
    UPDATE scores SET likes = likes + new.value, dislikes = dislikes - new.value
    WHERE text_id = new.text_id;
END;

CREATE TRIGGER scores_lose_a_vote AFTER DELETE ON votes
BEGIN
    UPDATE scores SET likes = likes - (old.value > 0), dislikes = dislikes - (old.value < 0)
    WHERE text_id = old.text_id;
END;

-- Collections. They belong to a player, not to a community, and hold copies, which never expire.

CREATE TABLE campaigns (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    player     BLOB NOT NULL,
    name       TEXT NOT NULL,
    choice     INTEGER NOT NULL,  -- the player's highest marks the campaign that is open
    created_at REAL NOT NULL
);

CREATE INDEX campaigns_by_player ON campaigns (player, choice);

-- A kept text or menu.
CREATE TABLE keepsakes (
    id          INTEGER PRIMARY KEY AUTOINCREMENT,
    campaign_id INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    player      BLOB NOT NULL,
    number      INTEGER NOT NULL,  -- what the player calls it by
    source      INTEGER NOT NULL,  -- the id of its latest text, which tells it from any other
    kind        TEXT NOT NULL,
    tone        TEXT NOT NULL,
    level       TEXT,              -- only for a menu
    is_secret   INTEGER NOT NULL,
    kept_at     REAL NOT NULL,
    UNIQUE (player, number)
);

CREATE INDEX keepsakes_by_campaign ON keepsakes (campaign_id, source);

CREATE TABLE kept_lines (
    keepsake_id INTEGER NOT NULL REFERENCES keepsakes ON DELETE CASCADE,
    position    INTEGER NOT NULL,  -- in a menu; otherwise 0
    text_id     INTEGER REFERENCES texts ON DELETE SET NULL,
    status      TEXT NOT NULL,     -- the original's
    kind        TEXT NOT NULL,
    name        TEXT NOT NULL,
    text        TEXT NOT NULL,
    price       INTEGER NOT NULL,
    is_edited   INTEGER NOT NULL DEFAULT 0,
    words       TEXT NOT NULL,     -- the name and the text, as searches compare them
    PRIMARY KEY (keepsake_id, position)
);

CREATE INDEX kept_lines_by_text ON kept_lines (text_id);

CREATE TRIGGER kept_lines_follow_their_texts AFTER UPDATE OF status ON texts
BEGIN
    DELETE FROM kept_lines WHERE text_id = new.id AND new.status = 'erased';
    UPDATE kept_lines SET status = new.status WHERE text_id = new.id;
END;

-- Once the original has expired, nobody can restore a copy that moderators have withdrawn.
CREATE TRIGGER withdrawn_lines_go_with_their_texts BEFORE DELETE ON texts
WHEN old.status != 'shown'
BEGIN
    DELETE FROM kept_lines WHERE text_id = old.id;
END;

CREATE TRIGGER keepsakes_go_with_their_last_line AFTER DELETE ON kept_lines
WHEN NOT EXISTS (SELECT 1 FROM kept_lines WHERE keepsake_id = old.keepsake_id)
BEGIN
    DELETE FROM keepsakes WHERE id = old.keepsake_id;
END;

CREATE TRIGGER keepsakes_follow_a_revelation AFTER UPDATE OF secrecy ON requests
WHEN new.secrecy = 'revealed'
BEGIN
    UPDATE keepsakes SET is_secret = FALSE WHERE id IN (
        SELECT keepsake_id FROM texts JOIN kept_lines ON text_id = texts.id
        WHERE request_id = new.id
    );
END;
