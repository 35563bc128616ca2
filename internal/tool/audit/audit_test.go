package audit

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/luck-engine/luck/internal/actor"
	"github.com/luck-engine/luck/internal/check"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/solve"
	"github.com/luck-engine/luck/internal/tool/audit/logs"
)

const pier = `
stat bait = 0 in 0..10
source lure { bait += 5 }
table fishes
  | fish     | weight | name      |
  | boot     | 5      | Old Boot  |
  | cod      | 4      | Cod       |
  | Sun Fish | 1      | Sunfish   |
  | kraken   | 0      | Kraken    |
rule fish = pick f in fishes by f.weight
rule bite = chance(bait / 10)
rule haul = { fish: fish, count: d2 }
rule net = 2 of fish
rule third = d3 / 3
rule cast(reach) = between(1, reach)
rule sign = pick { 1 => "=x", 1 => "hit", 1 => "Hit" }
bag tide = t in ["ebb", "flow", "slack"]

# The third dry spell in a row never happens.
state dry = 0
rule pearl {
  let won = dry == 2 or chance(25%)
  set dry = if won then 0 else dry + 1
  won
}
rule bribe { set dry = 2; true }

# The result hides the state: a coin is tossed once, and then repeated.
state coin = 0
rule omen {
  set coin = if coin == 0 then d2 else coin
  if chance(50%) then "fog" else if coin == 1 then "sun" else "rain"
}
`

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func newPack(text string) *actor.Pack {
	return actor.NewPack(must(check.Parse("pier.luck", text, check.Options{})))
}

func run(hero *actor.Actor, expr, text string, opts Options) (*Report, error) {
	if opts.Level == 0 {
		opts.Level = 0.01
	}
	return Run(context.Background(), subject(hero, expr), files(text), opts)
}

func subject(hero *actor.Actor, expr string) Subject {
	program := hero.Pack().Program()
	query, _ := check.Query(program, expr, nil)
	return Subject{hero, solve.New(program, solve.Limits{}), expr, query, nil}
}

// files opens a log, or several that form feeds part.
func files(texts string) Logs {
	return func(yield func(*logs.Log, error) bool) {
		for i, text := range strings.Split(texts, "\f") {
			if !yield(logs.Open("log"+strings.Repeat("+", i), strings.NewReader(text), logs.Options{})) {
				return
			}
		}
	}
}

// summary gives each outcome as seen/expected, and the first impossible line.
func summary(r *Report) string {
	var parts []string
	for _, o := range r.shown() {
		parts = append(parts, fmt.Sprintf("%s %d/%.3g", o.Value.Plain(), o.Observed, o.Expected))
	}
	if r.Impossible != nil {
		parts = append(parts, fmt.Sprint("impossible on ", r.Impossible.Line))
	}
	return strings.Join(parts, ", ")
}

type example struct {
	name, expr, log string
	opts            Options
	want            string
}

