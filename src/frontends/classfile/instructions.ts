import { isWide } from "../bytecode/descriptors.js";
import { type BootstrapArgument, COMPARISONS, type Dispatch, type SwitchCase } from "../bytecode/register-code.js";
import type { ClassFile } from "./class-file.js";
import { type ConstantPool, Tag } from "./constant-pool.js";
import { type Cursor, damaged } from "./cursor.js";
import type { OperandStack } from "./operand-stack.js";

/** What the decoding of one instruction needs of the method around it. */
export interface Decoding {
  readonly file: ClassFile;
  /** It stands at the instruction. */
  readonly cursor: Cursor;
  readonly codeStart: number;
  readonly stack: OperandStack;
  /** Notes that the stack, as it is now, arrives at this distance from the instruction. Returns the offset there. */
  jump(distance: number): number;
  /** The same for `jsr` and for `ret`. */
  enterSubroutine(distance: number): number;
  leaveSubroutine(): number;
}

/** The order in which opcodes come for each type. */
const TYPES = "IJFDLBCS";
const ARITHMETIC = ["+", "-", "*", "/", "%", "-"];
const BITWISE = ["<<", ">>", ">>>", "&", "|", "^"];
const CONVERSIONS = ["IJ", "IF", "ID", "JI", "JF", "JD", "FI", "FJ", "FD", "DI", "DJ", "DF", "IB", "IC", "IS"];
const DISPATCHES: readonly Dispatch[] = ["virtual", "direct", "static", "virtual"];
/** By `newarray`'s type code, from 4 on. */
const ARRAY_ELEMENTS = "ZCFDBSIJ";

const typeAt = (index: number): string => TYPES.charAt(index);

/** Writes the steps of one instruction (JVMS 6.5). Returns whether control may go on to the next. */
export function decodeInstruction(decoding: Decoding): boolean {
  const { cursor, stack } = decoding;
  let opcode = cursor.u1();
  const isWidened = opcode === 0xc4;
  if (isWidened) opcode = cursor.u1();
  const local = (): number => (isWidened ? cursor.u2() : cursor.u1());

  if (opcode === 0x00) stack.emit({ op: "nop" }, []);
  else if (opcode <= 0x14) pushConstant(decoding, opcode);
  else if (opcode <= 0x19) stack.emit({ op: "move" }, [local()], stack.push(isWide(typeAt(opcode - 0x15))));
  else if (opcode <= 0x2d)
    stack.emit({ op: "move" }, [(opcode - 0x1a) & 3], stack.push(isWide(typeAt((opcode - 0x1a) >> 2))));
  else if (opcode <= 0x35) stack.apply({ op: "load" }, 2, isWide(typeAt(opcode - 0x2e)));
  else if (opcode <= 0x4e) stack.emit({ op: "move" }, stack.pop(1), opcode <= 0x3a ? local() : (opcode - 0x3b) & 3);
  else if (opcode <= 0x56) stack.apply({ op: "store" }, 3);
  else if (opcode <= 0x58) stack.popSlots(opcode - 0x56);
  else if (opcode <= 0x5e) stack.duplicate(opcode <= 0x5b ? 1 : 2, (opcode - 0x59) % 3);
  else if (opcode === 0x5f) stack.rearrange(stack.popSlots(2).reverse());
  else if (opcode === 0x84) increment(stack, local(), isWidened ? cursor.s2() : cursor.s1());
  else if (opcode <= 0x98) compute(stack, opcode);
  else if (opcode === 0xa9) {
    local();
    stack.emit({ op: "goto", to: decoding.leaveSubroutine() }, []);
    return false;
  } else if (opcode <= 0xb1 || (opcode >= 0xc6 && opcode <= 0xc9)) return transferControl(decoding, opcode);
  else if (opcode <= 0xba) accessMember(decoding, opcode);
  else useObject(decoding, opcode);
  return opcode !== 0xbf;
}

