package audit

import (
	"slices"
	"strconv"
	"strings"

	"github.com/luck-engine/luck/internal/actor"
	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/eval"
	"github.com/luck-engine/luck/internal/flow"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/sheet"
	"github.com/luck-engine/luck/internal/tool/audit/logs"
)

// target is the expression, seen as a roll that a game may have logged.
type target struct {
	query *ir.Query
	args  []ir.Value // for the query's first slots
	decl  ir.Decl    // the one rule or bag that it mentions, or nil
	// bare is set if it is just a rule's name, so that rows may give the arguments.
	bare bool
	// written holds the rule's arguments, if they are constants. Only rows with the same are its rolls.
	written []ir.Value
	// waits is set if the log has how many rolls of the query each hit took, counted from leastWait.
	waits     bool
	leastWait int64
}

func (t target) typ() *ir.Type { return t.query.Body.Type }

func queryOf(decl ir.Decl) *ir.Query {
	switch decl := decl.(type) {
	case *ir.Rule:
		return &decl.Query
	case *ir.Bag:
		return &decl.Query
	}
	return nil
}

func newTarget(s Subject) (target, error) {
	if rule, ok := s.program().ByName[strings.TrimSpace(s.Text)].(*ir.Rule); ok {
		t := target{query: &rule.Query, decl: rule, bare: true}
		for _, param := range rule.Params {
			t.args = append(t.args, param.Default)
		}
		return t, nil
	}
	if t, ok, err := waitsTarget(s.Query); ok {
		return t, err
	}
	t := target{query: s.Query}
	if body := s.Query.Body; body.Op == ir.LongRun {
		return t, diag.Errorf(body.Span, "a log is audited against one roll, and this asks about many").Hintf("Give the expression that each row is a result of.")
	}
	mentions := mentions(s.Query.Body)
	if len(mentions) != 1 {
		return t, nil
	}
	if mentions[0].Op == ir.Draw {
		t.decl = mentions[0].Bag
		return t, nil
	}
	t.decl = mentions[0].Rule
	machine := eval.Machine{Env: s.Actor.Env()}
	for _, arg := range mentions[0].Args {
		if !arg.Constant() || arg.Asks || len(arg.Locals) > 0 {
			return target{query: t.query, decl: t.decl}, nil
		}
		v, err := machine.Eval(arg, make([]ir.Value, s.Query.Slots))
		if err != nil {
			return t, err
		}
		t.written = append(t.written, v)
	}
	return t, nil
}

// mentions returns the outermost calls and draws in an expression.
func mentions(n *ir.Node) (found []*ir.Node) {
	if n.Op == ir.Call || n.Op == ir.Draw {
		return []*ir.Node{n}
	}
	for _, arg := range n.Args {
		found = append(found, mentions(arg)...)
	}
	return found
}

// statColumn is a column that sets a stat for its row.
type statColumn struct {
	index    int
	stat     *ir.Var
	isTotal  bool // as an observer and `luck roll` log it; otherwise it is the base
	followed bool // by the live amounts of a stat whose total is not logged
}

// findStats finds the columns named after the stats that bear on the odds: those
// that are read, and those that their live amounts follow.
func (a *auditor) findStats() {
	read := a.target.query.Body.Stats
	for _, decl := range a.rows.rules {
		read = ir.Union(read, queryOf(decl).Body.Stats)
	}
	a.layout.stats, a.layout.overruled, a.layout.varied = nil, nil, nil
	clear(a.situations)
	var followed ir.Indexes
	for _, stat := range slices.Backward(a.program().LiveStats) {
		if (read.Has(stat.Index) || followed.Has(stat.Index)) && a.totalColumns(stat) == nil {
			followed = ir.Union(followed, a.followedBy(stat))
		}
	}
	for _, i := range ir.Union(read, followed) {
		stat := a.program().Stat(int(i))
		found := a.totalColumns(stat)
		isTotal := found != nil
		if isTotal && slices.ContainsFunc(a.Given, func(s ir.Setting) bool { return s.Var == stat || s.Source != nil && s.Source == stat.Source }) {
			a.layout.overruled = append(a.layout.overruled, found...)
			continue
		}
		if !isTotal && stat.Source == nil { // a rank has no base to set
			found = a.find(stat.Name)
		}
		if slices.ContainsFunc(a.varied, func(v Vary) bool { return v.Stat == stat }) {
			a.layout.varied = append(a.layout.varied, found...)
			continue
		}
		for _, index := range found {
			if !a.log.Many(index) && !slices.Contains(a.layout.result, index) {
				a.layout.stats = append(a.layout.stats, statColumn{index, stat, isTotal, followed.Has(stat.Index)})
			}
		}
	}
}

