//go:build amd64 || arm64

package sandbox

import "sync"

// spares are boxes that do not isolate, and that nobody is using. Those are all alike, and starting one costs as much
// as several tiny cases, so they serve again. They end with this process. An isolated box never serves twice.
var spares = make(chan func() (*Box, error), 16)

// Warm starts a box that does not isolate, in the background, for the next call of Start.
func Warm() {
	spare := sync.OnceValues(func() (*Box, error) { return newBox(Config{}) })
	if keepSpare(spare) {
		go func() { _, _ = spare() }() // whoever takes it gets the error
	}
}

func keepSpare(spare func() (*Box, error)) bool {
	select {
	case spares <- spare:
		return true
	default:
		return false
	}
}

// Start makes a box. Close it when done.
func Start(config Config) (*Box, error) {
	if !config.Isolate {
		select {
		case spare := <-spares:
			return spare()
		default:
		}
	}
	return newBox(config)
}

// Close ends the use of the box, and removes its working folder.
func (b *Box) Close() error {
	if b.config.Isolate {
		return b.end()
	}
	err := b.folder.remove()
	if !keepSpare(func() (*Box, error) { return b, nil }) {
		b.stopSpawner()
	}
	return err
}
