-- A stretch of a task's video. Its file is the row of `media` with the same id, until that expires.
CREATE TABLE segments (
    id TEXT PRIMARY KEY,
    gateway TEXT NOT NULL,
    task_id TEXT NOT NULL REFERENCES tasks (id) ON DELETE CASCADE,
    started_at DOUBLE PRECISION NOT NULL,
    ended_at DOUBLE PRECISION NOT NULL,
    codec TEXT NOT NULL,
    width INTEGER NOT NULL,
    height INTEGER NOT NULL,
    growing INTEGER NOT NULL
);
CREATE INDEX segments_by_task ON segments (task_id, started_at);
CREATE INDEX segments_growing ON segments (gateway) WHERE growing = 1;

-- From when, and why, a task was not recorded. That holds until its next cut or segment.
CREATE TABLE cuts (
    id TEXT PRIMARY KEY,
    gateway TEXT NOT NULL,
    task_id TEXT NOT NULL REFERENCES tasks (id) ON DELETE CASCADE,
    started_at DOUBLE PRECISION NOT NULL,
    reason TEXT NOT NULL
);
CREATE INDEX cuts_by_task ON cuts (task_id, started_at);
