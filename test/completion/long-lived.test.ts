import fc from "fast-check";
import { beforeEach, expect, test } from "vitest";
import { Engine } from "../../src/completion/engine.js";
import { loadAsset } from "../../src/node/assets.js";
import { IMPORTS } from "../support/java.js";

const [engine, reference] = await Promise.all([Engine.create({ loadAsset }), Engine.create({ loadAsset })]);

/** `seal` is long enough to be parsed only where it changes. */
const main = ({ field = "null", seal = "", sign = "" } = {}) => `${IMPORTS}class Main {
  static final Object SPARE = ${field};
  byte[] seal(SecretKey key, byte[] data, String name) throws Exception {
    /* ${"padding ".repeat(200)} */
    Cipher cipher = Cipher.getInstance(name);
    SecretKey stored = Keys.load();
    ${seal}
  }
  byte[] sign(byte[] data) throws Exception {
    Properties settings = new Properties();
    settings.load(new FileInputStream("app.properties"));
    MessageDigest.getInstance(settings.getProperty("hash"));
    Mac mac = Extra.make();
    MessageDigest.getInstance(Keys.HASH);
    ${sign}
  }
}`;
const keys = (hash, bytes, extra = "") => `${IMPORTS}class Keys {
  static final String HASH = "${hash}";
  static SecretKey load() { return new SecretKeySpec(${bytes}, "AES"); }
}${extra}`;
const caller = (code, extra = "") => `${IMPORTS}class Caller { void run(Main main) { ${code} } }${extra}`;
const EXTRA = 'class Extra { static Mac make() { return Mac.getInstance("HmacMD5"); } }';
const WEAK_CALL = 'main.seal(null, null, "DES");';

const VERSIONS = {
  "Keys.java": [
    keys("SHA-256", "new byte[16]"),
    keys("SHA-256", "SecureRandom.getSeed(16)"),
    keys("MD5", "new byte[16]", EXTRA),
    `package other; ${keys("MD5", "new byte[16]")}`,
  ],
  "Caller.java": [
    caller(""),
    caller(WEAK_CALL),
    caller('main.seal(null, null, "AES/GCM/NoPadding");', EXTRA),
    `import android.os.Build; ${caller("Cipher c = null; c.init(Cipher.ENCRYPT_MODE, k); c.updateAAD(b);")}`,
  ],
  "app.properties": ["hash=MD5", "hash=SHA-256"],
  "pom.xml": ["<release>8</release>", "<release>25</release>"],
  "build.gradle": ["android { minSdk 21 }", "sourceCompatibility = 11"],
};
/** Where a name is typed, what stands before it, the name, and what stands after it. */
const TYPED = [
  ["seal", "cipher.", "ini", ""],
  ["seal", "cipher.", "in", "();"],
  ["seal", "cipher.init(1, ", "st", ");"],
  ["seal", "cipher.init(1, key, new ", "G", ");"],
  ["sign", "mac.", "do", ";"],
  ["sign", 'Cipher.getInstance("', "AE", '");'],
  ["sign", "", "", ""],
  ["sign", "if (data != null) { mac.", "u", ""],
  ["seal", "/* cipher.", "u", ""],
  ["field", "Mac.", "g", ""],
];

const [disk, buffers] = [new Map<string, string>(), new Map<string, string>()];
const reread = (path) => disk.get(path) ?? "";

/** Does what the language server does when it hears of a change. */
function tell(path) {
  if (buffers.has(path)) engine.setFile(path, buffers.get(path));
  else if (disk.has(path)) engine.setFile(path, disk.get(path), reread);
  else engine.removeFile(path);
}

function put(store, path, text?) {
  if (text === undefined) store.delete(path);
  else store.set(path, text);
  if (store === buffers || !buffers.has(path)) tell(path);
}

function startOver() {
  const paths = [...disk.keys(), ...buffers.keys()];
  disk.clear();
  buffers.clear();
  for (const path of paths) tell(path);
  put(disk, "Keys.java", VERSIONS["Keys.java"][0]);
  put(disk, "Caller.java", caller(""));
  put(buffers, "Main.java", main());
}
beforeEach(startOver);

function freshly(ask) {
  const files = [...new Map([...disk, ...buffers])].sort();
  for (const [path, text] of files) reference.setFile(path, text);
  const answer = ask(reference);
  for (const [path] of files) reference.removeFile(path);
  return answer;
}

function finish(steps) {
  for (let step = steps.next(); ; step = steps.next()) if (step.done) return step.value;
}
const check = (one = engine) => finish(one.check("Main.java"));
const rulesOf = ({ findings }) => findings.map(({ rule }) => rule);

function expectFresh(ask) {
  const answer = ask(engine);
  expect(answer).toEqual(freshly(ask));
  return answer;
}

/** Writes the code, and returns the offset of its `$0`. */
function write(slot, code) {
  const marked = main({ [slot]: code });
  put(buffers, "Main.java", marked.replace("$0", ""));
  return marked.indexOf("$0");
}

function completeAfterWriting(slot, code) {
  const offset = write(slot, code);
  return expectFresh((one) => one.complete("Main.java", offset));
}

const BALLAST = `${IMPORTS}class Ballast { void f() { Mac.getInstance(""); } void g() { /*${" ".repeat(6_000_000)}*/ } }`;

