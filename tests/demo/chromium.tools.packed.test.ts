import { describeWithBrowser } from '../support/browsers/describe.ts';
import { chromiumOnly } from './scenarios/chromium-only.ts';
import { describeScenarios } from './scenarios/index.ts';
import { visitsIn } from './support/visits.ts';

describeWithBrowser('chromium', 'the app', () => {
  const declare = visitsIn('chromium', 0);
  describeScenarios(declare);
  describe('over CDP', () => declare(chromiumOnly));
});
