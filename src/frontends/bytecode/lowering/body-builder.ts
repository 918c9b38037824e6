import { type BodyHeader, InstructionBuilder } from "../../../ir/builder.js";
import type { Operand, Variable } from "../../../ir/instructions.js";
import type { FieldDeclaration } from "../../../platform/declarations.js";
import { erasure, type JavaType } from "../../../platform/java-type.js";
import { memoized } from "../../../platform/memoize.js";
import type { BinaryClass } from "../binary-class.js";
import type { Unit } from "./unit.js";

export type Header = BodyHeader<BinaryClass>;

/** The body around a lambda or an anonymous class, and which of its values the fields of that object stand for. */
export interface Surroundings {
  readonly builder: BodyBuilder;
  readonly fields?: ReadonlyMap<FieldDeclaration, Operand>;
}

/** One body while it is lowered. */
export class BodyBuilder extends InstructionBuilder<BinaryClass> {
  readonly #outerInstances = new Map<string, Variable>();

  constructor(
    readonly unit: Unit,
    header: Header,
    private readonly around?: Surroundings,
  ) {
    super(header, unit.locate, around?.builder.body);
  }

  /** What the field stands for, if it only carries a value into this body or into one around it. */
  capturedIn(field: FieldDeclaration): Operand | undefined {
    const outer = this.around?.fields?.get(field) ?? this.around?.builder.capturedIn(field);
    return outer && this.capture(outer);
  }

  /** As in source, no instruction defines it: nothing is known of a member class's outer instance but its fields. */
  outerInstance(type: JavaType): Operand {
    if (this.around) return this.capture(this.around.builder.outerInstance(type));
    return memoized(this.#outerInstances, erasure(type), () => this.variable(type, "this"));
  }

  cast(source: Operand, type: JavaType): Variable {
    return this.define(type, (target) => ({ op: "cast", target, source }));
  }

  /** Nothing is folded here: the compiler has folded all that source does. */
  compute(operator: string, operands: readonly Operand[], type: JavaType): Variable {
    return this.define(type, (target) => ({ op: "compute", target, operator, operands }));
  }
}
