SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;

SET default_tablespace = '';

SET default_table_access_method = heap;

CREATE TABLE turnfold_feed (
    serial bigint NOT NULL,
    "position" bigint,
    match_id text NOT NULL,
    revision bigint NOT NULL,
    to_act text NOT NULL,
    result text,
    changed_at bigint NOT NULL
);

CREATE SEQUENCE turnfold_feed_serial_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;

ALTER SEQUENCE turnfold_feed_serial_seq OWNED BY turnfold_feed.serial;

CREATE TABLE turnfold_log (
    match_id text NOT NULL,
    revision bigint NOT NULL,
    keep integer NOT NULL,
    to_act text NOT NULL,
    retry_key text,
    step text
);

CREATE TABLE turnfold_matches (
    id text NOT NULL,
    game text NOT NULL,
    status text NOT NULL,
    players text NOT NULL,
    added_at_revision bigint NOT NULL,
    plays_since bigint NOT NULL,
    header text NOT NULL,
    metadata text DEFAULT '{}'::text NOT NULL
);

CREATE TABLE turnfold_presence (
    match_id text NOT NULL,
    seat integer NOT NULL,
    store text NOT NULL,
    expires_at bigint NOT NULL
);

CREATE TABLE turnfold_rooms (
    match_id text NOT NULL,
    stamp bigint NOT NULL,
    revision bigint NOT NULL,
    status text NOT NULL,
    to_act text NOT NULL,
    created_at bigint,
    updated_at bigint,
    idle_at bigint NOT NULL,
    due_at bigint,
    waits_for_bot integer NOT NULL,
    result text,
    seating text NOT NULL
);

CREATE TABLE turnfold_schema (
    version integer NOT NULL
);

CREATE TABLE turnfold_users (
    match_id text NOT NULL,
    user_hash text NOT NULL,
    status text NOT NULL,
    is_waiting integer NOT NULL
);

ALTER TABLE ONLY turnfold_feed ALTER COLUMN serial SET DEFAULT nextval('turnfold_feed_serial_seq'::regclass);

INSERT INTO turnfold_feed VALUES (1, NULL, '18f5ec3373f4c505f1f0cf65878f0eb24f51', 0, ' 0 1 2 ', NULL, 1798603331937325);
INSERT INTO turnfold_feed VALUES (2, NULL, '18f5ec3373f4c505f1f0cf65878f0eb24f51', 0, ' 0 1 2 ', NULL, 1798603331941720);
INSERT INTO turnfold_feed VALUES (3, NULL, '18f5ec3373f4c505f1f0cf65878f0eb24f51', 0, ' 0 1 2 ', NULL, 1798603331943012);
INSERT INTO turnfold_feed VALUES (4, NULL, '18f5ec3373f4c505f1f0cf65878f0eb24f51', 0, ' 0 1 2 ', NULL, 1798603331944345);
INSERT INTO turnfold_feed VALUES (5, NULL, '18f5ec33747d4bb8c8cbbc306402c7f1bd1c', 0, ' 0 1 2 ', NULL, 1798603331946254);
INSERT INTO turnfold_feed VALUES (6, NULL, '18f5ec33747d4bb8c8cbbc306402c7f1bd1c', 0, ' 0 1 2 ', NULL, 1798603331948052);
INSERT INTO turnfold_feed VALUES (7, NULL, '18f5ec33747d4bb8c8cbbc306402c7f1bd1c', 0, ' 0 1 2 ', NULL, 1798603331949060);
INSERT INTO turnfold_feed VALUES (8, NULL, '18f5ec33747d4bb8c8cbbc306402c7f1bd1c', 0, ' 0 1 2 ', NULL, 1798603331949819);
INSERT INTO turnfold_feed VALUES (9, NULL, '18f5ec33747d4bb8c8cbbc306402c7f1bd1c', 1, ' 1 2 ', NULL, 1798603331950315);
INSERT INTO turnfold_feed VALUES (10, NULL, '18f5ec3374df4b87b2dfdc9ab43666dc528e', 0, ' 0 1 2 ', NULL, 1798603331952673);
INSERT INTO turnfold_feed VALUES (11, NULL, '18f5ec3374df4b87b2dfdc9ab43666dc528e', 0, ' 0 1 2 ', NULL, 1798603331954471);
INSERT INTO turnfold_feed VALUES (12, NULL, '18f5ec3374df4b87b2dfdc9ab43666dc528e', 0, ' 0 1 2 ', NULL, 1798603331955263);
INSERT INTO turnfold_feed VALUES (13, NULL, '18f5ec337517de21f63f9a0b2d356debb457', 0, ' 0 1 ', NULL, 1798603331956378);
INSERT INTO turnfold_feed VALUES (14, NULL, '18f5ec337517de21f63f9a0b2d356debb457', 1, '  ', '{"scores":[0,0],"winners":[0],"reason":"Seat 1 resigned"}', 1798603331958036);
INSERT INTO turnfold_feed VALUES (15, NULL, '18f5ec33754b30b1cf3a7f20eafc2550d7c7', 0, ' 0 1 ', NULL, 1798603331959742);
INSERT INTO turnfold_feed VALUES (16, NULL, '18f5ec33754b30b1cf3a7f20eafc2550d7c7', 0, ' 0 1 ', NULL, 1798603331961427);
INSERT INTO turnfold_feed VALUES (17, NULL, '18f5ec337572ca2189e504fcf059703fd45e', 0, ' 0 1 ', NULL, 1798603331962335);
INSERT INTO turnfold_feed VALUES (18, NULL, '18f5ec337572ca2189e504fcf059703fd45e', 1, ' 1 ', NULL, 1798603331975349);

