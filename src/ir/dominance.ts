import { derived } from "../platform/memoize.js";
import type { Body, Instruction, InstructionOf } from "./instructions.js";

/** The instructions that run before `instruction` on every way to it, nearest first. */
export function dominatorsOf(body: Body, instruction: Instruction): Instruction[] {
  const immediate = derived(body, immediateDominators);
  const dominators: Instruction[] = [];
  for (let at = immediate.get(instruction); at; at = immediate.get(at)) dominators.push(at);
  return dominators;
}

/** The sides of branches that the instruction sits in, outermost first. */
export function branchesAround(body: Body, instruction: Instruction): InstructionOf<"assume">[] {
  return dominatorsOf(body, instruction)
    .filter((dominator) => dominator.op === "assume")
    .reverse();
}

/** The heads of the loops that the instruction sits in, innermost first. */
export function loopsAround(body: Body, { index }: Instruction): Instruction[] {
  const closesAfter = (head: Instruction): boolean => head.predecessors.some((end) => end.index >= index);
  return body.instructions.filter((head) => head.op === "join" && head.index < index && closesAfter(head)).reverse();
}

/**
 * The iterative algorithm of Cooper, Harvey and Kennedy. It relies on a body's order, in which only back edges lead
 * to an earlier instruction. Unreachable instructions get no entry.
 */
function immediateDominators(body: Body): Map<Instruction, Instruction> {
  const immediate = new Map<Instruction, Instruction>();
  const common = (first: Instruction, second: Instruction): Instruction => {
    let [earlier, later] = [first, second];
    while (earlier !== later) {
      if (earlier.index > later.index) [earlier, later] = [later, earlier];
      later = immediate.get(later) ?? earlier;
    }
    return earlier;
  };
  for (let changed = true; changed; ) {
    changed = false;
    for (const instruction of body.instructions) {
      const reached = instruction.predecessors.filter((other) => other.op === "entry" || immediate.has(other));
      if (reached.length === 0) continue;
      // From the last, so that a long chain of tests is climbed once.
      const dominator = reached.reduceRight(common);
      changed ||= immediate.get(instruction) !== dominator;
      immediate.set(instruction, dominator);
    }
  }
  return immediate;
}
