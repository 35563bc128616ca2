package minecraft

import (
	"slices"
	"strings"

	"github.com/luck-engine/luck/internal/num"
	"github.com/luck-engine/luck/internal/tool/minecraft/datapack"
)

// function changes a stack, if a condition holds. The condition may roll, so it must be mentioned only once.
type function func(s *stack, when expr)

// cosmetic are the game's functions that change neither what a stack is called here, nor its count.
var cosmetic = strings.Fields(`copy_components copy_custom_data copy_name copy_nbt copy_state set_attributes
	set_banner_pattern set_book_cover set_components set_contents set_custom_data set_custom_model_data set_damage
	set_firework_explosion set_fireworks set_instrument set_loot_table set_lore set_name set_ominous_bottle_amplifier
	set_stew_effect set_writable_book_pages set_written_book_pages`)

// inTurn returns one function that applies several, or nil if they are all nil.
func inTurn(functions ...function) function {
	functions = slices.DeleteFunc(functions, func(f function) bool { return f == nil })
	switch len(functions) {
	case 0:
		return nil
	case 1:
		return functions[0]
	}
	return func(s *stack, when expr) {
		when = s.hold("applies", when)
		for _, f := range functions {
			f(s, when)
		}
	}
}

func (f function) apply(s *stack) *stack {
	if f != nil {
		f(s, always)
	}
	return s
}

// functions translates a list of them, or one. It returns nil if they change nothing.
func (t *translator) functions(list *value) function {
	var all []function
	for _, v := range list.OneOrMore() {
		t.spend(v, 0)
		if v.Kind() == datapack.List {
			all = append(all, t.functions(v))
			continue
		}
		own, f := t.conditions(v), t.function(v)
		if f == nil || own == never {
			continue
		}
		all = append(all, func(s *stack, when expr) {
			if len(s.count.text) > 70 {
				s.held() // so that no line runs on
			}
			f(s, and(when, own))
			t.spend(v, len(own.text)+len(s.count.text)+len(s.item.text)+16*len(s.items))
		})
	}
	return inTurn(all...)
}

func (t *translator) function(v *value) function {
	switch kind := v.Need("function").ID(); kind {
	case "sequence":
		return t.functions(v.Need("functions"))
	case "reference":
		id := v.Need("name").ID()
		if file := t.pack.Find(datapack.Modifiers, id); file != nil {
			return expand(t, file, nil, t.functions)
		}
		t.assume(missingModifier, id, v)
	case "set_count":
		count := t.whole(v.Need("count"))
		if v.Get("add").True() {
			return adding(count)
		}
		return func(s *stack, when expr) { s.setCount(count.atLeast(zero).when(when, s.count)) }
	case "limit_count":
		return t.limitCount(v.Need("limit"))
	case "enchanted_count_increase":
		return t.countIncrease(v, t.level(v.Need("enchantment").ID()))
	case "looting_enchant":
		return t.countIncrease(v, t.level("looting"))
	case "apply_bonus":
		return t.applyBonus(v)
	case "explosion_decay":
		t.builtIn("explosion_radius")
		return changing(func(count amount) amount { return ranging(roll(t.helpers[kind], count.expr), 0, count.high) })
	case "furnace_smelt":
		return t.smelt(v)
	case "set_item":
		return settingItem(v.Need("item").ID())
	case "enchant_randomly", "enchant_with_levels":
		return replacing("book", "enchanted_book", true)
	case "set_enchantments":
		return replacing("book", "enchanted_book", false)
	case "exploration_map":
		return replacing("map", "filled_map", true)
	case "set_potion":
		return settingPotion(v.Need("id").ID())
	case "set_nbt":
		if potion := potionIn(v.Need("tag")); potion != "" {
			return settingPotion(potion)
		}
	default:
		if !slices.Contains(cosmetic, kind) {
			t.assume(unknownFunction, kind, v)
		}
	}
	return nil
}

func adding(more amount) function { return func(s *stack, when expr) { s.add(when, more) } }

func changing(next func(count amount) amount) function {
	return func(s *stack, when expr) { s.change(when, next) }
}

func (t *translator) limitCount(limit *value) function {
	least, most := limit, limit
	if limit.Kind() == datapack.Object {
		least, most = limit.Get("min"), limit.Get("max")
	}
	low, high := zero, ranging(expr{}, unbounded, unbounded)
	if least != nil {
		low = t.whole(least)
	}
	if most != nil {
		high = t.whole(most)
	}
	return changing(func(count amount) amount { return count.atLeast(low).atMost(high) })
}

func (t *translator) countIncrease(v *value, level amount) function {
	each, limit := t.real(v.Need("count")), constant(rounded(v.Get("limit").NumberOr(num.Zero)))
	bonus := each.low.times(level)
	switch {
	case each.continuous:
		bonus = ranging(roll(t.helpers["level_bonus"], level.expr, each.low.expr, each.high.expr), bonus.low, unbounded)
	case each.low.exact != nil && !each.low.exact.IsInt():
		bonus = bonus.plus(constant(half)).floor()
	}
	if limit.high <= 0 {
		return adding(bonus)
	}
	return func(s *stack, when expr) {
		if s.count.high > limit.high { // the limit holds only with the enchantment
			when = and(when, compare(level.expr, ">", zero.expr))
		}
		s.change(when, func(count amount) amount { return count.plus(bonus).atMost(limit) })
	}
}

func (t *translator) applyBonus(v *value) function {
	level := t.level(v.Need("enchantment").ID())
	parameter := func(key string) num.Num { return v.Need("parameters").Need(key).Number() }
	switch formula := v.Need("formula").ID(); formula {
	case "ore_drops":
		multiplier := ranging(roll(t.helpers["ore_multiplier"], level.expr), 1, unbounded)
		return changing(func(count amount) amount { return count.times(multiplier) })
	case "uniform_bonus_count":
		return adding(t.between(zero, constant(rounded(parameter("bonusMultiplier"))).times(level)))
	case "binomial_with_bonus_count":
		return adding(t.successes(level.plus(constant(rounded(parameter("extra")))).atLeast(zero), constant(parameter("probability"))))
	default:
		t.assume(unknownFormula, formula, v)
		return nil
	}
}
