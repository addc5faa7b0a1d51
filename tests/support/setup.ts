import { inlineModules } from '../../scripts/build/inline-modules.ts';

/** Makes sure that the sources under test carry the modules that are in wasm/ now. */
export default function setup(_globalConfig: unknown, project: { rootDir: string }): void {
  inlineModules(project.rootDir);
}
