package actor

import (
	"fmt"
	"slices"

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
	r.restoreVars(s.vars, s.rows)
	r.restoreRolls(s.rolls)
	r.restoreBags(s.drawn)
	for _, source := range s.sources {
		r.restoreSource(source)
	}
	for err := r.settle(0); err != nil; err = r.settle(0) {
		r.dropAmount(r.more.failed, err)
	}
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

// dropAmount takes away what puts in force a live amount that fails, so that the rest can open.
func (r *restorer) dropAmount(failed *term, err error) {
	s, why := failed.source, diag.All(err)[0].Message
	for _, h := range slices.Collect(r.copiesOf(s)) {
		if h.rank() != failed.rank {
			continue
		}
		if failed.trigger == nil {
			r.moveRank(h, 0)
			r.note("dropped", s.SavedName(), "copy %d of source %s is dropped, since an amount fails: %s", h.copy(), s.Name, why)
		} else if b := h.buffOf(failed.trigger); b.stacks > 0 {
			r.dropStacks(b)
			r.noteOn(b.trigger)("dropped", "loses its buff, since an amount fails: %s", why)
		}
	}
}
