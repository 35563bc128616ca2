// Turns the program's nodes into closures.

import { control } from "./control.js";
import { fail } from "./error.js";
import type { Compiler, Forms } from "./form.js";
import { lists } from "./lists.js";
import type { Code } from "./machine.js";
import { operators } from "./operators.js";
import type { Node, Program } from "./program.js";
import { random } from "./random.js";

const forms: Forms = { ...operators, ...lists, ...random, ...control };

export function compileProgram(program: Program): void {
  let memos = 0;
  const compiler: Compiler = {
    program,
    newMemo: () => memos++,
    compile<T>(node: Node): Code<T> {
      const form = forms[node.operator] ?? fail(`this runtime has no operator ${node.operator}`, node.place);
      return form(node, compiler) as Code<T>;
    },
  };
  for (const query of program.queries) query.run = compiler.compile(query.body);
}