func TestReadings(t *testing.T) {
	const four = "boot 1/2, cod 2/1.6, Sun Fish 1/0.4"
	const tallied = "boot 1000/1e+03, cod 800/800, Sun Fish 200/200"
	hero := newPack(pier).NewActor(1)
	for _, c := range []example{
		{"case, spaces and titles", "fish", "Catch,Qty\nCOD,3\n sun  fish ,1\n,\nold boot,\ncod,2\n", Options{}, four},
		{"no header", "fish", "cod\ncod\nboot\nSun Fish\n", Options{}, four},
		{"no header, with times", "fish", "10:00,cod\n10:01,cod\n10:02,boot\n10:03,Sun Fish\n", Options{}, four},
		{"a title over one column", "fish", "Saturday\n\nCatch\nｃｏｄ\ncod\nboot\nSun Fish\n", Options{}, four},
		{"a total on the right", "fish", "n,fish\n800,cod\n1000,boot\n200,Sun Fish\n2000,Total\n", Options{}, tallied},
		{"joined logs", "fish", "n,fish\n1,cod\n2,cod\nn,fish\n1,boot\n2,Sun Fish\nTotal,4\n", Options{}, four},
		{"arrays", "fish", `{"got":["cod","cod"]}` + "\n" + `{"got":["boot","Sun Fish"]}`, Options{}, four},
		{"drops inside kills", "fish", `{"name":"Heron","drops":[{"name":"cod","n":3}]}` + "\n" + `{"name":"Heron","drops":[{"name":"Sun Fish","n":1}]}`,
			Options{Without: []string{"boot"}}, "cod 1/1.6, Sun Fish 1/0.4"},
		{"another language's bools", "chance(50%)", "Treffer\nWAHR\nFALSCH\nWAHR\n", Options{}, "false 1/1.5, true 2/1.5"},
		{"where", "fish", "pier,fish\n1,cod\n2,eel\n1.0,cod\nWest,boot\n1,Sun Fish\n", Options{Where: []Filter{{"Pier", "1"}, {"pier", "west"}}}, four},
		{"tallies", "fish", "Fish;Caught;Share\ncod;800;40%\nboot;1.000;50%\nSun Fish;200;10%\nTotal;2.000;100%\n", Options{}, tallied},
		{"tallies beside ids", "fish", "id,fish,price,count\n7,cod,3,800\n9,boot,0,1000\n4,Sun Fish,9,200\n5,kraken,99,0\n", Options{}, tallied},
		{"an object of tallies", "fish", `{"cod":800,"boot":1000,"Sun Fish":200}`, Options{}, tallied},
		{"a column for each outcome", "fish", "Day,Boot,Cod,Sun Fish\nMon,600,500,200\nTue,400,300,0\nTotal,\"1,000\",800,200\n", Options{}, tallied},
		{"tallies inside an object", "fish", `{"casts":2000,"got":{"cod":800,"boot":1000,"Sun Fish":200}}`, Options{}, tallied},
		{"a column for each outcome, by stat", "bite", "bait,yes,no\n1,1,9\n5,6,4\n", Options{}, "false 13/14, true 7/6"},
		{"expected counts are not seen ones", "fish", "Fish,Expected count,Got\ncod,1,800\nboot,5,1000\nSun Fish,9,200\n", Options{}, tallied},
		{"rolls by id", "fish", `{"a":{"f":"cod"},"b":{"f":"boot"},"c":{"f":"cod"},"d":{"f":"Sun Fish"}}`, Options{}, four},
		{"tallies by name", "fish", `{"cod":{"count":800},"boot":{"count":1000},"Sun Fish":{"count":200}}`, Options{}, tallied},
		{"columns that only look like outcomes", "chance(50%)", "No,y,hit\n7,20,true\n8,30,false\n9,40,true\n", Options{}, "false 1/1.5, true 2/1.5"},
		{"tallies by day", "fish", "fish,n\ncod,500\nboot,1000\ncod,300\nSun Fish,200\n", Options{Count: "n"}, tallied},
		{"stacks called count", "fish", "fish,count\ncod,3\ncod,1\ncod,2\nboot,1\n", Options{}, "boot 1/2, cod 3/1.6, Sun Fish 0/0.4"},
		{"row numbers are no tally", "fish", "cast,fish\n1,cod\n2,boot\n", Options{}, "boot 1/1, cod 1/0.8, Sun Fish 0/0.2"},
		{"without", "fish", "fish\ncod\nboot\nSun Fish\n", Options{Without: []string{"Boot"}}, "cod 1/1.6, Sun Fish 1/0.4"},
		{"trials", "fish", "at,fish\na,cod\nb,\nc,cod\nd,Sun Fish\n", Options{Without: []string{"boot"}, Trials: 4}, four},
		{"trials and no drops at all", "fish", "at,fish\n", Options{Without: []string{"boot"}, Trials: 10, Column: "fish"}, "boot 10/5, cod 0/4, Sun Fish 0/1"},
		{"weight 0", "fish", "fish\ncod\nkraken\n", Options{}, "boot 0/1, cod 1/0.8, Sun Fish 0/0.2, kraken 1/0, impossible on 3"},
		{"a stat", "bite", "Bait,bit\n1,no\n9,YES\n5,true\n", Options{}, "false 1/1.5, true 2/1.5"},
		{"impossible at a stat", "bite", "bait,bit\n1,1\n0,1\n", Options{}, "false 0/1.9, true 2/0.1, impossible on 3"},
		{"tallies by stat", "bite", "bait,bit,count\n1,no,9\n1,yes,1\n5,no,4\n5,yes,6\n", Options{}, "false 13/14, true 7/6"},
		{"floats", "third", "x\n0.3333333333333333\n1/3\n0.666666666666667\n", Options{}, "1/3 2/1, 2/3 1/1, 1 0/1"},
		{"a face too many", "d2", "n,die\n5,1\n6,2\n7,3\n8,1\n", Options{}, "1 2/2, 2 1/2, 3 1/0, impossible on 4"},
		{"guarded and near names", "sign", "s\n'=x\nhit\nHit\n", Options{}, "=x 1/1, Hit 1/1, hit 1/1"},
		{"state", "pearl", "p\nno\nno\nyes\nno\n", Options{}, "false 3/2.25, true 1/1.75"},
		{"a pity that failed", "pearl", "p\nno\nno\nno\n", Options{}, "false 3/1.5, true 0/1.5, impossible on 4"},
		{"players", "pearl", "who,p\nA,no\nB,no\na,no\nB,no\nA,yes\n", Options{Player: "who"}, "false 4/3, true 1/2"},
		{"long ids", "pearl", "id,p\n9000000000000000004,no\n9000000000000000002,no\n9000000000000000001,no\n9000000000000000003,yes\n",
			Options{OrderBy: []string{"id"}}, "false 3/2.25, true 1/1.75"},
		{"dates", "pearl", "at,p\n13/2/2025 9:00,no\n9/2/2025 10:00,no\n9/2/2025 9:00,no\n10/2/2025 9:00,yes\n",
			Options{OrderBy: []string{"at"}}, "false 3/2.25, true 1/1.75"},
		{"a bag", "tide", "t\nebb\nflow\nebb\n", Options{}, "slack 0/1.83, flow 1/0.833, ebb 2/0.333, impossible on 4"},
		{"hidden state", "omen", "o\nfog\nsun\nfog\nrain\n", Options{}, "fog 2/2, sun 1/1.5, rain 1/0.5, impossible on 5"},
		{"state through rolls left out", "omen", "o\nsun\nsun\n", Options{Without: []string{"fog"}}, "sun 2/1.5, rain 0/0.5"},
	} {
		t.Run(c.name, func(t *testing.T) {
			report, err := run(hero, c.expr, c.log, c.opts)
			if err != nil {
				t.Fatal(err)
			}
			if got := summary(report); got != c.want {
				t.Errorf("got %s\nwant %s", got, c.want)
			}
		})
	}
}

