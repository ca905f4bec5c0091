package submit

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"example.com/paizajudge/judge/internal/lang"
	"example.com/paizajudge/judge/internal/phrase"
	"example.com/paizajudge/judge/internal/pipeline"
	"example.com/paizajudge/judge/internal/problem"
	"example.com/paizajudge/judge/internal/sandbox"
	"example.com/paizajudge/judge/internal/store"
	"example.com/paizajudge/judge/internal/testkit"
)

func TestMain(m *testing.M) { testkit.Main(m) }

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

var owner store.User

const doubles = "read n; echo $((n * 2))"

func bash(text string) lang.Source { return must(lang.FromText("", []byte(text), "bash")) }

// doubling is a problem on disk, with a sample, a hidden case and any other files.
func doubling(t *testing.T, more map[string]string) *problem.Problem {
	dir := testkit.Tree(t, map[string]string{"sample-1.in": "1\n", "sample-1.out": "2\n", "hidden.in": "21\n", "hidden.out": "42\n"})
	testkit.Write(t, dir, more)
	return must(problem.FromDir(dir))
}

func newStore(t *testing.T) *store.Store {
	testkit.Tool(t, "bash")
	t.Setenv("JUDGE_HOME", t.TempDir())
	s := must(store.Open(t.Context(), ""))
	t.Cleanup(func() { _ = s.Close() })
	return s
}

func join(t *testing.T, s *store.Store, o Options) *Queue {
	if o.Sandbox = sandbox.Auto; o.Languages == nil {
		o.Languages = []string{"bash"}
	}
	o.Log = func(p phrase.Phrase) { t.Log(p) }
	q := must(NewQueue(t.Context(), s, o))
	t.Cleanup(q.Stop)
	return q
}

// until follows a submission to the first state that pleases.
func until(t *testing.T, q *Queue, id int64, pleases func(store.Submission) bool) store.Submission {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	defer cancel()
	for seen := ""; ; {
		sub := must(q.Wait(ctx, owner, id, seen))
		if pleases(sub) {
			return sub
		}
		if seen = sub.Progress.Version; sub.Status == store.Done || ctx.Err() != nil {
			t.Fatalf("the submission came only to %+v", sub)
		}
	}
}

func done(sub store.Submission) bool { return sub.Status == store.Done }

func TestAWorkerJudgesAsTheProblemItselfWould(t *testing.T) {
	q := join(t, newStore(t), Options{Workers: 2})
	big := strings.Repeat("1234567\n", store.PartSize/4)
	type row struct {
		files   map[string]string
		answer  string
		verdict pipeline.Verdict
		passed  int
	}
	tests := map[string]row{
		"a right answer":                 {nil, doubles, "AC", 2},
		"a wrong answer":                 {nil, "echo 2", "WA", 1},
		"settings apply":                 {map[string]string{"problem.toml": `compare = "tokens"`}, doubles + "; echo", "AC", 2},
		"seeds apply":                    {map[string]string{"hidden.seed": "42", "sample-1.seed": "2"}, "echo $JUDGE_SEED", "AC", 2},
		"cases from Windows are read":    {map[string]string{"入力/input.txt": "\ufeff3\r\n", "入力/output.txt": "6\r\n"}, doubles, "AC", 3},
		"a case with no output is a JE":  {map[string]string{"3.in": "3\n"}, doubles, "JE", 2},
		"a case bigger than a row":       {map[string]string{"big.in": big, "big.out": "2469134\n"}, doubles, "AC", 3},
		"the checker decides":            {map[string]string{"problem.toml": `checker = "check.sh"`, "check.sh": `grep -q ok "$2"`}, "echo ok", "AC", 2},
		"a checker that crashes is a JE": {map[string]string{"problem.toml": `checker = "check.sh"`, "check.sh": "exit 9"}, doubles, "JE", 0},
	}
	if runtime.GOOS == "linux" {
		tests["names in Shift_JIS are kept apart"] = row{
			map[string]string{"\x95\\.in": "3\n", "\x95\\.out": "6\n", "a\\b.in": "4\n", "a\\b.out": "9\n"}, doubles, "WA", 3,
		}
	}
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			id := must(q.Submit(t.Context(), owner, doubling(t, test.files), bash(test.answer)))
			if sub := until(t, q, id, done); sub.Verdict != test.verdict || sub.Passed != test.passed || sub.Result.Cause.Key == "queue:gave-up" {
				t.Errorf("%+v", sub.Result)
			}
		})
	}
}

