package actor

import (
	"github.com/luck-engine/luck/internal/draw"
	"github.com/luck-engine/luck/internal/roll"
)

// Stream is what an actor keeps for a stream that it has used. A pointer to one
// is good only until the actor uses another.
type Stream struct {
	key   int // one more than the stream's index; 0 marks an empty place
	count uint64
	frame *frame // of what was rolled on it first, or of its rule
}

// frame is a roller's frame, and what tells whether it is up to date.
type frame struct {
	roll.Frame
	of    *Roll
	epoch uint64 // the actor's, when it was last brought up to date
}

// stream finds or adds a stream. They are in a small open-addressed hash
// table, so that an actor does not pay for the rules that it never rolls.
func (a *Actor) stream(index int) *Stream {
	for i, mask := index, len(a.streams)-1; i <= index+mask; i++ {
		s := &a.streams[i&mask]
		if s.key == index+1 {
			return s
		}
		if s.key == 0 {
			if 4*int(a.used) >= 3*len(a.streams) {
				break
			}
			a.used++
			s.key = index + 1
			return s
		}
	}
	old := a.streams
	a.streams, a.used = make([]Stream, max(2, 2*len(old))), 0
	for _, s := range old {
		if s.key != 0 {
			*a.stream(s.key - 1) = s
		}
	}
	return a.stream(index)
}

// mostFrames bounds the frames kept for expressions, of which a tool may make any number.
const mostFrames = 256

// frameOf returns an up-to-date frame for a roll on its stream.
func (a *Actor) frameOf(r *Roll, s *Stream) *frame {
	f := s.frame
	if f == nil || f.of != r {
		f = a.findFrame(r, s)
	}
	a.refresh(f)
	return f
}

func (a *Actor) refresh(f *frame) {
	if f.epoch == a.epoch {
		return
	}
	for _, readers := range f.Readers() {
		if a.stats[readers.Stat].changedAfter(f.epoch) {
			f.Forget(readers)
		}
	}
	f.epoch = a.epoch
}

func (a *Actor) findFrame(r *Roll, s *Stream) *frame {
	if s.frame == nil || r.decl != nil {
		s.frame = a.newFrame(r)
		return s.frame
	}
	more := a.extras()
	f := more.frames[r]
	if f == nil {
		if more.frames == nil || len(more.frames) >= mostFrames+len(a.streams) {
			more.frames = make(map[*Roll]*frame)
		}
		f = a.newFrame(r)
		more.frames[r] = f
	}
	return f
}

func (a *Actor) newFrame(r *Roll) *frame {
	r.compile()
	return &frame{r.unit.NewFrame(&a.env), r, a.epoch}
}

// shareState comes before a state's value leaves the actor, or eval reads it.
func (a *Actor) shareState() {
	if !a.pack.hasCompoundState {
		return
	}
	for _, s := range a.streams {
		if s.frame != nil {
			s.frame.ShareState()
		}
	}
	if a.more != nil {
		for _, f := range a.more.frames {
			f.ShareState()
		}
	}
}

// Direct lets a caller take the result of a rule or bag straight from the
// roller. Its steps are apart so that each can be inlined, and it holds copies
// so that they follow few pointers.
type Direct struct {
	*Roll
	stream int
	hash   uint64
	Unit   roll.Unit
}

// Direct compiles the roll now, so that its first roll need not.
func (r *Roll) Direct() Direct {
	r.compile()
	return Direct{r, r.stream, r.hash, *r.unit}
}

// Home returns the first place to look for the roll's stream.
func (d *Direct) Home(a *Actor) *Stream {
	if i := d.stream & (len(a.streams) - 1); uint(i) < uint(len(a.streams)) {
		return &a.streams[i]
	}
	return &nowhere
}

// nowhere is the home of all streams, for an actor that has not rolled.
var nowhere Stream

// IsReady reports whether a stream is the roll's, and can Begin without Open.
func (d *Direct) IsReady(a *Actor, s *Stream) bool {
	return s.frame != nil && s.frame.of == d.Roll && s.frame.epoch == a.epoch
}

// unready makes each roll wait for Open, which refuses while rolls are forced or observed.
func (a *Actor) unready() { a.epoch++ }

// Open returns the roll's stream, given its home, or nil if the roll must go through Run.
func (d *Direct) Open(a *Actor, home *Stream) *Stream {
	if a.more != nil && (a.isForced() || a.isObserved()) {
		return nil
	}
	if home.frame != nil && home.frame.of == d.Roll {
		a.refresh(home.frame)
		return home
	}
	if a.pack != d.pack {
		return nil
	}
	s := a.stream(d.stream)
	a.frameOf(d.Roll, s)
	return s
}

// Begin starts the stream's next roll.
func (d *Direct) Begin(a *Actor, s *Stream) *roll.Frame {
	f := &s.frame.Frame
	d.Unit.Begin(f, a.key+d.hash+s.count*draw.RollStep)
	return f
}

// Count counts a roll that has succeeded.
func (s *Stream) Count() { s.count++ }

// start returns where the stream's next roll draws from.
func (a *Actor) start(s *Stream) uint64 { return draw.Start(a.key, a.pack.hashes[s.key-1], s.count) }

func (a *Actor) isObserved() bool { return a.more != nil && a.more.observer.Roll != nil }

func (a *Actor) isForced() bool { return a.more != nil && len(a.more.forced) > 0 }
