package worker

import (
	"bytes"
	"os"
	"os/exec"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"example.com/paizajudge/judge/internal/lang"
	"example.com/paizajudge/judge/internal/store"
	"example.com/paizajudge/judge/internal/testkit"
)

// TestFaults breaks real processes, with the timings that users get. Most of each test is waiting, so they all run at
// once, which t.Parallel would not allow on a small machine.
func TestFaults(t *testing.T) {
	testkit.Tool(t, "bash")
	testkit.Judge(t)
	var tests sync.WaitGroup
	run := func(name string, test func(*testing.T)) { tests.Go(func() { t.Run(name, test) }) }
	for name, test := range map[string]func(*testing.T, string){
		"a worker is killed in mid-run":    workerIsKilled,
		"the server is killed in mid-run":  serverIsKilled,
		"a long submission is left to run": longSubmission,
	} {
		run("SQLite: "+name, func(t *testing.T) { test(t, "") })
		run("PostgreSQL: "+name, func(t *testing.T) { test(t, testkit.Postgres(t)) })
	}
	run("a worker given up for dead comes back", frozenWorker)
	run("no worker has the language", noWorkerHasTheLanguage)
	run("PostgreSQL restarts", postgresRestarts)
	run("a worker's disk is full", fullDisk)
	run("SIGTERM finishes what is running", func(t *testing.T) { workerIsStopped(t, syscall.SIGTERM) })
	run("Ctrl-C finishes what is running", func(t *testing.T) { workerIsStopped(t, syscall.SIGINT) })
	tests.Wait()
}

// killInMidRun kills the process that is running the sleeper, and checks what must follow once another has started.
func (s *site) killInMidRun(holder *process, startAnother func() *process) {
	s.t.Helper()
	orphan := holder.midRun()
	defer orphan.wake()
	holder.kill()
	killed := time.Now()
	testkit.Await(s.t, "the dead process's answer to end", func() bool { return !orphan.lasts() })
	startAnother().midRun().wake()
	if took := time.Since(killed); took > 30*time.Second {
		s.t.Errorf("the work was running again only after %v", took)
	}
}

func workerIsKilled(t *testing.T, database string) {
	s := newSite(t, database)
	s.serve(0)
	first := s.worker()
	held, behind := s.post("slow", sleeper()), s.post("quick", sleeper())
	s.killInMidRun(first, s.worker)
	s.wantOneResultEach("AC", held, behind)
}

func serverIsKilled(t *testing.T, database string) {
	s := newSite(t, database)
	server := s.serve(1)
	learner := s.submit("slow")
	server.midRun()
	behind := s.post("quick", sleeper())
	s.killInMidRun(server, func() *process { return s.serve(1) })
	s.wantOneResultEach("AC", 1, behind)
	<-learner.ended
	if !learner.ProcessState.Success() || !strings.Contains(learner.output(), "100 / 100") {
		t.Error("judge submit --server did not wait the restart out")
	}
}

// submit starts judge submit --server with the sleeper.
func (s *site) submit(problem string) *process {
	command := s.judge("submit", problem, "-", "-l", "bash", "--server", s.url)
	command.Stdin = bytes.NewReader(sleeper().Files[0].Data)
	return s.start(command)
}

func noWorkerHasTheLanguage(t *testing.T) {
	testkit.Tool(t, "gcc")
	s := newSite(t, "")
	s.serve(0)
	s.start(s.workerCommand("c")).await("Judging")
	learner := s.submit("quick").await("No running worker has bash")
	s.worker()
	learner.await("100 / 100")
}

func longSubmission(t *testing.T, database string) {
	s := newSite(t, database)
	server, busy := s.serve(0), s.worker()
	id := s.post("slow", sleeper())
	asleep, idle := busy.midRun(), s.worker()
	s.awaitCount(12, "SELECT beats FROM tasks") // for longer than a dead worker's task would be left
	asleep.wake()
	s.wantOneResultEach("AC", id)
	wantNoRetry(t, server, busy, idle)
}

func wantNoRetry(t *testing.T, processes ...*process) {
	t.Helper()
	for _, p := range processes {
		if strings.Contains(p.output(), "A try at") {
			t.Error("the work was started again")
		}
	}
}

