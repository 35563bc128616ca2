package main

import (
	"bytes"
	"encoding/json"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"
)

// TestCases runs the cases whose form testdata/cases/README.md describes.
func TestCases(t *testing.T) {
	topics, _ := filepath.Glob("testdata/cases/*.txt")
	if len(topics) == 0 {
		t.Fatal("there are no cases")
	}
	for _, topic := range topics {
		archive, err := txtar.ParseFile(topic)
		if err != nil {
			t.Fatal(err)
		}
		for _, c := range archive.Files {
			t.Run(strings.TrimSuffix(filepath.Base(topic), ".txt")+"/"+c.Name, func(t *testing.T) {
				t.Parallel()
				files, rest, _ := strings.Cut("\n"+string(c.Data), "\n$ luck ")
				command, wants, _ := strings.Cut(rest, "\n")
				runCase(t, writeCaseFiles(t, files), command).judge(wants)
			})
		}
	}
}

func writeCaseFiles(t *testing.T, text string) (dir string) {
	dir = t.TempDir()
	files, name := map[string]string{}, "case.luck"
	for line := range strings.SplitSeq(text, "\n") {
		if rest, ok := strings.CutPrefix(line, "file "); ok {
			var quoted string
			name, quoted, ok = strings.Cut(rest, " ")
			if ok {
				files[name] = decode[string](t, quoted)
			}
		} else if strings.HasPrefix(line, "    ") || line == "" && files[name] != "" {
			files[name] += strings.TrimPrefix(line, "    ") + "\n"
		}
	}
	for name, text := range files {
		path := filepath.Join(dir, name)
		os.MkdirAll(filepath.Dir(path), 0o777)
		if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func decode[T any](t *testing.T, text string) (value T) {
	t.Helper()
	if err := json.Unmarshal([]byte(text), &value); err != nil {
		t.Fatalf("%v in %.500s", err, text)
	}
	return value
}

type ranCase struct {
	*testing.T
	code           int
	stdout, stderr string
}

var argument = regexp.MustCompile(`'[^']*'|"(?:[^"\\]|\\.)*"|\S+`)

func runCase(t *testing.T, dir, command string) ranCase {
	args := argument.FindAllString(command, -1)
	for i, arg := range args {
		switch arg[0] {
		case '\'':
			args[i] = arg[1 : len(arg)-1]
		case '"':
			args[i] = decode[string](t, arg)
		}
	}
	var stdout, stderr bytes.Buffer
	cmd := exec.CommandContext(t.Context(), "luck", args...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = dir, &stdout, &stderr
	if err := cmd.Run(); cmd.ProcessState == nil || strings.Contains(stderr.String(), "goroutine ") {
		t.Fatalf("%v\n%s", err, &stderr)
	}
	return ranCase{t, cmd.ProcessState.ExitCode(), stdout.String(), stderr.String()}
}

func (c ranCase) judge(text string) {
	wants := map[string][]string{"exit": {"0"}}
	for line := range strings.Lines(strings.TrimSpace(text)) {
		kind, want, _ := strings.Cut(strings.TrimSpace(line), " ")
		if kind == "exit" {
			wants[kind] = nil
		}
		wants[kind] = append(wants[kind], want)
	}
	if strings.TrimSpace(text) == "" {
		c.Fatal("the case expects nothing")
	}
	if !slices.Contains(strings.Fields(wants["exit"][0]), strconv.Itoa(c.code)) {
		c.Fatalf("exit code %d, want %s\n%.2000s%s", c.code, wants["exit"][0], c.stdout, c.stderr)
	}
	for kind, lines := range wants {
		for _, want := range lines {
			if !c.holds(kind, want, wants) {
				c.Errorf("want %s %s, but got\n%.2000s%s", kind, want, c.stdout, c.stderr)
			}
		}
	}
}

func (c ranCase) holds(kind, want string, wants map[string][]string) bool {
	has := func(text string) bool { return strings.Contains(strings.ToLower(text), strings.ToLower(want)) }
	switch kind {
	case "exit":
		return true
	case "error":
		return has(c.stderr)
	case "says", "never-says":
		return has(c.stdout+c.stderr) == (kind == "says")
	case "json":
		return matches(decode[any](c.T, c.stdout), decode[any](c.T, want))
	case "rolls":
		return equal(decode[map[string]any](c.T, c.stdout)["rolls"], decode[any](c.T, want))
	case "result":
		return matches(c.result(), decode[any](c.T, want))
	case "outcome":
		space := strings.LastIndexByte(want, ' ')
		outcomes, _ := c.result()["outcomes"].([]any)
		return len(outcomes) == len(wants[kind]) && c.outcome(decode[any](c.T, want[:space]))["exact"] == want[space+1:]
	case "true":
		yes := c.outcome(true)
		if yes == nil && c.outcome(false) != nil {
			yes = map[string]any{"p": 0.0, "exact": "0"}
		}
		return c.isFigure(want, yes["exact"], yes["p"])
	case "mean":
		return c.isFigure(want, c.result()["mean_exact"], c.result()["mean"])
	case "finding":
		return slices.Contains(c.findings(), want)
	case "no-other":
		return !slices.ContainsFunc(c.findings(), func(finding string) bool {
			return !slices.Contains(wants["finding"], finding) && (want == "*" || strings.Fields(finding)[0] == want)
		})
	}
	c.Fatalf("a case has no line %q", kind)
	return false
}

func (c ranCase) result() map[string]any {
	return decode[struct{ Results []map[string]any }](c.T, c.stdout).Results[0]
}

func (c ranCase) outcome(value any) map[string]any {
	outcomes, _ := c.result()["outcomes"].([]any)
	for _, outcome := range outcomes {
		if fields := outcome.(map[string]any); equal(fields["value"], value) {
			return fields
		}
	}
	return nil
}

func (c ranCase) isFigure(want string, exact, float any) bool {
	if figure, tolerance, near := strings.Cut(want, " within "); near {
		return isNear(float, decode[float64](c.T, figure), decode[float64](c.T, tolerance))
	}
	return exact == want
}

func (c ranCase) findings() (all []string) {
	for _, f := range decode[struct{ Findings []struct{ Code, Name string } }](c.T, c.stdout).Findings {
		all = append(all, strings.TrimSpace(f.Code+" "+f.Name))
	}
	return all
}

func isNear(got any, want, tolerance float64) bool {
	number, ok := got.(float64)
	return ok && math.Abs(number-want) <= tolerance
}

func equal(a, b any) bool { return matches(a, b) && matches(b, a) }

// matches reports whether JSON has all that a pattern asks for.
func matches(got, pattern any) bool {
	items, isList := got.([]any)
	switch pattern := pattern.(type) {
	case float64:
		return isNear(got, pattern, 1e-12*math.Abs(pattern))
	case []any:
		return isList && slices.EqualFunc(items, pattern, matches)
	case map[string]any:
		if near, ok := pattern["$near"].([]any); ok {
			return isNear(got, near[0].(float64), near[1].(float64))
		}
		if parts, ok := pattern["$has"].([]any); ok {
			return isList && !slices.ContainsFunc(parts, func(part any) bool {
				return !slices.ContainsFunc(items, func(item any) bool { return matches(item, part) })
			})
		}
		fields, isObject := got.(map[string]any)
		for key, want := range pattern {
			if field, present := fields[key]; !present || !matches(field, want) {
				return false
			}
		}
		return isObject
	}
	return got == pattern
}
