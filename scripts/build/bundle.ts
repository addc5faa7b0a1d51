import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { type BuildOptions, build } from 'esbuild';

/** Writes a bundle and, beside it, the licences of the libraries that went into it. */
export async function bundle(outfile: string, options: BuildOptions): Promise<void> {
  const { metafile } = await build({
    ...options,
    outfile,
    bundle: true,
    preserveSymlinks: true,
    // The project's tsconfig.json would point the package's private imports at Node's sources.
    tsconfigRaw: {},
    metafile: true,
  });
  const packages = Object.keys(metafile.inputs).flatMap(
    (path) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? [],
  );
  const notices = [...new Set(packages)].sort().flatMap((folder) =>
    readdirSync(folder)
      .filter((file) => /^licen[cs]e/i.test(file))
      .map((file) => `${folder}\n\n${readFileSync(`${folder}/${file}`, 'utf8')}`),
  );
  if (notices.length > 0) {
    writeFileSync(`${outfile}.LICENSE.txt`, notices.join('\n\n'));
  }
}