func (a *auditor) totalColumns(stat *ir.Var) []int {
	return findName(a.log.Columns, "stats."+stat.Name)
}

// followedBy returns what a stat's live amounts read, in the sources that the actor holds.
func (a *auditor) followedBy(stat *ir.Var) (read ir.Indexes) {
	totals := a.Actor.Env().Stats
	for _, s := range a.program().Sources {
		for change := range flow.Changes(s) {
			if change.Stat == stat && change.Live != nil && totals[s.Rank.Index].Num().Sign() > 0 {
				read = ir.Union(read, change.Live.Body.Stats)
			}
		}
	}
	return read
}

// situation returns what a row says of its roll's odds, or nil if it is no roll of the target.
func (a *auditor) situation(row logs.Row) (*situation, error) {
	a.key = a.key[:0]
	if a.rows.observed {
		a.key = append(append(append(a.key, row.Cell(a.rows.rule)...), 0), row.Cell(a.rows.args)...)
	}
	for _, c := range a.layout.stats {
		if row.Has(c.index) && row.Cell(c.index) == "" && !(a.log.JSON && c.stat.Type.Kind == ir.Text && !row.IsNull(c.index)) {
			return nil, a.log.Errorf(row, "this row has no value in column %s, which sets stat %s", a.columnName(c.index), c.stat.Name).
				Hintf("Fill it in on every row: an empty cell or a null is not 0, nor the value above it.")
		}
		a.key = append(append(strconv.AppendBool(a.key, row.Has(c.index)), row.Cell(c.index)...), 0)
	}
	if s, known := a.situations[string(a.key)]; known {
		return s, nil
	}
	s := &situation{file: a.file, query: a.target.query, args: a.target.args}
	err := a.setStats(s, row)
	if err == nil && a.rows.observed {
		err = a.setRule(s, row)
	}
	if err == nil && a.target.bare && !s.other {
		err = a.checkArguments(s)
	}
	if err != nil {
		err.Span = a.log.Errorf(row, "").Span
		return nil, err
	}
	if s.other && !s.query.Body.Sets.Meets(a.model.cells) {
		s = nil
	} else {
		s.identify()
	}
	if len(a.situations) == maxRemembered {
		clear(a.situations)
	}
	a.situations[string(a.key)] = s
	return s, nil
}

func (s *situation) identify() {
	key := append([]byte(s.rule), 0)
	for _, arg := range s.args {
		key = arg.AppendID(key)
	}
	for _, i := range s.query.Body.Stats {
		key = s.stats[i].AppendID(key)
	}
	s.key = string(key)
}

// setStats reads the settings of a row, and works out its stats.
func (a *auditor) setStats(s *situation, row logs.Row) *diag.Error {
	values, err := a.statValues(row)
	if err != nil {
		return err
	}
	for i, c := range a.layout.stats {
		setting := ir.SettingOf(c.stat, values[i])
		if values[i].Kind() == ir.Never {
			continue
		}
		if !c.isTotal || c.followed && c.stat.Source == nil {
			s.bases = append(s.bases, setting)
		}
		if c.isTotal && !c.followed {
			s.totals = append(s.totals, setting)
		}
	}
	if err := s.workOutStats(a.Actor); err != nil {
		return diag.All(err)[0]
	}
	for i, c := range a.layout.stats {
		if c.isTotal && c.followed && values[i].Kind() != ir.Never && !values[i].Equal(s.stats[c.stat.Index]) {
			return diag.Errorf(diag.Span{}, "other stats follow %s, and its total in column %s is not one that the row can set", c.stat.Name, a.columnName(c.index)).
				Hintf("Log the totals of the stats that the rule reads.")
		}
	}
	return nil
}