func TestASubmissionMeetsTheProblemAsItWasAndARejudgeAsItIs(t *testing.T) {
	s, ctx := newStore(t), t.Context()
	server, p := join(t, s, Options{}), doubling(t, map[string]string{"hidden.out": "41\n", "notes.txt": "the teacher's own"})
	if err := s.StartClock(ctx, owner, p.ID); err != nil {
		t.Fatal(err)
	}
	id := must(server.Submit(ctx, owner, p, bash(doubles)))
	testkit.Write(t, p.Dir, map[string]string{"hidden.out": "42\n"})
	until(t, server, id, func(sub store.Submission) bool { return sub.Progress.NoWorker })

	join(t, s, Options{Workers: 1})
	if sub := until(t, server, id, done); *sub.Score != 50 || sub.AnswerTime == 0 {
		t.Errorf("against the problem as it was: %+v", sub)
	}
	must(server.Rejudge(ctx, must(problem.FromDir(p.Dir))))
	if sub := until(t, server, id, done); *sub.Score != 100 || len(sub.Earlier) != 1 || *sub.Earlier[0].Score != 50 {
		t.Errorf("after the rejudge: %+v", sub)
	}

	var packed strings.Builder
	if err := pack(&packed, p, must(p.Files())); err != nil || strings.Contains(packed.String(), "teacher") {
		t.Errorf("a snapshot holds a file that judging does not need (%v)", err)
	}
}

// waiting is an answer that passes the sample, and at the hidden case waits until the test calls release.
func waiting(t *testing.T) (p *problem.Problem, answer lang.Source, release func()) {
	p = doubling(t, map[string]string{"problem.toml": "time_limit = 100"})
	gate := filepath.Join(t.TempDir(), "gate")
	answer = bash(`read n; until [ $n = 1 -o -e "` + gate + `" ]; do sleep 0.05; done; echo $((n * 2))`)
	return p, answer, func() { _ = os.WriteFile(gate, nil, 0o644) }
}

// joinOpenly starts a worker with no sandbox, whose answers can see the test's gate.
func joinOpenly(t *testing.T, s *store.Store, beat time.Duration) *Queue {
	return must(NewQueue(t.Context(), s, Options{Workers: 1, Languages: []string{"bash"}, beat: beat}))
}

func halfway(sub store.Submission) bool { return len(sub.Progress.Cases) == 1 }

func TestRowsShowAsTheyComeAndStopFinishesOnlyWhatIsRunning(t *testing.T) {
	s, ctx := newStore(t), t.Context()
	p, answer, release := waiting(t)
	q := joinOpenly(t, s, 0)
	running, queued := must(q.Submit(ctx, owner, p, answer)), must(q.Submit(ctx, owner, p, answer))
	progress := until(t, q, running, halfway).Progress
	if c := progress.Cases[0]; progress.Status != store.Running || progress.Total != 2 || progress.Limits.Time == 0 || c.Verdict != "AC" {
		t.Errorf("%+v", progress)
	}
	ended, cancel := context.WithCancel(ctx)
	cancel()
	if sub, err := q.Wait(ended, owner, running, progress.Version); err != nil || !halfway(sub) {
		t.Errorf("a wait that ran out gave %+v, %v", sub, err)
	}

	stopped := make(chan struct{})
	go func() { q.Stop(); close(stopped) }()
	until(t, q, queued, func(sub store.Submission) bool { return sub.Progress.NoWorker })
	release()
	<-stopped
	if first, second := must(s.Submission(ctx, owner, running)), must(s.Submission(ctx, owner, queued)); first.Verdict != "AC" || second.Status != store.Queued {
		t.Errorf("after Stop: %+v and %+v", first, second)
	}
}

func TestARejudgeStopsTheAnswerThatIsRunning(t *testing.T) {
	s, ctx := newStore(t), t.Context()
	p, answer, release := waiting(t)
	q := joinOpenly(t, s, 200*time.Millisecond)
	defer q.Stop()
	defer release()
	id := must(q.Submit(ctx, owner, p, answer))
	until(t, q, id, halfway)
	testkit.Write(t, p.Dir, map[string]string{"hidden.in": "1\n", "hidden.out": "2\n"})
	must(q.Rejudge(ctx, must(problem.FromDir(p.Dir))))
	if sub := until(t, q, id, done); sub.Verdict != "AC" || len(sub.Earlier) > 0 {
		t.Errorf("%+v", sub)
	}
}

func TestATaskWhoseWorkersAllDieEndsAsJE(t *testing.T) {
	s, ctx := newStore(t), t.Context()
	q, taken := join(t, s, Options{beat: 10 * time.Millisecond}), make(chan int64, 100)
	// These die after River has handed them the job, and before their first heartbeat.
	dying := must(s.OpenTasks(ctx, store.TaskOptions{
		Slots: 1, Languages: []string{"bash"}, Log: q.log.forRiver(), Work: func(_ context.Context, job int64) { taken <- job },
	}))
	student := must(s.UserByToken(ctx, must(s.AddUser(ctx, "ann", false))))
	id := must(q.Submit(ctx, student, doubling(t, nil), bash(doubles)))
	run := must(q.StartRun(ctx, student, RunRequest{Source: bash("true")}))
	if err := dying.Start(ctx); err != nil {
		t.Fatal(err)
	}
	sub, ran := until(t, q, id, done), must(q.WaitRun(ctx, owner, run))
	if err := dying.Stop(ctx); err != nil {
		t.Fatal(err)
	}
	if sub.Verdict != "JE" || sub.Score != nil || sub.Result.Cause.Key != "queue:gave-up" || ran.Verdict != "JE" || len(taken) != 2*maxTries {
		t.Errorf("after %d tries: %+v and %+v", len(taken), sub.Result, ran)
	}
	for _, cause := range []phrase.Phrase{must(s.Submission(ctx, student, id)).Result.Cause, must(s.Run(ctx, student, run)).Cause} {
		if !strings.Contains(sub.Result.Cause.String(), "worker-died") || strings.Contains(cause.String(), "worker-died") {
			t.Errorf("a teacher is told %v, and the student %v", sub.Result.Cause, cause)
		}
	}
}

