import type { Body, Instruction } from "../../ir/instructions.js";
import type { Constant } from "../../platform/declarations.js";
import type { JavaType } from "../../platform/java-type.js";

/** A value that one of the project's `.properties` files gives to a key. */
export interface Property {
  readonly value: string;
  readonly path: string;
  readonly line: number;
  /** The UTF-16 offsets of the key. */
  readonly start: number;
  readonly end: number;
}

/** The key's values in the files of this name. Absent if the project has no such file. */
export type PropertyLookup = (resource: string, key: string) => readonly Property[] | undefined;

export type Step = { readonly body: Body; readonly at: Instruction } | { readonly property: Property };

/** What a collection holds under a key or at a position, or somewhere unknown. */
export interface Part {
  readonly key: Constant | undefined;
  readonly values: readonly Value[];
}

/** One thing that an operand may hold. */
export interface Value {
  /**
   * A `constant` is the same in every run, a `guessable` value comes from a generator that is not secure, and a
   * `cyclic` one depends on itself, as a counter does. `unknown` is none of these, and is never taken for safe.
   */
  readonly kind: "constant" | "guessable" | "cyclic" | "unknown";
  /** Of a constant that could be worked out. The bytes or characters of a string keep its text. */
  readonly exact?: Constant | null | undefined;
  /** How a string begins, when the rest is not known. */
  readonly prefix?: string | undefined;
  readonly length?: number | undefined;
  /** A new array that nothing has filled. */
  readonly isBlank?: boolean;
  readonly parts?: readonly Part[];
  /** The name of the file that a stream reads, or that properties were loaded from. */
  readonly resource?: string | undefined;
  /** Where it has been, from its origin on. */
  readonly trail: readonly Step[];
}

export const UNKNOWN_VALUE: Value = { kind: "unknown", trail: [] };

/** What is made from no data, such as a new digest or a decoder, or from none but empty strings. */
const EMPTY: Value = { kind: "constant", exact: "", trail: [] };

/** Few enough that the combinations of several inputs stay cheap. */
const MAX_ALTERNATIVES = 24;

/** Spelled out, since spreading objects of many shapes is slow, and makes yet more shapes. */
export const withTrail = (
  { kind, exact, prefix, length, isBlank, parts, resource }: Value,
  trail: readonly Step[],
): Value => ({ kind, exact, prefix, length, isBlank, parts, resource, trail });

export const holdsPrimitives = (type: JavaType): boolean => type.kind === "array" && type.element.kind === "primitive";

/** What an operation makes of these inputs, when nothing more is known of it than that it is deterministic. */
export function derivedFrom(inputs: readonly Value[]): Value {
  // Null means that there is no value, and code that meets it takes another way or fails.
  if (inputs.some(({ exact }) => exact === null)) return UNKNOWN_VALUE;
  for (const kind of ["unknown", "cyclic", "guessable"] as const) {
    const source = inputs.find((input) => input.kind === kind);
    if (source) return { kind, trail: kind === "guessable" ? source.trail : [] };
  }
  // The input that has come furthest is the one that a reader could not have found alone.
  const [source] = inputs
    .filter(({ exact }) => exact !== "")
    .sort((first, second) => second.trail.length - first.trail.length);
  return source ? { kind: "constant", trail: source.trail } : EMPTY;
}

/** The values of each operand, where one unknown input makes the result unknown. Those after it are not asked for. */
export function untilUnknown<Item>(
  operands: readonly Item[],
  valuesOf: (operand: Item) => readonly Value[],
): (readonly Value[])[] {
  let isSettled = false;
  return operands.map((operand) => {
    if (isSettled) return [UNKNOWN_VALUE];
    const values = valuesOf(operand);
    isSettled = values.every(({ kind, parts, exact }) => kind === "unknown" && !parts && exact === undefined);
    return values;
  });
}

/** Applies the operation to each way of choosing one value for every input, as far as the limit allows. */
export function combined(
  inputs: readonly (readonly Value[])[],
  operation: (chosen: Value[]) => Value | readonly Value[],
): Value[] {
  const choices = inputs.every((values) => values.length === 1)
    ? [inputs.map((values) => values[0] as Value)]
    : inputs.reduce<Value[][]>(
        (earlier, values) =>
          earlier.flatMap((chosen) => values.map((value) => [...chosen, value])).slice(0, 4 * MAX_ALTERNATIVES),
        [[]],
      );
  return distinct(choices.flatMap(operation));
}

/** Without repeats. If some have to go, an unknown value stands for them. */
export function distinct(values: readonly Value[]): Value[] {
  const kept: Value[] = [];
  for (const value of values) {
    if (kept.some((other) => isSame(value, other))) continue;
    if (kept.length === MAX_ALTERNATIVES) return kept.with(-1, UNKNOWN_VALUE);
    kept.push(value);
  }
  return kept;
}

/** Equal constants from two classes stay apart, since one of them may be a test. */
function isSame(first: Value, second: Value): boolean {
  return (
    first.kind === second.kind &&
    first.exact === second.exact &&
    first.prefix === second.prefix &&
    first.length === second.length &&
    first.isBlank === second.isBlank &&
    first.parts === second.parts &&
    first.resource === second.resource &&
    (first.kind === "unknown" || homeOf(first) === homeOf(second))
  );
}

const homeOf = ({ trail: [origin] }: Value): unknown =>
  origin && ("body" in origin ? origin.body.owner : origin.property.path);

/** Collections give way to their elements. */
export function scalarsOf(values: readonly Value[]): Value[] {
  return values.flatMap((value) => (value.parts ? elementsOf(value, undefined) : [value]));
}

/** What a collection may hold under this key, or under any. */
export function elementsOf(collection: Value, key: Constant | null | undefined): Value[] {
  const parts =
    collection.parts?.filter((part) => key === undefined || part.key === undefined || part.key === key) ?? [];
  const later = collection.trail;
  const elements = parts.flatMap(({ values }) => values.map((value) => withTrail(value, value.trail.concat(later))));
  return elements.length > 0 ? elements : [UNKNOWN_VALUE];
}

/** A blank array may be filled after it is stored. */
export function partOf(key: Constant | undefined, values: readonly Value[]): Part {
  return { key, values: values.map((value) => (value.isBlank ? UNKNOWN_VALUE : value)) };
}

/** The collection after a store, which replaces what a known key held. */
export function withPart(collection: Value, key: Constant | null | undefined, values: readonly Value[]): Value {
  const part = partOf(key ?? undefined, values);
  const earlier =
    collection.parts ??
    (collection.isBlank || collection.kind === "cyclic" ? [] : [{ key: undefined, values: [UNKNOWN_VALUE] }]);
  const kept = earlier.filter((other) => part.key === undefined || other.key !== part.key);
  return { kind: "unknown", parts: [...kept, part], resource: collection.resource, trail: [] };
}
