import { stored } from "../../platform/memoize.js";
import type { MemberReference } from "./register-code.js";

/** What references resolve to, each worked out once. Joining a reference's parts into one key would cost far more. */
export class ReferenceMap<Value extends object> {
  readonly #byName = new Map<string, Map<string, Map<string, Value | null>>>();

  constructor(private readonly resolve: (reference: MemberReference) => Value | undefined) {}

  get(reference: MemberReference): Value | undefined {
    const { owner, name, descriptor } = reference;
    const byDescriptor = this.#byName.get(name) ?? stored(this.#byName, name, new Map());
    const byOwner = byDescriptor.get(descriptor) ?? stored(byDescriptor, descriptor, new Map());
    const known = byOwner.get(owner);
    return (known === undefined ? stored(byOwner, owner, this.resolve(reference) ?? null) : known) ?? undefined;
  }
}
