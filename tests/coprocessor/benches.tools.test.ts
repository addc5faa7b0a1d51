/** Runs the cocotb bench of each part, on the values of one proof by the model. */

import { spawnSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { fixedKeys, fixedMessage } from '../core/support/inputs.ts';
import { toHex } from '../model/bytes.ts';
import { decodeSecretKey } from '../model/keys.ts';
import { commit } from '../model/zkbpp/commitment.ts';
import { encodeProof } from '../model/zkbpp/encoding.ts';
import { prove, simulate } from '../model/zkbpp/prover.ts';
import { deriveTape } from '../model/zkbpp/tape.ts';
import { sampleBytes } from '../support/helpers.ts';
import { describeWith } from '../support/prerequisites.ts';
import { REQUESTS } from './support/device.ts';
import { BENCH_TOOLS, BUILD_MILLISECONDS, IS_THOROUGH, PYTHON } from './support/tools.ts';

const FOLDER = resolve('build/vhdl/benches');

function proofOf(level: number) {
  const { secretKey, publicKey } = fixedKeys(`picnic-L${level}-FS`);
  const key = decodeSecretKey(secretKey);
  const message = fixedMessage(27);
  const entropy = sampleBytes('entropy', 2 * key.set.seedBytes);
  const simulation = simulate(key, message, entropy);
  const proof = prove(key, message, simulation);
  const signature = encodeProof(key.set, proof);
  const views = simulation.views.map((parties, row) =>
    parties.map((view) => ({
      ...view,
      tape: deriveTape(key.set, view.seed, proof.salt, row, view.party).gateBits,
      commitment: commit(key.set, view).commitment,
    })),
  );
  const requests = [
    REQUESTS.load(secretKey),
    REQUESTS.sign(message, entropy),
    REQUESTS.verify(signature, message, publicKey),
  ].map(([pdi, sdi = '']) => ({ pdi, sdi }));
  const { challenge, salt } = proof;
  const halves = { secret: key.cipherKey, public: publicKey.subarray(1) };
  const { gates } = key.set;
  return { ...halves, gates, message, entropy, salt, views, challenge, signature, requests };
}

function inHex(this: Record<string, unknown>, name: string, value: unknown) {
  return ArrayBuffer.isView(this[name]) ? toHex(this[name]) : value;
}

describeWith(BENCH_TOOLS, "the coprocessor's parts", () => {
  describe.each(IS_THOROUGH ? [1, 5] : [1])('at level %i', (level) => {
    const PICNIC_PROOF = `${FOLDER}/proof-${level}.json`;
    const parts = [
      ...['keccak', 'sponge', 'seed_maker', 'committer', 'tape_maker', 'challenger'],
      ...['lowmc_mpc', 'block_ram', 'message_store', 'proof_store', 'serialiser', 'parser'],
      ...(IS_THOROUGH && level === 1 ? ['picnic_coprocessor'] : []),
    ];
    const ownLevel = `level=${level}`;
    const generics = {
      tape_maker: [ownLevel, 'slots=3'],
      committer: [ownLevel, 'slots=3'],
      block_ram: ['width=75', 'address_bits=4'],
      message_store: ['size_bits=6'],
      proof_store: [ownLevel, 'can_sign=true'],
    };

    beforeAll(() => {
      mkdirSync(FOLDER, { recursive: true });
      writeFileSync(PICNIC_PROOF, JSON.stringify(proofOf(level), inHex));
    });

    test.each(parts)(
      '%s passes its bench',
      (part) => {
        const args = [
          `${__dirname}/benches/run.py`,
          part,
          FOLDER,
          ...(generics[part] ?? [ownLevel]),
        ];
        const env = { ...process.env, PICNIC_PROOF, PYTHONDONTWRITEBYTECODE: '1' };
        const { status, stdout, stderr } = spawnSync(PYTHON, args, { env, encoding: 'utf8' });
        expect(status === 0 ? '' : stdout + stderr).toBe('');
      },
      BUILD_MILLISECONDS,
    );
  });
});
