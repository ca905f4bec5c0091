package author

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"example.com/paizajudge/judge/internal/charset"
	"example.com/paizajudge/judge/internal/phrase"
	"example.com/paizajudge/judge/internal/pipeline"
	"example.com/paizajudge/judge/internal/problem"
)

// An Addition is a case to add. It has an Input, with or without an Expected, or else a Screen.
type Addition struct {
	Running
	Name string
	// With no Expected, the solution's output is expected.
	Input, Expected, Screen io.Reader
	// With no Seed, a screen's is searched for, and any other case has the problem's.
	Seed  *int64
	Force bool
}

// Added is a case that was saved.
type Added struct {
	Name string
	Seed int64
	// Files are named as in messages.
	Files []string
	// Expected is the start of the expected output.
	Expected pipeline.Excerpt
	// Notices say how the texts were converted; Notes, what else the author should know.
	Notices []problem.Notice
	Notes   []phrase.Phrase
}

// A slot is a name in a problem under which a case may be saved.
type slot struct {
	problem *problem.Problem
	name    string
	change  Change
}

// slotFor refuses early what saving would refuse late, once the input has been typed or the search made.
func slotFor(p *problem.Problem, name string, force bool) (slot, error) {
	name = strings.TrimSuffix(name, ".in")
	s := slot{p, name, Change{Force: force, Files: map[string]Opener{}}}
	switch {
	case p.Dir == "":
		return s, phrase.Error("add:built-in", p.ID)
	case !plainName(name):
		return s, errors.Join(ErrBadName, phrase.Error("add:bad-name", strconv.Quote(name)))
	}
	// Whatever its naming, an old case of this name must go whole: its seed or second expected file would be the new one's.
	for _, c := range p.Cases {
		if problem.Fold(c.Name) == problem.Fold(name) {
			s.change.Clear = append(s.change.Clear, c.Files...)
		}
	}
	for _, extension := range []string{".in", ".out", ".seed"} {
		if exists(p.Dir, name+extension) {
			s.change.Clear = append(s.change.Clear, name+extension)
		}
	}
	if len(s.change.Clear) > 0 && !force {
		return s, errExists(p.Path(s.change.Clear[0]))
	}
	return s, nil
}

// save writes the case, with a seed file if seed is not nil, and returns its files' names.
func (s slot) save(input, expected Opener, seed *int64) ([]string, error) {
	s.change.Files[s.name+".in"], s.change.Files[s.name+".out"] = input, expected
	shown := []string{s.problem.Path(s.name + ".in"), s.problem.Path(s.name + ".out")}
	if seed != nil {
		s.change.Files[s.name+".seed"] = Bytes([]byte(strconv.FormatInt(*seed, 10) + "\n"))
		shown = append(shown, s.problem.Path(s.name+".seed"))
	}
	return shown, s.change.Apply(s.problem.Dir)
}

// adding is one Add under way.
type adding struct {
	Addition
	slot            slot
	added           Added
	scratch         string
	input, expected Opener
}

// Add saves a case. It is fs.ErrExist if the name is taken, ErrBadName if it is no name, and ErrRejected if the validator
// or the solution will not take the input; then nothing is saved.
func Add(ctx context.Context, p *problem.Problem, addition Addition) (Added, error) {
	place, err := slotFor(p, addition.Name, addition.Force)
	if err != nil {
		return Added{}, err
	}
	a := adding{Addition: addition, slot: place, added: Added{Name: place.name, Seed: *cmp.Or(addition.Seed, &p.Seed)}}
	if a.scratch, err = os.MkdirTemp("", "judge-add-"); err != nil {
		return Added{}, err
	}
	defer os.RemoveAll(a.scratch)
	if a.Screen != nil {
		err = a.fromScreen(ctx)
	} else {
		err = a.fromTexts(ctx)
	}
	if err == nil {
		err = a.validate(ctx)
	}
	if err == nil && a.expected == nil {
		err = a.solve(ctx)
	}
	if err == nil {
		a.added.Expected, err = startOf(a.expected)
	}
	if err != nil {
		return Added{}, err
	}
	var seed *int64
	if p.Random || a.Seed != nil {
		seed = &a.added.Seed
	}
	a.added.Files, err = place.save(a.input, a.expected, seed)
	return a.added, err
}

