import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { Option } from 'commander';
import { parameterSets } from '../../index.ts';
import { exportPublicKey } from '../../keys/index.ts';
import { requiredOutOption } from '../arguments/options.ts';
import { parseText } from '../arguments/parsers.ts';
import { Failure, usage } from '../failure.ts';
import { opensslConfiguration } from '../files/openssl-configuration.ts';
import { prepareOutput } from '../files/output.ts';
import { CONFIGURATION } from '../files/output-kinds.ts';
import { statInput } from '../io/input.ts';
import type { Subcommand } from '../subcommand.ts';
import { warn } from '../terminal/print.ts';

/** The versions that take no signature scheme for TLS from a provider. */
const OPENSSL_BEFORE_3_2 = /^([01]\.|3\.[01]\.)/;

interface Options {
  out: string;
  provider?: string;
}

export const tlsConfigCommand: Subcommand = {
  name: 'tls-config',
  summary: 'write the OpenSSL configuration for HTTPS with Picnic',
  description:
    "Write a configuration that loads OpenSSL's default provider and Picnic's. " +
    'When the variable OPENSSL_CONF names that file, Node, openssl, curl and nginx accept ' +
    'Picnic keys and certificates.',
  options: [
    requiredOutOption('the configuration'),
    new Option(
      '--provider <file>',
      "a Picnic provider that you built (default: the package's prebuilt one)",
    ).argParser(parseText),
  ],
  examples: ['tls-config --out picnic.cnf'],
  run: writeConfiguration,
};

async function writeConfiguration({ out, provider }: Options): Promise<void> {
  const module = provider === undefined ? prebuiltProvider() : resolve(provider);
  if (!statInput(module).isFile()) {
    throw usage(`--provider needs a file, and ${module} is none.`);
  }
  const output = prepareOutput(out, CONFIGURATION, [module]);
  await output.write(opensslConfiguration(module), 'the configuration');
  if (output.kind === 'file' && failsToReadPicnicKeys(out)) {
    warn(`With that configuration, this Node still reads no Picnic key. Does ${module} load here?`);
  }

  const { openssl } = process.versions;
  if (OPENSSL_BEFORE_3_2.test(openssl)) {
    warn(`This Node has OpenSSL ${openssl}, and TLS with Picnic needs 3.2 or later. Use Node 24.`);
  }
}

/** OpenSSL says nothing of a provider that does not load, so a second Node tries it, if one may start. */
function failsToReadPicnicKeys(configuration: string): boolean {
  if (Object.hasOwn(process, 'permission')) {
    return false;
  }
  const { id, lengths } = parameterSets['picnic-L1-FS'];
  const input = exportPublicKey(new Uint8Array(lengths.publicKey).fill(id), 'pem');
  const script = "require('crypto').createPublicKey(require('fs').readFileSync(0))";
  const env = { ...process.env, OPENSSL_CONF: configuration };
  return spawnSync(process.execPath, ['--eval', script], { input, env }).status !== 0;
}

function prebuiltProvider(): string {
  const system = `${process.platform}-${process.arch}`;
  // The package's root is as far above this file as above the folder that the bundle reports.
  const path = resolve(import.meta.dirname, `../../../../build/provider/${system}.so`);
  if (!existsSync(path)) {
    throw new Failure(
      'ERR_BACKEND_UNAVAILABLE',
      `This copy of the package has no OpenSSL provider for ${system}. A release has one for ` +
        'linux-x64. Elsewhere, build core/openssl with CMake and name the result with --provider.',
    );
  }
  return path;
}
