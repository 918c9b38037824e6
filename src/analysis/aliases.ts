import type { CodeIndex } from "../ir/code-index.js";
import { DefUse } from "../ir/def-use.js";
import type { Body, Call, Instruction, Operand, Variable } from "../ir/instructions.js";
import { isImmutable } from "../platform/conversions.js";
import type { FieldDeclaration } from "../platform/declarations.js";
import { memoized, stored } from "../platform/memoize.js";
import { type Budget, MAX_FIELD_PATH } from "./budget.js";
import { returnedBy } from "./library-calls.js";

export const NO_FIELDS: readonly FieldDeclaration[] = [];

/** An object as one body can name it: a root, then fields. Equal places are the same instance. */
export class Place {
  #children: Map<FieldDeclaration, Place> | undefined;

  constructor(
    /** What made the object, the variable that held it on entry, or nothing for the holder of static fields. */
    readonly root: Instruction | Variable | undefined,
    readonly fields: readonly FieldDeclaration[] = NO_FIELDS,
    private readonly parent?: Place,
  ) {}

  child(field: FieldDeclaration): Place {
    this.#children ??= new Map();
    return (
      this.#children.get(field) ??
      stored(this.#children, field, new Place(this.root, this.fields.concat([field]), this))
    );
  }

  /** The fields that lead from `holder` to this place, if any do. It is empty for the place itself. */
  pathFrom(holder: Place): readonly FieldDeclaration[] | undefined {
    for (let place: Place | undefined = this; place; place = place.parent) {
      if (place === holder) return this.fields.slice(holder.fields.length);
    }
    return undefined;
  }
}

type Links = ReadonlyMap<Place, readonly Place[]>;

const NOWHERE: readonly Place[] = [];
const NO_LINKS: Links = new Map();

/** Which operands of one body may be the same object. An array and its elements count as one. */
export class Aliases {
  readonly #roots = new Map<Variable | undefined, readonly Place[]>();
  readonly #defined = new Map<Instruction, readonly Place[]>();
  readonly #defUse: DefUse;
  #stored: Links | undefined;

  constructor(
    private readonly body: Body,
    private readonly index: CodeIndex,
    private readonly budget: Budget,
  ) {
    this.#defUse = DefUse.of(body);
  }

  /** What the operand may hold just before `at`. No operand stands for the holder of static fields. */
  placesOf(operand: Operand | undefined, at: Instruction): readonly Place[] {
    if (!operand) return this.#rootAt(undefined);
    if (operand.kind === "literal" || isImmutable(operand.type)) return NOWHERE;
    // Each search for reaching definitions may cross the whole body. Past the budget, any definition may reach.
    const all = this.#defUse.definitions(operand);
    if (all.length <= 1) return this.#placesFrom(all[0], operand);
    const isAffordable = this.budget.spend("steps", this.body.instructions.length >> 4);
    const definitions = isAffordable ? this.#defUse.reaching(operand, at) : all;
    if (definitions.length <= 1) return this.#placesFrom(definitions[0], operand);
    const places = new Set<Place>();
    for (const definition of definitions) for (const place of this.#placesFrom(definition, operand)) places.add(place);
    return [...places];
  }

  /** The places of `operand.fields…`, with those that a store in this body makes the same. */
  placesThrough(operand: Operand | undefined, fields: readonly FieldDeclaration[], at: Instruction): readonly Place[] {
    let places = this.#widened(this.placesOf(operand, at));
    for (const field of fields) places = this.#widened(places.map((place) => place.child(field)));
    return places;
  }

  #widened(places: readonly Place[]): readonly Place[] {
    const links = this.#storeLinks;
    if (links.size === 0 || !places.some((place) => links.has(place))) return places;
    const widened = new Set<Place>();
    for (const place of places) {
      widened.add(place);
      for (const linked of links.get(place) ?? NOWHERE) widened.add(linked);
    }
    return [...widened];
  }

  #rootAt(root: Variable | undefined): readonly Place[] {
    return this.#roots.get(root) ?? stored(this.#roots, root, [new Place(root)]);
  }

  #placesFrom(definition: Instruction | undefined, variable: Variable): readonly Place[] {
    if (!definition || definition.op === "entry") return this.#rootAt(variable);
    return this.#defined.get(definition) ?? stored(this.#defined, definition, this.#placesDefinedBy(definition));
  }

  #placesDefinedBy(definition: Instruction): readonly Place[] {
    const own = [new Place(definition)];
    this.#defined.set(definition, own); // A loop may lead back here.
    const select = (object: Operand | undefined, field: FieldDeclaration): readonly Place[] => {
      const holders = this.placesOf(object, definition).filter(({ fields }) => fields.length < MAX_FIELD_PATH);
      return holders.length > 0 ? holders.map((holder) => holder.child(field)) : own;
    };
    switch (definition.op) {
      case "copy":
      case "cast":
        return this.placesOf(definition.source, definition);
      case "load":
        return definition.subscript ? this.placesOf(definition.array, definition) : own;
      case "getField":
        return select(definition.object, definition.field);
      case "call": {
        const returned = returnedBy(definition);
        if (returned) return this.placesOf(returned, definition);
        const field = this.#fieldReturnedBy(definition);
        return field ? select(definition.receiver, field) : own;
      }
      default:
        return own;
    }
  }

  /** The field, if the call is to a plain getter. */
  #fieldReturnedBy({ method }: Call): FieldDeclaration | undefined {
    const callee = method?.parameters.length === 0 ? this.index.bodyOf(method) : undefined;
    const load = callee?.instructions[1];
    const exit = callee?.instructions[2];
    const isGetter = load?.op === "getField" && exit?.op === "return" && exit.value === load.target;
    return isGetter && load.object === callee?.self ? load.field : undefined;
  }

  get #storeLinks(): Links {
    if (this.#stored) return this.#stored;
    if (this.#defUse.fieldStores.length === 0) return NO_LINKS;
    const links = new Map<Place, Place[]>();
    for (const store of this.#defUse.fieldStores) {
      for (const value of this.placesOf(store.value, store)) {
        for (const holder of this.placesOf(store.object, store)) {
          memoized(links, value, () => []).push(holder.child(store.field));
          memoized(links, holder.child(store.field), () => []).push(value);
        }
      }
    }
    this.#stored = links;
    return links;
  }
}
