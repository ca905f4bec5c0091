package submit

import (
	"log/slog"
	"maps"
	"strings"
	"sync"
	"time"

	"example.com/paizajudge/judge/internal/phrase"
)

// quietTime is how long a fault is not repeated: a database that is away fails several calls a second.
const quietTime = time.Minute

// A journal tells whoever runs the server about faults.
type journal struct {
	write func(phrase.Phrase)

	mu   sync.Mutex
	said map[string]time.Time
}

func (j *journal) say(p phrase.Phrase) { j.sayOf(p.String(), p) }

// sayOf says p unless its subject came up a moment ago.
func (j *journal) sayOf(subject string, p phrase.Phrase) {
	j.mu.Lock()
	defer j.mu.Unlock()
	maps.DeleteFunc(j.said, func(_ string, at time.Time) bool { return time.Since(at) > quietTime })
	if _, repeated := j.said[subject]; repeated || j.write == nil {
		return
	}
	if j.said == nil {
		j.said = map[string]time.Time{}
	}
	j.said[subject] = time.Now()
	j.write(p)
}

func (j *journal) fault(err error) {
	if err != nil {
		j.say(phrase.Of(err))
	}
}

// forRiver passes on River's errors, without their times and levels.
func (j *journal) forRiver() *slog.Logger {
	return slog.New(slog.NewTextHandler(j, &slog.HandlerOptions{
		Level: slog.LevelError,
		ReplaceAttr: func(_ []string, a slog.Attr) slog.Attr {
			if a.Key == slog.MessageKey || strings.HasPrefix(a.Key, "err") || strings.HasPrefix(a.Key, "panic") {
				return a
			}
			return slog.Attr{}
		},
	}))
}

// Write takes one line of River's log. Each of its services reports the same fault in words of its own: one will do.
func (j *journal) Write(line []byte) (int, error) {
	j.sayOf("river", phrase.New("queue:river", strings.TrimSpace(string(line))))
	return len(line), nil
}
