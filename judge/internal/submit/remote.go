package submit

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"example.com/paizajudge/judge/internal/lang"
	"example.com/paizajudge/judge/internal/phrase"
	"example.com/paizajudge/judge/internal/pipeline"
	"example.com/paizajudge/judge/internal/store"
)

const (
	pollSeconds    = 20
	requestTimeout = time.Minute
	maxReply       = 64 << 20
	retryPause     = 500 * time.Millisecond
	// serverPatience is how long a server may be away, or full, before the client gives up.
	serverPatience = 2 * time.Minute
)

// A Server is a `judge serve` to submit to.
type Server struct {
	URL    string
	Token  string // "" where it has no accounts
	Locale string // of its error messages
	// Tell hears why a submission is held up, once for each reason.
	Tell func(phrase.Phrase)
	// Emit hears how the judging goes, as it would from pipeline.Run.
	Emit func(pipeline.Event)
}

// A refusal is a reply other than success.
type refusal struct {
	error
	status int
	after  time.Duration
}

func (r *refusal) Unwrap() error { return r.error }

// Submit sends an answer and waits for its result, through a restart of the server or its database.
func (s Server) Submit(ctx context.Context, problem string, answer lang.Source) (store.Submission, error) {
	address, err := url.Parse(s.URL)
	if err != nil || address.Host == "" || address.Scheme != "http" && address.Scheme != "https" {
		return store.Submission{}, phrase.Error("submit:bad-server", s.URL)
	}
	submissions, notes := address.JoinPath("api", "submissions"), &journal{write: s.Tell}
	var accepted struct{ ID int64 }
	// Only a refusal is sent again: after a broken connection the server may have the submission already.
	if err := keepTrying(ctx, notes, func(r *refusal) bool { return r.status == http.StatusTooManyRequests }, func() error {
		return s.call(ctx, http.MethodPost, submissions, requestFor(problem, answer), &accepted)
	}); err != nil {
		return store.Submission{}, err
	}
	if accepted.ID == 0 {
		return store.Submission{}, phrase.Error("submit:not-a-judge", s.URL, "200 OK")
	}
	sub, err := s.follow(ctx, submissions.JoinPath(strconv.FormatInt(accepted.ID, 10)), notes)
	if err != nil {
		return sub, phrase.Error("submit:lost-touch", accepted.ID, err)
	}
	return sub, nil
}

func requestFor(problem string, answer lang.Source) map[string]any {
	request := map[string]any{"problem": problem, "language": answer.Language.ID, "name": answer.Name}
	if only := answer.Files[0]; len(answer.Files) == 1 && utf8.Valid(only.Data) {
		request["name"], request["source"] = only.Name, string(only.Data)
		return request
	}
	var files []map[string]any
	for _, f := range answer.Files {
		files = append(files, map[string]any{"name": f.Name, "data": f.Data})
	}
	request["files"] = files
	return request
}

func (s Server) follow(ctx context.Context, address *url.URL, notes *journal) (store.Submission, error) {
	passing := func(r *refusal) bool {
		return r.status == 0 || r.status >= 500 || r.status == http.StatusTooManyRequests
	}
	// With no version at all, the server would wait for the result; with one that it never had, it answers at once.
	for seen := (store.Progress{Version: "none"}); ; {
		var reply struct{ Full *store.Submission }
		address.RawQuery = url.Values{"wait": {strconv.Itoa(pollSeconds)}, "seen": {seen.Version}, "result": {"full"}}.Encode()
		if err := keepTrying(ctx, notes, passing, func() error { return s.call(ctx, http.MethodGet, address, nil, &reply) }); err != nil {
			return store.Submission{}, err
		}
		sub := reply.Full
		switch {
		case sub == nil:
			return store.Submission{}, phrase.Error("submit:not-a-judge", s.URL, "200 OK")
		case sub.Result != nil:
			return *sub, nil
		case sub.Progress.NoWorker:
			notes.say(phrase.New("queue:no-worker", strings.Join(sub.Progress.Needs, " + ")))
		}
		s.replay(sub.Problem, seen, sub.Progress)
		seen = sub.Progress
	}
}

// replay emits the events that lead from one state to the next.
func (s Server) replay(problem string, before, now store.Progress) {
	event, known := pipeline.Event{Problem: problem, Total: now.Total}, len(before.Cases)
	if now.Status == store.Running && (before.Status != now.Status || before.Total != now.Total || known > len(now.Cases)) {
		if event.Stage, known = pipeline.Judging, 0; now.Total == 0 {
			event.Stage = pipeline.Building
		}
		s.Emit(event)
	}
	for i := known; i < len(now.Cases); i++ {
		event.Stage, event.Case = pipeline.Judged, &now.Cases[i]
		s.Emit(event)
	}
}

// keepTrying repeats a call for as long as it fails in a way that may pass.
func keepTrying(ctx context.Context, notes *journal, passing func(*refusal) bool, call func() error) error {
	for deadline := time.Now().Add(serverPatience); ; {
		err := call()
		refused, ok := errors.AsType[*refusal](err)
		if !ok || !passing(refused) || time.Now().After(deadline) || ctx.Err() != nil {
			return err
		}
		if refused.status == http.StatusTooManyRequests {
			notes.say(phrase.New("submit:trying-again", err))
		} else {
			notes.say(phrase.New("submit:server-away"))
		}
		if !sleep(ctx.Done(), min(max(refused.after, retryPause), serverPatience)) {
			return ctx.Err()
		}
	}
}

func (s Server) call(ctx context.Context, method string, address *url.URL, body, reply any) error {
	var encoded bytes.Buffer
	if body != nil {
		if err := json.NewEncoder(&encoded).Encode(body); err != nil {
			return err
		}
	}
	request, err := http.NewRequestWithContext(ctx, method, address.String(), &encoded)
	if err != nil {
		return err
	}
	request.Header.Set("Content-Type", "application/json")
	request.Header.Set("Accept-Language", s.Locale)
	if token := strings.TrimSpace(s.Token); token != "" {
		request.Header.Set("Authorization", "Bearer "+token)
	}
	// A redirect is reported, not followed: it would turn the POST into a GET, and could take the token elsewhere.
	client := http.Client{Timeout: requestTimeout, CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}
	response, err := client.Do(request)
	if err != nil {
		return &refusal{error: phrase.Error("submit:unreachable", s.URL, errors.Unwrap(err))}
	}
	defer response.Body.Close()
	text, err := io.ReadAll(io.LimitReader(response.Body, maxReply))
	if err != nil {
		return &refusal{error: phrase.Error("submit:unreachable", s.URL, err)}
	}
	if response.StatusCode/100 == 2 && json.Unmarshal(text, reply) == nil {
		return nil
	}
	return s.refusalOf(response, text)
}

func (s Server) refusalOf(response *http.Response, text []byte) *refusal {
	seconds, _ := strconv.Atoi(response.Header.Get("Retry-After")) // 0 when absent
	r := &refusal{status: response.StatusCode, after: time.Duration(seconds) * time.Second}
	var said struct{ Error string }
	switch {
	case response.StatusCode == http.StatusUnauthorized:
		r.error = phrase.Error("submit:token", s.URL)
	case json.Unmarshal(text, &said) == nil && said.Error != "":
		r.error = phrase.Error("submit:server-says", s.URL, said.Error)
	default:
		r.error = phrase.Error("submit:not-a-judge", s.URL, strings.TrimSpace(fmt.Sprint(response.Status, " ", response.Header.Get("Location"))))
	}
	return r
}