func TestRuns(t *testing.T) {
	testkit.Tool(t, "gcc")
	q := join(t, newStore(t), Options{Workers: 2, Languages: []string{"bash", "c"}})
	hasty := doubling(t, map[string]string{"problem.toml": `time_limit = "50ms"`})
	for name, test := range map[string]struct {
		request RunRequest
		good    func(store.Run) bool
	}{
		"input and seed go in, and both streams come out": {
			RunRequest{Source: bash("cat; echo $JUDGE_SEED >&2; exit 3"), Input: []byte("あ\xff"), Seed: 7},
			func(r store.Run) bool {
				return r.Verdict == "RE" && r.Outcome.ExitCode == 3 && string(r.Stdout.Bytes) == "あ\xff" && string(r.Stderr.Bytes) == "7\n"
			},
		},
		"a complaint names the file, not the cache": {
			RunRequest{Source: bash("oops")},
			func(r store.Run) bool {
				return strings.HasPrefix(string(r.Stderr.Bytes), "main.sh: ") && !r.Stderr.Cut()
			},
		},
		"long output is cut between characters": {
			RunRequest{Source: bash("yes あ | tr -d '\\n' | head -c 3000000")},
			func(r store.Run) bool {
				return r.Verdict == "AC" && r.Stdout.Size == 3000000 && string(r.Stdout.Bytes) == strings.Repeat("あ", keptStdout/3)
			},
		},
		"a problem's limits apply": {
			RunRequest{Source: bash("sleep 1"), Problem: hasty},
			func(r store.Run) bool { return r.Verdict == "TLE" && r.Limits.Time < time.Second },
		},
		"a failed build gives its log": {
			RunRequest{Source: must(lang.FromText("", []byte("int main() { oops }"), "c"))},
			func(r store.Run) bool {
				return r.Verdict == "CE" && strings.Contains(r.BuildLog, "oops") && r.BuildTime > 0
			},
		},
		"samples are judged, and only they": {
			RunRequest{Source: bash("echo 3"), Problem: doubling(t, nil), Samples: []string{"sample-1"}},
			func(r store.Run) bool {
				return r.Verdict == "WA" && r.Result.Total == 1 && r.Result.Cases[0].Difference != nil
			},
		},
	} {
		t.Run(name, func(t *testing.T) {
			run := must(q.WaitRun(t.Context(), owner, must(q.StartRun(t.Context(), owner, test.request))))
			if !test.good(run) {
				run.Stdout.Bytes = run.Stdout.Bytes[:min(len(run.Stdout.Bytes), 50)]
				t.Errorf("%+v", run)
			}
		})
	}
}

func TestWhatCouldNeverBeJudgedIsRefused(t *testing.T) {
	s, ctx := newStore(t), t.Context()
	q, answer := join(t, s, Options{}), bash("true")
	empty := must(problem.FromDir(testkit.Tree(t, map[string]string{"problem.toml": ""})))
	failure := func(_ any, err error) error { return err }
	for name, err := range map[string]error{
		"a problem with no cases":     failure(q.Submit(ctx, owner, empty, answer)),
		"a hidden case as the sample": failure(q.StartRun(ctx, owner, RunRequest{Source: answer, Problem: doubling(t, nil), Samples: []string{"hidden"}})),
		"a sample of no problem":      failure(q.StartRun(ctx, owner, RunRequest{Source: answer, Samples: []string{"sample-1"}})),
		"too much input":              failure(q.StartRun(ctx, owner, RunRequest{Source: answer, Input: make([]byte, MaxInput+1)})),
	} {
		if !errors.Is(err, ErrRefused) || phrase.Of(err).Key == "" {
			t.Errorf("%s: %v", name, err)
		}
	}
	if figures := must(s.Figures(ctx)); figures.Queued != 0 {
		t.Errorf("%d were queued", figures.Queued)
	}
}

func TestOnlyTheDiskItselfMakesACompileErrorSuspect(t *testing.T) {
	if freeSpace() < littleRoom {
		t.Skip("this machine's disk is nearly full")
	}
	if err := distrust(pipeline.CompileError, "#error No space left on device", phrase.Phrase{}); err != nil {
		t.Errorf("an answer talked its way out of a CE: %v", err)
	}
}
