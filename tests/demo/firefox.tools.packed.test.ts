import { describeWithBrowser } from '../support/browsers/describe.ts';
import { describeScenarios } from './scenarios/index.ts';
import { visitsIn } from './support/visits.ts';

describeWithBrowser('firefox', 'the app', () => {
  describeScenarios(visitsIn('firefox', 1));
});
