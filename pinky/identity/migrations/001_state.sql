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
    paused INTEGER NOT NULL DEFAULT 0,
    task_apps TEXT NOT NULL DEFAULT '[]',
    task_apps_lapse_at REAL
);

-- The last day's payments and rate-limited inputs.
CREATE TABLE ledger (
    id TEXT PRIMARY KEY,
    at REAL NOT NULL,
    question TEXT NOT NULL
);

-- The total last seen in each app on each phone.
CREATE TABLE totals (
    id TEXT PRIMARY KEY,
    at REAL NOT NULL,
    total TEXT NOT NULL
);

-- Each rules file as it was last in force.
CREATE TABLE good_files (
    id TEXT PRIMARY KEY,
    data BLOB NOT NULL
);

CREATE TABLE notices (
    id TEXT PRIMARY KEY,
    at REAL NOT NULL,
    text TEXT NOT NULL
);