INSERT INTO turnfold_log VALUES ('18f5ec3373f4c505f1f0cf65878f0eb24f51', 0, 0, ' 0 1 2 ', NULL, '{"index":0,"seat":null,"action":null,"events":[]}');
INSERT INTO turnfold_log VALUES ('18f5ec33747d4bb8c8cbbc306402c7f1bd1c', 0, 0, ' 0 1 2 ', NULL, '{"index":0,"seat":null,"action":null,"events":[]}');
INSERT INTO turnfold_log VALUES ('18f5ec33747d4bb8c8cbbc306402c7f1bd1c', 1, 1, ' 1 2 ', NULL, '{"index":1,"seat":0,"action":{"type":"bid","coins":1},"events":[{"type":"bid_sealed","seat":0,"coins":1}]}');
INSERT INTO turnfold_log VALUES ('18f5ec3374df4b87b2dfdc9ab43666dc528e', 0, 0, ' 0 1 2 ', NULL, '{"index":0,"seat":null,"action":null,"events":[]}');
INSERT INTO turnfold_log VALUES ('18f5ec337517de21f63f9a0b2d356debb457', 0, 0, ' 0 1 ', NULL, '{"index":0,"seat":null,"action":null,"events":[]}');
INSERT INTO turnfold_log VALUES ('18f5ec337517de21f63f9a0b2d356debb457', 1, 1, '  ', NULL, '{"index":1,"seat":null,"action":null,"events":[{"type":"match_ended","result":{"scores":[0,0],"winners":[0],"reason":"Seat 1 resigned"}}]}');
INSERT INTO turnfold_log VALUES ('18f5ec33754b30b1cf3a7f20eafc2550d7c7', 0, 0, ' 0 1 ', NULL, '{"index":0,"seat":null,"action":null,"events":[]}');
INSERT INTO turnfold_log VALUES ('18f5ec337572ca2189e504fcf059703fd45e', 0, 0, ' 0 1 ', NULL, '{"index":0,"seat":null,"action":null,"events":[]}');
INSERT INTO turnfold_log VALUES ('18f5ec337572ca2189e504fcf059703fd45e', 1, 1, ' 1 ', NULL, '{"index":1,"seat":0,"action":{"type":"bid","coins":0},"events":[{"type":"bid_sealed","seat":0,"coins":0}]}');

