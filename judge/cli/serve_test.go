//go:build unix

package cli

import (
	"bufio"
	"encoding/json"
	"io"
	"net"
	"net/http"
	"os/exec"
	"regexp"
	"strings"
	"syscall"
	"testing"

	"example.com/paizajudge/judge/internal/sandbox"
	"example.com/paizajudge/judge/internal/testkit"
)

func TestServeFinishesWhatIsRunningAndKeepsWhatIsQueued(t *testing.T) {
	if err := sandbox.Probe(); err != nil {
		testkit.Missing(t, err)
	}
	t.Setenv("JUDGE_HOME", t.TempDir())
	dir := testkit.Tree(t, map[string]string{"cases/nap/1.out": "awake\n", "cases/nap/problem.toml": "time_limit = 600\n"})
	var url string
	start := func() *exec.Cmd {
		server := exec.CommandContext(t.Context(), testkit.Judge(t), "serve", "--listen", "127.0.0.1:0", "--workers", "1")
		server.Dir, server.Stderr = dir, t.Output()
		stdout, err := server.StdoutPipe()
		if err != nil || server.Start() != nil {
			t.Fatal("the server did not start")
		}
		t.Cleanup(func() { _ = server.Wait() })
		line, _ := bufio.NewReader(stdout).ReadString('\n')
		if !regexp.MustCompile(`^http://127\.0\.0\.1:[1-9]\d*\n$`).MatchString(line) {
			t.Fatalf("the first line is %q, not a URL", line)
		}
		url = strings.TrimSpace(line)
		return server
	}
	type submission struct {
		Status, Verdict string
		Submission      struct{ Sandboxed bool }
	}
	call := func(method, path, body string) (got submission) {
		request, _ := http.NewRequest(method, url+path, strings.NewReader(body))
		response, err := http.DefaultClient.Do(request)
		if err != nil {
			t.Fatal(err)
		}
		defer response.Body.Close()
		reply, _ := io.ReadAll(response.Body)
		if err := json.Unmarshal(reply, &got); err != nil || got.Status == "" {
			t.Fatalf("%s: %s", path, reply)
		}
		return got
	}

	server := start()
	for _, source := range []string{"sleep 600; echo awake", "echo asleep"} {
		call(http.MethodPost, "/api/submissions", `{"problem": "nap", "language": "bash", "source": "`+source+`"}`)
	}
	sleep := testkit.AwaitDescendant(t, server.Process, "sleep", "600")
	if err := server.Process.Signal(syscall.SIGTERM); err != nil {
		t.Fatal(err)
	}
	testkit.Await(t, "the server to stop listening", func() bool {
		connection, err := net.Dial("tcp", strings.TrimPrefix(url, "http://"))
		if err == nil {
			_ = connection.Close()
		}
		return err != nil
	})
	if err := sleep.Kill(); err != nil {
		t.Fatalf("the running answer did not outlast SIGTERM: %v", err)
	}
	if err := server.Wait(); err != nil {
		t.Errorf("after SIGTERM: %v", err)
	}
	if history, _, _ := judgeIn(t, dir, "", "history", "--json"); !strings.Contains(history, `"AC"`) {
		t.Errorf("the running submission was not finished:\n%s", history)
	}

	start()
	if got := call(http.MethodGet, "/api/submissions/2?wait=100", ""); got.Verdict != "WA" || !got.Submission.Sandboxed {
		t.Errorf("after a restart, the queued submission is %+v; want a WA from the sandbox", got)
	}
}
