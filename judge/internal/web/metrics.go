package web

import (
	"fmt"
	"net/http"
	"strings"

	"example.com/paizajudge/judge/internal/pipeline"
)

// getMetrics writes Prometheus's text format by hand: its client library would slow the start of every command.
func (s *Server) getMetrics(w http.ResponseWriter, r *request) error {
	figures, err := s.Store.Figures(r.Context())
	if err != nil {
		return err
	}
	var text strings.Builder
	family := func(name, kind, help string) {
		fmt.Fprintf(&text, "# HELP judge_%s %s\n# TYPE judge_%[1]s %[3]s\n", name, help, kind)
	}
	value := func(name string, v any) { fmt.Fprintf(&text, "judge_%s %v\n", name, v) }
	gauge := func(name, help string, v any) {
		family(name, "gauge", help)
		value(name, v)
	}
	gauge("queue_depth", "Work that waits for a worker.", figures.Queued)
	gauge("queue_running", "Work that is being judged.", figures.Running)
	gauge("queue_oldest_wait_seconds", "How long the oldest work in the queue has waited.",
		figures.OldestWait.Seconds())
	gauge("workers", "Live processes that judge.", figures.Workers)
	gauge("worker_slots", "Answers that those processes can judge at once.", figures.Slots)
	gauge("games_open", "Games being played on this server.", s.games.Running())
	family("queue_wait_seconds", "summary", "Time from a submission to the start of its judging.")
	value("queue_wait_seconds_sum", figures.Waited.Seconds())
	value("queue_wait_seconds_count", figures.Waits)
	family("verdicts_total", "counter", "Submissions judged, by verdict.")
	for _, verdict := range []pipeline.Verdict{
		pipeline.Accepted, pipeline.WrongAnswer, pipeline.RuntimeError, pipeline.OutputLimit,
		pipeline.MemoryLimit, pipeline.TimeLimit, pipeline.CompileError, pipeline.JudgeError,
	} {
		value(fmt.Sprintf("verdicts_total{verdict=%q}", verdict), figures.Verdicts[verdict])
	}
	return serveText("text/plain; version=0.0.4", text.String())(w, r)
}
