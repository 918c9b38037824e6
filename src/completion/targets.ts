import { memoized } from "../platform/memoize.js";
import type { Target } from "../platform/target.js";

const ANDROID_PLUGIN = /com\.android\.(application|library)|^\s*android\s*\{|<packaging>(apk|aar)</m;
const MIN_SDK = /\bmin[-_]?Sdk(?:Version)?\b[^\d\n]{0,60}(\d+)/i;
/** In the order in which the tools heed them. */
const RELEASES = [
  /<(?:maven\.compiler\.)?release>\s*([^<\s]+)|\boptions\.release\b[^\d\n]{0,12}(\d+)/,
  /<(?:maven\.compiler\.)?(?:target|source)>\s*([^<\s]+)|\b(?:target|source)Compatibility\b[^\d\n]{0,40}([\d._]+)/,
  /<java\.version>\s*([^<\s]+)|\b(?:JavaLanguageVersion\.of|jvmToolchain)\((\d+)/,
];

/** What the project's Maven and Gradle files say that it is built for. */
export class BuildFiles {
  readonly #texts = new Map<string, string>();
  readonly #byFolder = new Map<string, Target | undefined>();

  set(path: string, text: string): void {
    this.#texts.set(path.replaceAll("\\", "/"), text.replace(/<!--[\s\S]*?-->|^\s*(?:\/\/|#).*/gm, ""));
    this.#byFolder.clear();
  }

  delete(path: string): void {
    this.#texts.delete(path.replaceAll("\\", "/"));
    this.#byFolder.clear();
  }

  /** The nearest file above the source decides, and its parents fill in what it leaves out. Ties go by name. */
  targetOf(sourcePath: string): Target | undefined {
    const source = sourcePath.replaceAll("\\", "/");
    const folder = source.slice(0, source.lastIndexOf("/") + 1);
    return memoized(this.#byFolder, folder, () => this.#targetIn(folder));
  }

  #targetIn(folder: string): Target | undefined {
    const folderOf = (path: string): string => path.replace(/(gradle\/[^/]*\.toml|[^/]*)$/, "");
    const texts = [...this.#texts]
      .filter(([path]) => folder.startsWith(folderOf(path)))
      .sort(([first], [second]) => folderOf(second).length - folderOf(first).length || (first < second ? -1 : 1))
      .map(([, text]) => text);
    const [nearest] = texts;
    if (nearest === undefined) return undefined;
    const firstOf = (read: (text: string) => number | undefined): number | undefined => texts.map(read).find(Boolean);
    if (ANDROID_PLUGIN.test(nearest) || MIN_SDK.test(nearest)) {
      return { platform: "android", version: firstOf((text) => Number(MIN_SDK.exec(text)?.[1])) };
    }
    return { platform: "jdk", version: firstOf((text) => releaseIn(text, texts)) };
  }
}

function releaseIn(text: string, hierarchy: readonly string[]): number | undefined {
  const written = RELEASES.map((pattern) => pattern.exec(text))
    .map((match) => match?.[1] ?? match?.[2])
    .find(Boolean);
  const property = /^\$\{(.*)\}$/.exec(written ?? "")?.[1];
  const value = property ? hierarchy.map((other) => other.split(`<${property}>`)[1]).find(Boolean) : written;
  return Number(/^\s*(?:1[._])?(\d+)/.exec(value ?? "")?.[1]) || undefined;
}
