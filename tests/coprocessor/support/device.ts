import { type Packet, Simulator } from '../../../scripts/vhdl/simulator.ts';
import {
  OPCODE,
  publicPacket,
  SEGMENT,
  secretPacket,
} from '../../../ts/src/coprocessor/protocol.ts';
import { type Response, ResponseReader } from '../../../ts/src/coprocessor/response.ts';

export type Answer = Response & Packet;

export const REQUESTS = {
  load: (secretKey: Uint8Array) => [
    publicPacket(OPCODE.loadKey),
    secretPacket([SEGMENT.secretKey, secretKey]),
  ],
  sign: (message: Uint8Array, entropy?: Uint8Array) => [
    publicPacket(entropy ? OPCODE.signHedged : OPCODE.sign, [SEGMENT.message, message]),
    entropy && secretPacket([SEGMENT.entropy, entropy]),
  ],
  verify: (signature: Uint8Array, message: Uint8Array, publicKey: Uint8Array) => [
    publicPacket(
      OPCODE.verify,
      [SEGMENT.publicKey, publicKey],
      [SEGMENT.message, message],
      [SEGMENT.signature, signature],
    ),
  ],
  generate: (entropy: Uint8Array) => [
    publicPacket(OPCODE.generateKey),
    secretPacket([SEGMENT.entropy, entropy]),
  ],
  publicKey: () => [publicPacket(OPCODE.publicKey)],
  describe: () => [publicPacket(OPCODE.describe)],
  erase: () => [publicPacket(OPCODE.erase)],
};

/** The simulator, spoken to without the host's checks. */
export class Device extends Simulator {
  async ask([pdi, sdi]: (Uint8Array | undefined)[], options = {}): Promise<Answer> {
    this.send('pdi', pdi, options);
    if (sdi) {
      this.send('sdi', sdi, options);
    }
    const packet = await this.receive();
    const chunks = [packet.bytes].values();
    const response = await new ResponseReader(async () => chunks.next()).next();
    return { ...packet, ...response };
  }

  async reasonFor(request: (Uint8Array | undefined)[], options = {}): Promise<string> {
    return (await this.ask(request, options)).reason;
  }
}
