package importer

import (
	"io"
	"io/fs"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"example.com/paizajudge/judge/internal/archive"
	"example.com/paizajudge/judge/internal/author"
	"example.com/paizajudge/judge/internal/charset"
	"example.com/paizajudge/judge/internal/lang"
	"example.com/paizajudge/judge/internal/phrase"
	"example.com/paizajudge/judge/internal/problem"
)

// problemFolders finds the problems among an archive's files: the topmost folders with settings or, if there are
// none, the whole, less any folders that only wrap it.
func problemFolders(files []string) []string {
	var marked []string
	for _, file := range files {
		if base := path.Base(file); base == kattisSettings || strings.EqualFold(base, problem.SettingsFile) {
			marked = append(marked, path.Dir(file))
		}
	}
	if len(marked) == 0 {
		return []string{archive.CommonFolder(files)}
	}
	slices.SortFunc(marked, problem.Natural)
	marked = slices.Compact(marked)
	return slices.DeleteFunc(slices.Clone(marked), func(dir string) bool {
		return slices.ContainsFunc(marked, func(above string) bool { return above != dir && archive.Within(dir, above) })
	})
}

// A bundle is the folder of one problem inside a zip or folder.
type bundle struct {
	*archive.FS
	label string   // its name in messages
	files []string // but for hidden ones
}

func (b bundle) opener(name string) author.Opener {
	return func() (io.ReadCloser, error) { return b.Open(name) }
}

// text reads a file that is to be held in memory.
func (b bundle) text(name string) (string, error) {
	if info, err := b.Stat(name); err == nil && info.Size() > MaxStatement {
		return "", phrase.Error("import:too-long", b.label+"/"+name, MaxStatement>>20)
	}
	saved, err := fs.ReadFile(b, name)
	text, _ := charset.Text(saved)
	return string(text), err
}

// under lists the files in a folder, at any depth.
func (b bundle) under(dir string) []string {
	return slices.DeleteFunc(slices.Clone(b.files), func(file string) bool { return !archive.Within(file, dir) })
}

// program reads a source file or folder, and returns its files by their names in the bundle.
func (b bundle) program(name string) (lang.Source, map[string][]byte, error) {
	source, err := lang.OpenFS(b, name, "")
	if err != nil {
		return source, nil, err
	}
	if slices.Contains(b.files, name) {
		name = path.Dir(name)
	}
	files := map[string][]byte{}
	for _, file := range source.Files {
		files[path.Join(name, file.Name)] = file.Data
	}
	return source, files, nil
}

// caseFiles checks the files of a case, keyed by the extensions that they are to have. A name may be "".
func (b bundle) caseFiles(names map[string]string) (map[string]author.Opener, error) {
	files := map[string]author.Opener{}
	for extension, name := range names {
		if name == "" {
			continue
		}
		if info, err := b.Stat(name); err == nil && info.Size() > problem.MaxCaseFile {
			return nil, phrase.Error("archive:too-big", b.label+"/"+name, problem.MaxCaseFile>>20)
		}
		files[extension] = b.opener(name)
	}
	return files, nil
}

// fromFolder reads one problem of an archive. It takes the archive's name if it is alone there, else its folder's.
func fromFolder(opened *archive.FS, source, dir string, alone bool) (*draft, error) {
	b := bundle{label: filepath.ToSlash(filepath.Join(source, dir))}
	var err error
	if b.FS, err = opened.Folder(dir); err != nil {
		return nil, err
	}
	if b.files, err = b.List(".", b.label, limits); err != nil {
		return nil, err
	}
	name := baseName(source)
	if extension := strings.ToLower(path.Ext(name)); extension == ".zip" || extension == ".kpp" {
		name = stem(source)
	}
	if !alone {
		name = path.Base(dir)
	}
	d := newDraft(b.label, name)
	if slices.Contains(b.files, kattisSettings) {
		return d, d.readKattis(b)
	}
	return d, d.readCases(b)
}

// readCases takes a folder that could be judged as it is. The cases' bytes are kept; their names become NAME.in and
// NAME.out.
func (d *draft) readCases(b bundle) error {
	p, err := problem.FromFS(b, b.label)
	if err != nil {
		return err
	}
	cases, err := p.Select()
	if err != nil {
		return err
	}
	var names []string
	for _, c := range cases {
		names = append(names, c.Name)
	}
	common, folders := archive.CommonFolder(names), map[string]bool{}
	for _, c := range cases {
		if c.Fault != nil {
			return c.Fault
		}
		files, err := b.caseFiles(map[string]string{".in": c.InputFile, ".out": c.ExpectedFile, ".seed": c.SeedFile, ".screen": c.ScreenFile})
		if err != nil {
			return err
		}
		name := strings.TrimPrefix(c.Name, common+"/")
		d.addCase(name, files)
		folders[path.Dir(name)] = true
	}
	if len(folders) > 1 {
		d.Guesses = append(d.Guesses, phrase.New("import:guess-one-problem", firstFew(slices.Sorted(maps.Keys(folders)))))
	}
	for _, tool := range p.Tools() {
		_, files, err := b.program(tool)
		if err != nil {
			return err
		}
		for name, data := range files {
			d.files[name] = author.Bytes(data)
		}
		d.Programs = append(d.Programs, tool)
	}
	return d.readParts(b, cases)
}

// readParts takes the settings and statements, and names the files that are left behind.
func (d *draft) readParts(b bundle, cases []problem.Case) error {
	taken := map[string]bool{}
	for _, c := range cases {
		for _, file := range c.Files {
			taken[file] = true
		}
	}
	var left []string
	for _, file := range b.files {
		switch name := strings.ToLower(file); name {
		case problem.SettingsFile, "statement.md", "statement.en.md", "statement.ja.md":
			text, err := b.text(file)
			if err != nil {
				return err
			}
			if name != problem.SettingsFile {
				d.addStatement(name, text)
			} else if d.Settings, err = d.withoutSolution(text); err != nil {
				return err
			}
		default:
			if !taken[file] && d.files[file] == nil && !problem.Ignored(path.Base(file)) {
				left = append(left, file)
			}
		}
	}
	if len(left) > 0 {
		d.warn(phrase.New("import:left-out", firstFew(left)))
	}
	return nil
}

// withoutSolution drops the solution key. It is a path in somebody else's workspace; here it could name any file, which
// judge test would then run outside the sandbox.
func (d *draft) withoutSolution(document string) (string, error) {
	var values map[string]any
	if err := toml.Unmarshal([]byte(document), &values); err != nil || values["solution"] == nil {
		return document, err
	}
	d.warn(phrase.New("import:solution-dropped", values["solution"]))
	delete(values, "solution")
	rewritten, err := toml.Marshal(values)
	return string(rewritten), err
}
