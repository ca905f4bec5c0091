package importer

import (
	"bufio"
	"cmp"
	"io"
	"path"
	"slices"
	"strings"

	"example.com/paizajudge/judge/internal/archive"
	"example.com/paizajudge/judge/internal/charset"
	"example.com/paizajudge/judge/internal/diff"
	"example.com/paizajudge/judge/internal/lang"
	"example.com/paizajudge/judge/internal/phrase"
	"example.com/paizajudge/judge/internal/problem"
)

// programsIn lists the files and folders directly in the given folders.
func (k *kattisPackage) programsIn(dirs ...string) []string {
	var programs []string
	for _, dir := range dirs {
		for _, file := range k.under(dir) {
			first, _, _ := strings.Cut(strings.TrimPrefix(file, dir+"/"), "/")
			if !slices.Contains([]string{".h", ".hpp", ".md", ".txt"}, path.Ext(first)) {
				programs = append(programs, dir+"/"+first)
			}
		}
	}
	return slices.Compact(programs)
}

var startsPython2 = pattern(`^#!.*python2`)

// source reads a program's sources, and only those: a build or run script is a command from a stranger, so it is
// neither run nor copied.
func (k *kattisPackage) source(program string) (lang.Source, error) {
	source, err := lang.OpenFS(k.FS, program, "")
	if err != nil {
		return source, err
	}
	if startsPython2().Match(source.Files[0].Data) {
		return source, phrase.Error("import:python2")
	}
	for i, file := range source.Files {
		source.Files[i].Data = []byte(k.constants.Replace(string(file.Data)))
	}
	return source, nil
}

func copySource(source lang.Source, dir string, into openers) {
	for _, file := range source.Files {
		into[path.Join(dir, file.Name)] = charset.InMemory(file.Data)
	}
}

// addTool puts a program in a folder of its own inside the problem.
func (k *kattisPackage) addTool(program, dir string) error {
	source, err := k.source(program)
	if err != nil {
		return err
	}
	copySource(source, dir, k.problem.files)
	k.problem.Programs = append(k.problem.Programs, dir)
	if slices.Contains(k.files, program+"/build") || slices.Contains(k.files, program+"/run") {
		k.problem.warn(phrase.New("import:kattis-scripts", program))
	}
	return nil
}

// readOutputValidator decides how answers are judged. It refuses a validator that it can't take, as plain comparison
// in its place would give wrong verdicts.
func (k *kattisPackage) readOutputValidator(cases []kattisCase) error {
	p := k.problem
	args := cases[len(cases)-1].output // a secret case's
	if at := slices.IndexFunc(cases, func(c kattisCase) bool { return !slices.Equal(c.output, args) }); at >= 0 {
		own := strings.Join(cases[at].output, " ")
		p.warn(phrase.New("import:kattis-flags-differ", cases[at].name, own, strings.Join(args, " ")))
	}
	legacy := k.Version == "" || strings.HasPrefix(k.Version, "legacy")
	custom := slices.Contains(k.Validation, "custom")
	programs := k.programsIn("output_validators")
	if len(k.under("output_validator")) > 0 {
		programs = []string{"output_validator"}
		// Early versions of the newer format keep the program one folder down.
		if inside := k.programsIn("output_validator"); len(inside) == 1 && len(k.under(inside[0])) > 0 {
			programs = inside
		}
	} else if legacy && !custom && len(programs) > 0 {
		p.warn(phrase.New("import:kattis-unused-validator", programs[0]))
		programs = nil
	}
	switch {
	case len(programs) == 0 && (k.interactive || custom):
		return phrase.Error("import:kattis-no-validator", k.label)
	case len(programs) == 0:
		return k.mapDefaultValidator(args, cases)
	case len(programs) > 1:
		return phrase.Error("import:kattis-many-validators", k.label, firstFew(programs))
	}
	setting, dir := &p.settings.Checker, "checker"
	if k.interactive {
		setting, dir = &p.settings.Interactor, "interactor"
	}
	if err := k.addTool(programs[0], dir); err != nil {
		return phrase.Error("import:kattis-bad-validator", k.label+"/"+programs[0], err)
	}
	*setting = dir
	p.settings.Protocol = problem.Kattis
	p.settings.CheckerArgs = args
	return nil
}

