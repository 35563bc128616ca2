package ir

import "iter"

// Op is what a node does. Comments give the node's Args, which are evaluated
// from left to right, and the other fields that it uses. The order of the
// operators means nothing: what is true of each is in the table below.
type Op uint8

// The operators.
const (
	Const   Op = iota // Value: a literal, a table, a default or a free variable
	Local             // Slot
	Stat              // Var
	State             // Var
	StateAt           // row; Var, which is per that row's table
	RankOf            // a text or row that names a source; Ranks. A source that is written out is a Stat.

	Neg
	Not
	Add
	Sub
	Mul
	Div
	FloorDiv
	Mod
	Pow
	Eq
	Ne
	Lt
	Le
	Gt
	Ge
	In         // item, list
	JoinText   // text, text
	JoinList   // list, list
	Range      // from, to, step
	MakeList   // items
	MakeRecord // fields, in the order of Type.Shape.Written
	Field      // record; Slot indexes its fields
	Cell       // row; Slot indexes its table's columns
	Index      // list, position from 1
	Convert    // x, with rows made keys and keys made rows, at any depth, to fit Type
	Floor
	Ceil
	Trunc
	Abs
	Round // x, or x and digits
	Clamp // x, lo, hi
	Sqrt
	Ln
	Exp
	Min // list; max(a, b) is Max of a MakeList
	Max
	Sum
	Len
	Count
	Any
	All
	Highest // k, list
	Lowest
	Sort
	Unique
	Last
	First // k, list
	Flatten
	// These take a Map that gives records of KeyedShape, and give its items. See Node.Keyed.
	MinBy
	MaxBy
	SortBy
	HighestBy // k, list
	LowestBy

	And    // x, y
	Or     // x, y
	If     // condition, then, else
	Block  // Let and Set statements, then the result
	Let    // x, kept in Slot until the block ends
	Set    // x; Var
	Call   // one per parameter, defaults filled in; Rule
	Repeat // count, x
	Map    // list, x, and perhaps a filter evaluated before x
	Until  // x, condition, which has x's value in Slot
	While  // x, condition, which is evaluated first
	Given  // x, condition, which has x's value in Slot
	// These give true, and stand only as the operand of a Let with no Name.
	SetAt  // row, x; Var, which is per that row's table
	SetAll // list; likewise

	Draw         // Bag
	Dice         // count, sides
	Between      // lo, hi
	Chance       // p
	PickArms     // N weights, N results, and perhaps the else result; N is Slot
	Pick         // list, weight, and perhaps otherwise
	Take         // list, weight, count
	TakeDistinct // list, weight, count, key

	Odds     // condition; Slot is the Stream that it would have as a query
	Mean     // x; likewise
	Variance // x
	Quantile // x, share, which is Fixed
	Median   // in no program, since it becomes a Quantile
	Tries    // condition, times, which is evaluated first; it can also be rolled
	LongRun  // x; it stands only at the top of a query, or right under another question

	// Summaries is the list of several summaries of one list: list, readers…
	// Each reader is a Sum or the like of Maps of a Const that stands for the list.
	Summaries
	ItemsAt // list, positions: the list of those items
	Dealt   // count: the list of so many draws from a Bag that nothing draws from again
	Either  // two nodes that have the same odds, of which the second has a ByFaces
	ByFaces // x, which is to be solved from the counts of the faces in its pools

	opCount
)

// Class is a family of operators.
type Class uint8

// The classes.
const (
	Reading  Class = iota + 1 // it gives a value that is kept somewhere, which its operands choose
	Pure                      // it evaluates all its operands, and depends on nothing else; see eval.Apply
	Control                   // it chooses what to evaluate, or changes state
	Drawing                   // it makes draws of its own
	Question                  // it is about many rolls, and stands in no rule
	Planned                   // it is in no program, but only in the solver's rewriting of one
)

// Role is how often an operator evaluates an operand.
type Role uint8

// The roles.
const (
	Once   Role = iota
	Branch      // at most once, and no two branches of one node
	Each        // any number of times, as for each item
)

// Binding is what an operator keeps in its node's Slot.
type Binding uint8

// The bindings.
const (
	BindsNothing Binding = iota
	BindsValue           // the value of its first operand
	BindsItem            // each item of its first operand, for those evaluated for Each
)

// operator is a row of the table.
type operator struct {
	name  string
	class Class
	// total is set if it accepts all that its operands can give, so that
	// only a limit can make it fail.
	total    bool
	compares bool
	retries  bool // what its operands give decides whether they are evaluated again
	assigns  bool // it changes the state in Var
	binds    Binding
	roles    []Role // the last goes for all further operands; none stands for Once
	// signature is set if packs call the operator by its name.
	signature *Signature
}

