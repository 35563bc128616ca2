package diff

import (
	"strconv"
	"strings"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/show"
)

func (p phrasing) keyword(info *ir.Info) string {
	return map[string]string{
		"rule": p.phrase("rule"), "bag": p.phrase("bag"), "stat": p.phrase("stat"),
		"state": p.phrase("state"), "table": p.phrase("table"), "source": p.phrase("source"),
	}[info.Keyword]
}

// introduce describes what only one pack has.
func (c *comparer) introduce(decl ir.Decl, side int) (v verdict) {
	info := decl.About()
	doc := diag.Printable(strings.Join(strings.Fields(c.Doc(info)), " "))
	switch {
	case side == older && info.Keyword != "source":
		v.say(c.phrase("This {0} is gone.", c.keyword(info)))
		return v
	case side == older:
		v.say(c.phrase("This source is gone, with all that it gave."))
	case doc == "":
		v.say(c.phrase("A new {0}.", c.keyword(info)))
	default:
		v.say(doc)
	}
	switch decl := decl.(type) {
	case *ir.Var:
		v.say(c.phrase("Default: {0}.", c.label(show.FormatOfVar(decl), decl.Default)))
		if decl.Domain.Limited || decl.Domain.Items != nil {
			v.say(c.phrase("Limits: {0}.", c.limits(&decl.Domain, show.FormatOfVar(decl))))
		}
	case *ir.Table:
		if decl.Len() > 0 {
			v.say(c.phrase("Rows: {0}.", c.and(c.labels("", decl.Rows.Items()...))))
		}
	case *ir.Source:
		v.sentences = append(v.sentences, c.describeEffects(decl)...)
		if decl.Ranks > 1 {
			v.say(c.phrase("Top rank: {0}.", strconv.Itoa(decl.Ranks)))
		}
		if decl.Copies > 1 {
			v.say(c.phrase("Most copies: {0}.", strconv.Itoa(decl.Copies)))
		}
		v.at = atRank(decl, 1)
	default:
		v.sentences = append(v.sentences, c.byDefault(asRule(decl), side, doc != "")...)
	}
	return v
}

// byDefault sums up what a rule gives, where that is short and adds to its docs.
func (c *comparer) byDefault(rule *ir.Rule, side int, hasDocs bool) []string {
	isChest, kind := c.packs[side].Stacks(rule) != nil, rule.Body.Type.Key().Kind
	if rule.NeedsArguments() || !isChest && (kind == ir.Record || kind == ir.List) {
		return nil
	}
	probe := c.packs[side].Probe()
	defer probe.Close()
	probe.ByItem = isChest
	switch d, err := probe.Results(c.ctx, rule, nil); {
	case err == nil && isChest:
		return []string{c.phrase("By default it gives {0}.", c.dropsOverview(d))}
	case err == nil && (!hasDocs || d.Len() > 1):
		return []string{c.phrase("By default: {0}.", c.overview(show.Format(rule.Unit), d))}
	}
	return nil
}
