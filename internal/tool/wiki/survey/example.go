package survey

import (
	"slices"

	"github.com/luck-engine/luck/internal/eval"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
	"github.com/luck-engine/luck/internal/study/explore"
)

// Example is the weights of a rule that is one weighted pick, at one value of luck.
type Example struct {
	At      ir.Value
	Machine *eval.Machine // which has that luck
	Items   []Weighed
	Total   num.Num
}

// Weighed is an item, its weight, and the node and locals that gave the weight.
type Weighed struct {
	Item   ir.Value
	Weight num.Num
	Node   *ir.Node
	Locals []ir.Value
}

// Example works a rule out at the first value that its sweep shows above the
// default. It is nil unless the rule is a short pick whose weights are not rolled.
func (s *Study) Example(rule *ir.Rule, w *Sweep) *Example {
	n := rule.Body
	at := slices.IndexFunc(w.Shown, func(i int) bool { return w.Along.Default.Num().Less(w.Values[i].Num()) })
	if n.Op != ir.Pick && n.Op != ir.PickArms || n.Fallback() != nil || len(rule.Params) > 0 || len(n.Reads) > 0 || at < 0 ||
		slices.ContainsFunc(n.Args, func(arg *ir.Node) bool { return !arg.Fixed() }) {
		return nil
	}
	env := eval.NewEnv(s.Program)
	e := &Example{At: w.Values[w.Shown[at]], Machine: &eval.Machine{Env: &env}}
	explore.Write(&env, explore.With(w.Given, w.Along, e.At))
	failed := false
	value := func(n *ir.Node, locals []ir.Value) ir.Value {
		v, err := e.Machine.Eval(n, locals)
		failed = failed || err != nil
		return v
	}
	locals := make([]ir.Value, rule.Slots)
	if n.Op == ir.PickArms {
		for i, weight := range n.Weights() {
			e.Items = append(e.Items, Weighed{Item: value(n.Results()[i], locals), Node: weight, Locals: locals})
		}
	} else if items := value(n.List(), locals).Items(); len(items) <= mostCases {
		for _, item := range items {
			locals[n.Slot] = item
			e.Items = append(e.Items, Weighed{Item: item, Node: n.Weight(), Locals: slices.Clone(locals)})
		}
	}
	for i, item := range e.Items {
		weight := value(item.Node, item.Locals).Num()
		e.Items[i].Weight, e.Total, failed = weight, e.Total.Add(weight), failed || weight.Sign() < 0
	}
	if failed || len(e.Items) > mostCases || e.Total.Sign() == 0 {
		return nil
	}
	return e
}
