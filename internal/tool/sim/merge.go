package sim

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"reflect"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/luck-engine/luck/internal/actor"
	"github.com/luck-engine/luck/internal/check"
	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
	"github.com/luck-engine/luck/internal/study"
)

// Merger joins slices, in any order, into the report that Run gives. The zero
// value is ready. After an error it must not be used.
type Merger struct {
	Percentiles []num.Num // to report; those that the slices were asked for join them
	Release     string    // as in the Options of every slice

	first *parcel
	plan  *plan
	sums  *ledger
	from  map[int64]string // where each slice was read
}

// Read adds the slices in a file, which may hold several in a row. Its name is
// for messages.
func (m *Merger) Read(name string, file io.Reader) error {
	// Windows PowerShell saves a command's output as UTF-16.
	decoder := json.NewDecoder(transform.NewReader(file, unicode.BOMOverride(transform.Nop)))
	for count := 0; ; count++ {
		var slice struct{ Shard *parcel }
		err := decoder.Decode(&slice)
		if _, unreadable := errors.AsType[*fs.PathError](err); unreadable {
			return err
		}
		switch {
		case err == io.EOF && count > 0:
			return nil
		case err == io.EOF:
			return playAgain("%s is empty", name)
		case err == io.ErrUnexpectedEOF:
			return playAgain("%s is cut short", name)
		case err != nil || slice.Shard == nil:
			return diag.Errorf(diag.Span{}, "%s is not a slice of a simulation", name).Hintf("A slice is what luck sim prints with --shard I/N.")
		}
		if err := m.add(name, slice.Shard); err != nil {
			return err
		}
	}
}

func playAgain(format string, args ...any) error {
	return diag.Errorf(diag.Span{}, format, args...).Hintf("Play that slice again.")
}

func (m *Merger) add(name string, p *parcel) error {
	switch {
	case p.Release != m.Release:
		return diag.Errorf(diag.Span{}, "%s was played by luck %s, and this is %s", name, diag.Shorten(p.Release, 80), m.Release).
			Hintf("Play and merge all the slices with one release.")
	case p.Checksum != p.checksum() || p.Check() != nil || m.first == nil && !m.begin(p):
		return playAgain("%s is damaged or was edited", name)
	case p.Sums == nil:
		return playAgain("slice %s, in %s, was interrupted", p.Shard, name)
	}
	if what := m.first.differences(p); what != "" {
		return diag.Errorf(diag.Span{}, "%s and %s are slices of different %s", m.from[m.first.Index], name, what).
			Hintf("Play them all with the same pack and command, changing only the I of --shard I/N.")
	}
	if earlier, repeated := m.from[p.Index]; repeated {
		return diag.Errorf(diag.Span{}, "slice %s is repeated: it is in %s and again in %s", p.Shard, earlier, name).Hintf("Give each slice once.")
	}
	if first, end := p.bounds(p.Runs); p.Sums.Runs != end-first || !m.plan.adopt(p.Sums) {
		return playAgain("%s is damaged or was edited", name)
	}
	for _, percent := range p.Percentiles {
		if percent.fit(ir.NumberType) {
			m.Percentiles = append(m.Percentiles, percent.Num())
		}
	}
	m.from[p.Index] = name
	m.sums.merge(p.Sums)
	return nil
}

// begin plans the simulation that a slice is part of.
func (m *Merger) begin(p *parcel) bool {
	prog, err := check.Parse("the slices' pack", p.Pack, check.Options{})
	if err != nil {
		return false
	}
	scenario, err := FindScenario(prog, p.Scenario)
	if err != nil {
		return false
	}
	spec := Spec{Pack: actor.NewPack(prog), Scenario: scenario, Seed: p.Seed, Runs: p.Runs}
	for _, written := range p.Set {
		s, err := study.Target(prog, written.Name, nil)
		if err != nil || len(written.Values) == 0 {
			return false
		}
		for _, l := range written.Values {
			v, _ := check.Literal(l.text)
			if v, err = s.Accept(diag.Span{}, v); err != nil {
				return false
			}
			s.Values = append(s.Values, v)
		}
		spec.Settings = append(spec.Settings, s)
	}
	if m.plan, err = newPlan(spec); err != nil {
		return false
	}
	m.first, m.sums, m.from = p, m.plan.newLedger(), make(map[int64]string)
	return true
}

