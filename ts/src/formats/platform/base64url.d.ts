/**
 * For the long, public parts of a JWS. Node's own decoder is several times as fast as `atob`, and as
 * `@exodus/bytes`, with which a token takes an eighth longer to verify.
 */
declare module '#base64url' {
  export function encodePart(bytes: Uint8Array): string;
  /** Undefined unless `encodePart` writes this very text. */
  export function decodePart(text: string): Uint8Array | undefined;
}
