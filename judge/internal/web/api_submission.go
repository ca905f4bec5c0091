package web

import (
	"cmp"
	"mime"
	"net/http"
	"path"
	"slices"
	"strconv"
	"strings"
	"time"

	"example.com/paizajudge/judge/internal/lang"
	"example.com/paizajudge/judge/internal/pipeline"
	"example.com/paizajudge/judge/internal/report"
	"example.com/paizajudge/judge/internal/store"
	"example.com/paizajudge/judge/internal/submit"
)

const historyPage = 100

// An answer is a source as clients send it: one text, or files for a folder or for bytes that are not UTF-8.
type answer struct {
	Language string      `json:"language"`
	Source   string      `json:"source"`
	Name     string      `json:"name"`
	Files    []lang.File `json:"files"`
}

func (a answer) open() (lang.Source, error) {
	files := a.Files
	switch {
	case len(files) == 0:
		if err := cmp.Or(required("language", a.Language+a.Name), required("source", a.Source)); err != nil {
			return lang.Source{}, err
		}
		files = []lang.File{{Name: "source", Data: []byte(a.Source)}}
	case a.Source != "":
		return lang.Source{}, refuse(http.StatusBadRequest, "web:not-both", "source", "files")
	}
	for _, file := range files {
		if len(file.Data) > lang.MaxFileBytes {
			return lang.Source{}, refuse(http.StatusRequestEntityTooLarge, "lang:too-big", file.Name)
		}
	}
	if len(a.Files) == 0 {
		source, err := lang.FromText(a.Name, files[0].Data, a.Language)
		return source, badRequest(err)
	}
	source, err := lang.FromFiles(path.Base(cmp.Or(a.Name, files[0].Name)), files, a.Language)
	return source, badRequest(err)
}

// submit returns once the answer is safely stored.
func (s *Server) submit(r *request, problemID string, a answer) (id int64, err error) {
	p, err := s.problem(r, problemID)
	if err != nil {
		return 0, err
	}
	source, err := a.open()
	if err != nil {
		return 0, err
	}
	return s.Queue.Submit(r.Context(), r.viewer.User, p, source)
}

func (s *Server) postSubmission(w http.ResponseWriter, r *request) error {
	var body struct {
		Problem string `json:"problem"`
		answer
	}
	if err := decodeJSON(r, &body); err != nil {
		return err
	}
	id, err := s.submit(r, body.Problem, body.answer)
	if err != nil {
		return err
	}
	w.Header().Set("Location", "/api/submissions/"+strconv.FormatInt(id, 10))
	return writeJSON(w, http.StatusAccepted, map[string]any{"id": id, "status": store.Queued})
}

func submissionID(text string) (int64, error) {
	id, err := strconv.ParseInt(text, 10, 64)
	if err != nil {
		return 0, refuse(http.StatusNotFound, "web:no-submission", text)
	}
	return id, nil
}

// submission gives the viewer a submission that they may see, less what they may not see of it.
func (s *Server) submission(r *request, id string) (store.Submission, error) {
	number, err := submissionID(id)
	if err != nil {
		return store.Submission{}, err
	}
	return s.Store.Submission(r.Context(), r.viewer.User, number)
}

// await is submission, once it is done or has moved on from the progress seen, if any, or when the wait is over.
func (s *Server) await(r *request, id, seen string, wait time.Duration) (store.Submission, error) {
	found, err := s.submission(r, id)
	ctx, cancel := s.waiting(r, wait)
	defer cancel()
	for err == nil && ctx.Err() == nil && found.Status != store.Done && (seen == "" || seen == found.Progress.Version) {
		found, err = s.Queue.Wait(ctx, r.viewer.User, found.ID, found.Progress.Version)
	}
	return found, err
}

type listedSubmission struct {
	ID          int64            `json:"id"`
	Status      store.Status     `json:"status"`
	Problem     string           `json:"problem"`
	Language    string           `json:"language"`
	User        string           `json:"user"`
	Verdict     pipeline.Verdict `json:"verdict"`
	Score       *int             `json:"score"`
	SubmittedAt time.Time        `json:"submitted_at"`
}

func listSubmission(e store.Entry) listedSubmission {
	return listedSubmission{e.ID, e.Status, e.Problem, e.Language, e.User, e.Verdict, e.Score, e.SubmittedAt}
}

type submissionReply struct {
	listedSubmission
	ProgressVersion string            `json:"progress_version"`
	NoWorker        bool              `json:"no_worker"`
	Waiting         string            `json:"waiting,omitempty"`
	Judged          int               `json:"judged"`
	Total           int               `json:"total"`
	Rows            []liveRow         `json:"rows"`
	Earlier         []earlierResult   `json:"earlier,omitempty"`
	Full            *store.Submission `json:"full,omitempty"`
	*report.Document
}

