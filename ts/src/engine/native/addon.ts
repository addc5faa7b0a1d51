/// <reference types="node" />
/** Finds the addon for this system, and opens it once. */

import { join, toNamespacedPath } from 'node:path';
import { backendUnavailable } from '../../errors.ts';
import { mainOfBunExecutable } from '../../runtime/bun-executable.ts';
import { once } from '../../runtime/once.ts';
import type { InstructionSet, NativeCore } from './core.ts';
import { givesKnownAnswer, type KnownAnswer } from './known-answers.ts';

/** Changes whenever an addon and this code would misunderstand each other. */
const INTERFACE_VERSION = 2;

/** It has only the instruction sets that this CPU runs. */
interface Addon extends Partial<Record<InstructionSet, NativeCore>> {
  interfaceVersion?: number;
  /** Set in the one build that our tests run on hardware. */
  isProven?: number;
}

/** This directory within the package. In a bundle it is another, and no addon is looked for. */
const OWN_DIRECTORY = /(dist[\\/](esm|cjs)|ts[\\/]src)[\\/]engine[\\/]native$/;

const openOnce = once(tryToOpen);

export function loadNativeCore(instructions: InstructionSet, answer: KnownAnswer): NativeCore {
  const outcome = openOnce();
  if ('cause' in outcome) {
    throw backendUnavailable(
      'The native addon did not load. Use a wasm backend, or build the addon with ' +
        '`node node_modules/picnic-pq/dist/build-addon.js`.',
      outcome,
    );
  }
  const core = outcome.addon[instructions];
  if (!core) {
    throw backendUnavailable(
      `This CPU does not run ${instructions}, or the addon was built without it. Use one of availableBackends().`,
    );
  }
  if (!outcome.addon.isProven && !givesKnownAnswer(core, answer)) {
    throw backendUnavailable(
      `The addon's ${instructions} code failed its self-test. Please report this as a bug.`,
    );
  }
  return core;
}

function tryToOpen(): { addon: Addon } | { cause: unknown } {
  if (!OWN_DIRECTORY.test(ownDirectory()) || mainOfBunExecutable()) {
    return {
      cause: new Error('The package is bundled, or this runtime does not say where it lies.'),
    };
  }
  const failures: Error[] = [];
  for (const name of namesForThisSystem()) {
    try {
      return { addon: open(pathOf(name)) };
    } catch (error) {
      failures.push(error as Error);
    }
  }
  const reasons = [...new Set(failures.map(({ message }) => message))];
  return {
    cause: reasons.length === 1 ? failures[0] : new AggregateError(failures, reasons.join('; ')),
  };
}

/**
 * With no `require`, `import()` or `new URL()`, a bundler finds nothing here to follow. A deployment
 * tracer works out the pattern, and so copies the addons. Turbopack's knows only the second spelling.
 */
function pathOf(name: string): string {
  return import.meta.dirname
    ? join(import.meta.dirname, `../../../../build/addon/${name}.node`)
    : join(__dirname, `../../../../build/addon/${name}.node`);
}

/** In CommonJS this reads `__dirname`, which a bundle in the other format lacks. */
function ownDirectory(): string {
  try {
    return import.meta.dirname ?? '';
  } catch {
    return '';
  }
}

/** Each C library refuses the other's file, which is quicker than asking Node which one it has. */
function namesForThisSystem(): string[] {
  const name = `${process.platform}-${process.arch}`;
  return process.platform === 'linux' ? [name, `${name}-musl`] : [name];
}

function open(path: string): Addon {
  const module: { exports: Addon } = { exports: {} };
  // As `require` does. Without the prefix, Windows opens no path of over 260 characters.
  process.dlopen(module, toNamespacedPath(path));
  if (module.exports.interfaceVersion !== INTERFACE_VERSION) {
    throw new Error('The addon is from another version of the package.');
  }
  return module.exports;
}
