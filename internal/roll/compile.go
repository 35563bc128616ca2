package roll

import (
	"maps"
	"slices"
	"sync"
	"unsafe"

	"github.com/luck-engine/luck/internal/eval"
	"github.com/luck-engine/luck/internal/hoststack"
	"github.com/luck-engine/luck/internal/ir"
)

// Compiler compiles units of one program, which share its constants.
// Goroutines may share it.
type Compiler struct {
	Program *ir.Program

	mutex         sync.Mutex
	pool          pool
	env           eval.Env // for constants that read an assumed state
	variantsInAll int
	interned      map[span]Word
	shapeRefs     map[*ir.Shape]int64
	columns       map[*ir.Column][]Word
	powers        map[Word][]Word
	consecutive   map[*ir.Table]bool
	callDepths    map[*ir.Rule]callDepth
	recursing     map[*ir.Node]bool
	folded        map[any]folded
	weightPlans   map[planKey]*weightPlan
	indexes       map[indexKey]*index
	textRefs      map[string]int64
}

// compiler is the state of compiling one unit.
type compiler struct {
	*Compiler
	unit         *Unit
	machine      eval.Machine
	work         int64 // that eval has done on constants
	nodes        int   // compiled so far
	cost         int64 // of running once what has been compiled, apart from what it spends
	spenders     int   // closures so far that spend as they run
	tables       int
	bignums      int
	atStart      assumption // the state at the start of the roll
	assumed      assumption // the same, until it may have been set
	duplications int        // left to make
	spare        []int      // locals of other variants
	readers      map[int][]int
	shared       map[any]commonSubexpr
	functions    map[*ir.Rule]*function
	context
}

// context is where the node being compiled stands.
type context struct {
	scope     *scope
	function  *function
	depth     int  // inlined calls around it, within the function
	memoising bool // it is part of something memoised
	repeating bool // it may run more than once in a roll
	memoStats int  // how many stats that something reads
	inTail    bool // its value is the result or a part of it, and so may be a bignum
}

type closure func(*Frame) Word

// expr is a compiled node. Its value is in its register, unless that is empty;
// then fn gives it. So reading a local, or what is memoised, takes no call.
type expr struct {
	reg     int
	fn      closure
	value   Word   // of a constant; else empty
	isLocal bool   // its register is never empty
	index   *index // of which it is most likely a group
	// At most one of these says what it is, so that what uses it can absorb it.
	block      *block
	sum        *linearForm
	floored    *shortSum
	threshold  *expr  // of a chance
	guide      *guide // of a pick's index
	sift       *sift  // of which it is the list
	fork       *fork
	assignment *assignment
}

func (x *expr) get(f *Frame) (w Word) {
	if w = *(*Word)(unsafe.Add(unsafe.Pointer(unsafe.SliceData(f.regs)), x.reg<<4)); w.D == 0 {
		w = x.fn(f)
	}
	return
}

// run is get for what is more often a constant than in a register.
func (x *expr) run(f *Frame) (w Word) {
	if w = x.value; w.D == 0 {
		w = x.fn(f)
	}
	return
}

func (x *expr) isConstant() bool { return x.value.D != 0 }

func code(fn closure) *expr { return &expr{fn: fn} }

// metered is code for a closure that spends as it runs.
func (c *compiler) metered(fn closure) *expr {
	c.spenders++
	return code(fn)
}

// alwaysGivesUp leaves every roll that gets here to eval.
var alwaysGivesUp = code((*Frame).giveUp)

//go:noinline
func constantWord(x Word) *expr {
	if x.D == 0 {
		return alwaysGivesUp
	}
	return &expr{value: x, fn: func(*Frame) Word { return x }}
}

