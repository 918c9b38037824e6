import { assignability, boxed, type Fit, subtyping } from "../../../platform/conversions.js";
import type { MethodDeclaration } from "../../../platform/declarations.js";
import { type JavaType, type TypeVariable, UNKNOWN } from "../../../platform/java-type.js";
import type { TypeBindings, TypeSystem } from "../../../platform/type-system.js";

/** A lambda or a method reference, whose type comes from the parameter that receives it. */
export interface FunctionArgument {
  readonly kind: "function";
  readonly arity: number | undefined;
}

export type ArgumentType = JavaType | FunctionArgument;

/** The type of the parameter that takes the argument at `index`. */
export function parameterTypeAt(method: MethodDeclaration, index: number, spreads: boolean): JavaType {
  const last = method.parameters.length - 1;
  const type = method.parameters[spreads ? Math.min(index, last) : index]?.type ?? UNKNOWN;
  return spreads && index >= last && type.kind === "array" ? type.element : type;
}

export interface Overload {
  readonly method: MethodDeclaration;
  /** Whether the trailing arguments are gathered into the variable-arity parameter. */
  readonly spreads: boolean;
}

/**
 * The three phases of JLS 15.12.2. Where none applies, as in a half-typed call, the overload that fits most of
 * the arguments is the answer.
 */
export function chooseOverload(
  types: TypeSystem,
  methods: readonly MethodDeclaration[],
  argumentTypes: readonly ArgumentType[],
): Overload | undefined {
  const count = argumentTypes.length;
  const [only] = methods;
  if (!only) return undefined;
  if (methods.length === 1 && !only.isVarargs && only.parameters.length === count)
    return { method: only, spreads: false };

  const fitsOf = (method: MethodDeclaration, convert: typeof subtyping, spreads: boolean): Fit[] =>
    argumentTypes.map((argument, index) => {
      const parameter = parameterTypeAt(method, index, spreads);
      return argument.kind === "function"
        ? functionFit(types, argument, parameter)
        : convert(types, argument, parameter);
    });

  for (const [convert, spreads] of PHASES) {
    const applicable = methods
      .filter(({ parameters, isVarargs }) =>
        spreads ? isVarargs && count >= parameters.length - 1 : count === parameters.length,
      )
      .map((method) => ({ method, fits: fitsOf(method, convert, spreads) }))
      .filter(({ fits }) => !fits.includes("no"));
    const best = leaders(applicable, ({ fits }) => fits.filter((fit) => fit === "yes").length).map(
      ({ method }) => method,
    );
    const isMostSpecific = (method: MethodDeclaration): boolean =>
      best.every((other) =>
        argumentTypes.every((_, index) => {
          const [own, theirs] = [parameterTypeAt(method, index, spreads), parameterTypeAt(other, index, spreads)];
          return subtyping(types, own, theirs) !== "no";
        }),
      );
    const method = best.length > 1 ? (best.find(isMostSpecific) ?? best[0]) : best[0];
    if (method) return { method, spreads };
  }

  const closeness = (method: MethodDeclaration): number =>
    fitsOf(method, assignability, false).filter((fit) => fit !== "no").length -
    Math.abs(method.parameters.length - count) / 100;
  const [method] = leaders(
    methods.filter(({ parameters }) => parameters.length >= count),
    closeness,
  );
  return method && { method, spreads: false };
}

const PHASES = [
  [subtyping, false],
  [assignability, false],
  [assignability, true],
] as const;

function leaders<Item>(items: readonly Item[], score: (item: Item) => number): Item[] {
  const scores = items.map(score);
  const highest = Math.max(...scores);
  return items.filter((_, index) => scores[index] === highest);
}

function functionFit(types: TypeSystem, { arity }: FunctionArgument, parameter: JavaType): Fit {
  if (parameter.kind === "unknown" || parameter.kind === "variable") return "maybe";
  const method = types.functionalMethodOf(parameter);
  return method && (arity === undefined || arity === method.parameters.length) ? "yes" : "no";
}

const NO_BINDINGS: TypeBindings = new Map();

/** Binds type variables by matching declared types against actual ones. The first binding of each wins. */
export class Inference {
  readonly #bound = new Map<string, JavaType>();

  constructor(
    private readonly types: TypeSystem,
    private readonly variables: readonly TypeVariable[],
  ) {}

  bind(variable: TypeVariable | undefined, type: JavaType): void {
    const isInformative = type.kind !== "null" && !(type.kind === "unknown" && type.name === undefined);
    if (variable && isInformative && !this.#bound.has(variable.name)) this.#bound.set(variable.name, boxed(type));
  }

  match(declared: JavaType, actual: JavaType): void {
    if (this.variables.length === 0) return;
    if (declared.kind === "variable") {
      this.bind(
        this.variables.find(({ name }) => name === declared.name),
        actual,
      );
    } else if (declared.kind === "array" && actual.kind === "array") {
      this.match(declared.element, actual.element);
    } else if (declared.kind === "class" && declared.arguments.length > 0) {
      const declaration = this.types.declarationOf(declared);
      const seen = declaration && this.types.asAncestor(actual, declaration);
      for (const [index, argument] of declared.arguments.entries())
        this.match(argument, seen?.arguments[index] ?? UNKNOWN);
    }
  }

  /** A variable that nothing has bound yet is unknown, unless it has a bound of its own. */
  get bindings(): TypeBindings {
    if (this.variables.length === 0) return NO_BINDINGS;

    const fallback = ({ bound }: TypeVariable): JavaType =>
      bound.kind === "class" && bound.name !== "java.lang.Object" ? { ...bound, arguments: [] } : UNKNOWN;
    return new Map(
      this.variables.map((variable) => [variable.name, this.#bound.get(variable.name) ?? fallback(variable)]),
    );
  }
}
