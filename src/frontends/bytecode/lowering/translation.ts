import { literal, type Operand, type Variable } from "../../../ir/instructions.js";
import type { FieldDeclaration } from "../../../platform/declarations.js";
import { type JavaType, UNKNOWN } from "../../../platform/java-type.js";
import { memoized } from "../../../platform/memoize.js";
import type { BinaryMethod } from "../binary-members.js";
import { type MethodFlow, madeBy } from "../flow/method-flow.js";
import type { Value, Web } from "../flow/values.js";
import type { Linker } from "../linker.js";
import type { Local } from "../register-code.js";
import { genericSignatureOf } from "../signature.js";
import type { BodyBuilder } from "./body-builder.js";
import { literalFromBits } from "./literals.js";
import { VariableTypes } from "./variables.js";

export interface TranslationOptions {
  /** The position of offset 0. Without it, everything is placed where the code is used. */
  readonly base?: number | undefined;
  /** Takes the place of `return` in code that is inlined. */
  readonly onReturn?: (value: Operand | undefined) => void;
  /** The static fields that hold values which another body has made. */
  readonly storedIn?: ReadonlyMap<Value, FieldDeclaration>;
}

/** The operand that stands for each value of one method, while its code is written into a body. */
export class Translation {
  readonly linker: Linker;
  readonly variableTypes: VariableTypes;
  /** What an idiom writes in place of later steps, by their index. */
  readonly overrides = new Map<number, () => void>();
  readonly #operands = new Map<Value, Operand>();
  readonly #variables = new Map<Web, Variable>();
  readonly #constructed = new Set<Value>();
  /** For an object that is not yet constructed, the variables that wait for it. */
  readonly #waiting = new Map<Value, Value[]>();

  constructor(
    readonly builder: BodyBuilder,
    readonly method: BinaryMethod,
    readonly flow: MethodFlow,
    readonly options: TranslationOptions = {},
  ) {
    this.linker = method.owner.linker;
    this.variableTypes = new VariableTypes(this.linker.types);
  }

  /** The first is for `this`, if the method has one. */
  bindParameters(operands: readonly (Operand | undefined)[]): void {
    for (const [slot, parameter] of this.flow.parameters.entries()) {
      const operand = operands[slot];
      if (operand) this.bindParameter(parameter, operand);
    }
  }

  bindParameter(value: Value, operand: Operand): void {
    const { web, isVariable } = value;
    const isOwn = operand.kind === "variable" && this.builder.body.parameters.includes(operand);
    if (isOwn && web?.local) Object.assign(operand, { name: operand.name ?? web.local.name });
    if (web && isVariable && isOwn) this.#variables.set(web, operand);
    else if (!value.isSteady) this.assign(value, operand);
    else this.#operands.set(value, operand);
  }

  /** `expected` gives a constant its type. */
  operand(value: Value, expected: JavaType = UNKNOWN): Operand {
    const operand = this.#operands.get(value) ?? this.#read(value, expected);
    this.variableTypes.noteUse(operand, expected);
    return operand;
  }

  /** A source of the step at this index. */
  source(index: number, slot = 0, expected?: JavaType): Operand {
    return this.operand(this.flow.source(index, slot), expected);
  }

  /** A value that is assigned to the other operand or compared with it. */
  operandLike(value: Value, other: Operand): Operand {
    const bits = untypedBitsOf(value);
    return bits === undefined ? this.operand(value) : this.variableTypes.constantFor(other, bits);
  }

  /** Says what a value is, and copies it to its variable if it has one. */
  assign(value: Value | undefined, operand: Operand): void {
    if (!value) return;
    if (!value.isVariable) this.#operands.set(value, operand);
    if (value.web) this.#copy(this.#variableOf(value.web), operand);
    for (const holder of this.#waiting.get(value)?.splice(0) ?? []) this.assign(holder, operand);
  }

  /** A move or a constant, which needs an instruction only if a variable takes it. */
  move(result: Value, source: Value): void {
    if (this.isUnconstructed(source)) {
      memoized(this.#waiting, source, () => []).push(result);
    } else if (result.isSnapshot) {
      this.assign(result, this.#snapshotOf(this.operand(source)));
    } else if (result.web) {
      const target = this.#variableOf(result.web);
      if (untypedBitsOf(source) === undefined)
        this.#copy(target, this.operand(source, result.web.local ? target.type : UNKNOWN));
      else this.builder.emit({ op: "copy", target, source: this.operandLike(source, target) });
    }
  }

  /** Whether it is the result of `new`, which is only an object once its constructor has run. */
  isUnconstructed(value: Value): boolean {
    return value.step?.op === "new" && !this.#constructed.has(value);
  }

  construct(value: Value, object: Operand): void {
    this.#constructed.add(value);
    this.assign(value, object);
  }

  #copy(target: Variable, source: Operand): void {
    this.variableTypes.noteWrite(target, source);
    this.builder.emit({ op: "copy", target, source });
  }

  #snapshotOf(source: Operand): Variable {
    const copy = this.builder.variable(source.type);
    this.variableTypes.infer(copy);
    this.#copy(copy, source);
    return copy;
  }

  #read(value: Value, expected: JavaType): Operand {
    // As in source, the arms of a conditional meet in one variable, and its value is a copy of that.
    const isConditional = value.inputs && value.register >= (this.flow.code.firstStackRegister ?? Infinity);
    if (isConditional && value.web) return this.#snapshotOf(this.#variableOf(value.web));
    if (value.isVariable && value.web) return this.#variableOf(value.web);
    const constant = madeBy(value, "const");
    if (constant?.type && typeof constant.value === "number")
      return literal(constant.value, this.linker.typeOf(constant.type));
    if (constant) return literalFromBits(constant.value, expected);
    const field = this.options.storedIn?.get(value);
    if (!field) return this.builder.unknown(expected);
    return this.builder.define(field.type, (target) => ({ op: "getField", target, object: undefined, field }));
  }

  #variableOf(web: Web): Variable {
    return memoized(this.#variables, web, () => {
      const declared = web.local && this.#typeOf(web.local);
      const variable = this.builder.variable(declared ?? UNKNOWN, web.local?.name);
      if (!declared) this.variableTypes.infer(variable);
      return variable;
    });
  }

  #typeOf(local: Local): JavaType | undefined {
    const { linker, method } = this;
    const erased = local.descriptor === undefined ? undefined : linker.typeOf(local.descriptor);
    const generic = genericSignatureOf(local)?.types[0];
    return generic ? linker.link(generic, [...method.typeParameters, ...method.owner.typeParameters], erased) : erased;
  }
}

function untypedBitsOf(value: Value): number | bigint | null | undefined {
  const constant = value.isVariable ? undefined : madeBy(value, "const");
  return !constant || constant.type || typeof constant.value === "string" ? undefined : constant.value;
}
