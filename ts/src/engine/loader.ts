/**
 * How every module is loaded, and when it falls back. What each platform has is data, which
 * scripts/build/modules.ts describes and `#modules/NAME` gives.
 */

import { backendUnavailable, invalidArgument, PicnicError } from '../errors.ts';
import { once } from '../runtime/once.ts';
import { BACKEND_NAMES, type BackendName, type WasmModule } from './engine.ts';

/** Throws `ERR_BACKEND_UNAVAILABLE` if its backend cannot run here. */
type Load<Loaded> = () => Loaded;

/** The backends of one module on one platform, fastest first. */
export type Backends<Loaded> = { readonly [Name in BackendName]?: Load<Loaded> };

export function loadFastest<Loaded>(backends: Backends<Loaded>): Loaded {
  let lastFailure: unknown;
  for (const load of Object.values(backends)) {
    try {
      return load();
    } catch (error) {
      throwUnlessUnavailable(error);
      lastFailure = error;
    }
  }
  // The last backend asks the least of the runtime, so its failure is the one to cure.
  throw lastFailure;
}

/** A lack of memory is still thrown: it passes, and must not settle us on a slower backend. */
function throwUnlessUnavailable(error: unknown): void {
  if (!(error instanceof PicnicError && error.code === 'ERR_BACKEND_UNAVAILABLE')) {
    throw error;
  }
}

/** For an entry whose callers may name a backend. The others carry `loadFastest` alone. */
export function createChooser<Engine extends { backend: BackendName }>(
  backends: Backends<Engine>,
  createWasmEngine: (module: WasmModule) => Engine,
) {
  // Calls are synchronous and leave nothing behind, so all callers can share a backend's engine.
  const shared: Backends<Engine> = Object.fromEntries(
    Object.entries(backends).map(([name, load]) => [name, once(load)]),
  );
  const fastestEngine = once(() => loadFastest(shared));

  function engineNamed(name: BackendName): Engine {
    const load = shared[name];
    if (!load) {
      throw backendUnavailable(
        `${name} is not available here. Use one of availableBackends(), or pass a module.`,
      );
    }
    return load();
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

  function loadsHere(name: BackendName): boolean {
    try {
      engineNamed(name);
      return true;
    } catch (error) {
      throwUnlessUnavailable(error);
      return false;
    }
  }

  /** The backends that load here, fastest first. */
  function availableBackends(): BackendName[] {
    return (Object.keys(backends) as BackendName[]).filter(loadsHere);
  }

  return [availableBackends, fastestEngine, chooseEngine] as const;
}
