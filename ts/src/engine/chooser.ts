/** Picks among the backends that a platform offers. */

import { backendUnavailable, invalidArgument, PicnicError } from '../errors.ts';
import { BACKEND_NAMES, type Backend, type BackendName } from './engine.ts';
import type { WasmModule } from './wasm/module.ts';

export function createChooser<Engine extends { backend: BackendName }>(
  backends: readonly Backend<Engine>[],
  createWasmEngine: (module: WasmModule) => Engine,
) {
  // Calls are synchronous and leave nothing behind, so all callers can share a backend's engine.
  const engines: Partial<Record<BackendName, Engine>> = {};
  let fastest: Engine | undefined;

  function load({ name, load }: Backend<Engine>): Engine {
    engines[name] ??= load();
    return engines[name];
  }

  /** A lack of memory is still thrown: it passes, and must not settle us on a slower backend. */
  function tryToLoad(backend: Backend<Engine>): Engine | PicnicError {
    try {
      return load(backend);
    } catch (error) {
      if (isError(error) && error.code === 'ERR_BACKEND_UNAVAILABLE') {
        return error;
      }
      throw error;
    }
  }

  function fastestEngine(): Engine {
    fastest ??= firstThatLoads();
    return fastest;
  }

  function firstThatLoads(): Engine {
    let lastFailure: PicnicError | undefined;
    for (const backend of backends) {
      const outcome = tryToLoad(backend);
      if (!isError(outcome)) {
        return outcome;
      }
      lastFailure = outcome;
    }
    // The last backend asks the least of the runtime, so its failure is the one to cure.
    throw lastFailure;
  }

  function engineNamed(name: BackendName): Engine {
    const backend = backends.find((candidate) => candidate.name === name);
    if (!backend) {
      throw backendUnavailable(
        `${name} is not available here. Use one of availableBackends(), or pass a module.`,
      );
    }
    return load(backend);
  }

  function engineFromModule(module: WasmModule, name?: BackendName): Engine {
    const engine = createWasmEngine(module);
    if (name !== undefined && name !== engine.backend) {
      throw invalidArgument(
        `module is the ${engine.backend} build, not ${name}. Leave out backend.`,
      );
    }
    return engine;
  }

  function chooseEngine(name?: BackendName, module?: WasmModule): Engine {
    if (name !== undefined && !BACKEND_NAMES.includes(name)) {
      throw invalidArgument(`Unknown backend. Use one of: ${BACKEND_NAMES.join(', ')}.`);
    }
    if (module !== undefined) {
      return engineFromModule(module, name);
    }
    return name === undefined ? fastestEngine() : engineNamed(name);
  }

  /** The backends that load here, fastest first. */
  function availableBackends(): BackendName[] {
    return backends.filter((backend) => !isError(tryToLoad(backend))).map(({ name }) => name);
  }

  return [availableBackends, fastestEngine, chooseEngine] as const;
}

function isError(value: unknown): value is PicnicError {
  return value instanceof PicnicError;
}
