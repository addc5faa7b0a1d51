/** `npm run bench -- alternatives`: Picnic beside the schemes that a user would pick instead. */

import { otherSchemes, picnicScheme, type Scheme } from './alternatives/schemes.ts';
import { runBenchmark } from './command.ts';
import { MESSAGE_BYTES } from './contenders.ts';
import { fastestTimes, timerFor } from './measure.ts';
import { type Settings, usualBackends } from './options.ts';
import { formatTime, startTable } from './table.ts';

/** ML-DSA signs by trial and error, so the fastest of short runs would be only the luckiest. */
const SIGNATURES_PER_RUN: Record<string, number> = { 'ML-DSA-44': 100 };
/** The length of a Picnic signature varies. */
const PICNIC_LENGTH_SAMPLES = 100;

const SETTINGS: Settings = {
  suite: 'alternatives',
  flags: ['set', 'backend', 'seconds'],
  defaultSets: ['picnic-L1-FS', 'picnic3-L1'],
  defaultBackends: usualBackends(),
};

function prepare({ name, library, signer }: Scheme, message: Uint8Array) {
  const { secretKey, publicKey } = signer.keygen();
  const sign = () => signer.sign(message, secretKey);
  const samples = name.startsWith('picnic') ? PICNIC_LENGTH_SAMPLES : 1;
  const signatures = Array.from({ length: samples }, sign);
  const meanLength = signatures.reduce((sum, { length }) => sum + length, 0) / samples;

  const signaturesPerRun = SIGNATURES_PER_RUN[name] ?? 1;
  return {
    labels: [name, library],
    lengths: [publicKey.length, secretKey.length, Math.round(meanLength)],
    signaturesPerRun,
    signTimer: timerFor(() => Array.from({ length: signaturesPerRun }, sign)),
    verifyTimer: timerFor(() => {
      if (!signer.verify(signatures[0], message, publicKey)) {
        throw new Error(`${library} rejected a valid signature`);
      }
    }),
  };
}

await runBenchmark(SETTINGS, async ({ sets, backends, millisecondsPerComparison }) => {
  const message = crypto.getRandomValues(new Uint8Array(MESSAGE_BYTES));
  const ours = sets.flatMap((set) => backends.map((backend) => picnicScheme(set, backend)));
  const rows = [...ours, ...(await otherSchemes())].map((scheme) => prepare(scheme, message));

  const budget = millisecondsPerComparison * rows.length;
  const signTimers = rows.map((row) => row.signTimer);
  const verifyTimers = rows.map((row) => row.verifyTimer);
  const signing = await fastestTimes(signTimers, budget);
  const verifying = await fastestTimes(verifyTimers, budget);

  console.log('Time for one operation, and sizes in bytes.');
  const printRow = startTable(
    ['scheme', 'library'],
    ['sign', 'verify', 'public key', 'secret key', 'signature'],
    { label: 22, figure: 10 },
  );
  for (const [at, { labels, lengths, signaturesPerRun }] of rows.entries()) {
    const times = [signing[at] / signaturesPerRun, verifying[at]];
    printRow(labels, [...times.map(formatTime), ...lengths.map(String)]);
  }
});
