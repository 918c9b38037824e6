import { DefUse, targetOf } from "../../ir/def-use.js";
import { folded } from "../../ir/folding.js";
import {
  type Body,
  type Instruction,
  type InstructionOf,
  type Literal,
  literal,
  type Operand,
  type Variable,
} from "../../ir/instructions.js";
import { erasure, type JavaType, STRING } from "../../platform/java-type.js";
import { memoized } from "../../platform/memoize.js";
import type { Frame } from "../frames.js";
import { isChange, type Origin } from "../origins.js";
import type { ValueFlow } from "../value-flow.js";
import { decodedBy } from "./decoders.js";
import { valuesOfLibraryCall } from "./library-values.js";
import { enumArgumentsAt, initializerOf, isFromAnotherConstant, namedConstantIn } from "./named-constants.js";
import { hopsOf, stepAt } from "./trail.js";
import {
  combined,
  derivedFrom,
  distinct,
  elementsOf,
  holdsPrimitives,
  type PropertyLookup,
  partOf,
  type Step,
  scalarsOf,
  UNKNOWN_VALUE,
  untilUnknown,
  type Value,
  withPart,
  withTrail,
} from "./value.js";

/** How many operations deep a value is worked out. A key that is stored byte by byte takes one for each. */
const MAX_DEPTH = 150;
const MAX_TRAIL = 40;
const NEVER_KNOWN = /^(\.(?!length$)|hasNext|instanceof|=$)/;
const CYCLIC: Value = { kind: "cyclic", trail: [] };

/** Works out what operands may hold, from the origins that a value flow finds. */
export class Evaluator {
  readonly #results = new Map<Frame, Map<Instruction, Map<boolean, readonly Value[]>>>();
  #depth = 0;

  constructor(
    readonly flow: ValueFlow,
    private readonly properties: PropertyLookup = () => undefined,
  ) {}