INSERT INTO turnfold_matches VALUES ('18f5ec3373f4c505f1f0cf65878f0eb24f51', 'auction', 'active', '["Seat 0","Seat 1","Seat 2"]', 0, 0, '{"format":1,"game":"auction","rules_version":1,"players":["Seat 0","Seat 1","Seat 2"],"options":{},"seed":"1","outcomes":{},"metadata":{"note":"Ann''s \"table\"; 100% \\ ?\n","stake":2.5,"tags":[true,null,-300]},"viewer":"host"}', '{"note":"Ann''s \"table\"; 100% \\ ?\n","stake":2.5,"tags":[true,null,-300]}');
INSERT INTO turnfold_matches VALUES ('18f5ec33747d4bb8c8cbbc306402c7f1bd1c', 'auction', 'active', '["Seat 0","Seat 1","Seat 2"]', 0, 0, '{"format":1,"game":"auction","rules_version":1,"players":["Seat 0","Seat 1","Seat 2"],"options":{},"seed":"1","outcomes":{},"metadata":{"note":"Ann''s \"table\"; 100% \\ ?\n","stake":2.5,"tags":[true,null,-300]},"viewer":"host"}', '{"note":"Ann''s \"table\"; 100% \\ ?\n","stake":2.5,"tags":[true,null,-300]}');
INSERT INTO turnfold_matches VALUES ('18f5ec3374df4b87b2dfdc9ab43666dc528e', 'auction', 'active', '["Seat 0","Seat 1","Seat 2"]', 0, 0, '{"format":1,"game":"auction","rules_version":1,"players":["Seat 0","Seat 1","Seat 2"],"options":{},"seed":"1","outcomes":{},"metadata":{"note":"Ann''s \"table\"; 100% \\ ?\n","stake":2.5,"tags":[true,null,-300]},"viewer":"host"}', '{"note":"Ann''s \"table\"; 100% \\ ?\n","stake":2.5,"tags":[true,null,-300]}');
INSERT INTO turnfold_matches VALUES ('18f5ec337517de21f63f9a0b2d356debb457', 'auction', 'finished', '["Seat 0","Seat 1"]', 0, 0, '{"format":1,"game":"auction","rules_version":1,"players":["Seat 0","Seat 1"],"options":{},"seed":"1","outcomes":{},"metadata":{"note":"Ann''s \"table\"; 100% \\ ?\n","stake":2.5,"tags":[true,null,-300]},"viewer":"host"}', '{"note":"Ann''s \"table\"; 100% \\ ?\n","stake":2.5,"tags":[true,null,-300]}');
INSERT INTO turnfold_matches VALUES ('18f5ec33754b30b1cf3a7f20eafc2550d7c7', 'auction', 'active', '["Seat 0","Seat 1"]', 0, 0, '{"format":1,"game":"auction","rules_version":1,"players":["Seat 0","Seat 1"],"options":{},"seed":"9ce6d8a0fdcc635f77fd852949b964c682a6d538","outcomes":{},"metadata":{"note":"Ann''s \"table\"; 100% \\ ?\n","stake":2.5,"tags":[true,null,-300]},"viewer":"host"}', '{"note":"Ann''s \"table\"; 100% \\ ?\n","stake":2.5,"tags":[true,null,-300]}');
INSERT INTO turnfold_matches VALUES ('18f5ec337572ca2189e504fcf059703fd45e', 'auction', 'active', '["Seat 0","Seat 1"]', 0, 0, '{"format":1,"game":"auction","rules_version":1,"players":["Seat 0","Seat 1"],"options":{},"seed":"1","outcomes":{},"metadata":{"note":"Ann''s \"table\"; 100% \\ ?\n","stake":2.5,"tags":[true,null,-300]},"viewer":"host"}', '{"note":"Ann''s \"table\"; 100% \\ ?\n","stake":2.5,"tags":[true,null,-300]}');

