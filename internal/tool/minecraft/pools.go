package minecraft

import "strconv"

// pool translates one, given the functions of its table.
func (t *translator) pool(v *value, number int, outer function) loot {
	t.knownKeys(v, "rolls", "bonus_rolls", "entries", "conditions", "functions")
	when, rolls, entries := t.conditions(v), t.rolls(v), t.entries(v.Get("entries"))
	d := &draw{translator: t, block: t.newBlock(), outer: inTurn(t.functions(v.Get("functions")), outer)}
	if t.surveying || when == never || rolls.high <= 0 {
		return nothing
	}
	// A condition that all the entries are under, and that no draw can change, is the pool's.
	if len(entries) == 1 && !entries[0].when.random {
		when, entries[0].when = and(when, entries[0].when), always
	}
	return d.once(entries, t.rule.name+"_pool_"+strconv.Itoa(number)).repeated(rolls).when(when)
}

func (t *translator) rolls(pool *value) amount {
	rolls := one
	if v := pool.Get("rolls"); v != nil {
		rolls = t.whole(v)
	} else {
		t.assume(noRolls, "", pool)
	}
	if v := pool.Get("bonus_rolls"); v != nil {
		if each := t.real(v); each.continuous {
			rolls = rolls.plus(ranging(roll(t.helpers["lucky_rolls"], each.low.expr, each.high.expr), -unbounded, unbounded))
		} else {
			rolls = rolls.plus(each.low.times(t.luck()).floor())
		}
	}
	return rolls.atLeast(zero)
}
