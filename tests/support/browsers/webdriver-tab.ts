/** Tabs over classic WebDriver, which has no log and runs one command at a time. */

import { By, Key, type WebDriver } from 'selenium-webdriver';
import { eventually } from '../eventually.ts';
import type { Log, Modifier, Tab } from './driver.ts';

const KEYS: Record<string, string> = {
  Tab: Key.TAB,
  Enter: Key.RETURN,
  Shift: Key.SHIFT,
  Control: Key.CONTROL,
  Escape: Key.ESCAPE,
  ' ': Key.SPACE,
  ArrowDown: Key.ARROW_DOWN,
};

/** How long one command waits for a promise, before another window may have its turn. */
const TURN_MILLISECONDS = 50;

/** Null while the promise is pending. */
type Outcome = { value?: unknown; error?: string } | null;

const beginEvaluation = (id: number, expression: string) => `
  self.driverOutcomes ??= new Map();
  driverOutcomes.set(${id}, (async () => (${expression}))().then(
    (value) => ({ value }),
    (error) => ({ error: String(error) }),
  ));`;

const awaitOutcome = (id: number) => `
  const outcome = self.driverOutcomes?.get(${id}) ?? { error: 'The page was left.' };
  const turn = new Promise((resolve) => setTimeout(resolve, ${TURN_MILLISECONDS}, null));
  return Promise.race([outcome, turn]);`;

/** The page keeps its own log, from when it has loaded. */
const START_LOG = `
  if (!self.driverErrors) {
    const errors = (self.driverErrors = []);
    addEventListener('error', ({ message }) => errors.push(message));
    addEventListener('unhandledrejection', ({ reason }) => errors.push(String(reason)));
    addEventListener('securitypolicyviolation', ({ effectiveDirective, blockedURI }) =>
      errors.push(effectiveDirective + ' blocked ' + blockedURI),
    );
    console.error = (...values) => errors.push(values.join(' '));
  }`;

const TAKE_LOG = `
  const requests = performance.getEntriesByType('resource').map(({ name }) => name);
  performance.clearResourceTimings();
  return { errors: self.driverErrors?.splice(0) ?? [], requests };`;

type InWindow = <Value>(command: (driver: WebDriver) => Promise<Value>) => Promise<Value>;

/** Gives a function that opens a tab. Each has a window of its own, and so its own size. */
export async function tabsOf(driver: WebDriver): Promise<() => Promise<Tab>> {
  // It stays open, since a session ends with its last window.
  const first = await driver.getWindowHandle();
  let current = first;
  let queue: Promise<unknown> = Promise.resolve();

  /** Commands go to the session's current window, so the windows must take turns. */
  function inWindow(handle: string): InWindow {
    return (command) => {
      const reply = queue.then(async () => {
        if (current !== handle) {
          await driver.switchTo().window(handle);
          current = handle;
        }
        return command(driver);
      });
      queue = reply.catch(() => {});
      return reply;
    };
  }

  return () =>
    inWindow(first)(async () => {
      await driver.switchTo().newWindow('window');
      current = await driver.getWindowHandle();
      return new WebDriverTab(inWindow(current));
    });
}

class WebDriverTab implements Tab {
  private readonly log: Log = { errors: [], requests: [] };
  private evaluations = 0;

  constructor(private readonly send: InWindow) {}

  navigate(url: string) {
    return this.load((driver) => driver.get(url));
  }

  reload() {
    return this.load((driver) => driver.navigate().refresh());
  }

  /** A command that waited for the promise would hold up every other tab. */
  async evaluate(expression: string) {
    const id = this.evaluations++;
    let outcome = await this.execute<Outcome>(beginEvaluation(id, expression) + awaitOutcome(id));
    while (!outcome) {
      outcome = await this.execute<Outcome>(awaitOutcome(id));
    }
    if (outcome.error !== undefined) {
      throw new Error(outcome.error);
    }
    return outcome.value;
  }

  /** WebDriver sizes the window, which has a toolbar too. */
  async resize(width: number, height: number) {
    const toolbar = await this.execute<number>('return outerHeight - innerHeight');
    const outer = { width, height: height + toolbar };
    await this.send((driver) => driver.manage().window().setRect(outer));
    await eventually(async () => {
      const size = await this.execute<string>("return innerWidth + 'x' + innerHeight");
      if (size !== `${width}x${height}`) {
        throw new Error(`The viewport is ${size}, not ${width}x${height}`);
      }
    });
  }

  click(x: number, y: number, count: number) {
    return this.send((driver) => {
      const actions = driver.actions({ async: true }).move({ x, y, duration: 0 });
      for (let clicks = 0; clicks < count; clicks++) {
        actions.click();
      }
      return actions.perform();
    });
  }

  press(key: string, count = 1, modifier?: Modifier) {
    const strokes = (KEYS[key] ?? key).repeat(count);
    if (!modifier) {
      return this.type(strokes);
    }
    const held = KEYS[modifier];
    return this.send((driver) =>
      driver.actions({ async: true }).keyDown(held).sendKeys(strokes).keyUp(held).perform(),
    );
  }

  type(text: string) {
    return this.send((driver) => driver.actions({ async: true }).sendKeys(text).perform());
  }

  upload(selector: string, paths: string[]) {
    return this.send((driver) => driver.findElement(By.css(selector)).sendKeys(paths.join('\n')));
  }

  /** The session switches to the window for any command. */
  async bringToFront() {
    await this.send((driver) => driver.getWindowHandle());
  }

  async takeLog(): Promise<Log> {
    await this.collectLog();
    return { errors: this.log.errors.splice(0), requests: this.log.requests.splice(0) };
  }

  close() {
    return this.send((driver) => driver.close());
  }

  private async load(command: (driver: WebDriver) => Promise<void>): Promise<void> {
    await this.collectLog();
    await this.send(command);
    await this.execute(START_LOG);
  }

  private async collectLog(): Promise<void> {
    const { errors, requests } = await this.execute<Log>(TAKE_LOG);
    this.log.errors.push(...errors);
    this.log.requests.push(...requests);
  }

  private execute<Value>(script: string): Promise<Value> {
    return this.send((driver) => driver.executeScript<Value>(script));
  }
}
