/** Owns the three streams, and exchanges one packet at a time over them. */

import { checkOptions } from '../arguments/options.ts';
import { invalidArgument, PicnicError } from '../errors.ts';
import { randomBytes } from '../runtime/random.ts';
import { idleWords, OPCODE, publicPacket, writeTag } from './protocol.ts';
import { type Response, ResponseReader } from './response.ts';

/** A simulator on a busy machine takes seconds for what a board does in a millisecond. */
const PATIENCE_SECONDS = 60;

/** A web `WritableStream` of bytes. */
export interface PortIn {
  /** Takes the stream's lock. */
  readonly getWriter: () => Writer;
}

/** A web `ReadableStream` of bytes. */
export interface PortOut {
  /** Takes the stream's lock. */
  readonly getReader: () => Reader;
}

interface Writer {
  write(chunk: Uint8Array): Promise<void>;
  close(): Promise<void>;
  abort(): Promise<void>;
}

interface Reader {
  read(): Promise<{ done: boolean; value?: unknown }>;
  cancel(): Promise<void>;
}

/** The device's ports, as web streams of bytes. */
export interface Ports {
  /** Public data in: instructions, messages, and signatures to verify. */
  pdi: PortIn;
  /** Secret data in: the key and entropy. A device that only verifies has none. */
  sdi?: PortIn | undefined;
  /** Public data out: signatures and statuses. */
  pdo: PortOut;
}

export function deviceFailed(why: string, options?: { cause: unknown }): PicnicError {
  return new PicnicError('ERR_DEVICE_FAILED', `The coprocessor failed. ${why}`, options);
}

function checkStream(stream: unknown, name: string, method: string, kind: string): void {
  const { [method]: take, locked } = Object(stream);
  if (typeof take !== 'function' || locked) {
    throw invalidArgument(`${name} must be a web ${kind} of bytes that nothing else has locked.`);
  }
}

async function inTime<Result>(work: Promise<Result>): Promise<Result> {
  let timer: ReturnType<typeof setTimeout> | undefined;
  const silence = new Promise<never>((_, reject) => {
    const expire = () => reject(new Error(`It gave no answer in ${PATIENCE_SECONDS} seconds.`));
    timer = setTimeout(expire, 1000 * PATIENCE_SECONDS);
  });
  return Promise.race([work, silence]).finally(() => clearTimeout(timer));
}

const randomTag = (): number => new DataView(randomBytes(4).buffer).getUint32(0);

export class Link {
  readonly #pdi: Writer;
  readonly #sdi: Writer | undefined;
  readonly #pdo: Reader;
  readonly #responses: ResponseReader;
  /** After this, nobody knows where in a packet the device is. */
  #failure: PicnicError | undefined;

  constructor(ports: Ports) {
    if (ports instanceof Promise) {
      throw invalidArgument('The ports are a promise. Await it first.');
    }
    const { pdi, sdi, pdo } = checkOptions(ports, ['pdi', 'sdi', 'pdo']);
    checkStream(pdi, 'pdi', 'getWriter', 'WritableStream');
    checkStream(pdo, 'pdo', 'getReader', 'ReadableStream');
    if (sdi !== undefined) {
      checkStream(sdi, 'sdi', 'getWriter', 'WritableStream');
    }
    if (sdi === pdi) {
      throw invalidArgument('pdi and sdi must be two streams.');
    }
    this.#pdi = pdi.getWriter();
    this.#sdi = sdi?.getWriter();
    this.#pdo = pdo.getReader();
    this.#responses = new ResponseReader(() => this.#pdo.read());
  }

  get hasSecretPort(): boolean {
    return this.#sdi !== undefined;
  }

  /** Ends whatever an earlier host began, and asks the device to describe itself. */
  begin(): Promise<Response> {
    const tag = randomTag();
    const request = publicPacket(OPCODE.describe);
    writeTag(tag, request);
    return this.#watch(() => [
      this.#responses.skipToStatus(tag),
      this.#pdi.write(idleWords()),
      this.#pdi.write(request),
    ]);
  }

  /** Wipes `secret`, which a stream may hold on to until the device has answered. */
  exchange(request: Uint8Array, secret?: Uint8Array): Promise<Response> {
    const tag = randomTag();
    writeTag(tag, request, secret);
    return this.#watch(() => [
      this.#answerTo(tag),
      this.#pdi.write(request),
      secret && this.#sdi?.write(secret),
    ]).finally(() => secret?.fill(0));
  }

  /** Reads and writes run at once, since a write may not finish before the device is read from. */
  async #watch(start: () => [Promise<Response>, ...unknown[]]): Promise<Response> {
    if (this.#failure) {
      throw this.#failure;
    }
    try {
      const [response] = await inTime(Promise.all(start()));
      return response;
    } catch (cause) {
      const why = `Check its ports, and connect again. ${(cause as Error | undefined)?.message}`;
      this.#failure = deviceFailed(why, { cause });
      throw this.#failure;
    }
  }

  /** Another request's answer would be a verdict on another signature. */
  async #answerTo(tag: number): Promise<Response> {
    const response = await this.#responses.next();
    if (response.tag !== tag) {
      throw new Error('It answered a request that was not made. Does another program use it?');
    }
    return response;
  }

  async close(): Promise<void> {
    const writers = this.#sdi ? [this.#pdi, this.#sdi] : [this.#pdi];
    const endings = Promise.allSettled([
      ...writers.map((writer) => (this.#failure ? writer.abort() : writer.close())),
      this.#pdo.cancel(),
    ]);
    // A write that the device never took would hold its stream open for ever.
    if (!this.#failure) {
      await inTime(endings).catch(() => {});
    }
  }
}
