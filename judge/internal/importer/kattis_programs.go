package importer

import (
	"bufio"
	"bytes"
	"cmp"
	"io"
	"path"
	"slices"
	"strings"

	"example.com/paizajudge/judge/internal/archive"
	"example.com/paizajudge/judge/internal/author"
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

// source reads a program's sources, and only those: a build or run script is a command from a stranger, so it is
// neither run nor copied.
func (k *kattisPackage) source(program string) (lang.Source, error) {
	source, err := lang.OpenFS(k.FS, program, "")
	if err != nil {
		return source, err
	}
	if firstLine, _, _ := bytes.Cut(source.Files[0].Data, []byte("\n")); bytes.HasPrefix(firstLine, []byte("#!")) && bytes.Contains(firstLine, []byte("python2")) {
		return source, phrase.Error("import:python2")
	}
	for i, file := range source.Files {
		source.Files[i].Data = []byte(k.constants.Replace(string(file.Data)))
	}
	return source, nil
}

func copySource(source lang.Source, dir string, into map[string]author.Opener) {
	for _, file := range source.Files {
		into[path.Join(dir, file.Name)] = author.Bytes(file.Data)
	}
}

// addTool puts a program in a folder of its own inside the problem.
func (k *kattisPackage) addTool(program, dir string) error {
	source, err := k.source(program)
	if err != nil {
		return err
	}
	copySource(source, dir, k.draft.files)
	k.draft.Programs = append(k.draft.Programs, dir)
	if slices.Contains(k.files, program+"/build") || slices.Contains(k.files, program+"/run") {
		k.draft.warn(phrase.New("import:kattis-scripts", program))
	}
	return nil
}

// readOutputValidator decides how answers are judged. It refuses a validator that it can't take, as plain comparison
// in its place would give wrong verdicts.
func (k *kattisPackage) readOutputValidator(cases []kattisCase) error {
	d := k.draft
	args := cases[len(cases)-1].output // a secret case's
	if at := slices.IndexFunc(cases, func(c kattisCase) bool { return !slices.Equal(c.output, args) }); at >= 0 {
		d.warn(phrase.New("import:kattis-flags-differ", cases[at].name, strings.Join(cases[at].output, " "), strings.Join(args, " ")))
	}
	programs := k.programsIn("output_validators")
	if len(k.under("output_validator")) > 0 {
		programs = []string{"output_validator"}
		// Drafts of the newer format keep the program one folder down.
		if inside := k.programsIn("output_validator"); len(inside) == 1 && len(k.under(inside[0])) > 0 {
			programs = inside
		}
	} else if k.legacy() && !slices.Contains(k.Validation, "custom") && len(programs) > 0 {
		d.warn(phrase.New("import:kattis-unused-validator", programs[0]))
		programs = nil
	}
	switch {
	case len(programs) == 0 && (k.interactive || slices.Contains(k.Validation, "custom")):
		return phrase.Error("import:kattis-no-validator", k.label)
	case len(programs) == 0:
		return k.mapDefaultValidator(args, cases)
	case len(programs) > 1:
		return phrase.Error("import:kattis-many-validators", k.label, firstFew(programs))
	}
	setting, dir := &d.settings.Checker, "checker"
	if k.interactive {
		setting, dir = &d.settings.Interactor, "interactor"
	}
	if err := k.addTool(programs[0], dir); err != nil {
		return phrase.Error("import:kattis-bad-validator", k.label+"/"+programs[0], err)
	}
	*setting, d.settings.Protocol, d.settings.CheckerArgs = dir, problem.Kattis, args
	return nil
}

func (k *kattisPackage) legacy() bool {
	return k.Version == "" || strings.HasPrefix(k.Version, "legacy")
}

// mapDefaultValidator finds the nearest comparison to Kattis's own, and warns of each way in which it is not the same.
func (k *kattisPackage) mapDefaultValidator(flags []string, cases []kattisCase) error {
	d := k.draft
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
			if numeric = true; flag != "float_relative_tolerance" {
				absolute = bound
			}
			if flag != "float_absolute_tolerance" {
				relative = bound
			}
		default:
			d.warn(phrase.New("import:kattis-unknown-flag", flag))
		}
	}
	d.settings.Compare = string(diff.Tokens)
	switch {
	case numeric:
		d.settings.Tolerance = new(max(absolute, relative))
		if absolute != relative {
			d.warn(phrase.New("import:kattis-tolerance", decimal(absolute), decimal(relative), decimal(*d.settings.Tolerance)))
		}
		if keepsSpaces {
			d.warn(phrase.New("import:kattis-spaces"))
		}
	case keepsSpaces:
		d.settings.Compare = string(diff.Exact)
	}
	if !keepsCase && slices.ContainsFunc(cases, k.answerHasLetters) {
		d.warn(phrase.New("import:kattis-letter-case"))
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
	d := k.draft
	needsArgs := slices.ContainsFunc(cases, func(c kattisCase) bool { return len(c.input) > 0 })
	var left []string
	for _, program := range k.programsIn("input_validators", "input_format_validators") {
		if needsArgs || d.settings.Validator != "" || k.addTool(program, "validator") != nil {
			left = append(left, program)
			continue
		}
		d.settings.Validator = "validator"
	}
	if len(left) > 0 {
		d.warn(phrase.New("import:kattis-input-validators", firstFew(left)))
	}
}

// readSubmissions makes known answers of the submissions, and the solution of one that is accepted.
func (k *kattisPackage) readSubmissions() {
	if len(k.under("submissions")) == 0 {
		return
	}
	d := k.draft
	verdicts := map[string]string{"accepted": "AC", "wrong_answer": "WA", "time_limit_exceeded": "TLE", "run_time_error": "RE"}
	// Unlike cases, sources are held in memory.
	if _, err := k.List("submissions", k.label+"/submissions", archive.Limits{Entries: 5000, Bytes: 16 << 20}); err != nil {
		d.warn(phrase.New("import:kattis-no-submissions", err))
		return
	}
	var left []string
	var accepted []lang.Source
	taken := map[string]bool{}
	for _, program := range k.programsIn(k.programsIn("submissions")...) {
		verdict := verdicts[path.Base(path.Dir(program))]
		source, err := k.source(program)
		if verdict == "" || err != nil {
			left = append(left, strings.TrimPrefix(program, "submissions/"))
			continue
		}
		if name := unused(verdict+"-"+plainName(path.Base(program)), taken); len(source.Files) == 1 && path.Ext(name) == path.Ext(source.Entry) {
			d.known[name] = author.Bytes(source.Files[0].Data)
		} else {
			copySource(source, name, d.known)
		}
		if d.KnownAnswers++; verdict == "AC" {
			accepted = append(accepted, source)
		}
	}
	if len(left) > 0 {
		d.warn(phrase.New("import:kattis-submissions", firstFew(left)))
	}
	// Setters write theirs in C++ first, and these languages' toolchains are the likeliest to be at hand.
	favourites := []string{"java", "go", "python3", "c", "cpp"}
	if len(accepted) > 0 {
		copySource(slices.MaxFunc(accepted, func(a, b lang.Source) int {
			return cmp.Compare(slices.Index(favourites, a.Language.ID), slices.Index(favourites, b.Language.ID))
		}), ".", d.solution)
	}
}
