package find

import (
	"math/rand/v2"
	"testing"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
	"github.com/luck-engine/luck/internal/study"
)

// curve asks whether f reaches 0, or is 0 if the search is for an equality.
func curve(last int64, equality bool, f func(x int64) int64) *search {
	return &search{last: num.Int(last), equality: equality, Sweep: study.Sweep[*Probe]{Solve: func(step ir.Value) (*Probe, error) {
		x, _ := step.Num().Int64()
		y := f(x)
		return &Probe{Holds: y == 0 || y > 0 && !equality, excess: num.Int(y), measured: true}, nil
	}}}
}

func outcome(s *search) (step string, found bool) {
	if at := s.firstDecisive(); at >= 0 {
		return s.Points[at].Value.String(), s.Points[at].Err == nil
	}
	return s.Points[s.closest()].Value.String(), false
}

func TestBisectingAgreesWithTryingEveryValue(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for range 500 {
		last, turn, height := r.Int64N(300), r.Int64N(300), r.Int64N(200)-100
		for name, shape := range map[string]struct {
			equality bool
			f        func(x int64) int64
		}{
			"a plateau":     {false, func(x int64) int64 { return height + min(0, x-turn) }},
			"stairs":        {false, func(x int64) int64 { return x/7 - turn/4 }},
			"a narrow peak": {false, func(x int64) int64 { return height - 50*max(x-turn, turn-x) }},
			"a rising ==":   {true, func(x int64) int64 { return 3*(x-turn) + height }},
			"a falling ==":  {true, func(x int64) int64 { return 2*(turn-x) + height }},
		} {
			scanned, bisected := curve(last, shape.equality, shape.f), curve(last, shape.equality, shape.f)
			if scanned.scan() != nil || bisected.bisect() != nil {
				t.Fatal("a search failed")
			}
			want, wantFound := outcome(scanned)
			if got, found := outcome(bisected); got != want || found != wantFound || len(bisected.Points) > 45 {
				t.Fatalf("%s at %d of %d, height %d: %s (%t) in %d tries, want %s (%t)",
					name, turn, last, height, got, found, len(bisected.Points), want, wantFound)
			}
		}
	}
}

func TestFaultsCountOnlyBeforeTheAnswer(t *testing.T) {
	for _, test := range []struct {
		answer, firstFault int64
		fault              *diag.Error
		want               string
		found              bool
	}{
		{600, 601, diag.Errorf(diag.Span{}, "fault"), "600", true},
		{600, 590, diag.Errorf(diag.Span{}, "fault"), "590", false},
		{600, 800, diag.Limitf(diag.Span{}, "limit"), "600", true},
		{9000, 520, diag.Limitf(diag.Span{}, "limit"), "", false},
	} {
		s := curve(1e6, false, func(x int64) int64 { return x - test.answer })
		sound := s.Solve
		s.Solve = func(step ir.Value) (*Probe, error) {
			if step.Num().Less(num.Int(test.firstFault)) {
				return sound(step)
			}
			return nil, test.fault
		}
		err := s.bisect()
		if got, found := outcome(s); (err != nil) != (test.want == "") || err == nil && (got != test.want || found != test.found) {
			t.Errorf("%+v: got %s (%t) and %v", test, got, found, err)
		}
	}
}
