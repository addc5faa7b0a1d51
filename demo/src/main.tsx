/// <reference types="vite/client" />

import { render } from 'preact';
import { App } from './app.tsx';
import { ignoreStrayDrops } from './page/drops.ts';
import { ignoreRepeatedPresses } from './page/repeats.ts';

ignoreStrayDrops();
ignoreRepeatedPresses();
render(<App />, document.getElementById('app') as HTMLElement);

if (import.meta.env.PROD) {
  // Where it is refused, as in some private windows, the page still works online.
  navigator.serviceWorker?.register('./service-worker.js').catch(console.warn);
}
