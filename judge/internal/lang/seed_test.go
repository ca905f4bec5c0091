//go:build unix

package lang_test

import (
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"example.com/paizajudge/judge/internal/testkit"
)

func TestUnchangedAnswersRepeatThemselves(t *testing.T) {
	for name, code := range map[string]string{
		"a.py":  "import random\nrandom.seed()\nprint(random.random(), random.Random().random(), set('abcdefgh'))",
		"a.rb":  "p rand, [*1..20].shuffle, Random.new.rand, Random.rand; srand; p rand",
		"a.js":  "console.log(Math.random(), Math.random())",
		"a.ts":  "console.log(Math.random(), Math.random())",
		"a.php": "<?php echo rand(), mt_rand(), random_int(1, 1 << 40), str_shuffle('abcdefgh');",
		"a.pl":  "use strict; my %h = map { $_, 1 } 'a'..'z'; print rand, keys %h; srand; print rand;",
		"a.sh":  "echo $RANDOM $RANDOM $RANDOM",
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			a := built(t, text(t, name, code), isolated)
			seen := map[string]bool{}
			for _, seed := range []string{"0", "1", "4294967296000", "9223372036854775807"} {
				first, second := a.output("", "JUDGE_SEED="+seed), a.output("", "JUDGE_SEED="+seed)
				if first != second || seen[first] {
					t.Errorf("seed %s printed %q, then %q; other seeds printed %v", seed, first, second, seen)
				}
				seen[first] = true
			}
			if first := a.output(""); first == a.output("", "JUDGE_SEED=") || seen[first] {
				t.Errorf("with no seed it is not random: %q", first)
			}
		})
	}
}

func TestPythonDrawsAsIfItHadSeededItself(t *testing.T) {
	virtualEnvironment(t, "")
	const seed = "9223372036854775807"
	want, err := exec.Command(testkit.Tool(t, "python3"), "-c", "import random; random.seed("+seed+"); print(random.randint(1, 10**9))").Output()
	if err != nil {
		t.Fatal(err)
	}
	for name, code := range map[string]string{
		"import random":                   "import random\nprint(random.randint(1, 10**9))",
		"from random import":              "from random import *\nprint(randint(1, 10**9))",
		"seed with no argument":           "from random import seed, randint\nseed()\nprint(randint(1, 10**9))",
		"a generator of its own":          "import random\nprint(random.Random().randint(1, 10**9))",
		"imported by another module":      "import tempfile, random\nprint(random.randint(1, 10**9))",
		"its own seed wins":               "import random\nrandom.seed(1)\nassert random.randint(1, 99) == 18\nrandom.seed(" + seed + ")\nprint(random.randint(1, 10**9))",
		"seeding again gives new numbers": "import random\nprint(random.randint(1, 10**9))\nassert len({random.seed() or random.random() for _ in range(9)}) == 9",
	} {
		t.Run(name, func(t *testing.T) {
			if got := built(t, text(t, "a.py", code), direct).output("", "JUDGE_SEED="+seed); got != string(want) {
				t.Errorf("got %q, want %q", got, want)
			}
		})
	}
}

// virtualEnvironment puts first on PATH a Python that has no packages but a .pth file, which it runs as it starts.
func virtualEnvironment(t *testing.T, pth string) {
	dir := t.TempDir()
	if output, err := exec.Command(testkit.Tool(t, "python3"), "-m", "venv", "--without-pip", dir).CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	packages, _ := filepath.Glob(filepath.Join(dir, "lib/*/site-packages"))
	testkit.Write(t, packages[0], tree{"start.pth": pth})
	firstOnPath(t, filepath.Join(dir, "bin"))
}

func TestPythonIsSeededThoughAPackageHasImportedRandomFirst(t *testing.T) {
	virtualEnvironment(t, "import random")
	a := built(t, text(t, "a.py", "import sys\nprint(sys.modules['random'].randint(1, 99))"), isolated)
	if got := a.output("", "JUDGE_SEED=1"); got != "18\n" {
		t.Errorf("got %q", got)
	}
}

func TestPythonThatDrawsNothingLoadsNothing(t *testing.T) {
	virtualEnvironment(t, "")
	a := built(t, text(t, "a.py", "import sys\nprint('random' in sys.modules, __name__)\nraise KeyError"), isolated)
	if _, stdout, stderr := a.run("", "JUDGE_SEED=1"); stdout != "False __main__\n" || strings.Count(stderr, "File ") != 1 {
		t.Errorf("stdout %q, stderr:\n%s", stdout, stderr)
	}
}
