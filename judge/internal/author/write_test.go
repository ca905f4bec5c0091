package author

import (
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"testing/iotest"

	"example.com/paizajudge/judge/internal/charset"
	"example.com/paizajudge/judge/internal/phrase"
	"example.com/paizajudge/judge/internal/problem"
	"example.com/paizajudge/judge/internal/testkit"
)

func TestMain(m *testing.M) { testkit.Main(m) }

type files = map[string]string

// OnDisk is for scaffold_test.go, which is outside the package so that it may import report.
var OnDisk = onDisk

// onDisk returns every file under dir, and every empty folder with a slash after its name.
func onDisk(t *testing.T, dir string) files {
	t.Helper()
	found := files{}
	err := fs.WalkDir(os.DirFS(dir), ".", func(name string, e fs.DirEntry, err error) error {
		if err != nil || name == "." {
			return err
		}
		if inside, _ := os.ReadDir(filepath.Join(dir, name)); e.IsDir() && len(inside) == 0 {
			found[name+"/"] = ""
		}
		if e.Type().IsRegular() {
			data, err := os.ReadFile(filepath.Join(dir, name))
			found[name] = string(data)
			return err
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return found
}

func write(root string, texts files, force bool) error {
	change := Change{Files: map[string]Opener{}, Force: force}
	for name, text := range texts {
		change.Files[name] = charset.InMemory([]byte(text))
	}
	return change.Apply(root)
}

func keyOf(err error) string { return phrase.Of(err).Key }

func TestAChangeIsWholeOrNothing(t *testing.T) {
	before := files{"p/1.in": "old", "p/2.in": "two", "keep": "kept"}
	fresh := charset.InMemory([]byte("new"))
	broken := func() (io.ReadCloser, error) { return io.NopCloser(iotest.ErrReader(phrase.Error("file:failed"))), nil }
	for _, row := range []struct {
		name    string
		change  Change
		refusal string
		after   files
	}{
		{"new files get their folders", Change{Files: map[string]Opener{"q/r/1.in": fresh}}, "",
			files{"p/1.in": "old", "p/2.in": "two", "keep": "kept", "q/r/1.in": "new"}},
		{"force replaces", Change{Files: map[string]Opener{"p/1.in": fresh}, Force: true}, "",
			files{"p/1.in": "new", "p/2.in": "two", "keep": "kept"}},
		{"force clears what it is told to", Change{Files: map[string]Opener{"p/1.in": fresh}, Force: true, Clear: []string{"p", "none"}}, "",
			files{"p/1.in": "new", "keep": "kept"}},
		{"nothing is cleared without force", Change{Files: map[string]Opener{"p/3.in": fresh}, Clear: []string{"p"}}, "",
			files{"p/1.in": "old", "p/2.in": "two", "keep": "kept", "p/3.in": "new"}},
		{"one existing file stops all", Change{Files: map[string]Opener{"a/new": fresh, "p/1.in": fresh}}, "author:exists", before},
		{"a folder is not replaced by a file", Change{Files: map[string]Opener{"p": fresh}, Force: true}, "author:is-folder", before},
		{"a name may not climb out", Change{Files: map[string]Opener{"a": fresh, "p/../../x": fresh}}, "author:outside", before},
		{"the root cannot be cleared", Change{Force: true, Clear: []string{"."}}, "author:outside", before},
		{"a source that breaks stops all", Change{Files: map[string]Opener{"p/1.in": fresh, "z": broken}, Force: true}, "file:failed", before},
		{"a late failure puts the old files back", Change{
			Files: map[string]Opener{"a/new": fresh, "keep": fresh, "z": fresh, "z/under-a-file": fresh}, Force: true, Clear: []string{"p"},
		}, "author:not-written", before},
	} {
		t.Run(row.name, func(t *testing.T) {
			root := testkit.Tree(t, before)
			if err := row.change.Apply(root); keyOf(err) != row.refusal || (err == nil) != (row.refusal == "") {
				t.Errorf("got %v, want %q", err, row.refusal)
			}
			if got := onDisk(t, root); !maps.Equal(got, row.after) {
				t.Errorf("left %v, want %v", got, row.after)
			}
		})
	}
}

func TestNothingIsWrittenThroughALink(t *testing.T) {
	root, outside := t.TempDir(), t.TempDir()
	if err := os.Symlink(outside, filepath.Join(root, "link")); err != nil {
		testkit.Missing(t, err)
	}
	if err := write(root, files{"link/x": ""}, true); err == nil || len(onDisk(t, outside)) > 0 {
		t.Errorf("got %v, and outside holds %v", err, onDisk(t, outside))
	}
}

func TestAFailureLeavesNoNewRoot(t *testing.T) {
	dir := t.TempDir()
	if err := write(filepath.Join(dir, "a", "b"), files{"x": "", "x/y": ""}, false); err == nil || len(onDisk(t, dir)) > 0 {
		t.Errorf("got %v, and left %v", err, onDisk(t, dir))
	}
}

func TestOfRivalWritersOneWinsWhole(t *testing.T) {
	root := t.TempDir()
	winners := make(chan string, 8)
	var writers sync.WaitGroup
	for i := range cap(winners) {
		writers.Go(func() {
			text := strings.Repeat("x", i+1)
			if write(root, files{"1.in": text, "1.out": text}, false) == nil {
				winners <- text
			}
		})
	}
	writers.Wait()
	if len(winners) != 1 {
		t.Fatalf("%d writers won", len(winners))
	}
	if text := <-winners; !maps.Equal(onDisk(t, root), files{"1.in": text, "1.out": text}) {
		t.Errorf("left %v", onDisk(t, root))
	}
}

func TestPlacesForAProblem(t *testing.T) {
	w := &problem.Workspace{Root: testkit.Tree(t, files{"cases/sum/1.in": "", "cases/levelup/c001/problem.toml": ""})}
	for refusal, ids := range map[string][]string{
		"":                      {"sum", "審判", "levelup/c002", "a b", "new/group/x", "console"},
		"author:bad-id":         {"", "..", "../x", "/x", "x/", ".x", "-x", `a\b`, "a:b", "a\nb", "x~", "x.bak", "nul", "COM1.x", "x ", "\xff"},
		"author:inside-problem": {"sum/part", "levelup/c001/x"},
		"author:is-group":       {"levelup"},
	} {
		for _, id := range ids {
			if err := CheckPlace(w, id); keyOf(err) != refusal {
				t.Errorf("%q: got %v, want %q", id, err, refusal)
			}
		}
	}
}
