/** Stands in for the network: made-up senders, whose keys last as long as the page. */

import { keygen } from 'picnic-pq';
import type { Pool } from 'picnic-pq/pool';
import { CONTEXT, encodePayment, type SignedPayment, utf8 } from './payment.ts';

const NAMES = ['Alice', 'Bob', 'Carol', 'Dave'];
const MEMOS = ['Lunch', 'Train tickets', 'Rent', 'Concert', 'Groceries', 'Books', 'Bike repair'];

export function createSenders(pool: Pool): (amount: number) => Promise<SignedPayment[]> {
  const senders = NAMES.map((name) => ({ name, ...keygen() }));
  let sent = 0;

  async function send(): Promise<SignedPayment> {
    const { name, secretKey, publicKey } = senders[sent % senders.length];
    const memo = MEMOS[sent % MEMOS.length];
    const amount = (5 + 195 * Math.random()).toFixed(2);
    const payment = { number: ++sent, sender: name, memo, amount };
    const context = utf8(CONTEXT);
    const signature = await pool.sign(encodePayment(payment), secretKey, { context });
    return { payment, signature, publicKey };
  }

  return (amount) => Promise.all(Array.from({ length: amount }, send));
}
