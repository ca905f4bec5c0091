// Package phrase names a message without wording it. Any package can say what happened; package report holds the
// Japanese and English words. A phrase survives JSON, so a stored result can be read later in either language.
package phrase

import (
	"errors"
	"fmt"
	"io/fs"
	"strings"
)

// A Phrase is a catalogue key ("area:name") with the values for its {0}, {1}… places or, with no key, plain text.
type Phrase struct {
	Key  string   `json:"key,omitempty"`
	Args []Phrase `json:"args,omitempty"`
	Text string   `json:"text,omitempty"`
}

// New makes a phrase. An argument may be another phrase, an error, or anything that fmt prints.
func New(key string, args ...any) Phrase {
	p := Phrase{Key: key}
	for _, arg := range args {
		switch arg := arg.(type) {
		case Phrase:
			p.Args = append(p.Args, arg)
		case error:
			p.Args = append(p.Args, Of(arg))
		default:
			p.Args = append(p.Args, Phrase{Text: fmt.Sprint(arg)})
		}
	}
	return p
}

// IsZero reports whether the phrase says nothing.
func (p Phrase) IsZero() bool { return p.Key == "" && p.Text == "" }

// String shows the key and its values, for logs and tests. Users read what package report makes of it.
func (p Phrase) String() string {
	if p.Key == "" {
		return p.Text
	}
	args := make([]string, len(p.Args))
	for i, arg := range p.Args {
		args[i] = arg.String()
	}
	return p.Key + "(" + strings.Join(args, ", ") + ")"
}

type phrasedError struct {
	phrase Phrase
	causes []error
}

func (e *phrasedError) Error() string   { return e.phrase.String() }
func (e *phrasedError) Unwrap() []error { return e.causes }

// Error makes an error that is worded as New(key, args...) and wraps each error among args.
func Error(key string, args ...any) error {
	e := &phrasedError{phrase: New(key, args...)}
	for _, arg := range args {
		if cause, ok := arg.(error); ok {
			e.causes = append(e.causes, cause)
		}
	}
	return e
}

// Of returns the phrase of an error. The usual file errors are worded with their fix; any other stays as its text.
func Of(err error) Phrase {
	if err == nil {
		return Phrase{}
	}
	if phrased, ok := errors.AsType[*phrasedError](err); ok {
		return phrased.phrase
	}
	if file, ok := errors.AsType[*fs.PathError](err); ok {
		switch {
		case errors.Is(err, fs.ErrNotExist):
			return New("file:missing", file.Path)
		case errors.Is(err, fs.ErrPermission):
			return New("file:forbidden", file.Path)
		}
		return New("file:failed", file.Path, file.Err)
	}
	return Phrase{Text: err.Error()}
}
