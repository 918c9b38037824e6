import type { BinaryClass } from "./binary-class.js";
import { classNameOf } from "./descriptors.js";
import type { Step } from "./register-code.js";

/** The class's declarations and code, without what depends on the file around it, such as indices into a pool. */
export function contentOf({ name, compiled, fields, allMethods }: BinaryClass): string {
  const content = [
    name,
    compiled.supertypes,
    fields.map((field) => [field.name, field.descriptor, field.initialValue]),
    allMethods.map((method) => [method.name, method.descriptor, method.peek()?.steps.map(withoutBigInts)]),
  ];
  return JSON.stringify(content);
}

function withoutBigInts(step: Step): object {
  const spelled = (value: unknown): unknown => (typeof value === "bigint" ? `${value}` : value);
  if (step.op === "fill") return { ...step, values: step.values.map(spelled) };
  return step.op === "const" && typeof step.value === "bigint" ? { ...step, value: spelled(step.value) } : step;
}

/** The identifiers that the source of the class must hold: the names that it declares and uses, and the words of its strings. */
export function wordsOf({ name, compiled, fields, allMethods }: BinaryClass): Set<string> {
  const texts = [name, ...compiled.supertypes];
  for (const member of [...fields, ...allMethods]) texts.push(member.name, member.descriptor);
  for (const method of allMethods) {
    for (const step of method.peek()?.steps ?? []) {
      if ("member" in step) texts.push(step.member.owner, step.member.name);
      else if (step.op === "invokeDynamic") texts.push(step.descriptor);
      else if (step.op === "const" && typeof step.value === "string") texts.push(step.value);
      else if ("type" in step && step.type) texts.push(classNameOf(step.type));
    }
  }
  return new Set([...new Set(texts)].flatMap((text) => text.split(/\W+/)));
}
