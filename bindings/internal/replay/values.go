package main

import (
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/luck-engine/luck"
)

// input is a value that a game passes: as Go takes it, and as the script writes it.
type input struct {
	value   luck.Value
	written string
}

func valueOf(in input) luck.Value { return in.value }
func writtenOf(in input) string   { return in.written }

// maker draws inputs of one type.
type maker func(*rand.Rand) input

func pick[T any](r *rand.Rand, choices ...T) T { return choices[r.IntN(len(choices))] }

func aNumber(r *rand.Rand) input {
	switch r.IntN(6) {
	case 0:
		n := pick(r, r.Int64()>>r.IntN(64), -r.Int64(), 1<<53+1, math.MaxInt64, math.MinInt64)
		return input{luck.Int(n), words("whole", n)}
	case 1:
		n, d := r.Int64N(2000)-500, 1+r.Int64N(1<<r.IntN(62))
		return input{luck.Ratio(n, d), words("ratio", n, d)}
	case 2:
		f := pick(r, r.NormFloat64(), r.Float64()*1e12, float64(float32(0.1)), math.Copysign(0, -1), 1e-300, 1e300, math.NaN(), math.Inf(1))
		return input{luck.Float(f), number(f)}
	}
	f := float64(r.IntN(40))
	return input{luck.Float(f), number(f)}
}

func aCount(r *rand.Rand) input {
	n := r.Int64N(11)
	return input{luck.Int(n), words("whole", n)}
}

func aBool(r *rand.Rand) input {
	b := r.IntN(2) == 0
	return input{luck.Bool(b), truth(b)}
}

// aText has lengths on both sides of those at which the bindings cache a text or change buffers.
func aText(r *rand.Rand) input {
	var s strings.Builder
	for range r.IntN(pick(r, 3, 10, 70)) {
		s.WriteString(pick(r, "a", "B", "z", " ", "\n", `"`, "\x00", "é", "Ж", "钻", "\ufeff", "💎"))
	}
	t := s.String()
	if r.IntN(30) == 0 {
		t = strings.Repeat(t, r.IntN(2000))
	}
	return input{luck.Text(t), text(t)}
}

func anOre(r *rand.Rand) input {
	key := pick(r, "камень", "💎", "💎", "tin")
	return input{luck.Text(key), text(key)}
}

func listOf(item maker) maker {
	return func(r *rand.Rand) input {
		items := make([]input, r.IntN(5))
		for i := range items {
			items[i] = item(r)
		}
		return input{luck.List(each(items, valueOf)...), list(items, writtenOf)}
	}
}

func recordOf(makers map[string]maker) maker {
	return func(r *rand.Rand) input {
		names, values := slices.Sorted(maps.Keys(makers)), map[string]luck.Value{}
		r.Shuffle(len(names), func(i, j int) { names[i], names[j] = names[j], names[i] })
		written := record(names, func(name string) string {
			field := makers[name](r)
			values[name] = field.value
			return field.written
		})
		return input{luck.Record(values), written}
	}
}

var aThing = recordOf(map[string]maker{"name": aText, "lucky": aBool, "sizes": listOf(aNumber)})

// anything is most often of the wrong type.
func anything(r *rand.Rand) input {
	odd := recordOf(map[string]maker{"": aNumber, "名": anything, "__proto__": aBool})
	return pick(r, aNumber, aBool, aText, aThing, listOf(aText), listOf(anything), odd, recordOf(nil))(r)
}

// declaration is a name of calls.luck, with the types of the values that it takes.
type declaration struct {
	name  string
	takes []maker
}

var rules = []declaration{
	{"die", nil}, {"crit", nil}, {"ore", nil}, {"dig", nil}, {"tiles", nil}, {"brittle", nil},
	{"mine", nil}, {"empty", nil}, {"pair", nil},
	{"heaviest", []maker{listOf(anOre)}},
	{"deep", []maker{aNumber}},
	{"is_third", []maker{aNumber}},
	{"last_digits", []maker{aNumber}},
	{"add", []maker{aNumber, aNumber}},
	{"greet", []maker{aText, aBool}},
	{"weigh", []maker{anOre}},
	{"echo", []maker{aThing}},
	{"party", []maker{listOf(aThing)}},
	{"grid", []maker{listOf(listOf(aNumber)), listOf(aText)}},
	{"row", []maker{aNumber, aText, aNumber, aBool, listOf(aNumber), aNumber}},
}

var variables = []declaration{
	{"luck", []maker{aNumber}}, {"speed", []maker{aNumber}}, {"digs", []maker{aNumber}},
	{"blessed", []maker{aBool}}, {"tool", []maker{anOre}},
	{"mined", []maker{listOf(aCount)}}, {"mined", []maker{aCount}}, {"mined.камень", []maker{aCount}}, {`mined["💎"]`, []maker{aCount}},
	{"pouch", []maker{listOf(anOre)}},
}

// inputs draws what a declaration takes, and now and then what it does not.
func (d declaration) inputs(r *rand.Rand) []input {
	return each(d.takes, func(draw maker) input {
		if r.IntN(15) == 0 {
			return anything(r)
		}
		return draw(r)
	})
}
