package main

import (
	"bytes"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

var licenceName = regexp.MustCompile(`(?i)^(licen[cs]e|copying|notice)`)

// licences returns luck's own, and those of Go and of each module that is linked in.
func (t target) licences() (ours, others []byte, _ error) {
	listed, err := t.run("list", "-deps", "-f", "{{with .Module}}{{.Path}} {{.Dir}}{{end}}", module+"/cmd/luck")
	if err != nil {
		return nil, nil, err
	}
	folders := make(map[string]string)
	for line := range strings.Lines(listed) {
		name, folder, _ := strings.Cut(strings.TrimSpace(line), " ")
		folders[name] = folder
	}
	// Distributions move Go's own file, and the text is that of its text module.
	folders["Go"] = folders["golang.org/x/text"]
	for _, name := range slices.Sorted(maps.Keys(folders)) {
		text, err := licenceIn(folders[name])
		switch {
		case err != nil:
			return nil, nil, err
		case name == module:
			ours = text
		default:
			others = fmt.Appendf(others, "==== %s ====\n\n%s\n", name, text)
		}
	}
	return ours, others, nil
}

// licenceIn joins a folder's licence files, and those in a folder of licences.
func licenceIn(folder string) ([]byte, error) {
	files, err := os.ReadDir(folder)
	if err != nil {
		return nil, err
	}
	var texts [][]byte
	for _, file := range files {
		if !licenceName.MatchString(file.Name()) && !licenceName.MatchString(filepath.Base(folder)) {
			continue
		}
		read := os.ReadFile
		if file.IsDir() {
			read = licenceIn
		}
		text, err := read(filepath.Join(folder, file.Name()))
		if err != nil {
			return nil, err
		}
		texts = append(texts, text)
	}
	if texts == nil {
		return nil, fmt.Errorf("there is no licence in %s", folder)
	}
	return bytes.Join(texts, []byte("\n")), nil
}
