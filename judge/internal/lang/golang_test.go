package lang_test

import (
	"path/filepath"
	"strings"
	"testing"

	"example.com/paizajudge/judge/internal/lang"
	"example.com/paizajudge/judge/internal/testkit"
)

// goMain is a program that prints an expression.
func goMain(importPath, expression string) string {
	return "package main\nimport (\n\"fmt\"\n\"" + importPath + "\"\n)\nfunc main() { fmt.Print(" + expression + ") }\n"
}

const pyrand = "example.com/paizajudge/solutions/pyrand"

func TestGoOutsideAModuleHasPyrand(t *testing.T) {
	built(t, text(t, "a.go", goMain(pyrand, "pyrand.New(1).RandInt(1, 99)")), isolated).prints("18")
}

func TestGoUsesItsModuleAsItIsOnDisk(t *testing.T) {
	for name, options := range map[string]lang.BuildOptions{"isolated": isolated, "direct": direct} {
		t.Run(name, func(t *testing.T) {
			dir := testkit.Tree(t, tree{
				"go.mod":                          "module example.com/paizajudge\n\ngo 1.22\n",
				"solutions/a/main.go":             goMain(pyrand, "pyrand.N()"),
				"solutions/pyrand/pyrand.go":      "package pyrand\nimport \"example.com/paizajudge/deep\"\nfunc N() int { return deep.N() }",
				"solutions/pyrand/pyrand_test.go": "broken",
				"deep/deep.go":                    "package deep\nfunc N() int { return 1 }",
			})
			prints := func(want string) {
				t.Helper()
				built(t, open(t, filepath.Join(dir, "solutions/a")), options).prints(want)
			}
			prints("1")
			// Since Go 1.22 each turn of a loop has its own variable.
			testkit.Write(t, dir, tree{"deep/deep.go": "package deep\nfunc N() int { var p []*int; for i := 2; i < 3; i++ { p = append(p, &i) }; return *p[0] }"})
			prints("2")
			testkit.Write(t, dir, tree{"go.mod": "module example.com/paizajudge\n\ngo 1.21\n"})
			prints("3")
		})
	}
}

func TestGoThatNeedsTheGoCommandIsNeverStale(t *testing.T) {
	t.Setenv("GOWORK", "off")
	dir := testkit.Tree(t, tree{
		"go.mod":       "module a\ngo 1.22\nrequire example.com/other v0.0.0\nreplace example.com/other => ./other\n",
		"main.go":      goMain("example.com/other", "other.Text"),
		"other/go.mod": "module example.com/other\ngo 1.22\n",
		"other/a.go":   "package other\nimport _ \"embed\"\n//go:embed text\nvar Text string",
	})
	for _, want := range []string{"1", "2"} {
		testkit.Write(t, dir, tree{"other/text": want})
		built(t, open(t, dir), direct).prints(want)
	}
}

func TestGoImportsThatCannotBeHadAreCompileErrors(t *testing.T) {
	for _, importPath := range []string{"example.com/nowhere", "C", "internal/abi", "container", "../x", "-x", "std", "syscall/js"} {
		if log := refused(t, text(t, "a.go", goMain(importPath, "1")), isolated).Log; !strings.Contains(log, "a.go:4") {
			t.Errorf("%s: the log is %q", importPath, log)
		}
	}
}
