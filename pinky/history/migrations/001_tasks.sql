-- Every row names its gateway, so that several can share one history.

CREATE TABLE tasks (
    id TEXT PRIMARY KEY,
    gateway TEXT NOT NULL,
    task TEXT NOT NULL,
    agent_id TEXT NOT NULL,
    agent TEXT NOT NULL,
    device TEXT NOT NULL,
    device_name TEXT NOT NULL,
    started_at DOUBLE PRECISION NOT NULL,
    ended_at DOUBLE PRECISION,
    outcome TEXT NOT NULL,
    summary TEXT NOT NULL
);
CREATE INDEX tasks_by_start ON tasks (started_at);

CREATE TABLE steps (
    id TEXT PRIMARY KEY,
    gateway TEXT NOT NULL,
    task_id TEXT NOT NULL REFERENCES tasks (id) ON DELETE CASCADE,
    number INTEGER NOT NULL,
    tool TEXT NOT NULL,
    arguments TEXT NOT NULL,
    intent TEXT NOT NULL,
    description TEXT NOT NULL,
    standing TEXT NOT NULL,
    judgements TEXT NOT NULL,
    status TEXT NOT NULL,
    result TEXT NOT NULL,
    started_at DOUBLE PRECISION NOT NULL,
    ended_at DOUBLE PRECISION,
    UNIQUE (task_id, number)
);
CREATE INDEX steps_by_start ON steps (started_at);

CREATE TABLE approvals (
    id TEXT PRIMARY KEY,
    gateway TEXT NOT NULL,
    step_id TEXT NOT NULL REFERENCES steps (id) ON DELETE CASCADE,
    binding TEXT NOT NULL,
    rule TEXT NOT NULL,
    amount TEXT,
    state TEXT NOT NULL,
    lift TEXT NOT NULL,
    decided_by TEXT,
    note TEXT NOT NULL,
    opened_at DOUBLE PRECISION NOT NULL,
    decided_at DOUBLE PRECISION
);
CREATE INDEX approvals_by_step ON approvals (step_id);

CREATE TABLE media (
    id TEXT PRIMARY KEY,
    gateway TEXT NOT NULL,
    task_id TEXT NOT NULL REFERENCES tasks (id) ON DELETE CASCADE,
    step_id TEXT REFERENCES steps (id) ON DELETE CASCADE,
    kind TEXT NOT NULL,
    path TEXT NOT NULL,
    size BIGINT NOT NULL,
    sha256 TEXT NOT NULL
);
CREATE INDEX media_by_task ON media (task_id);
CREATE INDEX media_by_step ON media (step_id);
