package lsp

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/sample"
	"github.com/luck-engine/luck/internal/show"
	"github.com/luck-engine/luck/internal/solve"
	"github.com/luck-engine/luck/internal/study"
)

// impatience divides the work that the command would spend, since someone is waiting.
const impatience = 10

// odds is the answer to a question, or why there is none.
type odds struct {
	study.Result
	err error
	// settings are what the answer rests on, such as luck = 0.
	settings []string
	borrows  bool
}

// oddsOf returns those of a rule or a bag.
func (p *pack) oddsOf(ctx context.Context, name string) odds {
	sound := p.sound()
	if sound == nil || sound.prog.ByName[name] == nil {
		return p.unloaded()
	}
	q := question{text: name}
	if rule, ok := sound.prog.ByName[name].(*ir.Rule); ok {
		var needed []string
		for _, param := range rule.Params {
			if param.Default.Kind() == ir.Never {
				needed = append(needed, param.Name)
			}
		}
		if q.params = rule.Params; needed != nil {
			return odds{err: fmt.Errorf("the odds depend on %s", show.Listed(needed, "and", 4))}
		}
	}
	return sound.answer(ctx, q)
}

// oddsAt returns those of the expression in a span.
func (p *pack) oddsAt(ctx context.Context, at diag.Span) odds {
	// The first test spares a second load, for the line that is being typed.
	if slices.ContainsFunc(p.mistakes, func(mistake *diag.Error) bool { return encloses(at, mistake.Span) }) || p.sound() == nil {
		return p.unloaded()
	}
	sound := p.sound()
	at, kept := sound.find(at)
	if !kept {
		return p.unloaded()
	}
	q, err := sound.questionAt(at)
	if err != nil {
		return odds{err: err}
	}
	return sound.answer(ctx, q)
}

// unloaded is the answer for what rests on a mistake.
func (p *pack) unloaded() odds {
	if len(p.mistakes) == 1 {
		return odds{err: fmt.Errorf("no odds until %s is mended", placeOf(p.mistakes[0].Span))}
	}
	return odds{err: errors.New("no odds until the mistakes that it rests on are mended")}
}

// answer stops as soon as the request is cancelled, or the pack is outdated.
func (p *pack) answer(ctx context.Context, q question) (o odds) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(p.ctx, cancel)()
	if err := cmp.Or(ctx.Err(), p.ctx.Err()); err != nil {
		return odds{err: err}
	}
	scene := study.Scene{
		Pack: p.runnable(), Limits: solve.Limits{Work: solve.DefaultWork / impatience},
		Estimates: study.Estimates{Allowed: true, Options: sample.Options{Work: sample.DefaultWork / impatience}},
	}
	var given study.At
	if q.promise != nil {
		for _, setting := range q.promise.Given {
			given = append(given, setting.With(setting.Value()))
		}
		scene.After = q.promise.After
	}
	if o.Result, o.err = scene.Answer(ctx, q.text, given); o.err != nil {
		if !errors.Is(o.err, context.Canceled) {
			o.err = errors.New("no odds: " + diag.All(o.err)[0].Message)
		}
		return o
	}
	o.settings, o.borrows = p.settings(q, o.Query.Body, given), q.borrows
	return o
}

// settings lists what a promise gives, or else the defaults that an expression reads.
func (p *pack) settings(q question, body *ir.Node, given study.At) (all []string) {
	if q.promise != nil && len(given)+len(q.promise.After) > 0 {
		var parts []string
		if len(given) > 0 {
			parts = append(parts, given.String())
		}
		if steps := q.promise.After; len(steps) > 0 {
			parts = append(parts, "the end of "+show.Source(steps[0].Span.To(steps[len(steps)-1].Span)))
		}
		return parts
	}
	read := slices.Clone(q.params)
	for _, index := range body.Stats {
		read = append(read, p.prog.Stat(int(index)))
	}
	var bags []string
	for _, cell := range body.Reads {
		if v, ok := p.prog.Cell(int(cell)).(*ir.Var); ok {
			read = append(read, v)
		} else {
			bags = []string{"a full bag"}
		}
	}
	for _, v := range read {
		all = append(all, v.Name+" = "+diag.Shorten(show.FormatOfVar(v).Value(v.Default), 30))
	}
	return append(all, bags...)
}

// sentence gives the odds on one line.
func (o odds) sentence() string {
	if o.err != nil {
		return o.err.Error()
	}
	text := o.headline()
	if o.Accuracy != study.Exact {
		text += " (" + o.Accuracy.String() + ")"
	}
	if len(o.settings) > 0 {
		text += " at " + show.Listed(o.settings, "and", 3)
	}
	return diag.Printable(text)
}

func (o odds) headline() string {
	const most = 6
	format := show.FormatOf(o.Query.Body)
	name := func(v ir.Value) string { return diag.Shorten(format.Value(v), 30) }
	switch {
	case o.MayNotEnd():
		return "may never end"
	case o.Accuracy == study.Exact && o.Dist != nil && o.Dist.Len() == 1 && o.Query.Body.Random:
		return "always " + name(o.Dist.Value(0))
	case o.Accuracy == study.Exact && o.Dist != nil && o.Dist.Len() == 1:
		return name(o.Dist.Value(0))
	case o.IsCertain():
		estimate, _ := format.Bounded(o.Answer, 4)
		return estimate
	}
	measures := study.Headlines([]study.Result{o.Result}, most)
	cut := len(measures) > 0 && measures[0].Statistic == study.ChanceOf && o.Dist.Len() > len(measures)
	if cut && (o.Type.Kind == ir.List || o.Type.Kind == ir.Record) { // a few of these, shortened, would say nothing
		if o.Accuracy == study.Exact {
			return show.Counted(o.Dist.Len(), "outcome")
		}
		return "at least " + show.Counted(o.Dist.Len(), "outcome")
	}
	var parts []string
	for _, m := range measures {
		figure := m.Figures[0]
		switch {
		case figure.Kind() != ir.Number:
			parts = append(parts, "mean not known")
		case m.Statistic == study.ChanceOf:
			percent, _ := show.Chance(figure)
			parts = append(parts, name(m.Outcome)+" "+percent)
		case m.Statistic == study.Success:
			percent, aside := show.Chance(figure)
			parts = append(parts, strings.TrimSuffix(percent+", "+aside, ", "))
		default:
			mean, _ := show.Format(m.Unit).Estimate(figure, 4)
			parts = append(parts, strings.Join(slices.Concat([]string{"mean"}, m.Fields, []string{mean}), " "))
		}
	}
	switch s := o.Summary; {
	case s != nil && o.Accuracy == study.Exact && s.Min.Kind() == ir.Number && s.Max.Kind() == ir.Number:
		parts = append(parts, "from "+format.Number(s.Min.Num())+" to "+format.Number(s.Max.Num()))
	case cut:
		parts = append(parts, "…")
	}
	return strings.Join(parts, ", ")
}
