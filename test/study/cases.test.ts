// Each case study's trap, in a corpus small enough to see through. The design that is meant for the trap must escape
// it, and a design without that choice must fall in.
import { expect, test } from "vitest";
import { createToolkit } from "../../src/completion/workspace.js";
import { neighboursOf } from "../../src/embeddings/embeddings.js";
import { shortName } from "../../src/embeddings/token-names.js";
import { EMBEDDINGS } from "../../src/models/lstm.js";
import { argmax } from "../../src/models/order.js";
import { loadAsset } from "../../src/node/assets.js";
import { WRITTEN_CASES } from "../../src/study/cases/cases.js";
import { loadCaseStudies, sitesOfMembers } from "../../src/study/cases/load.js";
import { Course } from "../../src/study/cell/course.js";
import { cellOf } from "../../src/study/design.js";
import { LEARNERS } from "../../src/study/learners/all.js";
import { Kernel } from "../../src/tensor/kernel.js";
import { scratchFolder } from "../support/scratch.js";
import { backend } from "../support/tensors.js";

const [toolkit, studies] = await Promise.all([createToolkit(loadAsset), loadCaseStudies()]);
const TOOLS = { backend, newKernel: () => Kernel.load(loadAsset), report: () => {} };
const SMALL = { embeddingSize: 16, hiddenSize: 24, layers: 1, minCount: 1, batchSize: 16, learningRate: 0.02 };
// Skip-gram on a dozen sequences makes tokens too alike to tell apart, so the embeddings stay random unless a case is
// about them.
const EPOCHS = { epochs: 40, pretrainingEpochs: 3, embeddingEpochs: 0 };

function caseOf(figure) {
  const index = studies.findIndex(({ source }) => source.part === `Figure ${figure}`);
  return { probe: studies[index].probe, java: WRITTEN_CASES[index].java };
}

/** Each part is how many projects have some Java, and that Java. */
function corpusOf(...parts) {
  return parts.flatMap(([times, java]) => Array(times).fill(sitesOfMembers(java, toolkit)).flat());
}

function courseOf(training, model, reads, settings = {}) {
  const cell = cellOf({ model, reads, ...SMALL, ...EPOCHS, ...settings }, "papers");
  return new Course(cell, () => ({ training, choosing: [] }), { tools: TOOLS, models: scratchFolder() });
}

async function answerTo(probe, ...design) {
  const course = courseOf(...design);
  const model = await LEARNERS[course.cell.model](course);
  const { data } = await model.scores(course.encoding.cases([probe]));
  return shortName(course.encoding.tokens[argmax(data)]);
}

test("no rule warns of a case, so a study would keep it", () => {
  expect(studies.map(({ probe }) => probe.weakness)).toEqual(Array(6).fill(undefined));
});

test("Figure 9: HyLSTM follows a rare first token, where the path's end alone misleads", async () => {
  const { probe, java } = caseOf(9);
  const usual = java.replace("AESWrap", "RSA/ECB/OAEPPadding").replace("wrap(key)", "doFinal(key.getEncoded())");
  const corpus = corpusOf([2, java], [6, usual]);
  expect(await answerTo(probe, corpus, "hylstm", "path")).toBe("Cipher.wrap(Key)");
  expect(await answerTo(probe, corpus, "hylstm", "path", { maxLength: 2 })).toBe("Cipher.doFinal(byte[])");
});

test("Figure 10: five paths choose the overload that the key's path cannot", async () => {
  const { probe, java } = caseOf(10);
  const withoutIv = java.replace("AES/CBC/PKCS5Padding", "AESWrap").replace("key, parameters", "key");
  const corpus = corpusOf([1, java], [3, withoutIv]);
  expect(await answerTo(probe, corpus, "multi-hylstm", "paths")).toBe("Cipher.init(int,Key,AlgorithmParameterSpec)");
  expect(await answerTo(probe, corpus, "hylstm", "path")).toBe("Cipher.init(int,Key)");
});

test("Figure 11: HyLSTM keeps a rare overload apart from the frequent call after two updates", async () => {
  const { probe, java } = caseOf(11);
  const usual = "byte[] f(MessageDigest d, byte[] a, byte[] b) { d.update(a); d.update(b); return d.digest(); }";
  const corpus = corpusOf([2, java], [6, usual]);
  expect(await answerTo(probe, corpus, "hylstm", "path")).toBe("MessageDigest.digest(byte[])");
  expect(await answerTo(probe, corpus, "hylstm", "path", { maxLength: 2 })).toBe("MessageDigest.digest()");
});

test("Figure 12: the far head names a crypto call, where a loss on every step names an everyday one", async () => {
  const { probe, java } = caseOf(12);
  const usual = java.replace(/store\.set.*/, 'MessageDigest.getInstance("SHA-256").update(alias.getBytes());');
  const corpus = corpusOf([2, java], [6, usual]);
  expect(await answerTo(probe, corpus, "hylstm", "path")).toBe("KeyStore.setCertificateEntry(String,Certificate)");
  expect(await answerTo(probe, corpus, "sequence-loss-lstm", "path")).toBe("String.getBytes()");
});

test("Figure 6: a path tells two branches from two steps, and a slice does not", async () => {
  const { probe, java } = caseOf(6);
  const restarted = java.replace(/if .*\n.*/, "digest.update(data); digest.reset(); digest.update(data);");
  const plain = java.replace(/if .*\n.*/, "digest.update(data);");
  const corpus = corpusOf([1, java], [3, restarted], [8, plain]);
  expect(await answerTo(probe, corpus, "lstm", "path")).toBe("MessageDigest.digest()");
  expect(await answerTo(probe, corpus, "lstm", "slice")).toBe("MessageDigest.update(byte[])");
});

// Whether an LSTM then answers rightly depends on the seed in so small a corpus, and is left to the study.
test("Figure 7: slice2vec puts a rare overload beside the common one", async () => {
  const { probe } = caseOf(7);
  const using = (type, algorithm, provider, rest) =>
    `void f(Provider p, byte[] data, Key key) throws Exception { ${type} it = ${type}.getInstance("${algorithm}"${provider}); ${rest} }`;
  const digests = ["SHA-256", "SHA-384", "SHA-512"].flatMap((algorithm) => [
    [4, using("MessageDigest", algorithm, "", "it.reset(); it.digest(data);")],
    ...["", ", p"].map((provider) => [1, using("MessageDigest", algorithm, provider, "it.update(data); it.digest();")]),
  ]);
  const corpus = corpusOf(...digests, [6, using("Mac", "HmacSHA256", "", "it.init(key); it.doFinal(data);")]);

  const course = courseOf(corpus, "lstm", "slice", { embeddingEpochs: 20 });
  const embeddings = { tokens: course.encoding.tokens, vectors: (await course.embeddings()).get(EMBEDDINGS) };
  const rare = probe.slice.find((token) => token.includes("getInstance"));
  const makers = neighboursOf(embeddings, rare).filter(({ token }) => token.includes("getInstance"));
  expect(makers.map(({ token }) => shortName(token))).toEqual([
    "MessageDigest.getInstance(String)",
    "Mac.getInstance(String)",
  ]);
});
