// Smali that programs of several kinds hold.

export const GET_CIPHER = "LCipher;->getInstance(LString;)LCipher;";
export const GET_DIGEST = "LMessageDigest;->getInstance(LString;)LMessageDigest;";
export const NEW_KEY = "LSecretKeySpec;-><init>([BLString;)V";
export const NEW_SECRET = `const/16 v0, 0x8
    new-array v0, v0, [B
    fill-array-data v0, :secret`;
export const SECRET = `:secret
    .array-data 1
      1t 2t 3t 4t 5t 6t 7t 8t
    .end array-data`;
