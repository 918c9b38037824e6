import { setFlagsFromString } from "node:v8";

const LARGE_WORKSPACE_FILES = 2000;

/**
 * Left alone, V8 lets the heap of a large machine grow to four times what is in use. Collecting sooner costs pauses,
 * so it is asked for the more, the more there is to hold.
 */
export function fitHeapTo(fileCount: number): void {
  setFlagsFromString(`--heap-growing-percent=${fileCount > LARGE_WORKSPACE_FILES ? 30 : 200}`);
  // A function that has not run lately would be compiled again within some later request.
  setFlagsFromString("--no-flush-bytecode");
}
