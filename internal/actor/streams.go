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

// stream finds or adds a stream. They are in a small hash table, so that an
// actor does not pay for the rules that it never rolls.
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
	if f.epoch != a.epoch {
		a.refresh(f)
	}
	return f
}

func (a *Actor) refresh(f *frame) {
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
	r.Compile()
	return &frame{r.unit.NewFrame(&a.env), r, a.epoch}
}

// Ready, Open, Begin and Count let a caller take the result of a rule or bag
// straight from the roller. They are apart so that each can be inlined.

// Ready returns the roll's stream, or nil if it takes Open to tell.
func (r *Roll) Ready(a *Actor) *Stream {
	if s := r.home(a); s != nil && s.frame.epoch == a.epoch && a.more == nil {
		return s
	}
	return nil
}

// home returns the roll's stream, if it is in the first place to look and has the roll's frame.
func (r *Roll) home(a *Actor) *Stream {
	if i := r.stream & (len(a.streams) - 1); uint(i) < uint(len(a.streams)) {
		if s := &a.streams[i]; s.frame != nil && s.frame.of == r {
			return s
		}
	}
	return nil
}

// Open returns the roll's stream, or nil if the roll must go through Run.
func (r *Roll) Open(a *Actor) *Stream {
	if a.pack != r.pack || a.more != nil && (a.isForced() || a.more.observer.Roll != nil) {
		return nil
	}
	s := r.home(a)
	if s == nil {
		s = a.stream(r.stream)
		a.frameOf(r, s)
	}
	if s.frame.epoch != a.epoch {
		a.refresh(s.frame)
	}
	return s
}

// Begin starts the stream's next roll.
func (r *Roll) Begin(a *Actor, s *Stream) *roll.Frame {
	f := &s.frame.Frame
	f.Begin(a.key + r.hash + s.count*draw.RollStep)
	return f
}

// Count counts a roll that has succeeded.
func (s *Stream) Count() { s.count++ }

// start returns where the stream's next roll draws from.
func (a *Actor) start(s *Stream) uint64 { return draw.Start(a.key, a.pack.hashes[s.key-1], s.count) }

func (a *Actor) isForced() bool { return a.more != nil && len(a.more.forced) > 0 }
