/** `--extract` gives out the very bytes that were hashed, and only after they have verified. */

import type { VerifiedDocument } from '../../document/index.ts';
import { chunksBetween } from '../../formats/cms/attached.ts';
import type { FileReport } from '../each-file.ts';
import { usage } from '../failure.ts';
import { prepareOutput } from '../files/output.ts';
import { EXTRACTED } from '../files/output-kinds.ts';
import type { Producer } from '../io/new-files.ts';
import { producing, withSpool } from '../io/random-access.ts';
import { printError } from '../terminal/print.ts';

type Chunks = AsyncIterable<Uint8Array>;
type Verify = (chunks: Chunks) => Promise<VerifiedDocument>;

export interface Extraction {
  /** `verify` rejects unless it has read all the chunks, and they hold. */
  giveOutAfter(chunks: Chunks, verify: Verify): Promise<VerifiedDocument>;
  report(verdict: FileReport): FileReport;
}

export function prepareExtraction(
  path: string,
  json: boolean | undefined,
  inputs: string[],
): Extraction {
  const output = prepareOutput(path, EXTRACTED, inputs);
  const isPrinted = output.kind === 'standard output';
  if (isPrinted && json) {
    throw usage(
      '--json and the document cannot share standard output. Name a file with --extract.',
    );
  }
  if (isPrinted && process.stdout.isTTY) {
    throw usage('A document could garble the terminal. Name a file with --extract, or use a pipe.');
  }

  return {
    async giveOutAfter(chunks, verify) {
      let verdict: VerifiedDocument | undefined;
      const verifying: Producer = async (write) => {
        verdict = await verify(passingTo(write, chunks));
      };
      // A file is a draft until it is whole. What went into a pipe could not be taken back.
      await (output.kind === 'file'
        ? output.save(verifying)
        : withSpool(verifying, (spool) =>
            output.save(producing(chunksBetween(spool, 0, spool.size))),
          ));
      return verdict as VerifiedDocument;
    },

    report({ fields, line, lines = [line] }) {
      if (isPrinted) {
        lines.forEach(printError);
        return { fields, line, lines: [] };
      }
      const all = [...lines, `Wrote the document to ${path}`];
      return { fields: { ...fields, document: path }, line, lines: all };
    },
  };
}

async function* passingTo(write: (chunk: Uint8Array) => Promise<void>, chunks: Chunks): Chunks {
  for await (const chunk of chunks) {
    await write(chunk);
    yield chunk;
  }
}
