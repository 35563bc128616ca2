package audit

import (
	"cmp"
	"slices"
	"strings"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
	"github.com/luck-engine/luck/internal/sheet"
	"github.com/luck-engine/luck/internal/solve"
	"github.com/luck-engine/luck/internal/tool/audit/goodness"
	"github.com/luck-engine/luck/internal/tool/audit/logs"
)

// maxReplayedWait bounds a wait that must be followed roll by roll.
const maxReplayedWait = 1_000_000

// waitsTarget sees tries(C) or tries(C) - 1 as rolls of C: a wait is some misses, and then a hit.
func waitsTarget(q *ir.Query) (t target, ok bool, err error) {
	isOne := func(n *ir.Node) bool { return n.Op == ir.Const && n.Value.Num().Equal(num.One) }
	tries, least := q.Body, int64(1)
	if tries.Op == ir.Sub && isOne(tries.Args[1]) {
		tries, least = tries.Args[0], 0
	}
	if tries.Op != ir.Tries {
		return t, false, nil
	}
	if !isOne(tries.Args[1]) {
		return t, true, diag.Errorf(tries.Span, "a log of waits is audited against the wait for one hit").Hintf("Log the tries that each hit took, and give tries(C).")
	}
	return target{query: &ir.Query{Body: tries.Args[0], Slots: q.Slots}, waits: true, leastWait: least}, true, nil
}

var waitWords = strings.Fields("wait waits tries attempts pulls rolls kills swings runs pity gap dry misses length streak")

// numbersRows reports whether a column of whole numbers just labels waits. Beside
// one that may be a tally, 1, 2, 3 could be the waits themselves.
func (a *auditor) numbersRows(index int, all []candidate) bool {
	besideTally := slices.ContainsFunc(all, func(c candidate) bool {
		return c.index != index && (a.namedLike(c.index, tallyWords) || a.namedLike(c.index, countingWords)) && !a.namedLike(c.index, waitWords)
	})
	return len(a.rows.ahead) > 0 && !a.holdsCounts(index) && (!besideTally || a.namedLike(index, labelWords))
}

// noteRunningTotal looks for waits that only grow, as a kill count at each drop does.
func (a *auditor) noteRunningTotal(sample []logs.Row) {
	const fewest = 6
	if !a.target.waits || a.layout.tallies() || len(sample) < fewest {
		return
	}
	before := int64(-1)
	for _, row := range sample {
		wait, _ := count(row.Cell(a.layout.result[0]))
		if wait <= before {
			return
		}
		before = wait
	}
	a.note("Column %s rises on every row. If it is a running count, log how much it rose instead.", a.resultName())
}

// misses returns how many came before the hit that a row logs.
func (a *auditor) misses(r roll) (int64, error) {
	wait, ok := count(a.outcomes.translate(r.result))
	switch {
	case !ok:
		return 0, a.log.Errorf(r.Row, "%s is not a number of tries", sheet.Quote(r.result)).Hintf("A wait is a whole number. Mend the cell, or leave its row out with --where.")
	case wait < a.target.leastWait:
		return 0, a.log.Errorf(r.Row, "a wait cannot be 0, since it counts the try that hit").Hintf("If the log counts only the misses, audit %s - 1.", a.name())
	case wait > maxReplayedWait && a.model.replays():
		return 0, a.log.Errorf(r.Row, "%s has state, so a wait can be %d tries at most", a.name(), maxReplayedWait)
	case float64(wait)*float64(r.count)+float64(a.report.Rolls) > maxRolls:
		return 0, a.log.Errorf(r.Row, "the log holds more than %d rolls", int64(maxRolls))
	}
	return wait - a.target.leastWait, nil
}

// playWait plays the rolls of a wait, or of a tally of equal waits.
func (a *auditor) playWait(r roll, p *player) error {
	left, err := a.misses(r)
	if err != nil || r.count == 0 {
		return err
	}
	miss, hit := a.outcomes.id(ir.OfBool(false)), a.outcomes.id(ir.OfBool(true))
	a.report.Rolls += (left + 1) * r.count
	for made := 0; left >= 0; made++ {
		f, err := a.model.forecast(r.situation, p.belief)
		if err != nil {
			return a.during(r.Row, err)
		}
		step, outcome, rolls := r, miss, int64(1)
		if left == 0 {
			outcome = hit
		} else if made >= goodness.MaxWait && !a.model.replays() { // nothing tells the rest apart
			rolls = left
		}
		step.count, left = r.count*rolls, left-rolls
		if first := a.report.Impossible == nil; !a.observe(step, p, f, outcome) && first {
			a.report.Impossible.Value, a.report.Impossible.Count = sheet.Value(r.result), r.count
		}
		a.follow(p, f, step.count, outcome)
	}
	return cmp.Or(a.model.ctx.Err(), a.checkRenewed(r, p.belief), a.countRolls(r))
}

// checkRenewed refuses a tally of waits unless a hit puts the state back as it began.
func (a *auditor) checkRenewed(r roll, b *belief) error {
	if !a.layout.tallies() || b == nil || a.report.Impossible != nil {
		return nil
	}
	start := solve.AppendKey([]byte{1}, a.model.start.hypotheses[0].env, a.model.cells)
	if len(b.hypotheses) == 1 && b.hypotheses[0].key == string(start) {
		return nil
	}
	return a.log.Errorf(r.Row, "the log holds tallies, but each wait of %s depends on those before it", a.name()).
		Hintf("Audit a log with one wait to a row, oldest first.")
}
