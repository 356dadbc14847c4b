-- For a page of one phone's history, and for one of a person who is limited to some phones.
CREATE INDEX tasks_by_phone ON tasks (device, started_at);
CREATE INDEX happenings_by_phone ON happenings (device, at);
CREATE INDEX tasks_by_gateway ON tasks (gateway, started_at, device);
CREATE INDEX happenings_by_gateway ON happenings (gateway, at, device);

-- For what a crash left open, and for counting outcomes.
CREATE INDEX tasks_by_outcome ON tasks (gateway, outcome);
CREATE INDEX steps_pending ON steps (gateway) WHERE status = 'approval_pending';
CREATE INDEX approvals_by_state ON approvals (state);

-- For adding up the history's size without reading its paths and digests.
CREATE INDEX media_by_kind ON media (kind, size);
