import { memoized, stored } from "../../platform/memoize.js";
import type { MemberReference } from "./register-code.js";

/** What references resolve to, each worked out once. Joining a reference's parts into one key would cost far more. */
export class ReferenceMap<Value> {
  readonly #byName = new Map<string, Map<string, Map<string, Value | undefined>>>();

  constructor(private readonly resolve: (reference: MemberReference) => Value | undefined) {}

  get(reference: MemberReference): Value | undefined {
    const { owner, name, descriptor } = reference;
    const byDescriptor = this.#byName.get(name) ?? stored(this.#byName, name, new Map());
    const byOwner = byDescriptor.get(descriptor) ?? stored(byDescriptor, descriptor, new Map());
    return memoized(byOwner, owner, () => this.resolve(reference));
  }
}
