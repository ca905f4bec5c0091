package lang_test

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"pgregory.net/rapid"

	"example.com/paizajudge/judge/internal/lang"
	"example.com/paizajudge/judge/internal/testkit"
)

type tree = map[string]string

func namesOf(src lang.Source) string {
	var names []string
	for _, f := range src.Files {
		names = append(names, f.Name)
	}
	return strings.Join(names, " ")
}

func TestOpen(t *testing.T) {
	const cMain, javaMain = "int main() {}", "class A { public static void main(String[] a) {} }"
	for _, c := range []struct {
		name           string
		files          tree
		open, language string
		want           string // the files, entry first; or an error's key
	}{
		{"main.go wins over answer.cpp beside it", tree{"main.go": "", "answer.cpp": cMain}, ".", "", "main.go"},
		{"a language picks among them", tree{"main.go": "", "answer.cpp": cMain}, ".", "c++", "answer.cpp"},
		{"the only source is the entry", tree{"審判.rb": "", "README.md": "", "a.out": ""}, ".", "", "審判.rb"},
		{"tests, testdata and hidden files are no part of it",
			tree{"a.go": "", "a_test.go": "", "testdata/main.py": "", ".a.go": "", "__MACOSX/._a.go": ""}, ".", "", "a.go"},
		{"the one that defines main is the entry", tree{"a.c": "int f();", "b.c": cMain, "a.h": ""}, ".", "", "b.c a.c a.h"},
		{"the one that no other imports is the entry", tree{"a.py": "", "b.py": "import a"}, ".", "", "b.py a.py"},
		{"an entry may lie deep in a project", tree{"src/jp/App.java": javaMain, "src/Util.java": ""}, ".", "", "src/jp/App.java src/Util.java"},
		{"main on top wins over one below", tree{"main.py": "", "old/main.py": ""}, ".", "", "main.py old/main.py"},
		{"two called main are refused", tree{"main.go": "func main() {}", "main.py": ""}, ".", "", "lang:many-entries"},
		{"two programs are refused", tree{"a.c": cMain, "b.c": cMain}, ".", "", "lang:many-entries"},
		{"a folder with no source is refused", tree{"notes.txt": ""}, ".", "", "lang:no-source"},
		{"a file brings the headers that it includes, and no others",
			tree{"a.cpp": `#include "lib/x.h"`, "lib/x.h": `#include "y.hpp"`, "lib/y.hpp": `#include "x.h"`, "z.h": ""}, "a.cpp", "", "a.cpp lib/x.h lib/y.hpp"},
		{"a file brings nothing from above it, and no case",
			tree{"in/a.c": "#include \"../x.h\"\n#include \"1.out\"", "x.h": "", "in/1.out": ""}, "in/a.c", "", "a.c"},
		{"Python brings its modules and packages",
			tree{"a.py": "import os, b as c\nfrom p import (\n q)", "b.py": "", "p/__init__.py": "", "p/q.py": "import d", "d.py": "", "e.py": ""},
			"a.py", "", "a.py b.py p/__init__.py p/q.py d.py"},
		{"Rust brings its modules", tree{"a.rs": "mod b;", "b.rs": "pub mod c;", "b/c.rs": ""}, "a.rs", "", "a.rs b.rs b/c.rs"},
		{"an extension may be in capitals", tree{"A.PY": ""}, "A.PY", "", "A.PY"},
		{"an unknown extension is refused", tree{"a.txt": ""}, "a.txt", "", "lang:unknown-file"},
		{"unless the language is named", tree{"a.txt": ""}, "a.txt", "Python", "a.txt"},
		{"an unknown language is refused", tree{"a.py": ""}, "a.py", "cobra", "lang:unknown-id"},
		{"1 MB is allowed", tree{"a.py": strings.Repeat("#", 1<<20)}, "a.py", "", "a.py"},
		{"a byte more is refused", tree{"a.py": strings.Repeat("#", 1<<20+1)}, "a.py", "", "lang:too-big"},
	} {
		t.Run(c.name, func(t *testing.T) {
			dir := testkit.Tree(t, c.files)
			for _, open := range []func() (lang.Source, error){
				func() (lang.Source, error) { return lang.Open(filepath.Join(dir, c.open), c.language) },
				func() (lang.Source, error) { return lang.OpenFS(os.DirFS(dir), c.open, c.language) },
			} {
				src, err := open()
				if strings.HasPrefix(c.want, "lang:") {
					wantError(t, err, c.want)
				} else if err != nil || namesOf(src) != c.want || src.Entry != src.Files[0].Name {
					t.Errorf("got %q, %v; want %q", namesOf(src), err, c.want)
				}
			}
		})
	}
}

func TestOpenRefusesWhatIsNoFile(t *testing.T) {
	if _, err := lang.Open(filepath.Join(t.TempDir(), "a.py"), ""); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("a missing file gave %v", err)
	}
	_, err := lang.OpenFS(fstest.MapFS{"a.py": {Mode: fs.ModeNamedPipe}}, "a.py", "")
	wantError(t, err, "lang:not-regular", "a.py")
}

func TestFromText(t *testing.T) {
	for name, want := range map[string]string{"": "Main.java", "-": "Main.java", "../../x/A.java": "A.java", "..": "Main.java"} {
		if src, err := lang.FromText(name, nil, "java"); err != nil || src.Entry != want {
			t.Errorf("%q became %q, %v; want %q", name, src.Entry, err, want)
		}
	}
	_, err := lang.FromText("-", nil, "")
	wantError(t, err, "lang:no-language")
}

func TestFromFilesRefusesNamesThatNoFolderCouldHold(t *testing.T) {
	for _, names := range [][]string{
		{"../a.py"}, {"/a.py"}, {"a/../../b.py"}, {"a//b.py"}, {""}, {"a\x00.py"}, {"a.py", "a.py"}, {"a.py", "a.py/b.py"},
		{".judge/seed.py"}, {strings.Repeat("a", 300) + ".py"},
	} {
		var files []lang.File
		for _, name := range names {
			files = append(files, lang.File{Name: name})
		}
		_, err := lang.FromFiles("answer", files, "python3")
		wantError(t, err, "lang:bad-name")
	}
	_, err := lang.FromFiles("answer", make([]lang.File, 1001), "python3")
	wantError(t, err, "lang:too-many")
}

func TestASourceSurvivesBeingStored(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		data := rapid.SliceOf(rapid.Byte()).Draw(t, "data")
		src, err := lang.FromText(rapid.StringMatching(`[-a-z審 '"@]{1,8}\.(py|c|java)`).Draw(t, "name"), slices.Clone(data), "")
		if err != nil {
			t.Fatal(err)
		}
		again, err := lang.FromFiles(src.Name, src.Files, src.Language.ID)
		if err != nil || again.Entry != src.Entry || !bytes.Equal(again.Files[0].Data, data) || again.Bytes() != len(data) {
			t.Fatalf("got %+v, %v", again, err)
		}
	})
}

func FuzzImports(f *testing.F) {
	f.Add("#include \"../secret.h\"\nfrom .. import secret\nmod b;\nrequire('./b')")
	f.Fuzz(func(t *testing.T, code string) {
		for _, id := range proved {
			file := &fstest.MapFile{Data: []byte(code)}
			src, err := lang.OpenFS(fstest.MapFS{"in/a": file, "in/b.h": file, "secret.h": {}, "secret.py": {}}, "in/a", id)
			if err != nil || strings.Contains(namesOf(src), "secret") {
				t.Fatalf("%s: got %q, %v", id, namesOf(src), err)
			}
		}
	})
}
