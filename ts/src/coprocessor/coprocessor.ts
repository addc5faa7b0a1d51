import { type Bytes, copy, type FreshBytes, toBytes } from '../arguments/bytes.ts';
import { type Key, toKey } from '../arguments/key.ts';
import { invalidArgument, PicnicError } from '../errors.ts';
import { equalBytes } from '../formats/bytes.ts';
import type { Signer } from '../formats/keys/signing-key.ts';
import { getPublicKey, verify } from '../operations/picnic.ts';
import { schemeWithId } from '../parameter-sets.ts';
import { randomBytes } from '../runtime/random.ts';
import { deviceFailed, Link, type Ports } from './link.ts';
import {
  type Description,
  OPCODE,
  publicPacket,
  type Reason,
  SEGMENT,
  secretPacket,
} from './protocol.ts';
import type { Response } from './response.ts';

/** A connection to a device. It carries out calls one at a time, in the order they were made. */
export interface Coprocessor {
  /**
   * Puts a key on the device, in place of any that was there. The caller may wipe its copy at once.
   *
   * Each signature mixes in fresh randomness, and is verified in software before it is returned. The
   * signer's `sign` gives `ERR_KEY_NOT_FOUND` once the key has been erased or replaced, and
   * `ERR_INVALID_ARGUMENT` for a message over the device's limit.
   *
   * @param secretKey A raw key of the device's parameter set.
   * @throws `ERR_INVALID_KEY` if it is malformed, or its halves do not belong together.
   * @throws `ERR_UNSUPPORTED_ALGORITHM` if the device has another set, or only verifies.
   * @throws `ERR_INVALID_ARGUMENT` if `connect` was given no `sdi`.
   * @throws `ERR_KEY_EXISTS` if it holds a key that an earlier connection generated. Erase that first.
   * @throws `ERR_DEVICE_FAILED` or `ERR_DEVICE_CLOSED`.
   */
  load(secretKey: Bytes): Promise<Signer>;
  /**
   * Has the device make a key, in place of any that was there, from its generator's randomness and
   * the host's. The key is never outside the device, so it has no backup: it ends with the power, a
   * reset, `erase` or the next key. It outlasts `close`, and `getSigner` finds it again.
   *
   * @throws `ERR_UNSUPPORTED_ALGORITHM` if the device was built without a generator.
   * @throws `ERR_INVALID_ARGUMENT` if `connect` was given no `sdi`.
   * @throws `ERR_KEY_EXISTS` if it holds a key that an earlier connection generated. Erase that first.
   * @throws `ERR_DEVICE_FAILED` or `ERR_DEVICE_CLOSED`.
   */
  generateKey(): Promise<Signer>;
  /**
   * The signer of the key that the device holds, whoever put it there. Undefined if it holds none.
   *
   * @throws `ERR_DEVICE_FAILED` or `ERR_DEVICE_CLOSED`.
   */
  getSigner(): Promise<Signer | undefined>;
  /**
   * The device's verdict on a plain signature, with no context. It leaves a loaded key alone.
   *
   * @param signature Any bytes.
   * @param message What was signed.
   * @param publicKey A raw key of the device's parameter set.
   * @throws `ERR_INVALID_KEY` if that is malformed.
   * @throws `ERR_UNSUPPORTED_ALGORITHM` if the device has another set, or only signs.
   * @throws `ERR_INVALID_ARGUMENT` if the message is over the device's limit.
   * @throws `ERR_DEVICE_FAILED` or `ERR_DEVICE_CLOSED`.
   */
  verify(signature: Bytes, message: Bytes, publicKey: Bytes): Promise<boolean>;
  /**
   * Erases the key, and all that came from it.
   *
   * @throws `ERR_DEVICE_FAILED` or `ERR_DEVICE_CLOSED`.
   */
  erase(): Promise<void>;
  /**
   * Waits for earlier calls, erases the key if this connection loaded it, and closes the streams.
   * Any other key stays on the device, since a generated key has no copy elsewhere.
   *
   * @throws `ERR_DEVICE_FAILED` if that key may still be on the device.
   */
  close(): Promise<void>;
}

function unsupported(message: string): PicnicError {
  return new PicnicError('ERR_UNSUPPORTED_ALGORITHM', message);
}

function keyIsGone(): PicnicError {
  return new PicnicError('ERR_KEY_NOT_FOUND', 'The key is no longer on the device.');
}

function checkSet({ scheme }: Key, { setId }: Description): void {
  if (scheme.set.id !== setId) {
    const own = schemeWithId(setId)?.set.name ?? 'an unknown set';
    throw unsupported(`The key is of ${scheme.set.name}, and the device was built for ${own}.`);
  }
}

