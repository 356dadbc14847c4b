-- What must outlive the history, and work without it. Secrets are kept as digests only.

CREATE TABLE people (
    id TEXT PRIMARY KEY,
    passphrase_hash TEXT NOT NULL
);

CREATE TABLE clients (
    id TEXT PRIMARY KEY,
    name TEXT NOT NULL,
    role TEXT NOT NULL,
    credential TEXT NOT NULL,
    digest TEXT NOT NULL UNIQUE,
    scope TEXT,
    created_at REAL NOT NULL
);

CREATE TABLE invitations (
    digest TEXT PRIMARY KEY,
    role TEXT NOT NULL,
    name TEXT,
    scope TEXT,
    expires_at REAL NOT NULL
);

CREATE TABLE phones (
    id TEXT PRIMARY KEY,
    paused INTEGER NOT NULL
);
