import { describeWithBrowser } from '../support/browsers/describe.ts';
import { describeScenarios } from './scenarios/index.ts';
import { visitsIn } from './support/visits.ts';

describeWithBrowser('webkit', 'the app', () => {
  describeScenarios(visitsIn('webkit', 0));
});
