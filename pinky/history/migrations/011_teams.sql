-- The gateways that have written here. Each counts its changes and wipes, for the others to notice.
CREATE TABLE gateways (
    id TEXT PRIMARY KEY,
    name TEXT NOT NULL,
    changes BIGINT NOT NULL DEFAULT 0,
    wipes BIGINT NOT NULL DEFAULT 0
);

-- At most one row: the gateway whose mark is in the team's media folder.
CREATE TABLE founder (
    id INTEGER PRIMARY KEY,
    gateway TEXT NOT NULL
);
