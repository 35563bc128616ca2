package actor

import (
	"fmt"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/ir"
)

// Note is something in a save that did not carry over just as it was.
type Note struct {
	Kind    string // "new", "clamped", "dropped" or "game"
	Name    string // as the save has it
	Message string
}

// restorer fits a save to a pack that may have been edited since.
type restorer struct {
	*Actor
	decls map[[2]string]ir.Decl // by keyword and saved name
	notes []Note
	noted map[Note]bool
}

// Restore opens a save. Errors call it by the name given.
func (p *Pack) Restore(name string, data []byte) (*Actor, []Note, error) {
	s, err := readSave(name, data)
	if err != nil {
		return nil, nil, err
	}
	r := &restorer{Actor: p.NewActor(s.seed), decls: make(map[[2]string]ir.Decl), noted: make(map[Note]bool)}
	for _, decl := range p.prog.Decls {
		r.decls[[2]string{decl.About().Keyword, decl.About().SavedName()}] = decl
	}
	if title := p.prog.Game.Name; s.game != title {
		r.note("game", s.game, "the save is from the game %s, and this pack is %s", ir.OfText(s.game).Brief(), ir.OfText(title).Brief())
	}
	r.restoreVars(s.vars)
	r.restoreRolls(s.rolls)
	r.restoreBags(s.drawn)
	for _, source := range s.sources {
		r.restoreSource(source)
	}
	r.settle(0)
	return r.Actor, r.notes, nil
}

func (r *restorer) note(kind, name, format string, args ...any) {
	r.notes = append(r.notes, Note{kind, name, diag.Printable(fmt.Sprintf(format, args...))})
}

// noteOnce is note for what may be met again and again in one list or bag.
func (r *restorer) noteOnce(kind, name, format string, args ...any) {
	if key := (Note{kind, name, fmt.Sprintf(format, args...)}); !r.noted[key] {
		r.noted[key] = true
		r.note(kind, name, format, args...)
	}
}

func (r *restorer) find(keyword, name string) ir.Decl { return r.decls[[2]string{keyword, name}] }

func (r *restorer) restoreVars(vars []savedVar) {
	met := make(map[*ir.Var]bool)
	for _, old := range vars {
		v, found := r.find(old.keyword, old.name).(*ir.Var)
		if !found {
			r.note("dropped", old.name, "the pack has no %s %s, so its value %s is dropped", old.keyword, old.name, old.value.Brief())
			continue
		}
		met[v] = true
		r.restoreVar(v, old.value)
	}
	for _, v := range r.pack.prog.States {
		if !met[v] {
			r.note("new", v.SavedName(), "state %s is new, and starts at %s", v.Name, v.Default.Brief())
		}
	}
}

func (r *restorer) restoreVar(v *ir.Var, old savedValue) {
	was, err := r.followRows(&v.Info, old, v.Type)
	if err != nil {
		r.note("dropped", v.SavedName(), "%v, so %s %s is back at its default", err, v.Keyword, v.Name)
		return
	}
	value := nearestAllowed(v, was)
	if err := r.Set(v, value); err != nil {
		r.note("dropped", v.SavedName(), "%s, so it is back at its default", diag.All(err)[0].Message)
	} else if !value.Equal(was) {
		r.note("clamped", v.SavedName(), "%s %s was %s, and is now %s to fit its limits", v.Keyword, v.Name, was.Brief(), value.Brief())
	}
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

func (r *restorer) restoreRolls(counts map[string]uint64) {
	for i, stream := range r.pack.prog.Streams {
		if count := counts[stream]; count > 0 {
			r.stream(i).count = count
		}
		delete(counts, stream)
	}
	if len(counts) > 0 {
		r.extras().strayRolls = counts // a rule that comes back must not roll the same again
	}
}

func (r *restorer) restoreBags(drawn []savedDraw) {
	places := make(map[*ir.Bag]map[string][]int) // of each item, not yet claimed by a line
	for _, old := range drawn {
		bag, found := r.find("bag", old.bag).(*ir.Bag)
		var left []int
		var id string
		if found {
			if places[bag] == nil {
				places[bag] = placesOf(bag)
			}
			item, _ := r.followRows(&bag.Info, old.item, bag.Body.Type) // a lost row does not fit
			if item, err := ir.Fit(diag.Span{}, item, bag.Body.Type); err == nil {
				id = item.ID()
				left = places[bag][id]
			}
		}
		if len(left) > 0 {
			places[bag][id] = left[1:]
			r.restoreDrawn(bag, left[0], old)
		} else if old.copies > 0 {
			r.note("dropped", old.bag, "the pack no longer has what was %s in a bag %s, so its %d drawn are dropped", old.item.Brief(), old.bag, old.copies)
		}
	}
	for _, bag := range r.pack.prog.Bags {
		if state := &r.env.Bags[bag.Index]; state.Count == bag.Total {
			state.Drawn, state.Count = nil, 0
			r.note("clamped", bag.SavedName(), "all that bag %s now holds had been drawn, so it is full again", bag.Name)
		}
	}
}

func placesOf(bag *ir.Bag) map[string][]int {
	places := make(map[string][]int)
	for i, item := range bag.Items {
		id := item.ID()
		places[id] = append(places[id], i)
	}
	return places
}

func (r *restorer) restoreDrawn(bag *ir.Bag, item int, old savedDraw) {
	copies := min(old.copies, bag.Copies[item])
	if copies < old.copies {
		r.note("clamped", old.bag, "bag %s now has %d of %s, where %d had been drawn", bag.Name, copies, old.item.Brief(), old.copies)
	}
	state := &r.env.Bags[bag.Index]
	if state.Drawn == nil {
		state.Drawn = make([]int64, len(bag.Items))
	}
	state.Drawn[item], state.Count = copies, state.Count+copies
}

func (r *restorer) restoreSource(old *savedSource) {
	s, found := r.find("source", old.name).(*ir.Source)
	if !found || old.copy > s.Copies {
		r.note("dropped", old.name, "the pack has no source %s with a copy %d, so that is dropped, with its buffs", old.name, old.copy)
		return
	}
	h := r.hold(s, old.copy)
	if err := r.setRank(h, min(old.rank, s.Ranks)); err != nil {
		r.note("dropped", old.name, "copy %d of source %s is dropped: %s", old.copy, s.Name, diag.All(err)[0].Message)
		return
	}
	if h.rank() < old.rank {
		r.note("clamped", old.name, "source %s was at rank %d, and is now at its top rank, %d", s.Name, old.rank, h.rank())
	}
	r.restoreBuffs(h, old.triggers)
}
