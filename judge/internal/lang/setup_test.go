package lang_test

import (
	"bytes"
	"errors"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"example.com/paizajudge/judge/internal/lang"
	"example.com/paizajudge/judge/internal/phrase"
	"example.com/paizajudge/judge/internal/sandbox"
	"example.com/paizajudge/judge/internal/testkit"
)

func TestMain(m *testing.M) { testkit.Main(m) }

// proved are the languages whose toolchains CI installs.
var proved = strings.Fields("go c cpp python3 ruby php perl javascript typescript java rust csharp bash")

var (
	isolated = lang.BuildOptions{Isolate: true}
	direct   = lang.BuildOptions{}
)

// installed returns a language, or ends a test that cannot run it. The languages that CI does not install are slow to
// build, and are tried only when JUDGE_TEST_ALL_LANGUAGES is set.
func installed(t testing.TB, id string) *lang.Language {
	t.Helper()
	l, err := lang.ByID(id)
	if err != nil {
		t.Fatal(err)
	}
	required := slices.Contains(proved, id)
	if !required && os.Getenv("JUDGE_TEST_ALL_LANGUAGES") == "" {
		t.Skip("skipped, as JUDGE_TEST_ALL_LANGUAGES is not set")
	}
	if err := l.Installed(); err != nil && required {
		testkit.Missing(t, err)
	} else if err != nil {
		t.Skipf("skipped, as this machine lacks: %v", err)
	}
	return l
}

func text(t testing.TB, name, code string) lang.Source {
	t.Helper()
	src, err := lang.FromText(name, []byte(code), "")
	if err != nil {
		t.Fatal(err)
	}
	installed(t, src.Language.ID)
	return src
}

func open(t testing.TB, path string) lang.Source {
	t.Helper()
	src, err := lang.Open(path, "")
	if err != nil {
		t.Fatal(err)
	}
	installed(t, src.Language.ID)
	return src
}

// An answer is a built program with a box to run it in.
type answer struct {
	*lang.Program
	t       testing.TB
	box     sandbox.Box
	isolate bool
	memory  int64
}

func try(t testing.TB, src lang.Source, options lang.BuildOptions) (*lang.Program, error) {
	t.Helper()
	if options.Isolate {
		if err := sandbox.Probe(); err != nil {
			testkit.Missing(t, err)
		}
	}
	program, err := lang.Build(t.Context(), src, options)
	if err == nil {
		t.Cleanup(program.Close)
	}
	return program, err
}

func built(t testing.TB, src lang.Source, options lang.BuildOptions) *answer {
	t.Helper()
	program, err := try(t, src, options)
	if err != nil {
		t.Fatalf("building %s: %v", src.Name, err)
	}
	box, err := sandbox.Start(sandbox.Config{Isolate: options.Isolate, ReadOnly: program.ReadOnly})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = box.Close() })
	return &answer{Program: program, t: t, box: box, isolate: options.Isolate, memory: 512 << 20}
}

func refused(t testing.TB, src lang.Source, options lang.BuildOptions) *lang.CompileError {
	t.Helper()
	_, err := try(t, src, options)
	failure, ok := errors.AsType[*lang.CompileError](err)
	if !ok {
		t.Fatalf("building %s: got %v, want a CE", src.Name, err)
	}
	return failure
}

func (a *answer) run(input string, env ...string) (run sandbox.Outcome, stdout, stderr string) {
	a.t.Helper()
	args, own := a.Command(a.memory, a.isolate)
	var out, messages bytes.Buffer
	run, err := a.box.Run(a.t.Context(), sandbox.Command{
		Args: args, Env: append(own, env...), Stdin: strings.NewReader(input), Stdout: &out, Stderr: &messages,
		Limits: sandbox.Limits{Time: time.Minute, Memory: a.memory, Output: 1 << 20},
	})
	if err != nil {
		a.t.Fatal(err)
	}
	return run, out.String(), messages.String()
}

// output is what a clean run prints.
func (a *answer) output(input string, env ...string) string {
	a.t.Helper()
	run, stdout, stderr := a.run(input, env...)
	if !run.Clean() {
		a.t.Fatalf("the run failed: %+v\n%s", run, stderr)
	}
	return stdout
}

func (a *answer) prints(want string) {
	a.t.Helper()
	if got := a.output(""); got != want {
		a.t.Errorf("printed %q, want %q", got, want)
	}
}

func wantError(t testing.TB, err error, key string, mentions ...string) {
	t.Helper()
	if got := phrase.Of(err); got.Key != key {
		t.Fatalf("got the error %v, want %s", err, key)
	}
	for _, want := range mentions {
		if !strings.Contains(err.Error(), want) {
			t.Errorf("the error %v does not mention %q", err, want)
		}
	}
}
