package audit

import (
	"fmt"
	"strings"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/tool/audit/logs"
)

// seenName is that of the log that Seen makes.
const seenName = "--seen"

// Seen returns the log of a condition that was true in so many of some rolls, as those were typed.
func Seen(s Subject, hitsText, rollsText string) (Logs, error) {
	hits, isHits := count(hitsText)
	rolls, isRolls := count(rollsText)
	t, err := newTarget(s)
	switch name := diag.Shorten(s.Text, 60); {
	case err != nil:
		return nil, err
	case !isHits || !isRolls || rolls == 0 || hits > rolls:
		return nil, diag.Errorf(diag.Span{}, "--seen takes two whole numbers: the hits, and then the rolls, which are at least as many").Hintf("Write it as in --seen 42/262.")
	case t.typ().Kind != ir.Bool || t.waits:
		return nil, diag.Errorf(diag.Span{}, "--seen counts how often something was true, and %s is not true or false", name).
			Hintf(`Give a condition, such as chance(5%%) or drop == "gem".`)
	case stateOf(t.query) != nil:
		return nil, diag.Errorf(diag.Span{}, "%s has state, so its odds depend on the order of the rolls, which --seen does not give", name).
			Hintf("Audit a log, or ask luck odds for count(%d of (%s)).", rolls, name)
	}
	text := fmt.Sprintf("result,count\ntrue,%d\nfalse,%d\n", hits, rolls-hits)
	return func(yield func(*logs.Log, error) bool) {
		yield(logs.Open(seenName, strings.NewReader(text), logs.Options{}))
	}, nil
}
