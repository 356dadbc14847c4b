ALTER TABLE phones ADD COLUMN shared INTEGER NOT NULL DEFAULT 0;
-- Its takeover ends by itself, once the phone is put down.
ALTER TABLE phones ADD COLUMN yielded INTEGER NOT NULL DEFAULT 0;
