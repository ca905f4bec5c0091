package author

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"sync"

	"golang.org/x/sync/errgroup"

	"example.com/paizajudge/judge/internal/charset"
	"example.com/paizajudge/judge/internal/diff"
	"example.com/paizajudge/judge/internal/phrase"
	"example.com/paizajudge/judge/internal/pipeline"
	"example.com/paizajudge/judge/internal/problem"
)

const (
	lastSeed      = 9999
	maxScreenSize = 1 << 20
)

// fromScreen splits a transcript. Where the solution reproduces it, the solution's own bytes are expected: a copy from
// a terminal gains and loses blanks at the ends of lines.
func (a *addJob) fromScreen(ctx context.Context) error {
	p := a.problem
	var screen bytes.Buffer
	if err := copyUntil(ctx, &screen, a.Screen, maxScreenSize+1); err != nil {
		return err
	}
	if screen.Len() > maxScreenSize {
		return phrase.Error("add:long-screen")
	}
	input, output, err := problem.SplitScreen(p.Prompt, screen.Bytes())
	if err != nil {
		return err
	}
	if !bytes.HasSuffix(output, []byte("\n")) && !bytes.HasSuffix(output, []byte(p.Prompt)) {
		output = append(output, '\n')
	}
	a.input, a.expected = charset.InMemory(trimLines(input)), charset.InMemory(output)

	searching := p.Random && a.Seed == nil
	search := seedSearch{RunOptions: a.RunOptions, problem: p, input: a.input, wanted: trimOutput(output)}
	search.next, search.left = a.added.Seed, 1
	if searching {
		search.next, search.left = 0, lastSeed+1
	}
	switch err := search.run(ctx); {
	case errors.Is(err, problem.ErrNoSolution) && searching:
		return phrase.Error("add:seed-needs-solution", err)
	case errors.Is(err, problem.ErrNoSolution):
	case err != nil:
		return err
	case search.best.matches:
		a.added.Seed, a.expected = search.best.seed, charset.InMemory(search.best.output)
		if searching {
			a.added.Notes = append(a.added.Notes, phrase.New("add:seed-found", search.best.seed))
		}
	case searching:
		return errors.Join(ErrRejected, phrase.Error("add:no-seed", lastSeed, search.best.seed, search.mismatch()))
	default:
		a.added.Notes = append(a.added.Notes, phrase.New("add:screen-differs", search.mismatch()))
	}
	return nil
}

// trimLines drops the blanks that end each line.
func trimLines(text []byte) (kept []byte) {
	for line := range bytes.Lines(text) {
		kept = append(append(kept, bytes.TrimRight(line, " \t\r\n")...), '\n')
	}
	return kept
}

// trimOutput also drops the blank lines that end the text.
func trimOutput(text []byte) []byte { return bytes.TrimRight(trimLines(text), "\n") }

// A seedSearch looks for the lowest seed with which the solution prints what is wanted.
type seedSearch struct {
	RunOptions
	problem *problem.Problem
	input   Opener
	wanted  []byte

	mu         sync.Mutex
	next, left int64   // the next seed to try, and how many are still to be tried
	best       seedRun // the one that matches, or else the one that agrees for longest
}

// A seedRun is what the solution did with one seed.
type seedRun struct {
	seed    int64
	matches bool
	agreed  int // the number of bytes that are as wanted, from the start
	output  []byte
	failure phrase.Phrase
}

func (s *seedSearch) run(ctx context.Context) error {
	s.best.agreed = -1
	workers, ctx := errgroup.WithContext(ctx)
	jobs := cmp.Or(s.Jobs, pipeline.DefaultJobs(s.problem.Limits.Memory))
	for range min(int64(jobs), s.left) {
		solution, err := s.buildSolution(ctx, s.problem) // the first fills the cache for the rest
		if err != nil {
			workers.Go(func() error { return err }) // ends the workers that have started
			break
		}
		workers.Go(func() error {
			defer solution.runner.Close()
			for seed, ok := s.nextSeed(); ok; seed, ok = s.nextSeed() {
				if err := s.try(ctx, solution, seed); err != nil {
					return err
				}
			}
			return nil
		})
	}
	return workers.Wait()
}

// nextSeed hands out seeds in order. Those below one that matches are already under way, so the lowest is never missed.
func (s *seedSearch) nextSeed() (int64, bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.best.matches || s.left == 0 {
		return 0, false
	}
	if s.left > 1 {
		s.report(phrase.New("add:searching"), int(s.next), lastSeed+1)
	}
	s.left--
	s.next++
	return s.next - 1, true
}

func (s *seedSearch) try(ctx context.Context, solution program, seed int64) error {
	var output bytes.Buffer
	solution.limits.Output = min(solution.limits.Output, 2*maxScreenSize)
	r, err := solution.run(ctx, s.input, seed, &output)
	if err != nil {
		return err
	}
	if r.Exceeded != "" { // ten thousand of these would take hours
		return errors.Join(ErrRejected, phrase.Error("add:unsolved", solution.name, r.failure))
	}
	printed := trimOutput(output.Bytes())
	agreed := diff.CommonPrefix(printed, s.wanted)
	matches := r.Clean() && bytes.Equal(printed, s.wanted)

	s.mu.Lock()
	defer s.mu.Unlock()
	better := agreed > s.best.agreed || agreed == s.best.agreed && seed < s.best.seed
	if matches && !s.best.matches || matches == s.best.matches && better {
		s.best = seedRun{seed, matches, agreed, output.Bytes(), r.failure}
	}
	return nil
}

// mismatch says where the best run differs from the screen.
func (s *seedSearch) mismatch() phrase.Phrase {
	if s.best.agreed == len(s.wanted) && !s.best.failure.IsZero() {
		return phrase.New("add:screen-unfinished", s.best.failure)
	}
	// On the screen, what is typed after a prompt ends that line.
	asOnScreen := func(text []byte) []byte {
		return bytes.ReplaceAll(text, []byte(s.problem.Prompt), []byte(s.problem.Prompt+"\n"))
	}
	line := bytes.Count(asOnScreen(s.wanted[:s.best.agreed]), []byte("\n"))
	var printed string
	if lines := bytes.Split(asOnScreen(s.best.output), []byte("\n")); line < len(lines) {
		printed = quoteText(string(lines[line]))
	}
	if printed == "" && !s.best.failure.IsZero() {
		return phrase.New("add:screen-fails", line+1, s.best.failure)
	}
	return phrase.New("add:screen-parts", line+1, printed)
}
