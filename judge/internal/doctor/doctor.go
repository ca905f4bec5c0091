// Package doctor finds out what this machine can judge with: which languages work, and whether the sandbox does.
package doctor

import (
	"context"
	"slices"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"example.com/paizajudge/judge/internal/home"
	"example.com/paizajudge/judge/internal/lang"
	"example.com/paizajudge/judge/internal/pipeline"
	"example.com/paizajudge/judge/internal/sandbox"
)

// A Checkup is what was found.
type Checkup struct {
	Languages   []*lang.Language
	Proofs      []lang.Proof // one for each language
	Named       bool         // the user asked about these languages, and so needs them
	Sandbox     error        // why answers cannot be isolated; nil if they can
	Home, Cache string
}

// OK is false if a language is broken, or missing though it was asked about.
func (c Checkup) OK() bool {
	return !slices.ContainsFunc(c.Proofs, func(p lang.Proof) bool {
		return p.Status == lang.Broken || p.Status == lang.Missing && c.Named
	})
}

// Check tries the languages with these ids, or all, inside the sandbox if there is one. It calls progress from several
// goroutines.
func Check(ctx context.Context, ids []string, progress func(done, total int)) (c Checkup, err error) {
	c.Named, c.Sandbox = len(ids) > 0, sandbox.Probe()
	if c.Languages, err = languagesNamed(ids); err != nil {
		return c, err
	}
	if c.Cache, err = home.Cache(); err != nil {
		return c, err
	}
	if c.Home, err = home.Dir(); err != nil {
		return c, err
	}
	c.Proofs = make([]lang.Proof, len(c.Languages))
	var group errgroup.Group
	var done atomic.Int32
	group.SetLimit(min(pipeline.DefaultJobs(0), 4))
	progress(0, len(c.Languages))
	for i, l := range c.Languages {
		group.Go(func() error {
			c.Proofs[i] = l.Prove(ctx, lang.BuildOptions{Isolate: c.Sandbox == nil})
			progress(int(done.Add(1)), len(c.Languages))
			return ctx.Err()
		})
	}
	return c, group.Wait()
}

func languagesNamed(ids []string) (languages []*lang.Language, err error) {
	if len(ids) == 0 {
		return lang.All()
	}
	for _, id := range ids {
		l, err := lang.ByID(id)
		if err != nil {
			return nil, err
		}
		if !slices.Contains(languages, l) {
			languages = append(languages, l)
		}
	}
	return languages, nil
}