  valuesOf(operand: Operand | undefined, at: Instruction, frame: Frame): readonly Value[] {
    if (!operand || !this.flow.budget.allows(this.#depth < MAX_DEPTH)) return [UNKNOWN_VALUE];
    const named = namedConstantIn(operand, frame.body, this.flow);
    if (named) return [named];
    this.#depth++;
    const results = this.flow
      .originsOf(operand, at, frame)
      .filter((origin) => !isFromAnotherConstant(origin))
      .map((origin) => ({ origin, values: this.#valuesAt(origin) }));
    this.#depth--;

    // What fills an array is taken to run, even in a loop or another method, so its first contents do not count.
    const filled = results.flatMap(({ origin, values }) => (isChange(origin) ? values : []));
    const mayBeFilled = results.some(({ origin }) => origin.kind === "opaque" && origin.changes);
    const [isOverwritten, isFilled] = [filled.some(isVariable), filled.some(({ kind }) => kind !== "cyclic")];
    const values: Value[] = [];
    for (const { origin, values: made } of results) {
      const trail = made.some(isWorthTracing) ? hopsOf(origin).map(stepAt) : [];
      for (const value of made) {
        const isReplaced = isOverwritten || (value.isBlank && (mayBeFilled || isHandedOut(trail)));
        if (value.kind === "constant" && isReplaced) {
          values.push({ kind: "unknown", trail: [], length: value.length, prefix: value.prefix });
        } else if (!(value.isBlank && isFilled)) {
          values.push(isWorthTracing(value) ? withTrail(value, value.trail.concat(trail).slice(0, MAX_TRAIL)) : value);
        }
      }
    }
    // Where a counter starts says nothing of where it is.
    const isCounter = operand.type.kind === "primitive" && values.some(({ kind }) => kind === "cyclic");
    return values.length === 0
      ? [UNKNOWN_VALUE]
      : distinct(isCounter ? values.filter(({ kind }) => kind !== "constant") : values);
  }

  #valuesAt(origin: Origin): readonly Value[] {
    if (origin.kind === "unknown") return enumArgumentsAt(origin, this) ?? [UNKNOWN_VALUE];
    if (origin.kind === "constant")
      return [{ kind: "constant", exact: origin.literal.value, trail: this.#declarationOf(origin.literal) }];
    const inFrame = memoized(this.#results, origin.frame, () => new Map<Instruction, Map<boolean, readonly Value[]>>());
    const results = memoized(inFrame, origin.at, () => new Map<boolean, readonly Value[]>());
    const changes = "changes" in origin && origin.changes;
    return memoized(results, changes, () => {
      results.set(changes, [CYCLIC]);
      const valuesOf = (operand: Operand | undefined): readonly Value[] =>
        this.valuesOf(operand, origin.at, origin.frame);
      const dataOf = (operand: Operand | undefined): readonly Value[] =>
        asData(operand, origin.type, valuesOf(operand));
      if (origin.at.op === "newArray" && isSharedUnseen(origin.at.target, origin.frame.body)) return [UNKNOWN_VALUE];
      if (origin.kind === "operation") return this.#operation(origin.at, valuesOf, dataOf);
      if (origin.kind === "opaque") {
        if (changes) return [];
        const input = decodedBy(origin.at, origin.frame, this.flow);
        return input ? valuesOf(input).map((value) => derivedFrom([value])) : [UNKNOWN_VALUE];
      }
      return valuesOfLibraryCall({
        call: origin.at,
        method: origin.method,
        changes,
        valuesOf: dataOf,
        properties: this.properties,
      });
    });
  }

  #operation(
    operation: InstructionOf<"compute" | "newArray" | "arrayOf" | "load" | "store">,
    valuesOf: (operand: Operand | undefined) => readonly Value[],
    dataOf: (operand: Operand | undefined) => readonly Value[],
  ): readonly Value[] {
    switch (operation.op) {
      case "compute":
        if (NEVER_KNOWN.test(operation.operator)) return [UNKNOWN_VALUE];
        return combined(
          untilUnknown(operation.operands, (operand) => scalarsOf(dataOf(operand))),
          (inputs) => computed(operation, inputs),
        );
      case "newArray":
        return distinct(
          valuesOf(operation.lengths[0]).map(({ exact }) => ({
            kind: "constant",
            isBlank: true,
            length: typeof exact === "number" ? exact : undefined,
            trail: [],
          })),
        );
      case "arrayOf": {
        const { elements, target } = operation;
        if (!holdsPrimitives(target.type))
          return [
            { kind: "unknown", parts: elements.map((element, key) => partOf(key, valuesOf(element))), trail: [] },
          ];
        const written = elements.filter(({ kind }) => kind !== "literal");
        return combined(untilUnknown(written, dataOf), (inputs) => ({
          ...derivedFrom(inputs),
          exact: undefined,
          length: elements.length,
        }));
      }
      case "load":
        return combined(
          untilUnknown([operation.array, operation.subscript], valuesOf),
          ([array = UNKNOWN_VALUE, subscript = UNKNOWN_VALUE]) => {
            if (array.parts) return elementsOf(array, subscript.exact);
            return derivedFrom(operation.subscript && subscript.kind !== "cyclic" ? [array, subscript] : [array]);
          },
        );
      case "store":
        if (!holdsPrimitives(operation.array.type)) {
          return combined([valuesOf(operation.array), valuesOf(operation.subscript)], ([array = UNKNOWN_VALUE, key]) =>
            withPart(array, key?.exact, valuesOf(operation.value)),
          );
        }
        return combined(untilUnknown([operation.array, operation.value], dataOf), (inputs) => ({
          ...derivedFrom(inputs),
          length: inputs[0]?.length,
        }));
    }
  }

  /** The initializer of the constant field that a literal stands for. */
  #declarationOf({ field }: Literal): Step[] {
    const body = field && initializerOf(this.flow, field);
    const at = body?.instructions.find(({ op }) => op === "putField");
    return body && at ? [{ body, at }] : [];
  }
}

const isWorthTracing = ({ kind, parts, prefix, length }: Value): boolean =>
  kind !== "unknown" || Boolean(parts || prefix || length);

const isVariable = ({ kind, parts }: Value): boolean => !parts && (kind === "unknown" || kind === "guessable");

/** A counter that is written into bytes or text makes them differ each time. */
function asData(operand: Operand | undefined, result: JavaType, values: readonly Value[]): readonly Value[] {
  const isWrittenOut = operand?.type.kind === "primitive" && result.kind !== "primitive";
  return isWrittenOut ? values.map((value) => (value.kind === "cyclic" ? UNKNOWN_VALUE : value)) : values;
}

/** An array can be filled through a list or an array that holds it, or through a view of another type. */
function isSharedUnseen(array: Variable, body: Body): boolean {
  const defUse = DefUse.of(body);
  const holders = new Set([array]);
  for (const holder of holders) {
    for (const at of defUse.uses(holder)) {
      const name = at.op === "call" ? at.name : at.op;
      if (/^(arrayOf|of|asList|as\w+Buffer|slice|duplicate)$/.test(name)) return true;
      const target = /^(copy|wrap|order)$/.test(name) ? targetOf(at) : undefined;
      if (target) holders.add(target);
    }
  }
  return false;
}

/** An array that a getter hands out can be filled by any caller. */
const isHandedOut = (trail: readonly Step[]): boolean =>
  trail.some((step, index) => {
    const next = trail[index + 1];
    return "at" in step && step.at.op === "getField" && next !== undefined && "at" in next && next.at.op === "return";
  });

function computed({ operator, operands, target }: InstructionOf<"compute">, inputs: readonly Value[]): Value {
  const [first = UNKNOWN_VALUE, ...others] = inputs;
  if (operator === ".length")
    return first.length === undefined ? UNKNOWN_VALUE : { kind: "constant", exact: first.length, trail: [] };
  const result = derivedFrom(inputs);
  if (inputs.every(({ exact }) => exact !== undefined)) {
    if (operator === "case") return { ...result, exact: others.some(({ exact }) => exact === first.exact) };
    const literals = operands.map(({ type }, index) => literal(inputs[index]?.exact ?? null, type));
    return result.kind === "constant" ? { ...result, exact: folded(operator, literals, target.type)?.value } : result;
  }
  const start = typeof first.exact === "string" ? first.exact : first.prefix;
  return erasure(target.type) === STRING.name
    ? { ...result, prefix: start, trail: start ? first.trail : result.trail }
    : result;
}
