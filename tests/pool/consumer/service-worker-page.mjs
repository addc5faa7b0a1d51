import { show } from './show.mjs';

async function askServiceWorker() {
  const { serviceWorker } = navigator;
  await serviceWorker.register('/service-worker.js', { type: 'module' });
  const { active } = await serviceWorker.ready;
  return new Promise((resolve) => {
    serviceWorker.onmessage = ({ data }) => resolve(data);
    active.postMessage('go');
  });
}

show(askServiceWorker());
