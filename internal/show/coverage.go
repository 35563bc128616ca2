package show

import (
	"fmt"
	"strings"

	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/study"
)

// Tried says what a claim rests on: "at the values tried: 14 values of luck
// from -1 to 200". It is empty if the coverage is complete.
func Tried(c study.Coverage) string {
	const mostNamed = 4
	var parts []string
	for _, s := range c.Sampled[:min(len(c.Sampled), mostNamed)] {
		parts = append(parts, sampled(s))
	}
	if len(c.Sampled) > mostNamed {
		parts = append(parts, fmt.Sprintf("some values of %d more", len(c.Sampled)-mostNamed))
	}
	if c.LeftOut {
		parts = append(parts, "not every combination")
	}
	if c.ByItem {
		parts = append(parts, "by the drop table alone")
	}
	if parts == nil {
		return ""
	}
	return "at the values tried: " + strings.Join(parts, "; ")
}

// Qualified ends a claim with what it rests on, unless that is complete.
func Qualified(claim string, c study.Coverage) string {
	if c.Complete() {
		return claim
	}
	return claim + ", " + Tried(c)
}

func sampled(s study.Sample) string {
	count, format := len(s.Values), FormatOfVar(s.Var)
	if count == 1 {
		return s.Var.Name + " = " + format.Value(s.Values[0])
	}
	some := Counted(count, "value") + " of " + s.Var.Name
	if count == 0 || s.Var.Type.Kind != ir.Number {
		return some
	}
	return some + " from " + format.Value(s.Values[0]) + " to " + format.Value(s.Values[count-1])
}