// mapDefaultValidator finds the nearest comparison to Kattis's own, and warns of each way in which it is not the same.
func (k *kattisPackage) mapDefaultValidator(flags []string, cases []kattisCase) error {
	p := k.problem
	var absolute, relative float64
	var keepsCase, keepsSpaces, numeric bool
	for i := 0; i < len(flags); i++ {
		switch flag := flags[i]; flag {
		case "case_sensitive":
			keepsCase = true
		case "space_change_sensitive":
			keepsSpaces = true
		case "float_tolerance", "float_absolute_tolerance", "float_relative_tolerance":
			i++
			bound, err := problem.ParseTolerance(strings.Join(flags[i:min(i+1, len(flags))], ""))
			if err != nil {
				return phrase.Error("import:in-source", k.label+": "+flag, err)
			}
			numeric = true
			if flag != "float_relative_tolerance" {
				absolute = bound
			}
			if flag != "float_absolute_tolerance" {
				relative = bound
			}
		default:
			p.warn(phrase.New("import:kattis-unknown-flag", flag))
		}
	}
	p.settings.Compare = string(diff.Tokens)
	switch {
	case numeric:
		larger := max(absolute, relative)
		p.settings.Tolerance = &larger
		if absolute != relative {
			p.warn(phrase.New("import:kattis-tolerance", decimal(absolute), decimal(relative), decimal(larger)))
		}
		if keepsSpaces {
			p.warn(phrase.New("import:kattis-spaces"))
		}
	case keepsSpaces:
		p.settings.Compare = string(diff.Exact)
	}
	if !keepsCase && slices.ContainsFunc(cases, k.answerHasLetters) {
		p.warn(phrase.New("import:kattis-letter-case"))
	}
	return nil
}

// answerHasLetters looks only at the start of the file: it decides no more than a warning.
func (k *kattisPackage) answerHasLetters(c kattisCase) bool {
	file, err := k.Open(c.name + ".ans")
	if err != nil {
		return false
	}
	defer file.Close()
	return letter().MatchReader(bufio.NewReader(io.LimitReader(file, 1024)))
}

// readInputValidator takes the first validator that can be built. The problem is judged as well without one.
func (k *kattisPackage) readInputValidator(cases []kattisCase) {
	p := k.problem
	needsArgs := slices.ContainsFunc(cases, func(c kattisCase) bool { return len(c.input) > 0 })
	var left []string
	for _, program := range k.programsIn("input_validators", "input_format_validators") {
		if needsArgs || p.settings.Validator != "" || k.addTool(program, "validator") != nil {
			left = append(left, program)
			continue
		}
		p.settings.Validator = "validator"
	}
	if len(left) > 0 {
		p.warn(phrase.New("import:kattis-input-validators", firstFew(left)))
	}
}

var verdictOfFolder = map[string]string{
	"accepted": "AC", "wrong_answer": "WA", "time_limit_exceeded": "TLE", "run_time_error": "RE",
}

// readSubmissions makes known answers of the submissions, and the solution of one that is accepted.
func (k *kattisPackage) readSubmissions() {
	if len(k.under("submissions")) == 0 {
		return
	}
	p := k.problem
	inMemory := archive.Limits{Entries: 5000, Bytes: 16 << 20} // unlike cases, sources are held in memory
	if _, err := k.List("submissions", k.label+"/submissions", inMemory); err != nil {
		p.warn(phrase.New("import:kattis-no-submissions", err))
		return
	}
	var left []string
	var accepted []lang.Source
	taken := map[string]bool{}
	for _, program := range k.programsIn(k.programsIn("submissions")...) {
		verdict := verdictOfFolder[path.Base(path.Dir(program))]
		source, err := k.source(program)
		if verdict == "" || err != nil {
			left = append(left, strings.TrimPrefix(program, "submissions/"))
			continue
		}
		name := unused(verdict+"-"+plainName(path.Base(program)), taken)
		if len(source.Files) == 1 && path.Ext(name) == path.Ext(source.Entry) {
			p.known[name] = charset.InMemory(source.Files[0].Data)
		} else {
			copySource(source, name, p.known)
		}
		p.KnownAnswers++
		if verdict == "AC" {
			accepted = append(accepted, source)
		}
	}
	if len(left) > 0 {
		p.warn(phrase.New("import:kattis-submissions", firstFew(left)))
	}
	// Setters write theirs in C++ first, and these languages' toolchains are the likeliest to be at hand.
	favourites := []string{"java", "go", "python3", "c", "cpp"}
	if len(accepted) > 0 {
		copySource(slices.MaxFunc(accepted, func(a, b lang.Source) int {
			return cmp.Compare(slices.Index(favourites, a.Language.ID), slices.Index(favourites, b.Language.ID))
		}), ".", p.solution)
	}
}
