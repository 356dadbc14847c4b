-- What a step did and to which element, by meaning, as JSON. Flows are made from it.
ALTER TABLE steps ADD COLUMN target TEXT NOT NULL DEFAULT 'null';
