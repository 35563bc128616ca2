package audit

import (
	"context"
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/luck-engine/luck/internal/actor"
)

var manyLogs = flag.Int("logs", 0, "how many logs of each kind to simulate, for the figures in the manual")

const banner = `
stat base = 0
stat ramp = 0
stat start = 0
stat limit = 1000
stat boost = 0
stat level = 0
stat size = 1 in [1, 2, 3, 5, 8]
state dry = 0
rule flat = chance(base + boost * level)
rule wish {
  let won = dry + 1 == limit or chance(base + ramp * max(0, dry - start))
  set dry = if won then 0 else dry + 1
  won
}
rule leap {
  let won = chance(if dry >= start then boost else base)
  set dry = if won then 0 else dry + 1
  won
}
rule chest = 2 of pick { base => "gem", boost => "key", else => "dust" }
rule cache = if chance(base) then [{ item: x, count: d9 } for x in ["a", "b", "c", "d", "e", "f", "g", "h"] if chance(80% - boost)] else []
rule pool = sum(level of d6)
rule purse = [{ item: "coins", count: between(1, level) }]
rule any_of = any(size of chance(10%))
`

func runFit(hero *actor.Actor, expr, text string, opts Options, flags string) (*Fitted, error) {
	varied, err := ParseVary(hero.Pack().Program(), strings.Fields(flags), nil)
	if err != nil {
		return nil, err
	}
	if opts.Level == 0 {
		opts.Level = 0.01
	}
	return Fit(context.Background(), subject(hero, expr), files(text), opts, varied)
}

// pulls simulates a rule with pity, apart from luck's own roller.
func pulls(n int, chance func(dry float64) float64) func(*rand.Rand) string {
	return func(r *rand.Rand) string {
		var log strings.Builder
		log.WriteString("result\n")
		for dry := 0.0; log.Len() < 2*n+len("result\n"); dry++ {
			if r.Float64() < chance(dry) {
				log.WriteString("y\n")
				dry = -1
			} else {
				log.WriteString("n\n")
			}
		}
		return log.String()
	}
}

// asWaits rewrites a log of pulls as its waits, and takes the first so many.
func asWaits(log string, n int) (waits []string) {
	for _, misses := range strings.Split(log, "y")[:n] {
		waits = append(waits, fmt.Sprint(strings.Count(misses, "n")+1))
	}
	return waits
}

// caches simulates rule cache at a base of 30%.
func caches(r *rand.Rand) string {
	var log strings.Builder
	for range 200 {
		var stacks []string
		for item, found := 'a', r.Float64() < 0.3; found && item <= 'h'; item++ {
			if r.Float64() < 0.8 {
				stacks = append(stacks, fmt.Sprintf(`{"item":"%c","count":%d}`, item, 1+r.IntN(9)))
			}
		}
		fmt.Fprintf(&log, "[%s]\n", strings.Join(stacks, ","))
	}
	return log.String()
}