function pushConstant({ cursor, stack, file: { pool } }: Decoding, opcode: number): void {
  const push = (value: string | number | null, type?: string): void =>
    stack.apply({ op: "const", value, type }, 0, isWide(type ?? ""));
  if (opcode === 0x01) push(null);
  else if (opcode <= 0x08) push(opcode - 0x03);
  else if (opcode <= 0x0a) push(opcode - 0x09, "J");
  else if (opcode <= 0x0d) push(opcode - 0x0b, "F");
  else if (opcode <= 0x0f) push(opcode - 0x0e, "D");
  else if (opcode <= 0x11) push(opcode === 0x10 ? cursor.s1() : cursor.s2());
  else {
    const index = opcode === 0x12 ? cursor.u1() : cursor.u2();
    const tag = pool.tagAt(index);
    const type = tag === Tag.dynamic ? pool.memberPart(index, "descriptor").text : OPAQUE_CONSTANTS[tag];
    if (type) stack.apply({ op: "unknown", type }, 0, isWide(type));
    else push(pool.value(index), NUMBER_TYPES[tag]);
  }
}

const NUMBER_TYPES: Record<number, string> = { [Tag.float]: "F", [Tag.long]: "J", [Tag.double]: "D" };
const OPAQUE_CONSTANTS: Record<number, string> = {
  [Tag.class]: "Ljava/lang/Class;",
  [Tag.methodHandle]: "Ljava/lang/invoke/MethodHandle;",
  [Tag.methodType]: "Ljava/lang/invoke/MethodType;",
};

function increment(stack: OperandStack, local: number, amount: number): void {
  const spare = stack.nextRegister;
  stack.emit({ op: "const", value: Math.abs(amount) }, [], spare);
  stack.emit({ op: "compute", operator: amount < 0 ? "-" : "+", type: "I" }, [local, spare], spare);
  stack.emit({ op: "move" }, [spare], local);
}

function compute(stack: OperandStack, opcode: number): void {
  if (opcode >= 0x94) {
    stack.apply({ op: "compute", operator: "compare", type: "JFFDD".charAt(opcode - 0x94) }, 2, false);
  } else if (opcode >= 0x85) {
    const [from = "", type = ""] = CONVERSIONS[opcode - 0x85] ?? "";
    stack.apply({ op: "cast", from, type }, 1, isWide(type));
  } else {
    const operator = (opcode < 0x78 ? ARITHMETIC[(opcode - 0x60) >> 2] : BITWISE[(opcode - 0x78) >> 1]) ?? "";
    const type = typeAt(opcode & (opcode < 0x78 ? 3 : 1));
    stack.apply({ op: "compute", operator, type }, opcode >= 0x74 && opcode < 0x78 ? 1 : 2, isWide(type));
  }
}

function transferControl(decoding: Decoding, opcode: number): boolean {
  const { cursor, stack } = decoding;
  if (opcode <= 0xa6 || opcode === 0xc6 || opcode === 0xc7) {
    const comparison = COMPARISONS[opcode >= 0xc6 ? opcode - 0xc6 : (opcode - 0x99) % 6] ?? "==";
    const sources = stack.pop(opcode >= 0x9f && opcode <= 0xa6 ? 2 : 1);
    stack.emit({ op: "if", comparison, to: decoding.jump(cursor.s2()) }, sources);
    return true;
  }
  if (opcode === 0xa7 || opcode === 0xc8) {
    stack.emit({ op: "goto", to: decoding.jump(opcode === 0xa7 ? cursor.s2() : cursor.s4()) }, []);
  } else if (opcode === 0xa8 || opcode === 0xc9) {
    stack.apply({ op: "const", value: null }, 0, false);
    stack.emit({ op: "goto", to: decoding.enterSubroutine(opcode === 0xa8 ? cursor.s2() : cursor.s4()) }, []);
  } else if (opcode <= 0xab) {
    decodeSwitch(decoding, opcode === 0xaa);
  } else {
    stack.apply({ op: "return" }, opcode === 0xb1 ? 0 : 1);
  }
  return false;
}

