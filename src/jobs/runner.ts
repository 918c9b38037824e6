import { mkdirSync } from "node:fs";
import { resolve } from "node:path";
import { UserError } from "../platform/errors.js";
import { DEFAULT_BUDGET, type Executor, type Job, type Outcome, type Request } from "./job.js";
import { prepareOutputFolder } from "./output-folder.js";
import { perform } from "./perform.js";

/** The folder in the output folder that belongs to this layer. */
const STORE = ".cipherpath";

/** With none of the first four, all jobs run in this process, and have no budget. */
export interface RunOptions {
  /** How many workers to start. The default is one for each core. */
  readonly jobs?: number | undefined;
  /** The seconds that one input may take. */
  readonly timeout?: number | undefined;
  /** The megabytes that one input's worker may take. */
  readonly memory?: number | undefined;
  /** The URL of a Redis server, whose workers then run the jobs. */
  readonly queue?: string | undefined;
  /** The folder that keeps each input's result, for a later run to reuse. */
  readonly out?: string | undefined;
  /** Is told before the first input of a pass, and after each. */
  readonly onProgress?: ((finished: number, total: number) => void) | undefined;
  /** Is told why a queue is not moving. */
  readonly onNotice?: ((message: string) => void) | undefined;
}

/** Starts the jobs in their order, and tells of each outcome as it comes. An input that is skipped stops no other. */
export type RunJobs = <Result>(
  jobs: readonly Job<Result>[],
  onOutcome: (outcome: Outcome<Result>, job: Job<Result>) => void,
) => Promise<void>;

/** Lends `use` a way to run jobs. All its passes share one set of workers, which ends with it. */
export async function withRunner<Value>(options: RunOptions, use: (run: RunJobs) => Promise<Value>): Promise<Value> {
  const { jobs: workers, timeout, memory, queue, out, onProgress } = options;
  const store = out === undefined ? undefined : openStore(out);
  const budget = { seconds: timeout ?? DEFAULT_BUDGET.seconds, megabytes: memory ?? DEFAULT_BUDGET.megabytes };
  const isUnwatched = [workers, timeout, memory, queue].every((option) => option === undefined);
  let executor: Executor | undefined;

  const run: RunJobs = async <Result>(
    jobs: readonly Job<Result>[],
    onOutcome: (outcome: Outcome<Result>, job: Job<Result>) => void,
  ) => {
    if (jobs.length === 0) return;
    const isLone = jobs.length === 1 && !jobs[0]?.kind.needsWorker && memory === undefined && queue === undefined;
    if (!isUnwatched && !isLone) executor ??= await openExecutor(options, store);

    const waiting = jobs.values();
    let finished = 0;
    const takeTurns = async (): Promise<void> => {
      for (const job of waiting) {
        const { kind, name, input } = job;
        const request: Request = { kind: kind.name, name, input, budget, store };
        const outcome = await (executor ? executor.perform(request) : perform(kind, request, !isUnwatched));
        onOutcome(outcome as Outcome<Result>, job);
        finished += 1;
        onProgress?.(finished, jobs.length);
      }
    };
    onProgress?.(0, jobs.length);
    await Promise.all(Array.from({ length: Math.min(executor?.capacity ?? 1, jobs.length) }, takeTurns));
  };
  try {
    return await use(run);
  } finally {
    await executor?.close();
  }
}

function openStore(out: string): string {
  const store = resolve(out, STORE);
  prepareOutputFolder(out, () => mkdirSync(store, { recursive: true }));
  return store;
}

async function openExecutor({ jobs, queue, onNotice }: RunOptions, store: string | undefined): Promise<Executor> {
  if (queue === undefined) return new (await import("./pool.js")).Pool(jobs);
  if (store === undefined) throw new UserError("--queue needs --out, a folder that the workers share");
  const { Dispatcher } = await import("./queue/dispatcher.js");
  return Dispatcher.open(queue, store, onNotice ?? (() => {}));
}