// Compile compiles a query whose first slots are these parameters.
func (s *Compiler) Compile(q *ir.Query, params []*ir.Var) *Unit {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.interned == nil {
		s.interned, s.shapeRefs, s.columns = map[span]Word{}, map[*ir.Shape]int64{}, map[*ir.Column][]Word{}
		s.consecutive, s.callDepths, s.recursing = map[*ir.Table]bool{}, map[*ir.Rule]callDepth{}, map[*ir.Node]bool{}
		s.folded, s.weightPlans, s.powers = map[any]folded{}, map[planKey]*weightPlan{}, map[Word][]Word{}
		s.indexes, s.textRefs = map[indexKey]*index{}, map[string]int64{}
	}
	plain := s.newCompiler(q, params)
	if q.Body.Asks || s.callDepthOf(q.Body).height >= ir.MaxCallDepth {
		return plain.finish(alwaysGivesUp)
	}
	u := plain.finish(plain.node(q.Body, true))
	if plain.nodes > maxSpecialisedNodes || plain.work > maxSpecialisedWork {
		return u
	}
	c := s.newCompiler(q, params)
	c.duplications = maxDuplications
	body := c.node(q.Body, true)
	if in := findInput(s.Program, q.Body, params); in.Var != nil && s.variantsInAll < maxVariantsInAll {
		body = c.specialise(in, q.Body, body)
	}
	if c.unit.size > u.size+maxRegisters {
		return u
	}
	return c.finish(body)
}

func (s *Compiler) newCompiler(q *ir.Query, params []*ir.Var) *compiler {
	u := &Unit{size: 1, onlyParam: ir.NoWholes}
	c := &compiler{Compiler: s, unit: u, readers: map[int][]int{}, shared: map[any]commonSubexpr{}, functions: map[*ir.Rule]*function{}}
	c.context = context{scope: newScope(q.Slots), function: new(function), depth: 1}
	for slot, v := range params {
		u.params = append(u.params, c.param(slot, v))
	}
	if len(params) == 1 {
		u.onlyParam = u.params[0].wholes
	}
	return c
}

func (c *compiler) finish(body *expr) *Unit {
	u := c.unit
	u.run, u.budget, u.pool = body.fn, budget-c.cost, c.pool
	for _, stat := range slices.Sorted(maps.Keys(c.readers)) {
		u.readers = append(u.readers, Readers{stat, c.readers[stat]})
	}
	return u
}

// loopCost is costOf for the body of a loop.
func (c *compiler) loopCost(compile func()) int64 {
	defer func(was bool) { c.repeating = was }(c.repeating)
	c.repeating = true
	return c.costOf(compile)
}

func (c *compiler) register() int {
	c.unit.size++
	return c.unit.size - 1
}

// costOf compiles something that may run any number of times, and returns the
// cost of each, for the caller to spend.
func (c *compiler) costOf(compile func()) int64 {
	before := c.cost
	c.cost = 0
	compile()
	cost := c.cost
	c.cost = before
	return min(cost, budget)
}

// charge adds a cost to x. A large one is spent only if x runs, or a few
// branches that are not taken could use the budget up.
//
//go:noinline
func (c *compiler) charge(cost int64, x *expr) *expr {
	if cost <= budget/1000 {
		c.cost += cost
		return x
	}
	return c.metered(func(f *Frame) Word {
		if !f.spend(cost) {
			return zero
		}
		return x.get(f)
	})
}

// expr compiles an operand.
func (c *compiler) expr(n *ir.Node) *expr { return c.node(n, false) }

// tail compiles a node in tail position: its value becomes that of the one being compiled, or a part of it.
func (c *compiler) tail(n *ir.Node) *expr { return c.node(n, c.inTail) }

func (c *compiler) node(n *ir.Node, inTail bool) *expr {
	hoststack.Spare()
	c.nodes++
	c.cost++
	when, mayBeBig := c.bindingTimeOf(n), inTail && n.Type.Kind == ir.Number
	defer func(was bool) { c.inTail = was }(c.inTail)
	c.inTail = inTail && (when == dynamic || hasParts(n.Type))
	switch {
	case n.Type.Kind == ir.Never && n.Op != ir.Call:
		return alwaysGivesUp
	case when == constant:
		x := c.constant(n)
		if mayBeBig && (x.value.IsBig() || !x.isConstant()) {
			return c.orBig(n, func() *expr { return x })
		}
		return x
	case when == perStats && mayBeBig:
		return c.orBig(n, func() *expr { return c.expr(n) })
	case n.Op == ir.Local:
		return c.scope.slots[n.Slot].expr
	case when == perStats && c.isWorthMemoising(n):
		return c.memoised(n)
	}
	return c.form(n)
}

