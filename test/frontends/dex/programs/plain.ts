import { IDIOMS } from "../../../support/same-programs.js";
import { GET_CIPHER, GET_DIGEST, NEW_KEY } from "./fragments.js";

/** Instructions, constants and branches, as a dexer writes them. */
export const PLAIN_PROGRAMS = {
  straight: {
    rules: [],
    java: IDIOMS.straight,
    smali: `.class LA;
      .method seal([B[B)[B
        .locals 4
        const/16 v0, 0xc
        new-array v0, v0, [B
        .local v0, "iv":[B
        new-instance v1, LSecureRandom;
        invoke-direct {v1}, LSecureRandom;-><init>()V
        invoke-virtual {v1, v0}, LSecureRandom;->nextBytes([B)V
        const-string v1, "AES/GCM/NoPadding"
        invoke-static {v1}, ${GET_CIPHER}
        move-result-object v1
        .local v1, "cipher":LCipher;
        new-instance v2, LSecretKeySpec;
        const-string v3, "AES"
        invoke-direct {v2, p1, v3}, ${NEW_KEY}
        new-instance p1, LGCMParameterSpec;
        const/16 v3, 0x80
        invoke-direct {p1, v3, v0}, LGCMParameterSpec;-><init>(I[B)V
        const/4 v3, 0x1
        invoke-virtual {v1, v3, v2, p1}, LCipher;->init(ILKey;LAlgorithmParameterSpec;)V
        invoke-virtual {v1, p2}, LCipher;->doFinal([B)[B
        move-result-object p1
        return-object p1
      .end method`,
  },

  untyped_constants: {
    rules: ["constant-seed"],
    java: `void run(KeyStore store, KeyAgreement agreement, Cipher cipher, Key key, Mac mac, byte[] out) throws Exception {
      store.load(null, null);
      mac.doFinal(out, 0);
      agreement.doPhase(key, false);
      agreement.doPhase(key, true);
      cipher.init(1, key);
      SecureRandom random = SecureRandom.getInstance("SHA1PRNG");
      random.setSeed(7L);
      random.nextBytes(out);
    }`,
    smali: `.class LA;
      .method run(LKeyStore;LKeyAgreement;LCipher;LKey;LMac;[B)V
        .locals 3
        const/4 v0, 0x0
        const/4 v1, 0x1
        invoke-virtual {p1, v0, v0}, LKeyStore;->load(LInputStream;[C)V
        invoke-virtual {p5, p6, v0}, LMac;->doFinal([BI)V
        invoke-virtual {p2, p4, v0}, LKeyAgreement;->doPhase(LKey;Z)LKey;
        invoke-virtual {p2, p4, v1}, LKeyAgreement;->doPhase(LKey;Z)LKey;
        invoke-virtual {p3, v1, p4}, LCipher;->init(ILKey;)V
        const-string v0, "SHA1PRNG"
        invoke-static {v0}, LSecureRandom;->getInstance(LString;)LSecureRandom;
        move-result-object v0
        const-wide/16 v1, 0x7
        invoke-virtual/range {v0 .. v2}, LSecureRandom;->setSeed(J)V
        invoke-virtual {v0, p6}, LSecureRandom;->nextBytes([B)V
        return-void
      .end method`,
  },

  filled_arrays: {
    rules: ["constant-password", "few-iterations", "old-tls"],
    java: `void run(SSLSocket socket, byte[] salt) {
      new PBEKeySpec(new char[] {'p', 'w', '\\uffee'}, salt, 100, 256);
      socket.setEnabledProtocols(new String[] {"TLSv1", "TLSv1.2"});
    }`,
    smali: `.class LA;
      .method run(LSSLSocket;[B)V
        .locals 4
        new-instance v0, LPBEKeySpec;
        const/4 v1, 0x3
        new-array v1, v1, [C
        fill-array-data v1, :password
        const/16 v2, 0x64
        const/16 v3, 0x100
        invoke-direct {v0, v1, p2, v2, v3}, LPBEKeySpec;-><init>([C[BII)V
        const-string v0, "TLSv1.2"
        const-string v1, "TLSv1"
        filled-new-array {v1, v0}, [LString;
        move-result-object v0
        invoke-virtual {p1, v0}, LSSLSocket;->setEnabledProtocols([LString;)V
        return-void
        :password
        .array-data 2
          0x70s 0x77s -0x12s
        .end array-data
      .end method`,
  },

  moved_before_construction: {
    rules: [],
    java: `void run(Cipher cipher, Key key, byte[] iv, boolean whole) throws Exception {
      AlgorithmParameterSpec spec = whole ? new IvParameterSpec(iv) : new GCMParameterSpec(128, iv);
      cipher.init(2, key, spec);
    }`,
    smali: `.class LA;
      .method run(LCipher;LKey;[BZ)V
        .locals 4
        if-eqz p4, :other
        new-instance v3, LIvParameterSpec;
        move-object v0, v3
        move-object v1, p3
        invoke-direct/range {v0 .. v1}, LIvParameterSpec;-><init>([B)V
        goto :join
        :other
        new-instance v0, LGCMParameterSpec;
        const/16 v1, 0x80
        invoke-direct {v0, v1, p3}, LGCMParameterSpec;-><init>(I[B)V
        :join
        .local v0, "spec":LAlgorithmParameterSpec;
        const/4 v1, 0x2
        invoke-virtual {p1, v1, p2, v0}, LCipher;->init(ILKey;LAlgorithmParameterSpec;)V
        return-void
      .end method`,
  },

  control_flow: {
    rules: ["broken-hash"],
    java: `byte[] run(int level, byte[][] parts) throws Exception {
      String name;
      switch (level) { case 0: name = "MD5"; break; case 1: name = "SHA-256"; break; default: name = "SHA-512"; }
      MessageDigest digest;
      try { digest = MessageDigest.getInstance(name); }
      catch (NoSuchAlgorithmException e) { digest = MessageDigest.getInstance("SHA-384"); }
      for (int i = 0; i < parts.length; i++) digest.update(parts[i]);
      return digest.digest();
    }`,
    smali: `.class LA;
      .method run(I[[B)[B
        .locals 2
        packed-switch p1, :levels
        const-string p1, "SHA-512"
        goto :start
        :one
        const-string p1, "SHA-256"
        goto :start
        :zero
        const-string p1, "MD5"
        :start
        invoke-static {p1}, ${GET_DIGEST}
        move-result-object p1
        :end
        .catch LNoSuchAlgorithmException; {:start .. :end} :missing
        goto :made
        :missing
        const-string p1, "SHA-384"
        invoke-static {p1}, ${GET_DIGEST}
        move-result-object p1
        :made
        const/4 v0, 0x0
        :loop
        array-length v1, p2
        if-ge v0, v1, :done
        aget-object v1, p2, v0
        invoke-virtual {p1, v1}, LMessageDigest;->update([B)V
        add-int/lit8 v0, v0, 0x1
        goto :loop
        :done
        invoke-virtual {p1}, LMessageDigest;->digest()[B
        move-result-object p1
        return-object p1
        :levels
        .packed-switch 0x0
          :zero
          :one
        .end packed-switch
      .end method`,
  },
};
