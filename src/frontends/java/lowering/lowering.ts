import { type BodyHeader, type Frontier, InstructionBuilder } from "../../../ir/builder.js";
import type { Body, Literal, Operand, Variable } from "../../../ir/instructions.js";
import { type JavaType, UNKNOWN } from "../../../platform/java-type.js";
import { memoized } from "../../../platform/memoize.js";
import type { TypeSystem } from "../../../platform/type-system.js";
import type { CompilationUnit } from "../declarations/compilation-unit.js";
import type { SourceClass } from "../declarations/source-class.js";
import type { CodeMember } from "../declarations/source-members.js";
import type { TypeScope } from "../declarations/type-names.js";
import type { SyntaxNode } from "../syntax.js";
import type { Meaning } from "./names.js";

/** What all the bodies inside one member's code share. */
export interface Fragment {
  readonly locate: Body["locate"];
  /** Receives the body of each member of a local class. */
  remember(member: CodeMember, body: Body): void;
}

/** A statement that `break`, `continue` or `yield` can leave, or one with code to run on the way out. */
export interface Enclosure {
  readonly kind: "loop" | "switch" | "switchExpression" | "label" | "cleanup";
  readonly labels: readonly string[];
  readonly breaks: Frontier[];
  readonly continues: Frontier[];
  readonly cleanUp?: () => void;
  /** Takes the value of a `yield`. */
  readonly yields?: (value: Operand) => void;
  readonly expected?: JavaType | undefined;
}

type Header = BodyHeader<SourceClass> & { readonly scope: TypeScope };

/** Levels of statements and expressions within one member. The stack has room for about twice as many. */
const MAX_NESTING = 600;

/** The state of one body while it is lowered: its instructions so far, and the names in scope. */
export class Lowering extends InstructionBuilder<SourceClass> implements TypeScope {
  readonly unit: CompilationUnit;
  readonly types: TypeSystem;
  enclosures: Enclosure[] = [];
  catches: readonly string[] = [];
  /** The type of a value that is returned, from which a lambda's result is inferred. */
  returned: JavaType = UNKNOWN;
  /** The values of `final` locals that are compile-time constants. */
  readonly constants = new Map<Variable, Literal>();
  readonly localClasses = new Map<string, JavaType>();
  readonly #locals: Variable[] = [];
  readonly #localsByName = new Map<string | undefined, Variable[]>();
  readonly #outerInstances = new Map<SourceClass, Variable>();
  readonly #scope: TypeScope;
  /** The part of a chain of calls and fields that has been lowered so far. */
  chained: { readonly node: SyntaxNode; readonly meaning: Meaning } | undefined;
  #depth: number;

  constructor(
    header: Header,
    readonly fragment: Fragment,
    /** The body around a lambda or a local class. */
    readonly parent: Lowering | undefined,
  ) {
    super(header, fragment.locate, parent?.body);
    this.unit = header.owner.unit;
    this.types = this.unit.types;
    this.#scope = header.scope;
    this.#depth = parent ? parent.#depth : 0;
    for (const parameter of this.body.parameters) this.#bringIntoScope(parameter);
  }

  findType(simpleName: string): JavaType | undefined {
    return this.localClasses.get(simpleName) ?? this.#scope.findType(simpleName);
  }

  descend(): void {
    if (++this.#depth > MAX_NESTING) throw new RangeError(`code is nested over ${MAX_NESTING} levels deep`);
  }

  ascend(): void {
    this.#depth--;
  }

  declare(name: string, type: JavaType): Variable {
    return this.#bringIntoScope(this.variable(type, name));
  }

  #bringIntoScope(variable: Variable): Variable {
    this.#locals.push(variable);
    memoized(this.#localsByName, variable.name, () => []).push(variable);
    return variable;
  }

  findLocal(name: string): Variable | undefined {
    return this.#localsByName.get(name)?.at(-1);
  }

  /** A mark for `closeScope`. */
  get scopeDepth(): number {
    return this.#locals.length;
  }

  closeScope(depth: number): void {
    for (const { name } of this.#locals.splice(depth)) this.#localsByName.get(name)?.pop();
  }

  inScope<Result>(lower: () => Result): Result {
    const depth = this.scopeDepth;
    const result = lower();
    this.closeScope(depth);
    return result;
  }

  /** Every local in scope, those of enclosing bodies first. */
  visibleLocals(): Variable[] {
    const outer = this.parent?.visibleLocals().filter(({ name }) => !this.#localsByName.get(name)?.length) ?? [];
    return [...outer.map((variable) => this.capture(variable)), ...this.#locals];
  }

  /** `this`, or the enclosing instance of an outer class. */
  instanceOf(declaration: SourceClass): Variable {
    if (declaration === this.owner && this.body.self) return this.body.self;
    if (this.parent) return this.capture(this.parent.instanceOf(declaration));
    // No instruction defines it: nothing is known of a member class's outer instance but its fields.
    return memoized(this.#outerInstances, declaration, () => this.variable(declaration.type, "this"));
  }

  /** Lowers a statement that jumps can leave. Afterwards the frontier includes its `break` statements. */
  within(
    statement: Omit<Enclosure, "breaks" | "continues" | "labels">,
    labels: readonly string[],
    lower: (enclosure: Enclosure) => void,
  ): void {
    const enclosure: Enclosure = { ...statement, labels, breaks: [], continues: [] };
    this.enclosures.push(enclosure);
    lower(enclosure);
    this.enclosures.pop();
    this.merge(enclosure.breaks.flat());
  }

  /** Runs the `finally` blocks between here and the enclosure, or all of them. */
  cleanUpTo(destination?: Enclosure): void {
    const all = this.enclosures;
    for (let depth = all.length - 1; depth >= 0 && all[depth] !== destination; depth--) {
      const cleanUp = all[depth]?.cleanUp;
      if (!cleanUp) continue;
      this.enclosures = all.slice(0, depth);
      cleanUp();
    }
    this.enclosures = all;
  }
}
