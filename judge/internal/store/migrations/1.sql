-- Format 1: the history. A released migration is never edited; a change is a new file.
-- Times are milliseconds since 1970. {serial} and {bytes} stand for each database's own types.

CREATE TABLE submissions (
    id           {serial},
    problem      TEXT NOT NULL,
    language     TEXT NOT NULL,
    bytes        BIGINT NOT NULL,
    submitted_at BIGINT NOT NULL,
    answer_ms    BIGINT NOT NULL, -- 0 when no clock ran
    target_ms    BIGINT NOT NULL,
    -- The rest repeat the latest result, so that a list reads no results.
    verdict      TEXT NOT NULL DEFAULT '',
    score        INTEGER,
    passed       INTEGER NOT NULL DEFAULT 0,
    total        INTEGER NOT NULL DEFAULT 0,
    samples_only BOOLEAN NOT NULL DEFAULT FALSE
);
CREATE INDEX submissions_by_problem ON submissions (problem, id);

CREATE TABLE sources (
    submission_id BIGINT PRIMARY KEY REFERENCES submissions (id),
    source        TEXT NOT NULL -- JSON
);

CREATE TABLE results (
    id            {serial},
    submission_id BIGINT NOT NULL REFERENCES submissions (id),
    judged_at     BIGINT NOT NULL,
    score         INTEGER,
    result        TEXT NOT NULL -- JSON
);
CREATE INDEX results_by_submission ON results (submission_id, id);

CREATE TABLE clocks (
    problem    TEXT PRIMARY KEY,
    started_at BIGINT NOT NULL
);
