package author

import (
	"cmp"
	"errors"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"strconv"
	"strings"

	"example.com/paizajudge/judge/internal/builtin"
	"example.com/paizajudge/judge/internal/lang"
	"example.com/paizajudge/judge/internal/phrase"
	"example.com/paizajudge/judge/internal/problem"
	"example.com/paizajudge/judge/internal/report"
)

func exists(root, name string) bool {
	_, err := os.Lstat(filepath.Join(root, filepath.FromSlash(name)))
	return err == nil
}

// Init makes dir a workspace, with its comments in the locale. Examples may also be added to one that is already there.
func Init(dir string, examples, force bool, locale report.Locale) error {
	change := Change{Force: force, Files: map[string]Opener{
		"Makefile":       Bytes([]byte(locale.T("init:makefile", judgeCommand()))),
		".gitattributes": Bytes([]byte(locale.T("init:gitattributes"))),
	}}
	for name := range change.Files {
		if examples && !force && exists(dir, "cases") && exists(dir, name) {
			delete(change.Files, name)
		}
	}
	for _, folder := range []string{"cases", "solutions"} {
		if examples {
			if err := copyExamples(change.Files, folder); err != nil {
				return err
			}
		} else if !exists(dir, folder) {
			change.Files[folder+"/.gitkeep"] = Bytes(nil) // git keeps no empty folder
		}
	}
	err := change.Apply(dir)
	if errors.Is(err, fs.ErrExist) && !examples {
		return phrase.Error("init:exists", err)
	}
	return err
}

// judgeCommand is how a Makefile names this program: by its path, where PATH would not find it.
func judgeCommand() string {
	self, err := os.Executable()
	if _, missing := exec.LookPath("judge"); missing == nil || err != nil {
		return "judge"
	}
	return strings.NewReplacer("$", `\$$`, "#", `\#`, `"`, `\"`, "`", "\\`").Replace(filepath.ToSlash(self))
}

// copyExamples leaves pyrand out: an answer outside a Go module is built against the judge's own copy.
func copyExamples(files map[string]Opener, folder string) error {
	return fs.WalkDir(builtin.FS(), folder, func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && path.Dir(name) != "solutions/pyrand" {
			files[name] = func() (io.ReadCloser, error) { return builtin.FS().Open(name) }
		}
		return err
	})
}

// A Draft is a new problem. Its paths are relative to its workspace.
type Draft struct {
	Settings, Statement, Solution string
	Language                      *lang.Language
}

// New makes a problem and a starter solution, in the workspace or, outside one, in dir. With no languageID the starter is
// in the language of the workspace's other solutions, or else in Go.
func New(w *problem.Workspace, dir, id, languageID string, force bool, locale report.Locale) (Draft, error) {
	if err := CheckPlace(w, id); err != nil {
		return Draft{}, err
	}
	if languageID == "" {
		languageID = cmp.Or(usualLanguage(w), "go")
	}
	language, err := lang.ByID(languageID)
	if err != nil {
		return Draft{}, err
	}
	name, starter := language.Starter(false)
	root, solutions := Root(w, dir), "solutions/"+id
	draft := Draft{"cases/" + id + "/" + problem.SettingsFile, "cases/" + id + "/statement.md", solutions + "/" + name, language}
	change := Change{Force: force, Files: map[string]Opener{
		draft.Settings:  Bytes([]byte(locale.T("new:settings", strconv.Quote(id)))),
		draft.Statement: Bytes([]byte(locale.T("new:statement"))),
		draft.Solution:  Bytes(starter),
	}}
	// Someone who has just imported a problem wants a starter, and must not be sent to --force, which blanks the statement.
	if !force && (exists(root, draft.Settings) || exists(root, draft.Statement)) {
		return Draft{}, errors.Join(fs.ErrExist, phrase.Error("new:exists", id))
	}
	// A starter beside a solution of another name would hide it, or make two entry points.
	if old, err := lang.Open(filepath.Join(root, solutions), ""); err == nil && old.Entry != name {
		if change.Clear = []string{solutions + "/" + old.Entry}; !force {
			return Draft{}, errExists(filepath.Join(root, change.Clear[0]))
		}
	}
	return draft, change.Apply(root)
}

func errExists(name string) error {
	return errors.Join(fs.ErrExist, phrase.Error("author:exists", name))
}

// usualLanguage is the language of most of the workspace's solutions, or "".
func usualLanguage(w *problem.Workspace) (usual string) {
	const enough = 20
	if w.BuiltIn {
		return ""
	}
	ids, _ := w.IDs() // this is a guess, and judging reports what cannot be read
	counts := map[string]int{}
	for _, id := range ids[max(0, len(ids)-enough):] {
		if p, err := w.Problem(id); err == nil {
			if source, err := p.Solution(); err == nil {
				if counts[source.Language.ID]++; counts[source.Language.ID] > counts[usual] {
					usual = source.Language.ID
				}
			}
		}
	}
	return usual
}
