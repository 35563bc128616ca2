// Package casefile reads the language's cases, for tests. Their form is
// described in cmd/luck/testdata/cases/README.md.
package casefile

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"regexp"
	"strings"

	"golang.org/x/tools/txtar"
)

// Case is one command, and what must come of it.
type Case struct {
	Name  string            // TOPIC/NAME
	Files map[string]string // by their paths
	Args  []string
	Wants string // the lines below the command
}

// Read returns the cases of every topic in a folder.
func Read(folder string) (cases []Case, _ error) {
	topics, _ := filepath.Glob(filepath.Join(folder, "*.txt"))
	if len(topics) == 0 {
		return nil, fmt.Errorf("there are no cases in %s", folder)
	}
	for _, topic := range topics {
		archive, err := txtar.ParseFile(topic)
		if err != nil {
			return nil, err
		}
		for _, section := range archive.Files {
			c := Case{Name: strings.TrimSuffix(filepath.Base(topic), ".txt") + "/" + section.Name, Files: make(map[string]string)}
			if err := c.parse(string(section.Data)); err != nil {
				return nil, fmt.Errorf("%s: %w", c.Name, err)
			}
			cases = append(cases, c)
		}
	}
	return cases, nil
}

var argument = regexp.MustCompile(`'[^']*'|"(?:[^"\\]|\\.)*"|\S+`)

func (c *Case) parse(text string) error {
	files, rest, _ := strings.Cut("\n"+text, "\n$ luck ")
	command, wants, _ := strings.Cut(rest, "\n")
	c.Args, c.Wants = argument.FindAllString(command, -1), wants
	for i, arg := range c.Args {
		switch arg[0] {
		case '\'':
			c.Args[i] = arg[1 : len(arg)-1]
		case '"':
			if err := json.Unmarshal([]byte(arg), &c.Args[i]); err != nil {
				return err
			}
		}
	}
	name := "case.luck"
	for line := range strings.SplitSeq(files, "\n") {
		if rest, isFile := strings.CutPrefix(line, "file "); isFile {
			var quoted, content string
			name, quoted, _ = strings.Cut(rest, " ")
			if quoted != "" {
				if err := json.Unmarshal([]byte(quoted), &content); err != nil {
					return err
				}
			}
			c.Files[name] = content
		} else if strings.HasPrefix(line, "    ") || line == "" && c.Files[name] != "" {
			c.Files[name] += strings.TrimPrefix(line, "    ") + "\n"
		}
	}
	return nil
}
