package sim

import (
	"strings"
	"testing"

	"github.com/luck-engine/luck/internal/show"
	"github.com/luck-engine/luck/internal/study"
)

func TestAColumnHasEvenDigits(t *testing.T) {
	uptimes := []Estimate{
		{Mean: 0.393, Low: 0.388, High: 0.398, P5: 0.295, P95: 0.4907},
		{Mean: 0.99, Low: 0.99, High: 0.99},
		{Mean: 0.5, Low: 0.4, High: 0.6, P5: 0, P95: 1},
	}
	builds := Report{}
	for _, e := range uptimes {
		builds.Results = append(builds.Results, Result{Buffs: map[string]Estimate{"charm": e}})
	}
	m := builds.measure(study.Measure{}, func(r *Result) Estimate { return r.Buffs["charm"] })
	for i, want := range []string{"39.3%|38.8% to 39.8%|29.5%|49.1%", "99.0%||99.0%|99.0%", "50.0%|40.0% to 60.0%|0.0%|100.0%"} {
		if got := strings.Join(average(scaleFor(show.Percent, m), uptimes[i], nil), "|"); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestShareOfRuns(t *testing.T) {
	for share, want := range map[float64]string{1: "every run", 0.9996: ">99.9%", 0.94: "94.0%", 0.0004: "<0.1%"} {
		if got := shareOfRuns(share); got != want {
			t.Errorf("%v: got %s, want %s", share, got, want)
		}
	}
}
