//go:build unix

package lang_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"

	"example.com/paizajudge/judge/internal/lang"
	"example.com/paizajudge/judge/internal/testkit"
)

func emptyCache(t *testing.T) string {
	dir := t.TempDir()
	t.Setenv("JUDGE_CACHE", dir)
	return dir
}

func TestWhatMakesANewBuild(t *testing.T) {
	emptyCache(t)
	tools := t.TempDir()
	program(t, filepath.Join(tools, "compiler"), "echo $$ > made")
	firstOnPath(t, tools)
	flags, files, options := "", tree{"a.x": "use b.x", "b.x": "", "c.x": ""}, direct
	var last *answer
	var before string
	for _, c := range []struct {
		name    string
		change  func()
		rebuilt bool
	}{
		{"the first time", func() {}, true},
		{"nothing, in another folder", func() {}, false},
		{"a file that it does not use", func() { files["c.x"] = "1" }, false},
		{"its line ends", func() { files["a.x"] += "\r\n" }, true},
		{"a file that it uses", func() { files["b.x"] = "1" }, true},
		{"a flag", func() { flags = ", '-O'" }, true},
		{"the compiler", func() { program(t, filepath.Join(tools, "compiler"), "echo new $$ > made") }, true},
		{"a search path", func() { t.Setenv("XPATH", "/x") }, true},
		{"a program that changed its own files", func() { testkit.Write(t, last.Dir, tree{"made": "changed by a run"}) }, true},
		{"a cleaner of old files", func() { _ = os.Remove(filepath.Join(last.Dir, "made")) }, true},
		{"a damaged manifest", func() { testkit.Write(t, last.Dir, tree{"../manifest": "{"}) }, true},
		{"the sandbox", func() { options = isolated }, true},
	} {
		c.change()
		settings(t, "[[language]]\nid = 'x'\nextensions = ['.x']\nimports = ['use (\\S+)']\ninherit = ['XPATH']\nrun = ['cat', '{dir}/made']\nbuild = [['compiler'"+flags+"]]")
		src, err := lang.Open(filepath.Join(testkit.Tree(t, files), "a.x"), "")
		if err != nil {
			t.Fatal(err)
		}
		last = built(t, src, options)
		now := last.Dir + last.output("")
		if rebuilt := now != before; rebuilt != c.rebuilt {
			t.Errorf("%s: built anew is %v, want %v", c.name, rebuilt, c.rebuilt)
		}
		before = now
	}
}

func TestHeadersOutsideTheSourceAreNeverStale(t *testing.T) {
	dir := t.TempDir()
	const main = "\n#include <stdio.h>\nint main() { printf(\"%d\", N); }"
	testkit.Write(t, dir, tree{"in/up.c": `#include "../my lib/n.h"` + main, "in/path.c": "#include <n.h>" + main})
	t.Setenv("CPATH", filepath.Join(dir, "my lib"))
	for _, n := range []string{"1", "2"} {
		testkit.Write(t, dir, tree{"my lib/n.h": "#define N " + n})
		built(t, open(t, filepath.Join(dir, "in/up.c")), direct).prints(n)
		// A build that read a file which had only just changed is not kept; wait for one that is.
		src, previous := open(t, filepath.Join(dir, "in/path.c")), ""
		testkit.Await(t, "the build to be cached", func() bool {
			a := built(t, src, direct)
			a.prints(n)
			cached := a.Dir == previous
			previous = a.Dir
			return cached
		})
	}
}

func TestTheCacheIsBoundedAndKeepsWhatIsInUse(t *testing.T) {
	dir := emptyCache(t)
	t.Setenv("JUDGE_CACHE_MB", "4")
	held := built(t, script(t, "echo held > made"), direct)
	for i := range 12 {
		built(t, script(t, fmt.Sprintf("head -c 1000000 /dev/zero > made # %d", i)), direct).Close()
	}
	if kept, _ := filepath.Glob(filepath.Join(dir, "*/entries/*")); len(kept) < 3 || len(kept) > 5 {
		t.Errorf("%d entries of 1 MB are kept", len(kept))
	}
	if cleaned, err := lang.Clean(); err != nil || cleaned.InUse != 1 || cleaned.Bytes < 2e6 {
		t.Errorf("got %+v, %v", cleaned, err)
	}
	held.prints("held\n")
	held.Close()
	testkit.Write(t, dir, tree{"the user's own": ""})
	if _, err := lang.Clean(); err != nil {
		t.Fatal(err)
	}
	if left, _ := os.ReadDir(dir); len(left) != 1 || left[0].Name() != "the user's own" {
		t.Errorf("left behind: %v", left)
	}
}

