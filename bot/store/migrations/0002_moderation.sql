-- Only communities that have changed a setting have a row.
CREATE TABLE house_settings (
    community BLOB PRIMARY KEY,
    settings  BLOB NOT NULL  -- sealed JSON
) WITHOUT ROWID;

-- A text that moderators have been asked to judge.
CREATE TABLE cases (
    text_id    INTEGER PRIMARY KEY REFERENCES texts ON DELETE CASCADE,
    community  BLOB NOT NULL,
    matched    TEXT NOT NULL,     -- JSON: the words that screening objected to
    hides      INTEGER NOT NULL,  -- whether the text is hidden while the case is open
    opened_at  REAL NOT NULL,
    verdict_id INTEGER REFERENCES verdicts  -- the one that stands; NULL while open
);

CREATE INDEX cases_by_community ON cases (community, verdict_id);
CREATE INDEX cases_by_verdict ON cases (verdict_id);

CREATE TABLE reports (
    text_id     INTEGER NOT NULL REFERENCES cases ON DELETE CASCADE,
    player      BLOB NOT NULL,
    reported_at REAL NOT NULL,
    PRIMARY KEY (text_id, player)
) WITHOUT ROWID;

CREATE INDEX reports_by_player ON reports (player);

-- The log: undoing a verdict adds a row.
CREATE TABLE verdicts (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    text_id    INTEGER NOT NULL REFERENCES texts ON DELETE CASCADE,
    decision   TEXT NOT NULL CHECK (decision IN ('approved', 'removed', 'undone')),
    player     BLOB,  -- the moderator; NULL once forgotten
    signature  BLOB,  -- their name, sealed; likewise
    decided_at REAL NOT NULL
);

CREATE INDEX verdicts_by_text ON verdicts (text_id);
CREATE INDEX verdicts_by_player ON verdicts (player);

-- A message that shows texts, and has to change when they do.
CREATE TABLE posts (
    id        INTEGER PRIMARY KEY AUTOINCREMENT,
    platform  TEXT NOT NULL,
    community BLOB NOT NULL,
    view      TEXT NOT NULL,     -- with `target`, says how to draw it again
    target    INTEGER NOT NULL,
    address   BLOB,              -- sealed JSON; NULL for a card not yet sent
    revision  INTEGER NOT NULL DEFAULT 0,
    due_at    REAL,              -- when to bring it up to date; NULL while it is
    is_stuck  INTEGER NOT NULL DEFAULT 0  -- the platform forbade its last edit
);

CREATE INDEX posts_by_community ON posts (community);
CREATE INDEX posts_due ON posts (platform, due_at) WHERE due_at IS NOT NULL;

CREATE TABLE post_texts (
    text_id INTEGER NOT NULL REFERENCES texts ON DELETE CASCADE,
    post_id INTEGER NOT NULL REFERENCES posts ON DELETE CASCADE,
    PRIMARY KEY (text_id, post_id)
) WITHOUT ROWID;

CREATE INDEX post_texts_by_post ON post_texts (post_id);

CREATE TRIGGER posts_follow_their_texts AFTER UPDATE OF status ON texts
WHEN new.status != old.status
BEGIN
    UPDATE posts SET revision = revision + 1, due_at = 0
    WHERE id IN (SELECT post_id FROM post_texts WHERE text_id = new.id);
END;

CREATE TRIGGER posts_go_with_their_last_text AFTER DELETE ON post_texts
WHEN NOT EXISTS (SELECT 1 FROM post_texts WHERE post_id = old.post_id)
BEGIN
    DELETE FROM posts WHERE id = old.post_id;
END;
