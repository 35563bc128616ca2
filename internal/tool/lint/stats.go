package lint

import (
	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/flow"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/study"
	"github.com/luck-engine/luck/internal/study/explore"
)

func (l *linter) findUnrangedLuck() {
	for _, stat := range l.Stats {
		if stat.Flag("luck") && !explore.Of(l.Program, stat).Ranged {
			l.add(notChecked, &stat.Info, diag.Errorf(stat.Span, "stat %s has no range, so its effects were checked only at %s", stat.Name, stat.Default.Brief()).
				Hintf("Give it limits or a source, or write the values to try above it, as in @explore 0..100."), study.At{ir.SettingOf(stat, stat.Default)}, stat)
		}
	}
}

// readStats returns the stats and ranks that anything reads.
func (l *linter) readStats() ir.Indexes {
	read := []ir.Indexes{l.steeringStats()}
	for _, rule := range l.Rules {
		read = append(read, rule.Body.Stats)
	}
	for _, q := range flow.Queries(l.Sources...) {
		read = append(read, q.Body.Stats)
	}
	return ir.Union(read...)
}

// steeringStats returns those that decide what a scenario does, as it stands for the game. A tally only looks on.
func (l *linter) steeringStats() (read ir.Indexes) {
	add := func(q *ir.Query) {
		if q != nil {
			read = ir.Union(read, q.Body.Stats)
		}
	}
	for _, s := range l.Scenarios {
		add(s.Until)
		for _, line := range s.Lines {
			add(line.Period)
		}
		for statement := range flow.Statements(s) {
			if statement.Action != ir.Tally {
				add(statement.X)
			}
		}
	}
	return read
}

func (l *linter) findUnreadLuck() {
	all := l.readStats()
	for _, stat := range l.Stats {
		if stat.Flag("luck") && !all.Has(stat.Index) {
			l.add(deadLuck, &stat.Info, diag.Errorf(stat.Span, "no rule reads %s, so it does nothing", stat.Name).
				Hintf("Use it in the rules that it should help, or remove it."), study.At{ir.SettingOf(stat, stat.Default)}, stat)
		}
	}
}