func TestRecordsAndLists(t *testing.T) {
	hero := newPack(pier).NewActor(1)
	for _, c := range []example{
		{name: "columns", expr: "haul", log: "Count,Fish\n2,cod\n", want: `{ fish: "cod", count: 2 } 1/0.2`},
		{name: "JSON", expr: "haul", log: `[{"got":{"id":4,"fish":"Cod","count":2}}]`, want: `{ fish: "cod", count: 2 } 1/0.2`},
		{name: "as in a pack", expr: "haul", log: "x\n\"{ fish: \"\"cod\"\", count: 2 }\"\n", want: `{ fish: "cod", count: 2 } 1/0.2`},
		{name: "list", expr: "net", log: `[{"drops":[{"name":"cod"},{"name":"boot"}]}]`, want: "boot 1/0.75, cod 1/0.64, Sun Fish 0/0.19"},
	} {
		if report, err := run(hero, c.expr, c.log, c.opts); err != nil {
			t.Errorf("%s: %v", c.name, err)
		} else if got := summary(report); !strings.Contains(got, c.want) || report.N != 1 {
			t.Errorf("%s: got %s", c.name, got)
		}
	}
}

func TestAColumnSetsTheBaseAndAnObserverGivesTheTotal(t *testing.T) {
	hero := newPack(pier).NewActor(1)
	hero.SetRank(hero.Pack().Program().ByName["lure"].(*ir.Source), 1, 1)
	for log, want := range map[string]string{
		"bait,bit\n2,yes\n": "false 0/0.3, true 1/0.7",
		`{"rule":"bite","args":[],"result":true,"stats":{"bait":2}}`: "false 0/0.8, true 1/0.2",
	} {
		if got := summary(must(run(hero, "bite", log, Options{}))); got != want {
			t.Errorf("%s: got %s, want %s", log, got, want)
		}
	}
}

