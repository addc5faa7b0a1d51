// The worker's side of the protocol: a setup is answered with 'ready', and tasks with outcomes.
import type { BackendName, Engine, WasmModule } from '../engine/engine.ts';
import { type Outcome, perform } from './perform.ts';
import type { Task } from './tasks.ts';

export interface Setup {
  readonly backend: BackendName;
  /** Already compiled. A native backend has none. */
  readonly module: WasmModule | undefined;
}

export type Request = Setup | Task[];
export type Reply = 'ready' | Outcome[];

/** What a worker's global scope and Node's `parentPort` have in common. */
export interface Port {
  addEventListener(type: 'message', listener: (event: object) => void): void;
  postMessage(reply: Reply, transfer: ArrayBuffer[]): void;
}

/** Nothing is caught here: the pool hears of an uncaught error, and ends the worker. */
export function serve(port: Port, loadEngine: (setup: Setup) => Engine): void {
  let engine: Engine;
  port.addEventListener('message', (event) => {
    const request = (event as MessageEvent<Request>).data;
    if (Array.isArray(request)) {
      const outcomes = perform(engine, request);
      port.postMessage(outcomes, outcomes.flatMap(signatureBuffer));
    } else {
      engine = loadEngine(request);
      port.postMessage('ready', []);
    }
  });
}

function signatureBuffer(outcome: Outcome): ArrayBuffer[] {
  return 'result' in outcome && typeof outcome.result !== 'boolean' ? [outcome.result.buffer] : [];
}
