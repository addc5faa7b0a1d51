import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Metafile } from 'esbuild';

/** Writes, beside a bundle, the licences of the libraries that went into it. */
export function writeLicences(root: string, bundle: string, { inputs }: Metafile): void {
  const packages = Object.keys(inputs).flatMap(
    (path) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? [],
  );
  const notices = [...new Set(packages)].sort().flatMap((folder) =>
    readdirSync(join(root, folder))
      .filter((file) => /^licen[cs]e/i.test(file))
      .map((file) => `${folder}\n\n${readFileSync(join(root, folder, file), 'utf8')}`),
  );
  writeFileSync(join(root, `${bundle}.LICENSE.txt`), notices.join('\n\n'));
}
