// Node's defaults are for throughput. A server is judged by its slowest answers, and by its size.

import { readdirSync } from "node:fs";
import { constants, getPriority, setPriority } from "node:os";
import { setFlagsFromString } from "node:v8";

const LARGE_WORKSPACE_FILES = 2000;

const FLAGS = [
  // A function that has not run lately would be compiled again within some later request.
  "--no-flush-bytecode",
  // After indexing, V8 would take all IR for long-lived, and a request's garbage would outlast the quick collections.
  "--no-allocation-site-pretenuring",
  // A request would wait for helpers that have a low priority.
  "--no-parallel-scavenge",
];

export function favourQuickAnswers(): void {
  for (const flag of FLAGS) setFlagsFromString(flag);
  if (process.platform === "linux") demoteOtherThreads();
}

/** V8 compiles and collects on four threads, which on a machine with few cores push aside the one that answers. */
function demoteOtherThreads(): void {
  const priority = Math.max(getPriority(), constants.priority.PRIORITY_BELOW_NORMAL);
  try {
    for (const thread of readdirSync("/proc/self/task").map(Number)) {
      if (thread !== process.pid) setPriority(thread, priority);
    }
  } catch {
    // A sandbox may allow neither call, and only speed depends on them.
  }
}

/**
 * Left alone, V8 lets the heap of a large machine grow to four times what is in use. Collecting sooner costs pauses,
 * so it is asked for the more, the more there is to hold.
 */
export function fitHeapTo(fileCount: number): void {
  setFlagsFromString(`--heap-growing-percent=${fileCount > LARGE_WORKSPACE_FILES ? 30 : 200}`);
}