func TestBuildsAndCleaningSideBySide(t *testing.T) {
	emptyCache(t)
	sources := []lang.Source{script(t, "printf 0 > made"), script(t, "printf 1 > made")}
	var group sync.WaitGroup
	for worker := range 6 {
		group.Go(func() {
			for i := range 15 {
				p, err := lang.Build(t.Context(), sources[(worker+i)%2], direct)
				if err != nil {
					t.Error(err)
					return
				}
				_, cleaning := lang.Clean()
				if made, err := os.ReadFile(filepath.Join(p.Dir, "made")); string(made) != fmt.Sprint((worker+i)%2) || cleaning != nil {
					t.Errorf("got %q, %v; cleaning gave %v", made, err, cleaning)
				}
				p.Close()
			}
		})
	}
	group.Wait()
}

func TestAKillInMidBuildLeavesNothingThatIsTrusted(t *testing.T) {
	const code = `echo half > made; if [ ! -e "$HOME/began" ]; then touch "$HOME/began"; sleep 1000; fi; echo whole > made`
	if os.Getenv("TO_BE_KILLED") != "" {
		t.Setenv("JUDGE_CACHE", os.Getenv("TO_BE_KILLED"))
		built(t, script(t, code), direct)
	}
	dir, home := emptyCache(t), t.TempDir()
	t.Setenv("HOME", home)
	judge := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$")
	judge.Env = append(os.Environ(), "TO_BE_KILLED="+dir, "TMPDIR="+t.TempDir())
	if err := judge.Start(); err != nil {
		t.Fatal(err)
	}
	testkit.Await(t, "the build to begin", func() bool {
		_, err := os.Stat(filepath.Join(home, "began"))
		return err == nil
	})
	if cleaned, err := lang.Clean(); err != nil || cleaned.InUse != 1 {
		t.Errorf("another judge's build was not left alone: %+v, %v", cleaned, err)
	}
	_ = judge.Process.Signal(syscall.SIGKILL)
	_ = judge.Wait()
	a := built(t, script(t, code), direct)
	a.prints("whole\n")
	a.Close()
	if _, err := lang.Clean(); err != nil {
		t.Fatal(err)
	}
	if left, _ := os.ReadDir(dir); len(left) > 0 {
		t.Errorf("left behind: %v", left)
	}
}

func TestAFailedBuildLeavesNothing(t *testing.T) {
	dir := emptyCache(t)
	_ = refused(t, script(t, "mkdir -p a/b; chmod 0 a .; exit 1"), isolated)
	if left, _ := filepath.Glob(filepath.Join(dir, "*/entries/*")); len(left) > 0 {
		t.Errorf("left behind: %v", left)
	}
}

func TestACacheThatCannotBeWrittenIsAClearError(t *testing.T) {
	dir := filepath.Join(testkit.Tree(t, tree{"file": ""}), "file")
	t.Setenv("JUDGE_CACHE", dir)
	_, err := try(t, text(t, "a.py", ""), direct)
	wantError(t, err, "lang:cache", dir)
}

func TestThePrecompiledHeader(t *testing.T) {
	dir := emptyCache(t)
	// With -H the log lists the headers that were read, and marks a precompiled one with "!". This header is small:
	// at the lowest priority, on a busy machine, the real one takes minutes.
	tools := testkit.Tree(t, tree{"lib/bits/stdc++.h": "#include <cstdio>"})
	program(t, filepath.Join(tools, "bin/g++"), fmt.Sprintf(`exec %s -H -isystem %q/lib "$@"`, testkit.Tool(t, "g++"), tools))
	firstOnPath(t, filepath.Join(tools, "bin"))
	const include = "#include <bits/stdc++.h>\n"
	uses := func(start string) bool {
		t.Helper()
		a := built(t, text(t, "a.cpp", start+`int main() { std::printf("a"); }`), isolated)
		a.prints("a")
		return strings.HasPrefix(a.Log, "! ")
	}
	if uses(include) {
		t.Error("the first build waited for it")
	}
	testkit.Await(t, "the header to be precompiled", func() bool {
		ready, _ := filepath.Glob(filepath.Join(dir, "*/entries/*/files/ready"))
		if len(ready) != 1 {
			t.Fatalf("got %v", ready)
		}
		info, err := os.Stat(ready[0])
		return err == nil && info.Size() > 0
	})
	if !uses("// 審判\n/* a * b */ " + include + include) {
		t.Error("it is not used after comments")
	}
	if uses("#pragma GCC optimize(\"O0\")\n" + include) {
		t.Error("it is used after a pragma, which it would ignore")
	}
	headers, _ := filepath.Glob(filepath.Join(dir, "*/entries/*/files/bits/*.gch"))
	if err := os.Truncate(headers[0], 100<<10); err != nil {
		t.Fatal(err)
	}
	if uses("// damaged\n" + include) {
		t.Error("a damaged one is used")
	}
}

func BenchmarkAWarmBuild(b *testing.B) {
	for _, src := range []lang.Source{open(b, filepath.Join(testkit.Root(), "solutions", "ninja")), text(b, "a.cpp", "#include <iostream>\nint main() {}"), text(b, "a.py", "")} {
		built(b, src, direct)
		b.Run(src.Language.ID, func(b *testing.B) {
			for b.Loop() {
				p, _ := lang.Build(b.Context(), src, direct)
				p.Close()
			}
		})
	}
}
