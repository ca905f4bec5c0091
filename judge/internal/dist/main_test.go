package main

import (
	"archive/zip"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"os"
	"strings"
	"testing"

	"example.com/paizajudge/judge/internal/testkit"
)

// A small program stands in for the judge, which takes minutes to compile for another system. The Makefile's tests
// unpack and run the real one for this system.
func enterSmallCheckout(t *testing.T) {
	t.Chdir(testkit.Tree(t, map[string]string{
		"go.mod": "module small\n", "cmd/judge/main.go": "package main\n\nfunc main() {}\n", "README.md": "read me", "docs/a.md": "manual",
	}))
}

func TestWindowsGetsAZipWithAnExeAndItsSumIsListed(t *testing.T) {
	enterSmallCheckout(t)
	if err := release("out", "v1", []string{"windows/amd64"}, []string{"-buildvcs=false"}); err != nil {
		t.Fatal(err)
	}
	files, err := zip.OpenReader("out/judge-v1-windows-amd64.zip")
	if err != nil {
		t.Fatal(err)
	}
	defer files.Close()
	for name, start := range map[string]string{"judge.exe": "MZ", "README.md": "read me", "docs/a.md": "manual", "LICENCES.txt": "===== Go"} {
		if data, err := fs.ReadFile(files, "judge-v1-windows-amd64/"+name); !strings.HasPrefix(string(data), start) {
			t.Errorf("%s: got %.20q, %v; want it to start %q", name, data, err, start)
		}
	}

	archive, _ := os.ReadFile("out/judge-v1-windows-amd64.zip")
	sums, err := os.ReadFile("out/SHA256SUMS")
	if want := fmt.Sprintf("%x  judge-v1-windows-amd64.zip\n", sha256.Sum256(archive)); string(sums) != want {
		t.Errorf("SHA256SUMS is %q, %v; want %q", sums, err, want)
	}
}

func TestAPlatformThatCannotBeBuiltIsNamed(t *testing.T) {
	enterSmallCheckout(t)
	for _, platform := range []string{"linux", "linux/z80"} {
		if err := release("out", "v1", []string{platform}, nil); err == nil || !strings.Contains(err.Error(), platform) {
			t.Errorf("%s: got %v", platform, err)
		}
	}
}
