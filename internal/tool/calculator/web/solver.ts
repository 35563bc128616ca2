// Finds exact odds. It compiles a program as the runtime does, but for the parts that it can take as one draw.

import { control } from "../../export/typescript/runtime/control.js";
import { refuse } from "../../export/typescript/runtime/error.js";
import type { Compiler, Forms } from "../../export/typescript/runtime/form.js";
import { lists } from "../../export/typescript/runtime/lists.js";
import type { Code, Machine } from "../../export/typescript/runtime/machine.js";
import { add, bitLength, type Num, reduced } from "../../export/typescript/runtime/number.js";
import { outcomesOf } from "../../export/typescript/runtime/odds.js";
import { operators } from "../../export/typescript/runtime/operators.js";
import type { Node, Program, Rollable } from "../../export/typescript/runtime/program.js";
import { random } from "../../export/typescript/runtime/random.js";
import { Urn } from "../../export/typescript/runtime/urn.js";
import { compare, identity, type List, type Value } from "../../export/typescript/runtime/value.js";

const forms: Forms = { ...operators, ...lists, ...random, ...control };

/** Values with whole weights. */
type Weighed = [value: Value, weight: bigint][];

/** A function of a list that can take it item by item. Without a start, it starts with the first. */
interface Fold {
  start?: Value;
  step(so: Value, item: Value): Value;
}

const sum: Fold = { start: 0, step: (so, x) => add(so as Num, x as Num) };
const folds = new Map<string, Fold>([
  ["sum", sum],
  ["count", { start: 0, step: (so, x) => (so as number) + Number(x) }],
  ["any", { start: false, step: (so, x) => so || x }],
  ["all", { start: true, step: (so, x) => so && x }],
  ["max", { step: (so, x) => (compare(x, so) > 0 ? x : so) }],
  ["min", { step: (so, x) => (compare(x, so) < 0 ? x : so) }],
]);

// The work of a way besides that of its rule, of a step of a rule, and of merging two weights.
const workOfWay = 200;
const workOfStep = 20;
const workOfMerge = 10;

// Past these, fractions are slow to reduce, and recursion may not end.
const mostBits = 1024;
const deepest = 50;

/** A sample then gives the figures, or words the mistake. */
const giveUp = (): never => refuse("this is too much work");

const within = (node: Node): Node[] => [node, ...node.operands.flatMap(within)];

export class Solver {
  private readonly program: Program;
  private readonly solved = new Map<Code | Node, Map<unknown, { values: List; urn: Urn; work: number }>>();
  private workLeft = 0;
  private depth = 0;

  /** Each call of a memoryless rule is one draw, and so is a fold of items that draw and set nothing. That spares most ways. */
  constructor(program: Program, memoryless: number[]) {
    this.program = program;
    const codes = new Map<Node, Code>();
    let memos = 0;
    const compiler: Compiler = {
      program,
      newMemo: () => memos++,
      compile: <T>(node: Node): Code<T> => {
        if (!codes.has(node)) {
          const plain = (forms[node.operator] ?? giveUp())(node, compiler);
          codes.set(node, whileSolving(this.shortcut(node, compiler), plain));
        }
        return codes.get(node) as Code<T>;
      },
    };
    for (const query of program.queries) query.run = compiler.compile(query.body);
    for (const { query, params } of memoryless.map((index) => program.rules[index])) {
      const { run } = query;
      const asOneDraw: Code = (m) => this.draw(m, run, m.stack.slice(m.frame, m.frame + params.length), () => this.weigh(m, run));
      query.run = whileSolving(asOneDraw, run);
    }
  }

  /** Forgets what was solved for another actor. It counts work and not time, so that an address gives the same figures everywhere. */
  begin(work: number): void {
    this.solved.clear();
    this.workLeft = work;
  }

  spend(work: number): void {
    this.workLeft -= work;
    if (this.workLeft < 0) giveUp();
  }

  /** Returns each result of some code with its probability. */
  everyWay(start: Machine, code: Code, slots: number, locals: List): { value: Value; p: Num }[] {
    const run: Code = (m) => {
      const value = code(m);
      this.spend(workOfWay + m.work + workOfStep * m.steps);
      return value;
    };
    try {
      if (++this.depth > deepest) giveUp();
      return outcomesOf(start, { query: { slots, run } } as Rollable, locals);
    } finally {
      this.depth--;
    }
  }