func (c *compiler) exprs(nodes []*ir.Node) []expr { return each(nodes, c.expr) }

func each(nodes []*ir.Node, compile func(*ir.Node) *expr) []expr {
	all := make([]expr, len(nodes))
	for i, n := range nodes {
		all[i] = *compile(n)
	}
	return all
}

// form compiles a node to run each time.
func (c *compiler) form(n *ir.Node) *expr {
	switch n.Op {
	case ir.Stat, ir.State:
		return c.variable(n)
	case ir.StateAt:
		return c.stateAt(n)
	case ir.RankOf:
		return c.rankOf(n)
	case ir.SetAt:
		return c.setAt(n)
	case ir.SetAll:
		return c.setAll(n)
	case ir.Neg, ir.Add, ir.Sub, ir.Mul, ir.Div, ir.FloorDiv, ir.Floor, ir.Dice, ir.Between:
		return c.linear(n)
	case ir.Mod, ir.Ceil, ir.Trunc, ir.Abs, ir.Round, ir.Clamp:
		return c.arithmetic(n)
	case ir.Pow:
		return c.power(n)
	case ir.Sqrt, ir.Ln, ir.Exp:
		return c.rounded(n)
	case ir.Eq, ir.Ne, ir.Lt, ir.Le, ir.Gt, ir.Ge:
		return c.comparison(n)
	case ir.Not, ir.And, ir.Or, ir.If:
		return c.logic(n)
	case ir.Block:
		return c.block(n.Args)
	case ir.Call:
		return c.call(n)
	case ir.Cell:
		return lookUp(c.column(n.Args[0].Type.Table.Columns[n.Slot]), c.expr(n.Args[0]))
	case ir.Field:
		if n.Args[0].Op == ir.State {
			return c.partOfState(n, constantWord(whole(int64(n.Slot+1))))
		}
		return field(c.expr(n.Args[0]), n.Slot)
	case ir.Convert:
		return c.convert(c.expr(n.Args[0]), n.Args[0].Type, n.Type)
	case ir.MakeRecord:
		return c.checkSize(c.record(n), n.Type)
	case ir.Map:
		if n.Item().Op == ir.Cell && c.isSmall(n.Item().Column()) {
			return c.comprehension(n)
		}
		return c.checkSize(c.comprehension(n), n.Type)
	case ir.MakeList, ir.JoinList, ir.Range, ir.Repeat:
		return c.checkSize(c.newList(n), n.Type)
	case ir.Until:
		return c.checkSize(c.until(n), n.Type)
	case ir.While:
		return c.checkSize(c.while(n), n.Type)
	case ir.Given:
		return c.given(n)
	case ir.Last:
		return c.last(n)
	case ir.First:
		return c.first(n)
	case ir.Flatten:
		return c.flatten(n)
	case ir.MinBy, ir.MaxBy:
		return c.extremeByKey(n)
	case ir.SortBy, ir.HighestBy, ir.LowestBy:
		return c.sortedByKey(n)
	case ir.Min, ir.Max, ir.Sum, ir.Len, ir.Count, ir.Any, ir.All:
		return c.reduction(n)
	case ir.In, ir.Index:
		return c.search(n)
	case ir.Highest, ir.Lowest, ir.Sort:
		return c.sorted(n)
	case ir.Unique:
		return c.unique(n)
	case ir.Chance:
		return c.chance(n)
	case ir.Draw:
		return c.drawFromBag(n.Bag)
	case ir.PickArms, ir.Pick:
		return c.pick(n)
	case ir.Take, ir.TakeDistinct:
		return c.take(n)
	}
	if n.Op.Pure() {
		return c.applied(n)
	}
	return alwaysGivesUp
}