func startOf(text Opener) (pipeline.Excerpt, error) {
	const most = 16 << 10
	file, err := text()
	if err != nil {
		return pipeline.Excerpt{}, err
	}
	defer file.Close()
	start, err := io.ReadAll(io.LimitReader(file, most))
	rest, restErr := io.Copy(io.Discard, file)
	size := int64(len(start)) + rest
	if rest > 0 {
		start = bytes.ToValidUTF8(start, nil) // the cut may have split a character
	}
	return pipeline.Excerpt{Bytes: start, Size: size}, cmp.Or(err, restErr)
}

func (a *adding) fromTexts(ctx context.Context) (err error) {
	p := a.slot.problem
	if a.Expected == nil && p.Interactor == "" {
		if _, err := p.Solution(); errors.Is(err, problem.ErrNoSolution) {
			return phrase.Error("add:no-solution", err)
		} else if err != nil {
			return err
		}
	}
	if a.input, err = a.take(ctx, a.Input, ".in"); err == nil && a.Expected != nil {
		a.expected, err = a.take(ctx, a.Expected, ".out")
	}
	return err
}

func fileAt(name string) Opener { return func() (io.ReadCloser, error) { return os.Open(name) } }

// take keeps a text on disk, as it may be large and come from a pipe. It is saved as judging would read it.
func (a *adding) take(ctx context.Context, text io.Reader, extension string) (Opener, error) {
	p, name := a.slot.problem, a.slot.name+extension
	saved, err := a.spool(name, func(file io.Writer) error { return copyUntil(ctx, file, text, problem.MaxCaseFile+1) })
	if err != nil || p.Raw {
		return saved, err
	}
	form, err := charset.Detect(saved, extension == ".in")
	for _, code := range slices.DeleteFunc(form.Notices(), func(code charset.Notice) bool { return code == charset.FinalNewline }) {
		a.added.Notices = append(a.added.Notices, problem.Notice{File: p.Path(name), Code: code})
	}
	return form.Open(saved), err
}

// copyUntil copies at most limit bytes, and gives up when the context ends: a read from a terminal would not.
func copyUntil(ctx context.Context, to io.Writer, from io.Reader, limit int64) error {
	copied := make(chan error, 1)
	go func() {
		_, err := io.Copy(to, io.LimitReader(from, limit))
		copied <- err
	}()
	select {
	case err := <-copied:
		return err
	case <-ctx.Done():
		return ctx.Err()
	}
}

// spool makes a temporary file, and refuses one that is too large for a case.
func (a *adding) spool(name string, write func(io.Writer) error) (Opener, error) {
	file, err := os.Create(filepath.Join(a.scratch, name))
	if err != nil {
		return nil, err
	}
	defer file.Close()
	if err := write(file); err != nil {
		return nil, err
	}
	if size, _ := file.Seek(0, io.SeekCurrent); size > problem.MaxCaseFile {
		return nil, phrase.Error("problem:case-too-big", a.slot.problem.Path(name))
	}
	return fileAt(file.Name()), file.Close()
}

func (a *adding) validate(ctx context.Context) error {
	p := a.slot.problem
	validator, err := buildTool(ctx, p, p.Validator, a.Sandbox)
	if err != nil {
		return err
	}
	defer validator.close()
	if warning := a.unisolated(p); !warning.IsZero() {
		a.added.Notes = append(a.added.Notes, warning)
	}
	objection, err := validator.objection(ctx, a.input, a.added.Seed)
	if !objection.IsZero() {
		return errors.Join(ErrRejected, phrase.Error("add:invalid", validator.name, objection))
	}
	return err
}

// solve takes the solution's output as the expected one.
func (a *adding) solve(ctx context.Context) error {
	p := a.slot.problem
	if p.Interactor != "" {
		a.expected, a.added.Notes = Bytes(nil), append(a.added.Notes, phrase.New("add:interactive"))
		return nil
	}
	solution, err := buildSolution(ctx, p, a.Sandbox)
	if err != nil {
		return err
	}
	defer solution.close()
	a.expected, err = a.spool(a.slot.name+".out", func(file io.Writer) error {
		output := bufio.NewWriter(file) // keeps the first error, so that an output cut short is never saved
		r, err := solution.run(ctx, a.input, a.added.Seed, output)
		if err == nil && !r.Clean() {
			err = errors.Join(ErrRejected, phrase.Error("add:unsolved", solution.name, r.failure()))
		}
		return cmp.Or(err, output.Flush())
	})
	return err
}
