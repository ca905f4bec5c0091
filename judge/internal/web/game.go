package web

import (
	"context"
	"crypto/rand"
	"errors"
	"io"
	"net/http"
	"os"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"example.com/paizajudge/judge/internal/pipeline"
	"example.com/paizajudge/judge/internal/sandbox"
)

const (
	maxGames        = 64
	maxGamesPerUser = 3
	maxScreenBytes  = 128 << 10
	maxLineBytes    = 1 << 10
	maxUnreadLines  = 16
	gameIdleTime    = 5 * time.Minute
	maxGameTime     = time.Hour
	gameSettleTime  = time.Second // how long a reply waits for the next prompt
)

// A gameState is all that a player sees of a game.
type gameState struct {
	ID       string           `json:"id"`
	Version  int64            `json:"version"`
	Seed     string           `json:"seed"`
	Screen   []screenText     `json:"screen"`
	Done     bool             `json:"done"`
	Verdict  pipeline.Verdict `json:"verdict"` // empty while it runs, and after a clean end
	ExitCode int              `json:"exit_code"`
	BuildLog string           `json:"build_log"`
}

type screenText struct {
	Kind string `json:"kind"` // output, input or error
	Text string `json:"text"`
}

// A game is a running program that is given its input a line at a time.
type game struct {
	player int64
	prompt string
	lines  chan string
	idle   *time.Timer
	ctx    context.Context
	end    context.CancelFunc

	mu      sync.Mutex
	state   gameState
	folder  string // of the build, which tracebacks name
	size    int
	changed chan struct{}
}

// games holds the games that are open, oldest first.
type games struct {
	mu      sync.Mutex
	open    []*game
	playing sync.WaitGroup // until their programs are gone
}

// add makes room among the player's own games, but never at the cost of another player's running one.
func (all *games) add(ctx context.Context, player int64, prompt string, seed int64) (*game, error) {
	all.mu.Lock()
	defer all.mu.Unlock()
	var own []*game
	running := 0
	all.open = slices.DeleteFunc(all.open, func(g *game) bool { return g.ctx.Err() != nil })
	for _, g := range all.open {
		if g.player == player {
			own = append(own, g)
		}
		if !g.done() {
			running++
		}
	}
	if len(own) >= maxGamesPerUser {
		own[0].end()
		if !own[0].done() {
			running--
		}
	}
	if running >= maxGames || ctx.Err() != nil {
		return nil, refuse(http.StatusTooManyRequests, "web:too-many-games", maxGames)
	}
	g := &game{
		player: player, prompt: strings.TrimSpace(prompt), lines: make(chan string, maxUnreadLines), changed: make(chan struct{}),
		state: gameState{ID: rand.Text(), Seed: strconv.FormatInt(seed, 10), Screen: []screenText{}},
	}
	g.ctx, g.end = context.WithTimeout(ctx, maxGameTime)
	g.idle = time.AfterFunc(gameIdleTime, g.end)
	all.open = append(all.open, g)
	all.playing.Add(1)
	return g, nil
}

func (all *games) find(player int64, id string) (*game, error) {
	all.mu.Lock()
	defer all.mu.Unlock()
	for _, g := range all.open {
		if g.player == player && g.state.ID == id && g.ctx.Err() == nil {
			return g, nil
		}
	}
	return nil, refuse(http.StatusNotFound, "web:no-game")
}

func (all *games) count() (open int) {
	all.mu.Lock()
	defer all.mu.Unlock()
	for _, g := range all.open {
		if !g.done() && g.ctx.Err() == nil {
			open++
		}
	}
	return open
}

// wait returns when every program is gone. The games' context must have ended, so that no more are added.
func (all *games) wait() {
	all.count() // an add that began in time holds the lock until it is counted
	all.playing.Wait()
}

// look returns the state, and a channel that is closed when it next changes.
func (g *game) look() (gameState, <-chan struct{}) {
	g.mu.Lock()
	defer g.mu.Unlock()
	state := g.state
	state.Screen = slices.Clone(state.Screen)
	for i, part := range state.Screen {
		if part.Kind == "error" {
			state.Screen[i].Text = strings.ReplaceAll(part.Text, g.folder, "")
		}
	}
	return state, g.changed
}

