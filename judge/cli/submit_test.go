package cli

import (
	"bufio"
	"database/sql"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"example.com/paizajudge/judge/internal/report"
	"example.com/paizajudge/judge/internal/testkit"
)

const doublingAnswer = "read n\necho $((n * 2))\n"

// doublingWorkspace has the problem "double" and a right answer to it, and gives the test a history of its own.
func doublingWorkspace(t *testing.T) string {
	testkit.Tool(t, "bash")
	t.Setenv("JUDGE_HOME", t.TempDir())
	return testkit.Tree(t, map[string]string{
		"cases/double/sample-1.in": "1\n", "cases/double/sample-1.out": "2\n",
		"cases/double/hidden.in": "987654\n", "cases/double/hidden.out": "1975308\n", "right.sh": doublingAnswer,
	})
}

func printedJSON[T any](t *testing.T, dir string, args ...string) (value T) {
	t.Helper()
	stdout, stderr, _ := judgeIn(t, dir, "", append(args, "--json")...)
	if err := json.Unmarshal([]byte(stdout), &value); err != nil {
		t.Fatalf("%v: %v\n%s%s", args, err, stdout, stderr)
	}
	return value
}

func historyPath() string { return filepath.Join(os.Getenv("JUDGE_HOME"), "history.db") }

// openHistory opens the history as plain SQLite. The caller closes it.
func openHistory(t *testing.T) *sql.DB {
	t.Helper()
	db, err := sql.Open("sqlite", historyPath())
	if err != nil {
		t.Fatal(err)
	}
	return db
}

func changeHistory(t *testing.T, statement string, args ...any) {
	t.Helper()
	db := openHistory(t)
	defer db.Close()
	if _, err := db.Exec(statement, args...); err != nil {
		t.Fatal(err)
	}
}

func queryHistory(t *testing.T, query string) (value string) {
	t.Helper()
	db := openHistory(t)
	defer db.Close()
	if err := db.QueryRow(query).Scan(&value); err != nil {
		t.Fatal(err)
	}
	return value
}

func TestTheClockScoresTheNextSubmissionOnly(t *testing.T) {
	dir := doublingWorkspace(t)
	judgeIn(t, dir, "", "start", "double", "-l", "bash")
	changeHistory(t, "UPDATE clocks SET started_at = ?", time.Now().Add(-2*time.Hour).UnixMilli())
	if check := printedJSON[report.Document](t, dir, "submit", "double", "right.sh", "--samples").Submission; check.ID != nil || check.AnswerSeconds != nil {
		t.Errorf("a check on the samples: %+v", check)
	}
	if late := printedJSON[report.Document](t, dir, "submit", "double", "right.sh").Submission; *late.ID != 1 || *late.Score != 50 || *late.AnswerSeconds < 7200 {
		t.Errorf("two hours late: %+v", late)
	}
	if next := printedJSON[report.Document](t, dir, "submit", "double", "right.sh").Submission; *next.Score != 100 || next.AnswerSeconds != nil {
		t.Errorf("the submission after that: %+v", next)
	}
}

func TestASourceComesBackByteForByte(t *testing.T) {
	dir := doublingWorkspace(t)
	const saved = "# \x93\xf1\x94{\x82\xc9\x82\xb7\x82\xe9\r\nread n\r\necho $((n * 2))" // Shift_JIS, CRLF, no final newline
	if stdout, _, status := judgeIn(t, dir, saved, "submit", "double", "-", "-l", "bash"); status != 0 || !strings.Contains(stdout, "Shift_JIS") {
		t.Fatalf("status %d:\n%s", status, stdout)
	}
	if stdout, stderr, _ := judgeIn(t, dir, "", "history", "show", "1", "--source"); stdout != saved || stderr != "" {
		t.Errorf("got %q, %q", stdout, stderr)
	}
}

func TestAnExamShowsNothingOfAHiddenCase(t *testing.T) {
	dir := doublingWorkspace(t)
	const leak = "read n; echo $n >&2; echo $((n == 1 ? 2 : n))"
	for _, format := range []string{"--json=false", "--json"} {
		stdout, stderr, status := judgeIn(t, dir, leak, "submit", "double", "-", "-l", "bash", "--exam", format)
		if all := stdout + stderr; status != 1 || !strings.Contains(all, "WA") || strings.Contains(all, "987654") || strings.Contains(all, "1975308") {
			t.Errorf("status %d:\n%s", status, all)
		}
	}
}