INSERT INTO turnfold_rooms VALUES ('18f5ec3373f4c505f1f0cf65878f0eb24f51', 3977189560526379026, 0, 'active', ' 0 1 2 ', 1798603331937325, 1798603331944345, 1798603331944345, NULL, 1, NULL, '{"seats":[{"user":"ann","number":1,"token_hashes":["c1709441adf5ce0f2b8b154e9b664e4e143e7f750c02f482003d5263d27e5d8b"],"invite_hash":"1743988ba06550fef55624be8b6b9ed3a728acfa28ca7152336eb0a1eee69b92"},{"invited":true,"number":1,"invite_hash":"eff1185f4c9395e6fd2bc5201b879e462b371460a6431a90bb32f8b5351f4348"},{"bot":"random"}],"turn_seconds":90}');
INSERT INTO turnfold_rooms VALUES ('18f5ec33747d4bb8c8cbbc306402c7f1bd1c', 2279962449366591508, 1, 'active', ' 1 2 ', 1798603331946254, 1798603331950315, 1798603331950315, NULL, 0, NULL, '{"seats":[{"user":"ann","number":1,"token_hashes":["1938223751665bd710a1e2b224fa426e0d082a068d3bf46d7e319eb101c06473"]},{"user":"b\u00f6@example.com","number":1,"token_hashes":["4d225623f62b3e7576d50b8135e05196c6b3e514a21b43295eae80db2daf430a"]},{"user":"\u5343\u4ee3","number":1,"token_hashes":["b57de68cd1ea6b5ce4fa4fa38b31f2e04626e59be705a1c216a25c53fdd742b4"]}],"allows_undo":true,"undo_request":[0,0,[2]]}');
INSERT INTO turnfold_rooms VALUES ('18f5ec3374df4b87b2dfdc9ab43666dc528e', 1381288398459276927, 0, 'active', ' 0 1 2 ', 1798603331952673, 1798603331955263, 1798603331955263, NULL, 1, NULL, '{"seats":[{"user":"ann"},{"user":"b\u00f6@example.com"},{"user":"\u5343\u4ee3","bot":"ismcts","forfeited":true,"number":2,"token_hashes":["c8b3131b8a941e9e087491c92220d37566c23bdb40e760bdcc0e5d17f1c30ccc"]}]}');
INSERT INTO turnfold_rooms VALUES ('18f5ec337517de21f63f9a0b2d356debb457', 2741695796704247323, 1, 'finished', '  ', 1798603331956378, 1798603331958036, 1798603331958036, NULL, 0, '{"scores":[0,0],"winners":[0],"reason":"Seat 1 resigned"}', '{"seats":[{"user":"ann"},{"user":"b\u00f6@example.com"}],"allows_undo":true,"has_ended":true,"rematch":"18f5ec33754b30b1cf3a7f20eafc2550d7c7"}');
INSERT INTO turnfold_rooms VALUES ('18f5ec33754b30b1cf3a7f20eafc2550d7c7', 4243164878668078209, 0, 'active', ' 0 1 ', 1798603331959742, 1798603331961427, 1798603331961427, NULL, 0, NULL, '{"seats":[{"user":"ann","token_hashes":["9fe51cb981d572b8face4f42fb8aecfdf5c1998837af086394a649bec66fb661"]},{"user":"b\u00f6@example.com","invited":true}],"allows_undo":true}');
INSERT INTO turnfold_rooms VALUES ('18f5ec337572ca2189e504fcf059703fd45e', 2847491826609342897, 1, 'active', ' 1 ', 1798603331962335, 1798603331975349, 1798603331975349, 1798603331963338, 0, NULL, '{"seats":[{"user":"b\u00f6@example.com","timeouts":1},{"user":"\u5343\u4ee3","deadline":1798603331963338}],"turn_seconds":0.001,"undo_floor":1,"earlier_clocks":[[[1798603331963338,0,null],[1798603331963338,0,null]]]}');

INSERT INTO turnfold_schema VALUES (2);

