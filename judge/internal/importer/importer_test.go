package importer

import (
	"archive/zip"
	"context"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"example.com/paizajudge/judge/internal/phrase"
	"example.com/paizajudge/judge/internal/problem"
	"example.com/paizajudge/judge/internal/testkit"
)

func TestMain(m *testing.M) { testkit.Main(m) }

type files = map[string]string

const stairs = `階段の段数 (paizaランク C 相当)
問題文のURLをコピーする
1 階あたり A 段の階段を、B 階ぶん上ります。
全部で A*B 段です。<b> は出力しません。

入力される値
A B

期待する出力
段数を出力してください。

条件
・1 ≦ A, B ≦ 100

入力例1
12 3

出力例1
36

12 段を 3 回上ります。
`

const small = "入力例1\n1\n出力例1\n2\n"

// importInto imports from the current folder into its folder ws, and returns all that is then there.
func importInto(ctx context.Context, t *testing.T, request Request) (Summary, files, error) {
	t.Helper()
	if err := os.MkdirAll("ws", 0o755); err != nil {
		t.Fatal(err)
	}
	var err error
	if request.Workspace, err = problem.Find("ws"); err != nil {
		t.Fatal(err)
	}
	request.Dir = "ws"
	done, failure := Import(ctx, request)
	written := files{}
	err = fs.WalkDir(os.DirFS("ws"), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := os.ReadFile(filepath.Join("ws", name))
		written[name] = string(data)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	for _, imported := range done.Problems {
		if failure != nil {
			break
		}
		p, err := (&problem.Workspace{Root: "ws"}).Problem(imported.ID)
		if err != nil || len(p.Warnings) > 0 || len(p.Cases) < imported.Cases {
			t.Errorf("%s does not load cleanly: %v, %v", imported.ID, p, err)
		}
	}
	return done, written, failure
}

func doubtsOf(done Summary) string {
	var all []phrase.Phrase
	for _, p := range done.Problems {
		all = append(append(all, p.Guesses...), p.Warnings...)
	}
	return keysOf(all)
}

func TestImport(t *testing.T) {
	wantStairs := files{
		"cases/stairs/problem.toml": "title = \"階段の段数\"\nrank = \"C\"\n",
		"cases/stairs/sample-1.in":  "12 3\n",
		"cases/stairs/sample-1.out": "36\n",
		"cases/stairs/statement.md": "1 階あたり A 段の階段を、B 階ぶん上ります。  \n全部で A\\*B 段です。\\<b> は出力しません。\n\n## 入力される値\n\nA B\n\n" +
			"## 期待する出力\n\n段数を出力してください。\n\n## 条件\n\n・1 ≦ A, B ≦ 100\n\n### 出力例1\n\n12 段を 3 回上ります。\n",
	}
	// smallAt adds the files of the small statement's problem, whose solution lies at source.
	smallAt := func(into files, id, source string) files {
		into["cases/"+id+"/sample-1.in"], into["cases/"+id+"/sample-1.out"] = "1\n", "2\n"
		if source != "" {
			into["cases/"+id+"/problem.toml"] = "solution = \"" + source + "\"\n"
		}
		return into
	}
	py := "'''\n" + small + "'''\n"
	for _, test := range []struct {
		name    string
		given   files
		request Request
		want    files
		doubts  string
	}{
		{"a statement in a file", files{"stairs.txt": stairs}, Request{Sources: []string{"stairs.txt"}}, wantStairs, "guess-explanation"},
		{"one saved as Shift_JIS", files{"stairs.txt": testkit.ShiftJIS(t, stairs)}, Request{Sources: []string{"stairs.txt"}}, wantStairs, "guess-explanation"},
		{"one on stdin", nil, Request{Sources: []string{"-"}, Pasted: []byte(stairs), ID: "stairs"}, wantStairs, "guess-explanation"},
		{
			"a source becomes the solution where it lies", files{"ws/mine/c1.py": py}, Request{Sources: []string{"ws/mine/c1.py"}},
			smallAt(files{"mine/c1.py": py}, "c1", "mine/c1.py"), "",
		},
		{"main.py takes its folder's name", files{"c1/main.py": py}, Request{Sources: []string{"c1/main.py"}}, smallAt(files{}, "c1", "../c1/main.py"), ""},
		{
			"many sources make a group, and one with no statement is passed over",
			files{"a.py": py, "b.py": "print()", "c.py": py},
			Request{Sources: []string{"a.py", "b.py", "c.py"}, ID: "paiza"},
			smallAt(smallAt(files{}, "paiza/a", "../a.py"), "paiza/c", "../c.py"), "",
		},
		{
			"a folder of sources, whose namesakes are told apart",
			files{"all/x/1.py": py, "all/y/1.py": py, "all/2.py": py, "all/2.txt": small, "all/photo.jpg": "\x00"},
			Request{Sources: []string{"all"}},
			smallAt(smallAt(smallAt(smallAt(files{}, "x-1", "../all/x/1.py"), "y-1", "../all/y/1.py"), "2-py", "../all/2.py"), "2-txt", ""), "",
		},
		{
			"a folder of cases in several namings keeps its bytes",
			files{"sum/input1.txt": "1\r\n", "sum/output1.txt": "2", "sum/in/b.txt": "3", "sum/out/b.txt": "4", "sum/c.IN": "5", "sum/c.ans": "6", "sum/c.seed": "7"},
			Request{Sources: []string{"sum"}},
			files{
				"cases/sum/1.in": "1\r\n", "cases/sum/1.out": "2", "cases/sum/b.in": "3", "cases/sum/b.out": "4",
				"cases/sum/c.in": "5", "cases/sum/c.out": "6", "cases/sum/c.seed": "7",
			},
			"",
		},
		{
			"a zip from Japanese Windows, with a folder around it",
			files{"課題.zip": testkit.Zip(t, files{testkit.ShiftJIS(t, `課題\test\表1.in`): "1", testkit.ShiftJIS(t, `課題\test\表1.out`): "2", testkit.ShiftJIS(t, `課題\memo.doc`): ""})},
			Request{Sources: []string{"課題.zip"}},
			files{"cases/課題/表1.in": "1", "cases/課題/表1.out": "2"},
			"left-out",
		},
		{
			"cases in two folders stay one problem",
			files{"a.zip": testkit.Zip(t, files{"sample/1.in": "1", "sample/1.out": "2", "what?/1.in": "3", "what?/1.out": "4"})},
			Request{Sources: []string{"a.zip"}},
			files{"cases/a/problem.toml": "", "cases/a/sample/1.in": "1", "cases/a/sample/1.out": "2", "cases/a/what/1.in": "3", "cases/a/what/1.out": "4"},
			"guess-one-problem",
		},
		{
			"another workspace's problems bring their programs, but not their solution's path",
			files{
				"x/a/problem.toml": "checker = 'c.cpp'\nsolution = 'cases/a/c.cpp'\n", "x/a/c.cpp": `#include "t.h"`, "x/a/t.h": "//", "x/a/1.in": "1", "x/a/1.out": "2",
				"x/b/problem.toml": "# mine\nrank = 'A'\n", "x/b/statement.md": "Add.\n", "x/b/1.in": "1", "x/b/1.out": "2",
			},
			Request{Sources: []string{"x"}},
			files{
				"cases/a/problem.toml": "checker = 'c.cpp'\n", "cases/a/c.cpp": `#include "t.h"`, "cases/a/t.h": "//", "cases/a/1.in": "1", "cases/a/1.out": "2",
				"cases/b/problem.toml": "# mine\nrank = 'A'\n", "cases/b/statement.md": "Add.\n", "cases/b/1.in": "1", "cases/b/1.out": "2",
			},
			"solution-dropped",
		},
		{
			"force replaces files, and keeps the cases that were added",
			files{"a.txt": small, "ws/cases/a/sample-1.in": "old", "ws/cases/a/mine.in": "5", "ws/cases/a/mine.out": "6"},
			Request{Sources: []string{"a.txt"}, Force: true},
			smallAt(files{"cases/a/mine.in": "5", "cases/a/mine.out": "6"}, "a", ""), "cases-kept",
		},
	} {
		t.Run(test.name, func(t *testing.T) {
			t.Chdir(testkit.Tree(t, test.given))
			done, got, err := importInto(t.Context(), t, test.request)
			if err != nil || !maps.Equal(got, test.want) {
				t.Errorf("got %q, %v\nwant %q", got, err, test.want)
			}
			if got := doubtsOf(done); got != test.doubts {
				t.Errorf("it says %q, want %q", got, test.doubts)
			}
		})
	}
}

// claiming is a zip whose entries claim to hold size bytes each.
func claiming(t *testing.T, size uint64, names ...string) string {
	t.Helper()
	var data strings.Builder
	out := zip.NewWriter(&data)
	for _, name := range names {
		if _, err := out.CreateRaw(&zip.FileHeader{Name: name, Method: zip.Deflate, UncompressedSize64: size}); err != nil {
			t.Fatal(err)
		}
	}
	if err := out.Close(); err != nil {
		t.Fatal(err)
	}
	return data.String()
}

func TestRefusalsWriteNothing(t *testing.T) {
	for _, test := range []struct {
		name             string
		given            files
		sources, id, key string
	}{
		{"a missing file", nil, "a.txt", "", "file:missing"},
		{"an address", nil, "https://example.com/a", "", "import:url"},
		{"a text with no samples", files{"a.txt": "足してください。"}, "a.txt", "", "import:no-samples"},
		{"several with none", files{"a.txt": "", "b.txt": ""}, "a.txt b.txt", "", "import:no-samples"},
		{"samples in code, not in a comment", files{"a.py": "# 入力例1\nx = 1\n# 出力例1\ny = 2\n"}, "a.py", "", "import:in-source"},
		{"a picture", files{"a.png": "\x89PNG\x00\xff"}, "a.png", "", "import:not-text"},
		{"a huge text", files{"a.txt": small + strings.Repeat("1\n", MaxStatement)}, "a.txt", "", "import:too-long"},
		{"a paste with no name", nil, "-", "", "import:needs-id"},
		{"an id that climbs out", files{"a.txt": small}, "a.txt", "../../a", "author:bad-id"},
		{"a file in the way of one of two", files{"a.txt": small, "b.txt": small, "ws/cases/b/sample-1.out": "mine"}, "a.txt b.txt", "", "author:exists"},
		{"a folder with nothing to import", files{"a/readme.txt": "hi"}, "a", "", "problem:no-cases"},
		{"an input with no expected file", files{"a/1.in": "", "a/1.out": "", "a/2.in": ""}, "a", "", "problem:no-expected"},
		{"a broken zip", files{"a.zip": "PK"}, "a.zip", "", "archive:not-zip"},
		{"an entry outside", files{"a.zip": testkit.Zip(t, files{"1.in": "", "1.out": "", "../2.in": ""})}, "a.zip", "", "archive:outside"},
		{"a link outside", files{"a.zip": testkit.Zip(t, files{"1.in": "", "1.out": "-> ../secret"}), "secret": "x"}, "a.zip", "", "archive:link"},
		{"a case over the limit", files{"a.zip": claiming(t, 1<<30+1, "1.out")}, "a.zip", "", "archive:too-big"},
		{"cases over the limit together", files{"a.zip": claiming(t, 1<<30, "1.in", "1.out", "2.out")}, "a.zip", "", "archive:too-big"},
		{"damage that shows only in copying", files{"a.zip": claiming(t, 5, "1.in", "1.out")}, "a.zip", "", "archive:damaged"},
	} {
		t.Run(test.name, func(t *testing.T) {
			t.Chdir(testkit.Tree(t, test.given))
			_, got, err := importInto(t.Context(), t, Request{Sources: strings.Fields(test.sources), ID: test.id, Pasted: []byte(small)})
			if phrase.Of(err).Key != test.key {
				t.Errorf("got %v, want %s", err, test.key)
			}
			for name, text := range got {
				if before, was := test.given["ws/"+name]; !was || before != text {
					t.Errorf("it wrote %s", name)
				}
			}
		})
	}
}

func TestAnInterruptWritesNothing(t *testing.T) {
	t.Chdir(testkit.Tree(t, files{"a.txt": small}))
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, got, err := importInto(ctx, t, Request{Sources: []string{"a.txt"}}); err == nil || len(got) > 0 {
		t.Errorf("got %q, %v", got, err)
	}
}
