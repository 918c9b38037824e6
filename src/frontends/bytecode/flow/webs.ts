import { memoized } from "../../../platform/memoize.js";
import { groupedBy } from "../grouping.js";
import type { Local, RegisterCode, Step } from "../register-code.js";
import { indexAt } from "./blocks.js";
import type { Effort } from "./effort.js";
import { Value, type Values, type Web } from "./values.js";

/**
 * Splits registers into variables. Values that meet in a merge, or that debug information gives one name, share one.
 * A value that the source did not name, as far as we can tell, is read as a temporary.
 */
export function formWebs(code: RegisterCode, values: Values, effort: Effort): void {
  const { steps, locals, firstStackRegister } = code;
  for (const merge of values.merges) {
    merge.isVariable = true;
    for (const input of merge.inputs ?? []) unite(webOf(merge), webOf(input));
  }
  if (locals.length > 0) {
    nameWebs(code, values, effort);
  } else if (firstStackRegister !== undefined) {
    for (const value of [...values.parameters, ...values.results]) {
      if (!value || value.register >= firstStackRegister) continue;
      const made = steps[value.index - 1];
      const isCompilers = made?.op === "caught" || (made?.op === "invoke" && made.member.name === "iterator");
      if (isCompilers && !value.web) continue;
      webOf(value);
      value.isVariable = true;
    }
  }
}

function nameWebs({ steps, locals, firstStackRegister }: RegisterCode, values: Values, effort: Effort): void {
  const byRegister = groupedBy(locals, ({ register }) => [register]);
  const localAt = (register: number, offset: number): Local | undefined => {
    const candidates = byRegister.get(register);
    effort.spend(candidates?.length ?? 0);
    return candidates?.find(({ start, end }) => start <= offset && offset < end);
  };
  const named = new Map<Local, Value>();
  const name = (value: Value, local: Local | undefined): void => {
    if (!local) return;
    const web = unite(webOf(value), webOf(memoized(named, local, () => value)));
    web.local ??= local;
  };

  for (const parameter of values.parameters) name(parameter, localAt(parameter.register, 0));
  for (let index = 0; index < steps.length; index++) {
    const step = steps[index] as Step;
    for (const source of values.sources[index] ?? [])
      if (source.inputs) name(source, localAt(source.register, step.offset));
    const result = values.results[index];
    if (!result || !byRegister.has(result.register)) continue;
    // A name starts to hold after the instruction that assigns it. A cast in place assigns nothing.
    const local = localAt(result.register, steps[indexAt(steps, step.offset + 1)]?.offset ?? -1);
    if (!(step.op === "cast" && step.sources[0] === step.target && local && local.start <= step.offset))
      name(result, local);
  }
  for (const web of new Set([...named.values()].map(webOf))) for (const value of web.values) value.isVariable = true;

  if (firstStackRegister !== undefined) return;
  // DEX may read a constant as something else before or after its register has a name.
  for (const [index, sources] of values.sources.entries()) {
    for (const [slot, { step, register, isVariable, index: at }] of sources.entries()) {
      if (isVariable && step?.op === "const" && !localAt(register, steps[index]?.offset ?? 0))
        sources[slot] = new Value(register, at, step);
    }
  }
}

function webOf(value: Value): Web {
  value.web ??= { values: [value], local: undefined };
  return value.web;
}

function unite(first: Web, second: Web): Web {
  if (first === second) return first;
  const [larger, smaller] = first.values.length >= second.values.length ? [first, second] : [second, first];
  for (const value of smaller.values) {
    value.web = larger;
    larger.values.push(value);
  }
  larger.local ??= smaller.local;
  return larger;
}