INSERT INTO turnfold_users VALUES ('18f5ec3373f4c505f1f0cf65878f0eb24f51', '49915e0d7d4b402e3017d010bc1c0e83', 'active', 1);
INSERT INTO turnfold_users VALUES ('18f5ec33747d4bb8c8cbbc306402c7f1bd1c', 'eb2b7958f65515e6a8b2501843261876', 'active', 1);
INSERT INTO turnfold_users VALUES ('18f5ec33747d4bb8c8cbbc306402c7f1bd1c', 'dcfb657221804d2a9a593b3660d5ec62', 'active', 1);
INSERT INTO turnfold_users VALUES ('18f5ec33747d4bb8c8cbbc306402c7f1bd1c', '49915e0d7d4b402e3017d010bc1c0e83', 'active', 0);
INSERT INTO turnfold_users VALUES ('18f5ec3374df4b87b2dfdc9ab43666dc528e', '49915e0d7d4b402e3017d010bc1c0e83', 'active', 1);
INSERT INTO turnfold_users VALUES ('18f5ec3374df4b87b2dfdc9ab43666dc528e', 'eb2b7958f65515e6a8b2501843261876', 'active', 1);
INSERT INTO turnfold_users VALUES ('18f5ec3374df4b87b2dfdc9ab43666dc528e', 'dcfb657221804d2a9a593b3660d5ec62', 'active', 0);
INSERT INTO turnfold_users VALUES ('18f5ec337517de21f63f9a0b2d356debb457', '49915e0d7d4b402e3017d010bc1c0e83', 'finished', 0);
INSERT INTO turnfold_users VALUES ('18f5ec337517de21f63f9a0b2d356debb457', 'eb2b7958f65515e6a8b2501843261876', 'finished', 0);
INSERT INTO turnfold_users VALUES ('18f5ec33754b30b1cf3a7f20eafc2550d7c7', '49915e0d7d4b402e3017d010bc1c0e83', 'active', 1);
INSERT INTO turnfold_users VALUES ('18f5ec33754b30b1cf3a7f20eafc2550d7c7', 'eb2b7958f65515e6a8b2501843261876', 'active', 1);
INSERT INTO turnfold_users VALUES ('18f5ec337572ca2189e504fcf059703fd45e', 'dcfb657221804d2a9a593b3660d5ec62', 'active', 1);
INSERT INTO turnfold_users VALUES ('18f5ec337572ca2189e504fcf059703fd45e', 'eb2b7958f65515e6a8b2501843261876', 'active', 0);

SELECT pg_catalog.setval('turnfold_feed_serial_seq', 18, true);

ALTER TABLE ONLY turnfold_feed
    ADD CONSTRAINT turnfold_feed_pkey PRIMARY KEY (serial);

ALTER TABLE ONLY turnfold_feed
    ADD CONSTRAINT turnfold_feed_position_serial_key UNIQUE ("position", serial);

ALTER TABLE ONLY turnfold_log
    ADD CONSTRAINT turnfold_log_pkey PRIMARY KEY (match_id, revision);

ALTER TABLE ONLY turnfold_matches
    ADD CONSTRAINT turnfold_matches_pkey PRIMARY KEY (id);

ALTER TABLE ONLY turnfold_presence
    ADD CONSTRAINT turnfold_presence_pkey PRIMARY KEY (match_id, seat, store);

ALTER TABLE ONLY turnfold_rooms
    ADD CONSTRAINT turnfold_rooms_pkey PRIMARY KEY (match_id);

ALTER TABLE ONLY turnfold_users
    ADD CONSTRAINT turnfold_users_pkey PRIMARY KEY (match_id, user_hash);

CREATE INDEX turnfold_matches_by_game ON turnfold_matches USING btree (game, id);

CREATE INDEX turnfold_matches_by_status ON turnfold_matches USING btree (status, id);

CREATE INDEX turnfold_rooms_by_age ON turnfold_rooms USING btree (status, idle_at);

CREATE INDEX turnfold_rooms_due ON turnfold_rooms USING btree (due_at) WHERE (due_at IS NOT NULL);

CREATE INDEX turnfold_rooms_for_bots ON turnfold_rooms USING btree (idle_at) WHERE (waits_for_bot = 1);

CREATE INDEX turnfold_users_all ON turnfold_users USING btree (user_hash, match_id);

CREATE INDEX turnfold_users_by_status ON turnfold_users USING btree (user_hash, status, match_id);

CREATE INDEX turnfold_users_waiting ON turnfold_users USING btree (user_hash, is_waiting, match_id) WHERE (is_waiting = 1);

ALTER TABLE ONLY turnfold_log
    ADD CONSTRAINT turnfold_log_match_id_fkey FOREIGN KEY (match_id) REFERENCES turnfold_matches(id) ON DELETE CASCADE;

ALTER TABLE ONLY turnfold_rooms
    ADD CONSTRAINT turnfold_rooms_match_id_fkey FOREIGN KEY (match_id) REFERENCES turnfold_matches(id) ON DELETE CASCADE;

ALTER TABLE ONLY turnfold_users
    ADD CONSTRAINT turnfold_users_match_id_fkey FOREIGN KEY (match_id) REFERENCES turnfold_matches(id) ON DELETE CASCADE;
