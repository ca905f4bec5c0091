package submit

import (
	"bytes"
	"fmt"
	"io"
	"net/http"
	"net/url"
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
	"example.com/paizajudge/judge/internal/store"
	"example.com/paizajudge/judge/internal/testkit"
)

// A site is a class's server and its workers, as real processes.
type site struct {
	t        *testing.T
	dir      string // the workspace, which only the server has
	home     string
	database string
	client   Server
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
	s.client = Server{URL: fmt.Sprint("http://127.0.0.1:", testkit.FreePort(t)), Token: adding.output()}
	return s
}

// sleeper is right on both problems. On "slow" it waits, at the second case, until the test wakes it.
func sleeper() lang.Source { return bash(`read n; sleep $n; echo $n`) }

// A nap is the process in which a sleeper waits.
type nap int

func (n nap) lasts() bool {
	line, _ := os.ReadFile(fmt.Sprintf("/proc/%d/cmdline", n))
	return string(line) == "sleep\x00600\x00"
}

func (n nap) wake() {
	if n.lasts() {
		_ = syscall.Kill(int(n), syscall.SIGKILL)
	}
}

// napUnder looks only among a process's descendants, and returns 0 if there is none.
func napUnder(pid int) nap {
	if nap(pid).lasts() {
		return nap(pid)
	}
	for _, file := range must(filepath.Glob(fmt.Sprintf("/proc/%d/task/*/children", pid))) {
		children, _ := os.ReadFile(file) // a thread may have just ended
		for child := range strings.FieldsSeq(string(children)) {
			if n := napUnder(must(strconv.Atoi(child))); n != 0 {
				return n
			}
		}
	}
	return 0
}

// midRun waits until this process is running the sleeper on the slow case.
func (p *process) midRun() (n nap) {
	p.t.Helper()
	eventually(p.t, "the answer to start", func() bool { n = napUnder(p.Process.Pid); return n != 0 })
	return n
}

func (s *site) judge(args ...string) *exec.Cmd {
	cmd := exec.Command(testkit.Judge(s.t), args...)
	cmd.Dir = s.t.TempDir()
	cmd.Env = append(os.Environ(), "JUDGE_HOME="+s.home, "JUDGE_DATABASE="+s.database, "JUDGE_TOKEN="+s.client.Token)
	return cmd
}

func (s *site) serve(workers int) *process {
	cmd := s.judge("serve", "--sandbox", "auto", "--workers", strconv.Itoa(workers), "--listen", strings.TrimPrefix(s.client.URL, "http://"))
	cmd.Dir = s.dir
	return s.start(cmd).await(s.client.URL)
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
		if p.kill(); s.t.Failed() {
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
	eventually(p.t, "the words "+text, func() bool { return strings.Contains(p.output(), text) })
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

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(2 * time.Minute); !holds(); time.Sleep(100 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting for %s", what)
		}
	}
}

func (s *site) address(path string) *url.URL { return must(url.Parse(s.client.URL + path)) }

// post returns the id of a submission that was answered with 202.
func (s *site) post(problem string, answer lang.Source) int64 {
	s.t.Helper()
	var accepted struct{ ID int64 }
	if err := s.client.call(s.t.Context(), http.MethodPost, s.address("/api/submissions"), requestFor(problem, answer), &accepted); err != nil {
		s.t.Fatal(err)
	}
	return accepted.ID
}

func (s *site) until(id int64, pleases func(store.Submission) bool) store.Submission {
	s.t.Helper()
	var reply struct{ Full store.Submission }
	eventually(s.t, fmt.Sprint("submission ", id), func() bool {
		reply.Full = store.Submission{}
		address := s.address(fmt.Sprintf("/api/submissions/%d?result=full", id))
		return s.client.call(s.t.Context(), http.MethodGet, address, nil, &reply) == nil && pleases(reply.Full)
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
	request := must(http.NewRequestWithContext(s.t.Context(), http.MethodGet, s.client.URL+"/metrics", nil))
	adding := s.start(s.judge("user", "add", "teacher", "--teacher"))
	<-adding.ended
	request.Header.Set("Authorization", "Bearer "+strings.TrimSpace(adding.output()))
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		s.t.Fatal(err)
	}
	defer response.Body.Close()
	if metrics := string(must(io.ReadAll(response.Body))); !strings.Contains(metrics, fmt.Sprintf("{verdict=%q} %d\n", verdict, len(ids))) {
		s.t.Errorf("the count of %s is not %d:\n%s", verdict, len(ids), metrics)
	}
}
