import { DefUse } from "../ir/def-use.js";
import type { Call, Instruction, Operand, Variable } from "../ir/instructions.js";
import type { FieldDeclaration } from "../platform/declarations.js";
import { erasure } from "../platform/java-type.js";
import { memoized } from "../platform/memoize.js";
import type { Frame } from "./frames.js";
import { writtenBy } from "./library-calls.js";
import type { ValueFlow } from "./value-flow.js";

/** An instruction that reads the value, or something made from it. */
export interface Use {
  readonly frame: Frame;
  readonly at: Instruction;
  readonly operand: Variable;
}

export interface Destinations {
  /** Nearest first. */
  readonly uses: readonly Use[];
  /** Whether the value also goes where we cannot follow. */
  readonly escapes: boolean;
}

/** A value that only decides a branch or a size has lost its content. */
const FORGETS = /^([<>]=?|[=!]=|!|case|instanceof|hasNext|\.length)$/;
const KEEPS_CONTENT =
  /^(<init>|to[A-Z]|as[A-Z]|valueOf|format|concat|append|substring|charAt|getBytes|copyOf|array|abs|floor|round|digest|replace|trim|pad|limit|filter|collect)|Value$|encode|hex|base(32|64)/i;
const MAX_USES = 120;
/** A value stays itself when it is spelled another way, but not when it picks, or becomes part of, a larger object. */
const SPELLINGS =
  /^(\?|[a-z]+(\[\])?|java\.(lang\.(String\w*|Object\[\]|Character|Integer|Long)|math\.BigInteger|nio\.ByteBuffer|util\.(UUID|stream\.IntStream)|security\.MessageDigest))$/;

/**
 * Where a variable's value goes: through copies, fields, calls and returns, and with `derived` also into whatever is
 * made from it. It ignores the order of a body's statements.
 */
export function destinationsOf(
  flow: ValueFlow,
  start: Operand,
  frame: Frame,
  extent: "same" | "derived",
): Destinations {
  const uses: Use[] = [];
  const pending: { frame: Frame; variable: Variable }[] = [];
  const seen = new Map<Frame, Set<Variable>>();
  let escapes = false;

  const reach = (variable: Operand | undefined, into: Frame | undefined): void => {
    escapes ||= !into;
    if (variable?.kind !== "variable" || !into) return;
    if (extent === "derived" && !SPELLINGS.test(erasure(variable.type))) {
      escapes = true;
      return;
    }
    const variables = memoized(seen, into, () => new Set());
    if (!variables.has(variable)) pending.push({ frame: into, variable });
    variables.add(variable);
  };
  const reachReaders = (field: FieldDeclaration, from: Frame): void => {
    escapes ||= field.access !== "private";
    for (const { body } of flow.calls.limited(flow.calls.usersOf(field).all())) {
      const reader = body === from.body ? from : flow.frames.outward(from, body, "field");
      for (const load of body.instructions)
        if (load.op === "getField" && load.field === field) reach(load.target, reader);
    }
  };
  /** A change to an object shows in the field or the caller's variable that it was taken from. */
  const reachChanged = (object: Operand, at: Instruction, from: Frame): void => {
    reach(object, from);
    for (const { root, fields } of flow.aliasesIn(from.body).placesOf(object, at)) {
      const field = fields.at(-1);
      const slot = root && "kind" in root ? from.body.parameters.indexOf(root) : -1;
      if (field) reachReaders(field, from);
      else if (slot >= 0) toCallers(from, (call) => call.arguments[slot]);
      else if (root && "target" in root) reach(root.target, from);
    }
  };
  const toCallers = (from: Frame, operandAt: (call: Call) => Operand | undefined): void => {
    const { entered, body } = from;
    if (entered?.at.op === "call") {
      reach(operandAt(entered.at), entered.frame);
      return;
    }
    const sites = body.method ? flow.calls.callersOf(body.method, "program") : [];
    escapes ||= sites.length === 0;
    for (const site of sites) reach(operandAt(site.call), flow.frames.outward(from, site.body, "caller"));
  };
  const throughCall = (call: Call, variable: Variable, from: Frame): void => {
    const callees = flow.calleesOf(call, from);
    const slot = [call.receiver, ...call.arguments].indexOf(variable);
    for (const callee of callees)
      reach(callee ? [callee.body.self, ...callee.body.parameters][slot] : variable, callee);
    if (callees.length > 0) return;
    escapes ||= slot > 0 && (extent === "same" || call.method?.owner.origin !== "platform");
    if (extent === "same") return;
    if (KEEPS_CONTENT.test(call.name) && (call.method || slot > 0)) reach(call.target, from);
    for (const written of writtenBy(call)) if (written !== variable) reachChanged(written, call, from);
  };

  const origin = start.kind === "variable" ? DefUse.of(frame.body).definitions(start)[0] : undefined;
  if (origin && extent === "derived" && start.type.kind === "array") reachChanged(start, origin, frame);
  else reach(start, frame);
  for (const { frame: current, variable } of pending) {
    for (const at of DefUse.of(current.body).uses(variable)) {
      if (uses.length === MAX_USES) return { uses, escapes: true };
      uses.push({ frame: current, at, operand: variable });
      if (at.op === "copy" || at.op === "cast") reach(at.target, current);
      else if (at.op === "putField" && at.value === variable) reachReaders(at.field, current);
      else if (at.op === "return") toCallers(current, (call) => call.target);
      else if (at.op === "call") throughCall(at, variable, current);
      else if (at.op === "closure") {
        for (const body of at.bodies) {
          for (const [inner, outer] of body.captures)
            if (outer === variable) reach(inner, flow.frames.inward(current, at, body));
        }
      } else if (extent === "same") escapes ||= at.op === "store" || at.op === "arrayOf";
      else if (at.op === "store" && at.value === variable) reachChanged(at.array, at, current);
      else if (at.op === "load" || at.op === "arrayOf" || (at.op === "compute" && !FORGETS.test(at.operator)))
        reach(at.target, current);
    }
  }
  return { uses, escapes: escapes || flow.budget.wasReached };
}
