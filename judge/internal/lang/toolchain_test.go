//go:build unix

package lang_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"example.com/paizajudge/judge/internal/lang"
	"example.com/paizajudge/judge/internal/testkit"
)

func TestAMissingToolchainSaysHowToInstallIt(t *testing.T) {
	src := text(t, "a.rb", "1")
	t.Setenv("PATH", t.TempDir())
	_, err := try(t, src, direct)
	wantError(t, err, "lang:missing", "Ruby", "ruby-lang.org")
	if proof := src.Language.Prove(t.Context(), direct); proof.Status != lang.Missing {
		t.Errorf("%+v", proof)
	}
}

func TestABrokenToolchainIsNoCompileError(t *testing.T) {
	src, dir := text(t, "a.c", "int main() {}"), t.TempDir()
	program(t, filepath.Join(dir, "gcc"), "echo 'cannot execute cc1'; exit 1")
	firstOnPath(t, dir)
	_, err := try(t, src, direct)
	wantError(t, err, "lang:broken", "cannot execute cc1")
	if proof := src.Language.Prove(t.Context(), direct); proof.Status != lang.Broken {
		t.Errorf("%+v", proof)
	}
}

func TestCIsStaticWhereItCanBe(t *testing.T) {
	src := text(t, "a.c", "#include <stdio.h>\n#include <sys/auxv.h>\nint main() { puts(getauxval(AT_BASE) ? \"dynamic\" : \"static\"); }")
	built(t, src, direct).prints("static\n")
	dir := t.TempDir()
	program(t, filepath.Join(dir, "gcc"), `case "$*" in *-static*) echo "ld: cannot find -lc"; exit 1;; esac; exec `+testkit.Tool(t, "gcc")+` "$@"`)
	firstOnPath(t, dir)
	a := built(t, src, direct)
	a.prints("dynamic\n")
	if a.Log != "" {
		t.Errorf("the log is %q", a.Log)
	}
}

func TestJavaRunsOnTheJDKThatCompiledIt(t *testing.T) {
	l, dir := installed(t, "java"), t.TempDir()
	program(t, filepath.Join(dir, "java"), `case "$*" in *-version) echo "$0";; *) echo too old; exit 1;; esac`)
	firstOnPath(t, dir)
	if proof := l.Prove(t.Context(), direct); proof.Status != lang.Works {
		t.Errorf("%+v", proof)
	}
}

// versionManager makes a home folder like plenv's, with two versions of Perl that print their own numbers.
// It returns that folder, and a count of the times that the shim has run.
func versionManager(t *testing.T) (home string, asked func() int) {
	perl := testkit.Tool(t, "perl")
	home = testkit.Tree(t, tree{".plenv/version": "1", "secret": "", ".plenv/versions/1/lib/version": "1", ".plenv/versions/2/lib/version": "2"})
	root := filepath.Join(home, ".plenv")
	for _, version := range []string{"1", "2"} {
		prefix := filepath.Join(root, "versions", version)
		program(t, filepath.Join(prefix, "bin/perl"), fmt.Sprintf(`[ "$1" = -e ] && exec echo "$0"; cat %q/lib/version; exec %s "$@"`, prefix, perl))
	}
	program(t, filepath.Join(root, "shims/perl"), fmt.Sprintf(`echo >> %q/asked
		exec %q/versions/${PLENV_VERSION:-$(cat .perl-version 2> /dev/null || cat %[2]q/version)}/bin/perl "$@"`, home, root))
	if err := os.Chmod(home, 0o700); err != nil {
		t.Fatal(err)
	}
	t.Setenv("HOME", home)
	t.Chdir(t.TempDir())
	firstOnPath(t, filepath.Join(root, "shims"))
	return home, func() int {
		lines, _ := os.ReadFile(filepath.Join(home, "asked"))
		return len(lines)
	}
}

func TestAShimIsAskedOnceAndOnlyItsToolchainIsShown(t *testing.T) {
	home, asked := versionManager(t)
	src := text(t, "a.pl", fmt.Sprintf(`print grep { -e "%s/$_" } qw(secret .plenv/shims .plenv/versions/2)`, home))
	for range 2 {
		built(t, src, isolated).prints("1")
	}
	if asked() != 1 {
		t.Errorf("the shim ran %d times", asked())
	}
}

func TestAChangeOfVersionIsNoticed(t *testing.T) {
	for name, change := range map[string]func(t *testing.T, home string){
		"by the manager's setting": func(t *testing.T, home string) { testkit.Write(t, home, tree{".plenv/version": "2\n"}) },
		"by a file in this folder": func(t *testing.T, _ string) { testkit.Write(t, ".", tree{".perl-version": "2"}) },
		"by a variable":            func(t *testing.T, _ string) { t.Setenv("PLENV_VERSION", "2") },
	} {
		t.Run(name, func(t *testing.T) {
			home, _ := versionManager(t)
			src := text(t, "a.pl", "")
			built(t, src, direct).prints("1")
			change(t, home)
			built(t, src, direct).prints("2")
		})
	}
	t.Run("to one that is not installed", func(t *testing.T) {
		versionManager(t)
		l := installed(t, "perl")
		t.Setenv("PLENV_VERSION", "3")
		wantError(t, l.Installed(), "lang:broken", "versions/3")
	})
}