var operators = [opCount]operator{
	Const:   {name: "constant", class: Reading, total: true},
	Local:   {name: "local", class: Reading, total: true},
	Stat:    {name: "stat", class: Reading, total: true},
	State:   {name: "state", class: Reading, total: true},
	StateAt: {name: "state of a row", class: Reading, total: true},
	RankOf:  {name: "rank", class: Reading, signature: gives(ANumber, "source", AValue)},

	Neg:        {name: "negation", class: Pure, total: true},
	Not:        {name: "not", class: Pure, total: true},
	Add:        {name: "+", class: Pure, total: true},
	Sub:        {name: "-", class: Pure, total: true},
	Mul:        {name: "*", class: Pure, total: true},
	Div:        {name: "/", class: Pure},
	FloorDiv:   {name: "//", class: Pure},
	Mod:        {name: "mod", class: Pure},
	Pow:        {name: "^", class: Pure},
	Eq:         {name: "==", class: Pure, total: true, compares: true},
	Ne:         {name: "!=", class: Pure, total: true, compares: true},
	Lt:         {name: "<", class: Pure, total: true, compares: true},
	Le:         {name: "<=", class: Pure, total: true, compares: true},
	Gt:         {name: ">", class: Pure, total: true, compares: true},
	Ge:         {name: ">=", class: Pure, total: true, compares: true},
	In:         {name: "in", class: Pure, total: true},
	JoinText:   {name: "+ of texts", class: Pure, total: true},
	JoinList:   {name: "+ of lists", class: Pure, total: true},
	Range:      {name: "range", class: Pure},
	MakeList:   {name: "list", class: Pure, total: true},
	MakeRecord: {name: "record", class: Pure, total: true},
	Field:      {name: "field", class: Pure, total: true},
	Cell:       {name: "cell", class: Pure, total: true},
	Index:      {name: "index", class: Pure},
	Convert:    {name: "conversion", class: Pure},

	Floor:   {name: "floor", class: Pure, total: true, signature: gives(ANumber, "x", ANumber)},
	Ceil:    {name: "ceil", class: Pure, total: true, signature: gives(ANumber, "x", ANumber)},
	Trunc:   {name: "trunc", class: Pure, total: true, signature: gives(ANumber, "x", ANumber)},
	Abs:     {name: "abs", class: Pure, total: true, signature: gives(ANumber, "x", ANumber)},
	Round:   {name: "round", class: Pure, signature: gives(ANumber, "x, digits", ANumber, ANumber).lastOptional()},
	Clamp:   {name: "clamp", class: Pure, signature: gives(ANumber, "x, lo, hi", ANumber, ANumber, ANumber)},
	Sqrt:    {name: "sqrt", class: Pure, signature: gives(ANumber, "x", ANumber)},
	Ln:      {name: "ln", class: Pure, signature: gives(ANumber, "x", ANumber)},
	Exp:     {name: "exp", class: Pure, signature: gives(ANumber, "x", ANumber)},
	Min:     {name: "min", class: Pure, signature: gives(AnItem, "list", Candidates)},
	Max:     {name: "max", class: Pure, signature: gives(AnItem, "list", Candidates)},
	Sum:     {name: "sum", class: Pure, total: true, signature: gives(ANumber, "list", Numbers)},
	Len:     {name: "len", class: Pure, total: true, signature: gives(ANumber, "list", AList)},
	Count:   {name: "count", class: Pure, total: true, signature: gives(ANumber, "list of bools", Bools)},
	Any:     {name: "any", class: Pure, total: true, signature: gives(ABool, "list of bools", Bools)},
	All:     {name: "all", class: Pure, total: true, signature: gives(ABool, "list of bools", Bools)},
	Highest: {name: "highest", class: Pure, signature: gives(AList, "k, list", ANumber, AnOrderedList)},
	Lowest:  {name: "lowest", class: Pure, signature: gives(AList, "k, list", ANumber, AnOrderedList)},
	Sort:    {name: "sort", class: Pure, total: true, signature: gives(AList, "list", AnOrderedList)},
	Unique:  {name: "unique", class: Pure, total: true, signature: gives(AList, "list", AList)},
	Last:    {name: "last", class: Pure, signature: gives(AnItem, "list", AList)},
	First:   {name: "first", class: Pure, signature: gives(AList, "k, list", ANumber, AList)},
	Flatten: {name: "flatten", class: Pure, total: true, signature: gives(AnItem, "list of lists", Lists)},

	MinBy:     {name: "min by", class: Pure},
	MaxBy:     {name: "max by", class: Pure},
	SortBy:    {name: "sort by", class: Pure, total: true},
	HighestBy: {name: "highest by", class: Pure},
	LowestBy:  {name: "lowest by", class: Pure},

	And:    {name: "and", class: Control, total: true, roles: []Role{Once, Branch}},
	Or:     {name: "or", class: Control, total: true, roles: []Role{Once, Branch}},
	If:     {name: "if", class: Control, total: true, roles: []Role{Once, Branch}},
	Block:  {name: "block", class: Control, total: true},
	Let:    {name: "let", class: Control, total: true, binds: BindsValue},
	Set:    {name: "set", class: Control, assigns: true},
	Call:   {name: "call", class: Control},
	Repeat: {name: "of", class: Control, roles: []Role{Once, Each}},
	Map:    {name: "for", class: Control, total: true, binds: BindsItem, roles: []Role{Once, Each}},
	Until:  {name: "until", class: Control, retries: true, binds: BindsValue, roles: []Role{Each}},
	While:  {name: "while", class: Control, retries: true, roles: []Role{Each}},
	Given:  {name: "given", class: Control, retries: true, binds: BindsValue, roles: []Role{Each}},
	SetAt:  {name: "set of a row", class: Control, assigns: true},
	SetAll: {name: "set of every row", class: Control, assigns: true},

	Draw:         {name: "draw from a bag", class: Drawing, total: true},
	Dice:         {name: "dice", class: Drawing, signature: gives(ANumber, "n, sides", ANumber, ANumber)},
	Between:      {name: "between", class: Drawing, signature: gives(ANumber, "lo, hi", ANumber, ANumber)},
	Chance:       {name: "chance", class: Drawing, total: true, signature: gives(ABool, "p", ANumber)},
	PickArms:     {name: "pick of arms", class: Drawing, roles: []Role{Branch}}, // after its weights
	Pick:         {name: "pick", class: Drawing, binds: BindsItem, roles: []Role{Once, Each, Branch}},
	Take:         {name: "take", class: Drawing, binds: BindsItem, roles: []Role{Once, Each, Once}},
	TakeDistinct: {name: "take distinct", class: Drawing, binds: BindsItem, roles: []Role{Once, Each, Once, Each}},

	Odds:     {name: "odds", class: Question, roles: []Role{Each}, signature: gives(ANumber, "condition", ABool)},
	Mean:     {name: "mean", class: Question, roles: []Role{Each}, signature: gives(ANumber, "x", ANumber)},
	Variance: {name: "variance", class: Question, roles: []Role{Each}, signature: gives(ANumber, "x", ANumber)},
	Quantile: {name: "quantile", class: Question, roles: []Role{Each, Once}, signature: gives(AValue, "x, p", AValue, ANumber)},
	Median:   {name: "median", class: Question, roles: []Role{Each}, signature: gives(AValue, "x", AValue)},
	Tries:    {name: "tries", class: Question, retries: true, roles: []Role{Each, Once}, signature: gives(ANumber, "condition, times", ABool, ANumber).lastOptional()},
	LongRun:  {name: "long_run", class: Question, roles: []Role{Each}, signature: gives(AValue, "x", AValue)},

	Summaries: {name: "summaries", class: Planned, roles: []Role{Once, Each}},
	ItemsAt:   {name: "items at", class: Planned, roles: []Role{Once, Each}},
	Dealt:     {name: "dealt", class: Planned},
	Either:    {name: "either", class: Planned, roles: []Role{Each}},
	ByFaces:   {name: "by faces", class: Planned, roles: []Role{Each}},
}

