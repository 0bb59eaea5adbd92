-- When each topic (a table, a document) last changed, so that pages can follow other processes.
CREATE TABLE changes (
    topic TEXT PRIMARY KEY,
    revision INTEGER NOT NULL
) WITHOUT ROWID;
CREATE INDEX changes_by_revision ON changes (revision);

CREATE TABLE tables (
    id TEXT PRIMARY KEY,
    game TEXT NOT NULL,
    setup BLOB NOT NULL,
    seed TEXT NOT NULL,
    conditions BLOB NOT NULL,
    position INTEGER NOT NULL DEFAULT 0,  -- moves from here on have been undone
    rewinds INTEGER NOT NULL DEFAULT 0,   -- how often undo or redo has been used
    revision INTEGER NOT NULL DEFAULT 0,
    moved_at REAL NOT NULL
);

CREATE TABLE moves (
    table_id TEXT NOT NULL REFERENCES tables (id) ON DELETE CASCADE,
    position INTEGER NOT NULL,
    revision INTEGER NOT NULL,
    seat TEXT NOT NULL,
    move BLOB NOT NULL,
    automatic INTEGER NOT NULL,
    PRIMARY KEY (table_id, position)
) WITHOUT ROWID;
CREATE INDEX moves_by_revision ON moves (table_id, revision);

-- Everything that is not a log: settings, drafts and classes, as JSON.
CREATE TABLE documents (
    kind TEXT NOT NULL,
    key TEXT NOT NULL,
    body BLOB NOT NULL,
    PRIMARY KEY (kind, key)
);
