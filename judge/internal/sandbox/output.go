package sandbox

import (
	"io"
	"os"
	"sync"
	"time"
)

const pipeSize = 64 << 10 // as Linux makes them

// An output is a program's stdout or stderr in one run.
type output struct {
	sink    io.Writer
	count   int64
	stalled time.Duration // how long the judge has left the pipe full
}

// deliver passes on what the program wrote. A sink that fails gets nothing more.
func (o *output) deliver(data []byte) {
	o.count += int64(len(data))
	if o.sink == nil {
		return
	}
	if _, err := o.sink.Write(data); err != nil {
		o.sink = nil
	}
}

// A relay carries an output of a portable box from its pipe to its sink, in a goroutine.
type relay struct {
	output
	mu          *sync.Mutex // guards the outputs of both relays, whose sinks may share state
	limit       int64       // past this many bytes it calls stop; 0 is no limit
	stop        func()
	read, write *os.File // nil unless it is open
	done        chan struct{}
}

// open returns the pipe through which a program writes to the sink.
func (r *relay) open() (_ io.Writer, err error) {
	if pipe := asPipe(r.sink); pipe != nil {
		return pipe, nil
	}
	if r.read, r.write, err = os.Pipe(); err != nil {
		return nil, err
	}
	r.done = make(chan struct{})
	go r.copy()
	return r.write, nil
}

func (r *relay) copy() {
	defer close(r.done)
	buffer := make([]byte, pipeSize)
	for {
		n, err := r.read.Read(buffer)
		if err != nil {
			return
		}
		readAt := time.Now()
		r.mu.Lock()
		r.deliver(buffer[:n])
		if isFull(r.write) {
			r.stalled += time.Since(readAt)
		}
		if r.limit > 0 && r.count > r.limit {
			r.stop()
		}
		r.mu.Unlock()
	}
}

// close returns once all that the program wrote is delivered. A second call does nothing.
func (r *relay) close() {
	if r.read == nil {
		return
	}
	_ = r.write.Close()
	r.waitForEnd()
	_ = r.read.Close()
	<-r.done
	r.read, r.write = nil, nil
}

// waitForEnd waits for the end of the pipe. A process that has left the program's group may hold
// that back. It is killed if it can be found, and else the pipe need only be empty and quiet.
func (r *relay) waitForEnd() {
	for before := int64(-1); ; {
		select {
		case <-r.done:
			return
		case <-time.After(5 * tick):
		}
		killWriters(r.read)
		r.mu.Lock()
		count := r.count
		r.mu.Unlock()
		if count == before && !hasData(r.read) {
			return
		}
		before = count
	}
}