func TestIntervalsHoldTheTruth(t *testing.T) {
	hero := newPack(banner).NewActor(0)
	soft := func(dry float64) float64 { return 0.05 + 0.1*max(0, dry-8) }
	for _, c := range []struct {
		name, expr, vary string
		truth            map[string]float64
		log              func(*rand.Rand) string
		quick            int // logs in an ordinary run
	}{
		{"flat", "flat", "base=0..1", map[string]float64{"base": 0.13}, pulls(300, func(float64) float64 { return 0.13 }), 100},
		{"rare", "flat", "base=0..1", map[string]float64{"base": 0.005}, pulls(500, func(float64) float64 { return 0.005 }), 0},
		{"by a stat", "flat", "base=0..50% boost=0..10%", map[string]float64{"base": 0.1, "boost": 0.03}, func(r *rand.Rand) string {
			var log strings.Builder
			for i := range 600 {
				fmt.Fprintf(&log, "%d,%t\n", i%5, r.Float64() < 0.1+0.03*float64(i%5))
			}
			return "level,got\n" + log.String()
		}, 40},
		{"ramp", "wish", "base=0..10% ramp=0..20%", map[string]float64{"base": 0.04, "ramp": 0.03}, pulls(3000, func(dry float64) float64 { return 0.04 + 0.03*dry }), 20},
		{"no ramp", "wish", "base=0..50% ramp=0..20%", map[string]float64{"base": 0.2, "ramp": 0}, pulls(1000, func(float64) float64 { return 0.2 }), 0},
		{"soft pity", "wish", "base=0..20% ramp=0..30% start=0..20", map[string]float64{"base": 0.05, "ramp": 0.1, "start": 8}, pulls(5000, soft), 0},
		{"waits", "tries(wish)", "base=0..20% ramp=0..30% start=0..20:1", map[string]float64{"base": 0.05, "ramp": 0.1, "start": 8}, func(r *rand.Rand) string {
			return "pulls\n" + strings.Join(asWaits(pulls(4000, soft)(r), 150), "\n")
		}, 0},
		{"hard pity, seldom reached", "wish", "base=0..30% limit=5..60", map[string]float64{"base": 0.1, "limit": 40},
			pulls(500, func(dry float64) float64 { return max(0.1, dry-38) }), 0},
		{"a leap", "leap", "base=0..30% boost=0..60% start=1..25", map[string]float64{"base": 0.08, "boost": 0.2, "start": 10},
			pulls(2000, func(dry float64) float64 { return 0.08 + 0.12*min(1, max(0, dry-9)) }), 0},
		{"four stats", "wish", "base=0..20% ramp=0..30% start=0..20 limit=5..30", map[string]float64{"base": 0.05, "ramp": 0.1, "start": 8, "limit": 14},
			pulls(5000, func(dry float64) float64 { return max(soft(dry), dry-12) }), 0},
		{"lists", "chest", "base=0..40% boost=0..50%", map[string]float64{"base": 0.1, "boost": 0.3}, func(r *rand.Rand) string {
			var log strings.Builder
			for i := range 400 {
				fmt.Fprintf(&log, "{\"got\":[%q", []string{"gem", "key", "key", "key", "dust"}[min(4, r.IntN(10))])
				fmt.Fprintf(&log, ",%q],\"n\":%d}\n", []string{"gem", "key", "key", "key", "dust"}[min(4, r.IntN(10))], i)
			}
			return log.String()
		}, 0},
		{"too many lists, whose items come together", "cache", "base=0..1", map[string]float64{"base": 0.3}, caches, 10},
	} {
		t.Run(c.name, func(t *testing.T) {
			logs, held, misfits := max(c.quick, *manyLogs), map[string]float64{}, 0
			for seed := range uint64(max(1, logs)) {
				fitted := must(runFit(hero, c.expr, c.log(rand.New(rand.NewPCG(seed, 18))), Options{}, c.vary))
				for name, truth := range c.truth {
					if e := fitted.Estimates[name]; e.Low <= truth && truth <= e.High {
						held[name]++
					} else if logs == 0 && math.Abs(e.Value-truth) > e.High-e.Low {
						t.Errorf("%s is %v, far from %v", name, truth, e)
					}
				}
				if fitted.Verdict == Misfit {
					misfits++
				}
			}
			t.Logf("of %d logs, held: %v; misfits: %d", logs, held, misfits)
			n := float64(logs)
			for name := range c.truth {
				if held[name] < 0.95*n-3*math.Sqrt(n*0.95*0.05) || c.quick == 100 && held[name] == n {
					t.Errorf("the interval of %s held the truth in %v of %d logs", name, held[name], logs)
				}
			}
			if float64(misfits) > 0.01*n+3*math.Sqrt(n*0.01) {
				t.Errorf("%d of %d honest logs are misfits", misfits, logs)
			}
		})
	}
}

func TestEstimates(t *testing.T) {
	hero := newPack(banner).NewActor(0)
	hard := "result\n" + strings.Repeat(strings.Repeat("n\n", 9)+"y\nn\ny\n", 20)
	for _, c := range []struct {
		name, expr, log, vary string
		opts                  Options
		stat                  string
		want                  Estimate
	}{
		// The ends solve 42 ln p + 220 ln(1-p) = its greatest - 1.92.
		{"a share", "flat", "got,count\nyes,42\nno,220", "base=0..1", Options{}, "base", Estimate{0.16031, 0.11928, 0.20793}},
		{"by --trials", "flat", "got,count\nyes,42", "base=0..1", Options{Without: []string{"no"}, Trials: 262}, "base", Estimate{0.16031, 0.11928, 0.20793}},
		{"by waits", "tries(flat)", "wait,count\n1,40\n111,2", "base=0..1", Options{Count: "count"}, "base", Estimate{0.16031, 0.11928, 0.20793}},
		{"not the column's", "flat", "base,got,count\n1,yes,42\n1,no,220", "base=0..1", Options{}, "base", Estimate{0.16031, 0.11928, 0.20793}},
		// (1-p)^300 = 5%.
		{"the rule of three", "flat", "got,count\nno,300", "base=0..1", Options{}, "base", Estimate{0, 0, 0.009936}},
		{"far below the range", "flat", "got,count\nyes,42\nno,41999958", "base=0..1", Options{}, "base", Estimate{1e-6, 0.7272e-6, 1.3336e-6}},
		// Either of 20% and 80% makes a chance of 16%.
		{"two peaks", "chance(base * (1 - base))", "got,count\nyes,160000\nno,840000", "base=0..1", Options{}, "base", Estimate{-1, 0.1988, 0.8012}},
		// (7/14)^8 is above 1/400, and (7/15)^8 below.
		{"by amounts", "purse", `[{"coins":1},{"coins":7},{"coins":3},{"coins":6},{"coins":2},{"coins":4},{"coins":4},{"coins":5}]`, "level=1..20",
			Options{Count: None}, "level", Estimate{7, 7, 14}},
		{"a hard pity", "wish", hard, "base=0..50% limit=1..100", Options{}, "limit", Estimate{10, 10, 10}},
		{"what must be whole", "pool", "result\n11\n10\n9\n14\n7\n12\n10\n13\n8\n11\n", "level=1..8", Options{}, "level", Estimate{3, 3, 3}},
		// 1 - 0.9^5 = 41%.
		{"listed values", "any_of", "got,count\nyes,410\nno,590", "size", Options{}, "size", Estimate{5, 5, 5}},
	} {
		fitted, err := runFit(hero, c.expr, c.log, c.opts, c.vary)
		if err != nil {
			t.Errorf("%s: %v", c.name, err)
			continue
		}
		got := fitted.Estimates[c.stat]
		if c.want.Value < 0 { // it has no one best value
			c.want.Value = got.Value
		}
		if max(math.Abs(got.Value-c.want.Value), math.Abs(got.Low-c.want.Low), math.Abs(got.High-c.want.High)) > (c.want.High-c.want.Low)/200 || len(fitted.Confounded) > 0 {
			t.Errorf("%s: got %v, with %v confounded; want %v", c.name, got, fitted.Confounded, c.want)
		}
	}
}