func frozenWorker(t *testing.T) {
	s := newSite(t, testkit.Postgres(t))
	server, frozen := s.serve(0), s.worker()
	id := s.post("slow", sleeper())
	asleep := frozen.midRun()
	frozen.signal(syscall.SIGSTOP)
	asleep.wake() // so that it comes back with a result of its own
	server.await("A try at submission 1 failed")
	other := s.worker()
	other.midRun().wake()
	s.until(id, done)
	other.signal(syscall.SIGTERM)
	<-other.ended
	frozen.signal(syscall.SIGCONT)
	s.wantOneResultEach("AC", id, s.post("quick", sleeper()))
}

func postgresRestarts(t *testing.T) {
	postgres := testkit.StartPostgres(t)
	s := newSite(t, postgres.URL)
	server, worker := s.serve(0), s.worker()
	held, behind := s.post("slow", sleeper()), s.post("quick", sleeper())
	asleep := worker.midRun()
	postgres.Stop()
	asleep.wake() // the result has nowhere to go
	worker.await("Check that the database is running")
	postgres.Start()
	s.until(behind, done)
	s.wantOneResultEach("AC", held, behind, s.post("quick", sleeper()))
	wantNoRetry(t, server, worker)
}

// onFullDisk puts a command's cache and temporary folder on a full disk, which only that command can see.
func onFullDisk(t *testing.T, cmd *exec.Cmd) *exec.Cmd {
	unshare := []string{testkit.Tool(t, "unshare"), "--map-root-user", "--mount"}
	if err := exec.Command(unshare[0], append(unshare[1:], "true")...).Run(); err != nil {
		testkit.Missing(t, "user namespaces")
	}
	disk := t.TempDir()
	const fill = `mount -t tmpfs -o size=256k full "$0" && ! cat /dev/zero >"$0/filler" 2>/dev/null && exec "$@" --sandbox off`
	cmd.Path, cmd.Args = unshare[0], append(append(unshare, "sh", "-c", fill, disk), cmd.Args...)
	cmd.Env = append(cmd.Env, "JUDGE_CACHE="+disk, "TMPDIR="+disk)
	return cmd
}

func fullDisk(t *testing.T) {
	testkit.Tool(t, "gcc")
	s := newSite(t, testkit.Postgres(t))
	s.serve(0)
	answer := testkit.Must(lang.FromText("a.c", []byte("#include <stdio.h>\nint main() { puts(\"0\"); }"), ""))
	sound := s.start(s.workerCommand("bash,c")).await("Judging")
	busy := s.post("slow", sleeper())
	asleep := sound.midRun()
	full := s.start(onFullDisk(t, s.workerCommand("c"))).await("Judging")
	id := s.post("quick", answer)
	full.await("A try at submission 2 failed")
	// Only the full worker is free. Each time it hands the task on to a new job, no try is counted.
	s.awaitCount(1, "SELECT count(*) FROM tasks WHERE submission_id = 2 AND job_id >= 4 AND tries = 0")
	asleep.wake()
	s.wantOneResultEach("AC", busy, id)

	sound.signal(syscall.SIGTERM)
	<-sound.ended
	if sub := s.until(s.post("quick", answer), done); sub.Verdict != "JE" || sub.Result.Cause.Key != "queue:gave-up-concealed" {
		t.Errorf("with no other worker: %+v", sub.Result)
	}
}

// workerIsStopped signals the whole process group, as a terminal does.
func workerIsStopped(t *testing.T, signal syscall.Signal) {
	s := newSite(t, "")
	s.serve(0)
	command := s.workerCommand("bash")
	command.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	worker := s.start(command).await("Judging")
	held, behind := s.post("slow", sleeper()), s.post("quick", sleeper())
	asleep := worker.midRun()
	if err := syscall.Kill(-worker.Process.Pid, signal); err != nil {
		t.Fatal(os.NewSyscallError("kill", err))
	}
	s.until(behind, func(sub store.Submission) bool { return sub.Progress.NoWorker })
	if !asleep.lasts() {
		t.Error("the signal reached the answer")
	}
	asleep.wake()
	<-worker.ended
	now := func(store.Submission) bool { return true }
	if first, second := s.until(held, now), s.until(behind, now); !worker.ProcessState.Success() || first.Verdict != "AC" || second.Status != store.Queued {
		t.Errorf("after %v: %+v and %+v", worker.ProcessState, first, second)
	}
	s.worker()
	s.wantOneResultEach("AC", held, behind)
}
