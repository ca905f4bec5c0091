package testkit

import (
	"archive/zip"
	"io"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"testing"
)

// Zip returns the bytes of a zip of files, whose names are stored as given. The text "-> target" makes a link.
func Zip(t testing.TB, files map[string]string) string {
	t.Helper()
	var data strings.Builder
	out := zip.NewWriter(&data)
	for _, name := range slices.Sorted(maps.Keys(files)) {
		header := &zip.FileHeader{Name: name, Method: zip.Deflate}
		text, link := strings.CutPrefix(files[name], "-> ")
		if link {
			header.SetMode(fs.ModeSymlink | 0o777)
		}
		w, err := out.CreateHeader(header)
		if err == nil {
			_, err = io.WriteString(w, text)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	if err := out.Close(); err != nil {
		t.Fatal(err)
	}
	return data.String()
}
