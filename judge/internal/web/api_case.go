package web

import (
	"errors"
	"io/fs"
	"net/http"
	"strconv"
	"strings"

	"example.com/paizajudge/judge/internal/author"
	"example.com/paizajudge/judge/internal/problem"
)

type caseRequest struct {
	Problem string  `json:"problem"`
	Name    string  `json:"name"`
	Input   string  `json:"input"`
	Seed    numeral `json:"seed"`
}

type savedCase struct {
	Name     string `json:"name"`
	Expected string `json:"expected"` // its start
}

// saveCase is `judge add`, and never replaces a case.
func (s *Server) saveCase(r *request, c caseRequest) (savedCase, error) {
	p, err := s.problem(r, c.Problem)
	if err != nil {
		return savedCase{}, err
	}
	if p.BuiltIn {
		return savedCase{}, refuse(http.StatusConflict, "web:built-in")
	}
	if _, err := solutionOf(p); err != nil {
		return savedCase{}, err
	}
	addition := author.Addition{Running: author.Running{Sandbox: s.Sandbox}, Name: c.Name}
	// A seed file would make a problem random.
	if c.Seed != "" && p.Random {
		seed, err := problem.ParseSeed(string(c.Seed))
		if err != nil {
			return savedCase{}, badRequest(err)
		}
		addition.Seed = &seed
	}
	release, err := s.takeSlot(r.Context())
	if err != nil {
		return savedCase{}, err
	}
	defer release()
	for n := 1; ; n++ {
		if addition.Input = strings.NewReader(c.Input); c.Name == "" {
			addition.Name = "own-" + strconv.Itoa(n)
		}
		added, err := author.Add(r.Context(), p, addition)
		switch {
		case errors.Is(err, fs.ErrExist) && c.Name == "":
			continue
		case errors.Is(err, fs.ErrExist):
			err = refuse(http.StatusConflict, "web:case-exists", p.ID, c.Name)
		case errors.Is(err, author.ErrBadName), errors.Is(err, author.ErrRejected):
			err = badRequest(err)
		}
		return savedCase{added.Name, string(added.Expected.Bytes)}, err
	}
}

func (s *Server) postCase(w http.ResponseWriter, r *request) error {
	var body caseRequest
	if err := decodeJSON(r, &body); err != nil {
		return err
	}
	saved, err := s.saveCase(r, body)
	if err != nil {
		return err
	}
	return writeJSON(w, http.StatusCreated, saved)
}