/** Has more parsed than the engine keeps, so that the next edit of another file drops it all. */
function overfill() {
  engine.setFile("Ballast.java", BALLAST);
  finish(engine.check("Ballast.java"));
  engine.removeFile("Ballast.java");
}

test("no series of edits, saves and requests changes an answer", () => {
  const version = fc
    .tuple(fc.constantFrom(...Object.keys(VERSIONS)), fc.nat(4))
    .map(([path, index]) => ({ path, text: VERSIONS[path][index] }));
  const how = fc.constantFrom("save", "save unnoticed", "buffer", "close");
  const change = fc.record({ version, how, typed: fc.constantFrom(...TYPED) });
  let [suggested, found] = [0, 0];

  const property = fc.property(fc.array(change, { minLength: 6, maxLength: 6 }), (changes) => {
    startOver();
    for (const { version, how, typed } of changes) {
      const { path, text } = version;
      const paused = engine.check("Main.java");
      paused.next();
      if (how === "save unnoticed") {
        disk.set(path, text ?? "");
        check();
      }
      put(how.startsWith("save") ? disk : buffers, path, how === "close" ? undefined : text);
      const report = finish(paused);
      expect(report).toEqual(freshly(check));
      found += report.findings.length;

      const [slot, before, name, after] = typed;
      for (let length = 0; length <= name.length; length++) {
        const completion = completeAfterWriting(slot, `${before}${name.slice(0, length)}$0${after}`);
        suggested += completion?.suggestions.length ?? 0;
      }
    }
  });
  fc.assert(property, { seed: 7, numRuns: 8, endOnFailure: true });
  expect(suggested).toBeGreaterThan(50);
  expect(found).toBeGreaterThan(10);
  expect(engine.skipped).toBe(0);
});

test("parentheses after the name make it another place, though the repaired text is the same", () => {
  expect(completeAfterWriting("seal", "cipher.$0;").state).toBe("typing");
  expect(completeAfterWriting("seal", "cipher.$0();").state).toBe("masked");
});

test.each([
  ["app.properties", "hash=MD5", "sign", 'String hash = settings.getProperty("hash"); MessageDigest.getInstance(h$0);'],
  ["Keys.java", VERSIONS["Keys.java"][1], "seal", "stored.$0"],
  ["pom.xml", "<release>8</release>", "seal", "KDF.$0"],
])("a change of %s counts at a place that was just asked about", (path, text, slot, code) => {
  put(disk, "app.properties", "hash=SHA-256");
  const before = completeAfterWriting(slot, code);
  put(disk, path, text);
  expect(completeAfterWriting(slot, code)).not.toEqual(before);
});

test("which of a folder's build files came first does not decide the target", () => {
  put(disk, "pom.xml", "<release>25</release>");
  put(disk, "build.gradle", "android { minSdk 21 }");
  expect(completeAfterWriting("sign", 'KeyPairGenerator.getInstance("$0");').suggestions).not.toEqual([]);
});

test.each([
  ["is reported", disk],
  ["is opened", buffers],
])("a class that a file gained before it was read again is found once the file %s", (_, store) => {
  const text = keys("SHA-256", "new byte[16]", EXTRA);
  write("sign", "Extra.make().$0");
  disk.set("Keys.java", text);
  check();
  put(store, "Keys.java", text);
  expect(completeAfterWriting("sign", "Extra.make().$0").suggestions).not.toEqual([]);
});

test("a text is read again when it is parsed, and then not until too much has been parsed", () => {
  let reads = 0;
  const readsToCheck = () => {
    reads = 0;
    expectFresh(check);
    return reads;
  };
  engine.removeFile("Keys.java");
  engine.setFile("Keys.java", disk.get("Keys.java"), (path) => ++reads && reread(path));
  expect(readsToCheck()).toBeGreaterThan(0);
  write("seal", "return data;");
  expect(readsToCheck()).toBe(0);
  overfill();
  write("seal", "return null;");
  expect(readsToCheck()).toBeGreaterThan(0);
});

test.each([
  ["a completion in a constant", (offset) => engine.complete("Main.java", offset)],
  [
    "the release of all that was parsed",
    () => {
      overfill();
      put(buffers, "Other.java", "class Other {}");
    },
  ],
])("a paused check still sees a method's callers after %s", (_, interrupt) => {
  put(disk, "Caller.java", caller(WEAK_CALL));
  const offset = write("field", "Cipher.$0ENCRYPT_MODE");
  const paused = engine.check("Main.java");
  paused.next();
  interrupt(offset);
  const report = finish(paused);
  expect(report).toEqual(freshly(check));
  expect(rulesOf(report)).toContain("broken-cipher");
});

test("a file that was first parsed for a completion counts toward what is kept", () => {
  const reads = [];
  engine.removeFile("Keys.java");
  engine.setFile("Keys.java", disk.get("Keys.java"), (path) => reads.push(path) && reread(path));
  check();
  put(buffers, "Ballast.java", BALLAST);
  engine.complete("Ballast.java", BALLAST.indexOf("getInstance"));
  write("seal", "return null;");
  reads.length = 0;
  check();
  expect(reads).not.toEqual([]);
});

test("a check ends though files keep coming", () => {
  const steps = engine.check("Main.java");
  let count = 0;
  while (!steps.next().done && count < 100) put(disk, `New${count++}.java`, "");
  expect(count).toBeLessThan(100);
});
