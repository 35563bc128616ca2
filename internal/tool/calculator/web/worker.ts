// Rolling and solving are done in workers, so that a slow rule never holds the page up.

import { roll } from "../../export/typescript/runtime/calls.js";
import { readProgram } from "../../export/typescript/runtime/data.js";
import type { Program } from "../../export/typescript/runtime/program.js";
import { type Answer, answer } from "./answer.js";
import { type Choices, type Situation, situationOf, triesOf } from "./choices.js";
import { stacksOf } from "./parts.js";
import { Solver } from "./solver.js";
import type { Look, Spec } from "./spec.js";
import { Words } from "./words.js";

/** What a page can ask of a worker. */
class Services {
  private readonly spec: Spec;
  private readonly words: Words;
  private readonly program: Program;
  private readonly solver: Solver;
  private roller?: Situation;

  constructor(spec: Spec) {
    this.spec = spec;
    this.words = new Words(spec);
    this.program = readProgram(spec.data);
    this.solver = new Solver(this.program, spec.memoryless);
  }

  solve({ choices, work }: { choices: Choices; work: number }): Answer {
    return answer(this.spec, this.words, this.solver, situationOf(this.spec, this.program, choices, 1n), triesOf(choices), work);
  }

  /** Rolls go on from one another, with their pity, until one has a seed. */
  roll({ choices, seed }: { choices: Choices; seed?: bigint }): Look {
    if (seed !== undefined || !this.roller) this.roller = situationOf(this.spec, this.program, choices, seed ?? 0n);
    const { sources, effect, rule, args } = this.roller;
    const { words } = this;
    const result = roll(sources.machine, rule, args);
    if (!effect.stacks) return words.look(result, effect.unit);
    const stacks = stacksOf(result, effect.stacks);
    return {
      label: words.list(
        stacks.map(({ item, amount }) => words.look(item).label + (amount === 1 ? "" : ` ×${words.number(amount, "")}`)),
      ),
    };
  }
}

type Service = "solve" | "roll";
type Reply<T> = { result: T } | { error: string };

/** Runs in the worker. Its first message is the spec. */
export function serve(): void {
  let services: Services | undefined;
  self.onmessage = ({ data }: MessageEvent<{ spec: Spec; service: Service; request: never }>) => {
    try {
      services ??= new Services(data.spec);
      postMessage({ result: services[data.service](data.request) });
    } catch (error) {
      postMessage({ error: error instanceof Error ? error.message : String(error) });
    }
  };
}

/** The page's end of a worker, which is started when it is first needed. */
export class Helper {
  private readonly spec: Spec;
  private readonly address: string;
  private worker?: Worker;
  private waiting: ((reply: Reply<never>) => void)[] = [];

  constructor(spec: Spec, address: string) {
    this.spec = spec;
    this.address = address;
  }

  /** Replies come in the order of their requests. */
  ask<S extends Service>(service: S, request: Parameters<Services[S]>[0]): Promise<Reply<ReturnType<Services[S]>>> {
    const spec = this.worker ? undefined : this.spec;
    if (!this.worker) {
      this.worker = new Worker(this.address);
      this.worker.onmessage = ({ data }) => this.waiting.shift()?.(data);
      this.worker.onerror = (event) => this.stop(event.message ?? "the browser would not start a worker");
    }
    this.worker.postMessage({ spec, service, request });
    return new Promise((resolve) => this.waiting.push(resolve));
  }

  /** Ends the work under way, if there is any. Those who wait for it get an error. */
  stop(error = ""): void {
    if (this.waiting.length === 0) return;
    if (this.worker) this.worker.onmessage = null;
    this.worker?.terminate();
    this.worker = undefined;
    for (const resolve of this.waiting.splice(0)) resolve({ error });
  }
}
