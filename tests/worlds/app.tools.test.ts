import { fingerprint } from 'picnic-pq';
import { readCredential } from '../../demo/src/verify/sort.ts';
import { contract, Desk, entry, factsOf, file, p7s, pub } from '../demo/desk.ts';
import { keysOf, pack, packCrls, packEach, packSignature, pemFor } from './files.ts';
import { bestOf, groundsOf, refusalOfSetup } from './model.ts';
import { Random } from './random.ts';
import { BATCHES, worldsFrom } from './seeds.ts';
import type { World } from './world.ts';

/** The app has no `at` and requires nobody. It takes CRLs apart from roots, stored or dropped. */
function asInTheApp(world: World): World {
  const { trust, chain, crls = [], allowMissingCrls, tsaRoot } = world.verifier;
  const checksCertificates = trust.length > 0 || !!tsaRoot;
  const all = [...crls, ...[...trust, ...chain].flatMap((each) => each.crls)];
  const withoutCrls = (files) => files.map(({ certificates }) => ({ certificates, crls: [] }));
  const verifier = {
    ...world.verifier,
    trust: withoutCrls(trust),
    chain: checksCertificates ? withoutCrls(chain) : [],
    crls: checksCertificates ? all : undefined,
    at: undefined,
    revocationAt: undefined,
    allowMissingCrls: allowMissingCrls || all.length === 0,
    allowUnstamped: true,
  };
  return { ...world, verifier };
}

async function deskFor({ verifier }: World, random: Random): Promise<Desk> {
  const { keys, trust, chain, crls = [], tsaRoot, allowMissingCrls } = verifier;
  const sources = [
    ...keys.map((key) => pub(keysOf(key))),
    ...packEach(trust, random).map((bytes) => file('root.crt', bytes)),
  ];
  const trusted = await Promise.all(
    random.shuffled(sources).map((source) => entry('Known', source)),
  );
  if (tsaRoot) {
    const source = file('clock.crt', pack({ certificates: [tsaRoot], crls: [] }, random));
    trusted.push(await entry('Clock', source, { role: 'time-stamps' }));
  }
  for (const crl of allowMissingCrls ? crls : []) {
    random.pick(trusted).lists.push(pemFor(crl));
  }
  const desk = new Desk(trusted);
  for (const bytes of [
    ...packEach(chain, random),
    ...packCrls(allowMissingCrls ? [] : crls, random),
  ]) {
    desk.inputs.credentials = [
      ...desk.inputs.credentials,
      await readCredential(file('extra', bytes)),
    ];
  }
  return desk;
}

function shown(signer): string {
  if (signer.standing !== 'valid') {
    return /was (revoked|put on hold)/.test(signer.reason)
      ? `${signer.standing}, revoked`
      : 'not valid';
  }
  const { Revocation, 'Time-stamp': stamp } = factsOf({ signers: [signer] });
  return [signer.signedBy.fingerprint, /^Checked/.test(Revocation), /^Clock/.test(stamp)].join();
}

/** For each key: what may be shown of it. */
function expectedOf(world: World): string[][] {
  const all = world.signers.flatMap((signer) => groundsOf(signer, world));
  return [...new Set(all.map(({ key }) => key))].map((key) =>
    bestOf(all.filter((each) => each.key === key)).map(({ faults, revocation, timestampTime }) => {
      if (faults.length > 0) {
        return faults[0] === 'ERR_CERTIFICATE_REVOKED' ? 'invalid, revoked' : 'not valid';
      }
      return [
        fingerprint(keysOf(key).publicKey),
        revocation === 'good',
        timestampTime !== undefined,
      ].join();
    }),
  );
}

test.each(BATCHES)('the app agrees with the model on the worlds from %i', async (first) => {
  for (const world of Array.from(worldsFrom(first), asInTheApp)) {
    const random = new Random(world.seed);
    if (refusalOfSetup(world.verifier)) {
      await expect(deskFor(world, random)).rejects.toThrow('asked whom to trust');
      continue;
    }
    const { signature } = await packSignature(world, random);
    const { state, signers } = await (await deskFor(world, random)).drop(contract, p7s(signature));

    const left = signers.map(shown);
    for (const allowed of expectedOf(world)) {
      const at = left.findIndex((each) => allowed.includes(each));
      expect({ world: world.seed, allowed, left, isShown: at >= 0 }).toMatchObject({
        isShown: true,
      });
      left.splice(at, 1);
    }
    expect([world.seed, ...left]).toEqual([world.seed, ...left.map(() => 'not valid')]);
    expect(state === 'valid').toBe(signers.every(({ standing }) => standing === 'valid'));
  }
});
