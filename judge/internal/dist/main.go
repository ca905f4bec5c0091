// Dist builds the release archives: dist FOLDER VERSION 'OS/ARCH …' [GO BUILD FLAGS…], from the top of the checkout.
// It is a program so that make dist needs no tar, zip or sha256sum, which differ between systems.
package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

func main() {
	if len(os.Args) < 4 {
		fmt.Fprintln(os.Stderr, "usage: dist FOLDER VERSION 'OS/ARCH …' [GO BUILD FLAGS…]")
		os.Exit(2)
	}
	if err := release(os.Args[1], os.Args[2], strings.Fields(os.Args[3]), os.Args[4:]); err != nil {
		fmt.Fprintln(os.Stderr, "dist:", err)
		os.Exit(1)
	}
}

func release(folder, version string, platforms, flags []string) error {
	if err := os.MkdirAll(folder, 0o755); err != nil {
		return err
	}
	var sums []byte
	for _, text := range platforms {
		system, arch, ok := strings.Cut(text, "/")
		if !ok {
			return fmt.Errorf("%q is not a platform such as linux/amd64", text)
		}
		name, data, err := platform{system, arch}.archive(version, flags)
		if err != nil {
			return fmt.Errorf("%s: %w", text, err)
		}
		if err := os.WriteFile(filepath.Join(folder, name), data, 0o644); err != nil {
			return err
		}
		fmt.Println(filepath.Join(folder, name))
		sums = fmt.Appendf(sums, "%x  %s\n", sha256.Sum256(data), name)
	}
	return os.WriteFile(filepath.Join(folder, "SHA256SUMS"), sums, 0o644)
}

type platform struct{ system, arch string }

// archive holds one folder, named as the archive is.
func (p platform) archive(version string, flags []string) (name string, data []byte, err error) {
	stage, err := os.MkdirTemp("", "judge-dist-")
	if err != nil {
		return "", nil, err
	}
	defer os.RemoveAll(stage)
	name = strings.Join([]string{"judge", version, p.system, p.arch}, "-")
	if err := p.fill(filepath.Join(stage, name), flags); err != nil {
		return "", nil, err
	}

	var out bytes.Buffer
	if p.system == "windows" {
		files := zip.NewWriter(&out)
		err = errors.Join(files.AddFS(os.DirFS(stage)), files.Close())
		return name + ".zip", out.Bytes(), err
	}
	compressed := gzip.NewWriter(&out)
	files := tar.NewWriter(compressed)
	err = errors.Join(files.AddFS(os.DirFS(stage)), files.Close(), compressed.Close())
	return name + ".tar.gz", out.Bytes(), err
}

// fill puts the binary, the manual and the licences of what the binary links into a new folder.
func (p platform) fill(folder string, flags []string) error {
	if _, err := p.run(append([]string{"build", "-o", folder + "/"}, flags...)...); err != nil {
		return err
	}
	readme, err := os.ReadFile("README.md")
	if err != nil {
		return err
	}
	licences, err := p.licences()
	if err != nil {
		return err
	}
	return errors.Join(
		os.WriteFile(filepath.Join(folder, "README.md"), readme, 0o644),
		os.WriteFile(filepath.Join(folder, "LICENCES.txt"), licences, 0o644),
		os.CopyFS(filepath.Join(folder, "docs"), os.DirFS("docs")),
	)
}

func (p platform) licences() ([]byte, error) {
	const module = `{{if not .Main}}{{.Path}}@{{.Version}} {{.Dir}}{{end}}`
	list, err := p.run("list", "-deps", "-f", "{{with .Module}}"+module+"{{else}}Go {{context.GOROOT}}{{end}}")
	if err != nil {
		return nil, err
	}
	var all []byte
	for _, line := range slices.Compact(slices.Sorted(strings.Lines(string(list)))) {
		module, dir, _ := strings.Cut(strings.TrimSpace(line), " ")
		entries, err := os.ReadDir(dir)
		if err != nil {
			return nil, err
		}
		for _, entry := range entries {
			name := entry.Name()
			if entry.IsDir() || !strings.HasPrefix(name, "LICEN") && !strings.HasPrefix(name, "NOTICE") {
				continue
			}
			text, err := os.ReadFile(filepath.Join(dir, name))
			if err != nil {
				return nil, err
			}
			all = fmt.Appendf(all, "===== %s: %s =====\n\n%s\n", module, name, text)
		}
	}
	return all, nil
}

// run runs the go command on the judge's package, for this platform, and returns what it prints.
func (p platform) run(args ...string) ([]byte, error) {
	cmd := exec.Command("go", append(args, "./cmd/judge")...)
	cmd.Env = append(os.Environ(), "GOOS="+p.system, "GOARCH="+p.arch, "CGO_ENABLED=0")
	cmd.Stderr = os.Stderr
	return cmd.Output()
}
