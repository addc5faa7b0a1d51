/** The options that name a time-stamping authority (TSA), and the way to it. */

import { Option } from 'commander';
import { IMPRINT_DIGESTS } from '../../document/add-timestamp.ts';
import { addTimestamp, type TimestampOptions } from '../../document/index.ts';
import { toExchange } from '../../document/timestamp-client.ts';
import { checkPolicy } from '../../document/timestamp-token.ts';
import { decodeText } from '../../formats/bytes.ts';
import { invalidFormat } from '../../formats/refusals.ts';
import { underHeading } from '../arguments/options.ts';
import { checkSecretFile } from '../arguments/parsers.ts';
import { about, usage } from '../failure.ts';
import { readSmallFile } from '../io/input.ts';
import { proxyFor } from './proxy.ts';

export interface TsaFlags {
  tsa?: string;
  tsaDigest?: TimestampOptions['digest'];
  tsaPolicy?: string;
  tsaHeaderFile?: string;
}

/** Gives the signature with a time-stamp token for each signer. */
export type Timestamper = (signature: Uint8Array) => Promise<Uint8Array>;

export function tsaOptions(): Option[] {
  return underHeading('Time-stamping:', [
    new Option(
      '--tsa <url>',
      'get a time-stamp token (RFC 3161) from the time-stamping authority (TSA) at this URL',
    ).argParser(parseUrl),
    new Option(
      '--tsa-digest <name>',
      'the hash of the signature that is sent to the TSA; sha512 by default',
    ).choices([...IMPRINT_DIGESTS.keys()]),
    new Option(
      '--tsa-policy <oid>',
      "the policy that the TSA must use (default: the TSA's choice)",
    ).argParser(checkPolicy),
    new Option(
      '--tsa-header-file <file>',
      'HTTP headers to send to the TSA, one on each line, such as "Authorization: Basic ..."',
    ).argParser((path) => checkSecretFile(path, '--tsa-header-file', 'a header')),
  ]);
}

/** Checked before anything is signed. The message leaves it out, as it may hold a password. */
function parseUrl(text: string): string {
  try {
    toExchange(text);
    return text;
  } catch {
    throw usage(
      '--tsa takes an http or https URL, without a user name or password. A login goes in --tsa-header-file.',
    );
  }
}

/** Undefined without `--tsa`. */
export async function timestamperOf(flags: TsaFlags): Promise<Timestamper | undefined> {
  const { tsa, tsaDigest: digest, tsaPolicy: policy, tsaHeaderFile } = flags;
  if (tsa === undefined) {
    if ((digest ?? policy ?? tsaHeaderFile) !== undefined) {
      throw usage('--tsa-digest, --tsa-policy and --tsa-header-file need --tsa.');
    }
    return undefined;
  }
  const headers = tsaHeaderFile === undefined ? undefined : await readHeaders(tsaHeaderFile);
  const exchange = toExchange(tsa, headers, await proxyFor(tsa));
  return (signature) => addTimestamp(signature, exchange, { digest, policy });
}

function readHeaders(path: string): Promise<Record<string, string>> {
  return about(path, async () => {
    const bytes = await readSmallFile(path, 'a header');
    const lines = decodeText(bytes)
      .split(/[\r\n]/)
      .filter((line) => line.trim() !== '');
    bytes.fill(0);
    const headers = new Map<string, string>();
    for (const line of lines) {
      // The space tells a header from a bare user:password.
      const [, name, value = ''] = /^\s*([^:\s]+):\s(.*)$/.exec(line) ?? [];
      if (!name || headers.has(name.toLowerCase())) {
        throw invalidFormat(
          'Each line must be a header, as in "Authorization: Basic ...", with a name of its own.',
        );
      }
      headers.set(name.toLowerCase(), value.trim());
    }
    if (headers.size === 0) {
      throw invalidFormat('It is empty, where a header belongs.');
    }
    return Object.fromEntries(headers);
  });
}
