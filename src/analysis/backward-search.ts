import { DefUse, targetOf } from "../ir/def-use.js";
import type { Body, Call, Instruction, InstructionOf, Operand, Variable } from "../ir/instructions.js";
import { creationOf } from "../ir/nesting.js";
import { assignability, isImmutable } from "../platform/conversions.js";
import { CONSTRUCTOR, type FieldDeclaration } from "../platform/declarations.js";
import type { JavaType } from "../platform/java-type.js";
import { stored } from "../platform/memoize.js";
import { NO_FIELDS, type Place } from "./aliases.js";
import { MAX_FIELD_PATH } from "./budget.js";
import { writersBefore } from "./field-writers.js";
import type { Frame } from "./frames.js";
import { feedsElements, platformMethodOf, returnedBy, writtenBy } from "./library-calls.js";
import type { Hop, Origin, Source } from "./origins.js";
import type { ValueFlow } from "./value-flow.js";
import { IndexSet, WalkTable } from "./walk-table.js";

type Fields = readonly FieldDeclaration[];

/** The value `variable.fields…` in one frame. Without a variable, the first field is static. */
interface Tracked {
  readonly frame: Frame;
  readonly variable: Variable | undefined;
  readonly fields: Fields;
  readonly visited: IndexSet;
  /** The same variable in another frame, or with other fields. */
  readonly sibling: Tracked | undefined;
}

const areSame = (first: Fields, second: Fields): boolean =>
  first === second || (first.length === second.length && first.every((field, index) => field === second[index]));

/** 0 for `this`, then the parameters. -1 for any other. */
const slotOf = (variable: Variable, { self, parameters }: Body): number =>
  variable === self ? 0 : parameters.indexOf(variable) + 1 || -1;

/** A walk back through the control-flow graph that starts just before its instruction. */
interface Walk extends Hop {
  readonly tracked: Tracked;
}

/**
 * One backward question. It follows an access path against the control flow, rewrites the path at each assignment,
 * call and return, and stops on each way at the first thing that makes or changes the value.
 */
export class BackwardSearch {
  readonly #origins: Origin[] = [];
  readonly #walks: Walk[] = [];
  #current: Walk | undefined;
  /** What has no variable goes by its frame. */
  readonly #tracked = new Map<Variable | Frame, Tracked>();

  constructor(
    private readonly flow: ValueFlow,
    private readonly type: JavaType,
  ) {}

  run(operand: Operand, at: Instruction, frame: Frame): Origin[] {
    this.#follow(operand, NO_FIELDS, at, frame);
    const { budget } = this.flow;
    let done = 0;
    for (const walk of this.#walks) {
      if (!budget.allows(done < budget.limits.walks && this.#origins.length < budget.limits.origins)) break;
      this.#current = walk;
      this.#walk(walk);
      done++;
    }
    this.#current = undefined;
    if (this.#origins.length === 0 || done < this.#walks.length) this.#giveUp(at, frame);
    return this.#origins;
  }

  /** Queues the question of where `operand.fields…` comes from just before `from`. */
  #follow(operand: Operand | undefined, fields: Fields, from: Instruction, frame: Frame): void {
    if (this.flow.isLive?.(from, frame) === false) return;
    if (operand?.kind === "literal") {
      // A generic method's many callers bring values of every type, and only those of ours can arrive.
      const isStray =
        this.type.kind !== "primitive" && assignability(this.flow.index.types, operand.type, this.type) === "no";
      if (fields.length === 0 && !isStray) this.#reach({ kind: "constant", literal: operand, at: from }, frame);
      return;
    }
    const latest = this.#tracked.get(operand ?? frame);
    let tracked = latest;
    while (tracked && !(tracked.frame === frame && areSame(tracked.fields, fields))) tracked = tracked.sibling;
    tracked ??= stored(this.#tracked, operand ?? frame, {
      frame,
      variable: operand,
      fields,
      visited: new IndexSet(frame.body),
      sibling: latest,
    });
    this.#walks.push({ tracked, frame, at: from, variable: operand, next: this.#current });
  }

  #reach(source: Source, frame: Frame): void {
    const origin = source as Source & { frame: Frame; next: Hop | undefined; type: JavaType };
    origin.frame = frame;
    origin.next = this.#current;
    origin.type = this.type;
    this.#origins.push(origin);
  }

