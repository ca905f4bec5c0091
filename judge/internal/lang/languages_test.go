package lang_test

import (
	"io/fs"
	"os"
	"slices"
	"strings"
	"testing"

	"example.com/paizajudge/judge/internal/builtin"
	"example.com/paizajudge/judge/internal/lang"
)

// crashes holds, for each language, an answer that fails as it runs, on its second line. Those that are traced must
// then be told their own file's name and that line.
var crashes = map[string]struct{ code, trace string }{
	"go":           {"package main\nfunc main() { panic(1) }", ":2"},
	"c":            {"#include <assert.h>\nint main() { assert(0); }", ":2"},
	"cpp":          {"#include <cassert>\nint main() { assert(0); }", ":2"},
	"python3":      {"import random\nrandom.random() / 0", `", line 2`},
	"ruby":         {"rand\nraise 'no'", ":2"},
	"php":          {"<?php\nthrow new Exception();", ":2"},
	"perl":         {"rand;\ndie;", " line 2"},
	"javascript":   {"Math.random();\nnull.x;", ":2"},
	"typescript":   {"const unused: number = 1; interface A {}\nthrow new Error();", ":2"},
	"java":         {"public class Other {\npublic static void main(String[] a) { throw new Error(); } }", ":2"},
	"rust":         {"fn main() {\npanic!() }", ":2"},
	"csharp":       {"class A {\nstatic void Main() { throw new System.Exception(); } }", ""},
	"bash":         {"true\nno-such-command", ": line 2"},
	"pypy3":        {"import random\nrandom.random() / 0", `", line 2`},
	"kotlin":       {"fun main() {\nthrow Error() }", ":2"},
	"scala":        {"object A {\ndef main(a: Array[String]): Unit = throw new Error() }", ":2"},
	"swift":        {"\nfatalError()", ":2"},
	"haskell":      {"main :: IO ()\nmain = error \"no\"", ":2"},
	"objective-c":  {"#include <assert.h>\nint main() { assert(0); }", ":2"},
	"d":            {"void main() {\nthrow new Exception(\"no\"); }", "(2)"},
	"erlang":       {"-module(main). -export([main/0]).\nmain() -> error(no).", ""},
	"elixir":       {"\nraise \"no\"", ":2"},
	"clojure":      {"\n(/ 1 0)", ":2"},
	"r":            {"\nstop('no')", ""},
	"coffeescript": {"a = 1\nthrow new Error", ":2"},
	"scheme":       {"\n(error \"no\")", ""},
	"commonlisp":   {"\n(error \"no\")", ""},
	"cobol":        {"PROGRAM-ID. A.\nPROCEDURE DIVISION. CALL \"nothing\".", ""},
	"lua":          {"\nerror('no')", ""},
}

func TestEveryLanguage(t *testing.T) {
	all, err := lang.All()
	if err != nil || len(all) < 20 {
		t.Fatalf("got %d languages, %v", len(all), err)
	}
	for _, l := range all {
		t.Run(l.ID, func(t *testing.T) {
			t.Parallel()
			installed(t, l.ID)
			name := `-審判 (1) it's "$x"` + l.Extensions[0]
			source := func(name, code string) lang.Source {
				src, err := lang.FromText(name, []byte(code), l.ID)
				if err != nil {
					t.Fatal(err)
				}
				return src
			}
			t.Run("the starter copies a line of Japanese", func(t *testing.T) {
				if proof := l.Prove(t.Context(), isolated); proof.Status != lang.Works || proof.Version == "" {
					t.Errorf("%+v", proof)
				}
			})
			t.Run("an answer saved on Windows under an awkward name passes all of umpire", func(t *testing.T) {
				code, err := os.ReadFile("testdata/umpire/" + l.ID + ".txt")
				if err != nil {
					t.Fatal(err)
				}
				passesUmpire(t, built(t, source(name, "\uFEFF"+strings.ReplaceAll(string(code), "\n", "\r\n")), isolated))
			})
			t.Run("a syntax error is a CE that names the file", func(t *testing.T) {
				if len(l.Build) == 0 && l.ID != "go" {
					t.Skip("this language has no check before it runs")
				}
				if log := refused(t, source("答え"+l.Extensions[0], "<?php ) ( ]\n"), isolated).Log; log == "" || strings.Contains(log, "builds-v") ||
					slices.Contains(proved, l.ID) && !strings.Contains(log, "答え") {
					t.Errorf("the log is %q", log)
				}
			})
			t.Run("a crash is an RE at the answer's own file and line", func(t *testing.T) {
				crash, name := crashes[l.ID], "crash"+l.Extensions[0]
				run, stdout, stderr := built(t, source(name, crash.code+"\n"), isolated).run("", "JUDGE_SEED=1")
				if run.ExitCode == 0 || run.Exceeded != "" || stdout != "" || crash.trace != "" && !strings.Contains(stderr, name+crash.trace) {
					t.Errorf("%+v, stdout %q, stderr:\n%s", run, stdout, stderr)
				}
			})
		})
	}
}

func passesUmpire(t *testing.T, a *answer) {
	t.Helper()
	inputs, _ := fs.Glob(builtin.FS(), "cases/umpire/*.in")
	if len(inputs) != 35 {
		t.Fatalf("umpire has %d cases", len(inputs))
	}
	for _, name := range inputs {
		input, _ := fs.ReadFile(builtin.FS(), name)
		want, _ := fs.ReadFile(builtin.FS(), strings.TrimSuffix(name, ".in")+".out")
		if got := a.output(string(input), "JUDGE_SEED=0"); got != string(want) {
			t.Fatalf("%s: got %q, want %q", name, got, want)
		}
	}
}
