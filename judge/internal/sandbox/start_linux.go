//go:build amd64 || arm64

package sandbox

import (
	"sync"
	"time"
)

// Start makes a box. Close it when done. If the spawner cannot start, a box that need not isolate
// runs its programs without one.
func Start(config Config) (Box, error) {
	if !config.Isolate {
		return plainBoxes.take(), nil
	}
	box := &spawnerBox{config: config, timeout: startTimeout}
	if err := box.open(); err != nil {
		return nil, err
	}
	return box, nil
}

// Probe returns nil if this machine can isolate programs, else the cause.
func Probe() error { return probe() }

var probe = sync.OnceValue(func() error {
	box, err := Start(Config{Isolate: true})
	if err != nil {
		return err
	}
	return box.Close()
})

// Warm starts a box that does not isolate, in the background, for the next call of Start.
func Warm() {
	spare := sync.OnceValue(plainBoxes.start)
	if plainBoxes.addSpare(spare) {
		go spare()
	}
}

// startTimeout is how long a spawner may take to start before it is taken to hang. It needs a few
// milliseconds.
const startTimeout = 15 * time.Second

// A pool hands out boxes that do not isolate. Those are all alike, and starting one costs as much
// as several tiny cases, so they serve again until this process ends. An isolated box never does.
type pool struct {
	spares  chan func() Box
	timeout time.Duration

	mu      sync.Mutex
	retryAt time.Time // after a spawner has failed to start, no other is tried until then
}

var plainBoxes = newPool(startTimeout)

func newPool(timeout time.Duration) *pool {
	return &pool{spares: make(chan func() Box, 16), timeout: timeout}
}

func (p *pool) take() Box {
	select {
	case spare := <-p.spares:
		return spare()
	default:
		return p.start()
	}
}

// addSpare reports whether there was room for another.
func (p *pool) addSpare(spare func() Box) bool {
	select {
	case p.spares <- spare:
		return true
	default:
		return false
	}
}

func (p *pool) start() Box {
	began := time.Now()
	p.mu.Lock()
	tooSoon := began.Before(p.retryAt)
	p.mu.Unlock()
	if tooSoon || !hasProc() {
		return &portableBox{}
	}
	box := &spawnerBox{pool: p, timeout: p.timeout}
	if box.open() == nil {
		return box
	}
	// The cause may pass, as a shortage of processes does. If not, trying takes 1% of the time.
	p.mu.Lock()
	p.retryAt = time.Now().Add(100 * time.Since(began))
	p.mu.Unlock()
	return &portableBox{}
}
