package actor

import "github.com/luck-engine/luck/internal/ir"

// Observer is told what happens to an actor, once the call that caused it has
// done its work, so it may use the actor. Either function may be nil.
type Observer struct {
	Roll func(decl ir.Decl, args []ir.Value, result ir.Value)
	Buff func(BuffNews)
}

// BuffNews is a stack starting or ending, with the buff as it was just after.
type BuffNews struct {
	Buff
	Started bool
}

// Observe replaces the actor's observer.
func (a *Actor) Observe(o Observer) {
	a.extras().observer = o
	a.unready()
}

func (a *Actor) announce(b *buff, started bool) {
	if a.more != nil && a.more.observer.Buff != nil {
		a.more.news = append(a.more.news, BuffNews{a.describe(b), started})
	}
}

// tell delivers the news in order, including any that the observer causes.
func (a *Actor) tell() {
	more := a.more
	if more == nil || more.telling || len(more.news) == 0 {
		return
	}
	more.telling = true
	defer func() { more.news, more.telling = more.news[:0], false }()
	for i := 0; i < len(more.news) && more.observer.Buff != nil; i++ {
		more.observer.Buff(more.news[i])
	}
}
