/** Starts WebKitGTK under its WebDriver. It has no headless mode, so it gets a virtual display. */

import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import type { Readable } from 'node:stream';
import { Builder } from 'selenium-webdriver';
import { eventually } from '../eventually.ts';
import { findFreePort } from '../ports.ts';
import type { Launcher, Setting } from './driver.ts';
import { tabsOf } from './webdriver-tab.ts';

/**
 * With no window manager, the window under the pointer has the focus. The pointer rests at the
 * centre of the screen, so a screen this small has it inside every window.
 */
const SCREEN = '400x400x24';

/** The toolbar would otherwise keep a window wider than a phone. */
const NARROW_TOOLBAR = '* { min-width: 0; padding: 0; margin: 0; border-width: 0 }';

/** Emulating one would take most of the time. */
const WITHOUT_GPU = { WEBKIT_DISABLE_COMPOSITING_MODE: '1', WEBKIT_SKIA_ENABLE_CPU_RENDERING: '1' };

/** Safari has `navigator.storage`, which WebKitGTK leaves off. */
const BROWSER_ARGS = ['--automation', '--features=+StorageAPI'];

export const launchWebKit: Launcher = async (setting) => {
  const [driverProgram, xvfbProgram] = setting.programs;
  const children: ChildProcess[] = [];
  const stopChildren = () => Promise.all(children.map(stop));
  try {
    const xvfbArgs = ['-displayfd', '1', '-screen', '0', SCREEN, '-nolisten', 'tcp', '-noreset'];
    const xvfb = spawn(xvfbProgram, xvfbArgs, { stdio: ['ignore', 'pipe', 'ignore'] });
    children.push(xvfb);
    const env = { ...makeHome(setting), DISPLAY: await displayFrom(xvfb.stdout) };

    const port = await findFreePort();
    const driverArgs = ['--host=127.0.0.1', `--port=${port}`];
    children.push(spawn(driverProgram, driverArgs, { env, stdio: 'ignore' }));
    const url = `http://127.0.0.1:${port}`;
    await eventually(() => fetch(`${url}/status`));

    const driver = await new Builder()
      .disableEnvironmentOverrides()
      .usingServer(url)
      .withCapabilities({
        browserName: 'MiniBrowser',
        'webkitgtk:browserOptions': { args: [...BROWSER_ARGS, ...setting.args] },
      })
      .build();
    return {
      version: (await driver.getCapabilities()).get('browserVersion'),
      openTab: await tabsOf(driver),
      close: () => driver.quit().finally(stopChildren),
    };
  } catch (error) {
    await stopChildren();
    throw error;
  }
};

/** Gives an environment in which the browser has none of the user's settings, or their desktop. */
function makeHome({ directory, downloads }: Setting): NodeJS.ProcessEnv {
  const config = join(directory, '.config');
  mkdirSync(join(config, 'gtk-3.0'), { recursive: true });
  writeFileSync(join(config, 'gtk-3.0/gtk.css'), NARROW_TOOLBAR);
  writeFileSync(join(config, 'user-dirs.dirs'), `XDG_DOWNLOAD_DIR="${downloads}"\n`);
  return { PATH: process.env.PATH, HOME: directory, LANG: 'C.UTF-8', ...WITHOUT_GPU };
}

/** Xvfb picks a free display, and prints its number once it is ready. */
async function displayFrom(output: Readable): Promise<string> {
  for await (const line of createInterface(output)) {
    return `:${line}`;
  }
  throw new Error('Xvfb ended without a display');
}

async function stop(child: ChildProcess): Promise<void> {
  if (child.kill()) {
    await once(child, 'exit');
  }
}
