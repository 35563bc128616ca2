package minecraft

import (
	"slices"
	"strconv"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/num"
	"github.com/luck-engine/luck/internal/tool/minecraft/datapack"
)

// conditions translates those of a pool, an entry or a function.
func (t *translator) conditions(owner *value) expr { return and(t.terms(owner.Get("conditions"))...) }

func (t *translator) terms(list *value) (terms []expr) {
	for _, term := range list.OneOrMore() {
		terms = append(terms, t.condition(term))
	}
	return terms
}

func (t *translator) condition(v *value) (e expr) {
	defer func() { t.spend(v, len(e.text)) }()
	if v.Kind() == datapack.List {
		return and(t.terms(v)...)
	}
	switch kind := v.Need("condition").ID(); kind {
	case "all_of":
		return and(t.terms(v.Need("terms"))...)
	case "any_of", "alternative":
		return or(t.terms(v.Need("terms"))...)
	case "inverted":
		return not(t.condition(v.Need("term")))
	case "reference":
		id := v.Need("name").ID()
		if file := t.pack.Find(datapack.Predicates, id); file != nil {
			return expand(t, file, never, t.condition)
		}
		return t.guessedSwitch(v, missingPredicate, id)
	case "killed_by_player":
		return t.builtIn("killed_by_player")
	case "survives_explosion":
		t.builtIn("explosion_radius")
		return expr{text: t.helpers["survives_explosion"], prec: primary, random: true}
	case "random_chance":
		return t.chance(t.real(v.Need("chance")))
	case "random_chance_with_looting":
		return t.risingChance(v.Need("chance").Number(), v.Need("looting_multiplier").Number(), t.level("looting"))
	case "random_chance_with_enchanted_bonus":
		return t.enchantedChance(v)
	case "table_bonus":
		return t.tableBonus(v)
	case "block_state_property":
		return t.blockState(v.Get("properties"))
	case "match_tool", "entity_properties", "location_check", "damage_source_properties":
		return t.predicate(kind, v)
	case "weather_check", "time_check", "entity_scores", "enchantment_active_check":
		return t.switchFor(v)
	case "value_check":
		if kind, _ := provider(v.Need("value")); kind == "uniform" || kind == "binomial" {
			return t.guessedSwitch(v, randomCheck, "")
		}
		return t.switchFor(v)
	default:
		return t.guessedSwitch(v, unknownCondition, kind)
	}
}

func (t *translator) enchantedChance(v *value) expr {
	level := t.level(v.Need("enchantment").ID())
	plain, enchanted := v.Need("unenchanted_chance").Number(), v.Need("enchanted_chance")
	if kind, _ := provider(enchanted); kind == "linear" {
		if start, step := linear(enchanted); start.Equal(plain) { // as most do, it runs straight on to level 0
			return t.risingChance(start, step, level)
		}
	}
	return t.chance(span{low: t.byLevel(enchanted, level).when(compare(level.expr, ">", zero.expr), rate(plain))})
}

func (t *translator) risingChance(start, step num.Num, level amount) expr {
	return t.chance(span{low: rate(start).plus(rate(step).times(level))})
}

func (t *translator) tableBonus(v *value) expr {
	level := t.level(v.Need("enchantment").ID())
	var chances []expr
	for _, p := range v.Need("chances").Items() {
		chances = append(chances, percentage(p.Number()))
	}
	if chances == nil {
		datapack.Abort(diag.Errorf(v.Need("chances").Span, `"chances" must have at least one number`))
	}
	return roll("chance", atom(listOf(chances...).text+"[min("+level.text+", "+strconv.Itoa(len(chances)-1)+") + 1]"))
}

// predicate translates a condition that describes a tool, an entity, a place or a blow.
func (t *translator) predicate(kind string, v *value) expr {
	predicate := v.Get("predicate")
	switch {
	case len(predicate.Members()) == 0:
		return always
	case kind == "match_tool":
		if test, ok := t.toolTest(predicate); ok {
			return test
		}
		if onlySilkTouch(predicate) {
			return t.builtIn("silk_touch")
		}
	case kind == "entity_properties" && v.Need("entity").ID() == "this":
		if flag := predicate.Only("flags").Only("is_on_fire"); flag != nil {
			return is(t.builtIn("on_fire"), flag.True())
		}
		if flag := openWaterTest(predicate); flag != nil {
			return is(t.builtIn("open_water"), flag.True())
		}
	}
	return t.switchFor(v)
}

func is(stat expr, wanted bool) expr {
	if wanted {
		return stat
	}
	return not(stat)
}

// toolTest translates a predicate that tests only which item the tool is.
func (t *translator) toolTest(predicate *value) (_ expr, ok bool) {
	if slices.ContainsFunc(predicate.Members(), func(m *value) bool { return m.Key != "item" && m.Key != "items" && m.Key != "tag" }) {
		return expr{}, false
	}
	var tests []expr
	for _, member := range predicate.Members() {
		var set datapack.Tag
		if member.Key == "tag" {
			set = t.pack.Tag(member.ID())
		} else {
			set = t.pack.ItemSet(member)
		}
		items := t.itemsOf(set, member)
		tool := t.builtIn("tool")
		for _, item := range items {
			t.stats[statKey{builtInStat, "tool"}].tested[item] = true
		}
		tests = append(tests, among(tool, items))
	}
	return and(tests...), true
}

func onlySilkTouch(predicate *value) bool {
	if inner := predicate.Only("predicates"); inner != nil {
		predicate = inner
	}
	tests := predicate.Only("enchantments").OneOrMore()
	if len(tests) != 1 {
		return false
	}
	ids, levels := tests[0].Get("enchantments", "enchantment").OneOrMore(), tests[0].Get("levels")
	if len(ids) != 1 || ids[0].ID() != "silk_touch" {
		return false
	}
	least, most := levels, levels
	if levels.Kind() == datapack.Object {
		least, most = levels.Get("min"), levels.Get("max")
	}
	return !num.One.Less(least.NumberOr(num.One)) && !most.NumberOr(num.One).Less(num.One)
}

// openWaterTest returns what a predicate wants of in_open_water, if it tests no more than that.
func openWaterTest(predicate *value) *value {
	hook := predicate.Only("fishing_hook", "type_specific")
	if len(hook.Members()) == 2 && hook.Get("type") != nil {
		return hook.Get("in_open_water")
	}
	return hook.Only("in_open_water")
}

// itemsOf returns the items of a tag, and owns up to any tags that it lacks.
func (t *translator) itemsOf(tag datapack.Tag, at *value) []string {
	for _, id := range tag.Missing {
		t.assume(missingTag, id, at)
	}
	t.spend(at, 16*len(tag.Items))
	return tag.Items
}
