-- A store of schema 1, dumped so that both SQLite and PostgreSQL can load it.
CREATE TABLE turnfold_schema (version INTEGER NOT NULL);
INSERT INTO "turnfold_schema" VALUES(1);
CREATE TABLE turnfold_matches (
    id TEXT PRIMARY KEY,
    game TEXT NOT NULL,
    status TEXT NOT NULL,
    players TEXT NOT NULL,
    added_at_revision BIGINT NOT NULL,
    plays_since BIGINT NOT NULL,
    header TEXT NOT NULL
);
INSERT INTO "turnfold_matches" VALUES('18f460722585507a02d56a842c4b10b7292a','kuhn-poker','finished','["Ann","Zo\u00eb"]',0,0,'{"format":1,"game":"kuhn-poker","rules_version":1,"players":["Ann","Zo\u00eb"],"options":{},"seed":"1","outcomes":{},"metadata":{},"viewer":"host"}');
INSERT INTO "turnfold_matches" VALUES('18f460722a2e82367a7358aa60d983e23f37','kuhn-poker','active','["Ann","Zo\u00eb"]',0,0,'{"format":1,"game":"kuhn-poker","rules_version":1,"players":["Ann","Zo\u00eb"],"options":{},"seed":"2","outcomes":{},"metadata":{},"viewer":"host"}');
INSERT INTO "turnfold_matches" VALUES('18f460722aa07669c757f4b30b345bbc8248','kuhn-poker','finished','["Ann","Zo\u00eb"]',0,0,'{"format":1,"game":"kuhn-poker","rules_version":1,"players":["Ann","Zo\u00eb"],"options":{},"seed":"3","outcomes":{},"metadata":{},"viewer":"host"}');
CREATE INDEX turnfold_matches_by_game ON turnfold_matches (game, id);
CREATE INDEX turnfold_matches_by_status ON turnfold_matches (status, id);
CREATE TABLE turnfold_changes (
    match_id TEXT NOT NULL REFERENCES turnfold_matches ON DELETE CASCADE,
    revision BIGINT NOT NULL,
    keep INTEGER NOT NULL,
    to_act TEXT NOT NULL,
    retry_key TEXT,
    step TEXT,
    PRIMARY KEY (match_id, revision)
);
INSERT INTO "turnfold_changes" VALUES('18f460722585507a02d56a842c4b10b7292a',0,0,' 0 ',NULL,'{"index":0,"seat":null,"action":null,"events":[{"type":"dealt","seat":0,"card":"K"},{"type":"dealt","seat":1,"card":"J"}]}');
INSERT INTO "turnfold_changes" VALUES('18f460722585507a02d56a842c4b10b7292a',1,1,' 1 ',NULL,'{"index":1,"seat":0,"action":{"type":"bet"},"events":[{"type":"moved","seat":0,"move":"bet"}]}');
INSERT INTO "turnfold_changes" VALUES('18f460722585507a02d56a842c4b10b7292a',2,1,' 0 ',NULL,NULL);
INSERT INTO "turnfold_changes" VALUES('18f460722585507a02d56a842c4b10b7292a',3,1,' 1 ',NULL,'{"index":1,"seat":0,"action":{"type":"pass"},"events":[{"type":"moved","seat":0,"move":"check"}]}');
INSERT INTO "turnfold_changes" VALUES('18f460722585507a02d56a842c4b10b7292a',4,2,' 0 ',NULL,'{"index":2,"seat":1,"action":{"type":"bet"},"events":[{"type":"moved","seat":1,"move":"bet"}]}');
INSERT INTO "turnfold_changes" VALUES('18f460722585507a02d56a842c4b10b7292a',5,3,'  ',NULL,'{"index":3,"seat":0,"action":{"type":"bet"},"events":[{"type":"moved","seat":0,"move":"call"},{"type":"shown","cards":["K","J"]},{"type":"match_ended","result":{"scores":[2,-2],"winners":[0],"reason":null}}]}');
INSERT INTO "turnfold_changes" VALUES('18f460722a2e82367a7358aa60d983e23f37',0,0,' 0 ',NULL,'{"index":0,"seat":null,"action":null,"events":[{"type":"dealt","seat":0,"card":"K"},{"type":"dealt","seat":1,"card":"Q"}]}');
INSERT INTO "turnfold_changes" VALUES('18f460722a2e82367a7358aa60d983e23f37',1,1,' 1 ','[0,"first"]','{"index":1,"seat":0,"action":{"type":"bet"},"events":[{"type":"moved","seat":0,"move":"bet"}]}');
INSERT INTO "turnfold_changes" VALUES('18f460722aa07669c757f4b30b345bbc8248',0,0,' 0 ',NULL,'{"index":0,"seat":null,"action":null,"events":[{"type":"dealt","seat":0,"card":"Q"},{"type":"dealt","seat":1,"card":"K"}]}');
INSERT INTO "turnfold_changes" VALUES('18f460722aa07669c757f4b30b345bbc8248',1,1,'  ',NULL,'{"index":1,"seat":null,"action":null,"events":[{"type":"match_ended","result":{"scores":[0,0],"winners":[0],"reason":"Zo\u00eb resigned"}}]}');
CREATE TABLE turnfold_seats (
    match_id TEXT NOT NULL REFERENCES turnfold_matches ON DELETE CASCADE,
    seat INTEGER NOT NULL,
    token_hash TEXT,
    bot TEXT,
    PRIMARY KEY (match_id, seat)
);
INSERT INTO "turnfold_seats" VALUES('18f460722a2e82367a7358aa60d983e23f37',0,'3134e638b628f1cafb11fea9f872eee03565036639059a04b9e1dba30b9fd3e1',NULL);
INSERT INTO "turnfold_seats" VALUES('18f460722a2e82367a7358aa60d983e23f37',1,NULL,'random');
