import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import test from "node:test";
import oniguruma from "vscode-oniguruma";
import textmate from "vscode-textmate";

const read = (path) => readFileSync(new URL(path, import.meta.url), "utf8");

await oniguruma.loadWASM(readFileSync(createRequire(import.meta.url).resolve("vscode-oniguruma/release/onig.wasm")));
const { contributes } = JSON.parse(read("package.json"));
const [{ scopeName, path }] = contributes.grammars;
const grammar = await new textmate.Registry({
  onigLib: Promise.resolve(oniguruma),
  loadGrammar: async () => textmate.parseRawGrammar(read(path), path),
}).loadGrammar(scopeName);

// Gives each piece of the text with its innermost scope.
function pieces(text) {
  let state = textmate.INITIAL;
  return text.split(/\r?\n/).flatMap((line) => {
    const { tokens, ruleStack } = grammar.tokenizeLine(line, state);
    state = ruleStack;
    return tokens.map((t) => ({ text: line.slice(t.startIndex, t.endIndex), scope: t.scopes.at(-1) }));
  });
}

// For each scope: texts, and all the pieces of them that have it.
const cases = {
  "comment.line.documentation": [["  ## Doc\nx ## not doc", "## Doc"]],
  "comment.line.number-sign": [
    ['"#fff" # one', "# one"],
    ["| #fff | a \\| # b | # c \\| d", "# c \\| d"],
  ],
  "storage.modifier": [["override rule a = override", "override"]],
  "storage.type": [
    ['game "A"\nstat stat = 1\nevent a\nexpect(a)\nexpect -a < 0', "game", "stat", "event", "expect", "expect"],
    ["rule a {\n  let b = 1\n  source in c\n  expect += 1\n  state: 2\n  rule\n}", "rule", "let"],
  ],
  "entity.name.function": [["rule удача(a) = heal(a) + max(a)", "удача", "heal"]],
  "entity.name.function.decorator": [['@luck\n@name.pt-BR "Sorte"', "@luck", "@name.pt-BR"]],
  "entity.name.type": [["table ores\nsource clover {}", "ores", "clover"]],
  "support.function": [["max(max, x.max, maximum(1), chance(5%))", "max", "chance"]],
  "keyword.control": [["if iffy then x.if else { pick: pick y in z by 1 }", "if", "then", "else", "pick", "by"]],
  "keyword.operator.word": [["not a and 3 of b mod order", "not", "and", "of", "mod"]],
  "keyword.operator": [["1..n // -2 >= 3 => x *= 1", "..", "//", "-", ">=", "=>", "*="]],
  "keyword.other": [
    ["stat step = step in step..6 step step", "step"],
    ["@explore step\nrule a = if  about then every else not  from"],
    ["table with with blank as ranges blank 0 with tags as list in t", "with", "as", "blank", "with", "as"],
    ['table from from "a.xlsx" sheet "A" numbered', "from", "sheet", "numbered"],
    ['table data from "a.csv" header 1 data 4\ntable header columns data, header', "from", "header", "data", "columns"],
    ["source s ranks 4 copies 3 { on shot every 5 until hit stacks 2 {} }", "ranks", "copies", "on", "every", "until", "stacks"],
    ["  after [1s][rank] without hit { on += 1; after *= 2 }", "after", "without"],
    ["expect f(x) about 2% given a = true after hit\nexpect a rises with b", "about", "given", "after", "rises with"],
    ["scenario s lasting 1h {\n  about every 2s: a\n  at 1s: at = 1\n}", "lasting", "about every", "at"],
    ["rule a = [d6 while while, pick x in y take 2 distinct distinct]\nstate per = 0 per per", "while", "distinct", "per"],
    ['  at end { fire fire; equip "a"; tally x as "y" }\n  at end + 1: tally', "at end", "fire", "equip", "tally", "as", "at"],
    ["expect a over 9 runs\nsource s { on hit cooldown cooldown {} }", "over", "runs", "on", "cooldown"],
  ],
  "variable.other.property": [["{ in: a.by, d6: 1..n }\nevery wait: hit", "in", "by", "d6"]],
  "variable.other": [["d6x d भाग्य cafe\u0301 true_luck", "d6x", "d", "भाग्य", "cafe\u0301", "true_luck"]],
  "constant.numeric.dice": [["d20 + 3d6 + d6x + mod6", "d20", "3d6"]],
  "constant.numeric": [
    ["1..6 + 1_000.5 + 5% + 500ms + 2min + x2", "1", "6", "1_000.5", "5%", "500ms", "2min"],
    ["| -3 | 1/128 | 1 in 300 | 20-45 | tier 2 | 5% |", "-3", "1/128", "1 in 300", "5%"],
  ],
  "constant.language.boolean": [["true or x.false\n| false | true story |", "true", "false"]],
  "constant.character.escape": [['"\\"\\u00e9\\\\" + x\n| a \\| b |', '\\"', "\\u00e9", "\\\\", "\\|"]],
  "invalid.illegal.escape": [['"C:\\games"', "\\g"]],
  "string.quoted.double": [['"open\nrule a\n| 6" nail | b |', '"', "open"]],
};

for (const [scope, examples] of Object.entries(cases)) {
  test(scope, () => {
    for (const [text, ...want] of examples) {
      const got = pieces(text).filter((p) => p.scope === `${scope}.luck`).map((p) => p.text);
      assert.deepEqual(got, want, `in ${JSON.stringify(text)}: ${JSON.stringify(got)}`);
    }
  });
}

test("a whole pack has only brackets and separators left plain", () => {
  for (const { text, scope } of pieces(read("../../internal/syntax/testdata/everything.luck"))) {
    assert.doesNotMatch(scope, /^invalid/);
    if (scope === scopeName) assert.match(text, /^[\s()[\]{},;:]*$/);
  }
});

test("the extension comments lines as the language does", () => {
  const { comments } = JSON.parse(read(contributes.languages[0].configuration));
  assert.match(pieces(`${comments.lineComment} note`)[0].scope, /^comment/);
});
