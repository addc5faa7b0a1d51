import { backends } from '#backends';
import { backendUnavailable, invalidArgument, PicnicError } from '../errors.ts';
import { BACKEND_NAMES, type Backend, type BackendName, type Engine } from './engine.ts';
import { createWasmEngine } from './wasm/engine.ts';

// Calls are synchronous and leave nothing behind, so all callers can share a backend's engine.
const engines: Partial<Record<BackendName, Engine>> = {};
let fastest: Engine | undefined;

/** The backends that load here, fastest first. */
export function availableBackends(): BackendName[] {
  return backends.filter((backend) => !isError(tryToLoad(backend))).map(({ name }) => name);
}

export function fastestEngine(): Engine {
  fastest ??= firstThatLoads();
  return fastest;
}

export function chooseEngine(name?: BackendName, module?: WebAssembly.Module): Engine {
  if (name !== undefined && !BACKEND_NAMES.includes(name)) {
    throw invalidArgument(`Unknown backend. Use one of: ${BACKEND_NAMES.join(', ')}.`);
  }
  if (module !== undefined) {
    return engineFromModule(module, name);
  }
  return name === undefined ? fastestEngine() : engineNamed(name);
}

function engineFromModule(module: WebAssembly.Module, name?: BackendName): Engine {
  const engine = createWasmEngine(module);
  if (name !== undefined && name !== engine.backend) {
    throw invalidArgument(`module is the ${engine.backend} build, not ${name}. Leave out backend.`);
  }
  return engine;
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

/** A lack of memory is still thrown: it passes, and must not settle us on a slower backend. */
function tryToLoad(backend: Backend): Engine | PicnicError {
  try {
    return load(backend);
  } catch (error) {
    if (isError(error) && error.code === 'ERR_BACKEND_UNAVAILABLE') {
      return error;
    }
    throw error;
  }
}

function load(backend: Backend): Engine {
  const engine = engines[backend.name] ?? backend.load();
  engines[backend.name] = engine;
  return engine;
}

function isError(value: unknown): value is PicnicError {
  return value instanceof PicnicError;
}