func TestAProgramInTheHomeFoldersBinDoesNotShowTheHomeFolder(t *testing.T) {
	home := testkit.Tree(t, tree{"lib/x": "", "secret": ""})
	program(t, filepath.Join(home, "bin/peek"), fmt.Sprintf("ls %q", home))
	t.Setenv("HOME", home)
	peeks(t, filepath.Join(home, "bin"), "bin\nlib\n")
}

func TestAnNpmPackageIsShownWithThoseBesideIt(t *testing.T) {
	project := testkit.Tree(t, tree{"node_modules/beside/x": "", "secret": ""})
	program(t, filepath.Join(project, "node_modules/peek/bin/peek"), fmt.Sprintf("cd %q; echo * */*", project))
	peeks(t, filepath.Join(project, "node_modules/peek/bin"), "node_modules node_modules/beside node_modules/peek\n")
}

// peeks runs the program called peek in a folder as a language's interpreter, in the sandbox.
func peeks(t *testing.T, bin, want string) {
	t.Helper()
	firstOnPath(t, bin)
	settings(t, "[[language]]\nid = 'peek'\nextensions = ['.peek']\nrun = ['peek']")
	src, err := lang.FromText("a.peek", nil, "")
	if err != nil {
		t.Fatal(err)
	}
	built(t, src, isolated).prints(want)
}

func TestUsersOwnLanguages(t *testing.T) {
	const awk = "[[language]]\r\nid = 'awk'\r\nextensions = ['.awk']\r\nrun = ['no-such-awk|awk', '-f', '{source}']\r\n"
	t.Run("one is added, from a file saved on Windows", func(t *testing.T) {
		testkit.Tool(t, "awk")
		settings(t, "\uFEFF"+awk+"starter = '{ print }'")
		l, ok := lang.ByFile("a.awk")
		if !ok || l.Name != "awk" || l.TimeFactor != 1 {
			t.Fatalf("got %+v", l)
		}
		if proof := l.Prove(t.Context(), isolated); proof.Status != lang.Works {
			t.Errorf("%+v", proof)
		}
	})
	t.Run("one replaces the built-in language of its id", func(t *testing.T) {
		settings(t, "[[language]]\nid = 'python3'\nextensions = ['.py']\nrun = ['cat', '{source}']")
		built(t, text(t, "a.py", "not run"), direct).prints("not run")
	})
	for name, c := range map[string]struct{ toml, key, mention string }{
		"an unknown key":   {awk + "compile = 1", "lang:settings-key", "5, language.compile"},
		"a wrong type":     {awk + "build = 'cc a.c'", "lang:settings-syntax", ", 5, "},
		"no id":            {strings.Replace(awk, "'awk'", "''", 1), "lang:settings", "settings-id"},
		"no dot":           {strings.Replace(awk, ".awk", "awk", 1), "lang:settings", "settings-extensions"},
		"an empty step":    {awk + "build = [[]]", "lang:settings", "settings-command"},
		"a negative time":  {awk + "time_factor = -1", "lang:settings", "settings-factor"},
		"a bad expression": {awk + "entry_point = '('", "lang:settings", "missing closing"},
	} {
		t.Run(name+" is an error that names the file", func(t *testing.T) {
			settings(t, c.toml)
			_, err := lang.FromText("a.py", nil, "")
			wantError(t, err, c.key, "languages.toml", c.mention)
		})
	}
}

func TestTheUsersLanguagesAreReadOnce(t *testing.T) {
	const awk = "[[language]]\nid = 'awk'\nextensions = ['.awk']\nrun = ['awk']\n"
	save := func(toml string) { testkit.Write(t, os.Getenv("JUDGE_HOME"), tree{"languages.toml": toml}) }

	settings(t, "not TOML")
	_, err := lang.All()
	wantError(t, err, "lang:settings-syntax")

	save(awk)
	first, err := lang.ByID("awk")
	if err != nil {
		t.Fatalf("the mended file was not read: %v", err)
	}

	save("not TOML")
	all, err := lang.All()
	if err != nil || all[0] != first {
		t.Fatalf("All read the file again: %v", err)
	}
	byID, _ := lang.ByID("awk")
	byFile, _ := lang.ByFile("a.awk")
	if byID != first || byFile != first {
		t.Errorf("ByID gave %p and ByFile %p, want %p", byID, byFile, first)
	}

	settings(t, "")
	if _, found := lang.ByFile("a.awk"); found {
		t.Error("another home folder has the languages of the first")
	}
}
