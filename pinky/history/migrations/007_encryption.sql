-- One row. `wrapped_key` is empty where a keyring has the key. While the state is encrypting or
-- decrypting, the rows up to `done_id` of `done_table` have been converted.
CREATE TABLE encryption (
    id INTEGER PRIMARY KEY,
    state TEXT NOT NULL,
    key_id TEXT NOT NULL,
    wrapped_key TEXT NOT NULL,
    done_table TEXT NOT NULL,
    done_id TEXT NOT NULL
);
INSERT INTO encryption VALUES (1, 'plain', '', '', '', '');
