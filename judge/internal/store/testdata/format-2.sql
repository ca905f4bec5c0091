-- A history of format 2, with a class and a submission still queued. Every later judge must open it: never edit it.
PRAGMA user_version = 2;
BEGIN TRANSACTION;
CREATE TABLE "clocks" (
    user_id    BIGINT NOT NULL,
    problem    TEXT NOT NULL,
    started_at BIGINT NOT NULL,
    PRIMARY KEY (user_id, problem)
);
INSERT INTO "clocks" VALUES(0,'umpire',1798179721655);
CREATE TABLE failures (
    submission_id BIGINT PRIMARY KEY REFERENCES submissions (id),
    cases         TEXT NOT NULL
);
INSERT INTO "failures" VALUES(1,'[]');
INSERT INTO "failures" VALUES(2,'["2"]');
INSERT INTO "failures" VALUES(3,'["2"]');
CREATE TABLE logins (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    cookie     TEXT NOT NULL UNIQUE,
    user_id    BIGINT NOT NULL REFERENCES users (id),
    expires_at BIGINT NOT NULL
);
CREATE TABLE results (
    id            INTEGER PRIMARY KEY AUTOINCREMENT,
    submission_id BIGINT NOT NULL REFERENCES submissions (id),
    judged_at     BIGINT NOT NULL,
    score         INTEGER,
    result        TEXT NOT NULL
);
INSERT INTO "results" VALUES(1,1,1798179721469,100,'{"problem":"double","language":"bash","sandboxed":true,"verdict":"AC","passed":2,"total":2,"limits":{"time_ns":6000000000,"memory":536870912,"output":268435456},"rule":{"mode":"exact"},"cases":[{"name":"sample-1","sample":true,"verdict":"AC","time_ns":10220214,"memory":3252224},{"name":"2","verdict":"AC","time_ns":13084726,"memory":3391488}]}');
INSERT INTO "results" VALUES(2,2,1798179721644,50,'{"problem":"double","language":"bash","sandboxed":true,"verdict":"WA","passed":1,"total":2,"limits":{"time_ns":6000000000,"memory":536870912,"output":268435456},"rule":{"mode":"exact"},"cases":[{"name":"sample-1","sample":true,"verdict":"AC","time_ns":8299203,"memory":3391488},{"name":"2","verdict":"WA","time_ns":11528618,"memory":3248128,"line":1,"difference":{"line":1,"output":{"line":1,"text":"Mgo=","to":2},"expected":{"line":1,"text":"NDIK","to":3}},"input":{"bytes":"MjEK","size":3},"expected":{"bytes":"NDIK","size":3},"output":{"bytes":"Mgo=","size":2}}]}');
INSERT INTO "results" VALUES(3,3,1798179721822,50,'{"problem":"double","language":"bash","sandboxed":true,"verdict":"WA","passed":1,"total":2,"limits":{"time_ns":6000000000,"memory":536870912,"output":268435456},"rule":{"mode":"exact"},"cases":[{"name":"sample-1","sample":true,"verdict":"AC","time_ns":4296692,"memory":3280896},{"name":"2","verdict":"WA","time_ns":4587353,"memory":3366912,"line":1,"difference":{"line":1,"output":{"line":1,"text":"Mgo=","to":2},"expected":{"line":1,"text":"NDIK","to":3}},"input":{"bytes":"MjEK","size":3},"expected":{"bytes":"NDIK","size":3},"output":{"bytes":"Mgo=","size":2}}]}');
CREATE TABLE river_job (
    id integer PRIMARY KEY AUTOINCREMENT,
    args blob NOT NULL DEFAULT (jsonb('{}')),
    attempt integer NOT NULL DEFAULT 0,
    attempted_at timestamp,
    attempted_by blob,
    created_at timestamp NOT NULL DEFAULT CURRENT_TIMESTAMP,
    errors blob,
    finalized_at timestamp,
    kind text NOT NULL,
    max_attempts integer NOT NULL DEFAULT 25,
    metadata blob NOT NULL DEFAULT (jsonb('{}')),
    priority integer NOT NULL DEFAULT 1,
    queue text NOT NULL DEFAULT 'default',
    state text NOT NULL DEFAULT 'available',
    scheduled_at timestamp NOT NULL DEFAULT CURRENT_TIMESTAMP,
    tags blob NOT NULL DEFAULT (jsonb('[]')),
    unique_key blob,
    unique_states integer,
    CONSTRAINT finalized_or_finalized_at_null CHECK (
        (finalized_at IS NULL AND state NOT IN ('cancelled', 'completed', 'discarded')) OR
        (finalized_at IS NOT NULL AND state IN ('cancelled', 'completed', 'discarded'))
    ),
    CONSTRAINT priority_in_range CHECK (priority >= 1 AND priority <= 4),
    CONSTRAINT queue_length CHECK (length(queue) > 0 AND length(queue) < 128),
    CONSTRAINT kind_length CHECK (length(kind) > 0 AND length(kind) < 128),
    CONSTRAINT state_valid CHECK (state IN ('available', 'cancelled', 'completed', 'discarded', 'pending', 'retryable', 'running', 'scheduled'))
);
INSERT INTO "river_job" VALUES(5,X'0C',0,NULL,NULL,'2026-12-25 06:22:02.114',NULL,NULL,'judge:bash',1,X'CC26C71272697665723A756E697175655F6E6F6E6365C71039613364363138343531626130346135',2,'default','available','2026-12-25 06:22:02.114',X'0B',NULL,NULL);
CREATE TABLE river_leader (
    elected_at timestamp NOT NULL,
    expires_at timestamp NOT NULL,
    leader_id text NOT NULL,
    name text PRIMARY KEY NOT NULL DEFAULT 'default' CHECK (name = 'default'),
    CONSTRAINT name_length CHECK (length(name) > 0 AND length(name) < 128),
    CONSTRAINT leader_id_length CHECK (length(leader_id) > 0 AND length(leader_id) < 128)
);
CREATE TABLE river_migration (
    line text NOT NULL,
    version integer NOT NULL,
    created_at timestamp NOT NULL DEFAULT CURRENT_TIMESTAMP,
    CONSTRAINT line_length CHECK (length(line) > 0 AND length(line) < 128),
    CONSTRAINT version_gte_1 CHECK (version >= 1),
    PRIMARY KEY (line, version)
);
INSERT INTO "river_migration" VALUES('main',1,'2026-12-25 06:22:00');
INSERT INTO "river_migration" VALUES('main',2,'2026-12-25 06:22:00');
INSERT INTO "river_migration" VALUES('main',3,'2026-12-25 06:22:00');
INSERT INTO "river_migration" VALUES('main',4,'2026-12-25 06:22:00');
INSERT INTO "river_migration" VALUES('main',5,'2026-12-25 06:22:00');
INSERT INTO "river_migration" VALUES('main',6,'2026-12-25 06:22:00');
INSERT INTO "river_migration" VALUES('main',7,'2026-12-25 06:22:00');
INSERT INTO "river_migration" VALUES('main',8,'2026-12-25 06:22:00');
CREATE TABLE river_notification (
    id integer PRIMARY KEY AUTOINCREMENT,
    created_at timestamp NOT NULL DEFAULT (datetime('now', 'subsec')),
    payload text NOT NULL,
    topic text NOT NULL,
    CONSTRAINT topic_length CHECK (length(topic) > 0 AND length(topic) < 128)
);
INSERT INTO "river_notification" VALUES(1,'2026-12-25 06:22:01.236','{"queue": "default"}','river_insert');
INSERT INTO "river_notification" VALUES(2,'2026-12-25 06:22:01.493','{"queue": "default"}','river_insert');
INSERT INTO "river_notification" VALUES(3,'2026-12-25 06:22:01.680','{"queue": "default"}','river_insert');
INSERT INTO "river_notification" VALUES(4,'2026-12-25 06:22:01.850','{"queue": "default"}','river_insert');
INSERT INTO "river_notification" VALUES(5,'2026-12-25 06:22:02.114','{"queue": "default"}','river_insert');
CREATE TABLE river_queue (
    name text PRIMARY KEY NOT NULL,
    created_at timestamp NOT NULL DEFAULT CURRENT_TIMESTAMP,
    metadata blob NOT NULL DEFAULT (jsonb('{}')),
    paused_at timestamp,
    updated_at timestamp NOT NULL DEFAULT CURRENT_TIMESTAMP
);
INSERT INTO "river_queue" VALUES('default','2026-12-25 06:22:00.209',X'0C',NULL,'2026-12-25 06:22:00.209');
CREATE TABLE runs (
    id       INTEGER PRIMARY KEY AUTOINCREMENT,
    name     TEXT NOT NULL UNIQUE,
    user_id  BIGINT NOT NULL,
    language TEXT NOT NULL,
    request  TEXT NOT NULL,
    result   TEXT
);
INSERT INTO "runs" VALUES(1,'FR2P3JBOWM6NCQGRCHYHBASYVP',1,'bash','{}','{"Verdict":"AC","Cause":{},"BuildLog":"","BuildTime":100757615,"Stdout":{"bytes":"aGVsbG8K","size":6},"Stderr":{"bytes":null,"size":0},"Outcome":{"ExitCode":0,"Signal":"","Time":28122910,"Memory":3284992,"Exceeded":"","Doubtful":false},"Limits":{"time_ns":6000000000,"memory":536870912,"output":268435456},"Result":null}');
CREATE TABLE snapshot_parts (
    digest TEXT NOT NULL REFERENCES snapshots (digest) ON DELETE CASCADE,
    part   INTEGER NOT NULL,
    data   BLOB NOT NULL,
    PRIMARY KEY (digest, part)
);
INSERT INTO "snapshot_parts" VALUES('fc270753f92e9b0acb9ba975c877028175d435bb5b6d53c21616b896294cf88a',0,X'504B03041400080000000000000000000000000000000000000004000000322E696E32310A504B0708400626FE0300000003000000504B03041400080000000000000000000000000000000000000005000000322E6F757434320A504B0708312986D10300000003000000504B0304140008000000000000000000000000000000000000000B00000073616D706C652D312E696E310A504B070853FC51670200000002000000504B0304140008000000000000000000000000000000000000000C00000073616D706C652D312E6F7574320A504B070890AF7C4C0200000002000000504B0102140014000800000000000000400626FE0300000003000000040000000000000000000000000000000000322E696E504B0102140014000800000000000000312986D10300000003000000050000000000000000000000000035000000322E6F7574504B010214001400080000000000000053FC516702000000020000000B000000000000000000000000006B00000073616D706C652D312E696E504B010214001400080000000000000090AF7C4C02000000020000000C00000000000000000000000000A600000073616D706C652D312E6F7574504B05060000000004000400D8000000E20000000000');
CREATE TABLE snapshots (
    digest  TEXT PRIMARY KEY,
    used_at BIGINT NOT NULL
);
INSERT INTO "snapshots" VALUES('fc270753f92e9b0acb9ba975c877028175d435bb5b6d53c21616b896294cf88a',1798179722113);
CREATE TABLE sources (
    submission_id BIGINT PRIMARY KEY REFERENCES submissions (id),
    source        TEXT NOT NULL
);
INSERT INTO "sources" VALUES(1,'{"Name":"解答.sh","Files":[{"Name":"解答.sh","Data":"cmVhZCBuICMg5LqM5YCNDQplY2hvICQoKG4gKiAyKSkNCg=="}]}');
INSERT INTO "sources" VALUES(2,'{"Name":"解答.sh","Files":[{"Name":"解答.sh","Data":"ZWNobyAyCg=="}]}');
INSERT INTO "sources" VALUES(3,'{"Name":"解答.sh","Files":[{"Name":"解答.sh","Data":"ZWNobyAyCg=="}]}');
INSERT INTO "sources" VALUES(4,'{"Name":"解答.sh","Files":[{"Name":"解答.sh","Data":"cmVhZCBuOyBlY2hvICQoKG4gKyBuKSkK"}]}');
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
, user_id BIGINT NOT NULL DEFAULT 0);
INSERT INTO "submissions" VALUES(1,'double','bash',34,1798179721227,1008,1200000,'AC',100,2,2,0,0);
INSERT INTO "submissions" VALUES(2,'double','bash',7,1798179721486,0,1200000,'WA',50,1,2,0,0);
INSERT INTO "submissions" VALUES(3,'double','bash',7,1798179721679,0,1200000,'WA',50,1,2,0,1);
INSERT INTO "submissions" VALUES(4,'double','bash',24,1798179722113,0,1200000,'',NULL,0,0,0,1);
CREATE TABLE tallies (
    verdict   TEXT PRIMARY KEY,
    judged    BIGINT NOT NULL,
    waited_ms BIGINT NOT NULL
);
INSERT INTO "tallies" VALUES('AC',1,31);
INSERT INTO "tallies" VALUES('WA',2,89);
CREATE TABLE tasks (
    id            INTEGER PRIMARY KEY AUTOINCREMENT,
    job_id        BIGINT NOT NULL UNIQUE,
    submission_id BIGINT UNIQUE REFERENCES submissions (id),
    run_id        BIGINT UNIQUE REFERENCES runs (id),
    user_id       BIGINT NOT NULL,
    rejudge       BOOLEAN NOT NULL,
    needs         TEXT NOT NULL,
    snapshot      TEXT NOT NULL,
    queued_at     BIGINT NOT NULL,
    started_at    BIGINT,
    tries         INTEGER NOT NULL DEFAULT 0,
    beats         BIGINT NOT NULL DEFAULT 0,
    progress      TEXT NOT NULL DEFAULT '{}'
);
INSERT INTO "tasks" VALUES(5,5,4,NULL,1,0,'bash','fc270753f92e9b0acb9ba975c877028175d435bb5b6d53c21616b896294cf88a',1798179722123,NULL,0,0,'{}');
CREATE TABLE users (
    id       INTEGER PRIMARY KEY AUTOINCREMENT,
    name     TEXT NOT NULL,
    teacher  BOOLEAN NOT NULL,
    added_at BIGINT NOT NULL,
    token    TEXT UNIQUE
);
INSERT INTO "users" VALUES(1,'山田',0,1798179721663,'69ea4c6acd19ae0c091a277beaeafe12c153b4296e001544af9d1a2252173224');
CREATE TABLE workers (
    id        TEXT PRIMARY KEY,
    languages TEXT NOT NULL,
    slots     INTEGER NOT NULL,
    disk_full BOOLEAN NOT NULL,
    seen_at   BIGINT NOT NULL
);
CREATE INDEX submissions_by_problem ON submissions (problem, id);
CREATE INDEX results_by_submission ON results (submission_id, id);
CREATE UNIQUE INDEX users_by_name ON users (name) WHERE token IS NOT NULL;
CREATE INDEX logins_by_user ON logins (user_id, id);
CREATE INDEX submissions_by_user ON submissions (user_id, id);
CREATE INDEX river_notification_created_at_idx ON river_notification (created_at);
CREATE INDEX river_notification_topic_id_idx ON river_notification (topic, id);
CREATE INDEX river_job_kind ON river_job (kind);
CREATE INDEX river_job_state_and_finalized_at_index ON river_job (state, finalized_at) WHERE finalized_at IS NOT NULL;
CREATE INDEX river_job_prioritized_fetching_index ON river_job (state, queue, priority, scheduled_at, id);
CREATE UNIQUE INDEX river_job_unique_idx ON river_job (unique_key)
    WHERE unique_key IS NOT NULL
        AND unique_states IS NOT NULL
        AND CASE state
            WHEN 'available' THEN unique_states & (1 << 0)
            WHEN 'cancelled' THEN unique_states & (1 << 1)
            WHEN 'completed' THEN unique_states & (1 << 2)
            WHEN 'discarded' THEN unique_states & (1 << 3)
            WHEN 'pending'   THEN unique_states & (1 << 4)
            WHEN 'retryable' THEN unique_states & (1 << 5)
            WHEN 'running'   THEN unique_states & (1 << 6)
            WHEN 'scheduled' THEN unique_states & (1 << 7)
            ELSE 0
        END >= 1;
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('river_job',5);
INSERT INTO "sqlite_sequence" VALUES('submissions',4);
INSERT INTO "sqlite_sequence" VALUES('river_notification',5);
INSERT INTO "sqlite_sequence" VALUES('tasks',5);
INSERT INTO "sqlite_sequence" VALUES('results',3);
INSERT INTO "sqlite_sequence" VALUES('users',1);
INSERT INTO "sqlite_sequence" VALUES('runs',1);
COMMIT;