func TestAResultIsShownThoughItCannotBeRecorded(t *testing.T) {
	for name, test := range map[string]struct {
		spoil  func(t *testing.T, dir string)
		reason string
	}{
		"the folder cannot be made": {func(t *testing.T, dir string) { t.Setenv("JUDGE_HOME", filepath.Join(dir, "right.sh", "home")) }, "JUDGE_HOME"},
		"the file is damaged": {func(t *testing.T, _ string) {
			testkit.Write(t, os.Getenv("JUDGE_HOME"), map[string]string{"history.db": strings.Repeat("damaged ", 100)})
		}, "Restore it"},
		"the file is a newer judge's": {func(t *testing.T, _ string) { changeHistory(t, "PRAGMA user_version = 99") }, "Upgrade judge"},
	} {
		t.Run(name, func(t *testing.T) {
			dir := doublingWorkspace(t)
			test.spoil(t, dir)
			stdout, stderr, status := judgeIn(t, dir, "", "submit", "double", "right.sh")
			if status != 0 || !strings.Contains(stdout, "100 / 100") || !strings.Contains(stderr, "not recorded") || !strings.Contains(stderr, test.reason) {
				t.Errorf("status %d:\n%s%s", status, stdout, stderr)
			}
			if _, stderr, status := judgeIn(t, dir, "", "history"); status != 2 {
				t.Errorf("history: status %d: %s", status, stderr)
			}
		})
	}
}

func startSubmit(t *testing.T, dir string) *exec.Cmd {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), testkit.Judge(t), "submit", "double", "right.sh")
	cmd.Dir = dir
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	return cmd
}

// wantWholeSubmissions checks that the history lists count submissions of right.sh, each with its score, its result
// and its source, and that it holds no part of any other.
func wantWholeSubmissions(t *testing.T, dir string, count int) {
	t.Helper()
	lines := printedJSON[[]report.HistoryLine](t, dir, "history")
	if len(lines) != count {
		t.Errorf("the history lists %d submissions, want %d: %+v", len(lines), count, lines)
	}
	for _, line := range lines {
		id := strconv.FormatInt(line.ID, 10)
		if line.Score == nil || *line.Score != 100 {
			t.Fatalf("submission %s lacks its score: %+v", id, line)
		}
		if shown := printedJSON[report.Document](t, dir, "history", "show", id); !shown.OK {
			t.Errorf("submission %s lacks its result: %+v", id, shown)
		}
		if source, _, _ := judgeIn(t, dir, "", "history", "show", id, "--source"); source != doublingAnswer {
			t.Errorf("submission %s has the source %q", id, source)
		}
	}
	for _, table := range []string{"submissions", "sources", "results"} {
		if rows := queryHistory(t, "SELECT count(*) FROM "+table); rows != strconv.Itoa(count) {
			t.Errorf("%s has %s rows, want %d", table, rows, count)
		}
	}
	if found := queryHistory(t, "PRAGMA integrity_check"); found != "ok" {
		t.Errorf("SQLite's integrity check: %s", found)
	}
}

func TestTenSubmissionsAtOnceAreAllRecorded(t *testing.T) {
	dir := doublingWorkspace(t)
	var all []*exec.Cmd
	for range 10 {
		all = append(all, startSubmit(t, dir))
	}
	for _, cmd := range all {
		if err := cmd.Wait(); err != nil {
			t.Error(err)
		}
	}
	wantWholeSubmissions(t, dir, 10)
}

// stallAfter is SQL for a trigger that holds a transaction open after one of its writes. The trigger first writes more
// than SQLite's cache holds, which pushes uncommitted pages out to the write-ahead log. Then it counts for many minutes.
const stallAfter = `
	CREATE TABLE padding (data BLOB);
	CREATE TRIGGER stall AFTER %s BEGIN
		INSERT INTO padding VALUES (zeroblob(8000000));
		SELECT count(*) FROM (WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 2e9) SELECT i FROM n);
	END`