function decodeSwitch(decoding: Decoding, isTable: boolean): void {
  const { cursor, stack } = decoding;
  const sources = stack.pop(1);
  cursor.skip((decoding.codeStart - cursor.offset) & 3);
  const to = decoding.jump(cursor.s4());
  const first = isTable ? cursor.s4() : 1;
  const cases: SwitchCase[] = [];
  for (let key = first, last = cursor.s4(); key <= last; key++) {
    cases.push({ key: isTable ? key : cursor.s4(), to: decoding.jump(cursor.s4()) });
  }
  stack.emit({ op: "switch", cases, to }, sources);
}

function accessMember({ cursor, stack, file }: Decoding, opcode: number): void {
  const { pool } = file;
  const index = cursor.u2();
  if (opcode <= 0xb5) {
    const member = pool.member(index);
    const objects = opcode >= 0xb4 ? 1 : 0;
    if (opcode & 1) stack.apply({ op: "putField", member }, objects + 1);
    else stack.apply({ op: "getField", member }, objects, isWide(member.descriptor));
    return;
  }
  if (opcode >= 0xb9) cursor.skip(2);
  const { text: descriptor, method } = pool.memberPart(index, "descriptor");
  const { parameters, returns } = method;
  const result = returns === "V" ? undefined : isWide(returns);
  const dispatch = DISPATCHES[opcode - 0xb6];
  if (dispatch) {
    const count = parameters.length + (dispatch === "static" ? 0 : 1);
    stack.apply({ op: "invoke", dispatch, member: pool.member(index) }, count, result);
    return;
  }
  const site = file.bootstraps[pool.link(index, 0, Tag.invokeDynamic)];
  if (!site) throw damaged(file.entry, "a dynamic call has no bootstrap method");
  const name = pool.memberPart(index, "name").text;
  const bootstrap = pool.handle(site.handle).member;
  const values = site.arguments.slice(0, MAX_BOOTSTRAP_ARGUMENTS).map((argument) => bootstrapArgument(pool, argument));
  stack.apply({ op: "invokeDynamic", name, descriptor, bootstrap, arguments: values }, parameters.length, result);
}

/** A concatenation has the most that are read: its recipe and up to 200 constants. */
const MAX_BOOTSTRAP_ARGUMENTS = 201;

function bootstrapArgument(pool: ConstantPool, index: number): BootstrapArgument {
  const tag = pool.tagAt(index);
  if (tag === Tag.methodHandle) return pool.handle(index);
  if (tag === Tag.methodType) return pool.text(pool.link(index, 0, tag));
  return tag === Tag.class || tag === Tag.dynamic ? undefined : pool.value(index);
}

function useObject({ cursor, stack, file }: Decoding, opcode: number): void {
  const named = (): string => file.pool.spellingOfName(cursor.u2()).classDescriptor;
  switch (opcode) {
    case 0xbb:
      stack.apply({ op: "new", type: named() }, 0, false);
      break;
    case 0xbc:
      stack.apply({ op: "newArray", type: `[${ARRAY_ELEMENTS.charAt(cursor.u1() - 4)}` }, 1, false);
      break;
    case 0xbd:
      stack.apply({ op: "newArray", type: `[${named()}` }, 1, false);
      break;
    case 0xbe:
      stack.apply({ op: "length" }, 1, false);
      break;
    case 0xbf:
      stack.apply({ op: "throw" }, 1);
      break;
    case 0xc0:
      stack.apply({ op: "cast", type: named() }, 1, false);
      break;
    case 0xc1:
      cursor.skip(2);
      stack.apply({ op: "instanceOf" }, 1, false);
      break;
    case 0xc2:
    case 0xc3:
      stack.apply({ op: opcode === 0xc2 ? "lock" : "unlock" }, 1);
      break;
    case 0xc5:
      stack.apply({ op: "newArray", type: named() }, cursor.u1(), false);
      break;
    default:
      throw damaged(file.entry, `it has the unknown opcode ${opcode}`);
  }
}