// differences names the first thing that keeps two slices apart, or is "".
func (p *parcel) differences(q *parcel) string {
	switch {
	case p.Pack != q.Pack:
		return "packs, or different versions of one"
	case p.Scenario != q.Scenario:
		return fmt.Sprintf("scenarios, %s and %s", p.Scenario, diag.Shorten(q.Scenario, 80))
	case p.Seed != q.Seed:
		return fmt.Sprintf("seeds, %d and %d", p.Seed, q.Seed)
	case p.Runs != q.Runs:
		return fmt.Sprintf("numbers of runs, %d and %d", p.Runs, q.Runs)
	case !reflect.DeepEqual(p.Set, q.Set):
		return "--set flags"
	case p.Of != q.Of:
		return fmt.Sprintf("splits, into %d and into %d", p.Of, q.Of)
	}
	return ""
}

// adopt gives types to the values of a ledger that was read, and reports
// whether it is one that the plan could have made.
func (p *plan) adopt(l *ledger) bool {
	whole := func(f figure) bool { return f.Spread.Runs() == l.Runs }
	fits := func(s *tallySums, t *ir.Type) bool {
		return !slices.ContainsFunc(s.Outcomes, func(o *outcome) bool { return o == nil || o.Times.Runs() > l.Runs || !o.Value.fit(t) })
	}
	return slices.EqualFunc(l.Builds, p.newLedger().Builds, func(read, blank sums) bool {
		return (p.until == nil || whole(read.Length) && whole(read.ReachedLasting)) &&
			slices.EqualFunc(read.Buffs, blank.Buffs, func(f, _ figure) bool { return whole(f) }) &&
			slices.EqualFunc(read.Stats, blank.Stats, func(s, t statSums) bool { return whole(s.Average) && len(s.Slices) == len(t.Slices) }) &&
			slices.EqualFunc(read.Tallies, p.tallies, func(s tallySums, t tallied) bool {
				if items := newItems(t); items != nil && (s.Items == nil || !fits(s.Items, items.stacks.ItemType())) {
					return false
				}
				return whole(s.Total) && fits(&s, t.query.Body.Type)
			})
	})
}

func (l *literal) fit(t *ir.Type) bool {
	v, _ := check.Literal(l.text)
	v, err := ir.Fit(diag.Span{}, v, t)
	l.Value = v
	return err == nil
}

// Report returns the report of all the runs, or an error if any are missing.
func (m *Merger) Report() (*Report, error) {
	const mostListed = 10
	if m.first == nil {
		return nil, diag.Errorf(diag.Span{}, "there are no slices to merge")
	}
	var missing []string
	for i := int64(1); i <= m.first.Of && len(missing) <= mostListed; i++ {
		if _, found := m.from[i]; !found {
			missing = append(missing, Shard{i, m.first.Of}.String())
		}
	}
	switch len(missing) {
	case 0:
		m.plan.Percentiles = m.Percentiles
		return m.plan.report(m.sums), nil
	case 1:
		return nil, diag.Errorf(diag.Span{}, "slice %s is missing", missing[0]).Hintf("Play it with --shard %s.", missing[0])
	case mostListed + 1:
		missing[mostListed] = "…"
	}
	return nil, diag.Errorf(diag.Span{}, "%d slices are missing: %s", m.first.Of-int64(len(m.from)), strings.Join(missing, ", ")).
		Hintf("Play each with --shard, and merge them all at once.")
}
