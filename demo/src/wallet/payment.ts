/** A payment, and the bytes of it that are signed. */

export const CONTEXT = 'picnic-pq demo payment v1';

export interface Payment {
  /** Signed too, so that one payment cannot pass for a second. */
  readonly number: number;
  readonly sender: string;
  readonly memo: string;
  readonly amount: string;
}

export interface SignedPayment {
  readonly payment: Payment;
  readonly signature: Uint8Array;
  /** A real wallet takes this from its own contacts, never from the payment. */
  readonly publicKey: Uint8Array;
}

export const utf8 = (text: string): Uint8Array => new TextEncoder().encode(text);

export function encodePayment({ number, sender, memo, amount }: Payment): Uint8Array {
  return utf8(JSON.stringify([number, sender, memo, amount]));
}