type liveRow struct {
	Name    string           `json:"name"`
	Verdict pipeline.Verdict `json:"verdict"`
	cost
}

type cost struct {
	TimeMS   float64 `json:"time_ms"`
	MemoryKB int64   `json:"memory_kb"`
}

// costOf rounds as the final report does, so that a row's figures do not change when judging ends.
func costOf(took time.Duration, memory int64) cost {
	info := report.NewCaseInfo(report.English, pipeline.Result{}, pipeline.CaseResult{Verdict: pipeline.Accepted, Time: took, Memory: memory})
	return cost{info.TimeMS, info.MemoryKB}
}

type earlierResult struct {
	JudgedAt time.Time        `json:"judged_at"`
	Verdict  pipeline.Verdict `json:"verdict"`
	Score    *int             `json:"score"`
}

func (s *Server) getSubmission(w http.ResponseWriter, r *request) error {
	query := r.URL.Query()
	wait, err := parseWait("wait", query.Get("wait"), 0)
	if err != nil {
		return err
	}
	found, err := s.await(r, r.PathValue("id"), query.Get("seen"), wait)
	if err != nil {
		return err
	}
	progress := found.Progress
	reply := submissionReply{
		listedSubmission: listSubmission(found.Entry), ProgressVersion: progress.Version, NoWorker: progress.NoWorker, Rows: []liveRow{},
	}
	if progress.NoWorker {
		reply.Waiting = r.locale.T("queue:no-worker", strings.Join(progress.Needs, " + "))
	}
	if found.Result != nil {
		document := submit.Document(r.locale, found)
		reply.Document, progress.Cases, progress.Total = &document, found.Result.Cases, found.Result.Total
	}
	reply.Judged, reply.Total = len(progress.Cases), progress.Total
	for _, c := range progress.Cases {
		reply.Rows = append(reply.Rows, liveRow{c.Name, c.Verdict, costOf(c.Time, c.Memory)})
	}
	for _, earlier := range found.Earlier {
		reply.Earlier = append(reply.Earlier, earlierResult{earlier.JudgedAt, earlier.Result.Verdict, earlier.Score})
	}
	if query.Get("result") == "full" {
		reply.Full = &found
	}
	return writeJSON(w, http.StatusOK, reply)
}

// history is a page of what the viewer may see, newest first.
func (s *Server) history(r *request, filter store.Filter) ([]store.Entry, error) {
	filter.Limit = min(cmp.Or(filter.Limit, historyPage), 2*historyPage)
	return s.Store.History(r.Context(), r.viewer.User, filter)
}

func (s *Server) getSubmissions(w http.ResponseWriter, r *request) error {
	before, err := r.wholeNumber("before")
	if err != nil {
		return err
	}
	query := r.URL.Query()
	entries, err := s.history(r, store.Filter{Problem: query.Get("problem"), User: query.Get("user"), Before: before})
	if err != nil {
		return err
	}
	list := make([]listedSubmission, len(entries))
	for i, entry := range entries {
		list[i] = listSubmission(entry)
	}
	return writeJSON(w, http.StatusOK, list)
}

// files is a submission's source as it was sent, the entry point first.
func (s *Server) files(r *request, id string) ([]lang.File, error) {
	number, err := submissionID(id)
	if err != nil {
		return nil, err
	}
	return s.Store.Files(r.Context(), r.viewer.User, number)
}

func (s *Server) getSource(w http.ResponseWriter, r *request) error {
	files, err := s.files(r, r.PathValue("id"))
	if err != nil {
		return err
	}
	name := r.URL.Query().Get("file")
	i := slices.IndexFunc(files, func(file lang.File) bool { return name == "" || file.Name == name })
	if i < 0 {
		return refuse(http.StatusNotFound, "web:no-file", name)
	}
	w.Header().Set("Content-Disposition", mime.FormatMediaType("inline", map[string]string{"filename": path.Base(files[i].Name)}))
	return serveText("text/plain", string(files[i].Data))(w, r)
}

func (s *Server) putClock(w http.ResponseWriter, r *request) error {
	p, err := s.problem(r, r.PathValue("id"))
	if err != nil {
		return err
	}
	if err := s.Store.StartClock(r.Context(), r.viewer.User, p.ID); err != nil {
		return err
	}
	started, err := s.Store.Clock(r.Context(), r.viewer.User, p.ID)
	if err != nil {
		return err
	}
	return writeJSON(w, http.StatusOK, map[string]time.Time{"started_at": started})
}

func (s *Server) deleteClock(w http.ResponseWriter, r *request) error {
	p, err := s.problem(r, r.PathValue("id"))
	if err != nil {
		return err
	}
	return noContent(w, s.Store.StopClock(r.Context(), r.viewer.User, p.ID))
}
