package solve

import (
	"slices"

	"github.com/luck-engine/luck/internal/ir"
)

// inline returns a call as a block, if its arguments would otherwise be tried
// in every combination, or a list would be built to pass it.
func (r *rewriter) inline(call *ir.Node) *ir.Node {
	rule, rolled := call.Rule, 0
	for _, arg := range call.Args {
		if arg.Random {
			rolled += 1 + min(1, arg.Type.Parts)
		}
	}
	if rolled < 2 || rule.Recursive {
		return call
	}
	if !r.affords(rule) {
		return call
	}
	return r.optimise(r.expand(call))
}

// affords reports whether a rule is small enough to inline, and if so takes the fuel for it.
func (r *rewriter) affords(rule *ir.Rule) bool {
	const largest = 500
	size := sizeOf(rule, largest)
	if size >= largest || r.fuel < 4*size {
		return false
	}
	r.fuel -= 4 * size
	return true
}

// sizeOf counts a rule's slots and nodes, up to about some number.
func sizeOf(rule *ir.Rule, most int) int {
	size := rule.Slots
	rule.Body.Walk(func(*ir.Node) bool {
		size++
		return size < most
	})
	return size
}

// expand returns a call as its rule's body, after a let of each argument.
func (r *rewriter) expand(call *ir.Node) *ir.Node {
	rule := call.Rule
	base, lets := r.slots, make([]*ir.Node, len(call.Args))
	r.slots += rule.Slots
	for i, arg := range call.Args {
		if param := rule.Params[i]; param.Domain.Restricts() {
			validator := &ir.Rule{Info: rule.Info, Params: []*ir.Var{param}, Query: ir.Query{Body: local(0, arg.Type), Slots: 1}}
			arg = r.with(&ir.Node{Op: ir.Call, Type: arg.Type, Span: arg.Span, Rule: validator}, arg)
		}
		lets[i] = r.with(&ir.Node{Op: ir.Let, Span: arg.Span, Slot: base + i}, arg)
	}
	return r.before(r.shift(rule.Body, base), lets...)
}

// reduce is beta reduction: it returns a call that is Fixed as its rule's body,
// with the arguments in place. Any other node, or a call whose arguments could
// be refused, comes back as it is.
func (r *rewriter) reduce(call *ir.Node) *ir.Node {
	if call.Op != ir.Call || !call.Fixed() || call.Rule.Recursive {
		return call
	}
	for i, arg := range call.Args {
		domain := &call.Rule.Params[i].Domain
		if !speculatable(arg) || domain.Restricts() && (arg.Op != ir.Const || !domain.Allows(arg.Value)) {
			return call
		}
	}
	if !r.affords(call.Rule) {
		return call
	}
	base := r.slots
	r.slots += call.Rule.Slots
	body := r.shift(call.Rule.Body, base)
	for i, arg := range call.Args {
		body = r.substitute(body, base+i, arg)
	}
	return body
}

// shift returns n with its slots further on in the frame.
func (r *rewriter) shift(n *ir.Node, by int) *ir.Node {
	if n.Op == ir.Local {
		shifted := local(n.Slot+by, n.Type)
		shifted.Span = n.Span
		return shifted
	}
	args := make([]*ir.Node, len(n.Args))
	for i, arg := range n.Args {
		args[i] = r.shift(arg, by)
	}
	if bindsSlot(n) || n.Op == ir.Let && n.Slot != unread {
		return r.rebind(n, n.Slot+by, args...)
	}
	return r.with(n, args...)
}

type fieldKey struct {
	rule *ir.Rule
	slot int
}

// pushField is projection pushdown: it returns a Field of a record that is read where the record is made.
func (r *rewriter) pushField(read, record *ir.Node) *ir.Node {
	args := slices.Clone(record.Args)
	switch r.fuel -= len(args); {
	case r.fuel <= 0 || record.Fixed():
	case record.Op == ir.MakeRecord && len(record.Sets) == 0:
		var wanted *ir.Node
		var others []*ir.Node
		for i, slot := range record.Type.Shape.Written {
			if slot == read.Slot {
				wanted = args[i]
			} else if !speculatable(args[i]) {
				others = append(others, r.forErrors(args[i]))
			}
		}
		return r.before(wanted, others...)
	case record.Op == ir.Block || record.Op == ir.If || record.Op == ir.PickArms:
		for i := len(args) - len(record.Results()); i < len(args); i++ {
			args[i] = r.pushField(read, args[i])
		}
		n := r.with(record, args...)
		n.Type = read.Type
		return r.simplify(n)
	case record.Op == ir.Either:
		return r.with(&ir.Node{Op: ir.Either, Type: read.Type, Span: record.Span}, r.pushField(read, args[0]), r.pushField(read, args[1]))
	case record.Op == ir.ByFaces:
		return r.with(&ir.Node{Op: ir.ByFaces, Type: read.Type, Span: record.Span}, r.with(&ir.Node{Op: ir.Field, Type: read.Type, Span: record.Span, Slot: read.Slot}, args[0]))
	case record.Op == ir.Call && !record.Rule.Recursive:
		n := r.with(record, args...)
		n.Type, n.Rule = read.Type, r.specialise(read, record.Rule)
		return n
	}
	return r.with(&ir.Node{Op: ir.Field, Type: read.Type, Span: record.Span, Slot: read.Slot}, record)
}

// specialise returns a rule that gives one field of another's record.
func (p *planner) specialise(read *ir.Node, rule *ir.Rule) *ir.Rule {
	if p.fields == nil {
		p.fields = map[fieldKey]*ir.Rule{}
	}
	key := fieldKey{rule, read.Slot}
	if p.fields[key] == nil {
		narrow, r := *rule, p.newRewriter(rule.Slots)
		narrow.Body = r.pushField(read, rule.Body)
		narrow.Slots, p.fields[key] = r.slots, &narrow
	}
	return p.fields[key]
}
