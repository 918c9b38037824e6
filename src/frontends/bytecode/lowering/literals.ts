import { converted } from "../../../ir/folding.js";
import { type Literal, literal } from "../../../ir/instructions.js";
import { BOOLEAN, INT, type JavaType, NULL, primitive, STRING } from "../../../platform/java-type.js";

export const LONG = primitive("long");

const BITS = new DataView(new ArrayBuffer(8));

const isReference = (type: JavaType): boolean =>
  type.kind !== "primitive" && (type.kind !== "unknown" || type.name !== undefined);

/** A constant that has no type of its own, as a use that expects this type reads it. */
export function literalFromBits(bits: string | number | bigint | null, expected: JavaType): Literal {
  if (bits === null || (bits === 0 && isReference(expected))) return literal(null, NULL);
  if (typeof bits === "string") return literal(bits, STRING);
  const name = expected.kind === "primitive" ? expected.name : "";
  if (typeof bits === "bigint") {
    BITS.setBigInt64(0, bits);
    return name === "double" ? literal(BITS.getFloat64(0), expected) : literal(Number(BITS.getBigInt64(0)), LONG);
  }
  if (name === "float") {
    BITS.setInt32(0, bits);
    return literal(BITS.getFloat32(0), expected);
  }
  if (name === "boolean" && (bits === 0 || bits === 1)) return literal(bits === 1, BOOLEAN);
  return name === "char" && converted(bits, expected).value === bits ? literal(bits, expected) : literal(bits | 0, INT);
}
