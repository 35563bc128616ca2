package actor

import (
	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/ir"
)

func (r *restorer) restoreVars(vars, rows []savedVar) {
	met := make(map[*ir.Var]bool)
	for _, old := range vars {
		switch v, found := r.find(old.keyword, old.name).(*ir.Var); {
		case !found:
			r.note("dropped", old.name, "the pack has no %s %s, so its value %s is dropped", old.keyword, old.name, old.value.Brief())
		case v.Per != nil:
			r.note("dropped", old.name, "state %s now has a value for each row, so its one value %s is dropped", v.Name, old.value.Brief())
		default:
			met[v] = true
			r.restoreVar(v, old.name, old.value)
		}
	}
	for _, old := range rows {
		r.restoreRow(old, met)
	}
	for _, v := range r.pack.prog.States {
		switch {
		case met[v]:
		case v.Of == nil:
			r.note("new", v.SavedName(), "state %s is new, and starts at %s", v.Name, v.Default.Brief())
		case met[v.Of]:
			r.note("new", v.Of.SavedName(), "state %s is new, and starts at %s", v.Name, v.Default.Brief())
		default:
			r.noteOnce("new", v.Of.SavedName(), "state %s is new, and every row starts at its default", v.Of.Name)
		}
	}
}

// restoreRow restores one row of a state that is per a table, and marks both as met.
func (r *restorer) restoreRow(old savedVar, met map[*ir.Var]bool) {
	v, found := r.find(old.keyword, old.name).(*ir.Var)
	if !found || v.Per == nil {
		r.noteOnce("dropped", old.name, "the pack has no state %s for each row, so its values are dropped", old.name)
		return
	}
	met[v] = true
	key, value := savedValue{Value: old.value.Items()[0]}, savedValue{old.value.Items()[1], old.value.prints}
	if v.Per.Numbered() && len(value.prints) > 0 {
		key.prints, value.prints = value.prints[:1], value.prints[1:]
	}
	keyNow, _ := r.followRows(&v.Info, key, v.Per.RowType) // a lost row is not found
	row, found := v.Per.Find(keyNow)
	if !found || met[v.Rows[row]] {
		r.note("dropped", old.name, "table %s no longer has the row %s, so its %s of %s is dropped", v.Per.Name, key.Brief(), v.Name, value.Brief())
		return
	}
	met[v.Rows[row]] = true
	r.restoreVar(v.Rows[row], old.name, value)
}

func (r *restorer) restoreVar(v *ir.Var, savedName string, old savedValue) {
	was, lost := r.followRows(&v.Info, old, v.Type)
	if v.Domain.Each != nil && was.Kind() == ir.List {
		var dropped int
		was, dropped = allowedItems(was, v.Type, &v.Domain)
		if dropped > 0 {
			r.note("dropped", savedName, "state %s was %s, and loses %d that it can no longer hold", v.Name, old.Brief(), dropped)
		}
	} else if lost != nil {
		r.note("dropped", savedName, "%v, so %s %s is back at its default", lost, v.Keyword, v.Name)
		return
	}
	value := nearestAllowed(v, was)
	if err := r.Set(v, value); err != nil {
		r.note("dropped", savedName, "%s, so it is back at its default", diag.All(err)[0].Message)
	} else if !value.Equal(was) {
		r.note("clamped", savedName, "%s %s was %s, and is now %s to fit its limits", v.Keyword, v.Name, was.Brief(), value.Brief())
	}
}

// allowedItems returns a list without the items, at any depth, that its limits refuse.
func allowedItems(list ir.Value, t *ir.Type, d *ir.Domain) (_ ir.Value, dropped int) {
	var kept []ir.Value
	for _, item := range list.Items() {
		if d.Each.Each != nil && item.Kind() == ir.List {
			inner, lost := allowedItems(item, t.Elem, d.Each)
			item, dropped = inner, dropped+lost
		}
		if fitted, err := ir.Fit(diag.Span{}, item, t.Elem); err == nil && d.Each.Allows(fitted) {
			kept = append(kept, fitted)
		} else {
			dropped++
		}
	}
	return ir.OfList(kept), dropped
}

// nearestAllowed moves a number within limits and onto a step.
func nearestAllowed(v *ir.Var, value ir.Value) ir.Value {
	d := &v.Domain
	if value.Kind() != ir.Number || !d.Limited || d.Items != nil {
		return value
	}
	x := d.Clamp(value.Num())
	if d.Step.Sign() != 0 {
		x = x.Sub(d.Lo).RoundTo(d.Step).Add(d.Lo)
	}
	return ir.OfNum(x)
}
