package store

import (
	"cmp"
	"context"
	"slices"

	"example.com/paizajudge/judge/internal/pipeline"
)

// A BoardRow is how one student is doing.
type BoardRow struct {
	Student string
	Cells   map[string]Cell // by problem; one that was never tried is absent
}

// A Cell is a student's work on one problem.
type Cell struct {
	Submission int64 // the best, and the earliest among equals
	Verdict    pipeline.Verdict
	Score      *int
	Tries      int
	Pending    int
}

// Board has a row for every student, by name.
func (s *Store) Board(ctx context.Context) ([]BoardRow, error) {
	type line struct {
		student, problem string
		Cell
	}
	lines, err := collect(ctx, s.readers, func(l *line) []any {
		return []any{&l.student, &l.problem, &l.Submission, &l.Verdict, &l.Score, &l.Tries, &l.Pending}
	}, `SELECT u.name, COALESCE(c.problem, ''), COALESCE(c.id, 0), COALESCE(c.verdict, ''), c.score,
			COALESCE(c.tries, 0), COALESCE(c.pending, 0)
		FROM users u LEFT JOIN (
			SELECT s.user_id, s.problem, s.id, s.verdict, s.score,
				count(*) OVER cell AS tries, count(t.id) OVER cell AS pending,
				row_number() OVER (cell ORDER BY COALESCE(s.score, -1) DESC, s.id) AS place
			FROM submissions s LEFT JOIN tasks t ON t.submission_id = s.id
			WINDOW cell AS (PARTITION BY s.user_id, s.problem)
		) c ON c.user_id = u.id AND c.place = 1
		WHERE u.token IS NOT NULL AND NOT u.teacher ORDER BY u.name`)
	var board []BoardRow
	for _, l := range lines {
		if len(board) == 0 || board[len(board)-1].Student != l.student {
			board = append(board, BoardRow{Student: l.student, Cells: map[string]Cell{}})
		}
		if l.Tries > 0 {
			board[len(board)-1].Cells[l.problem] = l.Cell
		}
	}
	return board, s.failed(err)
}

// A FailedCase counts who has failed a case, by each submission's latest result.
type FailedCase struct {
	Problem, Case         string
	Students, Submissions int
}

// FailedCases lists the cases that the most students have failed, of one problem or, with "", of all.
// A limit of 0 lists every one.
func (s *Store) FailedCases(ctx context.Context, problem string, limit int) ([]FailedCase, error) {
	type failure struct {
		student int64
		problem string
		cases   []string
	}
	fields := func(f *failure) []any { return []any{&f.student, &f.problem, jsonColumn{&f.cases}} }
	failures, err := collect(ctx, s.readers, fields, `SELECT u.id, s.problem, f.cases FROM failures f
		JOIN submissions s ON s.id = f.submission_id JOIN users u ON u.id = s.user_id
		WHERE u.token IS NOT NULL AND NOT u.teacher AND $1 IN ('', s.problem) ORDER BY u.id`, searchable(problem))
	if err != nil {
		return nil, s.failed(err)
	}
	var counts []FailedCase
	type tally struct {
		index       int
		lastStudent int64
	}
	tallies := map[FailedCase]tally{}
	for _, f := range failures {
		for _, name := range f.cases {
			key := FailedCase{Problem: f.problem, Case: name}
			t, known := tallies[key]
			if !known {
				t.index = len(counts)
				counts = append(counts, key)
			}
			counts[t.index].Submissions++
			if t.lastStudent != f.student {
				counts[t.index].Students++
			}
			tallies[key] = tally{t.index, f.student}
		}
	}
	// Stable, so that cases that fail equally often stay in the order that they run in.
	slices.SortStableFunc(counts, func(a, b FailedCase) int {
		return cmp.Or(b.Students-a.Students, b.Submissions-a.Submissions, cmp.Compare(a.Problem, b.Problem))
	})
	if limit > 0 {
		counts = counts[:min(limit, len(counts))]
	}
	return counts, nil
}

// failedNames leaves out a JE, which says nothing about the students.
func failedNames(r pipeline.Result) []string {
	names := []string{}
	for _, c := range r.Cases {
		if c.Verdict != pipeline.Accepted && c.Verdict != pipeline.JudgeError {
			names = append(names, c.Name)
		}
	}
	return names
}
