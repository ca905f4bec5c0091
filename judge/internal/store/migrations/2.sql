-- Format 2: accounts and the queue. User 0 is the machine's owner, and has no row.

CREATE TABLE users (
    id       {serial},
    name     TEXT NOT NULL,
    teacher  BOOLEAN NOT NULL,
    added_at BIGINT NOT NULL,
    token    TEXT UNIQUE -- its hash; NULL once removed, as the row still names their submissions
);
CREATE UNIQUE INDEX users_by_name ON users (name) WHERE token IS NOT NULL;

CREATE TABLE logins (
    id         {serial},
    cookie     TEXT NOT NULL UNIQUE, -- its hash
    user_id    BIGINT NOT NULL REFERENCES users (id),
    expires_at BIGINT NOT NULL
);
CREATE INDEX logins_by_user ON logins (user_id, id);

ALTER TABLE submissions ADD COLUMN user_id BIGINT NOT NULL DEFAULT 0;
CREATE INDEX submissions_by_user ON submissions (user_id, id);

-- The names of the cases that the latest result failed, as JSON.
CREATE TABLE failures (
    submission_id BIGINT PRIMARY KEY REFERENCES submissions (id),
    cases         TEXT NOT NULL
);

CREATE TABLE user_clocks (
    user_id    BIGINT NOT NULL,
    problem    TEXT NOT NULL,
    started_at BIGINT NOT NULL,
    PRIMARY KEY (user_id, problem)
);
INSERT INTO user_clocks SELECT 0, problem, started_at FROM clocks;
DROP TABLE clocks;
ALTER TABLE user_clocks RENAME TO clocks;

CREATE TABLE runs (
    id       {serial},
    name     TEXT NOT NULL UNIQUE, -- the random id that users see
    user_id  BIGINT NOT NULL,
    language TEXT NOT NULL,
    request  TEXT NOT NULL, -- JSON; emptied once it has run
    result   TEXT           -- JSON
);

-- A task is a submission or a run that has no result yet. Only the holder of job_id, a row of River's, may end it.
CREATE TABLE tasks (
    id            {serial},
    job_id        BIGINT NOT NULL UNIQUE,
    submission_id BIGINT UNIQUE REFERENCES submissions (id),
    run_id        BIGINT UNIQUE REFERENCES runs (id),
    user_id       BIGINT NOT NULL,
    rejudge       BOOLEAN NOT NULL,
    needs         TEXT NOT NULL, -- language ids, joined by +
    snapshot      TEXT NOT NULL,
    queued_at     BIGINT NOT NULL,
    started_at    BIGINT,
    tries         INTEGER NOT NULL DEFAULT 0,
    beats         BIGINT NOT NULL DEFAULT 0, -- 0 until a worker has it
    progress      TEXT NOT NULL DEFAULT '{}'
);

-- A snapshot is a zip of one version of a problem, named by its SHA-256.
CREATE TABLE snapshots (
    digest  TEXT PRIMARY KEY,
    used_at BIGINT NOT NULL
);
CREATE TABLE snapshot_parts (
    digest TEXT NOT NULL REFERENCES snapshots (digest) ON DELETE CASCADE,
    part   INTEGER NOT NULL,
    data   {bytes} NOT NULL,
    PRIMARY KEY (digest, part)
);

CREATE TABLE workers (
    id        TEXT PRIMARY KEY,
    languages TEXT NOT NULL, -- ids, joined by +
    slots     INTEGER NOT NULL,
    disk_full BOOLEAN NOT NULL,
    seen_at   BIGINT NOT NULL
);

CREATE TABLE tallies (
    verdict   TEXT PRIMARY KEY,
    judged    BIGINT NOT NULL,
    waited_ms BIGINT NOT NULL
);