  /** Solves some code with the locals of the call that is under way. */
  private weigh(m: Machine, code: Code): Weighed {
    const outcomes = this.everyWay(m, code, m.top - m.frame, m.stack.slice(m.frame, m.top));
    const weights = new Urn(
      outcomes.map(({ p }) => p),
      false,
    ).wholeWeights();
    return outcomes.map(({ value }, i) => [value, weights[i]]);
  }

  /** Draws from the odds of a part, which are solved once for each list of inputs. */
  private draw(m: Machine, part: Code | Node, inputs: List, solve: () => Weighed): Value {
    const [known, id] = [this.solved.get(part) ?? new Map(), identity(inputs)];
    if (!known.has(id)) {
      const all = solve();
      const urn = new Urn(
        all.map(([, weight]) => reduced(weight)),
        false,
      );
      this.solved.set(part, known.set(id, { values: all.map(([value]) => value), urn, work: 2 * bitsOf(all) }));
    }
    const { values, urn, work } = known.get(id);
    this.spend(work);
    return values[m.chooser.pick(urn)];
  }

  private fold({ start, step }: Fold, length: Value, itemAt: (i: number) => Weighed): Weighed {
    if (typeof length !== "number" || length < (start === undefined ? 1 : 0)) return giveUp();
    let all: Weighed = start === undefined ? itemAt(0) : [[start, 1n]];
    for (let i = start === undefined ? 1 : 0; i < length; i++) {
      const [items, merged] = [itemAt(i), new Map<unknown, Weighed[0]>()];
      this.spend(workOfMerge * all.length * items.length);
      for (const [so, soWeight] of all) {
        for (const [item, weight] of items) {
          const value = step(so, item);
          const id = identity(value);
          merged.set(id, [value, (merged.get(id)?.[1] ?? 0n) + soWeight * weight]);
        }
      }
      all = [...merged.values()];
      if (bitsOf(all) > mostBits) giveUp();
    }
    return all;
  }

  private shortcut(node: Node, c: Compiler): Code | undefined {
    const [first] = node.operands;
    if (node.operator === "dice" && first.value !== 1) return this.dice(node, c);
    const fold = folds.get(node.operator);
    if (!fold || !["of", "for"].includes(first.operator) || first.operands.length > 2) return undefined;
    const used = [...this.operatorsOf(first.operands[1])];
    if (!used.some((name) => name in random) || used.some((name) => name.startsWith("set") || name === "draw from a bag"))
      return undefined;
    const [over, item] = first.operands.map((operand) => c.compile(operand));
    const isOwn = (slot: number): boolean => first.operator === "for" && slot === first.slot;
    const locals = within(first.operands[1]).filter(({ operator, slot }) => operator === "local" && !isOwn(slot));
    return (m) => {
      const given = over(m);
      m.spend(m.cells.length, node.place);
      return this.draw(m, node, [given, m.cells, locals.map(({ slot }) => m.stack[m.frame + slot])], () => {
        let each: Weighed | undefined;
        if (first.operator === "of") return this.fold(fold, given, () => (each ??= this.weigh(m, item)));
        return this.fold(fold, (given as List).length, (i) => {
          m.stack[m.frame + first.slot] = (given as List)[i];
          return this.weigh(m, item);
        });
      });
    };
  }

  private dice(node: Node, c: Compiler): Code {
    const codes = node.operands.map((operand) => c.compile(operand));
    return (m) => {
      const [count, sides] = codes.map((code) => code(m));
      return this.draw(m, node, [count, sides], () => {
        if (typeof sides !== "number" || sides < 1) return giveUp();
        this.spend(workOfWay * sides);
        const faces = Array.from({ length: sides }, (_, i): Weighed[0] => [i + 1, 1n]);
        return this.fold(sum, count, () => faces);
      });
    };
  }

  /** Returns those in a node, and in all the rules that it calls. */
  private operatorsOf(root: Node): Set<string> {
    const [bodies, names] = [new Set([root]), new Set<string>()];
    for (const body of bodies) {
      for (const { operator, target } of within(body)) {
        names.add(operator);
        if (operator === "call") bodies.add(this.program.rules[target].query.body);
      }
    }
    return names;
  }
}

const bitsOf = (all: Weighed): number => bitLength(all.reduce((total, [, weight]) => total + weight, 0n));

/** A real roll goes the plain way, so that it is the game's. */
const whileSolving = (shortcut: Code | undefined, plain: Code): Code =>
  shortcut ? (m) => (m.chooser === m.draws ? plain(m) : shortcut(m)) : plain;
