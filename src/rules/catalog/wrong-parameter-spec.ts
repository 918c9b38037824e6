import { CONSTRUCTOR } from "../../platform/declarations.js";
import { simpleName } from "../../platform/java-type.js";
import { parseTransformation, specFor } from "../../platform/transformations.js";
import type { Rule } from "../rule.js";
import { algorithmsOfReceiver, CIPHER_INIT, parametersIndexOf } from "../support/ciphers.js";

export const wrongParameterSpec: Rule = {
  id: "wrong-parameter-spec",
  title: "The parameters do not suit the mode",
  level: "error",
  cwe: 686,
  reason: `Each mode takes one class of parameters, and \`init\` throws on any other: \`GCMParameterSpec\` for GCM,
\`ChaCha20ParameterSpec\` for bare ChaCha20, \`IvParameterSpec\` for CBC, CTR and ChaCha20-Poly1305, and none
for ECB.

Where another provider may be in use, as on Android, a mismatch is not reported, since some accept it.`,
  bad: `void start(SecretKey key, byte[] nonce) throws Exception {
  Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
  cipher.init(Cipher.DECRYPT_MODE, key, new IvParameterSpec(nonce));
}`,
  good: `void start(SecretKey key, byte[] nonce) throws Exception {
  Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
  cipher.init(Cipher.DECRYPT_MODE, key, new GCMParameterSpec(128, nonce));
}`,
  calls: [CIPHER_INIT],
  checkCall(site) {
    if (site.project.platform() === "android") return [];
    const specs = site.originsOf(site.call.arguments[parametersIndexOf(site)]);
    const [given, ...others] = new Set(
      specs.map((origin) =>
        origin.kind === "call" && origin.at.name === CONSTRUCTOR ? simpleName(origin.method.owner.name) : "",
      ),
    );
    if (!given || others.length > 0 || !/^(Iv|GCM|ChaCha20)ParameterSpec$/.test(given)) return [];
    const [wanted, ...alternatives] = new Set(
      algorithmsOfReceiver(site).map((name) => specFor(parseTransformation(name))),
    );
    if (wanted === undefined || alternatives.length > 0 || wanted === given) return [];
    if (
      site.earlierCalls("getInstance").calls.some(({ call }) => call.arguments.length > 1) ||
      site.project.bringsProvider()
    )
      return [];
    const trail = specs.map(({ frame, at }) => ({ body: frame.body, at }));
    return [{ message: `This mode takes ${wanted}, so init throws when it is given ${given}.`, trail }];
  },
};