// workOutStats gives the bases to a copy of an actor, so that sources add to
// them and live amounts follow them. The totals stand as they are.
func (s *situation) workOutStats(hero *actor.Actor) error {
	if len(s.bases) > 0 {
		hero = hero.Clone()
	}
	if err := s.bases.Apply(hero); err != nil {
		return err
	}
	s.stats = slices.Clone(hero.Env().Stats)
	for _, total := range s.totals {
		s.stats[total.Var.Index] = total.Value()
	}
	return nil
}

// statValues reads a row's cell in each column of a stat, or no value where it has none.
func (a *auditor) statValues(row logs.Row) ([]ir.Value, *diag.Error) {
	values := make([]ir.Value, len(a.layout.stats))
	for i, c := range a.layout.stats {
		if !row.Has(c.index) {
			if !a.rows.observed {
				a.note("Some rows have no field for stat %s, and were judged at %[1]s = %s.", c.stat.Name, a.Actor.Env().Stats[c.stat.Index].Brief())
			}
			continue
		}
		v, err := a.value(row.Cell(c.index), c.stat)
		if err != nil {
			return nil, err
		}
		if i > 0 && a.layout.stats[i-1].stat == c.stat && values[i-1].Kind() != ir.Never && !v.Equal(values[i-1]) {
			return nil, diag.Errorf(diag.Span{}, "columns %s both set stat %s, and differ", a.columnNames([]int{a.layout.stats[i-1].index, c.index}, "and"), c.stat.Name).
				Hintf("Rename the one that is not the actor's.")
		}
		values[i] = v
	}
	return values, nil
}

// value reads a stat or an argument.
func (a *auditor) value(text string, of *ir.Var) (ir.Value, *diag.Error) {
	if of.Type.Kind == ir.Text {
		a.outcomes.learn(of.Domain.Items...)
		if a.outcomes.names[spelling(text)] == nil {
			return ir.OfText(strings.Clone(text)), nil
		}
	}
	v, err := a.outcomes.parse(text, of.Type)
	if err != nil {
		err.Message = of.Keyword + " " + of.Name + ": " + err.Message
	}
	return v, err
}

// setRule reads the rule and the arguments that an observer logged.
func (a *auditor) setRule(s *situation, row logs.Row) *diag.Error {
	decl := a.rows.rules[row.Cell(a.rows.rule)]
	var args []ir.Value
	if rule, ok := decl.(*ir.Rule); ok {
		_, items, _ := logs.Items(row.Cell(a.rows.args))
		if len(items) > len(rule.Params) {
			return rule.TooManyArguments(diag.Span{}, len(items))
		}
		for i, param := range rule.Params {
			v, err := param.Default, (*diag.Error)(nil)
			if i < len(items) {
				if v, err = a.value(items[i], param); err == nil {
					err = param.Check(diag.Span{}, v)
				}
			} else if v.Kind() == ir.Never && (decl != a.target.decl || a.rows.args >= 0) {
				err = rule.MissingArgument(diag.Span{}, param)
			}
			if err != nil {
				return err
			}
			args = append(args, v)
		}
	}
	differs := a.rows.args >= 0 && a.target.written != nil && !slices.EqualFunc(args, a.target.written, ir.Value.Equal)
	if s.other = decl != a.target.decl || differs; s.other {
		s.rule, s.query = decl.About().Name, queryOf(decl)
	}
	if s.other || a.target.bare {
		s.args = args
	}
	return nil
}

func (a *auditor) checkArguments(s *situation) *diag.Error {
	rule := a.target.decl.(*ir.Rule)
	if at := slices.IndexFunc(s.args, func(v ir.Value) bool { return v.Kind() == ir.Never }); at >= 0 {
		return rule.MissingArgument(diag.Span{}, rule.Params[at]).
			Hintf("The log gives none, so write it in the expression. The rule is %s.", sheet.Quote(rule.Signature()))
	}
	return nil
}

// unlogged returns the situation of a roll that no row describes.
func (a *auditor) unlogged() *situation {
	s := &situation{file: a.file, query: a.target.query, args: a.target.args, stats: a.model.start.hypotheses[0].env.Stats}
	s.identify()
	return s
}
