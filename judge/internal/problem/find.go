package problem

import (
	"cmp"
	"io/fs"
	"path"
	"slices"
	"strings"
	"unicode"

	"example.com/paizajudge/judge/internal/charset"
	"example.com/paizajudge/judge/internal/lang"
	"example.com/paizajudge/judge/internal/phrase"
)

// A caseFile is a file whose name makes it part of a case.
type caseFile struct {
	label
	path string
	mode fs.FileMode
}

// A finder sorts a problem's files into cases, other parts and strays.
type finder struct {
	problem *Problem
	files   []caseFile
	strays  []string
}

// loneCase is the name of the case that a problem's own input.txt makes.
const loneCase = "input"

// search takes in a folder, and those inside it: secret/1.in is the case secret/1.
func (f *finder) search(dir string, entries []entry) error {
	p := f.problem
	programs := p.Tools()
	if inside, ok := strings.CutPrefix(p.SolutionPath, "cases/"+p.ID+"/"); ok {
		programs = append(programs, inside)
	}
	for _, e := range entries {
		name := join(dir, e.name)
		switch l := labelOf(e.name); {
		case slices.Contains(programs, name):
		case l.role != noRole:
			f.add(dir, l, name, e.mode)
		case e.mode.IsDir():
			if err := f.descend(dir, name); err != nil {
				return err
			}
		case dir == "." && isStatement(e.name):
			p.statements = append(p.statements, name)
		case name != p.settingsFile:
			f.strays = append(f.strays, name)
		}
	}
	return nil
}

func join(dir, name string) string {
	if dir == "." {
		return name
	}
	return dir + "/" + name
}

func (f *finder) descend(parent, dir string) error {
	entries, err := f.problem.folder.list(dir)
	if err != nil {
		return err
	}
	if slices.ContainsFunc(entries, isSettings) {
		f.problem.Warnings = append(f.problem.Warnings, phrase.New("problem:nested", f.problem.Path(dir), f.problem.ID))
		return nil
	}
	side := sideOf(path.Base(dir), entries)
	if side == noRole {
		return f.search(dir, entries)
	}
	for _, e := range entries {
		if l := labelInside(side, e.name); l.role != noRole && (!e.mode.IsDir() || !l.doubtful) {
			f.add(parent, l, join(dir, e.name), e.mode)
		} else {
			f.strays = append(f.strays, join(dir, e.name))
		}
	}
	return nil
}

// sideOf is the role of a folder that holds one side of each case. A folder named output that holds 1.in is not one.
func sideOf(name string, entries []entry) role {
	side := roleOfFolder(name)
	if side == noRole || slices.ContainsFunc(entries, func(e entry) bool {
		other := labelOf(e.name).role
		return isSettings(e) || other.makesCase() && other != side
	}) {
		return noRole
	}
	return side
}

func (f *finder) add(dir string, l label, file string, mode fs.FileMode) {
	if l.role == seedRole && l.naming == byExtension {
		if byInput := labelByPrefix(l.name); byInput.role == inputRole {
			// input1.seed may go with input1.txt as well as with input1.in.
			f.files = append(f.files, caseFile{placed(dir, byInput, seedRole), file, mode})
		}
	}
	f.files = append(f.files, caseFile{placed(dir, l, l.role), file, mode})
}

// placed completes a label with the folder that its file lies in.
func placed(dir string, l label, as role) label {
	switch l.role = as; {
	case l.name != "":
		l.name = join(dir, l.name)
	case dir == ".":
		l.name = loneCase
	default:
		l.name = dir
	}
	return l
}

// pair makes the problem's cases, in order, and its warnings.
func (f *finder) pair() {
	p := f.problem
	groups := make([][]caseFile, 0, len(f.files)/2)
	places := make(map[string]int, len(f.files)/2)
	for _, file := range f.files {
		key := Fold(file.name)
		if _, known := places[key]; !known {
			places[key], groups = len(groups), append(groups, make([]caseFile, 0, 2))
		}
		groups[places[key]] = append(groups[places[key]], file)
	}
	var left []caseFile
	cases := make([]Case, 0, len(groups))
	for _, group := range groups {
		if !f.isCase(group) {
			left = append(left, group...)
			continue
		}
		for _, files := range splitByInput(group) {
			cases = append(cases, p.caseOf(files))
		}
	}
	nameApart(cases)
	p.Cases = ordered(cases)
	f.warn(left)
}

// isCase reports whether the files of one name are a case, rather than leftovers.
func (f *finder) isCase(group []caseFile) bool {
	has := func(wanted role) bool {
		return slices.ContainsFunc(group, func(file caseFile) bool { return file.role == wanted })
	}
	if has(inputRole) && has(expectedRole) {
		return true
	}
	return slices.ContainsFunc(group, func(file caseFile) bool {
		return !file.doubtful && (file.role == inputRole || file.role == expectedRole && !f.problem.folder.compiled(file.path))
	})
}

// splitByInput parts the files of one name into cases, each led by its input if there is one. Where 1.in and input1.txt
// both exist, or A.in and a.in, every other file goes to the input that is named most like it.
func splitByInput(group []caseFile) [][]caseFile {
	slices.SortStableFunc(group, func(a, b caseFile) int { return cmp.Or(cmp.Compare(a.role, b.role), cmp.Compare(a.naming, b.naming)) })
	if len(group) < 2 || group[1].role != inputRole {
		return [][]caseFile{group}
	}
	var cases [][]caseFile
	for _, file := range group {
		if file.role == inputRole {
			cases = append(cases, []caseFile{file})
			continue
		}
		best := 0
		for i, files := range cases {
			if likeness(file, files[0]) > likeness(file, cases[best][0]) {
				best = i
			}
		}
		cases[best] = append(cases[best], file)
	}
	return cases
}

