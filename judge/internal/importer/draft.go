package importer

import (
	"cmp"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"example.com/paizajudge/judge/internal/archive"
	"example.com/paizajudge/judge/internal/author"
	"example.com/paizajudge/judge/internal/lang"
	"example.com/paizajudge/judge/internal/phrase"
	"example.com/paizajudge/judge/internal/problem"
	"example.com/paizajudge/judge/internal/report"
)

// A draft is a problem that has been understood, and not yet written.
type draft struct {
	report.Imported
	settings settings
	name     string // what its source suggests as an id

	files    map[string]author.Opener // under cases/<id>
	solution map[string]author.Opener // under solutions/<id>
	known    map[string]author.Opener // under solutions/<id>/testdata
	cases    map[string]bool          // by folded name
}

func newDraft(source, name string) *draft {
	return &draft{
		Imported: report.Imported{Source: source}, name: name, cases: map[string]bool{},
		files: map[string]author.Opener{}, solution: map[string]author.Opener{}, known: map[string]author.Opener{},
	}
}

func (d *draft) warn(p phrase.Phrase) { d.Warnings = append(d.Warnings, p) }

// addCase adds files, keyed by extension, under a name that every file system takes and that no other case has.
func (d *draft) addCase(name string, files map[string]author.Opener) {
	steps := strings.Split(name, "/")
	for i := range steps {
		steps[i] = plainName(steps[i])
	}
	name = unused(path.Join(steps...), d.cases)
	for extension, open := range files {
		d.files[name+extension] = open
	}
	if d.Cases++; strings.HasPrefix(problem.Fold(name), "sample") {
		d.Samples++
	}
}

// unused numbers a name if it is taken, and takes it.
func unused(name string, taken map[string]bool) string {
	free := name
	for n := 2; taken[problem.Fold(free)]; n++ {
		free = name + "-" + strconv.Itoa(n)
	}
	taken[problem.Fold(free)] = true
	return free
}

// plainName makes any text fit to be a file's name.
func plainName(name string) string {
	if author.CheckID(name) == nil && !strings.Contains(name, "/") {
		return name
	}
	words := strings.FieldsFunc(name, func(r rune) bool { return !unicode.In(r, unicode.Letter, unicode.Number) && r != '_' })
	letters := []rune(strings.Join(words, "-"))
	if name = string(letters[:min(len(letters), 48)]); author.CheckID(name) != nil {
		return name + "_" // it is empty, or a device's name
	}
	return name
}

// filesIn returns what to write into the workspace at root, and completes the account of it.
func (d *draft) filesIn(root string) map[string]author.Opener {
	dir, solutions := path.Join("cases", d.ID), path.Join("solutions", d.ID)
	if d.Settings == "" {
		d.Settings = d.settings.document()
	}
	old, _ := problem.FromDir(filepath.Join(root, dir)) // nil unless there is a sound problem to add to
	// Cases in folders would otherwise read as a group of problems.
	nested := slices.ContainsFunc(slices.Collect(maps.Keys(d.cases)), func(name string) bool { return strings.Contains(name, "/") })
	if d.Settings != "" || nested && (old == nil || len(old.Cases) == 0) {
		d.files[problem.SettingsFile] = author.Bytes([]byte(d.Settings))
	}
	if old != nil {
		var kept []string
		for _, c := range old.Cases {
			if !d.cases[problem.Fold(c.Name)] {
				kept = append(kept, c.Name)
			}
		}
		if len(kept) > 0 {
			d.warn(phrase.New("import:cases-kept", dir, firstFew(kept)))
		}
	}
	_, err := lang.Open(filepath.Join(root, solutions), "")
	if d.HasSolution = err == nil || d.settings.Solution != "" || len(d.solution) > 0; err == nil && len(d.solution) > 0 {
		d.warn(phrase.New("import:solution-kept", solutions))
		d.solution = nil
	}
	files := map[string]author.Opener{}
	for under, group := range map[string]map[string]author.Opener{dir: d.files, solutions: d.solution, solutions + "/testdata": d.known} {
		for name, open := range group {
			files[under+"/"+name] = open
		}
	}
	return files
}

// name gives each draft its id. Sources of one name, such as a/1.py and b/1.py, are told apart by their paths.
func name(drafts []*draft, id string, several bool) error {
	if id != "" && !several {
		drafts[0].ID = id
		return nil
	}
	alike := map[string][]*draft{}
	for _, d := range drafts {
		if d.name == "" {
			return phrase.Error("import:needs-id", d.Source)
		}
		alike[problem.Fold(d.name)] = append(alike[problem.Fold(d.name)], d)
	}
	taken := map[string]bool{}
	for _, d := range drafts {
		name := d.name
		if others := alike[problem.Fold(name)]; len(others) > 1 {
			name = distinction(d, others)
		}
		d.ID = unused(plainName(name), taken)
		if id != "" {
			d.ID = strings.TrimSuffix(id, "/") + "/" + d.ID
		}
	}
	return nil
}

// distinction adds to a name the nearest folder that not all of its namesakes share, or else its extension.
func distinction(d *draft, namesakes []*draft) string {
	folder := func(d *draft, up int) string {
		steps := strings.Split(filepath.ToSlash(d.Source), "/")
		if at := len(steps) - 2 - up; at >= 0 {
			return strings.Trim(steps[at], ".")
		}
		return ""
	}
	for up := range strings.Count(filepath.ToSlash(d.Source), "/") {
		mine := folder(d, up)
		if mine != "" && slices.ContainsFunc(namesakes, func(other *draft) bool { return folder(other, up) != mine }) {
			return mine + "-" + d.name
		}
	}
	if extension := filepath.Ext(d.Source); slices.ContainsFunc(namesakes, func(other *draft) bool { return filepath.Ext(other.Source) != extension }) {
		return d.name + "-" + strings.TrimPrefix(cmp.Or(extension, "dir"), ".")
	}
	return d.name
}

// stem is the name of a file or folder on disk, with no extension.
func stem(source string) string {
	base := baseName(source)
	return strings.TrimSuffix(base, filepath.Ext(base))
}

func baseName(source string) string {
	if whole, err := filepath.Abs(source); err == nil {
		source = whole
	}
	return archive.Name(filepath.Base(source))
}
