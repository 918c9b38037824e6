import { BinaryClass } from "../frontends/bytecode/binary-class.js";
import type { BinaryProgram } from "../frontends/bytecode/binary-program.js";
import type { ClassDeclaration } from "../platform/declarations.js";
import { memoized } from "../platform/memoize.js";
import type { Target } from "../platform/target.js";
import type { ProjectFacts } from "../rules/site.js";
import { Judge } from "./judge.js";
import { PROVIDER_CALLS, PROVIDER_PACKAGES } from "./project-facts.js";
import { PropertiesFiles } from "./properties.js";

const ANDROID_ENTRY = /\.dex$|\.aar!\//i;
const ANDROID_CLASS = /^androidx?\./;

/** Gives the judge for the code of each class of a binary. Without `platform`, the binary tells which it is for. */
export function judgesOf(
  program: BinaryProgram,
  properties = new PropertiesFiles(),
  platform?: Target["platform"],
): (owner: ClassDeclaration) => Judge {
  const calls = (isOwner: (owner: string) => boolean, names?: readonly string[]): boolean =>
    program.mayCall((_, name) => names?.includes(name) ?? true, isOwner);
  const isAndroid = (): boolean =>
    program.classes.some(({ compiled }) => ANDROID_ENTRY.test(compiled.entry)) ||
    calls((owner) => ANDROID_CLASS.test(owner));
  const bringsProvider = (): boolean =>
    calls((owner) => owner === "java.security.Security", PROVIDER_CALLS) ||
    calls((owner) => PROVIDER_PACKAGES.some((name) => owner.includes(`.${name}.`)));
  const facts = new Map<() => boolean, boolean>();
  const judges = new Map<ClassDeclaration, Judge>();

  const factsFor = (owner: ClassDeclaration): ProjectFacts => ({
    platform: () => platform ?? (memoized(facts, isAndroid, isAndroid) ? "android" : "jdk"),
    bringsProvider: () => memoized(facts, bringsProvider, bringsProvider),
    fileMentions: (name) => owner instanceof BinaryClass && program.mentions(owner, name),
  });
  return (owner) =>
    memoized(judges, owner, () => new Judge(program.seenFrom(owner), properties.lookUp, factsFor(owner)));
}
