/** Reads the files that a verifier's flags name into one trust store. */

import { createTrustStore, type TrustFileError, type TrustStore } from '../../x509/index.ts';
import { about, blamed } from '../failure.ts';
import { readEach } from '../io/input.ts';
import { warn } from '../terminal/print.ts';
import { readBundleFile } from './certificates.ts';

export interface TrustFlags {
  trust?: string[];
  chain?: string[];
  crl?: string[];
  tsaTrust?: string[];
  allowClassical?: boolean;
  allowPrehash?: boolean;
}

export async function readTrustStore(
  flags: TrustFlags,
  publicKeys?: Uint8Array[],
): Promise<TrustStore> {
  const { trust, chain, crl, tsaTrust, allowClassical, allowPrehash } = flags;
  const files = {
    certificates: await readFiles(trust, 'a certificate'),
    chain: await readFiles(chain, 'a certificate'),
    crls: await readFiles(crl, 'a CRL'),
    timestampTrust: await readFiles(tsaTrust, 'a certificate'),
  };
  try {
    const store = createTrustStore({ ...files, publicKeys, allowClassical, allowPrehash });
    for (const { subject, issuer } of store.unwatchedAnchors) {
      warn(
        `The CRL of "${issuer}" cannot be checked, so it may not show that "${subject}" is revoked. ` +
          "Trust that CA's certificate too.",
      );
    }
    return store;
  } catch (error) {
    const paths = { certificates: trust, chain, crls: crl, timestampTrust: tsaTrust };
    const { option, index, cause } = error as TrustFileError;
    const path = paths[option as keyof typeof paths]?.[index];
    throw path === undefined ? error : blamed(cause, path);
  }
}

async function readFiles(
  paths: string[] | undefined,
  what: string,
): Promise<Uint8Array[] | undefined> {
  return paths && readEach(paths, (path) => about(path, () => readBundleFile(path, what)));
}
