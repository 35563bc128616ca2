package lint_test

import (
	"context"
	"errors"
	"strings"
	"testing"

	"github.com/luck-engine/luck"
	"github.com/luck-engine/luck/lint"
	"github.com/luck-engine/luck/odds"
)

func parse(t *testing.T, text string) *luck.Pack {
	pack, err := luck.Parse("a.luck", text)
	if err != nil {
		t.Fatal(err)
	}
	return pack
}

func TestPromises(t *testing.T) {
	pack := parse(t, "stat luck = 0 in 0..50\nrule crit = chance(luck * 1%)\nexpect odds(crit) rises with luck")
	report, err := lint.Check(t.Context(), pack)
	if err != nil {
		t.Fatal(err)
	}
	for _, finding := range report.Findings {
		t.Error(finding)
	}
	if report.Kept != 1 || !strings.Contains(report.Summary, "Line 3 is kept at the values tried") {
		t.Errorf("got %+v", report)
	}
}

func TestAFindingHasItsPlaceAndSetting(t *testing.T) {
	report, err := lint.Check(t.Context(), parse(t, "stat size = 1 in 1..3 step 1\nrule share = d6 / (size - 2)"))
	if err != nil || len(report.Findings) != 1 {
		t.Fatal(report, err)
	}
	f := report.Findings[0]
	if f.Code != "can-fail" || f.Severity != "error" || f.Name != "share" || f.File != "a.luck" || f.Line != 2 ||
		!f.At.Field("size").Equal(luck.Int(2)) || !strings.HasPrefix(f.String(), "a.luck:2:") {
		t.Errorf("got %#v", f)
	}
}

func TestLimitsAndEstimates(t *testing.T) {
	pack := parse(t, "rule product = d20 * d20")
	if report, _ := lint.Check(t.Context(), pack, odds.MaxCases(10)); len(report.Findings) != 1 || report.Findings[0].Code != "not-checked" {
		t.Errorf("past a limit: %+v", report)
	}
	report, _ := lint.Check(t.Context(), pack, odds.MaxCases(10), odds.Estimate(), odds.Runs(100))
	if report.Findings != nil || !strings.Contains(report.Summary, "judged by estimates") {
		t.Errorf("with estimates: %+v", report)
	}
}

func TestMisuse(t *testing.T) {
	pack := parse(t, "rule a = d6\nexpect mean(a) == 3.5")
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := lint.Check(ended, pack); !errors.Is(err, context.Canceled) {
		t.Errorf("after the context ended: %v", err)
	}
	for pack, opt := range map[*luck.Pack]odds.Option{nil: {}, new(luck.Pack): {}, pack: odds.With("x", luck.Int(1))} {
		_, err := lint.Check(t.Context(), pack, opt)
		if problem, ok := errors.AsType[*luck.Error](err); !ok || problem.Code != "argument" {
			t.Errorf("got %v", err)
		}
	}
}
