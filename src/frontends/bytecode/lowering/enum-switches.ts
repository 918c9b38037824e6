import type { FieldDeclaration } from "../../../platform/declarations.js";
import { memoized } from "../../../platform/memoize.js";
import { BinaryClass } from "../binary-class.js";
import { BinaryField, BinaryMethod, CLASS_INITIALIZER } from "../binary-members.js";
import { Effort } from "../flow/effort.js";
import { MethodFlow, madeBy } from "../flow/method-flow.js";
import type { Value } from "../flow/values.js";
import type { Translation } from "./translation.js";

type Constants = ReadonlyMap<number | string, FieldDeclaration>;

/** As javac and kotlinc name the array that takes an enum's ordinals to the numbers of the cases. */
const SWITCH_MAP = /^\$(SwitchMap|EnumSwitchMapping)\$/;

const switchMaps = new WeakMap<BinaryClass, ReadonlyMap<string, Constants>>();

/** For a switch on an enum, the value that the source switches on, and the constant for each key. */
export function enumSwitchOf(
  { flow, linker }: Translation,
  index: number,
): { selector: Value; constants: Constants } | undefined {
  const key = flow.source(index);
  const isMapped = madeBy(key, "load") !== undefined;
  const ordinal = isMapped ? flow.source(key.index, 1) : key;
  const selector = enumBehind(flow, ordinal);
  if (!selector?.isSteady) return undefined;
  if (!isMapped) {
    const owner = linker.findClass(flow.calleeAt(ordinal.index)?.owner ?? "");
    // Only a class file lists an enum's constants in their order.
    const isOrdered = owner instanceof BinaryClass && flow.code.firstStackRegister !== undefined;
    const constants = isOrdered ? owner.fields.filter((field) => field.is("enum")) : [];
    return constants.length > 0 ? { selector, constants: new Map(constants.entries()) } : undefined;
  }
  const member = madeBy(flow.source(key.index), "getField")?.member;
  const map = member && SWITCH_MAP.test(member.name) ? linker.resolveField(member) : undefined;
  if (!(map instanceof BinaryField)) return undefined;
  const constants = memoized(switchMaps, map.owner, () => readSwitchMaps(map.owner)).get(map.name);
  return constants && { selector, constants };
}

function enumBehind(flow: MethodFlow, ordinal: Value): Value | undefined {
  const call = madeBy(ordinal, "invoke")?.member;
  return call?.name === "ordinal" && !ordinal.isVariable ? flow.sourcesOf(ordinal.index)[0] : undefined;
}

/** From the statements `map[Kind.CONSTANT.ordinal()] = 1` of the class's initializer. */
function readSwitchMaps(holder: BinaryClass): Map<string, Constants> {
  const maps = new Map<string, Map<number, FieldDeclaration>>();
  const initializer = holder.member(CLASS_INITIALIZER, "()V");
  if (!(initializer instanceof BinaryMethod)) return maps;
  const code = initializer.peek();
  const flow = code && initializer.tolerantly(() => new MethodFlow(code, new Effort()));
  if (!flow) return maps;
  const names = new Map<Value | undefined, string>();
  for (const [index, step] of flow.steps.entries()) {
    if (step.op === "putField") names.set(flow.sourcesOf(index)[0], step.member.name);
    if (step.op === "getField") names.set(flow.resultOf(index), step.member.name);
  }
  for (const [index, step] of flow.steps.entries()) {
    const [array, ordinal, number] = step.op === "store" ? flow.sourcesOf(index) : [];
    const name = array && names.get(array);
    const member = madeBy(ordinal && enumBehind(flow, ordinal), "getField")?.member;
    const field = member && holder.linker.resolveField(member);
    const key = madeBy(number, "const")?.value;
    if (name && field && typeof key === "number") memoized(maps, name, () => new Map()).set(key, field);
  }
  return maps;
}
