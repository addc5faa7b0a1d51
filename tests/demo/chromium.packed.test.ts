import { describeWithTool } from '../support/tools.ts';
import { chromiumOnly } from './scenarios/chromium-only.ts';
import { describeScenarios } from './scenarios/index.ts';
import { launchChromium } from './support/puppeteer.ts';
import { visitsIn } from './support/visits.ts';

describeWithTool('chromium', 'the app in Chromium', () => {
  const declare = visitsIn(launchChromium, 0);
  describeScenarios(declare);
  describe('over CDP', () => declare(chromiumOnly));
});