// Ops yields every operator.
func Ops() iter.Seq[Op] {
	return func(yield func(Op) bool) {
		for op := Op(0); op < opCount && yield(op); op++ {
		}
	}
}

// String returns the operator's name.
func (op Op) String() string { return operators[op].name }

// Class returns the operator's family.
func (op Op) Class() Class { return operators[op].class }

// Pure reports whether eval.Apply defines the operator.
func (op Op) Pure() bool { return op.Class() == Pure }

// CanFail reports whether the operator refuses some operands. Any can meet a limit.
func (op Op) CanFail() bool { return !operators[op].total }

// Compares reports whether the operator is one of == != < <= > >=.
func (op Op) Compares() bool { return operators[op].compares }

// Picks reports whether the operator draws items from a List by their Weight.
func (op Op) Picks() bool { return op.Class() == Drawing && op.Binds() == BindsItem }

// Retries reports whether the operator goes on until its operands say to stop, which may be never.
func (op Op) Retries() bool { return operators[op].retries }

// Assigns reports whether the operator changes the state in its node's Var.
func (op Op) Assigns() bool { return operators[op].assigns }

// Binds returns what the operator keeps in its node's Slot.
func (op Op) Binds() Binding { return operators[op].binds }

// Signature returns how packs call the operator, or nil if it is no function.
func (op Op) Signature() *Signature { return operators[op].signature }