function checkLength({ length }: Uint8Array, { maxMessageBytes }: Description): void {
  if (length > maxMessageBytes) {
    throw invalidArgument(
      `The message has ${length} bytes, and the device takes ${maxMessageBytes}. ` +
        'signDocument takes any size.',
    );
  }
}

function entropyPacket(length: number): Uint8Array {
  const entropy = randomBytes(length);
  const packet = secretPacket([SEGMENT.entropy, entropy]);
  entropy.fill(0);
  return packet;
}

class Connection implements Coprocessor {
  readonly #link: Link;
  #description: Description | undefined;
  #queue: Promise<unknown> = Promise.resolve();
  #closing: Promise<void> | undefined;
  /** Whether a key that this connection loaded may still be on the device. */
  #hasLoaded = false;
  /** The public half of the last key that this connection generated. */
  #generated: Uint8Array = new Uint8Array();
  /** Counts the times that the key was erased or replaced. A signer serves one of them. */
  #keyNumber = 0;
  /** After a wrong answer, the device is asked for nothing but to erase its key. */
  #fault: PicnicError | undefined;

  constructor(link: Link) {
    this.#link = link;
  }

  async load(secretKey: Bytes): Promise<Signer> {
    const key = toKey(secretKey, 'secretKey');
    this.#checkSecretPort();
    const publicKey = getPublicKey(key.bytes);
    const packet = secretPacket([SEGMENT.secretKey, key.bytes]);
    return this.#inTurn(async (description) => {
      if (!description.canSign) {
        throw unsupported('The device was built only to verify.');
      }
      checkSet(key, description);
      const signer = await this.#replaceKey(OPCODE.loadKey, packet);
      if (!equalBytes(signer.publicKey, publicKey)) {
        throw this.#distrust('It holds another key than the one that was loaded.');
      }
      return signer;
    }).finally(() => packet.fill(0));
  }

  async generateKey(...unwanted: unknown[]): Promise<Signer> {
    if (unwanted.length > 0) {
      throw invalidArgument('generateKey takes no argument. A device has one parameter set.');
    }
    this.#checkSecretPort();
    return this.#inTurn(async ({ canGenerate, setId }) => {
      const scheme = schemeWithId(setId);
      if (!canGenerate || !scheme) {
        throw unsupported('The device was built without a random generator, so it makes no keys.');
      }
      const signer = await this.#replaceKey(OPCODE.generateKey, entropyPacket(scheme.entropyBytes));
      this.#generated = copy(signer.publicKey);
      return signer;
    });
  }

  async getSigner(): Promise<Signer | undefined> {
    return this.#inTurn(async ({ canSign }) => {
      const response = canSign ? await this.#askForKey('none', 'no key') : undefined;
      return response?.reason === 'none' ? this.#signerOf(response) : undefined;
    });
  }

  #checkSecretPort(): void {
    if (!this.#link.hasSecretPort) {
      throw invalidArgument('Keys and entropy go over sdi, which connect was not given.');
    }
  }

  async #askForKey(...reasons: Reason[]): Promise<Response> {
    return this.#expect(await this.#link.exchange(publicPacket(OPCODE.publicKey)), ...reasons);
  }

  async #replaceKey(opcode: number, packet: Uint8Array): Promise<Signer> {
    try {
      const { description, data } = await this.#askForKey('none', 'no key');
      if (description.heldKey === 'generated' && !equalBytes(data, this.#generated)) {
        throw new PicnicError(
          'ERR_KEY_EXISTS',
          'The device holds a key that it generated earlier, which has no copy. ' +
            'Use it with getSigner, or erase it first.',
        );
      }
      this.#hasLoaded = opcode === OPCODE.loadKey;
      this.#keyNumber++;
      this.#expect(await this.#link.exchange(publicPacket(opcode), packet), 'none');
    } finally {
      packet.fill(0);
    }
    return this.#signerOf(await this.#askForKey('none'));
  }

  #signerOf({ data }: Response): Signer {
    const publicKey = this.#toPublicKey(data);
    const keyNumber = this.#keyNumber;
    return {
      publicKey: copy(data),
      sign: (message: Uint8Array) => this.#sign(message, publicKey, keyNumber),
    };
  }

  #toPublicKey(data: Uint8Array): Key {
    try {
      return toKey(data, 'publicKey');
    } catch {
      throw this.#distrust('Its public key is malformed.');
    }
  }

  async #sign(given: Bytes, publicKey: Key, keyNumber: number): Promise<FreshBytes> {
    const message = copy(toBytes(given, 'message'));
    this.#checkSecretPort();
    return this.#inTurn(async (description) => {
      if (this.#keyNumber !== keyNumber) {
        throw keyIsGone();
      }
      checkLength(message, description);
      const request = publicPacket(OPCODE.signHedged, [SEGMENT.message, message]);
      const entropy = entropyPacket(publicKey.scheme.entropyBytes);
      const response = await this.#link.exchange(request, entropy);
      const { reason, data: signature } = this.#expect(response, 'none', 'no key');
      if (reason === 'no key') {
        throw keyIsGone();
      }
      if (!verify(signature, message, publicKey.bytes)) {
        // A faulty signature can give the key away.
        signature.fill(0);
        throw this.#distrust('Its signature is not valid, and was withheld.');
      }
      return signature;
    });
  }

  async verify(signature: Bytes, message: Bytes, publicKey: Bytes): Promise<boolean> {
    const claimed = toBytes(signature, 'signature');
    const signed = copy(toBytes(message, 'message'));
    const key = toKey(publicKey, 'publicKey', [claimed, signed]);
    // One byte too many is enough for the device to refuse it.
    const sent = claimed.subarray(0, key.scheme.set.lengths.maxSignature + 1);
    const request = publicPacket(
      OPCODE.verify,
      [SEGMENT.publicKey, key.bytes],
      [SEGMENT.message, signed],
      [SEGMENT.signature, sent],
    );
    return this.#inTurn(async (description) => {
      if (!description.canVerify) {
        throw unsupported('The device was built only to sign.');
      }
      checkSet(key, description);
      checkLength(signed, description);
      const response = await this.#link.exchange(request);
      return this.#expect(response, 'none', 'invalid signature').reason === 'none';
    });
  }

  async erase(): Promise<void> {
    await this.#enqueue(() => this.#eraseNow());
  }

  async #eraseNow(): Promise<void> {
    await this.#describe();
    this.#expect(await this.#link.exchange(publicPacket(OPCODE.erase)), 'none');
    this.#hasLoaded = false;
    this.#keyNumber++;
  }

  async #eraseLoadedKey(): Promise<void> {
    if (!this.#hasLoaded) {
      return;
    }
    // Another program may have had the device generate a key since.
    const { description } = await this.#link.exchange(publicPacket(OPCODE.describe));
    if (description.heldKey !== 'generated') {
      await this.#eraseNow();
    }
  }

  close(): Promise<void> {
    this.#closing ??= this.#queue
      .then(() => this.#eraseLoadedKey())
      .finally(() => this.#link.close());
    return this.#closing;
  }

  async #enqueue<Result>(work: () => Promise<Result>): Promise<Result> {
    if (this.#closing) {
      throw new PicnicError('ERR_DEVICE_CLOSED', 'The connection is closed. Connect again.');
    }
    const result = this.#queue.then(work);
    this.#queue = result.catch(() => {});
    return result;
  }

  #inTurn<Result>(work: (description: Description) => Promise<Result>): Promise<Result> {
    return this.#enqueue(async () => {
      if (this.#fault) {
        throw this.#fault;
      }
      return work(await this.#describe());
    });
  }

  #distrust(why: string): PicnicError {
    this.#fault = deviceFailed(`${why} Reset it, and connect again.`);
    return this.#fault;
  }

  #expect(response: Response, ...reasons: Reason[]): Response {
    if (!reasons.includes(response.reason)) {
      throw this.#distrust(`It refused a good request with "${response.reason}".`);
    }
    return response;
  }

  async #describe(): Promise<Description> {
    this.#description ??= this.#expect(await this.#link.begin(), 'none').description;
    return this.#description;
  }
}

/**
 * Connects to the FPGA coprocessor of `core/vhdl`, or to a simulator of it. It locks the streams at
 * once. The first call also ends whatever an earlier host left unfinished.
 *
 * @param ports The device's ports, as web streams of bytes.
 * @throws `ERR_INVALID_ARGUMENT` if one is missing, is no web stream, or is locked.
 * @example
 * ```js
 * import { connect } from 'picnic-pq/coprocessor';
 *
 * const unplugged = new ReadableStream({ start: (stream) => stream.close() });
 * const device = connect({ pdi: new WritableStream(), pdo: unplugged });
 * await device.erase().catch((error) => error.code); // => 'ERR_DEVICE_FAILED'
 * await device.close();
 * ```
 */
export function connect(ports: Ports): Coprocessor {
  return new Connection(new Link(ports));
}
