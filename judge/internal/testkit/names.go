package testkit

import (
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"
)

// CheckJSONNames holds documents that are stored or sent to their released form. Every field must have a tag, and
// every line of the file must still be there. A line is a path and a kind, as in "results.result.cases.name string".
func CheckJSONNames(t *testing.T, released string, documents map[string]any) {
	t.Helper()
	var names []string
	for name, document := range documents {
		names = append(names, jsonNames(t, name, reflect.TypeOf(document), nil)...)
	}
	lines, err := os.ReadFile(released)
	if err != nil || len(lines) == 0 {
		t.Fatalf("no released names: %v", err)
	}
	for line := range strings.Lines(string(lines)) {
		if !slices.Contains(names, strings.TrimSpace(line)) {
			t.Errorf("this was released, and is gone: %s", line)
		}
	}
}

func jsonNames(t *testing.T, path string, kind reflect.Type, around []reflect.Type) (names []string) {
	switch {
	case kind.Kind() == reflect.Pointer || kind.Kind() == reflect.Slice:
		return jsonNames(t, path, kind.Elem(), around)
	case kind.Kind() != reflect.Struct || kind == reflect.TypeFor[time.Time]() || slices.Contains(around, kind):
		return []string{path + " " + kind.Kind().String()}
	}
	for _, field := range reflect.VisibleFields(kind) {
		name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		switch {
		case field.Anonymous || !field.IsExported() || name == "-":
		case name == "":
			t.Errorf("%s.%s has no JSON tag", path, field.Name)
		default:
			names = append(names, jsonNames(t, path+"."+name, field.Type, append(around, kind))...)
		}
	}
	return names
}
