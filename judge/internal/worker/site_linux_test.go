package worker

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"example.com/paizajudge/judge/internal/lang"
	"example.com/paizajudge/judge/internal/remote"
	"example.com/paizajudge/judge/internal/store"
	"example.com/paizajudge/judge/internal/testkit"
)

// A site is a class's server and its workers, as real processes.
type site struct {
	t          *testing.T
	dir        string // the workspace, which only the server has
	home       string
	database   string
	url, token string
}

// newSite has two problems, "quick" and "slow", and a student.
func newSite(t *testing.T, database string) *site {
	s := &site{t: t, home: t.TempDir(), database: database, dir: testkit.Tree(t, map[string]string{
		"cases/quick/1.in": "0\n", "cases/quick/1.out": "0\n",
		"cases/slow/1.in": "0\n", "cases/slow/1.out": "0\n", "cases/slow/problem.toml": "time_limit = 300",
		"cases/slow/2.in": "600\n", "cases/slow/2.out": "600\n",
	})}
	adding := s.start(s.judge("user", "add", "ann"))
	<-adding.ended
	s.url, s.token = fmt.Sprint("http://127.0.0.1:", testkit.FreePort(t)), strings.TrimSpace(adding.output())
	return s
}

// sleeper is right on both problems. On "slow" it waits, at the second case, until the test wakes it.
func sleeper() lang.Source { return bash(`read n; sleep $n; echo $n`) }

// A sleepProcess is the process in which a sleeper waits.
type sleepProcess int

func (n sleepProcess) lasts() bool {
	line, _ := os.ReadFile(fmt.Sprintf("/proc/%d/cmdline", n))
	return string(line) == "sleep\x00600\x00"
}

func (n sleepProcess) wake() {
	if n.lasts() {
		_ = syscall.Kill(int(n), syscall.SIGKILL)
	}
}

// midRun waits until this process is running the sleeper on the slow case.
func (p *process) midRun() sleepProcess {
	p.t.Helper()
	return sleepProcess(testkit.AwaitDescendant(p.t, p.Process, "sleep", "600").Pid)
}

func (s *site) judge(args ...string) *exec.Cmd {
	cmd := exec.Command(testkit.Judge(s.t), args...)
	cmd.Dir = s.t.TempDir()
	cmd.Env = append(os.Environ(), "JUDGE_HOME="+s.home, "JUDGE_DATABASE="+s.database, "JUDGE_TOKEN="+s.token)
	return cmd
}

func (s *site) serve(workers int) *process {
	cmd := s.judge("serve", "--sandbox", "auto", "--workers", strconv.Itoa(workers), "--listen", strings.TrimPrefix(s.url, "http://"))
	cmd.Dir = s.dir
	return s.start(cmd).await(s.url)
}

func (s *site) workerCommand(languages string) *exec.Cmd {
	cmd := s.judge("worker", "--sandbox", "auto", "--workers", "1", "-l", languages)
	if s.database != "" {
		cmd.Env = append(cmd.Env, "JUDGE_HOME="+s.t.TempDir()) // the URL is all that it has
	}
	return cmd
}

func (s *site) worker() *process { return s.start(s.workerCommand("bash")).await("Judging") }

type process struct {
	*exec.Cmd
	t     *testing.T
	ended chan struct{}

	mu      sync.Mutex
	printed bytes.Buffer
}

func (s *site) start(cmd *exec.Cmd) *process {
	p := &process{Cmd: cmd, t: s.t, ended: make(chan struct{})}
	cmd.Stdout, cmd.Stderr, cmd.WaitDelay = p, p, time.Second
	if err := cmd.Start(); err != nil {
		s.t.Fatal(err)
	}
	go func() { _ = cmd.Wait(); close(p.ended) }()
	s.t.Cleanup(func() {
		p.kill()
		if s.t.Failed() {
			s.t.Logf("%v printed:\n%s", cmd.Args[1:], p.output())
		}
	})
	return p
}

func (p *process) Write(data []byte) (int, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.printed.Write(data)
}

func (p *process) output() string {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.printed.String()
}

func (p *process) await(text string) *process {
	p.t.Helper()
	testkit.Await(p.t, "the words "+text, func() bool { return strings.Contains(p.output(), text) })
	return p
}

func (p *process) signal(signal os.Signal) {
	if err := p.Process.Signal(signal); err != nil {
		p.t.Fatal(err)
	}
}

func (p *process) kill() {
	_ = p.Process.Kill() // it may have ended
	<-p.ended
}

// call makes a request as the student.
func (s *site) call(method, path string, body []byte, reply any) error {
	request := testkit.Must(http.NewRequestWithContext(s.t.Context(), method, s.url+path, bytes.NewReader(body)))
	request.Header.Set("Authorization", "Bearer "+s.token)
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.StatusCode/100 != 2 {
		return errors.New(response.Status)
	}
	return json.NewDecoder(response.Body).Decode(reply)
}

// awaitCount waits until a query of the site's database gives at least this number.
func (s *site) awaitCount(least int, query string) {
	s.t.Helper()
	database := cmp.Or(s.database, filepath.Join(s.home, "history.db"))
	testkit.Await(s.t, query, func() bool { return count(s.t, database, query) >= least })
}

// post returns the id of a submission that was answered with 202.
func (s *site) post(problem string, answer lang.Source) int64 {
	s.t.Helper()
	var accepted struct{ ID int64 }
	body := remote.RequestV1{Problem: problem, Language: answer.Language.ID, Source: string(answer.Files[0].Data)}
	if err := s.call(http.MethodPost, "/api/submissions", testkit.Must(json.Marshal(body)), &accepted); err != nil {
		s.t.Fatal(err)
	}
	return accepted.ID
}

func (s *site) until(id int64, pleases func(store.Submission) bool) store.Submission {
	s.t.Helper()
	var reply struct{ Full store.Submission }
	testkit.Await(s.t, fmt.Sprint("submission ", id), func() bool {
		reply.Full = store.Submission{}
		return s.call(http.MethodGet, fmt.Sprintf("/api/submissions/%d?result=full", id), nil, &reply) == nil && pleases(reply.Full)
	})
	return reply.Full
}

// wantOneResultEach checks that these submissions, which are all that there were, each got this verdict just once.
func (s *site) wantOneResultEach(verdict string, ids ...int64) {
	s.t.Helper()
	for _, id := range ids {
		if sub := s.until(id, done); string(sub.Verdict) != verdict || len(sub.Earlier) > 0 {
			s.t.Errorf("submission %d: %+v after %d other results", id, sub.Result, len(sub.Earlier))
		}
	}
	request := testkit.Must(http.NewRequestWithContext(s.t.Context(), http.MethodGet, s.url+"/metrics", nil))
	adding := s.start(s.judge("user", "add", "teacher", "--teacher"))
	<-adding.ended
	request.Header.Set("Authorization", "Bearer "+strings.TrimSpace(adding.output()))
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		s.t.Fatal(err)
	}
	defer response.Body.Close()
	if metrics := string(testkit.Must(io.ReadAll(response.Body))); !strings.Contains(metrics, fmt.Sprintf("{verdict=%q} %d\n", verdict, len(ids))) {
		s.t.Errorf("the count of %s is not %d:\n%s", verdict, len(ids), metrics)
	}
}
