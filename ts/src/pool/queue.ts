import type { Call } from './calls.ts';
import type { Outcome } from './perform.ts';
import { type Task, wipe } from './tasks.ts';

export interface Ticket {
  readonly task: Task;
  readonly resolve: (outcome: Outcome) => void;
  readonly reject: (reason: unknown) => void;
}

/** Tasks that wait for a runner. Calls take turns, so a long batch holds up nobody. */
export class Queue {
  readonly #byCall = new Map<Call, Ticket[]>();
  #length = 0;

  get length(): number {
    return this.#length;
  }

  add(call: Call, ticket: Ticket): void {
    const tickets = this.#byCall.get(call) ?? [];
    tickets.push(ticket);
    this.#byCall.set(call, tickets);
    this.#length++;
  }

  /** Tickets of the call whose turn it is, leaving a share for the other runners. */
  take(budget: number, runnerCount: number): Ticket[] {
    const [call, tickets] = this.#byCall.entries().next().value as [Call, Ticket[]];
    const share = Math.ceil(tickets.length / runnerCount);
    const chunk = tickets.splice(0, Math.min(share, countWithin(budget, tickets)));
    this.#length -= chunk.length;
    this.#byCall.delete(call);
    if (tickets.length > 0) {
      this.#byCall.set(call, tickets);
    }
    return chunk;
  }

  /** Wipes the call's tasks. Their tickets never settle, as nobody waits for them any more. */
  drop(call: Call): void {
    for (const { task } of this.#byCall.get(call) ?? []) {
      wipe(task);
      this.#length--;
    }
    this.#byCall.delete(call);
  }
}

/** The first is taken whatever it costs. */
function countWithin(budget: number, tickets: Ticket[]): number {
  let cost = 0;
  const firstBeyond = tickets.findIndex(({ task }) => {
    cost += task.cost;
    return cost > budget;
  });
  return firstBeyond < 0 ? tickets.length : Math.max(firstBeyond, 1);
}
