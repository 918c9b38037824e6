import { mentionsOf, type TextQuery } from "../frontends/java/file-search.js";
import type { JavaSources } from "../frontends/java/java-sources.js";
import { mentions } from "../frontends/java/name-filter.js";
import type { SourceFile } from "../frontends/java/source-file.js";
import type { ProjectFacts } from "../rules/site.js";

const ANDROID_IMPORT = /^\s*import\s+androidx?\./m;
export const PROVIDER_CALLS = ["addProvider", "insertProviderAt"];
/** A library may use one of the usual providers, and leave its users to install it. */
export const PROVIDER_PACKAGES = ["bouncycastle", "spongycastle", "conscrypt"];
const PROVIDER_NAMES = [...PROVIDER_CALLS, ...PROVIDER_PACKAGES];

const importsOf = (name: string): TextQuery => ({
  name,
  key: "android import",
  matches: (text) => text.includes("android") && ANDROID_IMPORT.test(text),
});

const anyFile = (sources: JavaSources, query: TextQuery): boolean =>
  sources.filesMentioning(query.name).some((file) => file.matches(query));

export function importsAndroid(sources: JavaSources): boolean {
  return ["android", "androidx"].some((name) => anyFile(sources, importsOf(name)));
}

export function projectFactsOf(
  sources: JavaSources,
  file: SourceFile,
  platform: ProjectFacts["platform"],
): ProjectFacts {
  return {
    platform,
    bringsProvider: () => PROVIDER_NAMES.some((name) => anyFile(sources, mentionsOf(name))),
    fileMentions: (name) => mentions(file.view.text, name),
  };
}
