// Package checkout has only tests: those of the Makefile, run on a copy of the checkout that a user has been busy in.
package checkout

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"example.com/paizajudge/judge/internal/builtin"
	"example.com/paizajudge/judge/internal/testkit"
)

func TestMain(m *testing.M) { testkit.Main(m) }

const threeStrikes, out = "3\nstrike\nstrike\nstrike\n", "strike!\nstrike!\nout!\n"

// dropped holds what upsets go:embed, go build ./... or a Makefile that lists files.
var dropped = map[string]string{
	"cases/umpire/テスト１.in": threeStrikes, "cases/umpire/テスト１.out": out,
	"cases/umpire/it's.in": threeStrikes, "cases/umpire/it's.out": out,
	"cases/umpire/a b$(c):d.in": threeStrikes, "cases/umpire/a b$(c):d.out": out,
	"cases/審判/1.in": "", "cases/審判/1.out": "審判\n",
	"solutions/審判/main.go":               "package main\n\nimport \"fmt\"\n\nfunc main() { fmt.Println(\"審判\") }\n",
	"solutions/umpire/answer.cpp":        "int main() {}\n",
	"solutions/umpire/answer.go":         "package main\n\nfunc main() {}\n",
	"solutions/umpire/mine_test.go":      "this is not Go\n",
	"solutions/scrap (1)/unfinished.go":  "package main\n\nimport \"github.com/not/required\"\n",
	"solutions/ninja/go.mod":             "module ninja\n\ngo 1.26\n",
	"solutions/go.mod":                   "module answers\n\ngo 1.26\n",
	"cases/go.mod":                       "module cases\n",
	"cases/damage/validator/attempt.cpp": "int main() {}\n",
}

type checkout struct {
	*testing.T
	dir string
}

// newCheckout copies what we ship, and none of what the user has put in this checkout. The copy always has one path,
// or Go could reuse nothing that it compiled for an earlier run.
func newCheckout(t *testing.T) checkout {
	t.Helper()
	testkit.Tool(t, "make")
	dir, root := filepath.Join(testkit.Root(), "bin", "test", "check out"), os.DirFS(testkit.Root())
	if err := os.RemoveAll(dir); err != nil {
		t.Fatal(err)
	}
	if err := os.CopyFS(dir, builtin.FS()); err != nil {
		t.Fatal(err)
	}
	files := map[string]string{}
	for top := range strings.FieldsSeq(`Makefile go.mod go.sum .golangci.yml README.md docs cmd judge
		solutions/umpire/main_test.go solutions/ninja/main_test.go solutions/damage/main_test.go
		solutions/pyrand/pyrand_test.go solutions/pyrand/testdata/vectors.jsonl`) {
		err := fs.WalkDir(root, top, func(name string, entry fs.DirEntry, err error) error {
			switch {
			case err != nil:
				return err
			case entry.Name() == "node_modules" || entry.Name() == "testdata":
				return fs.SkipDir
			case entry.Type().IsRegular():
				data, err := fs.ReadFile(root, name)
				files[name] = string(data)
				return err
			}
			return nil
		})
		if err != nil {
			t.Fatal(err)
		}
	}
	testkit.Write(t, dir, files)
	testkit.Write(t, dir, dropped)
	return checkout{t, dir}
}

func (c checkout) run(name string, body func(checkout)) {
	c.Run(name, func(t *testing.T) { body(checkout{t, c.dir}) })
}

func (c checkout) try(dir string, args ...string) (string, error) {
	cmd := exec.CommandContext(c.Context(), args[0], args[1:]...)
	// The make that runs this test passes its own variables on, and the copy is no git checkout for CI to check.
	cmd.Dir, cmd.Env = dir, append(os.Environ(), "MAKEFLAGS=", "MAKELEVEL=", "ARGS=", "P=", "DESTDIR=", "CI=", "PWD="+dir)
	output, err := cmd.CombinedOutput()
	return string(output), err
}

