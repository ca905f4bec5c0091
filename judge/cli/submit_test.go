package cli

import (
	"bufio"
	"database/sql"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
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

func changeHistory(t *testing.T, statement string, args ...any) {
	t.Helper()
	db, err := sql.Open("sqlite", filepath.Join(os.Getenv("JUDGE_HOME"), "history.db"))
	if err != nil {
		t.Fatal(err)
	}
	defer db.Close()
	if _, err := db.Exec(statement, args...); err != nil {
		t.Fatal(err)
	}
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

func TestTenAtOnceLoseNothingAndKillsLeaveTheHistoryWhole(t *testing.T) {
	dir := doublingWorkspace(t)
	start := func() *exec.Cmd {
		cmd := exec.Command(testkit.Judge(t), "submit", "double", "right.sh")
		if cmd.Dir = dir; cmd.Start() != nil {
			t.Fatal("the judge does not start")
		}
		return cmd
	}
	var all []*exec.Cmd
	for range 10 {
		all = append(all, start())
	}
	for _, cmd := range all {
		if err := cmd.Wait(); err != nil {
			t.Error(err)
		}
	}
	if lines := printedJSON[[]historyLine](t, dir, "history"); len(lines) != 10 {
		t.Fatalf("%d of ten were recorded", len(lines))
	}

	// SQLite's log appears when the history is opened: kill at steps from then on, across the write.
	log := filepath.Join(os.Getenv("JUDGE_HOME"), "history.db-wal")
	for step := range 15 {
		cmd, ended := start(), make(chan error, 1)
		go func() { ended <- cmd.Wait() }()
		for _, err := os.Stat(log); err != nil && len(ended) == 0; _, err = os.Stat(log) {
			time.Sleep(100 * time.Microsecond)
		}
		time.Sleep(time.Duration(step) * 300 * time.Microsecond)
		_ = cmd.Process.Kill() // it may have ended
		<-ended
		latest := printedJSON[[]historyLine](t, dir, "history")[0]
		id, _ := json.Marshal(latest.ID)
		source, _, _ := judgeIn(t, dir, "", "history", "show", string(id), "--source")
		if !printedJSON[report.Document](t, dir, "history", "show", string(id)).OK || source != doublingAnswer || latest.ID < 10 {
			t.Fatalf("after a kill, the latest is %+v with source %q", latest, source)
		}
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
		"so is a page that is not the judge": {token, "double", "answer", url + "/nothing", 2, "did not answer as a judge does"},
	} {
		t.Setenv("JUDGE_TOKEN", test.token)
		stdout, stderr, status := judgeIn(t, elsewhere, "", "submit", test.problem, test.file, "--server", test.url)
		if all := stdout + stderr; status != test.status || !strings.Contains(all, test.want) || strings.Contains(all, "987654") {
			t.Errorf("%s: status %d:\n%s", name, status, all)
		}
	}
	if lines := printedJSON[[]historyLine](t, dir, "history", "--user", "山田"); len(lines) != 2 {
		t.Errorf("the server's history: %+v", lines)
	}
}

func TestHelpDoesNotPrintTheDatabasesPassword(t *testing.T) {
	t.Setenv("JUDGE_DATABASE", "postgres://judge:hunter2@127.0.0.1/judge")
	if stdout, _, _ := judgeIn(t, t.TempDir(), "", "worker", "--help"); !strings.Contains(stdout, "--database") || strings.Contains(stdout, "hunter2") {
		t.Error(stdout)
	}
}