  #giveUp(at: Instruction, frame: Frame): void {
    this.#reach({ kind: "unknown", at }, frame);
  }

  #walk({ tracked, at: from }: Walk): void {
    const { frame, variable, fields, visited } = tracked;
    const places = this.flow.aliasesIn(frame.body).placesThrough(variable, fields, from);
    const { isLive, budget } = this.flow;
    // A value that cannot change has no history but its definitions, unless dead code hides one from another.
    const isFixed =
      variable &&
      fields.length === 0 &&
      places.length === 0 &&
      !(isLive && DefUse.of(frame.body).definitions(variable).length > 1);
    const { instructions } = frame.body;
    const { previous, targets, mayChangeObjects } = WalkTable.of(frame.body);
    const pending = (isFixed ? DefUse.of(frame.body).reaching(variable, from) : from.predecessors).slice();
    for (let start = pending.pop(); start; start = pending.pop()) {
      for (let index = start.index; index >= 0; index = previous[index] as number) {
        const instruction = instructions[index] as Instruction;
        if (!visited.add(index) || isLive?.(instruction, frame) === false) break;
        if (!budget.step()) {
          this.#giveUp(from, frame);
          return;
        }
        if (index === 0) this.#leave(tracked, instruction);
        else if (variable && targets[index] === variable) this.#followDefinition(tracked, instruction);
        else if (places.length === 0 || !mayChangeObjects[index] || !this.#followChange(tracked, places, instruction)) {
          if (previous[index] === -1) for (const next of instruction.predecessors) pending.push(next);
          continue;
        }
        break;
      }
    }
  }

  #followDefinition(tracked: Tracked, definition: Instruction): void {
    const { frame, fields } = tracked;
    switch (definition.op) {
      case "copy":
      case "cast":
        this.#follow(definition.source, fields, definition, frame);
        return;
      case "load":
        // An object shares its history with its array. A plain value is only read from it.
        if (isImmutable(definition.target.type)) this.#reach({ kind: "operation", at: definition }, frame);
        else this.#follow(definition.array, fields, definition, frame);
        return;
      case "getField":
        if (fields.length < MAX_FIELD_PATH)
          this.#follow(definition.object, [definition.field, ...fields], definition, frame);
        else this.#followWriters(fields, definition, frame);
        return;
      case "call":
        if (definition === this.flow.masked) break;
        this.#followResult(fields, definition, frame);
        return;
    }
    if (fields.length > 0) this.#followWriters(fields, definition, frame);
    else if (definition.op === "compute" || definition.op === "newArray" || definition.op === "arrayOf")
      this.#reach({ kind: "operation", at: definition }, frame);
    else if (definition.op === "closure") this.#followReturns(this.#enter(definition, frame), [], definition, frame);
    else this.#giveUp(definition, frame);
  }

  #followResult(fields: Fields, call: Call, frame: Frame): void {
    const method = platformMethodOf(call);
    const callees = this.flow.calleesOf(call, frame);
    if (fields.length > 0 && callees.length === 0) {
      const same = returnedBy(call);
      if (same) this.#follow(same, fields, call, frame);
      else this.#followWriters(fields, call, frame);
    } else if (method && callees.length === 0) {
      this.#reach({ kind: "call", at: call, method, changes: false }, frame);
    } else if (call.name === CONSTRUCTOR && fields.length > 0) {
      for (const callee of callees) {
        if (callee) this.#followFromExits(callee.body.self, fields, callee);
        else this.#giveUp(call, frame);
      }
    } else if (call.name === CONSTRUCTOR || callees.length === 0) {
      this.#reach({ kind: "opaque", at: call, changes: false }, frame);
    } else {
      this.#followReturns(callees, fields, call, frame);
    }
  }

  #enter(closure: InstructionOf<"closure">, frame: Frame): (Frame | undefined)[] {
    return closure.bodies.map((body) => this.flow.frames.inward(frame, closure, body));
  }

  #followReturns(callees: readonly (Frame | undefined)[], fields: Fields, at: Instruction, frame: Frame): void {
    for (const callee of callees) {
      if (!callee) this.#giveUp(at, frame);
      else
        for (const exit of DefUse.of(callee.body).returns)
          if (exit.value) this.#follow(exit.value, fields, exit, callee);
    }
  }

  #followFromExits(operand: Operand | undefined, fields: Fields, frame: Frame): void {
    for (const exit of DefUse.of(frame.body).returns) this.#follow(operand, fields, exit, frame);
  }

  /** Follows what the instruction may do to the tracked value. Returns whether that accounts for its whole state. */
  #followChange(tracked: Tracked, places: readonly Place[], instruction: Instruction): boolean {
    const { frame, variable, fields } = tracked;
    if (instruction === this.flow.masked || (instruction.op === "putField" && !fields.includes(instruction.field)))
      return false;
    const aliases = this.flow.aliasesIn(frame.body);
    /** The fields that lead from the operand to the tracked value, if any do. */
    const pathFrom = (operand: Operand | undefined): Fields | undefined => {
      if (operand === variable) return fields;
      for (const holder of aliases.placesOf(operand, instruction)) {
        for (const place of places) {
          const path = place.pathFrom(holder);
          if (path) return path;
        }
      }
      return undefined;
    };
    const isCertain = (operand: Operand | undefined): boolean =>
      operand === variable || aliases.placesOf(operand, instruction).length === 1;

    switch (instruction.op) {
      case "putField": {
        const path = pathFrom(instruction.object);
        if (path?.[0] !== instruction.field) return false;
        this.#follow(instruction.value, path.slice(1), instruction, frame);
        return isCertain(instruction.object);
      }
      case "store":
        if (pathFrom(instruction.array)?.length !== 0) return false;
        this.#reach({ kind: "operation", at: instruction }, frame);
        return isCertain(instruction.array);
      case "closure":
        // The closure may run, or may not.
        for (const body of instruction.bodies) {
          for (const [inner, outer] of body.captures) {
            const path = pathFrom(outer);
            const callee =
              path && this.#mayChange(body, inner, path) && this.flow.frames.inward(frame, instruction, body);
            if (callee) this.#followFromExits(inner, path, callee);
          }
        }
        return false;
      case "call": {
        const { method } = instruction;
        if (method?.owner.origin !== "platform") return this.#followIntoCallees(tracked, instruction, pathFrom);
        const written = writtenBy(instruction).find((operand) => pathFrom(operand)?.length === 0);
        if (written) this.#reach({ kind: "call", at: instruction, method, changes: true }, frame);
        return written !== undefined && isCertain(written);
      }
      default:
        return false;
    }
  }

  /** The effects of the program's own methods are not tabulated: the walk goes through their bodies. */
  #followIntoCallees(
    tracked: Tracked,
    call: Call,
    pathFrom: (operand: Operand | undefined) => Fields | undefined,
  ): boolean {
    const { frame, variable, fields } = tracked;
    const last = fields.at(-1);
    if (last?.isFinal && isImmutable(last.type) && call.name !== CONSTRUCTOR) return false;
    // The shortest path is the most direct way to the value.
    let nearest = call.receiver && pathFrom(call.receiver);
    let slot = nearest ? 0 : -1;
    for (let index = 0; index < call.arguments.length; index++) {
      const path = pathFrom(call.arguments[index]);
      if (!path || (nearest && nearest.length <= path.length)) continue;
      nearest = path;
      slot = index + 1;
    }
    const sharesStatics = !variable && fields[0]?.owner === call.method?.owner;
    if (slot < 0 && !sharesStatics) return false;

    const callees = this.flow.calleesOf(call, frame);
    const isOutOfSight = callees.length === 0 || callees.includes(undefined) || call.name === CONSTRUCTOR;
    if (isOutOfSight && nearest?.length === 0) this.#reach({ kind: "opaque", at: call, changes: true }, frame);
    let isCovered = callees.length > 0;
    for (const callee of callees) {
      const inner = slot === 0 ? callee?.body.self : callee?.body.parameters[slot - 1];
      const path = nearest ?? fields;
      if (callee && (inner ? this.#mayChange(callee.body, inner, path) : sharesStatics))
        this.#followFromExits(inner, path, callee);
      else isCovered = false;
    }
    return isCovered;
  }

  /** A variable that the body assigns anew no longer stands for the caller's object when the body ends. */
  #mayChange(body: Body, variable: Variable, path: Fields): boolean {
    const defUse = DefUse.of(body);
    const isChangeable = path.length > 0 || !isImmutable(variable.type);
    return (
      isChangeable &&
      defUse.returns.length > 0 &&
      defUse.uses(variable).length > 0 &&
      defUse.definitions(variable).length === 1
    );
  }

  /** The value was there before the body began. */
  #leave(tracked: Tracked, entry: Instruction): void {
    const { frame, variable, fields } = tracked;
    const { body, entered } = frame;
    const captured = variable && body.captures.get(variable);
    const slot = variable ? slotOf(variable, body) : -1;
    const followAt = (call: Call, caller: Frame | undefined): void => {
      const operand = slot === 0 ? call.receiver : call.arguments[slot - 1];
      if (caller && (operand || !variable)) this.#follow(operand, fields, call, caller);
      else this.#followWriters(fields, entry, frame);
    };

    if (captured || (!variable && body.role === "lambda")) {
      const creation = creationOf(body);
      const outer =
        entered?.frame.body === body.enclosing
          ? entered?.frame
          : body.enclosing && this.flow.frames.outward(frame, body.enclosing, "caller");
      if (creation && outer) this.#follow(captured, fields, creation, outer);
      else this.#followWriters(fields, entry, frame);
    } else if (entered?.at.op === "call") {
      followAt(entered.at, entered.frame);
    } else if (body.role === "lambda" && slot >= 0) {
      this.#followLambdaParameter(tracked, entry, followAt);
    } else {
      const isShared = !variable || variable === body.self;
      const asksCallers = isShared ? fields.length > 0 && frame.reach !== "field" && body.role === "method" : slot >= 0;
      const sites =
        asksCallers && body.method ? this.flow.calls.callersOf(body.method, isShared ? "file" : "program") : [];
      for (const site of sites) followAt(site.call, this.flow.frames.outward(frame, site.body, "caller"));
      if (sites.length === 0) this.#followWriters(fields, entry, frame);
    }
  }

  /** A lambda gets its arguments from direct calls, or from the collection, stream or optional that it is handed to. */
  #followLambdaParameter(
    { frame, fields }: Tracked,
    entry: Instruction,
    followAt: (call: Call, caller: Frame) => void,
  ): void {
    const { body, entered } = frame;
    const creation = creationOf(body);
    const outer = entered?.frame ?? (body.enclosing && this.flow.frames.outward(frame, body.enclosing, "caller"));
    const lambda = creation && targetOf(creation);
    const [user] = outer && lambda ? DefUse.of(outer.body).uses(lambda) : [];
    const sites = creation ? this.flow.callersOfLambda(body, creation) : [];
    if (outer && user?.op === "call" && feedsElements(user) && body.parameters.length === 1)
      this.#follow(user.receiver, fields, user, outer);
    else if (outer && sites.length > 0) for (const { call } of sites) followAt(call, outer);
    else this.#followWriters(fields, entry, frame);
  }

  /** With no object to follow, a field holds what any code has left in it. */
  #followWriters(fields: Fields, at: Instruction, frame: Frame): void {
    const field = fields.at(-1);
    const { budget, calls } = this.flow;
    const { fieldChanges } = budget.limits;
    const isFollowed = field && (field.isFinal || fieldChanges !== "none");
    const writers = isFollowed ? calls.limited(writersBefore(frame, calls.usersOf(field), fieldChanges)) : [];
    // A field of the program that nothing else writes has only its default value, which adds nothing.
    if (writers.length === 0 && (!isFollowed || field.owner.origin !== "program" || frame.reach !== "field"))
      this.#giveUp(at, frame);
    for (const { body, object } of writers) {
      const writer = this.flow.frames.outward(frame, body, "field");
      if (writer && field) this.#followFromExits(object, [field], writer);
      else this.#giveUp(at, frame);
    }
  }
}
