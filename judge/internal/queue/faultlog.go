package queue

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

// A FaultLog tells whoever runs the server about faults.
type FaultLog struct {
	write func(phrase.Phrase)

	mu   sync.Mutex
	said map[string]time.Time
}

// Say logs p, unless it has just done so.
func (l *FaultLog) Say(p phrase.Phrase) { l.sayAbout(p.String(), p) }

// sayAbout says p unless its subject came up a moment ago.
func (l *FaultLog) sayAbout(subject string, p phrase.Phrase) {
	l.mu.Lock()
	defer l.mu.Unlock()
	maps.DeleteFunc(l.said, func(_ string, at time.Time) bool { return time.Since(at) > quietTime })
	if _, repeated := l.said[subject]; repeated || l.write == nil {
		return
	}
	l.said[subject] = time.Now()
	l.write(p)
}

// Fault logs an error, if there is one.
func (l *FaultLog) Fault(err error) {
	if err != nil {
		l.Say(phrase.Of(err))
	}
}

// forRiver passes on River's errors, without their times and levels.
func (l *FaultLog) forRiver() *slog.Logger {
	return slog.New(slog.NewTextHandler(l, &slog.HandlerOptions{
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
func (l *FaultLog) Write(line []byte) (int, error) {
	l.sayAbout("river", phrase.New("queue:river", strings.TrimSpace(string(line))))
	return len(line), nil
}
