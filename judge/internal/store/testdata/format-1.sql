-- A history of format 1. Every later judge must open it: never edit it.
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE clocks (
    problem    TEXT PRIMARY KEY,
    started_at BIGINT NOT NULL
);
INSERT INTO "clocks" VALUES('umpire',1798179721655);
CREATE TABLE results (
    id            INTEGER PRIMARY KEY AUTOINCREMENT,
    submission_id BIGINT NOT NULL REFERENCES submissions (id),
    judged_at     BIGINT NOT NULL,
    score         INTEGER,
    result        TEXT NOT NULL
);
INSERT INTO "results" VALUES(1,1,1798179721469,100,'{"problem":"double","language":"bash","sandboxed":true,"verdict":"AC","passed":2,"total":2,"limits":{"time_ns":6000000000,"memory":536870912,"output":268435456},"rule":{"mode":"exact"},"cases":[{"name":"sample-1","sample":true,"verdict":"AC","time_ns":10220214,"memory":3252224},{"name":"2","verdict":"AC","time_ns":13084726,"memory":3391488}]}');
INSERT INTO "results" VALUES(2,2,1798179721644,50,'{"problem":"double","language":"bash","sandboxed":true,"verdict":"WA","passed":1,"total":2,"limits":{"time_ns":6000000000,"memory":536870912,"output":268435456},"rule":{"mode":"exact"},"cases":[{"name":"sample-1","sample":true,"verdict":"AC","time_ns":8299203,"memory":3391488},{"name":"2","verdict":"WA","time_ns":11528618,"memory":3248128,"line":1,"difference":{"line":1,"output":{"line":1,"text":"Mgo=","to":2},"expected":{"line":1,"text":"NDIK","to":3}},"input":{"bytes":"MjEK","size":3},"expected":{"bytes":"NDIK","size":3},"output":{"bytes":"Mgo=","size":2}}]}');
CREATE TABLE sources (
    submission_id BIGINT PRIMARY KEY REFERENCES submissions (id),
    source        TEXT NOT NULL
);
INSERT INTO "sources" VALUES(1,'{"Name":"解答.sh","Files":[{"Name":"解答.sh","Data":"cmVhZCBuICMg5LqM5YCNDQplY2hvICQoKG4gKiAyKSkNCg=="}]}');
INSERT INTO "sources" VALUES(2,'{"Name":"解答.sh","Files":[{"Name":"解答.sh","Data":"ZWNobyAyCg=="}]}');
CREATE TABLE submissions (
    id           INTEGER PRIMARY KEY AUTOINCREMENT,
    problem      TEXT NOT NULL,
    language     TEXT NOT NULL,
    bytes        BIGINT NOT NULL,
    submitted_at BIGINT NOT NULL,
    answer_ms    BIGINT NOT NULL,
    target_ms    BIGINT NOT NULL,
    verdict      TEXT NOT NULL DEFAULT '',
    score        INTEGER,
    passed       INTEGER NOT NULL DEFAULT 0,
    total        INTEGER NOT NULL DEFAULT 0,
    samples_only BOOLEAN NOT NULL DEFAULT FALSE
);
INSERT INTO "submissions" VALUES(1,'double','bash',34,1798179721227,1008,1200000,'AC',100,2,2,0);
INSERT INTO "submissions" VALUES(2,'double','bash',7,1798179721486,0,1200000,'WA',50,1,2,0);
CREATE INDEX submissions_by_problem ON submissions (problem, id);
CREATE INDEX results_by_submission ON results (submission_id, id);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('submissions',2);
INSERT INTO "sqlite_sequence" VALUES('results',2);
COMMIT;
