package pipeline

import (
	"cmp"
	"context"
	"io"
	"os"
	"path/filepath"
	"time"

	"example.com/paizajudge/judge/internal/sandbox"
)

// This file joins an answer to an interactor.
//
// The verdict must not depend on which of them exits first. So the judge holds the pipes open: neither side meets a
// broken pipe, and the interactor meets no end of file until the answer has ended cleanly. An interactor that rejects
// with its input still open has rejected something that the answer printed.

// A pipe carries one side's output to the other.
type pipe struct{ read, write *os.File }

// drain stands in for a reader that has exited.
func (p pipe) drain() { go func() { _, _ = io.Copy(io.Discard, p.read) }() }

func (p pipe) close() { _, _ = p.write.Close(), p.read.Close() }

// A side is a running answer or interactor. Its outcome and error are set once done is closed.
type side struct {
	done    chan struct{}
	cancel  func()
	outcome sandbox.Outcome
	err     error
}

func begin(ctx context.Context, runner *Runner, e Execution) *side {
	ctx, cancel := context.WithCancel(ctx)
	s := &side{done: make(chan struct{}), cancel: cancel}
	go func() {
		defer close(s.done)
		s.outcome, s.err = runner.run(ctx, e, nil)
	}()
	return s
}

func (s *side) stop() {
	s.cancel()
	<-s.done
}

func (s *Session) interact(ctx context.Context, t *trial) (err error) {
	if err := s.layOut(t); err != nil {
		return err
	}
	if err := cmp.Or(copyText(&t.input, t.Input), s.answer.start(), s.interactor.start()); err != nil {
		return err
	}
	var toTool, toAnswer pipe
	for _, p := range []*pipe{&toTool, &toAnswer} {
		if p.read, p.write, err = os.Pipe(); err != nil {
			return err
		}
		defer p.close()
	}
	var said remarks
	limits := ToolLimits
	limits.Time += 2 * s.limits.Time
	tool := begin(ctx, s.interactor, Execution{
		Args: s.toolArgs(filepath.Join(s.desk.feedback, logFile)), Seed: t.seed,
		Stdin: toTool.read, Stdout: toAnswer.write, Stderr: &said, Limits: limits,
		started: func() { _ = toAnswer.write.Close() },
	})
	defer tool.stop()
	answer := begin(ctx, s.answer, Execution{Seed: t.seed, Stdin: toAnswer.read, Stdout: toTool.write, Stderr: &t.stderr, Limits: s.limits})
	defer answer.stop()

	heard := true // the interactor has an opinion
	select {
	case <-tool.done:
	case <-answer.done:
		if answer.err != nil {
			return answer.err
		}
		toAnswer.drain()
		if answer.outcome.Clean() {
			_ = toTool.write.Close()
			<-tool.done
		} else {
			heard = s.endsUnaided(tool, toTool.read)
		}
	}
	if heard {
		if tool.err != nil {
			return tool.err
		}
		t.opinion = s.opinionOf(s.interactor, s.sub.Problem.Interactor, tool.outcome, &said)
	}
	if heard && t.opinion.verdict != Accepted { // whatever the answer does next
		answer.stop()
		t.outcome = sandbox.Outcome{Time: answer.outcome.Time, Memory: answer.outcome.Memory}
		t.outcome.Doubtful = tool.outcome.Exceeded == sandbox.Time && t.crowded()
		return ctx.Err()
	}
	if heard {
		toTool.drain()
	}
	<-answer.done
	// The answer's time includes the interactor's, and a crowd slows that in ways that the answer's clock cannot see.
	t.outcome = answer.outcome
	t.outcome.Doubtful = t.outcome.Exceeded == sandbox.Time && t.crowded()
	if answer.err != nil || !t.outcome.Clean() || s.checker == nil {
		return cmp.Or(answer.err, ctx.Err())
	}
	// With both tools, the checker judges the interactor's log.
	if err := s.desk.write(outputFile, func(file io.Writer) error { return s.desk.readFeedback(logFile, file) }); err != nil {
		return err
	}
	return s.askChecker(ctx, t)
}

// endsUnaided waits, after the answer has failed, until the interactor either ends with what it has been sent or wants
// more. One that cannot be seen to wait, as in an event loop, is given half of a tool's time.
func (s *Session) endsUnaided(tool *side, input *os.File) bool {
	patience := time.After(ToolLimits.Time / 2)
	for !s.interactor.box.Starved(input) {
		select {
		case <-tool.done:
			return true
		case <-patience:
			return false
		case <-time.After(2 * time.Millisecond):
		}
	}
	return false
}
