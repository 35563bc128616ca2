package audit

import (
	"strings"
	"testing"
)

func TestLogsThatWouldBeMisread(t *testing.T) {
	hero := newPack(pier).NewActor(1)
	for _, c := range []example{
		{"whole percentages", "fish", "Fish,Percent\ncod,40\nboot,50\nSun Fish,10\n", Options{}, `"Percent" holds shares`},
		{"a sign in the header", "fish", "Fish,Caught (%)\ncod,40\nboot,50\n", Options{}, "holds shares"},
		{"a misspelt column", "fish", "boot,cod,Sun Fsh\n5,4,1\n", Options{}, `none is named "Sun Fish"`},
		{"stacks by column", "fish", "boot,cod,Sun Fish\n5,0,0\n0,2,0\n", Options{}, "the size of a stack"},
		{"a blank tally", "fish", "boot,cod,Sun Fish\n5,4,1\n5,,1\n", Options{}, `log:3: "", in column "cod"`},
		{"wide tallies of a rule with state", "pearl", "yes,no\n5,4\n", Options{}, "has state"},
		{"a stat is not the result", "bite", "bait,at\n0,pier\n1,pier\n", Options{}, "no column holds results"},
	} {
		if _, err := run(hero, c.expr, c.log, c.opts); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v, want %s", c.name, err, c.want)
		}
	}
}

// A spreadsheet rounds long ids, and the order is then lost whatever the verdict.
func TestTiesAreAlwaysNoted(t *testing.T) {
	r := must(run(newPack(pier).NewActor(1), "pearl", "id,p\n1.7E+18,no\n1.7E+18,yes\n", Options{OrderBy: []string{"id"}}))
	if r.Verdict == Misfit || !strings.Contains(strings.Join(r.Notes, ""), "same value for --order-by") {
		t.Errorf("got %s, with notes %q", r.Verdict, r.Notes)
	}
}
