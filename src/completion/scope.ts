import { returnedBy, writtenBy } from "../analysis/library-calls.js";
import { SourceClass } from "../frontends/java/declarations/source-class.js";
import { hasModifier } from "../frontends/java/declarations/source-members.js";
import { DefUse } from "../ir/def-use.js";
import type { Body, Call, Instruction, Variable } from "../ir/instructions.js";
import { isCryptoClass } from "../platform/crypto-apis.js";
import type { FieldDeclaration } from "../platform/declarations.js";
import type { JavaType } from "../platform/java-type.js";
import type { TypeSystem } from "../platform/type-system.js";
import type { Cursor } from "./cursor.js";

/** A class of generated constants can have thousands. */
const MAX_FIELDS = 80;

/** A variable or a field that code at the cursor can name. */
export interface Named {
  readonly kind: "parameter" | "local" | "field" | "constant";
  readonly name: string;
  /** How it is written here: a hidden field needs `this`. */
  readonly text: string;
  readonly type: JavaType;
  readonly isUnused: boolean;
  readonly variable?: Variable;
  readonly field?: FieldDeclaration;
}

export class ScopeValues {
  #named: readonly Named[] | undefined;

  constructor(
    /** The locals and parameters that hold a value at the cursor, in order of declaration. */
    readonly all: readonly Variable[],
    /** Those that nothing has consumed yet. */
    readonly unused: readonly Variable[],
    private readonly listNamed: () => readonly Named[],
  ) {}

  /** The locals and parameters, latest first, and then the fields. */
  get named(): readonly Named[] {
    this.#named ??= this.listNamed();
    return this.#named;
  }
}

export function valuesInScope(types: TypeSystem, { body, hole }: Cursor): ScopeValues {
  const defUse = DefUse.of(body);
  const all = hole.scope.filter(
    (variable) => variable !== hole.receiver && defUse.definitions(variable).some(({ index }) => index < hole.index),
  );
  const unused = all.filter(
    (variable) => !defUse.uses(variable).some((user) => user.index < hole.index && consumes(user, variable)),
  );
  const locals = all.toReversed().map((variable): Named => {
    const { name = "", type } = variable;
    const kind = body.parameters.includes(variable) ? "parameter" : "local";
    return { kind, name, text: name, type, isUnused: unused.includes(variable), variable };
  });
  return new ScopeValues(all, unused, () => [
    ...locals.filter(({ name }) => name !== "_"),
    ...fieldsInScope(types, body, hole),
  ]);
}

/** A test, a length or a log line does not use a value up, and neither does the call that fills it. */
function consumes(user: Instruction, variable: Variable): boolean {
  if (user.op !== "call") return user.op === "copy" || user.op === "cast" || user.op === "load";
  return user.method !== undefined && !writtenBy(user).includes(variable) && !returnedBy(user) && !isCheck(user);
}

/** A call of the program's own, or of a utility, whose result is dropped or only tested. */
function isCheck({ method, target }: Call): boolean {
  if (method && isCryptoClass(method.owner.name)) return false;
  return !target || target.type.kind === "primitive";
}

function fieldsInScope(types: TypeSystem, body: Body, hole: Cursor["hole"]): Named[] {
  const earlier = body.instructions.slice(0, hole.index);
  const touched = (op: string, field: FieldDeclaration): boolean =>
    earlier.some((at) => at.op === op && "field" in at && at.field === field);
  const isSetUp = body.role === "constructor" || body.role === "block";
  const hidden = new Set(hole.scope.map(({ name }) => name));
  const seen = new Set<string>();
  const fields: Named[] = [];
  for (const { owner, hasInstance } of classesAround(body)) {
    for (const field of types
      .ancestorsOf(owner)
      .flatMap((ancestor) => (ancestor.origin === "program" ? ancestor.fields : []))) {
      const { name, isStatic, isFinal, access } = field;
      const isVisible =
        field.owner === owner ||
        access === "public" ||
        access === "protected" ||
        (access === "package" && samePackage(field.owner.name, owner.name));
      const isBlank =
        isSetUp &&
        isFinal &&
        field.owner === body.owner &&
        !("initializer" in field && field.initializer) &&
        isStatic === !body.self &&
        !touched("putField", field);
      const isLater =
        body.role === "field" &&
        field.owner === body.owner &&
        field.owner.fields.indexOf(field) >= field.owner.fields.findIndex((other) => other.name === body.name);
      if (
        seen.has(name) ||
        !isVisible ||
        isBlank ||
        isLater ||
        (!isStatic && !hasInstance) ||
        fields.length === MAX_FIELDS
      )
        continue;
      seen.add(name);
      if (hidden.has(name) && (isStatic || owner !== body.owner)) continue;
      const text = hidden.has(name) ? `this.${name}` : name;
      fields.push({
        kind: isStatic && isFinal ? "constant" : "field",
        name,
        text,
        type: field.type,
        isUnused: !touched("getField", field),
        field,
      });
    }
  }
  return fields;
}

const samePackage = (first: string, second: string): boolean =>
  first.replace(/[^.]*$/, "") === second.replace(/[^.]*$/, "");

/** The classes whose fields are visible, innermost first, and whether there is an instance of each. */
function classesAround(start: Body): { owner: SourceClass; hasInstance: boolean }[] {
  const classes: { owner: SourceClass; hasInstance: boolean }[] = [];
  let hasInstance = true;
  for (let body: Body | undefined = start; body; body = body.enclosing) {
    if (body.role === "lambda") continue;
    hasInstance &&= body.self !== undefined;
    for (let owner = body.owner instanceof SourceClass ? body.owner : undefined; owner; owner = owner.outer) {
      classes.push({ owner, hasInstance });
      if (owner.outer)
        hasInstance &&=
          owner.syntax.type === "class_declaration" && !hasModifier(owner.syntax, "static") && !owner.outer.isInterface;
    }
  }
  return classes;
}
