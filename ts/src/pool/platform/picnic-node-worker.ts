// The name is long because a bundle looks for it beside itself, among the application's files.
/// <reference types="node" />
import { parentPort } from 'node:worker_threads';
import { chooseEngine } from '../../engine/choose.ts';
import { type Port, serve } from '../serve.ts';

serve(parentPort as unknown as Port, ({ backend, module }) => chooseEngine(backend, module));
