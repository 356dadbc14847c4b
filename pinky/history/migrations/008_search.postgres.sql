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
    task_id TEXT NOT NULL REFERENCES tasks (id) ON DELETE CASCADE,
    number INTEGER NOT NULL,
    step_id TEXT,
    started_at DOUBLE PRECISION NOT NULL, -- The task's.
    day INTEGER NOT NULL, -- Of that time, since the epoch.
    terms TEXT NOT NULL, -- Each follows a space.
    UNIQUE (task_id, number)
);

-- No parser or dictionary sees the terms, so the server's locale does not matter. The cost keeps
-- the planner from running this on every row instead of reading the index.
CREATE FUNCTION search_vector(day INTEGER, terms TEXT) RETURNS tsvector
LANGUAGE plpgsql IMMUTABLE COST 100000 AS $$ BEGIN
    RETURN array_to_tsvector(string_to_array(substr(replace(terms, ' ', ' ' || day), 2), ' '));
END $$;
-- A list of pending entries would be read through once for each day that is searched.
CREATE INDEX search_index ON search_entries USING gin (search_vector(day, terms))
WITH (fastupdate = off);
-- Statistics would keep samples of the words.
ALTER TABLE search_entries ALTER COLUMN terms SET STATISTICS 0;
ALTER INDEX search_index ALTER COLUMN 1 SET STATISTICS 0;

CREATE FUNCTION search_note_change() RETURNS trigger LANGUAGE plpgsql AS $$
DECLARE
    changed TEXT;
BEGIN
    CASE TG_TABLE_NAME
        WHEN 'tasks' THEN changed := new.id;
        WHEN 'steps' THEN changed := new.task_id;
        ELSE changed := (SELECT task_id FROM steps WHERE id = new.step_id);
    END CASE;
    INSERT INTO search_backlog (task_id, started_at)
    SELECT id, started_at FROM tasks WHERE id = changed
    ON CONFLICT (task_id) DO UPDATE SET changes = search_backlog.changes + 1;
    RETURN NULL;
END $$;
CREATE TRIGGER search_task_changed AFTER INSERT OR UPDATE OF task, summary, outcome ON tasks
FOR EACH ROW EXECUTE FUNCTION search_note_change();
CREATE TRIGGER search_step_changed AFTER INSERT OR UPDATE ON steps
FOR EACH ROW EXECUTE FUNCTION search_note_change();
CREATE TRIGGER search_approval_changed AFTER INSERT OR UPDATE ON approvals
FOR EACH ROW EXECUTE FUNCTION search_note_change();

CREATE FUNCTION search_forget_step() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
    DELETE FROM search_entries WHERE task_id = old.task_id AND number = old.number;
    RETURN NULL;
END $$;
CREATE TRIGGER search_step_deleted AFTER DELETE ON steps
FOR EACH ROW EXECUTE FUNCTION search_forget_step();
