-- Whoever has voted, judged or chosen. Without a row, nothing of theirs is trained on.
CREATE TABLE players (
    player       BLOB PRIMARY KEY,
    trains       INTEGER NOT NULL,
    has_been_met INTEGER NOT NULL DEFAULT 0,  -- has voted or chosen, so no offer is owed
    -- What training knows them by. It is random, so it names nobody once this row is gone.
    alias        TEXT NOT NULL DEFAULT (lower(hex(randomblob(8))))
) WITHOUT ROWID;

-- Training reads these two views and nothing else.

CREATE VIEW trainable_votes AS
SELECT
    text_id,
    alias AS voter,
    value,
    CAST(voted_at / 3600 AS INTEGER) * 3600 AS voted_at,  -- a finer time could single one out
    kind, name, text, tone, model, plan, idea, base
FROM votes
JOIN players USING (player)
JOIN texts ON texts.id = text_id
JOIN requests ON requests.id = request_id
WHERE trains AND status = 'shown' AND typed_at IS NULL;

CREATE VIEW trainable_removals AS
SELECT cases.text_id, kind, name, text, tone, model, plan, idea, base
FROM cases
JOIN verdicts ON verdicts.id = verdict_id
JOIN players USING (player)
JOIN texts ON texts.id = cases.text_id
JOIN requests ON requests.id = request_id
WHERE trains AND status = 'removed' AND typed_at IS NULL;