func likeness(file, input caseFile) int {
	score := 0
	if file.naming == input.naming {
		score += 4
	}
	if file.name == input.name {
		score += 2
	}
	ending := func(file caseFile) string { return strings.TrimLeftFunc(path.Base(file.path), unicode.IsLetter) }
	if ending(file) == ending(input) { // input_1.txt and output_1.txt, beside input1.txt
		score++
	}
	return score
}

// caseOf makes a case of files in the order of their roles.
func (p *Problem) caseOf(files []caseFile) Case {
	c := Case{Name: files[0].name, Seed: p.Seed, Files: make([]string, 0, len(files)), folder: p.folder, raw: p.Raw}
	if name, notices := charset.Decode([]byte(c.Name)); slices.Contains(notices, charset.ShiftJIS) {
		c.Name = string(name)
	}
	c.Sample = isSample(c.Name)
	for _, file := range files {
		c.Files = append(c.Files, file.path)
		var fault error
		switch {
		case !file.mode.IsRegular():
			fault, c.refused = phrase.Error("problem:not-regular", p.Path(file.path)), true
		case file.role == inputRole:
			c.InputFile = file.path
		case file.role == expectedRole:
			fault = c.expect(file.path)
		case file.role == seedRole:
			fault, p.Random = c.readSeed(file.path), true
		case file.role == screenRole:
			c.ScreenFile = file.path
		}
		c.Fault = cmp.Or(c.Fault, fault)
	}
	if c.Fault == nil && c.ExpectedFile == "" {
		c.Fault = phrase.Error("problem:no-expected", p.Path(c.InputFile), p.Path(expectedBeside(files[0])))
	}
	return c
}

// expectedBeside names the expected file that an input lacks.
func expectedBeside(input caseFile) string {
	dir, file := path.Split(input.path)
	l := labelOf(file)
	if input.naming == byRoleFolder {
		parent, side := path.Split(path.Clean(dir))
		dir = parent + "out" + strings.ToLower(side[len("in"):]) + "/"
	}
	switch {
	case l.role != inputRole:
		return dir + file
	case l.naming == byExtension:
		return dir + l.name + ".out"
	case l.naming == byTextExtension:
		return dir + l.name + ".out.txt"
	}
	return dir + "output" + file[len("input"):]
}

// nameApart names a case after its first file where an earlier case has its name.
func nameApart(cases []Case) {
	owners := make(map[string]int, len(cases))
	for i := range slices.Backward(cases) {
		owners[cases[i].Name] = i
	}
	for i := range cases {
		for name := cases[i].Files[0]; owners[cases[i].Name] != i; name += "'" {
			if _, taken := owners[name]; !taken {
				cases[i].Name, owners[name] = name, i
			}
		}
	}
}

func ordered(cases []Case) []Case {
	type place struct {
		key string
		of  *Case
	}
	places := make([]place, len(cases))
	for i := range cases {
		rank := "1"
		if cases[i].Sample {
			rank = "0"
		}
		places[i] = place{rank + naturalKey(cases[i].Name), &cases[i]}
	}
	slices.SortFunc(places, func(a, b place) int {
		if order := strings.Compare(a.key, b.key); order != 0 {
			return order
		}
		return strings.Compare(a.of.Name, b.of.Name)
	})
	sorted := make([]Case, len(cases))
	for i, place := range places {
		sorted[i] = *place.of
	}
	return sorted
}

// warn names the files that no case took, and counts those past the first few.
func (f *finder) warn(left []caseFile) {
	const most = 10
	p := f.problem
	seen := map[string]bool{}
	if len(left) > 0 {
		for _, c := range p.Cases {
			for _, name := range c.Files {
				seen[name] = true
			}
		}
	}
	if len(f.strays) > 0 {
		for _, tool := range p.Tools() {
			included, _ := p.toolFiles(tool) // whoever runs the tool reports what is wrong with it
			f.strays = slices.DeleteFunc(f.strays, func(name string) bool { return slices.Contains(included, name) })
		}
	}
	var warnings []phrase.Phrase
	for _, file := range left {
		switch {
		case seen[file.path]:
		case file.role == seedRole:
			warnings = append(warnings, phrase.New("problem:stray-seed", p.Path(file.path)))
		default:
			f.strays = append(f.strays, file.path)
		}
		seen[file.path] = true
	}
	for _, name := range f.strays {
		if stem, text := cutSuffixFold(name, ".txt"); text && (isSettings(entry{name: stem}) || isStatement(stem)) {
			warnings = slices.Insert(warnings, 0, phrase.New("problem:stray-txt", p.Path(name), stem))
		} else if _, isSource := lang.ByFile(name); isSource {
			warnings = append(warnings, phrase.New("problem:stray-source", p.Path(name)))
		} else {
			warnings = append(warnings, phrase.New("problem:stray", p.Path(name)))
		}
	}
	if len(warnings) > most+1 {
		warnings = append(warnings[:most], phrase.New("problem:more-strays", p.Path("."), len(warnings)-most))
	}
	p.Warnings = append(p.Warnings, warnings...)
}
