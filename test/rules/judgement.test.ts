import { expect, test } from "vitest";
import { findingsIn } from "../support/java.js";

const inMethod = (statements) =>
  `void f(SecretKey key, byte[] data, byte[] nonce, int mode) throws Exception { ${statements} }`;
const gcm = (statements) => inMethod(`Cipher c = Cipher.getInstance("AES/GCM/NoPadding"); ${statements}`);
const manager = (statements) =>
  `abstract class M implements X509TrustManager { X509TrustManager real; public void checkServerTrusted(X509Certificate[] chain, String type) throws CertificateException { ${statements} } }`;
const pair = (algorithm, bits) =>
  inMethod(`var g = KeyPairGenerator.getInstance("${algorithm}"); g.initialize(${bits});`);
const pbkdf2 = (hash, count) =>
  inMethod(
    `SecretKeyFactory.getInstance("PBKDF2WithHmac${hash}").generateSecret(new PBEKeySpec(Gone.password(), data, ${count}, 256));`,
  );
const SPEC = "new GCMParameterSpec(128, nonce)";

test.each([
  [pair("RSA", 2047), "warning short-key"],
  [pair("RSA", 2048), ""],
  [pair("EC", 256), ""],
  [pair("EC", 192), "warning short-key"],
  [pbkdf2("SHA256", 599_999), "warning few-iterations"],
  [pbkdf2("SHA512", 220_000), ""],
  [inMethod('Mac.getInstance("HmacSHA1");'), ""],
  [inMethod('Mac.getInstance("HmacMD5");'), "warning broken-hash"],
  [inMethod('Signature.getInstance("SHA1withRSA");'), "warning broken-hash"],
  [
    'String etag(byte[] b) throws Exception { return new String(MessageDigest.getInstance("MD5").digest(b)); }',
    "note broken-hash",
  ],
  [
    'byte[] cachePassword(byte[] b) throws Exception { return MessageDigest.getInstance("MD5").digest(b); }',
    "warning broken-hash",
  ],
  ...[
    ["String sum(File b)", "new String(d.digest(Gone.read(b)))", "note"],
    ["String sum(File certificate)", "new String(d.digest(Gone.read(certificate)))", "warning"],
    ["boolean matches(File b)", "Gone.same(d.digest(Gone.read(b)))", "warning"],
    ["int slot(byte[] b)", "d.digest(b)[0] & 15", "note"],
    ["String memberId(byte[] b)", "new String(d.digest(b))", "note"],
    ["String sessionId(byte[] b)", "new String(d.digest(b))", "warning"],
  ].map(([header, result, level]) => [
    `${header} throws Exception { var d = MessageDigest.getInstance("MD5"); return ${result}; }`,
    `${level} broken-hash`,
  ]),
  ...[
    ["c.init(Cipher.DECRYPT_MODE, open);", ""],
    ["c.init(Cipher.ENCRYPT_MODE, closed);", ""],
    ["c.init(Cipher.ENCRYPT_MODE, Gone.signs() ? closed : open);", "warning rsa-without-oaep"],
    ["c.init(Cipher.ENCRYPT_MODE, open);", "warning rsa-without-oaep"],
    ["c.init(Cipher.DECRYPT_MODE, open); c.init(Cipher.DECRYPT_MODE, closed);", "warning rsa-without-oaep"],
  ].map(([inits, expected]) => [
    `void f(PublicKey open, PrivateKey closed) throws Exception { var c = Cipher.getInstance("RSA"); ${inits} }`,
    expected,
  ]),
  ["private String token(String[] issued) { return issued[new Random().nextInt(issued.length)]; }", "note weak-random"],
  [
    'String password(String[] words) { String s = ""; while (s.length() < 30) s += words[new Random().nextInt(9)]; return s; }',
    "warning weak-random",
  ],
  [inMethod('Cipher.getInstance("PBEWithMD5AndDES");'), "error broken-cipher"],
  [inMethod('Cipher.getInstance("DES/" + Gone.mode());'), "error broken-cipher"],
  [inMethod('Cipher.getInstance("AES/" + Gone.mode());'), ""],
  [inMethod('Cipher.getInstance("AES/CBC/PKCS7Padding"); Mac m;'), "error unavailable-transformation"],
  [inMethod('Security.addProvider(Gone.provider()); Cipher.getInstance("AES/CBC/PKCS7Padding"); Mac m;'), ""],
  ["long delay() { return 100 + new Random().nextInt(50); }", ""],
  ["Object pick(List<Object> l) { return l.get(new Random().nextInt(l.size())); }", ""],
  ['public String name() { return "n" + new Random().nextInt(1000); }', "note weak-random"],
  ['String f() { String resetToken = "" + Math.random(); return resetToken; }', "warning weak-random"],
  [
    "Object f() { byte[] b = new byte[12]; new Random().nextBytes(b); return new IvParameterSpec(b); }",
    "warning weak-random",
  ],
  [gcm("c.init(Cipher.DECRYPT_MODE, key, new GCMParameterSpec(128, new byte[12]));"), "note constant-iv"],
  [gcm("c.init(mode, key);"), ""],
  [
    inMethod('var s = Signature.getInstance("Ed25519"); s.initSign(null); s.update(data); s.verify(data);'),
    "error use-before-init",
  ],
  [
    inMethod(
      'var s = Signature.getInstance("Ed25519"); s.initSign(null); if (mode > 0) s.initVerify(Gone.key()); s.verify(data);',
    ),
    "",
  ],
  ['static final byte[] SALT = {1}; Key f() { return new SecretKeySpec(SALT, "HmacSHA256"); }', ""],
  [inMethod('KeyStore.getInstance("PKCS12").load(null, "unused".toCharArray());'), "note constant-password"],
  [inMethod('KeyManagerFactory.getInstance("SmartCard").getKeyManagers();'), ""],
  [gcm("if (mode > 0) c.init(1, key); c.doFinal(data);"), ""],
  [gcm("Gone.prepare(c); c.doFinal(data);"), ""],
  [gcm("c.init(1, key); for (int i = 0; i < mode; i++) c.doFinal(data);"), "error reused-nonce"],
  [gcm("c.init(1, key); for (int i = 0; i < mode; i++) if (i == mode - 1) c.doFinal(data); else c.update(data);"), ""],
  [gcm(`c.init(2, key, ${SPEC}); c.doFinal(data); c.doFinal(data);`), ""],
  [gcm(`for (int i = 0; i < mode; i++) { c.init(1, key, ${SPEC}); c.doFinal(data); }`), "error reused-nonce"],
  [
    gcm(
      `for (int i = 0; i < mode; i++) { new SecureRandom().nextBytes(nonce); c.init(1, key, ${SPEC}); c.doFinal(data); }`,
    ),
    "",
  ],
  [gcm(`for (int i = 0; i < mode; i++) { Gone.increment(nonce); c.init(1, key, ${SPEC}); c.doFinal(data); }`), ""],
  [gcm(`c.init(1, key, ${SPEC}); c.doFinal(data); c.init(1, key, ${SPEC});`), "error reused-nonce"],
  [gcm(`c.init(1, key, ${SPEC}); c.doFinal(data); c.init(2, key, ${SPEC});`), ""],
  [gcm(`c.init(1, key, ${SPEC}); c.doFinal(data); c.init(1, key, new GCMParameterSpec(128, data));`), ""],
  [inMethod('KeyStore.getInstance(new File("a"), Gone.password()).aliases();'), ""],
  [inMethod('KeyGenerator.getInstance("AES").init(32);'), "error bits-and-bytes"],
  [manager("chain[0].checkValidity();"), "error trust-all-certificates"],
  [
    manager("try { real.checkServerTrusted(chain, type); } catch (CertificateException e) { e.printStackTrace(); }"),
    "error trust-all-certificates",
  ],
  [
    manager(
      "try { real.checkServerTrusted(chain, type); } catch (CertificateException e) { if (!Gone.ask()) throw e; }",
    ),
    "",
  ],
  [manager("Gone.pin(chain);"), ""],
  [inMethod("Gone.builder().hostnameVerifier((h, s) -> true);"), "error trust-all-hostnames"],
  ['HostnameVerifier v = (h, s) -> h.equals("a");', ""],
  [inMethod('new URL("http://localhost:8080/"); URI.create("http://www.w3.org/2000/xmlns/");'), ""],
  [inMethod('URI.create("http://example.com/" + mode).toURL();'), "warning cleartext-url"],
  [inMethod('new SSLParameters().setProtocols(new String[] {"TLSv1.2", "TLSv1"});'), "warning old-tls"],
  [
    "boolean f(Mac m, String sent) { return Base64.getEncoder().encodeToString(m.doFinal()).equals(sent); }",
    "warning timing-unsafe-comparison",
  ],
  [
    "static Mac m; static byte[] f() { synchronized (m) { return g(); } } private static byte[] g() { return m.doFinal(); }",
    "",
  ],
  ["static Mac m; static byte[] f() { synchronized (m) { } return m.doFinal(); }", "warning shared-cipher"],
])("%s: %s", (source, expected) => {
  expect(
    findingsIn(source)
      .map(({ level, rule }) => `${level} ${rule}`)
      .join(", "),
  ).toBe(expected);
});

test("Android takes names and parameters that the JDK refuses", () => {
  const source = inMethod(
    'Cipher.getInstance("AES/GCM/NoPadding").init(2, key, new IvParameterSpec(nonce)); Cipher.getInstance("RSA/NONE/OAEPPadding");',
  );
  expect(findingsIn(source).map(({ rule }) => rule)).toEqual(["wrong-parameter-spec", "unavailable-transformation"]);
  expect(findingsIn(source, { platform: "android" })).toEqual([]);
});