func TestWhatAFitCannotSay(t *testing.T) {
	hero := newPack(banner).NewActor(0)
	kinked := pulls(3000, func(dry float64) float64 { return 0.01 + 0.3*max(0, dry-20) })(rand.New(rand.NewPCG(1, 1)))
	for _, c := range []struct{ expr, log, vary, want string }{
		{"flat", "level,got,count\n2,yes,10000\n2,no,90000", "base=0..20% boost=0..20%", "cannot tell base and boost apart"},
		{"flat", "level,got,count\n2,yes,5\n2,no,45", "base=0..20% boost=0..20%", "cannot tell base and boost apart"},
		{"chance(base * boost)", "got,count\nyes,10000\nno,90000", "base=0..1 boost=0..1 ramp=0..1", "cannot tell base and boost apart"},
		{"chance(base + boost + ramp)", "got,count\nyes,1000\nno,9000", "base=0..1 boost=0..1 ramp=0..1", "cannot tell base, boost and ramp apart"},
		{"flat", "got,count\nyes,10\nno,90", "base=0..1 ramp=0..1", "says nothing of ramp"},
		{"flat", "got,count\nyes,10\nno,90", "base=0..1", "so they would for other rules"},
		{"flat", "got,count\nyes,500\nno,500", "base=0..10%", "widen the range"},
		// At 1/2 these should be 250, 500 and 250. Chi-square is 7.744, which is 0.54% on one degree of freedom and 2.1% on two.
		{"count(2 of flat)", "got,count\n0,272\n1,456\n2,272", "base=0..1", "do not fit the log, so do not trust their intervals.\nAbout 1 in 190"},
		{"wish", kinked, "base=0..10% ramp=0..20%", "Even the likeliest values do not fit"},
		{"chest", `[["gem"]]`, "base=60%..90% boost=60%..90%", "100%"},
		{"flat", "got\nyes", "bass=0..1", `Did you mean "base"?`},
		{"flat", "got\nyes", "dry=0..1", "make it a stat"},
		{"flat", "got\nyes", "base", "Give a range"},
		{"flat", "got\nyes", "base=1..1", "too narrow"},
		{"flat", "got\nyes", "base=0..1 base=0..1", "already set or varied"},
		{"flat", "got\nyes", "base=0..1 ramp=0..1 start=0..1 limit=0..1 boost=0..1", "4 stats at most"},
	} {
		fitted, err := runFit(hero, c.expr, c.log, Options{}, c.vary)
		got := fmt.Sprint(err)
		if err == nil {
			got = fitted.Text()
		}
		if !strings.Contains(got, c.want) {
			t.Errorf("%s, %s: got %s\nwant %s", c.expr, c.vary, got, c.want)
		}
	}
}

func BenchmarkFit(b *testing.B) {
	hero := newPack(banner).NewActor(0)
	log := pulls(100_000, func(dry float64) float64 { return 0.006 + 0.06*max(0, dry-72) })(rand.New(rand.NewPCG(1, 1)))
	for b.Loop() {
		must(runFit(hero, "wish", log, Options{}, "base=0..10% ramp=0..20% start=0..89"))
	}
}
