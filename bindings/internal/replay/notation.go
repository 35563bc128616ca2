package main

import (
	"encoding/hex"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/luck-engine/luck"
	"github.com/luck-engine/luck/odds"
)

const none = "none"

// These are the mistakes that only a binding lets one make, so Go has no message to compare.
const (
	anyMessage = "*"
	refused    = "error 1 " + anyMessage
	pastLimit  = "error 2 " + anyMessage
	badHandle  = "error 3 " + anyMessage
)

func words(all ...any) string { return strings.TrimSuffix(fmt.Sprintln(all...), "\n") }

func encode(s string) string { return "x" + hex.EncodeToString([]byte(s)) }

func bits(f float64) string { return fmt.Sprintf("%016x", math.Float64bits(f)) }

func counted(items []string) string {
	return strings.Join(append([]string{strconv.Itoa(len(items))}, items...), " ")
}

func number(f float64) string { return "number " + bits(f) }

func text(s string) string { return "text " + encode(s) }

func truth(b bool) string {
	if b {
		return "bool 1"
	}
	return "bool 0"
}

func each[T, U any](all []T, convert func(T) U) []U {
	converted := make([]U, len(all))
	for i, one := range all {
		converted[i] = convert(one)
	}
	return converted
}

func list[T any](items []T, show func(T) string) string { return "list " + counted(each(items, show)) }

func record(names []string, field func(name string) string) string {
	return "record " + counted(each(names, func(name string) string { return words(encode(name), field(name)) }))
}

// fields is a record that no pack wrote, whose names come in alphabetical order.
type fields map[string]string

func (f fields) String() string {
	return record(slices.Sorted(maps.Keys(f)), func(name string) string { return f[name] })
}

func show(v luck.Value) string {
	switch v.Kind() {
	case luck.KindNone:
		return none
	case luck.KindNumber:
		return number(v.Float())
	case luck.KindBool:
		return truth(v.Bool())
	case luck.KindList:
		return list(v.Items(), show)
	case luck.KindRecord:
		return record(v.Fields(), func(name string) string { return show(v.Field(name)) })
	}
	return text(v.Text())
}

func showBuff(b luck.Buff) string {
	return fields{
		"source": text(b.Source), "copy": number(float64(b.Copy)), "event": text(b.Event), "trigger": number(float64(b.Trigger)),
		"stacks": number(float64(b.Stacks)), "left": number(float64(b.Left) / 1e9), "endless": truth(b.Endless),
	}.String()
}

func showNote(n luck.Note) string {
	return fields{"kind": text(n.Kind), "name": text(n.Name), "message": text(n.Message)}.String()
}

func showOutcome(o odds.Outcome) string {
	return fields{"value": show(o.Value), "p": number(o.P), "exact": text(o.Exact().Rat().RatString())}.String()
}

func showOdds(r *odds.Result) string {
	quantiles, sd := fields{}, none
	for percent, value := range r.Quantiles {
		quantiles[strconv.Itoa(percent)] = show(value)
	}
	if r.Mean.Kind() != luck.KindNone {
		sd = number(r.SD)
	}
	return fields{
		"outcomes": list(r.Outcomes, showOutcome), "chance": show(r.True), "never": show(r.Never),
		"mean": show(r.Mean), "sd": sd, "min": show(r.Min), "max": show(r.Max), "quantiles": quantiles.String(),
	}.String()
}

// outcome is the answer of a call, or its error if there is one.
func outcome(answer string, err error) string {
	if err == nil {
		return answer
	}
	status := 1
	if fault, ok := errors.AsType[*luck.Error](err); ok && fault.Limit {
		status = 2
	}
	return words("error", status, encode(err.Error()))
}

// legible decodes a line's texts, and cuts it short, for a person to read.
func legible(line string) string {
	decoded := each(strings.Fields(line), func(word string) string {
		if data, err := hex.DecodeString(word[1:]); word[0] == 'x' && err == nil {
			return fmt.Sprintf("%.200q", data)
		}
		return word
	})
	return fmt.Sprintf("%.2000s", strings.Join(decoded, " "))
}