func (g *game) done() bool {
	g.mu.Lock()
	defer g.mu.Unlock()
	return g.state.Done
}

func (g *game) change(edit func(*gameState)) {
	g.mu.Lock()
	defer g.mu.Unlock()
	edit(&g.state)
	g.state.Version++
	close(g.changed)
	g.changed = make(chan struct{})
}

// show adds to the screen, and reports whether there was room.
func (g *game) show(kind, text string) (fits bool) {
	g.change(func(state *gameState) {
		if g.size += len(text); g.size > maxScreenBytes {
			return
		}
		fits = true
		if last := len(state.Screen) - 1; last >= 0 && state.Screen[last].Kind == kind {
			state.Screen[last].Text += text
		} else {
			state.Screen = append(state.Screen, screenText{kind, text})
		}
	})
	return fits
}

// await returns the state once it is ready or the game is over, or when ctx ends.
func (g *game) await(ctx context.Context, ready func(gameState) bool) gameState {
	for {
		state, changed := g.look()
		if state.Done || ready(state) || ctx.Err() != nil {
			return state
		}
		select {
		case <-changed:
		case <-ctx.Done():
		}
	}
}

// settle waits until the program asks for the next line. Nothing tells that for sure, so the wait is short.
func (g *game) settle(ctx context.Context) gameState {
	ctx, cancel := context.WithTimeout(ctx, gameSettleTime)
	defer cancel()
	return g.await(ctx, func(state gameState) bool {
		for _, text := range slices.Backward(state.Screen) {
			if text.Kind != "error" {
				return text.Kind == "output" && strings.HasSuffix(strings.TrimSpace(text.Text), g.prompt)
			}
		}
		return false
	})
}

func (g *game) send(line string) error {
	if g.done() {
		return refuse(http.StatusConflict, "web:game-over")
	}
	if len(g.lines) == cap(g.lines) || !g.show("input", line) {
		return refuse(http.StatusConflict, "web:game-full")
	}
	g.idle.Reset(gameIdleTime)
	select {
	case g.lines <- line:
		return nil
	default:
		return refuse(http.StatusConflict, "web:game-full")
	}
}

// play runs the program to its end. With secret set, its stderr is dropped: a traceback quotes the source.
func (g *game) play(runner *pipeline.Runner, run pipeline.Execution, secret bool) (sandbox.Outcome, error) {
	g.mu.Lock()
	g.folder = runner.Folder()
	g.mu.Unlock()
	stdin, keyboard, err := os.Pipe()
	if err != nil {
		return sandbox.Outcome{}, err
	}
	defer stdin.Close()
	defer keyboard.Close()
	ctx, stop := context.WithCancelCause(g.ctx)
	defer stop(nil)
	go func() {
		for {
			select {
			case line := <-g.lines:
				_, _ = io.WriteString(keyboard, line) // fails only once the game is over
			case <-ctx.Done():
				return
			}
		}
	}()
	run.Stdin, run.Stdout = stdin, &screenWriter{game: g, kind: "output", stop: stop}
	if !secret {
		run.Stderr = &screenWriter{game: g, kind: "error", stop: stop}
	}
	outcome, err := runner.Run(ctx, run)
	if errors.Is(context.Cause(ctx), io.ErrShortBuffer) {
		return sandbox.Outcome{Exceeded: sandbox.Output}, nil
	}
	return outcome, err
}

// A screenWriter shows whole characters only, and stops the program once the screen is full.
type screenWriter struct {
	game *game
	kind string
	stop context.CancelCauseFunc
	held []byte
}

func (w *screenWriter) Write(data []byte) (int, error) {
	w.held = append(w.held, data...)
	whole := wholeCharacters(w.held)
	if len(whole) > 0 && !w.game.show(w.kind, string(whole)) {
		w.stop(io.ErrShortBuffer)
	}
	w.held = w.held[len(whole):]
	return len(data), nil
}