func TestMessages(t *testing.T) {
	hero := newPack(pier).NewActor(1)
	for _, c := range []example{
		{"", "fish", "n,fish\n1,cod\n2,Sun Fsh\n3,cod\n", Options{}, `log:3: the pack has no outcome called "Sun Fsh"` + "\n  Did you mean \"Sun Fish\"?"},
		{"", "fish", "a,b\ncod,boot\n", Options{}, `could be in column "a" or "b"` + "\n  Say which with --column."},
		{"", "fish", "a,b\nx,y\n", Options{}, "no column holds results of fish"},
		{"", "fish", "a,drop\nx,cod\n", Options{Column: "drip"}, `Did you mean "drop"?`},
		{"", "fish", `[{"a":"cod"}]`, Options{Player: "b"}, `--player: the log has no column "b"`},
		{"", "fish", "a,b\nx,cod\n", Options{Where: []Filter{{"a", "y"}}}, "no row passes --where\n  Column \"a\" has values such as \"x\"."},
		{"", "fish", "fish,count\ncod,5\nboot,9\nCod,2\n", Options{}, `column "count" could be a tally or the size of a stack`},
		{"", "fish", "day,fish,count\nMon,cod,5\nMon,boot,9\nTue,cod,2\nTue,boot,4\n", Options{}, "could be a tally or the size of a stack"},
		{"", "fish", "time,fish,qty\n9:00,cod,5\n9:10,boot,9\n", Options{}, "could be a tally or the size of a stack"},
		{"", "fish", "fish,share\ncod,45%\nboot,50%\n", Options{}, `column "share" holds shares`},
		{"", "fish", "fish,share\ncod,0.45\nboot,0.55\n", Options{}, `column "share" holds shares`},
		{"", "pearl", "at,p\n23:59,no\n0:01,no\n", Options{OrderBy: []string{"at"}}, "seem to pass midnight"},
		{"", "pearl", "at,p\n24/04/30,no\n24/05/01,no\n", Options{OrderBy: []string{"at"}}, "the day or the year first"},
		{"", "fish", "a,b\n", Options{}, "the log has no rolls"},
		{"", "fish", "a,b\nx,cod\ny,\nz,cod\n", Options{}, "log:3: this row has no result"},
		{"", "fish", "fish,a,b\ncod,5,7\nboot,9,3\n", Options{}, `column "a" or "b" could be a tally`},
		{"", "fish", "fish,n\ncod,5\nboot,9\nSun Fish,-1\n", Options{}, `log:4: "-1", in column "n", is not a count`},
		{"", "fish", "fish,n\ncod,5\nboot,9\nTotal,20\n", Options{}, "log:4: the total is 20, but the tallies above it add up to 14"},
		{"", "fish", "fish\ncod\ncod\n", Options{Without: []string{"boot"}, Trials: 1}, "the log holds 2 rolls"},
		{"", "fish", "fish\ncod\n", Options{Trials: 5}, "--trials needs just one --without"},
		{"", "fish", "fish\ncod\n", Options{Without: []string{"bot"}}, `Did you mean "boot"?`},
		{"", "fish", "cod\ncod\ncod,wow\nboot,\n", Options{}, "log:1: this row looks like a roll"},
		{"", "sign", "s\nHIT\n", Options{}, `could be "hit" or "Hit"`},
		{"", "bite", "bait,b\n11,no\n", Options{}, "log:2: stat bait cannot be 11"},
		{"", "bite", "bait,b\n1,no\n,no\n", Options{}, "log:3: this row has no value"},
		{"", "bite", "bait,b\n1,yes\n2,yes\n", Options{Without: []string{"false"}, Trials: 9}, "the odds change from row to row"},
		{"", "cast", "x\n1\n", Options{}, "needs an argument for reach"},
		{"", "pearl", "p,count\nno,70\nyes,30\n", Options{}, "the log holds tallies, but pearl has state"},
		{"", "pearl", "at,p\n1/2/2025,no\n2/1/2025,no\n", Options{OrderBy: []string{"at"}}, "the day or the month first"},
		{"", "pearl", "at,p\n1,no\nlater,no\n", Options{OrderBy: []string{"at"}}, `log:3: cannot order by "later"`},
		{"", "pearl", `{"rule":"fish","args":[],"result":"cod"}`, Options{}, `It has rolls of "fish".`},
	} {
		if _, err := run(hero, c.expr, c.log, c.opts); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%q: got %v\nwant %s", c.log, err, c.want)
		}
	}
}

func TestNotes(t *testing.T) {
	hero := newPack(pier).NewActor(1)
	for _, c := range []example{
		{name: "hits are never left out", expr: "chance(50%)", log: "hit\n" + strings.Repeat("no\n", 20)},
		{name: "misses may be", expr: "chance(50%)", log: "hit\n" + strings.Repeat("yes\n", 20), want: "pass --without false"},
		{name: "a source's column", expr: "bite", log: "Lure,bit\n1,no\n1,yes\n", want: `Column "Lure" was not read`},
	} {
		report := must(run(hero, c.expr, c.log, c.opts))
		if notes := strings.Join(report.Notes, " "); report.Verdict != Misfit || !strings.Contains(notes, c.want) || c.want == "" && notes != "" {
			t.Errorf("%s: %s, with notes %q", c.name, report.Verdict, notes)
		}
	}
}
