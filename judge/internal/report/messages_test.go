package report

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"example.com/paizajudge/judge/internal/testkit"
)

var place = regexp.MustCompile(`\{\d\}`)

func allMessages(t *testing.T) (wordings map[string]map[Locale]string, areas []string) {
	t.Helper()
	files, err := messages.ReadDir("messages")
	if err != nil {
		t.Fatal(err)
	}
	wordings = map[string]map[Locale]string{}
	for _, file := range files {
		area := strings.TrimSuffix(file.Name(), ".toml")
		if len(catalogueOf(area)) == 0 {
			t.Errorf("messages/%s is empty or does not parse", file.Name())
		}
		areas = append(areas, area)
		for name, wording := range catalogueOf(area) {
			wordings[area+":"+name] = wording
		}
	}
	return wordings, areas
}

func TestEveryMessageIsInBothLanguagesWithTheSamePlaces(t *testing.T) {
	wordings, _ := allMessages(t)
	places := func(text string) []string {
		return slices.Compact(slices.Sorted(slices.Values(place.FindAllString(text, -1))))
	}
	for key, wording := range wordings {
		en, ja := wording[English], wording[Japanese]
		if en == "" || ja == "" || len(wording) != 2 {
			t.Errorf("%s must have en and ja, and nothing else", key)
		} else if !slices.Equal(places(en), places(ja)) {
			t.Errorf("%s has the places %v in en and %v in ja", key, places(en), places(ja))
		}
	}
}

// A use is a key in the source or, if it ends in ":" or "-", the start of keys that are put together at run time.
type use struct {
	key, where string
	values     int // given for its places; -1 if that can't be seen
}

func (u use) covers(key string) bool {
	return key == u.key || strings.ContainsAny(u.key[len(u.key)-1:], ":-") && strings.HasPrefix(key, u.key)
}

var (
	keyShape  = regexp.MustCompile(`^([a-z][a-z-]*):([A-Za-z0-9][\w.-]*)?$`)
	quotedKey = regexp.MustCompile("[\"'`]([a-z][a-z-]*):((?:[A-Za-z0-9][\\w.-]*)?)[\"'`]")
)

// usesInGo finds the literals that name a known area, and all that are passed as a key.
func usesInGo(t *testing.T, path string, areas []string) (uses []use) {
	files := token.NewFileSet()
	file, err := parser.ParseFile(files, path, nil, parser.SkipObjectResolution)
	if err != nil {
		t.Fatal(err)
	}
	passed := map[ast.Node]int{}
	ast.Inspect(file, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.CallExpr:
			callee, ok := node.Fun.(*ast.SelectorExpr)
			if !ok || len(node.Args) == 0 || node.Ellipsis.IsValid() {
				break
			}
			if from, _ := callee.X.(*ast.Ident); callee.Sel.Name == "T" || from != nil && from.Name == "phrase" {
				passed[node.Args[0]] = len(node.Args) - 1
			} else if callee.Sel.Name == "each" && strings.Contains(filepath.ToSlash(path), "/report/") {
				for _, key := range node.Args {
					passed[key] = 0
				}
			}
		case *ast.BasicLit:
			text, _ := strconv.Unquote(node.Value)
			values, isKey := passed[node]
			if !isKey {
				values = -1
			}
			if parts := keyShape.FindStringSubmatch(text); text != "" && isKey || parts != nil && slices.Contains(areas, parts[1]) {
				uses = append(uses, use{text, files.Position(node.Pos()).String(), values})
			}
		}
		return true
	})
	return uses
}

func allUses(t *testing.T, areas []string) (uses []use) {
	t.Helper()
	err := filepath.WalkDir(filepath.Join(testkit.Root(), "judge"), func(path string, entry fs.DirEntry, err error) error {
		switch extension := filepath.Ext(path); {
		case err != nil:
			return err
		case entry.IsDir() && slices.Contains([]string{"messages", "testdata", "node_modules"}, entry.Name()):
			return fs.SkipDir
		case extension == ".go" && !strings.HasSuffix(path, "_test.go"):
			uses = append(uses, usesInGo(t, path, areas)...)
		case extension == ".html" || extension == ".js" || extension == ".toml":
			text, err := os.ReadFile(path)
			if err != nil || strings.Count(string(text), "\n") < len(text)/1000 { // a minified library is not ours
				return err
			}
			for _, parts := range quotedKey.FindAllStringSubmatch(string(text), -1) {
				if slices.Contains(areas, parts[1]) {
					uses = append(uses, use{parts[1] + ":" + parts[2], path, -1})
				}
			}
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return uses
}

func TestTheCatalogueMatchesTheSource(t *testing.T) {
	wordings, areas := allMessages(t)
	used := map[string]bool{}
	for _, u := range allUses(t, areas) {
		found := false
		for key := range wordings {
			if u.covers(key) {
				used[key], found = true, true
			}
		}
		if !found {
			t.Errorf("%s: there is no message %q", u.where, u.key)
		}
		for _, mark := range place.FindAllString(wordings[u.key][English], -1) {
			if u.values >= 0 && int(mark[1]-'0') >= u.values {
				t.Errorf("%s: %s gets no value for %s", u.where, u.key, mark)
			}
		}
	}
	for key := range wordings {
		if !used[key] {
			t.Errorf("nothing uses the message %s", key)
		}
	}
}
