-- What a task takes on the disk, measured once it has ended. Without video, video_bytes is NULL.
ALTER TABLE tasks ADD COLUMN other_bytes BIGINT;
ALTER TABLE tasks ADD COLUMN video_bytes BIGINT;
CREATE INDEX tasks_by_size ON tasks (gateway, other_bytes, video_bytes);
CREATE INDEX tasks_by_end ON tasks (gateway, ended_at);
CREATE INDEX tasks_with_video ON tasks (gateway, ended_at) WHERE video_bytes IS NOT NULL;

-- For each gateway: when it first had limits, the time that they go by, and its clock just then.
CREATE TABLE calendars (
    id TEXT PRIMARY KEY,
    since DOUBLE PRECISION NOT NULL,
    believed DOUBLE PRECISION NOT NULL,
    clock DOUBLE PRECISION NOT NULL
);

-- A task, from its first deletion until its own gateway has seen its rows and its folder gone.
CREATE TABLE leaving_tasks (
    id TEXT PRIMARY KEY,
    gateway TEXT NOT NULL
);
CREATE INDEX leaving_tasks_by_gateway ON leaving_tasks (gateway, id);

-- A gateway that still has the history.sqlite that was moved here, how that was then, and
-- the folder that its media was in.
CREATE TABLE moved_histories (
    id TEXT PRIMARY KEY,
    stamp TEXT NOT NULL,
    media TEXT NOT NULL
);
