package web

import (
	"net/http"
	"slices"
	"strconv"

	"example.com/paizajudge/judge/internal/pipeline"
	"example.com/paizajudge/judge/internal/problem"
	"example.com/paizajudge/judge/internal/store"
)

const (
	failedCasesShown = 10
	// In a workspace with more problems than this, the board has columns only for those that were tried.
	boardColumns = 12
)

type boardView struct {
	Columns  []boardColumn
	Students []boardStudent
	Figures  []fact
	Failed   []store.FailedCase
	Titles   map[string]string
	Notice   string
}

type boardColumn struct {
	ID, Title string
	Solved    int
}

type boardStudent struct {
	store.BoardRow
	Solved int
}

func (s *Server) pageBoard(w http.ResponseWriter, r *request) error {
	problems, err := s.problems(r)
	if err != nil {
		return err
	}
	view, err := s.viewBoard(r, problems, "")
	if err != nil {
		return err
	}
	return renderPage(w, r, page{template: "board", title: r.locale.T("page:class"), section: "/board", data: view})
}

func (s *Server) pageBoardProblem(w http.ResponseWriter, r *request, p *problem.Problem) error {
	view, err := s.viewBoard(r, []listedProblem{{ID: p.ID, Title: p.Title}}, p.ID)
	if err != nil {
		return err
	}
	if count, err := strconv.Atoi(r.URL.Query().Get("rejudged")); err == nil {
		view.Notice = r.locale.T("page:rejudged", count)
	}
	return renderPage(w, r, page{template: "board-problem", title: p.Title, section: "/board", data: view})
}

func (s *Server) pageRejudge(w http.ResponseWriter, r *request, p *problem.Problem) error {
	count, err := s.Queue.Rejudge(r.Context(), p)
	if err != nil {
		return err
	}
	http.Redirect(w, r.Request, pathTo("/board/", p.ID)+"?rejudged="+strconv.Itoa(count), http.StatusSeeOther)
	return nil
}

// viewBoard lays the class against problems, with the failing cases of one problem, or of all if only is "".
func (s *Server) viewBoard(r *request, problems []listedProblem, only string) (boardView, error) {
	rows, err := s.Store.Board(r.Context())
	if err != nil {
		return boardView{}, err
	}
	view := boardView{Titles: titlesOf(problems)}
	for _, p := range problems {
		tried := func(row store.BoardRow) bool { return row.Cells[p.ID].Tries > 0 }
		if len(problems) <= boardColumns || slices.ContainsFunc(rows, tried) {
			view.Columns = append(view.Columns, boardColumn{ID: p.ID, Title: p.Title})
		}
	}
	var tries, pending, solved int
	for _, row := range rows {
		student := boardStudent{BoardRow: row}
		for i, column := range view.Columns {
			cell := row.Cells[column.ID]
			tries += cell.Tries
			pending += cell.Pending
			if cell.Verdict == pipeline.Accepted {
				student.Solved++
				view.Columns[i].Solved++
			}
		}
		solved += student.Solved
		view.Students = append(view.Students, student)
	}
	view.Figures = []fact{
		{r.locale.T("page:students"), strconv.Itoa(len(rows))},
		{r.locale.T("page:submissions"), strconv.Itoa(tries)},
		{r.locale.T("page:solved-share"), strconv.Itoa(100*solved/max(len(rows)*len(view.Columns), 1)) + "%"},
		{r.locale.T("page:pending"), strconv.Itoa(pending)},
	}
	view.Failed, err = s.Store.FailedCases(r.Context(), only, failedCasesShown)
	return view, err
}
