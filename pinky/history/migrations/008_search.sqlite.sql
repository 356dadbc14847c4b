-- A task is here from any change to it until all of it is indexed. A search reads these directly.
CREATE TABLE search_backlog (
    task_id TEXT PRIMARY KEY REFERENCES tasks (id) ON DELETE CASCADE,
    started_at DOUBLE PRECISION NOT NULL,
    changes BIGINT NOT NULL DEFAULT 0
);
CREATE INDEX search_backlog_by_start ON search_backlog (started_at);
INSERT INTO search_backlog (task_id, started_at) SELECT id, started_at FROM tasks;

-- One for each step, and one with the number 0 for the task itself.
CREATE TABLE search_entries (
    id INTEGER PRIMARY KEY, -- Declared, so that VACUUM keeps it.
    task_id TEXT NOT NULL REFERENCES tasks (id) ON DELETE CASCADE,
    number INTEGER NOT NULL,
    step_id TEXT,
    started_at DOUBLE PRECISION NOT NULL, -- The task's.
    day INTEGER NOT NULL, -- Of that time, since the epoch.
    terms TEXT NOT NULL, -- Each follows a space.
    UNIQUE (task_id, number)
);

CREATE VIRTUAL TABLE search_index USING fts5 (
    terms, content = '', detail = none, tokenize = "ascii tokenchars '._'"
);
CREATE TRIGGER search_entry_added AFTER INSERT ON search_entries BEGIN
    INSERT INTO search_index (rowid, terms)
    VALUES (new.id, replace(new.terms, ' ', ' ' || new.day));
END;
CREATE TRIGGER search_entry_changed AFTER UPDATE ON search_entries BEGIN
    INSERT INTO search_index (search_index, rowid, terms)
    VALUES ('delete', old.id, replace(old.terms, ' ', ' ' || old.day));
    INSERT INTO search_index (rowid, terms)
    VALUES (new.id, replace(new.terms, ' ', ' ' || new.day));
END;
CREATE TRIGGER search_entry_deleted AFTER DELETE ON search_entries BEGIN
    INSERT INTO search_index (search_index, rowid, terms)
    VALUES ('delete', old.id, replace(old.terms, ' ', ' ' || old.day));
END;

CREATE TRIGGER search_task_added AFTER INSERT ON tasks BEGIN
    INSERT INTO search_backlog (task_id, started_at)
    SELECT id, started_at FROM tasks WHERE id = new.id
    ON CONFLICT (task_id) DO UPDATE SET changes = changes + 1;
END;
CREATE TRIGGER search_task_changed AFTER UPDATE OF task, summary, outcome ON tasks BEGIN
    INSERT INTO search_backlog (task_id, started_at)
    SELECT id, started_at FROM tasks WHERE id = new.id
    ON CONFLICT (task_id) DO UPDATE SET changes = changes + 1;
END;

CREATE TRIGGER search_step_added AFTER INSERT ON steps BEGIN
    INSERT INTO search_backlog (task_id, started_at)
    SELECT id, started_at FROM tasks WHERE id = new.task_id
    ON CONFLICT (task_id) DO UPDATE SET changes = changes + 1;
END;
CREATE TRIGGER search_step_changed AFTER UPDATE ON steps BEGIN
    INSERT INTO search_backlog (task_id, started_at)
    SELECT id, started_at FROM tasks WHERE id = new.task_id
    ON CONFLICT (task_id) DO UPDATE SET changes = changes + 1;
END;

CREATE TRIGGER search_approval_added AFTER INSERT ON approvals BEGIN
    INSERT INTO search_backlog (task_id, started_at)
    SELECT id, started_at FROM tasks WHERE id = (SELECT task_id FROM steps WHERE id = new.step_id)
    ON CONFLICT (task_id) DO UPDATE SET changes = changes + 1;
END;
CREATE TRIGGER search_approval_changed AFTER UPDATE ON approvals BEGIN
    INSERT INTO search_backlog (task_id, started_at)
    SELECT id, started_at FROM tasks WHERE id = (SELECT task_id FROM steps WHERE id = new.step_id)
    ON CONFLICT (task_id) DO UPDATE SET changes = changes + 1;
END;

CREATE TRIGGER search_step_deleted AFTER DELETE ON steps BEGIN
    DELETE FROM search_entries WHERE task_id = old.task_id AND number = old.number;
END;