// prints runs a command that must succeed and mention each of wants.
func (c checkout) prints(dir string, args []string, wants ...string) string {
	c.Helper()
	output, err := c.try(dir, args...)
	if err != nil {
		c.Fatalf("%q: %v\n%s", args, err, output[max(0, len(output)-4000):])
	}
	for _, want := range wants {
		if !strings.Contains(output, want) {
			c.Errorf("%q does not mention %q:\n%s", args, want, output)
		}
	}
	return output
}

func makes(args ...string) []string { return append([]string{"make", "VERSION=v1.2.3"}, args...) }

func TestMakefile(t *testing.T) {
	c := newCheckout(t)

	c.run("make judge judges what was dropped in", func(c checkout) {
		c.prints(c.dir, makes("judge", "ARGS=-v"), "テスト１", "it's", "a b$(c):d", "審判", "ninja", "damage")
	})
	c.run("P picks problems, and an unchanged judge is not built again", func(c checkout) {
		if output := c.prints(c.dir, makes("judge", "P=ninja"), "ninja"); strings.Contains(output, "umpire") || strings.Contains(output, "go build") {
			c.Error(output)
		}
	})
	c.run("a judge that lost a file is built again", func(c checkout) {
		if err := os.Remove(filepath.Join(c.dir, "judge", "internal", "checkout", "makefile_test.go")); err != nil {
			c.Fatal(err)
		}
		c.prints(c.dir, makes("build"), "go build")
	})
	c.run("make test passes", func(c checkout) {
		c.prints(c.dir, makes("test", "PACKAGES=./judge/internal/builtin/pack"), "ok  \texample.com/paizajudge/solutions/umpire")
		c.prints(c.dir, makes("test", "ARGS=-n")) // loads every package, but spares running the whole suite twice
	})
	c.run("make lint passes", func(c checkout) {
		testkit.Tool(c, "golangci-lint")
		c.prints(c.dir, makes("lint", "PACKAGES=./judge/internal/builtin/pack"), "0 issues")
	})
	c.run("make install puts the judge under PREFIX", func(c checkout) {
		prefix := filepath.Join(c.TempDir(), "my programs")
		c.prints(c.dir, makes("install", "PREFIX="+prefix))
		c.prints(prefix, []string{filepath.Join(prefix, "bin", "judge"), "version"}, "v1.2.3")
	})
	c.run("the judge from make dist needs no checkout", func(c checkout) {
		// With -trimpath, Go would compile every library once more.
		c.prints(c.dir, makes("dist", "DIST_FLAGS=", "PLATFORMS="+runtime.GOOS+"/"+runtime.GOARCH))
		name, unpacked := "judge-v1.2.3-"+runtime.GOOS+"-"+runtime.GOARCH, c.TempDir()
		c.prints(unpacked, []string{testkit.Tool(c, "tar"), "xzf", filepath.Join(c.dir, "bin", "dist", name+".tar.gz")})
		c.prints(unpacked, []string{"cat", name + "/LICENCES.txt"}, "The Go Authors", "github.com/spf13/cobra@")
		c.prints(c.TempDir(), []string{filepath.Join(unpacked, name, "judge"), "test", "umpire", "ninja", "damage"}, "35/35")
	})
	c.run("a broken line of a solution fails, and is shown", func(c checkout) {
		solution, err := fs.ReadFile(builtin.FS(), "solutions/umpire/main.go")
		if err != nil {
			c.Fatal(err)
		}
		testkit.Write(c, c.dir, map[string]string{"solutions/umpire/main.go": strings.Replace(string(solution), `"out!"`, `"out?"`, 1)})
		if output, err := c.try(c.dir, makes("judge", "P=umpire")...); err == nil || !strings.Contains(output, "line 5") || !strings.Contains(output, "out?") {
			c.Errorf("got %v\n%s", err, output)
		}
	})
}
