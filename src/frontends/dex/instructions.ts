import { COMPARISONS, type Comparison, type Step } from "../bytecode/register-code.js";
import { decodeArithmetic } from "./arithmetic.js";
import { decodeInvocation } from "./invocations.js";
import { lengthAt, OP } from "./opcodes.js";
import { type MethodCode, Operands } from "./operands.js";
import { type Emit, StepList } from "./step-list.js";

export function decodeInstructions(code: MethodCode): Step[] {
  const { file } = code.pools;
  const operands = new Operands(code);
  const list = new StepList(code, operands);
  while (operands.at < code.end) {
    const length = lengthAt(file, operands.at, code.end);
    const opcode = operands.u8(0);
    if (opcode >= OP.moveResult && opcode < OP.moveException) list.takeResult(operands.u8(1));
    else if (opcode < OP.constString) decodeMove(opcode, operands, list.emit);
    else if (opcode < OP.throw) decodeObject(opcode, operands, list.emit);
    else if (opcode < OP.compare || (opcode >= OP.if && opcode < OP.arrayGet)) decodeJump(opcode, operands, list.emit);
    else if (opcode >= OP.arrayGet && opcode < OP.invoke) decodeAccess(opcode, operands, list.emit);
    else if (opcode >= OP.invokePolymorphic || (opcode >= OP.invoke && opcode < OP.unary))
      decodeInvocation(opcode, operands, list.emit, code.work);
    else decodeArithmetic(opcode, operands, list);
    operands.at += length;
  }
  return list.steps;
}

/** Moves, returns and numbers. The forms for plain values, wide ones and objects differ only for the verifier. */
function decodeMove(opcode: number, operands: Operands, emit: Emit): void {
  if (opcode === OP.nop) return;
  const register = operands.u8(1);
  if (opcode < OP.moveResult) {
    const form = (opcode - OP.move) % 3;
    if (form === 0) emit({ op: "move" }, operands.low, [operands.high]);
    else if (form === 1) emit({ op: "move" }, register, [operands.u16(2)]);
    else emit({ op: "move" }, operands.u16(2), [operands.u16(4)]);
  } else if (opcode === OP.moveException) emit({ op: "caught" }, register, []);
  else if (opcode < OP.const4) emit({ op: "return" }, undefined, opcode === OP.returnVoid ? [] : [register]);
  else emit({ op: "const", value: numberOf(opcode, operands) }, opcode === OP.const4 ? operands.low : register, []);
}

/** `const/4`, `/16`, whole and `/high16`, then `const-wide/16`, `/32`, whole and `/high16`. */
function numberOf(opcode: number, operands: Operands): number | bigint {
  switch (opcode - OP.const4) {
    case 0:
      return operands.signed(1, 1) >> 4;
    case 1:
      return operands.signed(2, 2);
    case 2:
      return operands.signed(2, 4);
    case 3:
      return operands.signed(2, 2) << 16;
    case 4:
      return BigInt(operands.signed(2, 2));
    case 5:
      return BigInt(operands.signed(2, 4));
    case 6:
      return operands.pools.file.i64(operands.at + 2);
    default:
      return BigInt(operands.signed(2, 2)) << 48n;
  }
}

function decodeObject(opcode: number, operands: Operands, emit: Emit): void {
  const { pools, low, high } = operands;
  const register = operands.u8(1);
  const type = (): string => pools.type(operands.u16(2));
  switch (opcode) {
    case OP.constString:
    case OP.constStringJumbo: {
      const value = pools.string(opcode === OP.constString ? operands.u16(2) : operands.signed(2, 4) >>> 0);
      emit({ op: "const", value, type: "Ljava/lang/String;" }, register, []);
      break;
    }
    case OP.constClass:
      emit({ op: "unknown", type: "Ljava/lang/Class;" }, register, []);
      break;
    case OP.monitorEnter:
    case OP.monitorExit:
      emit({ op: opcode === OP.monitorEnter ? "lock" : "unlock" }, undefined, [register]);
      break;
    case OP.checkCast:
      emit({ op: "cast", type: type() }, register, [register]);
      break;
    case OP.instanceOf:
    case OP.arrayLength:
      emit({ op: opcode === OP.instanceOf ? "instanceOf" : "length" }, low, [high]);
      break;
    case OP.newInstance:
      emit({ op: "new", type: type() }, register, []);
      break;
    case OP.newArray:
      emit({ op: "newArray", type: type() }, low, [high]);
      break;
    case OP.fillArrayData:
      emit({ op: "fill", values: operands.arrayData() }, undefined, [register]);
      break;
    default:
      emit({ op: "arrayOf", type: type() }, undefined, operands.registers(opcode === OP.filledNewArrayRange));
  }
}

function decodeJump(opcode: number, operands: Operands, emit: Emit): void {
  const register = operands.u8(1);
  if (opcode === OP.throw) emit({ op: "throw" }, undefined, [register]);
  else if (opcode < OP.packedSwitch) {
    const to = opcode === OP.goto ? operands.jump(1, 1) : operands.jump(2, opcode === OP.goto16 ? 2 : 4);
    emit({ op: "goto", to }, undefined, []);
  } else if (opcode < OP.if) {
    const cases = operands.switchCases(opcode === OP.packedSwitch);
    emit({ op: "switch", cases, to: operands.offset + 3 }, undefined, [register]);
  } else {
    const comparison = COMPARISONS[(opcode - OP.if) % COMPARISONS.length] as Comparison;
    const sources = opcode < OP.ifZero ? [operands.low, operands.high] : [register];
    emit({ op: "if", comparison, to: operands.jump(2, 2) }, undefined, sources);
  }
}

/** Array elements and fields. */
function decodeAccess(opcode: number, operands: Operands, emit: Emit): void {
  const register = operands.u8(1);
  if (opcode < OP.arrayPut) emit({ op: "load" }, register, [operands.u8(2), operands.u8(3)]);
  else if (opcode < OP.instanceGet) emit({ op: "store" }, undefined, [operands.u8(2), operands.u8(3), register]);
  else {
    const member = operands.pools.member("field", operands.u16(2));
    if (opcode < OP.instancePut) emit({ op: "getField", member }, operands.low, [operands.high]);
    else if (opcode < OP.staticGet) emit({ op: "putField", member }, undefined, [operands.high, operands.low]);
    else if (opcode < OP.staticPut) emit({ op: "getField", member }, register, []);
    else emit({ op: "putField", member }, undefined, [register]);
  }
}
