-- After a salvage: nothing that was saved may lean on something that was lost.

-- A game goes as far as its first missing move.
DELETE FROM moves WHERE table_id NOT IN (SELECT id FROM tables);
CREATE TEMP TABLE ends (id TEXT PRIMARY KEY, gap INTEGER);
INSERT INTO ends
SELECT id, min(gap) FROM (
    SELECT id, 0 AS gap FROM tables UNION ALL SELECT table_id, position + 1 FROM moves
)
WHERE NOT EXISTS (SELECT 1 FROM moves WHERE table_id = id AND position = gap)
GROUP BY id;
DELETE FROM moves WHERE position > (SELECT gap FROM ends WHERE id = table_id);
UPDATE tables SET position = min(position, (SELECT gap FROM ends WHERE ends.id = tables.id));

-- A lost class's tables stand alone, and its phones and its code are free.
CREATE TEMP TABLE classes AS SELECT key FROM documents WHERE kind = 'class';
UPDATE tables SET conditions = CAST(json_set(CAST(conditions AS TEXT), '$.classroom', '') AS BLOB)
WHERE json_extract(CAST(conditions AS TEXT), '$.classroom') NOT IN classes;
DELETE FROM documents
WHERE kind IN ('code', 'asking') AND json_extract(CAST(body AS TEXT), '$') NOT IN classes
   OR kind = 'device' AND json_extract(CAST(body AS TEXT), '$[0]') NOT IN classes;

-- The gallery lists no lost card. A listing's key ends in `/` and its card's.
DELETE FROM documents
WHERE kind = 'card-listing' AND substr(key, length(rtrim(key, replace(key, '/', ''))) + 1)
    NOT IN (SELECT key FROM documents WHERE kind = 'card');

-- Every open page reads everything afresh.
CREATE TEMP TABLE latest AS SELECT coalesce(max(revision), 0) + 1 AS revision FROM (
    SELECT revision FROM changes UNION ALL SELECT revision FROM tables
);
UPDATE tables SET rewinds = rewinds + 1, revision = (SELECT revision FROM latest);
UPDATE moves SET revision = (SELECT revision FROM latest);
REPLACE INTO changes
SELECT topic, revision FROM latest, (
    SELECT topic FROM changes
    UNION SELECT 'table/' || id FROM tables
    UNION SELECT kind || '/' || key FROM documents
    UNION VALUES ('damage/latest')
);
