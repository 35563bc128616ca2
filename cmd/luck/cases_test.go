package main

import (
	"bytes"
	"encoding/json"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/luck-engine/luck/internal/casefile"
)

// TestCases runs the cases whose form testdata/cases/README.md describes.
func TestCases(t *testing.T) {
	cases, err := casefile.Read("testdata/cases")
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range cases {
		t.Run(c.Name, func(t *testing.T) {
			t.Parallel()
			runCase(t, c).judge(c.Wants)
		})
	}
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

func runCase(t *testing.T, c casefile.Case) ranCase {
	dir := t.TempDir()
	for name, text := range c.Files {
		path := filepath.Join(dir, name)
		os.MkdirAll(filepath.Dir(path), 0o777)
		if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	var stdout, stderr bytes.Buffer
	cmd := exec.CommandContext(t.Context(), "luck", c.Args...)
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
