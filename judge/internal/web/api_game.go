package web

import (
	"context"
	"errors"
	"net/http"
	"strings"

	"example.com/paizajudge/judge/internal/lang"
	"example.com/paizajudge/judge/internal/phrase"
	"example.com/paizajudge/judge/internal/pipeline"
	"example.com/paizajudge/judge/internal/problem"
)

type gameRequest struct {
	Problem  string  `json:"problem"`
	Seed     numeral `json:"seed"`
	Language string  `json:"language"`
	Source   string  `json:"source"` // empty: the problem's solution
}

func (s *Server) postGame(w http.ResponseWriter, r *request) error {
	var body gameRequest
	if err := decodeJSON(r, &body); err != nil {
		return err
	}
	g, err := s.openGame(r, body)
	if err != nil {
		return err
	}
	return writeJSON(w, http.StatusCreated, g.settle(r.Context()))
}

func (s *Server) openGame(r *request, wish gameRequest) (*game, error) {
	p, err := s.problem(r, wish.Problem)
	if err != nil {
		return nil, err
	}
	if p.Prompt == "" {
		return nil, refuse(http.StatusConflict, "web:no-prompt", p.ID)
	}
	seed, err := chooseSeed(p, wish.Seed)
	if err != nil {
		return nil, err
	}
	own := wish.Source != "" || wish.Language != ""
	secret := !own && !r.viewer.Teacher
	// Refusing the hidden cases' seeds alone would tell which they are.
	if secret && wish.Seed != "" && !hasSeed(p.Samples(), seed) {
		return nil, refuse(http.StatusForbidden, "web:seed-not-yours")
	}
	var source lang.Source
	if own {
		source, err = answer{Language: wish.Language, Source: wish.Source}.open()
	} else {
		source, err = solutionOf(p)
	}
	if err != nil {
		return nil, err
	}
	// Unlike a trial, a game runs here, whatever languages the workers have.
	if err := source.Language.Installed(); err != nil {
		return nil, &refusal{status: http.StatusServiceUnavailable, cause: err}
	}
	g, err := s.games.add(s.stopping, r.viewer.ID, p.Prompt, seed)
	if err != nil {
		return nil, err
	}
	runner, err := s.buildGame(r, g, source)
	if err != nil {
		defer s.games.playing.Done()
		failure, ok := errors.AsType[*lang.CompileError](err)
		if !ok || secret {
			g.end()
			return nil, err
		}
		g.change(func(state *gameState) {
			state.Done, state.Verdict, state.BuildLog = true, pipeline.CompileError, failure.Log+r.locale.Say(failure.Cause)
		})
		return g, nil
	}
	// A person may think for minutes, so only the time spent computing counts.
	limits := pipeline.LimitsFor(p, source.Language)
	limits.CPU, limits.Time = limits.Time, 0
	go s.playGame(g, runner, pipeline.Execution{Seed: seed, Limits: limits}, secret)
	return g, nil
}

func solutionOf(p *problem.Problem) (lang.Source, error) {
	source, err := p.Solution()
	if errors.Is(err, problem.ErrNoSolution) {
		return source, refuse(http.StatusConflict, "web:no-solution", p.ID)
	}
	return source, err
}

// takeSlot waits for a turn to build on this machine.
func (s *Server) takeSlot(ctx context.Context) (release func(), err error) {
	ctx, cancel := context.WithTimeout(ctx, maxWait)
	defer cancel()
	select {
	case s.slots <- struct{}{}:
		return func() { <-s.slots }, nil
	case <-ctx.Done():
		return nil, refuse(http.StatusServiceUnavailable, "web:busy")
	}
}

func (s *Server) buildGame(r *request, g *game, source lang.Source) (*pipeline.Runner, error) {
	defer context.AfterFunc(r.Context(), g.end)() // nobody else will learn the game's id
	release, err := s.takeSlot(g.ctx)
	if err != nil {
		return nil, err
	}
	defer release()
	runner, err := pipeline.NewRunner(g.ctx, source, s.Sandbox, s.hidden()...)
	if err != nil && g.ctx.Err() != nil {
		return nil, refuse(http.StatusNotFound, "web:no-game")
	}
	return runner, err
}

func (s *Server) playGame(g *game, runner *pipeline.Runner, run pipeline.Execution, secret bool) {
	defer s.games.playing.Done()
	defer runner.Close()
	outcome, err := g.play(runner, run, secret)
	g.change(func(state *gameState) {
		state.Done, state.ExitCode = true, outcome.ExitCode
		switch {
		case g.ctx.Err() != nil:
		case err != nil:
			s.note(phrase.New("serve:game-fault", err))
			state.Verdict = pipeline.JudgeError
		case !outcome.Clean():
			state.Verdict = pipeline.VerdictOf(outcome, true)
		}
	})
}

func (s *Server) getGame(w http.ResponseWriter, r *request) error {
	g, err := s.games.find(r.viewer.ID, r.PathValue("id"))
	if err != nil {
		return err
	}
	wait, err := parseWait("wait", r.URL.Query().Get("wait"), 0)
	if err != nil {
		return err
	}
	seen, err := r.wholeNumber("version")
	if err != nil {
		return err
	}
	ctx, cancel := s.waiting(r, wait)
	defer cancel()
	return writeJSON(w, http.StatusOK, g.await(ctx, func(state gameState) bool { return state.Version > seen }))
}

func (s *Server) postLine(w http.ResponseWriter, r *request) error {
	g, err := s.games.find(r.viewer.ID, r.PathValue("id"))
	if err != nil {
		return err
	}
	var body struct {
		Line string `json:"line"`
	}
	if err := decodeJSON(r, &body); err != nil {
		return err
	}
	line := strings.TrimRight(body.Line, "\r\n")
	if len(line) > maxLineBytes || strings.Contains(line, "\n") {
		return refuse(http.StatusBadRequest, "web:one-line", maxLineBytes)
	}
	if err := g.send(line + "\n"); err != nil {
		return err
	}
	return writeJSON(w, http.StatusOK, g.settle(r.Context()))
}

func (s *Server) deleteGame(w http.ResponseWriter, r *request) error {
	g, err := s.games.find(r.viewer.ID, r.PathValue("id"))
	if err == nil {
		g.end()
	}
	return noContent(w, err)
}
