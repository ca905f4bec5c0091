package author

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"sync"

	"golang.org/x/sync/errgroup"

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
func (a *adding) fromScreen(ctx context.Context) error {
	p := a.slot.problem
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
	input = trimmed(input, false)
	a.input, a.expected = Bytes(input), Bytes(output)

	searching := p.Random && a.Seed == nil
	search := seedSearch{Running: a.Running, problem: p, input: a.input, wanted: trimmed(output, true), next: a.added.Seed, last: a.added.Seed}
	if searching {
		search.next, search.last = 0, lastSeed
	}
	switch err := search.run(ctx); {
	case errors.Is(err, problem.ErrNoSolution) && searching:
		return phrase.Error("add:seed-needs-solution", err)
	case errors.Is(err, problem.ErrNoSolution):
	case err != nil:
		return err
	case search.found:
		a.added.Seed, a.expected = search.best, Bytes(search.output)
		if searching {
			a.added.Notes = append(a.added.Notes, phrase.New("add:seed-found", search.best))
		}
	case searching:
		return errors.Join(ErrRejected, phrase.Error("add:no-seed", lastSeed, search.best, search.shortfall()))
	default:
		a.added.Notes = append(a.added.Notes, phrase.New("add:screen-differs", search.shortfall()))
	}
	return nil
}

// trimmed drops the blanks that end each line and, with ending, the blank lines that end the text.
func trimmed(text []byte, ending bool) (kept []byte) {
	for line := range bytes.Lines(text) {
		kept = append(append(kept, bytes.TrimRight(line, " \t\r\n")...), '\n')
	}
	if ending {
		return bytes.TrimRight(kept, "\n")
	}
	return kept
}

// A seedSearch looks for the lowest seed with which the solution prints what is wanted.
type seedSearch struct {
	Running
	problem *problem.Problem
	input   Opener
	wanted  []byte

	mu         sync.Mutex
	next, last int64
	over       bool
	// The best run so far: the one that was found, or else the one that agreed for longest.
	found   bool
	best    int64
	agreed  int
	output  []byte
	failure phrase.Phrase
}

func (s *seedSearch) run(ctx context.Context) error {
	s.agreed = -1
	workers, ctx := errgroup.WithContext(ctx)
	for range min(int64(cmp.Or(s.Jobs, pipeline.DefaultJobs(s.problem.Limits.Memory))), s.last-s.next+1) {
		solution, err := buildSolution(ctx, s.problem, s.Sandbox) // the first fills the cache for the rest
		if err != nil {
			workers.Go(func() error { return err })
			break
		}
		workers.Go(func() error {
			defer solution.close()
			for seed, ok := s.take(); ok; seed, ok = s.take() {
				if err := s.try(ctx, solution, seed); err != nil {
					return err
				}
			}
			return nil
		})
	}
	return workers.Wait()
}

// take hands out seeds in order. Those below one that is found are already under way, so the lowest is never missed.
func (s *seedSearch) take() (int64, bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	seed := s.next
	if s.over {
		return 0, false
	}
	if s.over = seed == s.last; !s.over {
		s.report(phrase.New("add:searching"), int(seed), lastSeed+1)
		s.next++
	}
	return seed, true
}

func (s *seedSearch) try(ctx context.Context, solution *program, seed int64) error {
	var output bytes.Buffer
	solution.limits.Output = min(solution.limits.Output, 2*maxScreenSize)
	r, err := solution.run(ctx, s.input, seed, &output)
	if err != nil {
		return err
	}
	if r.Exceeded != "" { // ten thousand of these would take hours
		return errors.Join(ErrRejected, phrase.Error("add:unsolved", solution.name, r.failure()))
	}
	printed, agreed := trimmed(output.Bytes(), true), 0
	for agreed < min(len(printed), len(s.wanted)) && printed[agreed] == s.wanted[agreed] {
		agreed++
	}
	found := r.Clean() && bytes.Equal(printed, s.wanted)

	s.mu.Lock()
	defer s.mu.Unlock()
	better := agreed > s.agreed || agreed == s.agreed && seed < s.best
	if found && !s.found || found == s.found && better {
		s.found, s.best, s.agreed, s.output, s.failure = found, seed, agreed, output.Bytes(), phrase.Phrase{}
		if !r.Clean() {
			s.failure = r.failure()
		}
	}
	s.over = s.over || found
	return nil
}

// shortfall says where the best run parts from the screen.
func (s *seedSearch) shortfall() phrase.Phrase {
	if s.agreed == len(s.wanted) && !s.failure.IsZero() {
		return phrase.New("add:screen-unfinished", s.failure)
	}
	breaks := func(text []byte) []byte {
		return bytes.ReplaceAll(text, []byte(s.problem.Prompt), []byte(s.problem.Prompt+"\n"))
	}
	line := bytes.Count(breaks(s.wanted[:s.agreed]), []byte("\n"))
	var printed excerpt
	if lines := bytes.Split(breaks(s.output), []byte("\n")); line < len(lines) {
		_, _ = printed.Write(lines[line])
	}
	if printed.String() == "" && !s.failure.IsZero() {
		return phrase.New("add:screen-fails", line+1, s.failure)
	}
	return phrase.New("add:screen-parts", line+1, printed.String())
}
