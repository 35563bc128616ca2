// Package docs_test runs the examples in the README and in these pages.
//
// A fenced block with title="NAME" is written to that file. A luck block must
// load. In a console block each `$ luck` line is run, and the lines below it
// must be its output, where a line … stands for any. A go block must be found
// in the repository's Go code. A link must lead to a file, and to its heading.
package docs_test

import (
	"flag"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/luck-engine/luck"
)

var update = flag.Bool("update", false, "rewrite the outputs in console blocks that have no …")

var (
	fence = regexp.MustCompile("(?ms)^```(\\w+)(?: title=\"([^\"]+)\")?\n(.*?)^```$")
	word  = regexp.MustCompile(`(?:'[^']*'|"[^"]*"|[^\s'"])+`)
	quote = regexp.MustCompile(`'([^']*)'|"([^"]*)"`)
	link  = regexp.MustCompile(`\]\(([^)#:\s]*)(?:#([^)]*))?\)`)

	heading     = regexp.MustCompile(`(?m)^#+ (.*)`)
	punctuation = regexp.MustCompile(`[^\pL\pN _-]`)
)

func TestPages(t *testing.T) {
	command := filepath.Join(t.TempDir(), "luck.exe")
	if out, err := exec.Command("go", "build", "-o", command, "../cmd/luck").CombinedOutput(); err != nil {
		t.Fatalf("building the command: %v\n%s", err, out)
	}
	code := goCode(t)
	pages, _ := filepath.Glob("*.md")
	for _, name := range append(pages, "../README.md") {
		t.Run(filepath.Base(name), func(t *testing.T) {
			t.Parallel()
			(&page{T: t, command: command, code: code, dir: t.TempDir()}).check(name)
		})
	}
}

type page struct {
	*testing.T
	command, code, dir string
}

func (p *page) check(name string) {
	data, err := os.ReadFile(name)
	if err != nil {
		p.Fatal(err)
	}
	for _, target := range link.FindAllStringSubmatch(fence.ReplaceAllString(string(data), ""), -1) {
		file := name
		if target[1] != "" {
			file = filepath.Join(filepath.Dir(name), target[1])
		}
		if _, err := os.Stat(file); err != nil {
			p.Errorf("broken link: %v", err)
		} else if target[2] != "" && !slices.Contains(anchors(file), target[2]) {
			p.Errorf("broken link: %s has no heading #%s", file, target[2])
		}
	}
	updated := fence.ReplaceAllStringFunc(string(data), func(block string) string {
		parts := fence.FindStringSubmatch(block)
		return strings.TrimSuffix(block, parts[3]+"```") + p.block(parts[1], parts[2], parts[3]) + "```"
	})
	if *update && updated != string(data) {
		if err := os.WriteFile(name, []byte(updated), 0o644); err != nil {
			p.Fatal(err)
		}
	}
}

// anchors names a page's headings as GitHub does.
func anchors(file string) []string {
	text := fence.ReplaceAllString(string(must(os.ReadFile(file))), "")
	var names []string
	for _, match := range heading.FindAllStringSubmatch(text, -1) {
		name := punctuation.ReplaceAllString(strings.ToLower(match[1]), "")
		names = append(names, strings.ReplaceAll(name, " ", "-"))
	}
	return names
}

// block checks one, and returns its text with fresh outputs.
func (p *page) block(language, title, text string) string {
	if title == "" && language == "luck" {
		title = "untitled.luck"
	}
	file := filepath.Join(p.dir, title)
	if title != "" {
		if err := os.MkdirAll(filepath.Dir(file), 0o755); err != nil {
			p.Fatal(err)
		}
		if err := os.WriteFile(file, []byte(text), 0o644); err != nil {
			p.Fatal(err)
		}
	}
	switch language {
	case "luck":
		if _, err := luck.LoadFile(file); err != nil {
			p.Errorf("a pack does not load: %v", err)
		}
	case "go":
		if !strings.Contains(p.code, unindent(text)) {
			p.Errorf("this is in no Go file:\n%s", text)
		}
	case "console":
		var fresh string
		for _, run := range strings.Split("\n"+text, "\n$ ")[1:] {
			line, output, _ := strings.Cut(run, "\n")
			fresh += "$ " + line + "\n" + p.run(line, output)
		}
		return fresh
	}
	return text
}

func (p *page) run(line, shown string) string {
	args := word.FindAllString(line, -1)
	for i, arg := range args {
		args[i] = quote.ReplaceAllString(arg, "$1$2")
	}
	if args[0] != "luck" {
		p.Fatalf("a console block can run only luck, not: %s", line)
	}
	var target string
	if at := slices.Index(args, ">"); at >= 0 {
		args, target = args[:at], args[at+1]
	}
	cmd := exec.Command(p.command, args[1:]...)
	var output strings.Builder
	cmd.Dir, cmd.Stdout, cmd.Stderr = p.dir, &output, &output
	if target != "" {
		file, err := os.Create(filepath.Join(p.dir, target))
		if err != nil {
			p.Fatal(err)
		}
		defer file.Close()
		cmd.Stdout = file
	}
	_ = cmd.Run() // a page may show a failure; its output tells
	got, shown := withOneNewline(output.String()), withOneNewline(shown)
	pattern := regexp.MustCompile(`(?m)^…\n`).ReplaceAllLiteralString(regexp.QuoteMeta(shown), `(?:.*\n)*`)
	switch {
	case regexp.MustCompile(`\A` + pattern + `\z`).MatchString(got):
		return shown
	case *update && pattern == regexp.QuoteMeta(shown):
		return got
	}
	p.Errorf("$ %s\nprinted:\n%s\nbut the page shows:\n%s", line, got, shown)
	return shown
}

func withOneNewline(text string) string {
	if text = strings.TrimRight(text, "\n"); text != "" {
		text += "\n"
	}
	return text
}

func unindent(text string) string {
	var lines strings.Builder
	for line := range strings.Lines(text) {
		lines.WriteString(strings.Join(strings.Fields(line), " ") + "\n")
	}
	return lines.String()
}

func goCode(t *testing.T) string {
	var code strings.Builder
	err := filepath.WalkDir("..", func(path string, entry fs.DirEntry, err error) error {
		if entry != nil && entry.Name() == "node_modules" { // npm may be rewriting it
			return fs.SkipDir
		}
		if err != nil || filepath.Ext(path) != ".go" || entry.IsDir() {
			return err
		}
		data, err := os.ReadFile(path)
		code.WriteString(unindent(string(data)))
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return code.String()
}
