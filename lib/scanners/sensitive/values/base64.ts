/**
 * Returns the bytes of base64 or base64url `encoded` as a binary string, or "" if it is invalid.
 */
export function decodeBase64(encoded: string): string {
  const plain = encoded.replaceAll("-", "+").replaceAll("_", "/").replaceAll("=", "");
  // Validating first is faster than catching the error of `atob`.
  return /^[A-Za-z\d+/]*$/.test(plain) && plain.length % 4 !== 1 ? atob(plain) : "";
}

/** Returns true if `encoded` is the base64 `user:password` of HTTP basic authentication. */
export function isBasicCredential(encoded: string): boolean {
  return /^[!-9;-~]*:[ -~]*\n?$/.test(decodeBase64(encoded));
}
