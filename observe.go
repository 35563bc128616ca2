package luck

import (
	"github.com/luck-engine/luck/internal/actor"
	"github.com/luck-engine/luck/internal/ir"
)

// Observer is told what happens to an actor, so that a game can log and show
// it. Any of its functions may be nil. They run just before the call that
// caused them returns, only if it succeeds, and they may use the actor.
type Observer struct {
	// Rolled is told of each roll that the game asks for.
	Rolled func(Roll)
	// BuffStarted is told of each new stack, even one that only refreshes a buff.
	BuffStarted func(Buff)
	// BuffEnded is told of each stack that ends. The buff is over if it has 0 Stacks.
	BuffEnded func(Buff)
}

// Roll is the record of one roll. Written as JSON, one a line, these make a
// log that `luck audit` reads.
type Roll struct {
	Rule   string
	Args   []Value // with defaults filled in
	Result Value
	Stats  map[string]Value // the totals of the stats that the rule can read, and ranks as "rank(NAME)"
}

// MarshalJSON writes {"rule":…,"args":[…],"result":…,"stats":{…}}.
func (r Roll) MarshalJSON() ([]byte, error) {
	shape := ir.NewShape([]string{"rule", "args", "result", "stats"})
	fields := make([]ir.Value, len(shape.Names))
	for i, v := range []Value{Text(r.Rule), List(r.Args...), r.Result, Record(r.Stats)} {
		fields[shape.Written[i]] = ir.Value(v)
	}
	return Value(ir.OfRecord(shape, fields)).MarshalJSON()
}

// Observe replaces the actor's observer. The zero Observer removes it.
func (a *Actor) Observe(o Observer) {
	core := a.core()
	var watch actor.Observer
	if o.Rolled != nil {
		watch.Roll = func(decl ir.Decl, args []ir.Value, result ir.Value) {
			roll := Roll{Rule: decl.About().Name, Args: outer(args), Result: Value(result), Stats: make(map[string]Value)}
			if rule, ok := decl.(*ir.Rule); ok {
				totals := core.Env().Stats
				for _, stat := range rule.Body.Stats {
					roll.Stats[core.Pack().Program().Stat(int(stat)).Name] = Value(totals[stat])
				}
			}
			o.Rolled(roll)
		}
	}
	if o.BuffStarted != nil || o.BuffEnded != nil {
		watch.Buff = func(news actor.BuffNews) {
			tell := o.BuffEnded
			if news.Started {
				tell = o.BuffStarted
			}
			if tell != nil {
				tell(publicBuff(news.Buff))
			}
		}
	}
	core.Observe(watch)
}
