import { describeWithTool } from '../support/tools.ts';
import { describeScenarios } from './scenarios/index.ts';
import { launchFirefox } from './support/puppeteer.ts';
import { visitsIn } from './support/visits.ts';

describeWithTool('firefox-esr', 'the app in Firefox', () => {
  describeScenarios(visitsIn(launchFirefox, 1));
});
