import { invalidArgument, PicnicError } from '../../errors.ts';
import type { Encoded } from '../../formats/files/read-items.ts';
import { decodeLedger, emptyLedger, encodeLedger, type Ledger } from '../../formats/x509/ledger.ts';
import { ignore } from '../../sources/reader.ts';
import type { LedgerStore } from './types.ts';

interface Progress {
  readonly records: number;
  readonly crlNumber: bigint;
}

/** Runs each change to the ledger as one update of the caller's store, and one at a time. */
export class LedgerTransactions {
  readonly #store: LedgerStore;
  readonly #ca: string;
  /** What was last stored. It need not be read again, unless another has changed it. */
  #last: { text: string; ledger: Ledger } | undefined;
  /** How far the ledger had got when it was last stored. */
  #progress: Progress | undefined;
  #queue: Promise<unknown> = Promise.resolve();

  /** `ca` is the fingerprint of the CA's key. */
  constructor(store: LedgerStore, ca: string) {
    if (typeof store?.update !== 'function') {
      throw invalidArgument('store must be { update(change) }.');
    }
    this.#store = store;
    this.#ca = ca;
  }

  /** Resolves when every call so far has ended. */
  get idle(): Promise<unknown> {
    return this.#queue;
  }

  /** Gives the result only once the changed ledger is stored. If `work` rejects, nothing is. */
  change<Result>(work: (ledger: Ledger) => Result | Promise<Result>): Promise<Result> {
    return this.#enqueue(work, { isChange: true });
  }

  read<Result>(work: (ledger: Ledger) => Result): Promise<Result> {
    return this.#enqueue(work, { isChange: false });
  }

  #enqueue<Result>(
    work: (ledger: Ledger) => Result | Promise<Result>,
    { isChange }: { isChange: boolean },
  ): Promise<Result> {
    const done = this.#queue.then(async () => {
      let outcome: { result: Result; progress: Progress } | undefined;
      await this.#store.update(async (stored) => {
        outcome = undefined;
        const ledger = this.#take(stored);
        this.#refuseOlder(ledger);
        const result = await work(ledger);
        const text = isChange || stored === undefined ? encodeLedger(ledger) : stored;
        this.#last = { text, ledger };
        outcome = { result, progress: progressOf(ledger) };
        return text;
      });
      if (!outcome) {
        throw invalidArgument("The store's update resolved, though its change had not.");
      }
      this.#progress = outcome.progress;
      return outcome.result;
    });
    this.#queue = done.catch(ignore);
    return done;
  }

  #refuseOlder(ledger: Ledger): void {
    const [now, before] = [progressOf(ledger), this.#progress];
    if (before && (now.records < before.records || now.crlNumber < before.crlNumber)) {
      throw new PicnicError(
        'ERR_WRONG_LEDGER',
        'The store has lost changes that it was given. If it was restored, open the authority ' +
          'again, and merge the latest CRL. Otherwise its update is not atomic.',
      );
    }
  }

  /** The cached ledger is taken out of the cache, as work that fails may leave it half changed. */
  #take(stored: string | undefined): Ledger {
    const last = this.#last;
    this.#last = undefined;
    if (stored === undefined) {
      return emptyLedger(this.#ca);
    }
    if (typeof stored !== 'string') {
      throw invalidArgument('The store must give the ledger as a string, or undefined for none.');
    }
    return last?.text === stored ? last.ledger : this.decode(stored);
  }

  decode(text: Encoded): Ledger {
    const ledger = decodeLedger(text);
    if (ledger.ca !== this.#ca) {
      throw new PicnicError(
        'ERR_WRONG_LEDGER',
        `The ledger belongs to the key ${ledger.ca}, and not to this CA's. Each key needs its own.`,
      );
    }
    return ledger;
  }
}

function progressOf({ certificates, statuses, lastCrl }: Ledger): Progress {
  return { records: certificates.size + statuses.size, crlNumber: lastCrl?.number ?? -1n };
}