// killInWrite submits, and kills the judge once it has stalled in a transaction.
func killInWrite(t *testing.T, dir string) {
	t.Helper()
	cmd, ended := startSubmit(t, dir), make(chan error, 1)
	go func() { ended <- cmd.Wait() }()
	testkit.Await(t, "the padding to reach the write-ahead log", func() bool {
		if len(ended) > 0 {
			t.Fatalf("the judge ended before it could be killed in the write: %v", cmd.ProcessState)
		}
		log, err := os.Stat(historyPath() + "-wal")
		return err == nil && log.Size() > 1<<20
	})

	// This connection is closed before the kill, so that it is the next judge that recovers the file.
	db := openHistory(t)
	_, err := db.Exec("BEGIN IMMEDIATE")
	_ = db.Close()
	if err == nil || !strings.Contains(err.Error(), "SQLITE_BUSY") {
		t.Fatalf("the judge does not hold the write lock: taking it gave the error %v", err)
	}

	if err := cmd.Process.Kill(); err != nil {
		t.Fatal(err)
	}
	if err := <-ended; err == nil {
		t.Fatal("the judge finished before the kill")
	}
}

func TestAKillInAWriteLeavesTheHistoryWhole(t *testing.T) {
	for _, write := range []string{"INSERT ON submissions", "INSERT ON sources", "INSERT ON results", "UPDATE ON submissions"} {
		t.Run("after "+write, func(t *testing.T) {
			dir := doublingWorkspace(t)
			judgeIn(t, dir, "", "submit", "double", "right.sh")
			changeHistory(t, fmt.Sprintf(stallAfter, write))

			killInWrite(t, dir)
			wantWholeSubmissions(t, dir, 1)
			if rows := queryHistory(t, "SELECT count(*) FROM padding"); rows != "0" {
				t.Error("the padding was committed, so the kill came after the write")
			}

			changeHistory(t, "DROP TRIGGER stall")
			judgeIn(t, dir, "", "submit", "double", "right.sh")
			wantWholeSubmissions(t, dir, 2)
		})
	}
}

func TestSubmittingToAServer(t *testing.T) {
	dir, elsewhere := doublingWorkspace(t), testkit.Tree(t, map[string]string{
		"answer/main.sh": "read n; echo 2", "answer/more.sh": "# \x93\xf1\x94{\n",
	})
	token, _, _ := judgeIn(t, dir, "", "user", "add", "山田")
	server := exec.CommandContext(t.Context(), testkit.Judge(t), "serve", "--listen", "127.0.0.1:0", "--workers", "1", "--sandbox", "auto")
	server.Dir = dir
	printed, err := server.StdoutPipe()
	if err != nil || server.Start() != nil {
		t.Fatal("the server does not start")
	}
	t.Cleanup(func() { _ = server.Wait() }) // the test's context has killed it by then
	url, _ := bufio.NewReader(printed).ReadString('\n')
	url = strings.TrimSpace(url)
	for name, test := range map[string]struct {
		token, problem, file, url string
		status                    int
		want                      string
	}{
		"a right answer scores":              {token, "double", filepath.Join(dir, "right.sh"), url + "/", 0, "100 / 100"},
		"a folder is sent whole":             {token, "double", "answer", url, 1, "50 / 100"},
		"a wrong token is explained":         {"wrong", "double", "answer", url, 2, "Set JUDGE_TOKEN"},
		"so is an unknown problem":           {token, "triple", "answer", url, 2, "triple"},
		"so is an address with no scheme":    {token, "double", "answer", strings.TrimPrefix(url, "http://"), 2, "not a web address"},
		"so is a page that is not the judge": {token, "double", "answer", url + "/nothing", 2, "did not respond like a judge server"},
	} {
		t.Setenv("JUDGE_TOKEN", test.token)
		stdout, stderr, status := judgeIn(t, elsewhere, "", "submit", test.problem, test.file, "--server", test.url)
		if all := stdout + stderr; status != test.status || !strings.Contains(all, test.want) || strings.Contains(all, "987654") {
			t.Errorf("%s: status %d:\n%s", name, status, all)
		}
	}
	if lines := printedJSON[[]report.HistoryLine](t, dir, "history", "--user", "山田"); len(lines) != 2 {
		t.Errorf("the server's history: %+v", lines)
	}
}

func TestHelpDoesNotPrintTheDatabasesPassword(t *testing.T) {
	t.Setenv("JUDGE_DATABASE", "postgres://judge:hunter2@127.0.0.1/judge")
	if stdout, _, _ := judgeIn(t, t.TempDir(), "", "worker", "--help"); !strings.Contains(stdout, "--database") || strings.Contains(stdout, "hunter2") {
		t.Error(stdout)
	}
}
