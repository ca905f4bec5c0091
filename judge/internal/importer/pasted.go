package importer

import (
	"cmp"
	"errors"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"example.com/paizajudge/judge/internal/author"
	"example.com/paizajudge/judge/internal/lang"
	"example.com/paizajudge/judge/internal/phrase"
	"example.com/paizajudge/judge/internal/problem"
	"example.com/paizajudge/judge/internal/report"
)

// fromText reads a pasted statement, or a source file with one in its comments.
func fromText(source, text string) (*draft, error) {
	if strings.Contains(text, code) || !utf8.ValidString(text) {
		return nil, errors.Join(errNoSamples, phrase.Error("import:not-text", source))
	}
	lines := statementOf(source, linesOf(text))
	r, samples := read(lines)
	if len(samples) == 0 {
		if len(r.warnings) > 0 {
			return nil, errors.Join(errNoSamples, phrase.Error("import:in-source", source, r.warnings[0]))
		}
		return nil, errors.Join(errNoSamples, phrase.Error("import:no-samples", source))
	}
	title, rank, titleAt := r.title()
	d := newDraft(source, nameOf(source, cmp.Or(nameIn(r.intro), title)))
	d.settings = settings{Title: title, Rank: rank}
	if bound := r.rules(); bound > 0 {
		d.settings.Tolerance = &bound
	}
	if at := slices.IndexFunc(r.intro, atCoderLimits().MatchString); at >= 0 {
		stated := atCoderLimits().FindStringSubmatch(r.intro[at])
		_, badTime := problem.ParseTime(stated[1])
		if _, badSize := problem.ParseSize(stated[2]); badTime == nil && badSize == nil {
			d.settings.TimeLimit, d.settings.MemoryLimit = stated[1]+"s", stated[2]+"MB"
		}
	}
	for i, sample := range samples {
		d.addCase("sample-"+strconv.Itoa(i+1), map[string]author.Opener{
			".in": author.Bytes([]byte(sample.Input)), ".out": author.Bytes([]byte(sample.Output)),
		})
	}
	if statement := r.markdown(titleAt); statement != "" {
		d.addStatement("statement.md", statement)
	}
	d.Previews, d.Guesses, d.Warnings = samples, r.guesses, r.warnings
	return d, nil
}

func (d *draft) addStatement(name, markdown string) {
	d.files[name] = author.Bytes([]byte(markdown))
	d.Statements = append(d.Statements, name)
}

// statementOf returns the lines of a text that make the statement: those of its comments, if it is a source.
func statementOf(source string, lines []string) []string {
	if _, isSource := lang.ByFile(source); isSource {
		return syntaxOf(filepath.Ext(source)).statementIn(lines)
	}
	// It may be a source all the same, from stdin or in a language that we don't run. It is taken for one if its
	// comments hold all of its samples.
	_, plain := read(lines)
	for _, extension := range []string{filepath.Ext(source), ".py", ".rb", ".c", ".hs"} {
		comments := syntaxOf(extension).statementIn(lines)
		_, samples := read(comments)
		whole := !slices.ContainsFunc(samples, func(sample report.Sample) bool { return sample.Output == "" })
		if len(samples) > 0 && len(samples) >= len(plain) && whole {
			return comments
		}
	}
	return lines
}

// nameOf names a problem after its file, or its folder where the file's name says nothing. Pasted text has neither.
func nameOf(source, stated string) string {
	if source == stdin || strings.HasPrefix(source, "/dev/") {
		return strings.Join(strings.Fields(stated), "-")
	}
	name := stem(source)
	if slices.Contains([]string{"main", "program", "index", "solution", "readme"}, strings.ToLower(name)) {
		return baseName(filepath.Dir(source))
	}
	return name
}
