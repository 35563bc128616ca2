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

const kills = `{"name":"Heron","tags":["wet"],"drops":[{"name":"Bones","rare":false},{"name":"cod","rare":true}]}
{"name":"Heron","tags":[],"drops":[{"name":"Feather"},{"name":"Sun Fish","rare":true}]}
{"name":"Heron","tags":["wet","big"],"drops":[{"name":"Bones","rare":false},{"name":"cod","rare":true}]}
`

func underTrials(where ...Filter) Options {
	return Options{Column: "drops[].name", Without: []string{"boot"}, Trials: 5, Where: where}
}

func TestWhatIsKeptApart(t *testing.T) {
	const ids = "pick { 9 => 76561198000000001, 1 => 76561198000000002 }"
	const caught = "boot 2/2.5, cod 2/2, Sun Fish 1/0.5"
	hero := newPack(pier).NewActor(1)
	for _, c := range []example{
		{"long ids", ids, "id\n76561198000000002\n", Options{}, "76561198000000001 0/0.9, 76561198000000002 1/0.1"},
		{"an id that is near one", "76561198000000001", "id\n76561198000000003\n", Options{}, "76561198000000001 0/1, 76561198000000003 1/0, impossible on 2"},
		{"an id that was rounded", "76561198000000001", "id\n7.6561198E+16\n", Options{}, "76561198000000001 1/1"},
		{"long decimals", "1 + d2 / 10000000000000", "x\n1.0000000000002\n", Options{}, "1.0000000000001 0/0.5, 1.0000000000002 1/0.5"},
		{"tallies that differ in case", "sign", "s,count\nhit,20\nHit,10\n", Options{}, "=x 0/10, Hit 10/10, hit 20/10"},
		{"a tally beside a price", "fish", "fish,price,Fish caught\ncod,3,8\nboot,7,12\n", Options{}, "boot 12/10, cod 8/8, Sun Fish 0/2"},
		{"where, on the items of an array", "fish", kills, underTrials(Filter{"drops[].rare", "true"}), caught},
		{"where, on their results", "fish", kills, underTrials(Filter{"drops[].name", "cod"}, Filter{"drops[].name", "sun fish"}), caught},
		{"where, on another array", "fish", kills, underTrials(Filter{"tags", "wet"}, Filter{"rare", "true"}), "boot 3/2.5, cod 2/2, Sun Fish 0/0.5"},
	} {
		if report, err := run(hero, c.expr, c.log, c.opts); err != nil {
			t.Errorf("%s: %v", c.name, err)
		} else if got := summary(report); got != c.want {
			t.Errorf("%s: got %s\nwant %s", c.name, got, c.want)
		}
	}
	for _, c := range []example{
		{"ids that lost digits", ids, "id\n76561198000000000\n", Options{}, "has lost digits"},
		{"a price", "fish", "fish,price\ncod,4\nboot,15\n", Options{}, "--count"},
		{"a price in another language", "fish", "Fisch,Preis\ncod,4\nboot,15\n", Options{}, "--count"},
		{"a price with a tally's word", "fish", "fish,Total price\ncod,4\nboot,15\nTotal,19\n", Options{}, "--count"},
		{"the kill at which each came", "fish", `[{"fish":"cod","killCount":41},{"fish":"boot","killCount":97}]`, Options{}, "--count"},
		{"where, with a typo", "fish", kills, underTrials(Filter{"name", "Hron"}), `such as "Heron"`},
		{"where, with one typo of two", "fish", kills, underTrials(Filter{"rare", "true"}, Filter{"name", "Heron"}, Filter{"name", "Gul"}), `no row has "Gul"`},
		{"where, by result", "fish", kills, underTrials(Filter{"drops[].name", "cod"}), `leaves out the rolls that gave "Sun Fish"`},
		{"trials of another rule", "fish", `{"rule":"bite","args":[],"result":false}`, Options{Without: []string{"boot"}, Trials: 9}, "no rolls of fish"},
		{"a null stat", "bite", `[{"bait":5,"b":true},{"b":false},{"bait":null,"b":false}]`, Options{}, "entry 3: this row has no value"},
		{"an empty stat", "bite", `[{"bait":5,"b":true},{"bait":"","b":false}]`, Options{}, "entry 2: this row has no value"},
		{"two accounts", "pearl", `{"all":[{"uid":1,"list":[{"p":false}]},{"uid":2,"list":[{"p":true}]}]}`, Options{}, "--player"},
		{"stacks of 1", "chance(10%)", "kill,item,qty\n7,Bones,1\n7,Salt,1\n8,Bones,1\n", Options{}, "no column holds results"},
		{"tallies in order", "fish", "fish,count\ncod,4\nboot,15\n", Options{InOrder: true}, "--in-order needs single rolls"},
	} {
		if _, err := run(hero, c.expr, c.log, c.opts); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v, want %s", c.name, err, c.want)
		}
	}
}

func TestAKillCountIsNoTally(t *testing.T) {
	r := must(run(newPack(pier).NewActor(1), "fish", "killCount,fish\n7,cod\n9,boot\n12,cod\n", Options{}))
	if r.N != 3 || strings.Contains(r.Text(), "--count") {
		t.Error(r.Text())
	}
}

func TestAStatThatSomeRowsLackIsNoted(t *testing.T) {
	r := must(run(newPack(pier).NewActor(1), "bite", `[{"bait":5,"b":true},{"b":false}]`, Options{}))
	if !strings.Contains(strings.Join(r.Notes, ""), "judged at bait = 0") {
		t.Errorf("got notes %q", r.Notes)
	}
}

func TestARuleThatReadsARank(t *testing.T) {
	hero := newPack(pier + "rule lured = chance(25% + rank(lure) * 50%)").NewActor(1)
	if got := summary(must(run(hero, "lured", "hit\nyes\nno\n", Options{}))); got != "false 1/1.5, true 1/0.5" {
		t.Error(got)
	}
}
