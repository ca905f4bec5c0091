package main

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"time"

	"golang.org/x/sync/errgroup"
)

// A loadBench is the judge with a history, a build cache and a workspace of its own.
type loadBench struct {
	judge, dir string
	database   string
	url        string
	client     http.Client

	// What serveClass measured.
	took       time.Duration
	residentMB []int
}

func (b *loadBench) command(ctx context.Context, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, b.judge, args...)
	cmd.Dir = b.dir
	cmd.Env = append(os.Environ(),
		"JUDGE_HOME="+b.dir+"/home", "JUDGE_CACHE="+b.dir+"/cache", "JUDGE_DATABASE="+b.database)
	cmd.Cancel = func() error { return cmd.Process.Signal(syscall.SIGTERM) }
	cmd.WaitDelay = time.Minute
	return cmd
}

func (b *loadBench) output(ctx context.Context, args ...string) (string, error) {
	out, err := b.command(ctx, args...).Output()
	if failure, ok := errors.AsType[*exec.ExitError](err); ok {
		err = fmt.Errorf("judge %s: %w\n%s", strings.Join(args, " "), err, failure.Stderr)
	}
	return strings.TrimSpace(string(out)), err
}

// serveClass has every student send all of their answers at once, and then wait for each. With workers, the server
// leaves the judging to that many one-slot processes.
func (b *loadBench) serveClass(ctx context.Context, students int, answers []classAnswer, workers int) (err error) {
	tokens := make([]string, students)
	for i := range tokens {
		if tokens[i], err = b.output(ctx, "user", "add", "student"+strconv.Itoa(i)); err != nil {
			return err
		}
	}
	processes, ctx := errgroup.WithContext(ctx)
	ctx, stop := context.WithCancel(ctx)
	defer func() {
		b.client.CloseIdleConnections()
		stop()
		err = errors.Join(processes.Wait(), err)
	}()
	b.client.Transport = &http.Transport{MaxIdleConnsPerHost: students}
	server, err := b.serve(ctx, processes, workers, tokens[0])
	if err != nil {
		return err
	}

	var mu sync.Mutex
	results := map[int64]bool{}
	record := func(id int64) {
		mu.Lock()
		defer mu.Unlock()
		results[id] = true
		if len(results)%max(len(answers)/5, 1) == 0 {
			b.residentMB = append(b.residentMB, residentMB(server))
		}
	}
	class, classCtx := errgroup.WithContext(ctx)
	began := time.Now()
	for student, token := range tokens {
		// Neighbouring answers differ in language, so each student's are a mix.
		own := answers[student*len(answers)/students : (student+1)*len(answers)/students]
		class.Go(func() error { return b.submitAll(classCtx, token, own, record) })
	}
	err = class.Wait()
	b.took = time.Since(began)
	if err == nil && len(results) != len(answers) {
		return fmt.Errorf("%d answers got %d distinct results", len(answers), len(results))
	}
	return err
}

// serve returns once the server, and every worker, is ready. They run in the group until ctx ends.
func (b *loadBench) serve(ctx context.Context, group *errgroup.Group, workers int, token string) (pid int, err error) {
	server := b.command(ctx, "serve", "--listen", "127.0.0.1:0")
	if workers > 0 {
		server.Args = append(server.Args, "--workers", "0")
	}
	stdout, err := server.StdoutPipe()
	if err != nil {
		return 0, err
	}
	group.Go(func() error { return runUntilStopped(ctx, server) })
	if _, err := fmt.Fscanln(stdout, &b.url); err != nil {
		return 0, fmt.Errorf("judge serve printed no URL: %w", err)
	}
	for range workers {
		group.Go(func() error { return runUntilStopped(ctx, b.command(ctx, "worker", "--workers", "1")) })
	}
	for {
		metrics, err := b.call(ctx, token, "/metrics", nil)
		if err != nil || bytes.Contains(metrics, fmt.Appendf(nil, "\njudge_workers %d\n", max(workers, 1))) {
			return server.Process.Pid, err
		}
		time.Sleep(50 * time.Millisecond)
	}
}

func runUntilStopped(ctx context.Context, cmd *exec.Cmd) error {
	var log bytes.Buffer
	cmd.Stderr = &log
	_ = cmd.Run()
	if ctx.Err() != nil {
		return nil
	}
	return fmt.Errorf("%v ended early (%v):\n%s", cmd, cmd.ProcessState, &log)
}

// submitAll sends one student's answers, and then waits for each verdict and checks it.
func (b *loadBench) submitAll(ctx context.Context, token string, answers []classAnswer, judged func(id int64)) error {
	type submission struct {
		ID              int64
		Status, Verdict string
	}
	ask := func(path string, body []byte, into *submission) error {
		reply, err := b.call(ctx, token, path, body)
		if err != nil {
			return err
		}
		return json.Unmarshal(reply, into)
	}
	sent := make([]submission, len(answers))
	for i, a := range answers {
		body, _ := json.Marshal(map[string]string{"problem": loadProblem, "language": a.language, "source": a.source})
		if err := ask("/api/submissions", body, &sent[i]); err != nil {
			return err
		}
	}
	for i, s := range sent {
		giveUp := time.Now().Add(30 * time.Minute)
		for s.Status != "done" {
			if time.Now().After(giveUp) {
				return fmt.Errorf("submission %d is lost: it is still %s", s.ID, s.Status)
			}
			if err := ask(fmt.Sprintf("/api/submissions/%d?wait=25", s.ID), nil, &s); err != nil {
				return err
			}
		}
		if a := answers[i]; s.Verdict != a.verdict {
			return fmt.Errorf("submission %d got %s, not %s:\n%s", s.ID, s.Verdict, a.verdict, a.source)
		}
		judged(s.ID)
	}
	return nil
}

// call is a POST when there is a body.
func (b *loadBench) call(ctx context.Context, token, path string, body []byte) ([]byte, error) {
	method := http.MethodGet
	if body != nil {
		method = http.MethodPost
	}
	request, err := http.NewRequestWithContext(ctx, method, b.url+path, bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	request.Header.Set("Authorization", "Bearer "+token)
	response, err := b.client.Do(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	reply, err := io.ReadAll(response.Body)
	if err == nil && response.StatusCode >= http.StatusMultipleChoices {
		err = fmt.Errorf("%s %s: %s: %s", method, path, response.Status, reply)
	}
	return reply, err
}

// residentMB is 0 where there is no /proc.
func residentMB(pid int) int {
	statm, _ := os.ReadFile(fmt.Sprintf("/proc/%d/statm", pid))
	var size, resident int
	_, _ = fmt.Sscan(string(statm), &size, &resident)
	return resident * os.Getpagesize() >> 20
}
