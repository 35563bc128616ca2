// Command release builds the archives of the command, and their checksums.
//
//	go run ./internal/release [-out DIR] VERSION [OS/ARCH...]
//
// The same source, version and Go release give the same bytes on any machine.
package main

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

const module = "github.com/luck-engine/luck"

var (
	platforms = []string{"darwin/amd64", "darwin/arm64", "linux/amd64", "linux/arm64", "windows/amd64", "windows/arm64"}
	versions  = regexp.MustCompile(`^v\d+\.\d+\.\d+(-[0-9A-Za-z.-]+)?$`)
)

func main() {
	log.SetFlags(0)
	log.SetPrefix("release: ")
	out := flag.String("out", "dist", "the `folder` for the archives")
	flag.Parse()
	if err := release(*out, flag.Args()); err != nil {
		log.Fatal(err)
	}
}

func release(out string, args []string) error {
	if len(args) == 0 || !versions.MatchString(args[0]) {
		return errors.New("give a version, as in: go run ./internal/release [-out DIR] v1.2.3 [OS/ARCH...]")
	}
	version, wanted := args[0], platforms
	if len(args) > 1 {
		wanted = slices.Compact(slices.Sorted(slices.Values(args[1:])))
	}
	for _, platform := range wanted {
		if !slices.Contains(platforms, platform) {
			return fmt.Errorf("%s is not one of %s", platform, strings.Join(platforms, ", "))
		}
	}
	if err := os.MkdirAll(out, 0o777); err != nil {
		return err
	}
	var sums bytes.Buffer
	for _, platform := range wanted {
		system, arch, _ := strings.Cut(platform, "/")
		name, data, err := target{system, arch}.archive(version)
		if err != nil {
			return fmt.Errorf("%s: %w", platform, err)
		}
		if err := os.WriteFile(filepath.Join(out, name), data, 0o666); err != nil {
			return err
		}
		fmt.Fprintf(&sums, "%x  %s\n", sha256.Sum256(data), name)
		fmt.Println(filepath.Join(out, name))
	}
	return os.WriteFile(filepath.Join(out, "SHA256SUMS"), sums.Bytes(), 0o666)
}

type target struct{ os, arch string }

func (t target) archive(version string) (name string, data []byte, err error) {
	program, err := t.build(version)
	if err != nil {
		return "", nil, err
	}
	ours, others, err := t.licences()
	if err != nil {
		return "", nil, err
	}
	command, ending, pack := "luck", "tar.gz", tarOf
	if t.os == "windows" {
		command, ending, pack = "luck.exe", "zip", zipOf
	}
	data, err = pack([]entry{{command, 0o755, program}, {"LICENSE", 0o644, ours}, {"THIRD-PARTY-LICENSES", 0o644, others}})
	return fmt.Sprintf("luck-%s-%s-%s.%s", version, t.os, t.arch, ending), data, err
}

func (t target) build(version string) ([]byte, error) {
	scratch, err := os.MkdirTemp("", "luck-release")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(scratch)
	program := filepath.Join(scratch, "luck")
	_, err = t.run("build", "-trimpath", "-buildvcs=false", "-ldflags=-s -w -buildid= -X main.releaseVersion="+version, "-o", program, module+"/cmd/luck")
	if err != nil {
		return nil, err
	}
	return os.ReadFile(program)
}

// run runs the go command, with a value for each setting that could change what
// it builds. An empty one would let the user's go env file through.
func (t target) run(args ...string) (string, error) {
	cmd := exec.Command("go", args...)
	cmd.Env = append(os.Environ(), "GOOS="+t.os, "GOARCH="+t.arch, "CGO_ENABLED=0",
		"GOFLAGS=-mod=readonly", "GOWORK=off", "GOAMD64=v1", "GOARM64=v8.0", "GOFIPS140=off")
	cmd.Stderr = os.Stderr
	out, err := cmd.Output()
	return strings.TrimSpace(string(out)), err
}
